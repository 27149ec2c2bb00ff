// Calls. HLSL copies arguments in and out. A pointer is passed instead where no program could tell the
// difference, where an atomic operation needs the memory itself, and for groupshared aggregates and payloads.

import { mapList } from "../base/lists.js";
import { Modifier } from "../base/modifier.js";
import { keepsStructure } from "../base/settings.js";
import { Op, StorageClass } from "../grammar/enums.generated.js";
import type { Inst } from "../ir/instruction.js";
import type { IrFunction } from "../ir/module.js";
import { isAggregate } from "../tree/categories.js";
import type { Variable } from "../tree/declarations.js";
import { THIS_NAME } from "../tree/declarations.js";
import { isInlineFunction, isReferenceParameter } from "../tree/inline-spirv.js";
import type { Kind, Node, NodeOf } from "../tree/nodes.js";
import { Family } from "../tree/objects.js";
import { UNSIZED } from "../tree/types.js";
import { hasLongArray } from "./copies.js";
import { isNeverInlined, isOut, isRayQuery } from "./functions.js";
import type { Generator } from "./generator.js";
import { generateInlineCall } from "./inline/instructions.js";
import { reachesAtomic, rootVariable, Use } from "./parameter-uses.js";
import { type Place, placeOf } from "./places.js";

export type FunctionCall = NodeOf<Kind.Call>;

/** A local whose value goes to an argument after the call. */
export interface CopyOut {
  readonly from: Inst;
  readonly to: Place;
}

export function generateCall(generator: Generator, call: FunctionCall): Inst {
  if (isInlineFunction(call.data)) return generateInlineCall(generator, call);
  const copies: CopyOut[] = [];
  const args = passArguments(generator, call, copies);
  return emitCall(generator, generator.functions.forArguments(call.data, args), args, copies);
}

export function emitCall(generator: Generator, callee: IrFunction, args: Inst[], copies: readonly CopyOut[]): Inst {
  const result = generator.emit(Op.FunctionCall, callee.type.element, args);
  result.callee = callee;
  for (const copy of copies) {
    copy.to.pointer = null;
    generator.memory.write(copy.to, generator.load(copy.from));
  }
  return result;
}

function passArguments(generator: Generator, call: FunctionCall, copies: CopyOut[]): Inst[] {
  return mapList(call.operands, (operand, i) => {
    const parameter = call.data.parameters[i];
    if (isOut(parameter) || isRayQuery(parameter)) {
      const place = placeOf(generator, operand, true);
      return canShare(call, i, place) ? generator.memory.pointerTo(place) : copyIn(generator, parameter, place, copies);
    }
    if (!isAggregate(operand.type)) return generator.value(operand);
    const place = placeOf(generator, operand);
    const isShared =
      isAddressable(place) && place.readOnly && !isWritten(generator, call, i) && !isKeptAsValue(generator, place);
    return isShared ? generator.memory.pointerTo(place) : generator.memory.read(place);
  });
}

export const isIn = (parameter: Variable): boolean => !isOut(parameter) || (parameter.modifiers & Modifier.In) !== 0;

/** Passes an argument through a new local. */
export function copyIn(generator: Generator, parameter: Variable, place: Place, copies: CopyOut[]): Inst {
  const local = generator.variable(generator.type(parameter.type), "param");
  if (isIn(parameter) && parameter.type.object?.family !== Family.Stream)
    generator.write(local, generator.memory.read(place));
  return copyOutLater(parameter, local, place, copies);
}

/** Notes that `local` goes back to `place` after the call, if the parameter is an output. */
export function copyOutLater(parameter: Variable, local: Inst, place: Place, copies: CopyOut[]): Inst {
  // A method may be called on a constant or a temporary, and then nothing is copied back.
  if (isOut(parameter) && place.inMemory && !place.readOnly) copies.push({ from: local, to: place });
  return local;
}

/** Whether an `out` or `inout` argument may be passed by reference. */
function canShare(call: FunctionCall, index: number, place: Place): boolean {
  if (!isAddressable(place) || place.readOnly) return false;
  const parameter = call.data.parameters[index];
  const storage = storageOf(place);
  if (isRayQuery(parameter)) return true;
  // SPIR-V lets a call that is not inlined take pointers only to whole variables.
  if (storage === StorageClass.Function && place.path.length > 1 && isNeverInlined(call.data)) return false;
  if (isThis(parameter) || isReferenceParameter(parameter) || parameter.modifiers & Modifier.GroupShared) return true;
  if (storage === StorageClass.Private) return false;
  if (storage !== StorageClass.Function) return !isCopied(place) || reachesAtomic(call.data, parameter);
  const root = rootVariable(call.operands[index]);
  const isAlias = (other: Node, i: number): boolean =>
    i !== index && isOut(call.data.parameters[i]) && rootVariable(other) === root;
  return !call.operands.some(isAlias);
}

function isCopied(place: Place): boolean {
  const { type } = place;
  const storage = storageOf(place);
  if (storage === StorageClass.Workgroup) return !isAggregate(type);
  const isInBuffer = storage === StorageClass.Uniform || storage === StorageClass.StorageBuffer;
  return isInBuffer && !type.hasObjects && !hasLongArray(type);
}

export const isThis = (parameter: Variable): boolean => parameter.name === THIS_NAME;
const storageOf = (place: Place): StorageClass => place.path[0].type.storage;

/** Access through a device address states its alignment, which a parameter would lose. */
export const isAddressable = (place: Place): boolean => place.inMemory && !place.isPart && place.alignment === 0;

function isWritten(generator: Generator, call: FunctionCall, index: number): boolean {
  return (generator.functions.usesOf(call.data)[index] & Use.Written) !== 0;
}

/** A function that takes a pointer into a buffer must be inlined, so where functions are kept it gets a copy. */
function isKeptAsValue({ settings }: Generator, { type }: Place): boolean {
  return keepsStructure(settings) && !type.hasObjects && !hasLongArray(type) && type.length !== UNSIZED;
}
