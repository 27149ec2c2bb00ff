// Reads and writes places. Values come out of memory in their plain types, and go in as the memory holds them.

import { mapList } from "../base/lists.js";
import { Modifier } from "../base/modifier.js";
import { MemoryAccess, Op, StorageClass } from "../grammar/enums.generated.js";
import { isScalarOrVector } from "../ir/copy.js";
import { Flow, type Inst } from "../ir/instruction.js";
import { isAggregate } from "../tree/categories.js";
import type { Traits } from "../tree/declarations.js";
import { isBuffer } from "../tree/objects.js";
import { innermost, scalarType, type Type, TypeKind } from "../tree/types.js";
import { extractBitField, insertBitField } from "./bit-fields.js";
import { leastAlignment } from "./buffer-types.js";
import { checkCopySize, copyByParts, hasLongArray, localPlace } from "./copies.js";
import type { Generator } from "./generator.js";
import { hasRows } from "./matrices.js";
import { Place } from "./places.js";
import { hasBools } from "./types.js";

export class Memory {
  constructor(protected readonly generator: Generator) {}

  read(place: Place): Inst {
    const value = place.inMemory ? this.readMemory(place) : this.readValue(place);
    return place.bitField ? extractBitField(this.generator, value, place.bitField) : value;
  }

  pointerTo(place: Place): Inst {
    if (place.inMemory && !place.bitField && (place.lanes?.length ?? 1) === 1) {
      this.enterLane(place);
      return this.chain(place);
    }
    const value = this.read(place);
    if (value.type.op === Op.TypePointer && value.type.opaque) return value;
    const local = this.generator.variable(value.type, "param");
    this.generator.write(local, value);
    return local;
  }

  write(place: Place, value: Inst): void {
    if (!place.inMemory) throw new Error("a value that is not in memory is assigned");
    const { bitField, lanes } = place;
    if (bitField) {
      this.writeWhole(place, insertBitField(this.generator, this.readMemory(place), value, bitField));
    } else if (!lanes || lanes.length === 1) {
      this.enterLane(place);
      this.writeWhole(place, value);
    } else if (this.canWriteByShuffle(place, lanes)) this.writeByShuffle(place, lanes, value);
    else for (let i = 0; i < lanes.length; i++) this.writeLane(place, lanes[i], value, i);
  }

  /** Says that the resources in a place, if it is declared `globallycoherent`, must come from coherent globals. */
  noteCoherence(place: Place, { modifiers }: Traits): void {
    if (!(modifiers & Modifier.GloballyCoherent) || !innermost(place.type).object?.writable) return;
    this.generator.effect(Flow.Coherent, [this.read(place)]);
  }

  private chain(place: Place): Inst {
    const { path } = place;
    if (path.length === 1) return path[0];
    place.pointer ??= this.generator.accessChain(path);
    return place.pointer;
  }

  /** Makes a single lane a step of the path. */
  protected enterLane(place: Place): void {
    const lane = place.lanes?.length === 1 ? this.generator.constants.uint(place.lanes[0]) : place.lane;
    if (!lane) return;
    place.lanes = null;
    place.lane = null;
    place.descend(lane, scalarType(place.type.scalar));
  }

  protected readMemory(place: Place): Inst {
    this.enterLane(place);
    if (place.type.hasObjects && isBufferVariable(place)) return this.bufferPointers(place);
    const isPlain = place.path[0].type.storage === StorageClass.Function || place.type.hasObjects;
    const value = isPlain ? this.load(place) : this.loadPlain(place);
    return place.lanes ? this.pickLanes(value, place.type, place.lanes) : value;
  }

  private load(place: Place): Inst {
    const loaded = this.generator.load(this.chain(place));
    if (place.alignment !== 0) loaded.literals = aligned(place);
    return loaded;
  }

  private loadPlain(place: Place): Inst {
    const { generator } = this;
    const { type } = place;
    if (!isAggregate(type)) return generator.adapt(this.load(place), generator.type(type));
    const plain = generator.type(type);
    if (place.held !== plain) checkCopySize(generator, type);
    if (place.held === plain || !this.readsByParts(place)) return generator.adapt(this.load(place), plain);
    const source = hasLongArray(type) ? place : new Place([this.load(place)], false, type);
    const local = localPlace(generator, type);
    this.copy(local, source);
    return this.load(local);
  }

  /** Assigns with no plain value in between. */
  copy(target: Place, source: Place): void {
    const { type } = source;
    if (target.held !== source.held) checkCopySize(this.generator, type);
    if (!source.inMemory || type.hasObjects) this.write(target, this.read(source));
    else if (target.held === source.held || !hasLongArray(type)) this.write(target, this.load(source));
    else if (this.copiesByParts(source)) copyByParts(this.generator, target, source);
    else this.write(target, this.read(source));
  }

