// Wave and quad operations.
import { isInteger, Scalar } from "../base/scalar.js";
import { BuiltIn, GroupOperation, Op } from "../grammar/enums.generated.js";
import type { Inst, Opcode } from "../ir/instruction.js";
import type { Body } from "./body.js";
import { reinterpret } from "./conversions.js";
import { binary, call, type Expression, path } from "./text.js";

/** Each function's name after `subgroup`, and the scalar that it must see, if that matters. */
const REDUCTIONS: ReadonlyMap<Opcode, readonly [name: string, scalar?: Scalar]> = new Map([
  [Op.GroupNonUniformAll, ["All"]],
  [Op.GroupNonUniformAny, ["Any"]],
  [Op.GroupNonUniformIAdd, ["Add"]],
  [Op.GroupNonUniformFAdd, ["Add"]],
  [Op.GroupNonUniformIMul, ["Mul"]],
  [Op.GroupNonUniformFMul, ["Mul"]],
  [Op.GroupNonUniformFMin, ["Min"]],
  [Op.GroupNonUniformFMax, ["Max"]],
  [Op.GroupNonUniformSMin, ["Min", Scalar.Int]],
  [Op.GroupNonUniformSMax, ["Max", Scalar.Int]],
  [Op.GroupNonUniformUMin, ["Min", Scalar.Uint]],
  [Op.GroupNonUniformUMax, ["Max", Scalar.Uint]],
  [Op.GroupNonUniformBitwiseAnd, ["And", Scalar.Uint]],
  [Op.GroupNonUniformBitwiseOr, ["Or", Scalar.Uint]],
  [Op.GroupNonUniformBitwiseXor, ["Xor", Scalar.Uint]],
]);

const SWAPS = ["quadSwapX", "quadSwapY", "quadSwapDiagonal"];

const COUNT_BELOW = `(ballot: vec4u, lane: u32) -> u32 {
  let below = vec4u(clamp(vec4i(i32(lane)) - vec4i(0, 32, 64, 96), vec4i(0), vec4i(32)));
  let mask = select((vec4u(1u) << below) - 1u, vec4u(0xffffffffu), below == vec4u(32u));
  return dot(countOneBits(ballot & mask), vec4u(1u));
}`;

export function writeSubgroupOperation(body: Body, inst: Inst): Expression {
  const { unit } = body;
  const [first, value, index] = inst.args;
  if (body.io.stage === "vertex") unit.refuse("wave operations in vertex shaders");
  unit.enable("subgroups");
  unit.directives.add("diagnostic(off, subgroup_uniformity);");
  body.isPinned = true;
  const lane = (): Expression => body.io.builtIn(BuiltIn.SubgroupLocalInvocationId);
  switch (inst.op) {
    case Op.GroupNonUniformElect:
      return call("subgroupElect");
    case Op.GroupNonUniformBallot:
      return call("subgroupBallot", body.value(value));
    case Op.GroupNonUniformBallotBitCount:
      if (inst.literals[0] === GroupOperation.Reduce) {
        return call("dot", call("countOneBits", body.value(value)), call("vec4u", path("1u")));
      }
      return call(
        unit.helper("count_lanes_below", () => COUNT_BELOW),
        body.value(value),
        lane(),
      );
    case Op.GroupNonUniformAllEqual: {
      const own = body.stable(value);
      return call("subgroupAll", call("all", binary(own, "==", move(body, value, own, "subgroupBroadcastFirst"))));
    }
    case Op.GroupNonUniformBroadcastFirst:
      return move(body, value, body.value(value), "subgroupBroadcastFirst");
    case Op.GroupNonUniformBroadcast:
    case Op.GroupNonUniformShuffle:
      return move(body, value, body.value(value), "subgroupShuffle", body.named(body.valueAs(index, Scalar.Uint)));
    case Op.GroupNonUniformQuadSwap:
      return move(body, value, body.value(value), SWAPS[Number(index.value)]);
    case Op.GroupNonUniformQuadBroadcast: {
      const inQuad = body.valueAs(index, Scalar.Uint);
      if (index.op === Op.Constant && Number(index.value) >>> 0 < 4)
        return move(body, value, body.value(value), "quadBroadcast", inQuad);
      const source = binary(binary(lane(), "&", path("0xfffffffcu")), "|", inQuad);
      return move(body, value, body.value(value), "subgroupShuffle", source);
    }
    case Op.GroupNonUniformQuadAllKHR:
    case Op.GroupNonUniformQuadAnyKHR:
      return voteInQuad(body, first, inst.op === Op.GroupNonUniformQuadAllKHR ? "&" : "|");
    default:
      return reduce(body, inst);
  }
}

/** Calls a function that takes a value from another lane. None of them takes a bool. */
function move(body: Body, { type }: Inst, value: Expression, name: string, ...rest: Expression[]): Expression {
  if (type.scalar !== Scalar.Bool) return call(name, value, ...rest);
  const { types } = body.unit;
  return call(types.of(type), call(name, call(types.lanes(Scalar.Uint, type.count), value), ...rest));
}

function voteInQuad(body: Body, vote: Inst, operator: string): Expression {
  const own = body.stable(vote);
  return SWAPS.reduce((joined, swap) => binary(joined, operator, move(body, vote, own, swap)), own);
}

function reduce(body: Body, inst: Inst): Expression {
  const { type, args, literals } = inst;
  const [name, scalar = type.scalar] = REDUCTIONS.get(inst.op) ?? body.unit.refuse("such wave operation");
  const operation = literals[0] ?? GroupOperation.Reduce;
  const scans = operation === GroupOperation.ExclusiveScan && (name === "Add" || name === "Mul");
  if (!scans && operation !== GroupOperation.Reduce) body.unit.refuse("multi-prefix wave operations");
  const value = isInteger(type.scalar) ? body.valueAs(args[1], scalar) : body.value(args[1]);
  const result = call(`subgroup${scans ? "Exclusive" : ""}${name}`, value);
  return reinterpret(body.unit, result, scalar, type.scalar, type.count);
}
