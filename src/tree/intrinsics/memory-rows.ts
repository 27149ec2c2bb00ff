// The built-in functions by which threads share memory: atomic operations and barriers.
import { WORKGROUP_STAGES } from "../../base/stage.js";
import { MemorySemantics, Op, Scope } from "../../grammar/enums.generated.js";
import type { IntrinsicRow } from "./intrinsic.js";
import { forAllKinds, forIntegers, IntrinsicForm, type IntrinsicOperation, type OpcodesByKind } from "./operations.js";
import { Domain } from "./signature.js";

/** By the end of the name of its Interlocked function. */
const ATOMIC_UPDATES: Readonly<Record<string, OpcodesByKind>> = {
  Add: { float: Op.AtomicFAddEXT, signed: Op.AtomicIAdd, unsigned: Op.AtomicIAdd },
  Min: { float: Op.AtomicFMinEXT, signed: Op.AtomicSMin, unsigned: Op.AtomicUMin },
  Max: { float: Op.AtomicFMaxEXT, signed: Op.AtomicSMax, unsigned: Op.AtomicUMax },
  And: forIntegers(Op.AtomicAnd),
  Or: forIntegers(Op.AtomicOr),
  Xor: forIntegers(Op.AtomicXor),
  Exchange: forAllKinds(Op.AtomicExchange),
};

/** Adds the two primitives of an atomic operation to `rows`, and gives the operation that becomes one of them. */
function addAtomic(rows: IntrinsicRow[], name: string, opcodes: OpcodesByKind): IntrinsicOperation {
  const onMemory = `@Atomic${name}`;
  const onTexel = `@imageAtomic${name}`;
  rows.push(
    [onMemory, "T(T, T)", Domain.Any, { form: IntrinsicForm.MemoryAtomic, opcodes }],
    [onTexel, "T(T, T)", Domain.Any, { form: IntrinsicForm.ImageAtomic, opcodes }],
  );
  return { form: IntrinsicForm.Interlocked, opcodes, onMemory, onTexel };
}

export function atomicRows(): IntrinsicRow[] {
  const rows: IntrinsicRow[] = [];
  for (const [name, opcodes] of Object.entries(ATOMIC_UPDATES)) {
    const update = addAtomic(rows, name, opcodes);
    rows.push(
      [`Interlocked${name}`, "void(T, T)", Domain.Any, update],
      [`Interlocked${name}`, "void(T, T, out T)", Domain.Any, update],
    );
  }
  const swap = addAtomic(rows, "CompSwap", forAllKinds(Op.AtomicCompareExchange));
  rows.push(
    ["InterlockedCompareStore", "void(T, T, T)", Domain.Any, swap],
    ["InterlockedCompareExchange", "void(T, T, T, out T)", Domain.Any, swap],
    ["InterlockedCompareStoreFloatBitwise", "void(T, float, float)", Domain.Any, swap],
    ["InterlockedCompareExchangeFloatBitwise", "void(T, float, float, out float)", Domain.Any, swap],
    ["@AtomicSub", "T(T, T)", Domain.Any, { form: IntrinsicForm.MemoryAtomic, opcodes: forIntegers(Op.AtomicISub) }],
  );
  return rows;
}

const GROUP_MEMORY = MemorySemantics.AcquireRelease | MemorySemantics.WorkgroupMemory;
const DEVICE_MEMORY = MemorySemantics.AcquireRelease | MemorySemantics.UniformMemory | MemorySemantics.ImageMemory;
/** Vulkan ignores the last bit, which SPIR-V's producers have always set. */
const ALL_MEMORY = GROUP_MEMORY | DEVICE_MEMORY | MemorySemantics.AtomicCounterMemory;

function fence(scope: Scope, memory: MemorySemantics): IntrinsicOperation {
  return { form: IntrinsicForm.Barrier, scope, memory };
}

function groupSync(scope: Scope, memory: MemorySemantics): IntrinsicOperation {
  return { form: IntrinsicForm.Barrier, scope, memory, waitsFor: Scope.Workgroup };
}

export const barrierRows = (): IntrinsicRow[] => [
  ["AllMemoryBarrier", "void()", Domain.Any, fence(Scope.Device, ALL_MEMORY)],
  ["DeviceMemoryBarrier", "void()", Domain.Any, fence(Scope.Device, DEVICE_MEMORY)],
  ["GroupMemoryBarrier", "void()", Domain.Any, fence(Scope.Workgroup, GROUP_MEMORY), WORKGROUP_STAGES],
  ["AllMemoryBarrierWithGroupSync", "void()", Domain.Any, groupSync(Scope.Device, ALL_MEMORY), WORKGROUP_STAGES],
  ["DeviceMemoryBarrierWithGroupSync", "void()", Domain.Any, groupSync(Scope.Device, DEVICE_MEMORY), WORKGROUP_STAGES],
  ["GroupMemoryBarrierWithGroupSync", "void()", Domain.Any, groupSync(Scope.Workgroup, GROUP_MEMORY), WORKGROUP_STAGES],
  ["@patchBarrier", "void()", Domain.Any, groupSync(Scope.Invocation, MemorySemantics.Relaxed)],
  ["Barrier", "void(uint, uint)", Domain.Any, { form: IntrinsicForm.Command }],
];
