// Prints nodes, one a line, each with its source line and indented by its depth.

import type { Position } from "../../base/position.js";
import { Scalar, storedAs } from "../../base/scalar.js";
import type { Sources } from "../../base/sources.js";
import type { Layouts } from "../../bind/layouts.js";
import { Op } from "../../grammar/enums.generated.js";
import type { Func, Variable } from "../../tree/declarations.js";
import { MethodOp, OptionalOperand } from "../../tree/methods.js";
import { Kind, movedTo, type Node, type NodeOf, withOperands } from "../../tree/nodes.js";
import { FLOAT, VOID } from "../../tree/types.js";
import { constantLines, valueText } from "./constants.js";
import { intrinsicLabel } from "./intrinsic-labels.js";
import { assignmentLabel, binaryLabel, constructorLabel, controlSuffix, unaryLabel } from "./labels.js";
import { mangledName } from "./mangle.js";
import { methodLabel } from "./method-labels.js";
import { constructQualifiers, isImplicitMember, qualifiersOf, resultQualifiers } from "./node-qualifiers.js";
import type { ShownShader } from "./print.js";
import { TEMPORARY, variableQualifiers } from "./qualifiers.js";
import { scalarName, typeText } from "./types.js";

const JUMP_LABELS: Readonly<Partial<Record<Kind, string>>> = {
  [Kind.Return]: "Return",
  [Kind.Break]: "Break",
  [Kind.Continue]: "Continue",
  [Kind.Discard]: "Kill",
};

/** Whether it is the vector that `Load2` to `Load4` make of a byte-address buffer's words. */
const isWords = (node: Node | undefined): boolean =>
  node?.kind === Kind.Construct &&
  node.pos < 0 &&
  node.type.scalar === Scalar.Uint &&
  node.operands[0]?.kind === Kind.Index;

/** A statement that writes to a texel's swizzle shows the whole texel as its unused value. */
function unswizzled(statement: Node): Node {
  const value = statement.operands.at(-1);
  if (statement.type === VOID || value?.kind !== Kind.Swizzle) return statement;
  return withOperands(statement, statement.operands.with(-1, value.operands[0]));
}

export interface Printout {
  readonly lines: string[];
  readonly sources: Sources;
  readonly anchors: ShownShader["anchors"];
  readonly layouts: Layouts;
  /** The blocks that have no name, which are known by their number. */
  readonly anonymous: readonly Variable[];
}

export function printLine(out: Printout, pos: Position, depth: number, text: string): void {
  out.lines.push(`0:${out.sources.locate(out.anchors.get(pos) ?? pos)?.line ?? "? "}${"  ".repeat(depth)}${text}`);
}

export function printFunction(out: Printout, func: Func, depth: number): void {
  printLine(
    out,
    func.bodyPos,
    depth,
    `Function Definition: ${mangledName(func)} (${typeText(func.result, resultQualifiers(func))})`,
  );
  printLine(out, func.bodyPos, depth + 1, "Function Parameters: ");
  for (const parameter of func.parameters) printVariable(out, parameter, func.bodyPos, depth + 2);
  if (func.body && func.body.operands.length > 0) printNode(out, func.body, depth + 1);
}

export function printVariable(out: Printout, variable: Variable, pos: Position, depth: number): void {
  const name = out.anonymous.includes(variable) ? `anon@${out.anonymous.indexOf(variable)}` : variable.name;
  printLine(out, pos, depth, `'${name}' (${typeText(variable.type, variableQualifiers(variable))})`);
  const { value } = variable;
  if (value?.kind === Kind.Text) printLine(out, pos, depth + 1, `"${value.data}"`);
  if (value?.kind !== Kind.Constant) return;
  for (const text of constantLines(value.type, value.data)) printLine(out, pos, depth + 1, text);
}

