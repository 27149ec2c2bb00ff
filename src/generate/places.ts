// Places: a variable or value with a path into it. No memory is touched until the place is read or written.

import { fit } from "../base/arithmetic.js";
import { joined, mapList } from "../base/lists.js";
import { Modifier } from "../base/modifier.js";
import { Operator } from "../base/operator.js";
import { bitsOf, Scalar } from "../base/scalar.js";
import { Op, StorageClass } from "../grammar/enums.generated.js";
import { indexLiteral } from "../ir/builder.js";
import type { Inst } from "../ir/instruction.js";
import { type IrType, partType } from "../ir/types.js";
import { indexedType } from "../tree/build.js";
import { isBlock, isLocal } from "../tree/categories.js";
import { Storage, type Variable } from "../tree/declarations.js";
import { declaredStorageClass } from "../tree/inline-spirv.js";
import { Kind, type Node, type NodeOf } from "../tree/nodes.js";
import { Family, objectOf } from "../tree/objects.js";
import { type Type, TypeKind } from "../tree/types.js";
import { leastAlignment } from "./buffer-types.js";
import { noteTraits } from "./decorations.js";
import type { Generator } from "./generator.js";
import { hasRows } from "./matrices.js";
import { generateStatement } from "./statements.js";

export class Place {
  /** Within the vector at the end of the path, or the cells of the matrix there. */
  lanes: readonly number[] | null = null;
  /** A lane chosen at run time. */
  lane: Inst | null = null;
  bitField: NodeOf<Kind.BitField> | null = null;
  /** The access chain of the path, once there is one. */
  pointer: Inst | null = null;
  /** Whether nothing can change it while the shader runs. */
  readOnly = false;
  /** In bytes, for memory at a device address; else 0. */
  alignment = 0;
  /** How the end of the path is held, which may differ from how values of `type` are. */
  held: IrType;

  /** `path` is a pointer (if `inMemory`) or a value, then indices. `type` is what the path leads to. */
  constructor(
    public path: Inst[],
    readonly inMemory: boolean,
    public type: Type,
  ) {
    this.held = inMemory ? path[0].type.element : path[0].type;
  }

  /** Whether it is only some lanes or bits of what its path leads to. */
  get isPart(): boolean {
    return this.lanes !== null || this.lane !== null || this.bitField !== null;
  }

  /** Goes on to a member, element, row or lane. */
  descend(index: Inst, type: Type): this {
    const { held } = this;
    const at = held.op === Op.TypeStruct ? Number(index.value) : 0;
    if (this.alignment !== 0) {
      const step = held.op === Op.TypeStruct ? held.members[at].offset : held.stride || bitsOf(held.scalar) / 8;
      const bits = this.alignment | (step ?? 0);
      this.alignment = bits & -bits;
    }
    this.path = joined(this.path, [index], 0);
    this.held = partType(held, at);
    this.type = type;
    this.pointer = null;
    return this;
  }

  /** As `descend`, but gives a new place and leaves this one as it is. */
  part(index: Inst, type: Type): Place {
    const inner = new Place(this.path, this.inMemory, this.type);
    inner.held = this.held;
    inner.alignment = this.alignment;
    inner.readOnly = this.readOnly;
    return inner.descend(index, type);
  }
}

export const valuePlace = (value: Inst, node: Node): Place => new Place([value], false, node.type);

/** Evaluates the indices and effects in an expression. `assigned` says that it will be written to. */
export function placeOf(generator: Generator, node: Node, assigned = false): Place {
  const { operands } = node;
  switch (node.kind) {
    case Kind.Variable:
      return variablePlace(generator, node.data);
    case Kind.Member:
      return selectMember(generator, placeOf(generator, operands[0], assigned), node);
    case Kind.Index:
      return selectIndex(generator, placeOf(generator, operands[0], assigned), node);
    case Kind.Swizzle:
    case Kind.MatrixSwizzle:
      return selectLanes(generator, whole(generator, operands[0], assigned), node.data);
    case Kind.BitField: {
      const place = placeOf(generator, operands[0], assigned);
      place.bitField = node;
      return place;
    }
    case Kind.Contents:
      return contentsOf(generator, node);
    case Kind.Comma:
    case Kind.Sequence:
      for (let i = 0; i < operands.length - 1; i++) generateStatement(generator, operands[i]);
      return placeOf(generator, operands[operands.length - 1], assigned);
  }
  return valuePlace(generator.value(node), node);
}

/** The pointer to a variable, or the value of a parameter or specialization constant. */
export function holderOf(generator: Generator, variable: Variable): Inst {
  if (!isLocal(variable.storage)) return generator.globals.get(variable);
  // SPIR-V declares a variable of any other class outside its function.
  if ((declaredStorageClass(variable.traits) ?? StorageClass.Function) !== StorageClass.Function)
    return generator.globals.get(variable);
  let holder = generator.locals.get(variable);
  if (!holder) {
    holder = generator.variable(generator.type(variable.type), variable.name);
    noteTraits(generator, holder, variable);
    generator.locals.set(variable, holder);
  }
  return holder;
}

