// The free functions that work on objects: Direct3D 9's texture functions, residency, and access by address.
import { Modifier } from "../../base/modifier.js";
import { Scalar } from "../../base/scalar.js";
import { addressOf, imageMethod, MethodOp, OptionalOperand, pointerAt, reinterpret } from "../../tree/methods.js";
import { assign, type Node } from "../../tree/nodes.js";
import { contents, Family, objectOf, spatialSize } from "../../tree/objects.js";
import { scalarType, type Type, UINT, vectorType } from "../../tree/types.js";
import { INVALID, isInvalid } from "../checker.js";
import { basePath } from "../conversions.js";
import { checkExecutionMode } from "../inline/directives.js";
import * as core from "../messages.js";
import { concrete } from "../promotions.js";
import { constantUint, type MethodCall } from "./call.js";
import { isLegacySampler, LEGACY_DIMENSIONS, legacySamplerType, objectType } from "./types.js";

const DEFAULT_ALIGNMENT = 4;

const LEGACY_VARIANTS: readonly (readonly [string, OptionalOperand])[] = [
  ["", OptionalOperand.None],
  ["grad", OptionalOperand.Gradients],
  ["lod", OptionalOperand.Packed | OptionalOperand.Level],
  ["bias", OptionalOperand.Packed | OptionalOperand.Bias],
  ["proj", OptionalOperand.Packed],
];

// A table of constants, filled on first use.
let functions: Map<string, (call: MethodCall) => Node> | undefined;

export function objectFunctions(): ReadonlyMap<string, (call: MethodCall) => Node> {
  if (functions) return functions;
  functions = new Map([
    ["vk::RawBufferLoad", rawLoad],
    ["vk::RawBufferStore", rawStore],
    ["vk::ext_execution_mode", executionMode],
    ["vk::ext_execution_mode_id", executionMode],
    ["vk::static_pointer_cast", (call) => castPointer(call, true)],
    ["vk::reinterpret_pointer_cast", (call) => castPointer(call, false)],
  ]);
  for (const [suffix] of LEGACY_DIMENSIONS) {
    for (const [variant, optionals] of LEGACY_VARIANTS) {
      functions.set(`tex${suffix}${variant}`, (call) => legacySample(call, suffix, optionals));
    }
  }
  return functions;
}

const executionMode = ({ checker, name, args, pos }: MethodCall): Node => checkExecutionMode(checker, name, args, pos);

function legacySample(call: MethodCall, suffix: string, given: OptionalOperand): Node {
  const optionals = given === OptionalOperand.None && call.args.length === 4 ? OptionalOperand.Gradients : given;
  if (!call.expects(optionals & OptionalOperand.Gradients ? 4 : 2)) return INVALID;
  const type = legacySamplerType(call.checker, suffix);
  const sampler = call.unconverted();
  const info = sampler.type.object;
  if (!info || (info.family !== Family.Sampler && !isLegacySampler(info)))
    return call.reject(sampler, `a 'sampler${suffix}'`);
  call.checker.types.samplesLegacy = true;
  const size = spatialSize(objectOf(type));
  const operands = [reinterpret(sampler, type), call.floats(optionals & OptionalOperand.Packed ? 4 : size)];
  if (optionals & OptionalOperand.Gradients) operands.push(call.floats(size), call.floats(size));
  return call.make(imageMethod(MethodOp.Sample, optionals), vectorType(Scalar.Float, 4), operands);
}

function rawLoad(call: MethodCall): Node {
  if (!call.expects(1, 2)) return INVALID;
  return placeAt(call, call.take(scalarType(Scalar.Uint64)), call.templateArgs[0]?.type ?? UINT);
}

function rawStore(call: MethodCall): Node {
  if (!call.expects(2, 3)) return INVALID;
  const address = call.take(scalarType(Scalar.Uint64));
  const value = call.take(call.templateArgs[0]?.type ?? concrete(call.args[1]).type);
  const place = isInvalid(value) ? value : placeAt(call, address, value.type);
  return isInvalid(place) ? place : assign(place, value, call.pos);
}

/** The call's last argument, if one remains, is the alignment. */
function placeAt(call: MethodCall, address: Node, pointee: Type): Node {
  const { checker, pos } = call;
  const value = call.remaining > 0 ? constantUint(checker, call.unconverted(), "an alignment") : DEFAULT_ALIGNMENT;
  if (isInvalid(address) || value === undefined) return INVALID;
  const args = [
    { type: pointee, modifiers: Modifier.None, value: undefined, pos },
    { type: UINT, modifiers: Modifier.None, value, pos },
  ];
  const type = objectType(checker, "vk::BufferPointer", args, pos);
  return type.object ? contents(pointerAt(address, type, pos), pos) : INVALID;
}

function castPointer(call: MethodCall, toBaseOnly: boolean): Node {
  const { checker, pos } = call;
  if (!call.expects(1)) return INVALID;
  const pointer = call.unconverted();
  const from = pointer.type.object;
  if (from?.family !== Family.BufferPointer) return call.reject(pointer, "a 'vk::BufferPointer'");
  const type = objectType(checker, "vk::BufferPointer", call.templateArgs, pos);
  if (!type.object) return INVALID;
  if (toBaseOnly && !basePath(from.element, type.object.element)) {
    return checker.fail(core.noCast, pos, pointer.type.name, type.name);
  }
  return pointerAt(addressOf(pointer), type, pos);
}