export function printNode(out: Printout, node: Node, depth: number, parent?: Node): void {
  const [first, second] = node.operands;
  switch (node.kind) {
    case Kind.Empty:
      return;
    case Kind.Constant:
      return printConstant(out, node.pos, depth, constantLines(node.type, node.data));
    case Kind.Text:
      return printConstant(out, node.pos, depth, [`"${node.data}"`]);
    case Kind.Variable:
      return printVariable(out, node.data, node.pos, depth);
    case Kind.Contents:
      return printNode(out, first, depth);
    case Kind.Member:
      return printMember(out, node, depth);
    case Kind.Index:
      if (isWords(parent)) return printOperation(out, node, depth, "indirect index", TEMPORARY);
      return printOperation(out, node, depth, second.kind === Kind.Constant ? "direct index" : "indirect index");
    case Kind.Swizzle:
    case Kind.MatrixSwizzle:
      return printSwizzle(out, node, depth, node.kind === Kind.Swizzle && node.data.length === 1);
    case Kind.BitField:
      return printOperation(out, node, depth, `bit-field ${node.data.offset}:${node.data.width}`);
    case Kind.Unary:
      return printOperation(out, node, depth, unaryLabel(node.data));
    case Kind.Binary:
      return printOperation(out, node, depth, binaryLabel(node.data, first.type, second.type));
    case Kind.Assign:
      return printOperation(out, node, depth, assignmentLabel(node.data, first.type, second.type));
    case Kind.Convert:
      if (storedAs(first.type.scalar) === storedAs(node.type.scalar)) return printNode(out, first, depth);
      return printOperation(
        out,
        node,
        depth,
        `Convert ${scalarName(first.type.scalar)} to ${scalarName(node.type.scalar)}`,
      );
    case Kind.Construct:
      if (node.data === "cast") return printOperation(out, node, depth, "Construct structure");
      if (isWords(node)) return printOperation(out, node, depth, `Construct vec${node.type.columns}`);
      return printOperation(out, node, depth, constructorLabel(node.type), constructQualifiers(node, parent));
    case Kind.Comma:
      return printComma(out, node, depth);
    case Kind.Call:
      return printOperation(out, node, depth, `Function Call: ${mangledName(node.data)}`);
    case Kind.Intrinsic:
      // A function of one operand stands where that does.
      if (first?.kind !== Kind.Sequence || second) return printOperation(out, node, depth, intrinsicLabel(node.data));
      return printOperation(out, movedTo(node, first.pos), depth, intrinsicLabel(node.data));
    case Kind.Method:
      return printMethod(out, node, depth);
    case Kind.Select:
      if (first.type.components > 1)
        return printOperation(out, withOperands(node, node.operands.toReversed()), depth, "mix");
      return printSelection(out, node, depth, node.data.lazy ? "" : ": no shortcircuit");
    case Kind.If:
      return printSelection(out, node, depth, controlSuffix(node.data));
    case Kind.Loop:
      return printLoop(out, node, depth);
    case Kind.Switch:
      printLine(out, node.pos, depth, `switch${controlSuffix(node.data)}`);
      printPart(out, node.pos, depth, "condition", first, 1);
      return printPart(out, node.pos, depth, "body", second, 1);
    case Kind.Sequence:
      if (parent?.kind === Kind.Sequence && parent.type === VOID)
        return printParent(out, unswizzled(node), depth, "Sequence");
      return printParent(out, node, depth, "Sequence");
    case Kind.Case:
      return printParent(out, node, depth, first ? "case:  with expression" : "default: ");

    default:
      return printParent(out, node, depth, `Branch: ${JUMP_LABELS[node.kind]}${first ? " with expression" : ""}`);
  }
}

function printParent(out: Printout, node: Node, depth: number, text: string): void {
  printLine(out, node.pos, depth, text);
  for (const operand of node.operands) printNode(out, operand, depth + 1, node);
}

function printOperation(
  out: Printout,
  node: Node,
  depth: number,
  label: string,
  qualifiers = qualifiersOf(node),
): void {
  printParent(out, node, depth, `${label} (${typeText(node.type, qualifiers)})`);
}

function printConstant(out: Printout, pos: Position, depth: number, values: readonly string[]): void {
  printLine(out, pos, depth, "Constant:");
  for (const text of values) printLine(out, pos, depth + 1, text);
}

