// Building, taking apart and choosing between composite values.
import { Op } from "../grammar/enums.generated.js";
import { isScalarOrVector } from "../ir/copy.js";
import type { Inst } from "../ir/instruction.js";
import { type IrType, partType } from "../ir/types.js";
import type { FunctionBody } from "./body.js";
import { indexOf } from "./memory.js";
import { isSplat } from "./passes/usage.js";
import { partText, type Subscript } from "./references.js";
import { call, callWith, type ExpressionText, LANES, memberText, subscript, transposeText } from "./text.js";

/** A value, and the letter of its lane unless it is a scalar. */
type Piece = readonly [from: Inst, lane: string];

/** Undefined if the instruction is not one of these. */
export function writeComposite(body: FunctionBody, inst: Inst): ExpressionText | undefined {
  const { args, literals, type } = inst;
  switch (inst.op) {
    case Op.CompositeConstruct: {
      const parts = isSplat(inst) ? args.slice(0, 1) : args;
      const values = parts.map((part) => body.value(part));
      return cornerOfTranspose(body, type, values) ?? callWith(body.unit.types.of(type), values);
    }
    case Op.CopyObject:
    case Op.CompositeExtract:
      return partAt(body, body.value(args[0]), args[0].type, literals);
    case Op.VectorExtractDynamic:
      return partAt(body, body.value(args[0]), args[0].type, [indexOf(body, args[1], args[0].type, false)]);
    case Op.VectorInsertDynamic:
      return insert(body, inst, args[0], args[1], [indexOf(body, args[2], type, false)]);
    case Op.CompositeInsert:
      if (type.op !== Op.TypeVector) return insert(body, inst, args[1], args[0], literals);
      return gather(body, type, (i) => (i === literals[0] ? [args[0], ""] : [args[1], LANES[i]]));
    case Op.VectorShuffle:
      return gather(body, type, (i) => shuffled(inst, literals[i]));
    case Op.Select:
      return select(body, inst);
    default:
      return undefined;
  }
}

function partAt(
  body: FunctionBody,
  whole: ExpressionText,
  wholeType: IrType,
  indices: readonly Subscript[],
): ExpressionText {
  let part = whole;
  let type = wholeType;
  for (const index of indices) {
    part = partText(body.unit, part, type, index);
    type = partType(type, typeof index === "number" ? index : 0);
  }
  return part;
}

/** A matrix that is cut from a transpose is the transpose of what is cut from the original. */
function cornerOfTranspose(
  body: FunctionBody,
  type: IrType,
  columns: readonly ExpressionText[],
): ExpressionText | undefined {
  const original = columns[0]?.column?.of;
  const isCorner = columns.every(({ column }, i) => column?.index === i && column.of.text === original?.text);
  if (type.op !== Op.TypeMatrix || !original || !isCorner) return undefined;
  const { types } = body.unit.module;
  const { element: column, count } = type;
  const parts = Array.from({ length: column.count }, (_, i) =>
    memberText(subscript(original, i), LANES.slice(0, count)),
  );
  return transposeText(
    callWith(body.unit.types.of(types.matrix(types.vector(column.element, count), column.count)), parts),
  );
}

function insert(
  body: FunctionBody,
  inst: Inst,
  whole: Inst,
  part: Inst,
  indices: readonly Subscript[],
): ExpressionText {
  const copy = body.variable(inst, body.value(whole));
  body.lines.push(`${partAt(body, copy, inst.type, indices).text} = ${body.value(part).text};`);
  body.isPinned = false;
  return copy;
}

/** A lane that is out of range is undefined. */
function shuffled({ args: [first, second] }: Inst, lane: number): Piece {
  const inSecond = lane - first.type.count;
  return inSecond >= 0 && inSecond < second.type.count
    ? [second, LANES[inSecond]]
    : [first, LANES[inSecond < 0 ? lane : 0] ?? "x"];
}

/** A vector of the given pieces, with neighbours from one vector as one swizzle. */
function gather(body: FunctionBody, type: IrType, pieceAt: (lane: number) => Piece): ExpressionText {
  const runs: { readonly from: Inst; lanes: string }[] = [];
  for (let i = 0; i < type.count; i++) {
    const [from, letter] = pieceAt(i);
    const last = runs.at(-1);
    if (last?.from === from) last.lanes += letter;
    else runs.push({ from, lanes: letter });
  }
  const parts = runs.map((run) => {
    const isRepeated = runs.some((other) => other !== run && other.from === run.from);
    const value = isRepeated ? body.stable(run.from) : body.value(run.from);
    return run.lanes === "" || run.lanes === LANES.slice(0, run.from.type.count) ? value : swizzle(value, run.lanes);
  });
  return parts.length === 1 ? parts[0] : callWith(body.unit.types.of(type), parts);
}

function swizzle(vector: ExpressionText, lanes: string): ExpressionText {
  const picked = memberText(vector, lanes);
  return vector.column && LANES.startsWith(lanes) ? { ...picked, column: vector.column } : picked;
}

function select(body: FunctionBody, inst: Inst): ExpressionText {
  const [condition, whenTrue, whenFalse] = inst.args;
  if (isScalarOrVector(inst.type)) {
    return call("select", body.value(whenFalse), body.value(whenTrue), body.value(condition));
  }
  const chosen = body.variable(inst, body.value(whenFalse));
  const assignment = `${chosen.text} = ${body.stable(whenTrue).text};`;
  body.lines.push(body.compound(`if ${body.value(condition).text}`, [assignment]));
  body.isPinned = false;
  return chosen;
}
