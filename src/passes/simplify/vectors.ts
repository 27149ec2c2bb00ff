// Swizzles, insertions and vector constructors. Each is traced to where its lanes really come from, and made anew
// from there in the fewest instructions.

import { mapList, repeated } from "../../base/lists.js";
import { Op } from "../../grammar/enums.generated.js";
import { indexLiteral } from "../../ir/builder.js";
import { isConstant } from "../../ir/constants.js";
import type { Inst } from "../../ir/instruction.js";
import { movesParts } from "../../ir/opcodes.js";
import type { IrType } from "../../ir/types.js";
import type { Draft } from "../draft/draft.js";
import { isVector, zeroOf } from "../draft/values.js";

/** The index of a lane whose source is a scalar. */
export const FROM_SCALAR = -1;

const isKnown = (scalar: Inst): boolean => scalar.op === Op.Undef || isConstant(scalar);

/** Whether a value's lanes are not traced any further. */
const isSource = (value: Inst): boolean => !movesParts(value.op) && !isKnown(value);

export class Lanes {
  readonly sources: Inst[] = [];
  readonly indices: number[] = [];
  /** The lanes that matter, as a mask. */
  needed = -1;

  constructor(private readonly draft: Draft) {}

  /** Adds a scalar, or every lane of a vector. */
  addAll(value: Inst): void {
    if (isVector(value.type)) for (let i = 0; i < value.type.count; i++) this.add(value, i);
    else if (value.op === Op.CompositeExtract && isVector(value.args[0].type))
      this.push(value.args[0], value.literals[0]);
    else this.push(value, FROM_SCALAR);
  }

  add(vector: Inst, index: number): void {
    const { args } = vector;
    switch (vector.op) {
      case Op.VectorShuffle:
        this.addOfPair(args[0], args[1], vector.literals[index]);
        break;
      case Op.CompositeInsert:
        if (vector.literals[0] === index) this.addAll(args[0]);
        else this.add(args[1], index);
        break;
      case Op.CompositeConstruct:
      case Op.ConstantComposite:
        this.addOfParts(args, index);
        break;
      case Op.ConstantNull:
        this.push(zeroOf(this.draft.constants, vector.type.element), FROM_SCALAR);
        break;
      case Op.Undef:
        this.push(this.draft.constants.undef(vector.type.element), FROM_SCALAR);
        break;
      default:
        this.push(vector, index);
    }
  }

  addOfPair(first: Inst, second: Inst, index: number): void {
    if (index < first.type.count) this.add(first, index);
    else this.add(second, index - first.type.count);
  }

  scalar(lane: number): Inst {
    const source = this.sources[lane];
    const index = this.indices[lane];
    if (index === FROM_SCALAR) return source;
    return this.draft.pure(Op.CompositeExtract, source.type.element, [source], indexLiteral(index));
  }

  /** The same in the lanes of a mask. The others take whatever is cheapest: more of the same source. */
  keeping(mask: number): Lanes {
    const { sources, indices } = this;
    const model = 31 - Math.clz32(mask & -mask);
    const isInPlace = indices[model] === model && sources[model].type.count === sources.length;
    const kept = new Lanes(this.draft);
    for (let i = 0; i < sources.length; i++) {
      if (mask & (1 << i)) kept.push(sources[i], indices[i]);
      else kept.push(sources[model], isInPlace ? i : indices[model]);
    }
    kept.needed = mask;
    return kept;
  }

  build(type: IrType): Inst {
    const { draft, sources } = this;
    const { count } = type;
    if (sources.every(isKnown)) {
      return sources.every((source) => source.op === Op.Undef) ? draft.constants.undef(type) : this.knownLanes(type);
    }
    const firstRun = this.runEnd(0, false);
    if (firstRun === count) return this.run(0, count);
    const base = this.overwritten(type);
    if (base !== undefined) return this.insertInto(base);
    if (!this.isWhole(0, firstRun) && this.runEnd(0, true) === count) return this.run(0, count);
    const parts: Inst[] = [];
    for (let start = 0, end = 0; start < count; start = end) {
      end = Math.max(this.runEnd(start, false), start + 1);
      parts.push(end === start + 1 ? this.scalar(start) : this.run(start, end));
    }
    return draft.pure(Op.CompositeConstruct, type, parts);
  }

  private push(source: Inst, index: number): void {
    this.sources.push(source);
    this.indices.push(index);
  }

  private addOfParts(parts: readonly Inst[], index: number): void {
    let at = 0;
    let lane = index;
    while (lane >= parts[at].type.count) lane -= parts[at++].type.count;
    if (isVector(parts[at].type)) this.add(parts[at], lane);
    else this.addAll(parts[at]);
  }

