// The methods of structured and byte-address buffers.
import { LIMITS, uncountableLength } from "../../base/limits.js";
import { Operator } from "../../base/operator.js";
import { bitsOf, isLiteral, isUnsigned, Scalar } from "../../base/scalar.js";
import { index, withSetup } from "../../tree/build.js";
import { BUFFER_STATUS } from "../../tree/intrinsics/formulas.js";
import { MethodOp, makeMethod, wordIndex } from "../../tree/methods.js";
import { assign, binary, constant, intConstant, Kind, type Node } from "../../tree/nodes.js";
import { bufferData, Family, type ObjectInfo } from "../../tree/objects.js";
import { innermost, scalarOrVector, scalarType, type Type, TypeKind, UINT, VOID } from "../../tree/types.js";
import { INVALID, isInvalid } from "../checker.js";
import { convert } from "../conversions.js";
import { checkAtomicCall } from "../intrinsics/atomics.js";
import { concrete } from "../promotions.js";
import { spill } from "../temporaries.js";
import { everyObject, type MethodCall } from "./call.js";
import * as messages from "./messages.js";
import type { MethodRow } from "./methods.js";
import { DIMENSIONS } from "./textures.js";
import { viewAs, whyNotStorable } from "./types.js";

const LOAD_BYTES = makeMethod(MethodOp.LoadBytes, "Load");
const STORE_BYTES = makeMethod(MethodOp.StoreBytes, "Store", true);

const ATOMICS = ["Add", "And", "Or", "Xor", "Min", "Max", "Exchange", "CompareExchange", "CompareStore"];

const isWritable = (info: ObjectInfo): boolean => info.writable;
const appends = (info: ObjectInfo): boolean => info.name.startsWith("Append");
const consumes = (info: ObjectInfo): boolean => info.name.startsWith("Consume");
const counts = (info: ObjectInfo): boolean => info.writable && !appends(info) && !consumes(info);

export function structuredBufferMethods(): MethodRow[] {
  return [
    ["Load", everyObject, loadElement],
    ["GetDimensions", everyObject, dimensions],
    ["IncrementCounter", counts, (call) => withoutArguments(call, MethodOp.IncrementCounter, UINT)],
    ["DecrementCounter", counts, (call) => withoutArguments(call, MethodOp.DecrementCounter, UINT)],
    ["Append", appends, (call) => appendTo(call, MethodOp.Append)],
    ["Consume", consumes, (call) => withoutArguments(call, MethodOp.Consume, call.info.element)],
  ];
}

export function byteAddressBufferMethods(): MethodRow[] {
  const rows: MethodRow[] = [
    ["GetDimensions", everyObject, dimensions],
    ["Load", everyObject, (call) => loadBytes(call, namedData(call) ?? UINT)],
    ["Store", isWritable, (call) => storeBytes(call, namedData(call) ?? storedType(call))],
    ["InterlockedExchangeFloat", isWritable, (call) => atomic(call, "InterlockedExchange", Scalar.Float)],
  ];
  for (const count of [2, 3, 4]) {
    const words = scalarOrVector(Scalar.Uint, count);
    rows.push([`Load${count}`, everyObject, (call) => loadBytes(call, words)]);
    rows.push([`Store${count}`, isWritable, (call) => storeBytes(call, words)]);
  }
  for (const operation of ATOMICS) {
    const name = `Interlocked${operation}`;
    rows.push([name, isWritable, (call) => atomic(call, name, Scalar.Uint, Scalar.Int)]);
    rows.push([`${name}64`, isWritable, (call) => atomic(call, name, Scalar.Uint64, Scalar.Int64)]);
    if (operation.startsWith("Compare"))
      rows.push([`${name}FloatBitwise`, isWritable, (call) => atomic(call, call.name, Scalar.Float)]);
  }
  return rows;
}

export function withoutArguments(call: MethodCall, op: MethodOp, type: Type): Node {
  return call.expects(0) ? call.make(makeMethod(op, call.name, true), type, [call.object]) : INVALID;
}

