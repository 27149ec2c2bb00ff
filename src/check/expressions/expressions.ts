// Checks an expression of any kind. Literals, names and commas are handled here.

import { fit } from "../../base/arithmetic.js";
import type { Message } from "../../base/diagnostics.js";
import { mapWith } from "../../base/lists.js";
import { Scalar } from "../../base/scalar.js";
import { type Comma, type Expression, type NumberLiteral, type Path, type SizeOf, Syntax } from "../../syntax/ast.js";
import { firstPosition, lastPosition } from "../../syntax/span.js";
import { isValueType } from "../../tree/categories.js";
import { Storage } from "../../tree/declarations.js";
import { naturalLayout } from "../../tree/measure.js";
import {
  Kind,
  makeNode,
  member,
  movedTo,
  NO_OPERANDS,
  type Node,
  reference,
  scalarConstant,
} from "../../tree/nodes.js";
import { BOOL, isNumeric, STRING, scalarType, type Type, TypeKind, UINT, UNSIZED } from "../../tree/types.js";
import { type Checker, INVALID, isInvalid } from "../checker.js";
import { convert, convertNumeric } from "../conversions.js";
import { checkDeclaredCondition } from "../declarations/locals.js";
import { checkUnevaluated } from "../decltype.js";
import { builtinConstant } from "../intrinsics/constants.js";
import { lintCall, lintComma, lintCondition, lintConversion, lintName } from "../lint/expressions.js";
import { builtinName, findEntity } from "../lookup.js";
import * as messages from "../messages.js";
import { nativeScalar } from "../numeric-types.js";
import { builtinObject } from "../objects/methods.js";
import { concrete, scalarHolding } from "../promotions.js";
import { type Entity, Meaning, type VariableEntity } from "../symbols.js";
import { typeArgument } from "../templates/arguments.js";
import { instantiate } from "../templates/instances.js";
import { isBuiltinType, requireComplete, resolveType } from "../types.js";
import { reportMisuse, reportUnknown } from "../unknown-names.js";
import { checkAssignment } from "./assignments.js";
import { checkCall } from "./calls.js";
import { cast } from "./casts.js";
import { checkConditional } from "./conditional.js";
import { checkIndex, checkMember, checkWhole, fieldOf } from "./members.js";
import { checkBinary, checkUnary } from "./operators.js";

/** The result may have a literal type. */
export function checkExpression(checker: Checker, syntax: Expression): Node {
  switch (syntax.kind) {
    case Syntax.Path:
      return checkName(checker, syntax);
    case Syntax.Number:
      return checkNumber(checker, syntax);
    case Syntax.Member:
      return checkMember(checker, checkWhole(checker, syntax.left), syntax.right);
    case Syntax.Binary:
      return checkBinary(checker, syntax);
    case Syntax.Call: {
      const call = checkCall(checker, syntax);
      if (checker.lints) lintCall(checker, syntax, call);
      return call;
    }
    case Syntax.Assign:
      return checkAssignment(checker, syntax);
    case Syntax.Index:
      return checkIndex(checker, syntax);
    case Syntax.Unary:
      return checkUnary(checker, syntax);
    case Syntax.Conditional:
      return checkConditional(checker, syntax);
    case Syntax.Cast: {
      const { type } = resolveType(checker, syntax.left);
      return cast(checker, checkExpression(checker, syntax.right), type, syntax.pos);
    }
    case Syntax.Comma:
      return checkComma(checker, syntax);
    case Syntax.String:
      return makeNode(Kind.Text, STRING, syntax.pos, NO_OPERANDS, syntax.value);
    case Syntax.This: {
      const self = checker.body?.self;
      return self ? reference(self, syntax.pos) : checker.fail(messages.needsObject, syntax.pos, "this");
    }
    case Syntax.SizeOf:
      return checkSizeOf(checker, syntax);
    case Syntax.Declare:
      return checkDeclaredCondition(checker, syntax.left);
    case Syntax.InitializerList:
      return checker.fail(messages.misplacedList, syntax.pos);
    case Syntax.Invalid:
      return INVALID;
  }
}

/** Checks an expression that nothing converts. */
export const checkValue = (checker: Checker, syntax: Expression): Node => concrete(checkExpression(checker, syntax));

/** Checks an expression and converts it to `type`. A diagnostic marks the whole expression. */
export function checkAs(checker: Checker, syntax: Expression, type: Type): Node {
  const node = checkExpression(checker, syntax);
  const from = node.type;
  if (from === type) return node;
  if (checker.lints) lintConversion(checker, syntax, type);
  if (isNumeric(from) && isNumeric(type) && from.components === 1) return convertNumeric(node, type);
  return convert(checker, node, type, firstPosition(syntax), lastPosition(syntax));
}

