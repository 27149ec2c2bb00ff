// Checks the Interlocked functions, which work in the type of the place that they change.

import { mapList } from "../../base/lists.js";
import { Modifier } from "../../base/modifier.js";
import type { Position } from "../../base/position.js";
import { bitsOf, isFloat, Scalar } from "../../base/scalar.js";
import { Op } from "../../grammar/enums.generated.js";
import { index } from "../../tree/build.js";
import { placeRoot } from "../../tree/categories.js";
import { Storage } from "../../tree/declarations.js";
import type { Intrinsic } from "../../tree/intrinsics/intrinsic.js";
import { IntrinsicForm, opcodeFor } from "../../tree/intrinsics/operations.js";
import { intrinsicNamed } from "../../tree/intrinsics/table.js";
import { Kind, makeNode, type Node } from "../../tree/nodes.js";
import { bufferData, Family } from "../../tree/objects.js";
import { FLOAT, isNumeric, scalarType, type Type, UINT, VOID } from "../../tree/types.js";
import { checkAssignable } from "../assignable.js";
import { type Checker, INVALID, isInvalid } from "../checker.js";
import { convert } from "../conversions.js";
import { withPlacesLocatedFirst } from "../evaluation-order.js";
import { viewAs } from "../objects/types.js";
import * as messages from "./messages.js";
import { overloadFor, rejectCall } from "./overloads.js";

/** Whether other threads may see it, and it has an address. A texel's lanes have none of their own. */
function isShared(place: Node): boolean {
  const root = placeRoot(place);
  if (place.kind === Kind.BitField) return false;
  if (root.kind !== Kind.Variable) return root.kind === Kind.Contents || root.type.components === 1;
  const { storage, traits } = root.data;
  return storage === Storage.GroupShared || (storage === Storage.Parameter && (traits.modifiers & Modifier.Out) !== 0);
}

/** SPIR-V compares integers only, and cannot take a float's address as an integer's. */
function canChange(intrinsic: Intrinsic, type: Type): boolean {
  if (!isNumeric(type) || type.components !== 1 || type.scalar === Scalar.Bool || bitsOf(type.scalar) < 32)
    return false;
  const op = opcodeFor(intrinsic.operationAs(IntrinsicForm.Interlocked).opcodes, type.scalar);
  if (op === Op.AtomicCompareExchange && isFloat(type.scalar)) return false;
  return op !== undefined && (intrinsic.signature.parameters[1].scalar === undefined || bitsOf(type.scalar) === 32);
}

/** An element of a buffer of floats, as its bits. Any other place is left as it is. */
function asWord(checker: Checker, place: Node): Node {
  const buffer = placeRoot(place).operands.at(0);
  if (buffer?.type.object?.family !== Family.StructuredBuffer || buffer.type.object.element !== FLOAT) return place;
  return index(bufferData(viewAs(checker, buffer, UINT), place.pos), place.operands[1], place.pos);
}

/** `args` start with the place. `scalar`, if given, is what its bits are taken for. */
export function checkAtomicCall(
  checker: Checker,
  name: string,
  args: readonly Node[],
  pos: Position,
  scalar?: Scalar,
): Node {
  const first = intrinsicNamed(name);
  const intrinsic = overloadFor(first, args.length);
  if (intrinsic === undefined) return rejectCall(checker, first, args, pos);
  const place = name.endsWith("Bitwise") ? asWord(checker, args[0]) : args[0];
  if (!checkAssignable(checker, place, place.pos)) return INVALID;
  if (!isShared(place)) return checker.fail(messages.atomicPlace, pos, name);
  if (!canChange(intrinsic, place.type)) return checker.fail(messages.atomicType, pos, name, place.type.name);

  const terms = intrinsic.signature.parameters;
  const type = scalarType(terms[1].scalar ?? scalar ?? place.type.scalar);
  const operands = mapList(args, (arg, i) => {
    if (i === 0) return place;
    // Lowering converts the old value as it stores it.
    if (!terms[i].isOut || !isNumeric(arg.type)) return convert(checker, arg, type);
    return checkAssignable(checker, arg, arg.pos) ? arg : INVALID;
  });
  if (operands.some(isInvalid)) return INVALID;
  const call = makeNode(Kind.Intrinsic, VOID, pos, operands, intrinsic);
  const last = operands.length - 1;
  return terms[last].isOut ? withPlacesLocatedFirst(checker, call, [place, operands[last]]) : call;
}
