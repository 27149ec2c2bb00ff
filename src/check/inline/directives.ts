// Statements that generate no instruction, but ask something of the module: an execution mode, a capability or an
// extension. Each becomes a call of a made-up function that has the request as an attribute, so that it counts only
// for the entry points that reach it.
import type { Position } from "../../base/position.js";
import { isFloat } from "../../base/scalar.js";
import type { AttributeSyntax } from "../../syntax/ast.js";
import { Subject } from "../../tree/attributes.js";
import { type Attribute, Func, NO_TRAITS, Storage, traitsWith, Variable } from "../../tree/declarations.js";
import { DIRECTIVE, isRequirement } from "../../tree/inline-spirv.js";
import { Kind, makeNode, NO_OPERANDS, type Node, sequence } from "../../tree/nodes.js";
import { TypeKind, VOID } from "../../tree/types.js";
import { type Checker, isInvalid } from "../checker.js";
import { checkAttributes } from "../declarations/attributes.js";
import { concrete } from "../promotions.js";
import * as messages from "./messages.js";

function directive(attributes: readonly Attribute[], pos: Position): Node {
  return makeNode(
    Kind.Call,
    VOID,
    pos,
    NO_OPERANDS,
    new Func(DIRECTIVE, [], VOID, pos, traitsWith(NO_TRAITS, { attributes })),
  );
}

/** The statement, after the capabilities and extensions that its attributes ask for. */
export function withRequirements(checker: Checker, syntax: readonly AttributeSyntax[], statement: Node): Node {
  if (syntax.length === 0) return statement;
  return requiring(checkAttributes(checker, syntax, Subject.Statement), statement);
}

export function requiring(attributes: readonly Attribute[], statement: Node): Node {
  if (!attributes.some(isRequirement) || isInvalid(statement)) return statement;
  return sequence([directive(attributes, statement.pos), statement], statement.pos);
}

/** An operand that is written as an id: a constant, which keeps its type, or a specialization constant. */
export function idOperand(given: Node): Variable | undefined {
  if (given.kind === Kind.Variable) return given.data.storage === Storage.SpecConstant ? given.data : undefined;
  if (given.kind !== Kind.Constant) return undefined;
  const value = concrete(given);
  const constant = new Variable("", value.type, Storage.Constant, value.pos);
  constant.value = value;
  return constant;
}

function literalOperand(node: Node): number | undefined {
  const isInteger = node.kind === Kind.Constant && node.type.kind === TypeKind.Scalar && !isFloat(node.type.scalar);
  return isInteger ? Number(node.data[0]) : undefined;
}

/** `vk::ext_execution_mode(mode, literals...)` or `vk::ext_execution_mode_id(mode, constants...)`. */
export function checkExecutionMode(checker: Checker, name: string, nodes: readonly Node[], pos: Position): Node {
  const takesIds = name === "vk::ext_execution_mode_id";
  const args = nodes.map((node, i) => (takesIds && i > 0 ? idOperand(node) : literalOperand(node)));
  if (args.length > (takesIds ? 1 : 0) && args.every((arg) => arg !== undefined)) {
    return directive([{ name: "vk::spvexecutionmode", args, pos }], pos);
  }
  return checker.fail(messages.badModeArguments, pos, name, takesIds ? "constants" : "constant integers");
}