  /** The value of a buffer is its address. */
  private bufferPointers(place: Place): Inst {
    const { generator } = this;
    const { type } = place;
    if (type.kind !== TypeKind.Array) return this.chain(place);
    if (type.specialized) checkCopySize(generator, type);
    const elements: Inst[] = [];
    for (let i = 0; i < type.length; i++) {
      elements.push(this.bufferPointers(place.part(generator.constants.int(i), type.element)));
    }
    return generator.construct(generator.type(type), elements);
  }

  protected readValue(place: Place): Inst {
    const { generator } = this;
    const { path, lanes, lane } = place;
    let value = path[0];
    if (path.length > 1) {
      for (let i = 1; i < path.length; i++) {
        if (path[i].op !== Op.Constant) return this.readMemory(this.spill(place));
      }
      const indices = [Number(path[1].value)];
      for (let i = 2; i < path.length; i++) indices.push(Number(path[i].value));
      if (lanes?.length === 1) {
        indices.push(lanes[0]);
        return generator.emit(Op.CompositeExtract, place.held.element, [value], indices);
      }
      value = generator.emit(Op.CompositeExtract, place.held, [value], indices);
    }
    if (lane) return generator.emit(Op.VectorExtractDynamic, value.type.element, [value, lane]);
    return lanes ? this.pickLanes(value, place.type, lanes) : value;
  }

  /** Only memory can be indexed at run time. */
  private spill(place: Place): Place {
    const path = place.path.slice();
    path[0] = this.generator.values.inMemory(path[0]);
    const spilled = new Place(path, true, place.type);
    spilled.held = place.held;
    spilled.lanes = place.lanes;
    spilled.lane = place.lane;
    return spilled;
  }

  private pickLanes(value: Inst, type: Type, lanes: readonly number[]): Inst {
    const { generator } = this;
    if (!hasRows(type)) return generator.shuffle(value, lanes);
    const scalar = value.type.element.element;
    const cells = mapList(lanes, (cell) =>
      generator.emit(Op.CompositeExtract, scalar, [value], [Math.floor(cell / type.columns), cell % type.columns]),
    );
    return generator.construct(generator.types.vector(scalar, cells.length), cells);
  }

  private writeWhole(place: Place, value: Inst): void {
    const { generator } = this;
    const { held, type } = place;
    if (value.type !== held) checkCopySize(generator, type);
    if (value.type !== held && isAggregate(type) && !type.hasObjects && hasLongArray(type)) {
      const local = localPlace(generator, type);
      generator.write(local.path[0], value);
      copyByParts(generator, place, local);
    } else this.store(place, value);
  }

  protected store(place: Place, value: Inst): void {
    const stored = this.generator.adapt(value, place.held);
    const store = this.generator.write(this.chain(place), stored);
    if (place.alignment !== 0) store.literals = aligned(place);
  }

  /** Whether a load that changes layout is spelt out. The optimizer can loop over long arrays of bools only if they are read-only. */
  protected readsByParts({ readOnly, type }: Place): boolean {
    return !readOnly && hasLongArray(type) && hasBools(type);
  }

  /** Whether a long array goes straight from `source` to memory of another layout, with no value in between. */
  protected copiesByParts(source: Place): boolean {
    return !source.readOnly;
  }

  /** Another thread may be writing the other lanes of shared memory. */
  private canWriteByShuffle(place: Place, lanes: readonly number[]): boolean {
    if (!isScalarOrVector(place.held)) return false;
    return lanes.length === place.held.count || this.generator.isThreadLocal(place.path[0]);
  }

  private writeByShuffle(place: Place, lanes: readonly number[], value: Inst): void {
    place.lanes = null;
    const old = this.readMemory(place);
    const sources: number[] = [];
    for (let lane = 0; lane < old.type.count; lane++) sources.push(lane);
    for (let i = 0; i < lanes.length; i++) sources[lanes[i]] = old.type.count + i;
    this.writeWhole(place, this.generator.emit(Op.VectorShuffle, old.type, [old, value], sources));
    place.lanes = lanes;
  }

  private writeLane(place: Place, lane: number, value: Inst, from: number): void {
    const { constants } = this.generator;
    const { type } = place;
    const scalar = scalarType(type.scalar);
    const target = hasRows(type)
      ? place
          .part(constants.int(Math.floor(lane / type.columns)), type)
          .part(constants.uint(lane % type.columns), scalar)
      : place.part(constants.uint(lane), scalar);
    this.chain(target);
    this.writeWhole(target, this.generator.extract(value, from));
  }
}

/** Vulkan requires at least the alignment of the largest scalar that is accessed. */
function aligned({ alignment, type }: Place): number[] {
  return [MemoryAccess.Aligned, Math.max(alignment, leastAlignment(type))];
}

function isBufferVariable(place: Place): boolean {
  const { object } = innermost(place.type);
  const { storage } = place.path[0].type;
  return object !== null && isBuffer(object) && storage !== StorageClass.Function && storage !== StorageClass.Private;
}
