// The few built-in functions whose calls no signature describes.
import type { Position } from "../../base/position.js";
import { isLiteral, Scalar } from "../../base/scalar.js";
import { Op, Scope } from "../../grammar/enums.generated.js";
import { convertScalar } from "../../tree/build.js";
import { fold, valuesOf } from "../../tree/evaluate.js";
import { Form, type Intrinsic } from "../../tree/intrinsics/intrinsic.js";
import { intrinsicCall } from "../../tree/intrinsics/table.js";
import { Kind, makeNode, type Node } from "../../tree/nodes.js";
import { BOOL, isNumeric, scalarType, type Type, TypeKind, UINT, VOID } from "../../tree/types.js";
import { type Checker, INVALID, isInvalid } from "../checker.js";
import { convert } from "../conversions.js";
import { messages } from "../messages.js";
import { commonScalar, concrete } from "../promotions.js";
import { GROUP_SHARED_MEMORY, GROUP_SYNC, UAV_MEMORY } from "./constants.js";
import { messages as ownMessages } from "./messages.js";
import { rejectCall } from "./overloads.js";

/** Undefined if the signature is enough for this call. */
export function checkSpecialCall(
  checker: Checker,
  intrinsic: Intrinsic,
  args: readonly Node[],
  pos: Position,
): Node | undefined {
  switch (intrinsic.form) {
    case Form.Print:
      return intrinsic.name === "printf" ? checkPrint(checker, intrinsic, args, pos) : undefined;
    case Form.Formula:
      return intrinsic.name === "select" && args.length === 3 ? checkSelect(checker, args, pos) : undefined;
    case Form.Command:
      return intrinsic.name === "Barrier" && args.length === 2 ? checkBarrier(checker, args, pos) : undefined;
    case Form.Instruction:
      return intrinsic.codes[0] === Op.ReadClockKHR && args.length === 1
        ? checkClock(checker, intrinsic, args[0], pos)
        : undefined;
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

function constantUint(checker: Checker, arg: Node, what: string): Node {
  const value = convert(checker, arg, UINT);
  return value.kind === Kind.Constant || isInvalid(value) ? value : checker.fail(messages.notConstant, arg.pos, what);
}

/** Becomes the least of the fixed barriers that orders all that it names. A resource stands for all UAV memory. */
function checkBarrier(checker: Checker, [memoryArg, semanticsArg]: readonly Node[], pos: Position): Node {
  const isResource = memoryArg.type.kind === TypeKind.Object;
  const flags = [isResource ? semanticsArg : memoryArg, semanticsArg].map((arg) =>
    constantUint(checker, arg, "a barrier's flags"),
  );
  if (flags.some(isInvalid)) return INVALID;
  const memory = isResource ? UAV_MEMORY : Number(valuesOf(flags[0])[0]);
  const reach = !(memory & UAV_MEMORY) ? "Group" : memory & GROUP_SHARED_MEMORY ? "All" : "Device";
  const sync = Number(valuesOf(flags[1])[0]) & GROUP_SYNC ? "WithGroupSync" : "";
  return intrinsicCall(`${reach}MemoryBarrier${sync}`, VOID, [], pos);
}

function checkClock(checker: Checker, intrinsic: Intrinsic, arg: Node, pos: Position): Node {
  const scope = constantUint(checker, arg, "a clock's scope");
  if (isInvalid(scope)) return scope;
  const value = valuesOf(scope)[0];
  if (value !== Scope.Device && value !== Scope.Subgroup) return checker.fail(ownMessages.clockScope, arg.pos);
  return makeNode(Kind.Intrinsic, intrinsic.signature.result.type, pos, [scope], intrinsic);
}
