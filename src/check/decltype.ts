// `decltype`, and the operands that are checked for their type but never evaluated.

import { Modifier } from "../base/modifier.js";
import { type Expression, type Path, Syntax } from "../syntax/ast.js";
import { placeRoot } from "../tree/categories.js";
import { Kind, type Node } from "../tree/nodes.js";
import { isAssignable } from "./assignable.js";
import type { Checker } from "./checker.js";
import { checkValue } from "./expressions/expressions.js";
import { findEntity } from "./lookup.js";
import { Meaning, type TypeEntity, typeEntity } from "./symbols.js";

export const isDecltype = ({ name, templateArgs }: Path): boolean =>
  templateArgs !== null && name.text === "__decltype";

/** The functions that it calls are not instantiated, and need no bodies. */
export function checkUnevaluated(checker: Checker, syntax: Expression): Node {
  const { isUnevaluated } = checker;
  checker.isUnevaluated = true;
  const node = checkValue(checker, syntax);
  checker.isUnevaluated = isUnevaluated;
  return node;
}

/** As in C++, a name or a member has the type that it is declared with, and any other place is a reference. */
export function resolveDecltype(checker: Checker, { templateArgs, pos }: Path): TypeEntity {
  const operand = templateArgs?.[0] as Expression;
  const isParenthesized = operand.kind === Syntax.Comma && operand.items.length === 1;
  const syntax = isParenthesized ? operand.items[0] : operand;
  const node = checkUnevaluated(checker, syntax);
  const declared = declaredConst(checker, syntax, node);
  const isNamed = syntax.kind === Syntax.Path || (syntax.kind === Syntax.Member && !isComponent(node));
  if (isNamed && !isParenthesized) return typeEntity(node.type, declared, pos);
  const root = placeRoot(node);
  const isPlace = root.kind === Kind.Variable || root.kind === Kind.Contents;
  if (!isPlace) return typeEntity(node.type, Modifier.None, pos);
  return typeEntity(node.type, Modifier.Reference | (isAssignable(node) ? Modifier.None : Modifier.Const), pos);
}

/** A swizzle is spelt like a member, but DXC takes it for a subscript. */
const isComponent = ({ kind }: Node): boolean =>
  kind === Kind.Swizzle || kind === Kind.MatrixSwizzle || kind === Kind.Index;

function declaredConst(checker: Checker, syntax: Expression, node: Node): Modifier {
  if (node.kind === Kind.Member) return node.operands[0].type.fields[node.data].traits.modifiers & Modifier.Const;
  // In DXC, a static member that is named through an object is not const.
  if (syntax.kind !== Syntax.Path) return Modifier.None;
  if (node.kind === Kind.Variable) return node.data.modifiers & Modifier.Const;
  if (node.kind !== Kind.Constant) return Modifier.None;
  // A constant has been replaced by its value, so its declaration is looked up again.
  const entity = findEntity(checker, syntax, false);
  if (entity?.meaning === Meaning.Variable) return entity.variable.modifiers & Modifier.Const;
  return Modifier.Const;
}
