// Calls. HLSL copies arguments in and out. A reference is passed where that cannot be told apart, where an atomic
// operation needs the memory itself, and for what threads work on together: groupshared aggregates and payloads.

import { mapList } from "../base/lists.js";
import { Modifier } from "../base/modifier.js";
import { Op, StorageClass } from "../grammar/enums.generated.js";
import type { Inst } from "../ir/instruction.js";
import type { IrFunction } from "../ir/module.js";
import { hasEffects } from "../tree/build.js";
import type { Variable } from "../tree/declarations.js";
import type { Kind, Node, NodeOf } from "../tree/nodes.js";
import { Family } from "../tree/objects.js";
import { hasLongArray, isAggregate } from "./copies.js";
import { isConstParameter, isDescriptorParameter, isNeverInlined, isOut, isRayQuery } from "./functions.js";
import type { Generator } from "./generator.js";
import { copyPlace, pointerTo, readPlace, writePlace } from "./memory.js";
import { reachesAtomic, rootVariable, Use } from "./parameter-uses.js";
import { Place, placeOf, valuePlace } from "./places.js";

type Call = NodeOf<Kind.Call>;

interface CopyOut {
  readonly from: Inst;
  readonly to: Place;
}

export function generateCall(generator: Generator, call: Call): Inst {
  const { functions } = generator;
  const copies: CopyOut[] = [];
  const args = generator.raw ? rawArguments(generator, call, copies) : leanArguments(generator, call, copies);
  const callee: IrFunction = generator.raw
    ? functions.withDefaultTypes(call.data)
    : functions.forArguments(call.data, args);
  const result = generator.emit(Op.FunctionCall, callee.type.element, args);
  result.callee = callee;
  for (const copy of copies) {
    copy.to.pointer = null;
    writePlace(generator, copy.to, generator.load(copy.from));
  }
  return result;
}

function leanArguments(generator: Generator, call: Call, copies: CopyOut[]): Inst[] {
  return mapList(call.operands, (operand, i) => {
    const parameter = call.data.parameters[i];
    if (isOut(parameter) || isRayQuery(parameter)) {
      const place = placeOf(generator, operand, true);
      return canShare(call, i, place) ? pointerTo(generator, place) : copyIn(generator, parameter, place, copies);
    }
    if (!isAggregate(operand.type)) return generator.value(operand);
    const place = placeOf(generator, operand);
    const isShared = isAddressable(place) && place.readOnly && !isWritten(generator, call, i);
    return isShared ? pointerTo(generator, place) : readPlace(generator, place);
  });
}

/** All operands are evaluated, then all are copied to locals. */
function rawArguments(generator: Generator, call: Call, copies: CopyOut[]): Inst[] {
  const { parameters } = call.data;
  const lastEffect = call.operands.findLastIndex(hasEffects);
  const places = call.operands.map((operand, i) => {
    const parameter = parameters[i];
    const mayChange = i < lastEffect && !isOut(parameter) && !operand.type.hasObjects;
    if (mayChange || (isConstParameter(parameter) && !isDescriptorParameter(parameter))) {
      return valuePlace(generator.value(operand), operand);
    }
    return placeOf(generator, operand, isOut(parameter));
  });
  return places.map((place, i) => {
    const parameter = parameters[i];
    if (isRayQuery(parameter)) return pointerTo(generator, place);
    if (isDescriptorParameter(parameter)) return (parameter.type.object ? readPlace : pointerTo)(generator, place);
    if (isConstParameter(parameter)) return place.path[0];
    const isObject = isThis(parameter) && isAddressable(place) && place.held === generator.type(place.type);
    return isObject ? pointerTo(generator, place) : copyIn(generator, parameter, place, copies);
  });
}

function copyIn(generator: Generator, parameter: Variable, place: Place, copies: CopyOut[]): Inst {
  const local = generator.variable(generator.type(parameter.type), "param");
  const isIn = !isOut(parameter) || parameter.traits.modifiers & Modifier.In;
  if (generator.raw && isIn && isAggregate(parameter.type))
    copyPlace(generator, new Place([local], true, parameter.type), place);
  else if (isIn && parameter.type.object?.family !== Family.Stream) generator.write(local, readPlace(generator, place));
  // A method may be called on a constant or a temporary.
  if (isOut(parameter) && place.inMemory && !place.readOnly) copies.push({ from: local, to: place });
  return local;
}

/** Whether an `out` or `inout` argument may be passed by reference. */
function canShare(call: Call, index: number, place: Place): boolean {
  if (!isAddressable(place) || place.readOnly) return false;
  const parameter = call.data.parameters[index];
  const storage = storageOf(place);
  if (isRayQuery(parameter)) return true;
  // A call that stays a call may be given only whole variables.
  if (storage === StorageClass.Function && place.path.length > 1 && isNeverInlined(call.data)) return false;
  if (isThis(parameter)) return true;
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

const isThis = (parameter: Variable): boolean => parameter.name === "@this";
const storageOf = (place: Place): StorageClass => place.path[0].type.storage;

/** Access through a device address states its alignment, which a parameter would lose. */
const isAddressable = (place: Place): boolean => place.inMemory && !place.isPart && place.alignment === 0;

function isWritten(generator: Generator, call: Call, index: number): boolean {
  return (generator.functions.usesOf(call.data)[index] & Use.Written) !== 0;
}
