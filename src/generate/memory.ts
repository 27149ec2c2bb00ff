// Reads and writes places. Values come out of memory in their plain types, and go in as the memory holds them.
import { MemoryAccess, Op, StorageClass } from "../grammar/enums.generated.js";
import { isScalarOrVector } from "../ir/copy.js";
import type { Inst } from "../ir/instruction.js";
import { isBuffer } from "../tree/objects.js";
import { innermost, scalarType, type Type, TypeKind, vectorType } from "../tree/types.js";
import { extractBitField, insertBitField } from "./bit-fields.js";
import { leastAlignment } from "./buffer-types.js";
import { checkCopySize, copyByParts, hasLongArray, isAggregate, localPlace, writeByParts } from "./copies.js";
import type { Generator } from "./generator.js";
import { hasRows } from "./matrices.js";
import { Place } from "./places.js";
import { hasBools } from "./types.js";

export function readPlace(generator: Generator, place: Place): Inst {
  const value = place.inMemory ? readMemory(generator, place) : readValue(generator, place);
  return place.bitField ? extractBitField(generator, value, place.bitField) : value;
}

export function pointerTo(generator: Generator, place: Place): Inst {
  if (place.inMemory && !place.bitField && (place.lanes?.length ?? 1) === 1) {
    enterLane(generator, place);
    return chain(generator, place);
  }
  const value = readPlace(generator, place);
  if (value.type.op === Op.TypePointer && value.type.opaque) return value;
  const local = generator.variable(value.type, "param");
  generator.write(local, value);
  return local;
}

export function writePlace(generator: Generator, place: Place, value: Inst): void {
  if (!place.inMemory) throw new Error("a value that is not in memory is assigned");
  const { bitField, lanes } = place;
  if (bitField) {
    writeWhole(generator, place, insertBitField(generator, readMemory(generator, place), value, bitField));
  } else if (!lanes || lanes.length === 1) {
    enterLane(generator, place);
    writeWhole(generator, place, value);
  } else if (canWriteByShuffle(generator, place, lanes)) writeByShuffle(generator, place, lanes, value);
  else for (let i = 0; i < lanes.length; i++) writeLane(generator, place, lanes[i], value, i);
}

function chain(generator: Generator, place: Place): Inst {
  const { path } = place;
  if (path.length === 1) return path[0];
  place.pointer ??= generator.accessChain(path);
  return place.pointer;
}

/** Makes a single lane a step of the path. */
function enterLane(generator: Generator, place: Place): void {
  const lane = place.lanes?.length === 1 ? generator.constants.uint(place.lanes[0]) : place.lane;
  if (!lane) return;
  place.lanes = null;
  place.lane = null;
  place.descend(lane, scalarType(place.type.scalar));
}

function readMemory(generator: Generator, place: Place): Inst {
  enterLane(generator, place);
  if (place.type.hasObjects && isBufferVariable(place)) return bufferPointers(generator, place);
  // The raw listing has a swizzle's type before the load.
  if (generator.raw && place.lanes) generator.type(vectorType(place.type.scalar, place.lanes.length));
  const isPlain = place.path[0].type.storage === StorageClass.Function || place.type.hasObjects;
  const value = isPlain ? load(generator, place) : loadPlain(generator, place);
  return place.lanes ? pickLanes(generator, value, place.type, place.lanes) : value;
}

function load(generator: Generator, place: Place): Inst {
  const loaded = generator.load(chain(generator, place));
  if (place.alignment !== 0) loaded.literals = aligned(place);
  return loaded;
}

/** Vulkan requires at least the alignment of the largest scalar that is accessed. */
function aligned({ alignment, type }: Place): number[] {
  return [MemoryAccess.Aligned, Math.max(alignment, leastAlignment(type))];
}

function loadPlain(generator: Generator, place: Place): Inst {
  const { type } = place;
  if (!isAggregate(type)) return generator.adapt(load(generator, place), generator.type(type));
  const plain = generator.type(type);
  if (place.held !== plain) checkCopySize(generator, type);
  // The optimizer narrows a whole copy to the parts that are used, but needs unchanging memory to loop over bools.
  const byParts = generator.raw || (!place.readOnly && hasLongArray(type) && hasBools(type));
  if (!byParts || place.held === plain) return generator.adapt(load(generator, place), plain);
  const source = hasLongArray(type) ? place : new Place([load(generator, place)], false, type);
  const local = localPlace(generator, type);
  copyPlace(generator, local, source);
  return load(generator, local);
}

