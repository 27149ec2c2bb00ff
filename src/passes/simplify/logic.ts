// Identities of conditions and selections.

import { mapList } from "../../base/lists.js";
import { Scalar } from "../../base/scalar.js";
import { Op } from "../../grammar/enums.generated.js";
import { isResourceArray } from "../../ir/buffers.js";
import type { Inst, Opcode } from "../../ir/instruction.js";
import type { Draft } from "../draft/draft.js";
import { equals, isAggregateIrType, isHandle, isVector, splatted } from "../draft/values.js";
import { constructComposite, extract, partsOf } from "./composites.js";
import { accessChain, isReadOnlyLoad, loadReadOnly, nonUniformIndex } from "./memory.js";
import { shuffle, splat } from "./vectors.js";

/** Pairs of comparisons of which exactly one holds, even of a NaN. */
const OPPOSITES: readonly Op[] = [
  ...[Op.IEqual, Op.INotEqual, Op.LogicalEqual, Op.LogicalNotEqual, Op.FOrdEqual, Op.FUnordNotEqual],
  ...[Op.ULessThan, Op.UGreaterThanEqual, Op.UGreaterThan, Op.ULessThanEqual],
  ...[Op.SLessThan, Op.SGreaterThanEqual, Op.SGreaterThan, Op.SLessThanEqual],
];

export function not(draft: Draft, value: Inst): Inst {
  if (value.op === Op.LogicalNot) return value.args[0];
  const at = OPPOSITES.indexOf(value.op as Op);
  if (at >= 0) return draft.pure(OPPOSITES[at ^ 1], value.type, value.args.slice());
  return draft.pure(Op.LogicalNot, value.type, [value]);
}

/** `op` is LogicalAnd or LogicalOr. */
export function logicalOperation(draft: Draft, op: Opcode, left: Inst, right: Inst): Inst {
  const neutral = op === Op.LogicalAnd ? 1 : 0;
  if (left === right || equals(right, neutral) || equals(left, 1 - neutral)) return left;
  if (equals(left, neutral) || equals(right, 1 - neutral)) return right;
  return draft.pure(op, left.type, [left, right]);
}

/** Chooses between values of any type. A scalar condition chooses them whole. */
export function select(draft: Draft, lanes: Inst, whenTrue: Inst, whenFalse: Inst): Inst {
  const condition = splatted(lanes) ?? lanes;
  const { type } = whenTrue;
  if (whenTrue === whenFalse || whenFalse.op === Op.Undef || equals(condition, 1)) return whenTrue;
  if (whenTrue.op === Op.Undef || equals(condition, 0)) return whenFalse;
  if (condition.op === Op.LogicalNot) return select(draft, condition.args[0], whenFalse, whenTrue);
  if (condition.op === Op.ConstantComposite) {
    const indices = condition.args.map((lane, i) => (lane.value ? i : type.count + i));
    return shuffle(draft, type, whenTrue, whenFalse, indices);
  }
  if (isAggregateIrType(type) || type.op === Op.TypeMatrix) {
    const parts = partsOf(draft, whenTrue).map((part, i) =>
      select(draft, condition, part, extract(draft, whenFalse, i)),
    );
    return constructComposite(draft, type, parts);
  }
  if (isHandle(type)) return selectHandle(draft, condition, whenTrue, whenFalse);
  if (type.scalar === Scalar.Bool && type === condition.type) {
    const logical = selectTruth(draft, condition, whenTrue, whenFalse);
    if (logical) return logical;
  }
  const needsLanes = isVector(type) && !isVector(condition.type) && !draft.selectsWhole;
  const test = needsLanes ? splat(draft, condition, type.count) : condition;
  const first = whenTrue.op === Op.Select && whenTrue.args[0] === test ? whenTrue.args[1] : whenTrue;
  const second = whenFalse.op === Op.Select && whenFalse.args[0] === test ? whenFalse.args[2] : whenFalse;
  return draft.pure(Op.Select, type, [test, first, second]);
}

function selectTruth(draft: Draft, condition: Inst, whenTrue: Inst, whenFalse: Inst): Inst | undefined {
  if (equals(whenFalse, 0) || whenFalse === condition)
    return logicalOperation(draft, Op.LogicalAnd, condition, whenTrue);
  if (equals(whenTrue, 1) || whenTrue === condition) return logicalOperation(draft, Op.LogicalOr, condition, whenFalse);
  return equals(whenTrue, 0) && equals(whenFalse, 1) ? not(draft, condition) : undefined;
}

/** Between elements of one array, the index is chosen. Any other choice stays until an instruction uses it. */
function selectHandle(draft: Draft, condition: Inst, whenTrue: Inst, whenFalse: Inst): Inst {
  const loaded = isReadOnlyLoad(whenTrue) && isReadOnlyLoad(whenFalse);
  const first = loaded ? whenTrue.args[0] : whenTrue;
  const second = loaded ? whenFalse.args[0] : whenFalse;
  const others = second.args;
  const areElements =
    first.op === Op.AccessChain &&
    second.op === Op.AccessChain &&
    first.args[0] === others[0] &&
    first.args.length === others.length &&
    first.args.every((index, i) => index.type === others[i].type);
  if (!areElements) return draft.pure(Op.Select, whenTrue.type, [condition, whenTrue, whenFalse]);
  const path = mapList(first.args, (index, i) => select(draft, condition, index, others[i]));
  if (path[1] !== others[1] && isResourceArray(path[0])) path[1] = nonUniformIndex(draft, path[1]);
  return loaded ? loadReadOnly(draft, accessChain(draft, path)) : accessChain(draft, path);
}