function variablePlace(generator: Generator, variable: Variable): Place {
  const holder = holderOf(generator, variable);
  const place = new Place([holder], holder.type.op === Op.TypePointer, variable.type);
  const { storage } = variable;
  if (storage === Storage.Parameter) place.readOnly = place.inMemory && isSharedInput(variable, holder);
  else place.readOnly = storage === Storage.Resource || isBlock(storage) || storage === Storage.Input;
  if (storage !== Storage.Resource) generator.memory.noteCoherence(place, variable.traits);
  return place;
}

/** Whether an `in` parameter points to read-only memory. Callers pass a pointer to no other kind (see calls.ts). */
function isSharedInput(parameter: Variable, holder: Inst): boolean {
  if (holder.op !== Op.FunctionParameter || parameter.traits.modifiers & Modifier.Out) return false;
  return holder.type.storage !== StorageClass.Function && holder.type.storage !== StorageClass.Private;
}

function selectMember(generator: Generator, place: Place, node: NodeOf<Kind.Member>): Place {
  const { traits } = node.operands[0].type.fields[node.data];
  if (traits.modifiers & Modifier.Precise) generator.preciseValues.push(place.path[0]);
  place.descend(generator.constants.int(node.data), node.type);
  generator.memory.noteCoherence(place, traits);
  return place;
}

function selectIndex(generator: Generator, place: Place, node: Node): Place {
  const base = node.operands[0].type;
  const index = node.operands[1];
  const hasElements = base.kind === TypeKind.Array || base.kind === TypeKind.Object || hasRows(base);
  if (!hasElements && (base.kind === TypeKind.Matrix ? base.rows : base.columns) === 1) {
    // The IR holds a single row or lane as the value itself, so there is nothing to index.
    if (index.kind !== Kind.Constant) generateStatement(generator, index);
    return place;
  }
  if (index.kind !== Kind.Constant) {
    const at = generator.value(index);
    return hasElements ? place.descend(at, node.type) : selectLaneAt(generator, place, at);
  }
  const at = Number(fit(index.data[0], Scalar.Int)) | 0;
  return hasElements
    ? place.descend(generator.constants.int(at), node.type)
    : selectLanes(generator, place, indexLiteral(at));
}

/** The place of an expression that is to be swizzled. A bit-field has no lanes, so it is read. */
function whole(generator: Generator, node: Node, assigned: boolean): Place {
  const place = placeOf(generator, node, assigned);
  if (assigned || !(place.bitField || place.lane)) return place;
  return valuePlace(generator.memory.read(place), node);
}

function selectLanes(generator: Generator, place: Place, lanes: readonly number[]): Place {
  if (place.bitField || place.lane) return place;
  const outer = place.lanes;
  let chosen = outer ? lanes.map((lane) => outer[lane]) : lanes;
  if (hasRows(place.type)) {
    const { columns } = place.type;
    const row = Math.floor(chosen[0] / columns);
    if (chosen.every((cell) => Math.floor(cell / columns) === row)) {
      place.descend(generator.constants.int(row), indexedType(place.type));
      chosen = chosen.map((cell) => cell % columns);
    }
  }
  place.lanes = isEveryLane(chosen, place.type) ? null : chosen;
  return place;
}

function isEveryLane(lanes: readonly number[], type: Type): boolean {
  if (lanes.length !== type.components || hasRows(type)) return false;
  for (let i = 0; i < lanes.length; i++) if (lanes[i] !== i) return false;
  return true;
}

function selectLaneAt(generator: Generator, place: Place, index: Inst): Place {
  const { lanes } = place;
  place.lanes = null;
  if (place.type.components === 1) return place;
  place.lane = lanes ? lookUpLane(generator, lanes, index) : index;
  if (hasRows(place.type)) {
    const columns = generator.constants.uint(place.type.columns);
    place.descend(generator.operate(Operator.Divide, place.lane, columns), indexedType(place.type));
    place.lane = generator.operate(Operator.Remainder, place.lane, columns);
  }
  return place;
}

function lookUpLane(generator: Generator, lanes: readonly number[], index: Inst): Inst {
  const { constants, types } = generator;
  const uint = types.scalar(Scalar.Uint);
  const table = constants.composite(
    types.vector(uint, lanes.length),
    mapList(lanes, (lane) => constants.uint(lane)),
  );
  return generator.emit(Op.VectorExtractDynamic, uint, [table, index]);
}

function contentsOf(generator: Generator, node: Node): Place {
  const object = objectOf(node.operands[0].type);
  let place = placeOf(generator, node.operands[0]);
  // A global is the block itself. Anything else holds a pointer to it.
  if (!place.inMemory || place.held.op === Op.TypePointer) {
    place = new Place([generator.memory.read(place)], true, node.type);
  }
  const isAddress = object.family === Family.BufferPointer;
  place.type = node.type;
  place.readOnly = !object.writable && !isAddress;
  if (isAddress) place.alignment = object.count || leastAlignment(node.type);
  return place;
}
