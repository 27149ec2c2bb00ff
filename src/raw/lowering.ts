// Lowers a program to the tree that glslang has, even where that is roundabout. It is what `-i` prints, and what a raw
// module is generated from.

import { Diagnostics } from "../base/diagnostics.js";
import { Operator } from "../base/operator.js";
import type { Position } from "../base/position.js";
import { Scalar } from "../base/scalar.js";
import type { Session } from "../base/session.js";
import type { Stage } from "../base/stage.js";
import type { ShownShader } from "../dump/tree/print.js";
import { Op } from "../grammar/enums.generated.js";
import { definedFunctions } from "../lower/entry/find.js";
import type { Initializers } from "../lower/initializers.js";
import { lowerProgram } from "../lower/lower.js";
import { Lowering } from "../lower/lowering.js";
import { partOf } from "../lower/resources/flatten.js";
import { lowerPending } from "../lower/rewrite.js";
import type { Tokens } from "../preprocess/preprocess.js";
import { hasEffects } from "../tree/build.js";
import type { Func, Program } from "../tree/declarations.js";
import { imageMethod, invoke, MethodOp, makeMethod, OptionalOperand } from "../tree/methods.js";
import {
  assign,
  binary,
  construct,
  intConstant,
  Kind,
  makeNode,
  type Node,
  type NodeOf,
  sequence,
  withOperands,
} from "../tree/nodes.js";
import type { LoweredShader } from "../tree/shader.js";
import { INT, type Type, vectorType } from "../tree/types.js";
import { movedAnchors } from "./anchors.js";
import { RawSignature } from "./signature.js";

const LOGICAL_SHIFT = makeMethod(MethodOp.Instruction, "logical shift", false, Op.ShiftRightLogical);

export function lowerRaw(program: Program, session: Session): LoweredShader {
  return lowerProgram(new RawLowering(program, session));
}

/** The shader that `-i` shows. It is lowered apart, so that asking for the dump changes no module and no diagnostic. */
export function lowerForDump(program: Program, tokens: Tokens, session: Session): ShownShader {
  const settings = { ...session.settings, optimization: "raw" as const };
  const shader = lowerRaw(program, { ...session, settings, diagnostics: new Diagnostics() });
  return { shader, anchors: movedAnchors(tokens) };
}

class RawLowering extends Lowering {
  override leavesViewsToLegalization(): boolean {
    return false;
  }
  override rewrite(node: Node): Node {
    switch (node.kind) {
      case Kind.Convert:
        return super.rewrite(floatSign(node) ?? node);
      case Kind.Assign:
        return this.assignByParts(node, super.rewrite(node));
      case Kind.Call:
        return this.gatherArguments(node, super.rewrite(node));
      case Kind.Method:
        return reshapeMethod(node, super.rewrite(node));
      default:
        return super.rewrite(node);
    }
  }

  /** Every function and initializer is listed. */
  override lowerUnreached(entries: readonly Func[], statics: Initializers): void {
    for (const initializer of statics.all) statics.lower(initializer);
    for (const func of definedFunctions(this.program)) if (!entries.includes(func)) this.copyOf(func);
    lowerPending(this);
  }

  override createSignature(stage: Stage): RawSignature {
    return new RawSignature(stage, this);
  }

  /** An array of arrays keeps its dimensions. */
  override descriptorType(type: Type): Type {
    return type;
  }

  /** The index is an `int`, whatever the address is. */
  override wordIndex(address: Node, pos: Position): Node {
    const two = intConstant(2, pos);
    if (address.type === INT) return binary(Operator.ShiftRight, INT, address, two, pos);
    return invoke(LOGICAL_SHIFT, INT, [address, two], pos);
  }

  /** The expression is repeated for each component, where that gives the same value. */
  override forComponents(node: Node, steps: Node[]): Node {
    return hasEffects(node) || readsWritable(node) ? super.forComponents(node, steps) : node;
  }

  override orderMatters(first: Node, second: Node): boolean {
    return hasEffects(first) && hasEffects(second);
  }