function printMethod(out: Printout, node: NodeOf<Kind.Method>, depth: number): void {
  const { op, opcode, optionals } = node.data;
  const label = methodLabel(node);
  const [object, coordinate, ...rest] = node.operands;
  if (op === MethodOp.Stride) {
    const stride = out.layouts.ofBuffer(object.type)?.members[0].stride ?? 0;
    return printConstant(out, node.pos, depth, [valueText(stride, Scalar.Uint)]);
  }
  if (op !== MethodOp.Load || !(optionals & OptionalOperand.Level) || coordinate.kind !== Kind.Swizzle) {
    return printOperation(
      out,
      opcode === Op.ImageQueryLod ? withOperands(node, node.operands, FLOAT) : node,
      depth,
      label,
    );
  }
  // The coordinate that is split from a level is a swizzle even if it has one lane.
  printOperation(out, withOperands(node, [object]), depth, label);
  printSwizzle(out, coordinate, depth + 1, coordinate.data.length === 1 && rest[0].kind !== Kind.Index);
  for (const operand of rest) printNode(out, operand, depth + 1);
}

/** glslang's commas are pairs that nest to the left. */
function printComma(out: Printout, node: Node, depth: number): void {
  const { operands } = node;
  const left = withOperands(node, operands.slice(0, -1), operands.at(-2)?.type);
  printOperation(out, operands.length > 2 ? withOperands(node, [left, ...operands.slice(-1)]) : node, depth, "Comma");
}

function printMember(out: Printout, node: NodeOf<Kind.Member>, depth: number): void {
  const [base] = node.operands;
  printOperation(out, node, depth, `${base.type.fields[node.data].name}: direct index for structure`);
  printConstant(out, node.pos, depth + 1, [valueText(node.data, isImplicitMember(node) ? Scalar.Uint : Scalar.Int)]);
}

function printSwizzle(
  out: Printout,
  node: NodeOf<Kind.Swizzle> | NodeOf<Kind.MatrixSwizzle>,
  depth: number,
  isSingle: boolean,
): void {
  const { columns } = node.operands[0].type;
  const isMatrix = node.kind === Kind.MatrixSwizzle;
  printOperation(out, node, depth, isSingle ? "direct index" : isMatrix ? "matrix swizzle" : "vector swizzle");
  if (!isSingle) printLine(out, node.pos, depth + 1, "Sequence");
  const indices = isMatrix ? node.data.flatMap((cell) => [Math.floor(cell / columns), cell % columns]) : node.data;
  for (const lane of indices) printConstant(out, node.pos, depth + (isSingle ? 1 : 2), [valueText(lane, Scalar.Int)]);
}

/** A heading, then the node if there is one. */
function printPart(out: Printout, pos: Position, depth: number, heading: string, node: Node, indent = 0): void {
  printLine(out, pos, depth, heading);
  printNode(out, node, depth + indent);
}

function printSelection(out: Printout, node: Node, depth: number, suffix: string): void {
  const [condition, then, otherwise] = node.operands;
  printLine(out, node.pos, depth, `Test condition and select (${typeText(node.type, TEMPORARY)})${suffix}`);
  printPart(out, node.pos, depth + 1, "Condition", condition);
  printPart(out, node.pos, depth + 1, then.kind === Kind.Empty ? "true case is null" : "true case", then);
  if (otherwise.kind !== Kind.Empty) printPart(out, node.pos, depth + 1, "false case", otherwise);
}

function printLoop(out: Printout, node: NodeOf<Kind.Loop>, depth: number): void {
  const [condition, body, step] = node.operands;
  const when = node.data.testFirst ? "tested first" : "not tested first";
  printLine(out, node.pos, depth, `Loop with condition ${when}${controlSuffix(node.data.attributes)}`);
  printPart(
    out,
    node.pos,
    depth + 1,
    condition.kind === Kind.Empty ? "No loop condition" : "Loop Condition",
    condition,
  );
  printPart(out, node.pos, depth + 1, body.kind === Kind.Empty ? "No loop body" : "Loop Body", body);
  if (step.kind !== Kind.Empty) printPart(out, node.pos, depth + 1, "Loop Terminal Expression", step);
}
