// The few built-in functions whose calls no signature describes.
import type { Position } from "../../base/position.js";
import { isLiteral, Scalar } from "../../base/scalar.js";
import { Scope } from "../../grammar/enums.generated.js";
import { convertScalar } from "../../tree/build.js";
import { fold } from "../../tree/evaluate.js";
import type { Intrinsic } from "../../tree/intrinsics/intrinsic.js";
import { intrinsicCall } from "../../tree/intrinsics/table.js";
import { Kind, makeNode, type Node } from "../../tree/nodes.js";
import { BOOL, isNumeric, scalarType, type Type, TypeKind, VOID } from "../../tree/types.js";
import { type Checker, INVALID, isInvalid } from "../checker.js";
import { convert } from "../conversions.js";
import { constantUint } from "../objects/call.js";
import { commonScalar, concrete } from "../promotions.js";
import { GROUP_SHARED_MEMORY, GROUP_SYNC, UAV_MEMORY } from "./constants.js";
import * as messages from "./messages.js";
import { rejectCall } from "./overloads.js";

/** Undefined if the signature is enough for this call. */
export function checkSpecialCall(
  checker: Checker,
  intrinsic: Intrinsic,
  args: readonly Node[],
  pos: Position,
): Node | undefined {
  switch (intrinsic.name) {
    case "printf":
      return checkPrint(checker, intrinsic, args, pos);
    case "select":
      return checkSelect(checker, args, pos);
    case "Barrier":
      return checkBarrier(checker, args, pos);
    case "vk::ReadClock":
      return checkClock(checker, args[0]);
    default:
      return undefined;
  }
}

function checkPrint(checker: Checker, intrinsic: Intrinsic, args: readonly Node[], pos: Position): Node {
  const values = args.slice(1);
  if (args.at(0)?.kind !== Kind.Text || !values.every((value) => isNumeric(value.type))) {
    return rejectCall(checker, intrinsic, args, pos);
  }
  const printable = (value: Node): Node =>
    value.type.scalar === Scalar.Bool ? convertScalar(value, Scalar.Uint) : concrete(value);
  return makeNode(Kind.Intrinsic, VOID, pos, [args[0], ...values.map(printable)], intrinsic);
}

/** Between two objects or structs, or between two literals, which stay literals. */
function checkSelect(checker: Checker, [condition, first, second]: readonly Node[], pos: Position): Node | undefined {
  const isLiteralScalar = (type: Type): boolean => type.kind === TypeKind.Scalar && isLiteral(type.scalar);
  let type = first.type;
  if (condition.type.kind === TypeKind.Scalar && isLiteralScalar(type) && isLiteralScalar(second.type)) {
    type = scalarType(commonScalar(checker, type.scalar, second.type.scalar));
  } else if (type.kind !== TypeKind.Object && type.kind !== TypeKind.Struct) return undefined;
  const operands = [convert(checker, condition, BOOL), convert(checker, first, type), convert(checker, second, type)];
  return operands.some(isInvalid) ? INVALID : fold(makeNode(Kind.Select, type, pos, operands, { lazy: false }));
}

/** Becomes the least of the fixed barriers that orders all that it names. A resource stands for all UAV memory. */
function checkBarrier(checker: Checker, [memoryArg, semanticsArg]: readonly Node[], pos: Position): Node {
  const memory = memoryArg.type.object ? UAV_MEMORY : constantUint(checker, memoryArg, "a barrier's flags");
  const semantics = constantUint(checker, semanticsArg, "a barrier's flags");
  if (memory === undefined || semantics === undefined) return INVALID;
  const withDevice = memory & GROUP_SHARED_MEMORY ? "All" : "Device";
  const reach = memory & UAV_MEMORY ? withDevice : "Group";
  const sync = semantics & GROUP_SYNC ? "WithGroupSync" : "";
  return intrinsicCall(`${reach}MemoryBarrier${sync}`, VOID, [], pos);
}

/** Undefined if the scope is right. */
function checkClock(checker: Checker, arg: Node): Node | undefined {
  const scope = constantUint(checker, arg, "a clock's scope");
  if (scope === Scope.Device || scope === Scope.Subgroup) return undefined;
  return scope === undefined ? INVALID : checker.fail(messages.clockScope, arg.pos);
}