  /** A split global is assigned one variable at a time. */
  private assignByParts(checked: Node, lowered: Node): Node {
    if (lowered.kind !== Kind.Assign || !this.isSplit(checked.operands[1])) return lowered;
    return copyParts(lowered.operands[0], lowered.operands[1], lowered.pos);
  }

  /** A split global that is an argument is gathered in a local first. */
  private gatherArguments(checked: Node, lowered: Node): Node {
    if (lowered.kind !== Kind.Call) return lowered;
    const operands = lowered.operands.map((operand, i) => {
      if (!this.isSplit(checked.operands[i])) return operand;
      this.needsLegalization = true;
      const { type } = operand;
      const shadow = this.temporary("aggShadow", type, checked.pos);
      return makeNode(Kind.Comma, type, checked.pos, [copyParts(shadow, operand, checked.pos), shadow], null);
    });
    return withOperands(lowered, operands);
  }

  /** Whether it names a global whose parts are variables of their own. */
  private isSplit(node: Node): boolean {
    return node.type.hasObjects && this.resources.partAt(node)?.variable === null;
  }
}

/** Whether a store to a buffer may change its value. */
const readsWritable = (node: Node): boolean => node.type.object?.writable || node.operands.some(readsWritable);

/** glslang's `sign` of a float is a float, which is right where the result is converted to that. */
function floatSign({ type, operands: [value] }: Node): Node | undefined {
  const isSign = value.kind === Kind.Intrinsic && value.data.name === "sign" && value.operands[0].type === type;
  return isSign ? withOperands(value, value.operands, type) : undefined;
}

/** `target = value`, where `value` is the Construct of a split global. */
function copyParts(target: Node, value: Node, pos: Position): Node {
  const steps: Node[] = [];
  const copy = (to: Node, from: Node): void => {
    if (from.kind !== Kind.Construct) steps.push(assign(to, from, pos));
    else from.operands.forEach((part, i) => void copy(partOf(to, i, pos), part));
  };
  copy(target, value);
  return sequence(steps, pos);
}

function reshapeMethod({ data }: NodeOf<Kind.Method>, lowered: Node): Node {
  switch (data.op) {
    case MethodOp.Sample:
      return data.optionals & OptionalOperand.Compare && lowered.kind === Kind.Method
        ? packComparison(lowered)
        : lowered;
    case MethodOp.SamplePosition:
      return changeLast(lowered, withEagerSelects);
    case MethodOp.DecrementCounter:
    case MethodOp.Consume:
      return withSignedDecrement(lowered);
    default:
      return lowered;
  }
}

function changeLast(node: Node, change: (last: Node) => Node): Node {
  const last = node.operands.at(-1);
  return last ? withOperands(node, node.operands.with(-1, change(last))) : node;
}

/** The value to compare with goes at the end of the coordinate, if there is room. */
function packComparison(sample: NodeOf<Kind.Method>): Node {
  const { operands, type, pos, data } = sample;
  const [image, coordinate, compare, ...rest] = operands;
  const size = coordinate.type.columns;
  if (size === 4) return withOperands(sample, operands.with(1, construct(coordinate.type, [coordinate], pos)));
  const packed = construct(vectorType(Scalar.Float, size + 1), [coordinate, compare], pos);
  return invoke(imageMethod(data.op, data.optionals | OptionalOperand.Packed), type, [image, packed, ...rest], pos);
}

/** The chain of choices between sample patterns reads every pattern. */
function withEagerSelects(node: Node): Node {
  if (node.kind !== Kind.Select) return node;
  return makeNode(Kind.Select, node.type, node.pos, changeLast(node, withEagerSelects).operands, { lazy: false });
}

/** The count after a decrement is the old count plus a signed -1. That sum is the last thing in the lowered method. */
function withSignedDecrement(node: Node): Node {
  return changeLast(node, node.kind === Kind.Binary ? ({ pos }) => intConstant(-1, pos) : withSignedDecrement);
}