  /** The end of the lanes from `start` on that one shuffle can give. Constants, if allowed, are one of its sources. */
  private runEnd(start: number, withConstants: boolean): number {
    const { sources, indices } = this;
    let first: Inst | null | undefined;
    let second: Inst | null | undefined;
    let end = start;
    for (; end < sources.length; end++) {
      if (indices[end] === FROM_SCALAR && !(withConstants && isKnown(sources[end]))) break;
      const source = indices[end] === FROM_SCALAR ? null : sources[end];
      if (first === undefined || first === source) first = source;
      else if (second === undefined || second === source) second = source;
      else break;
    }
    return end;
  }

  isWhole(start: number, end: number): boolean {
    const source = this.sources[start];
    if (source.type.count !== end - start) return false;
    for (let i = start; i < end; i++) if (this.sources[i] !== source || this.indices[i] !== i - start) return false;
    return true;
  }

  private run(start: number, end: number): Inst {
    const { draft, sources, indices } = this;
    if (this.isWhole(start, end)) return sources[start];
    let at = start;
    while (indices[at] === FROM_SCALAR) at++;
    const first = sources[at];
    const type = draft.types.vector(first.type.element, end - start);
    let second = first;
    const literals: number[] = [];
    for (let i = start; i < end; i++) {
      if (sources[i] !== first && second === first)
        second = indices[i] === FROM_SCALAR ? this.knownLanes(type) : sources[i];
      literals.push(
        sources[i] === first ? indices[i] : first.type.count + (indices[i] === FROM_SCALAR ? i : indices[i]),
      );
    }
    return draft.pure(Op.VectorShuffle, type, [first, second], literals);
  }

  /** A constant with the lanes that are constants, and zeros between them. */
  private knownLanes(type: IrType): Inst {
    const { constants } = this.draft;
    const parts = mapList(this.sources, (source) =>
      source.op === Op.Constant ? source : zeroOf(constants, type.element),
    );
    return constants.composite(type, parts);
  }

  /** The vector that is already the result but for undefined lanes and one that comes from a scalar. */
  private overwritten(type: IrType): Inst | undefined {
    const { sources, indices } = this;
    let base: Inst | undefined;
    let scalars = 0;
    for (let i = 0; i < sources.length; i++) {
      const source = sources[i];
      if (indices[i] === FROM_SCALAR) scalars += source.op === Op.Undef ? 0 : 1;
      else if (indices[i] === i && source.type === type && (base === undefined || base === source)) base = source;
      else return undefined;
    }
    return scalars <= 1 ? base : undefined;
  }

  private insertInto(base: Inst): Inst {
    const lane = this.sources.findIndex((source) => source !== base && source.op !== Op.Undef);
    if (lane < 0) return base;
    return this.draft.pure(Op.CompositeInsert, base.type, [this.sources[lane], base], indexLiteral(lane));
  }
}

export function extractLane(draft: Draft, vector: Inst, index: number): Inst {
  if (index >= vector.type.count) return draft.constants.undef(vector.type.element);
  if (isSource(vector)) return draft.pure(Op.CompositeExtract, vector.type.element, [vector], indexLiteral(index));
  const lanes = new Lanes(draft);
  lanes.add(vector, index);
  return lanes.scalar(0);
}

export function insertLane(draft: Draft, vector: Inst, index: number, value: Inst): Inst {
  const lanes = new Lanes(draft);
  for (let i = 0; i < vector.type.count; i++) {
    if (i === index) lanes.addAll(value);
    else lanes.add(vector, i);
  }
  return lanes.build(vector.type);
}

export function shuffle(draft: Draft, type: IrType, first: Inst, second: Inst, indices: readonly number[]): Inst {
  if (first === second && type !== first.type && isSource(first)) {
    return draft.pure(Op.VectorShuffle, type, [first, first], indices);
  }
  const lanes = new Lanes(draft);
  for (let i = 0; i < indices.length; i++) lanes.addOfPair(first, second, indices[i]);
  return lanes.build(type);
}

export function constructVector(draft: Draft, type: IrType, parts: Inst[]): Inst {
  if (parts.length === type.count && parts.every(isSource)) return draft.pure(Op.CompositeConstruct, type, parts);
  const lanes = new Lanes(draft);
  for (let i = 0; i < parts.length; i++) lanes.addAll(parts[i]);
  return lanes.build(type);
}

export function splat(draft: Draft, scalar: Inst, count: number): Inst {
  if (count === 1) return scalar;
  return constructVector(draft, draft.types.vector(scalar.type, count), repeated(scalar, count));
}
