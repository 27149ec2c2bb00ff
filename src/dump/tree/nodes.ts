// Prints nodes, one a line, each with its source line and indented by its depth.
import type { Position } from "../../base/position.js";
import { Scalar, storedAs } from "../../base/scalar.js";
import type { Sources } from "../../base/sources.js";
import type { Layouts } from "../../bind/layout.js";
import { Op } from "../../grammar/enums.generated.js";
import type { Func, Variable } from "../../tree/declarations.js";
import { mangledName } from "../../tree/mangle.js";
import { MethodOp, Part } from "../../tree/methods.js";
import { Kind, type Node, type NodeOf, withOperands } from "../../tree/nodes.js";
import { FLOAT, VOID } from "../../tree/types.js";
import { constantLines, valueText } from "./constants.js";
import { assignmentLabel, binaryLabel, constructorLabel, controlSuffix, unaryLabel } from "./labels.js";
import { constructQualifiers, isImplicitMember, qualifiersOf, resultQualifiers } from "./node-qualifiers.js";
import { TEMPORARY, variableQualifiers } from "./qualifiers.js";
import { scalarName, typeText } from "./types.js";

const JUMP_LABELS: Partial<Record<Kind, string>> = {
  [Kind.Break]: "Branch: Break",
  [Kind.Continue]: "Branch: Continue",
  [Kind.Discard]: "Branch: Kill",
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

export class NodePrinter {
  readonly lines: string[] = [];

  /** `anonymous` numbers the blocks that have no name. */
  constructor(
    private readonly sources: Sources,
    private readonly layouts: Layouts,
    private readonly anonymous: readonly Variable[],
  ) {}

  line(pos: Position, depth: number, text: string): void {
    this.lines.push(`0:${this.sources.locate(pos)?.line ?? "? "}${"  ".repeat(depth)}${text}`);
  }

  function(func: Func, depth: number): void {
    this.line(
      func.bodyPos,
      depth,
      `Function Definition: ${mangledName(func)} (${typeText(func.result, resultQualifiers(func))})`,
    );
    this.line(func.bodyPos, depth + 1, "Function Parameters: ");
    for (const parameter of func.parameters) this.variable(parameter, func.bodyPos, depth + 2);
    if (func.body && func.body.operands.length > 0) this.node(func.body, depth + 1);
  }

  variable(variable: Variable, pos: Position, depth: number): void {
    const name = this.anonymous.includes(variable) ? `anon@${this.anonymous.indexOf(variable)}` : variable.name;
    this.line(pos, depth, `'${name}' (${typeText(variable.type, variableQualifiers(variable))})`);
    const { value } = variable;
    if (value?.kind === Kind.Text) this.line(pos, depth + 1, `"${value.data}"`);
    if (value?.kind !== Kind.Constant) return;
    for (const text of constantLines(value.type, value.data)) this.line(pos, depth + 1, text);
  }

  node(node: Node, depth: number, parent?: Node): void {
    const [first, second] = node.operands;
    switch (node.kind) {
      case Kind.Empty:
        return;
      case Kind.Constant:
        return this.constant(node.pos, depth, constantLines(node.type, node.data));
      case Kind.Text:
        return this.constant(node.pos, depth, [`"${node.data}"`]);
      case Kind.Variable:
        return this.variable(node.data, node.pos, depth);
      case Kind.Contents:
        return this.node(first, depth);
      case Kind.Member:
        return this.member(node, depth);
      case Kind.Index:
        if (isWords(parent)) return this.operation(node, depth, "indirect index", TEMPORARY);
        return this.operation(node, depth, second.kind === Kind.Constant ? "direct index" : "indirect index");
      case Kind.Swizzle:
      case Kind.MatrixSwizzle:
        return this.swizzle(node, depth, node.kind === Kind.Swizzle && node.data.length === 1);
      case Kind.BitField:
        return this.operation(node, depth, `bit-field ${node.data.offset}:${node.data.width}`);
      case Kind.Unary:
        return this.operation(node, depth, unaryLabel(node.data));
      case Kind.Binary:
        return this.operation(node, depth, binaryLabel(node.data, first.type, second.type));
      case Kind.Assign:
        return this.operation(node, depth, assignmentLabel(node.data, first.type, second.type));
      case Kind.Convert:
        if (storedAs(first.type.scalar) === storedAs(node.type.scalar)) return this.node(first, depth);
        return this.operation(
          node,
          depth,
          `Convert ${scalarName(first.type.scalar)} to ${scalarName(node.type.scalar)}`,
        );
      case Kind.Construct:
        if (node.data === "cast") return this.operation(node, depth, "Construct structure");
        if (isWords(node)) return this.operation(node, depth, `Construct vec${node.type.columns}`);
        return this.operation(node, depth, constructorLabel(node.type), constructQualifiers(node, parent));
      case Kind.Comma:
        return this.comma(node, depth);
      case Kind.Call:
        return this.operation(node, depth, `Function Call: ${mangledName(node.data)}`);
      case Kind.Intrinsic:
        // A function of one operand stands where that does.
        if (first?.kind !== Kind.Sequence || second) return this.operation(node, depth, node.data.label);
        return this.operation({ ...node, pos: first.pos }, depth, node.data.label);
      case Kind.Method:
        return this.method(node, depth);
      case Kind.Select:
        if (first.type.components > 1)
          return this.operation(withOperands(node, node.operands.toReversed()), depth, "mix");
        return this.selection(node, depth, node.data.lazy ? "" : ": no shortcircuit");
      case Kind.If:
        return this.selection(node, depth, controlSuffix(node.data));
      case Kind.Loop:
        return this.loop(node, depth);
      case Kind.Switch:
        this.line(node.pos, depth, `switch${controlSuffix(node.data)}`);
        this.part(node.pos, depth, "condition", first, 1);
        return this.part(node.pos, depth, "body", second, 1);
      case Kind.Sequence:
        if (parent?.kind === Kind.Sequence && parent.type === VOID)
          return this.parent(unswizzled(node), depth, "Sequence");
        return this.parent(node, depth, "Sequence");
      case Kind.Case:
        return this.parent(node, depth, first ? "case:  with expression" : "default: ");
      case Kind.Return:
        return this.parent(node, depth, first ? "Branch: Return with expression" : "Branch: Return");
      default:
        return this.line(node.pos, depth, JUMP_LABELS[node.kind] ?? "");
    }
  }

  private parent(node: Node, depth: number, text: string): void {
    this.line(node.pos, depth, text);
    for (const operand of node.operands) this.node(operand, depth + 1, node);
  }

  private operation(node: Node, depth: number, label: string, qualifiers = qualifiersOf(node)): void {
    this.parent(node, depth, `${label} (${typeText(node.type, qualifiers)})`);
  }

  private constant(pos: Position, depth: number, values: readonly string[]): void {
    this.line(pos, depth, "Constant:");
    for (const text of values) this.line(pos, depth + 1, text);
  }

  private method(node: NodeOf<Kind.Method>, depth: number): void {
    const { op, code, label, parts } = node.data;
    const [object, coordinate, ...rest] = node.operands;
    if (op === MethodOp.Stride) {
      const stride = this.layouts.ofBuffer(object.type)?.members[0].stride ?? 0;
      return this.constant(node.pos, depth, [valueText(stride, Scalar.Uint)]);
    }
    if (op !== MethodOp.Load || !(parts & Part.Level) || coordinate.kind !== Kind.Swizzle) {
      return this.operation(code === Op.ImageQueryLod ? withOperands(node, node.operands, FLOAT) : node, depth, label);
    }
    // The coordinate that is split from a level is a swizzle even if it has one lane.
    this.operation(withOperands(node, [object]), depth, label);
    this.swizzle(coordinate, depth + 1, coordinate.data.length === 1 && rest[0].kind !== Kind.Index);
    for (const operand of rest) this.node(operand, depth + 1);
  }

  /** glslang's commas are pairs that nest to the left. */
  private comma(node: Node, depth: number): void {
    const { operands } = node;
    const left = withOperands(node, operands.slice(0, -1), operands.at(-2)?.type);
    this.operation(operands.length > 2 ? withOperands(node, [left, ...operands.slice(-1)]) : node, depth, "Comma");
  }

  private member(node: NodeOf<Kind.Member>, depth: number): void {
    const [base] = node.operands;
    this.operation(node, depth, `${base.type.fields[node.data].name}: direct index for structure`);
    this.constant(node.pos, depth + 1, [valueText(node.data, isImplicitMember(node) ? Scalar.Uint : Scalar.Int)]);
  }

  private swizzle(node: NodeOf<Kind.Swizzle> | NodeOf<Kind.MatrixSwizzle>, depth: number, isSingle: boolean): void {
    const { columns } = node.operands[0].type;
    const isMatrix = node.kind === Kind.MatrixSwizzle;
    this.operation(node, depth, isSingle ? "direct index" : isMatrix ? "matrix swizzle" : "vector swizzle");
    if (!isSingle) this.line(node.pos, depth + 1, "Sequence");
    const indices = isMatrix ? node.data.flatMap((cell) => [Math.floor(cell / columns), cell % columns]) : node.data;
    for (const lane of indices) this.constant(node.pos, depth + (isSingle ? 1 : 2), [valueText(lane, Scalar.Int)]);
  }

  /** A heading, then the node if there is one. */
  private part(pos: Position, depth: number, heading: string, node: Node, indent = 0): void {
    this.line(pos, depth, heading);
    this.node(node, depth + indent);
  }

  private selection(node: Node, depth: number, suffix: string): void {
    const [condition, then, otherwise] = node.operands;
    this.line(node.pos, depth, `Test condition and select (${typeText(node.type, TEMPORARY)})${suffix}`);
    this.part(node.pos, depth + 1, "Condition", condition);
    this.part(node.pos, depth + 1, then.kind === Kind.Empty ? "true case is null" : "true case", then);
    if (otherwise.kind !== Kind.Empty) this.part(node.pos, depth + 1, "false case", otherwise);
  }

  private loop(node: NodeOf<Kind.Loop>, depth: number): void {
    const [condition, body, step] = node.operands;
    const when = node.data.testFirst ? "tested first" : "not tested first";
    this.line(node.pos, depth, `Loop with condition ${when}${controlSuffix(node.data.attributes)}`);
    this.part(node.pos, depth + 1, condition.kind === Kind.Empty ? "No loop condition" : "Loop Condition", condition);
    this.part(node.pos, depth + 1, body.kind === Kind.Empty ? "No loop body" : "Loop Body", body);
    if (step.kind !== Kind.Empty) this.part(node.pos, depth + 1, "Loop Terminal Expression", step);
  }
}