export function appendTo(call: MethodCall, op: MethodOp): Node {
  if (!call.expects(1)) return INVALID;
  return call.make(makeMethod(op, call.name, true), VOID, [call.object, call.take(call.info.element)]);
}

function loadElement(call: MethodCall): Node {
  const at = call.expects(1, 2) ? call.index() : INVALID;
  return isInvalid(at) ? at : withStatus(call, index(bufferData(call.object, call.pos), at, call.pos));
}

/** The call's last argument, if one remains, is told that the load found memory. */
function withStatus(call: MethodCall, load: Node): Node {
  if (call.remaining === 0) return load;
  const status = call.result();
  if (isInvalid(status) || isInvalid(load)) return INVALID;
  const steps: Node[] = [];
  const value = spill(call.checker, load, steps);
  const mapped = convert(call.checker, constant(UINT, [BUFFER_STATUS], call.pos), status.type);
  return withSetup([...steps, assign(status, mapped, call.pos)], value);
}

function dimensions(call: MethodCall): Node {
  if (!call.expects(call.info.family === Family.StructuredBuffer ? 2 : 1)) return INVALID;
  return call.make(DIMENSIONS, VOID, call.results([call.object]));
}

const namedData = (call: MethodCall): Type | undefined => call.templateArgs[0]?.type;

/** What `Store` writes when it is given no template argument. */
function storedType(call: MethodCall): Type {
  const type = call.args.length > 1 ? concrete(call.args[1]).type : UINT;
  const { storesConvert } = call.checker.session.settings.dialect.resources;
  return storesConvert && type.kind === TypeKind.Scalar ? UINT : type;
}

function holdsSpirvType(type: Type): boolean {
  const inner = innermost(type);
  return Boolean(inner.object?.spirv) || inner.fields.some((field) => holdsSpirvType(field.type));
}

function isStorable(call: MethodCall, type: Type): boolean {
  call.checker.enforce(LIMITS.expandedComponents, type.components, call.pos);
  if (type.hasSpecializedLength) call.checker.report(uncountableLength, call.pos, type.name);
  const fault =
    whyNotStorable(type) ?? (holdsSpirvType(type) ? "a 'vk::SpirvType' cannot be made of words" : undefined);
  if (fault) call.checker.report(messages.badElement, call.pos, call.object.type.name, type.name, fault);
  return fault === undefined;
}

function loadBytes(call: MethodCall, type: Type): Node {
  if (!call.expects(1, 2) || !isStorable(call, type)) return INVALID;
  return withStatus(call, call.make(LOAD_BYTES, type, [call.object, call.index()]));
}

function storeBytes(call: MethodCall, type: Type): Node {
  if (!call.expects(2) || !isStorable(call, type)) return INVALID;
  return call.make(STORE_BYTES, VOID, [call.object, call.index(), call.take(type)]);
}

/** A minimum or maximum is signed unless its value is unsigned. A literal is signed only if it is negative. */
function isSignedAtomic({ name, args }: MethodCall): boolean {
  const value = args.at(1);
  if (!/^Interlocked(Min|Max)/.test(name) || !value || isUnsigned(value.type.scalar)) return false;
  return value.kind !== Kind.Constant || !isLiteral(value.type.scalar) || value.data[0] < 0;
}

function atomic(call: MethodCall, name: string, usual: Scalar, signed = usual): Node {
  const scalar = isSignedAtomic(call) ? signed : usual;
  const { checker, object, args, pos } = call;
  const address = call.expects(2, 4) ? call.index() : INVALID;
  if (isInvalid(address)) return address;
  const isWide = bitsOf(scalar) === 64;
  const words = isWide ? viewAs(checker, object, scalarType(Scalar.Uint64)) : object;
  const word = wordIndex(address, pos);
  const at = isWide ? binary(Operator.ShiftRight, word.type, word, intConstant(1, pos), pos) : word;
  return checkAtomicCall(checker, name, [index(bufferData(words, pos), at, pos), ...args.slice(1)], pos, scalar);
}