/** Assigns with no plain value in between. */
export function copyPlace(generator: Generator, target: Place, source: Place): void {
  const { type } = source;
  if (target.held !== source.held) checkCopySize(generator, type);
  if (!source.inMemory || type.hasObjects) writePlace(generator, target, readPlace(generator, source));
  else if (target.held === source.held || !hasLongArray(type)) writePlace(generator, target, load(generator, source));
  else if (generator.raw || !source.readOnly) copyByParts(generator, target, source);
  else writePlace(generator, target, readPlace(generator, source));
}

function isBufferVariable(place: Place): boolean {
  const { object } = innermost(place.type);
  const { storage } = place.path[0].type;
  return object !== null && isBuffer(object) && storage !== StorageClass.Function && storage !== StorageClass.Private;
}

/** The value of a buffer is its address. */
function bufferPointers(generator: Generator, place: Place): Inst {
  const { type } = place;
  if (type.kind !== TypeKind.Array) return chain(generator, place);
  const elements: Inst[] = [];
  for (let i = 0; i < type.length; i++) {
    elements.push(bufferPointers(generator, place.part(generator.constants.int(i), type.element)));
  }
  return generator.construct(generator.type(type), elements);
}

function readValue(generator: Generator, place: Place): Inst {
  const { path, lanes, lane } = place;
  let value = path[0];
  // The raw listing has the lane's constant, though nothing uses it.
  if (generator.raw && lanes?.length === 1) generator.constants.uint(lanes[0]);
  if (path.length > 1) {
    for (let i = 1; i < path.length; i++) {
      if (path[i].op !== Op.Constant) return readMemory(generator, spill(generator, place));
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
  return lanes ? pickLanes(generator, value, place.type, lanes) : value;
}

/** Only memory can be indexed at run time. */
function spill(generator: Generator, place: Place): Place {
  const path = place.path.slice();
  path[0] = generator.values.inMemory(path[0]);
  const spilled = new Place(path, true, place.type);
  spilled.held = place.held;
  spilled.lanes = place.lanes;
  spilled.lane = place.lane;
  return spilled;
}

function pickLanes(generator: Generator, value: Inst, type: Type, lanes: readonly number[]): Inst {
  if (!hasRows(type)) return generator.shuffle(value, lanes);
  const scalar = value.type.element.element;
  const cells = lanes.map((cell) =>
    generator.emit(Op.CompositeExtract, scalar, [value], [Math.floor(cell / type.columns), cell % type.columns]),
  );
  return generator.construct(generator.types.vector(scalar, cells.length), cells);
}

function writeWhole(generator: Generator, place: Place, value: Inst): void {
  const { held, type } = place;
  if (value.type !== held) checkCopySize(generator, type);
  if (value.type !== held && isAggregate(type) && !type.hasObjects && hasLongArray(type)) {
    const local = localPlace(generator, type);
    generator.write(local.path[0], value);
    copyByParts(generator, place, local);
  } else if (value.type !== held && isAggregate(type) && generator.raw) writeByParts(generator, place, value);
  else {
    const stored = generator.adapt(value, held);
    const store = generator.write(chain(generator, place), stored);
    if (place.alignment !== 0) store.literals = aligned(place);
  }
}

/** Another thread may be writing the other lanes of shared memory. */
function canWriteByShuffle(generator: Generator, place: Place, lanes: readonly number[]): boolean {
  if (!isScalarOrVector(place.held)) return false;
  if (lanes.length === place.held.count) return true;
  const { storage } = place.path[0].type;
  return !generator.raw && (storage === StorageClass.Function || storage === StorageClass.Private);
}

function writeByShuffle(generator: Generator, place: Place, lanes: readonly number[], value: Inst): void {
  place.lanes = null;
  const old = readMemory(generator, place);
  const sources: number[] = [];
  for (let lane = 0; lane < old.type.count; lane++) sources.push(lane);
  for (let i = 0; i < lanes.length; i++) sources[lanes[i]] = old.type.count + i;
  writeWhole(generator, place, generator.emit(Op.VectorShuffle, old.type, [old, value], sources));
  place.lanes = lanes;
}

function writeLane(generator: Generator, place: Place, lane: number, value: Inst, from: number): void {
  const { constants } = generator;
  const { type } = place;
  const scalar = scalarType(type.scalar);
  const target = hasRows(type)
    ? place.part(constants.int(Math.floor(lane / type.columns)), type).part(constants.uint(lane % type.columns), scalar)
    : place.part(constants.uint(lane), scalar);
  chain(generator, target);
  writeWhole(generator, target, generator.extract(value, from));
}
