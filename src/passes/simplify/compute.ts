// Makes one instruction on plain values, by constant folding, algebraic identities or value numbering where it can.
//
// Needs: operands that dominate the current block, in a list that it may keep and reorder.
// Guarantees: a result of the same type that dominates the current block. Only a pure instruction is ever hoisted.

import { mapList } from "../../base/lists.js";
import { Glsl, Op } from "../../grammar/enums.generated.js";
import { isConstant } from "../../ir/constants.js";
import { Flow, type Inst, InstFlag, NO_LITERALS, type Opcode } from "../../ir/instruction.js";
import { Effect, Trait } from "../../ir/opcode-table.js";
import { effectOf, hasTrait, isCommutative, isIntegerDivision, isLanewise, isRepeatable } from "../../ir/opcodes.js";
import type { IrType } from "../../ir/types.js";
import type { Draft } from "../draft/draft.js";
import { equals, isVector, splatted, uniformValue } from "../draft/values.js";
import { NonUniformMarks } from "../non-uniform.js";
import { simplifyFloat, simplifyInteger, simplifyMatrixProduct, simplifyPower, simplifyUnary } from "./algebra.js";
import { simplifyClamp, simplifySmoothStep } from "./bounds.js";
import { constructComposite, copyAs, extract, insert } from "./composites.js";
import { foldInst } from "./fold.js";
import { readPath, writePath } from "./indexing.js";
import { logicalOperation, not, select } from "./logic.js";
import { fence, nonUniformIndex } from "./memory.js";
import { shuffle, splat } from "./vectors.js";

export function compute(
  draft: Draft,
  op: Opcode,
  type: IrType,
  args: Inst[],
  literals: readonly number[] = NO_LITERALS,
): Inst {
  const effect = effectOf(op);
  if (!isRepeatable(op)) {
    const inst = draft.add(op, type, args, literals);
    if (effect !== Effect.Reads) draft.roots.push(inst);
    if (effect === Effect.Writes) fence(draft);
    return inst;
  }
  const result = rearrange(draft, op, type, args, literals) ?? calculate(draft, op, type, args);
  if (result !== undefined) return result;
  const inst = draft.create(op, type, args, literals);
  return draft.reuseOrPlace(inst, effect === Effect.Pure || isSafeDivision(inst));
}

export function isSafeDivision(inst: Inst): boolean {
  return isIntegerDivision(inst.op) && (uniformValue(inst.args[1]) ?? 0) > 0;
}

/** The instructions that only move values about. */
function rearrange(
  draft: Draft,
  op: Opcode,
  type: IrType,
  args: Inst[],
  literals: readonly number[],
): Inst | undefined {
  switch (op) {
    case Op.CompositeExtract: {
      let value = args[0];
      for (let i = 0; i < literals.length; i++) value = extract(draft, value, literals[i]);
      return value;
    }
    case Op.CompositeInsert:
      return insertAt(draft, args[1], literals, 0, args[0]);
    case Op.CompositeConstruct:
      return constructComposite(draft, type, args);
    case Op.VectorShuffle:
      return shuffle(draft, type, args[0], args[1], literals);
    case Op.VectorExtractDynamic:
      return readPath(draft, args[0], args, 1);
    case Op.VectorInsertDynamic:
      return writePath(draft, args[0], args, 2, args[1]);
    case Op.CopyLogical:
      return copyAs(draft, args[0], type);
    case Op.CopyObject:
      return draft.flags & InstFlag.NonUniform ? markedIndex(draft, args[0]) : args[0];
    case Flow.NonUniform:
      return markedIndex(draft, args[0]);
    case Op.Select:
      return select(draft, args[0], args[1], args[2]);
    default:
      return undefined;
  }
}

function markedIndex(draft: Draft, index: Inst): Inst {
  draft.flags &= ~InstFlag.NonUniform;
  if (isConstant(index)) draft.nonUniformMarks |= NonUniformMarks.Folded;
  return nonUniformIndex(draft, index);
}