/** A Constant, or else an error that says `what` must be one. */
export function checkConstant(checker: Checker, syntax: Expression, what: string): Node {
  return requireConstant(checker, syntax, checkExpression(checker, syntax), what);
}

/** `node` is what `syntax` was checked to be. */
export function requireConstant(checker: Checker, syntax: Expression, node: Node, what: string): Node {
  if (node.kind === Kind.Constant || isInvalid(node)) return node;
  return reject(checker, messages.notConstant, syntax, what);
}

/** A scalar bool. */
export function checkCondition(checker: Checker, syntax: Expression): Node {
  if (checker.lints) lintCondition(checker, syntax);
  const node = checkExpression(checker, syntax);
  const type = node.type;
  if (isInvalid(node) || type.kind === TypeKind.Object || (isNumeric(type) && type.components === 1)) {
    return convert(checker, node, BOOL);
  }
  return reject(checker, messages.badCondition, syntax, type.name);
}

function reject(checker: Checker, message: Message<[string]>, syntax: Expression, detail: string): Node {
  checker.report(message, firstPosition(syntax), detail).through(lastPosition(syntax));
  return INVALID;
}

function checkNumber(checker: Checker, { scalar: suffix, value, pos }: NumberLiteral): Node {
  let scalar = suffix === Scalar.Half ? nativeScalar(suffix, checker.rules) : suffix;
  if (suffix === Scalar.LiteralFloat && checker.rules.year > 2021) scalar = Scalar.Float;
  if (suffix === Scalar.LiteralInt) {
    if (typeof value === "bigint" && value >= 2n ** 63n) scalar = Scalar.Uint64;
    else if (!checker.adaptiveLiterals) scalar = scalarHolding(value);
  }
  return scalarConstant(scalarType(scalar), fit(value, scalar), pos);
}

function checkName(checker: Checker, path: Path): Node {
  const entity = findEntity(checker, path, false);
  if (entity === null) return INVALID;
  if (entity !== undefined && checker.lints) lintName(checker, path);
  return entity === undefined ? checkUndeclaredName(checker, path) : valueOfEntity(checker, entity, path);
}

export function valueOfEntity(checker: Checker, entity: Entity, path: Path): Node {
  switch (entity.meaning) {
    case Meaning.Variable:
      if (path.templateArgs !== null) return checker.fail(messages.notTemplate, path.pos, path.name.text);
      return valueOfVariable(entity, path);
    case Meaning.Field: {
      const self = checker.body?.self;
      const field = self ? fieldOf(reference(self, path.pos), entity, path.pos) : undefined;
      return field ?? checker.fail(messages.needsObject, path.pos, path.name.text);
    }
    case Meaning.VariableTemplate: {
      const instance = instantiate(checker, entity, path);
      return instance?.meaning === Meaning.Variable ? valueOfVariable(instance, path) : INVALID;
    }
    default:
      reportMisuse(checker, path, entity.meaning, "a value");
      return INVALID;
  }
}

function valueOfVariable({ variable, field }: VariableEntity, { pos }: Path): Node {
  if (variable.storage === Storage.Constant && variable.value !== null) return movedTo(variable.value, pos);
  return field < 0 ? reference(variable, pos) : member(reference(variable, pos), field, pos);
}

function checkUndeclaredName(checker: Checker, path: Path): Node {
  const name = builtinName(checker, path);
  const builtin = builtinConstant(name, path.pos) ?? builtinObject(checker, name, path.pos);
  if (builtin !== undefined) return builtin;
  if (checker.initializing?.name === name) return reference(checker.initializing, path.pos);
  if (isBuiltinType(name)) reportMisuse(checker, path, Meaning.Type, "a value");
  else reportUnknown(checker, path, "a value");
  return INVALID;
}

function checkComma(checker: Checker, syntax: Comma): Node {
  const operands = mapWith(checker, syntax.items, checkValue);
  if (operands.some(isInvalid)) return INVALID;
  if (checker.lints) lintComma(checker, syntax, operands);
  return makeNode(Kind.Comma, operands[operands.length - 1].type, syntax.pos, operands, null);
}

function checkSizeOf(checker: Checker, { left, pos }: SizeOf): Node {
  // A variable hides a type of its name.
  const entity = left.kind === Syntax.Path && left.qualifier === null ? findEntity(checker, left, false) : undefined;
  const isValue = entity?.meaning === Meaning.Variable || entity?.meaning === Meaning.Field;
  const { type } = (isValue ? undefined : typeArgument(checker, left)) ?? checkUnevaluated(checker, left as Expression);
  if (!requireComplete(checker, type, pos)) return INVALID;
  const hasSize = isValueType(type) && !type.hasObjects && type.length !== UNSIZED && !type.hasSpecializedLength;
  return hasSize ? scalarConstant(UINT, naturalLayout(type).size, pos) : checker.fail(messages.noSize, pos, type.name);
}