function insertAt(draft: Draft, whole: Inst, indices: readonly number[], at: number, part: Inst): Inst {
  const index = indices[at];
  const inner = at + 1 === indices.length ? part : insertAt(draft, extract(draft, whole, index), indices, at + 1, part);
  return insert(draft, whole, index, inner);
}

function calculate(draft: Draft, op: Opcode, type: IrType, args: Inst[]): Inst | undefined {
  let varying = 0;
  for (let i = 0; i < args.length; i++) if (!isConstant(args[i])) varying++;
  if (varying === 0) return foldInst(draft.constants, op, type, args);
  const first = args[0];
  if (isCommutative(op) && (isConstant(first) || (varying === 2 && first.id > args[1].id))) {
    args[0] = args[1];
    args[1] = first;
  }
  if (isLanewise(op) || op === Op.Bitcast) {
    const result =
      (varying === 1 ? foldIntoSelect(draft, op, type, args) : undefined) ??
      (isVector(type) && op !== Op.Bitcast ? computeOnce(draft, op, type, args) : undefined);
    if (result !== undefined) return result;
  }
  return applyIdentity(draft, op, type, args);
}

function applyIdentity(draft: Draft, op: Opcode, type: IrType, args: Inst[]): Inst | undefined {
  const first = args[0];
  switch (op) {
    case Op.FAdd:
    case Op.FSub:
    case Op.FMul:
    case Op.FDiv:
    case Op.VectorTimesScalar:
      return simplifyFloat(draft, op, type, first, args[1]);
    case Op.MatrixTimesVector:
    case Op.VectorTimesMatrix:
      return simplifyMatrixProduct(draft, op, type, args);
    case Op.LogicalNot:
      return not(draft, first);
    case Op.LogicalAnd:
    case Op.LogicalOr:
      return logicalOperation(draft, op, first, args[1]);
    case Op.LogicalEqual:
    case Op.LogicalNotEqual:
      if (uniformValue(args[1]) === undefined) return undefined;
      return equals(args[1], op === Op.LogicalEqual ? 1 : 0) ? first : not(draft, first);
    case Op.Any:
    case Op.All:
      return splatted(first);
    case Glsl.FClamp:
    case Glsl.NClamp:
    case Glsl.SClamp:
    case Glsl.UClamp:
      return simplifyClamp(draft, op, type, args);
    case Glsl.SmoothStep:
      return simplifySmoothStep(draft, type, args);
    case Glsl.Pow:
      return simplifyPower(draft, type, first, args[1]);
    default:
      if (args.length === 1) return simplifyUnary(draft, op, type, first);
      return hasTrait(op, Trait.AnySign | Trait.IntegerDivision)
        ? simplifyInteger(draft, op, type, first, args[1])
        : undefined;
  }
}

/** An operation on a choice of two constants is a choice of its two results. */
function foldIntoSelect(draft: Draft, op: Opcode, type: IrType, args: Inst[]): Inst | undefined {
  const choice = args[0];
  if (choice.op !== Op.Select || !isConstant(choice.args[1]) || !isConstant(choice.args[2])) return undefined;
  const whenTrue = foldInst(draft.constants, op, type, args.with(0, choice.args[1]));
  const whenFalse = foldInst(draft.constants, op, type, args.with(0, choice.args[2]));
  return whenTrue && whenFalse && select(draft, choice.args[0], whenTrue, whenFalse);
}

/** Where all lanes of each operand are alike, one lane is worked out. */
function computeOnce(draft: Draft, op: Opcode, type: IrType, args: Inst[]): Inst | undefined {
  for (let i = 0; i < args.length; i++) if (isVector(args[i].type) && !splatted(args[i])) return undefined;
  const scalars = mapList(args, (arg) => splatted(arg) ?? arg);
  return splat(draft, compute(draft, op === Op.VectorTimesScalar ? Op.FMul : op, type.element, scalars), type.count);
}
