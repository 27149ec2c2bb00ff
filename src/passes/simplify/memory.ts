// Access chains, loads and stores of real memory. A load's `memoryVersion` is the id of the last write that could have
// changed what it reads, so that value numbering finds two loads equal exactly when no such write lies between them.

import { joined } from "../../base/lists.js";
import { Scalar } from "../../base/scalar.js";
import { BuiltIn, Decoration, MemoryAccess, Op, StorageClass } from "../../grammar/enums.generated.js";
import { blockOf, isResourceArray, isUniformBuffer } from "../../ir/buffers.js";
import { isConstant } from "../../ir/constants.js";
import { type Decorated, Flow, findDecoration, type Inst, InstFlag, NO_LITERALS } from "../../ir/instruction.js";
import { type IrType, partType } from "../../ir/types.js";
import { rootOf } from "../../ir/visit.js";
import type { Draft } from "../draft/draft.js";
import { hasRuntimeArray, isVector } from "../draft/values.js";
import { NonUniformMarks } from "../non-uniform.js";
import { extractLane } from "./vectors.js";

const NEVER_WRITTEN = 0;
const ALWAYS_CHANGING = -1;

/** Inputs that change when a pixel is discarded, a hit is reported, or a ray's shader moves to another lane. */
const CHANGING_BUILT_INS: readonly unknown[] = [
  BuiltIn.HelperInvocation,
  BuiltIn.RayTmaxKHR,
  BuiltIn.SubgroupLocalInvocationId,
];

const enum Access {
  ReadOnly,
  Writable,
  Volatile,
}

export const isReadOnlyLoad = (value: Inst): boolean => value.op === Op.Load && value.memoryVersion === NEVER_WRITTEN;

/** The type that the first `length` entries of a path, which is a pointer and indices, lead to. */
export function typeAlong(path: readonly Inst[], length: number): IrType {
  let type = path[0].type.element;
  for (let i = 1; i < length; i++) type = partType(type, Number(path[i].value));
  return type;
}

/** Chains never nest: the result starts at the variable. */
export function joinedPath(path: Inst[]): Inst[] {
  return path[0].op === Op.AccessChain ? joined(path[0].args, path, 1) : path;
}

export function accessChain(draft: Draft, steps: Inst[]): Inst {
  if (steps.length === 1) return steps[0];
  const path = joinedPath(steps);
  const type = draft.types.pointer(typeAlong(path, path.length), path[0].type.storage);
  const chain = draft.create(Op.AccessChain, type, path);
  chain.flags = InstFlag.None;
  for (let i = 1; i < path.length; i++) {
    const index = path[i];
    // One spelling of each constant index lets equal chains be found.
    if (index.op !== Op.Constant || (index.type.scalar === Scalar.Int && index.value >= 0)) continue;
    const bits = Number(index.value) >>> 0;
    path[i] = bits < 2 ** 31 ? draft.constants.int(bits) : draft.constants.uint(bits);
  }
  return draft.reuseOrPlace(chain, true);
}

/** Marks a descriptor index as one that may vary. */
export function nonUniformIndex(draft: Draft, index: Inst): Inst {
  if (isConstant(index) || index.op === Flow.NonUniform) return index;
  draft.nonUniformMarks |= NonUniformMarks.Kept;
  return draft.pure(Flow.NonUniform, index.type, [index]);
}

export const isCoherent = (variable: Inst): boolean => findDecoration(variable, Decoration.Coherent) !== undefined;

/** Which global a phi of resources is will be known only in the next round. */
export function mayBeCoherent(draft: Draft, resource: Inst): boolean {
  const root = rootOf(resource.op === Op.Load ? resource.args[0] : resource);
  return root.op === Op.Phi && root.type.opaque ? draft.module.globals.some(isCoherent) : isCoherent(root);
}

export const isReadOnly = (variable: Inst): boolean => accessOf(variable) === Access.ReadOnly;

export function load(draft: Draft, pointer: Inst, literals: readonly number[] = NO_LITERALS): Inst {
  const root = rootOf(pointer);
  let access = literals.length > 0 && literals[0] & MemoryAccess.Volatile ? Access.Volatile : accessOf(root);
  if (access === Access.Writable && root.op === Op.Phi && mayBeCoherent(draft, root)) access = Access.Volatile;
  if (access === Access.ReadOnly) return loadReadOnly(draft, pointer);
  draft.unreadStore = null;
  const inst = createLoad(draft, pointer, literals);
  inst.memoryVersion = access === Access.Volatile ? ALWAYS_CHANGING : writtenAt(draft, root);
  if (access === Access.Writable) return draft.reuseOrPlace(inst, false);
  // A loop may do nothing but wait for it to change.
  if (isBuffer(root)) draft.roots.push(inst);
  return draft.place(inst);
}

export function loadReadOnly(draft: Draft, pointer: Inst): Inst {
  if (pointer.op === Op.AccessChain) {
    const path = pointer.args;
    const last = path[path.length - 1];
    // Lanes share the load of their vector. If only one is used, it is narrowed again at the end.
    if (last.op === Op.Constant && isVector(typeAlong(path, path.length - 1))) {
      return extractLane(draft, loadReadOnly(draft, accessChain(draft, path.slice(0, -1))), Number(last.value));
    }
  }
  return draft.reuseOrPlace(createLoad(draft, pointer, NO_LITERALS), isSafeToSpeculate(pointer));
}

function createLoad(draft: Draft, pointer: Inst, literals: readonly number[]): Inst {
  const inst = draft.create(Op.Load, pointer.type.element, [pointer], literals);
  inst.flags &= InstFlag.RelaxedPrecision;
  return inst;
}

/** Whether reading it is safe even where the source's conditions would have prevented that. */
export function isSafeToSpeculate(pointer: Inst): boolean {
  const root = rootOf(pointer);
  if (root.op !== Op.Variable || isResourceArray(root)) return false;
  if (root === pointer) return true;
  for (let i = 1; i < pointer.args.length; i++) if (pointer.args[i].op !== Op.Constant) return false;
  return !hasRuntimeArray(root.type.element);
}

export function store(draft: Draft, pointer: Inst, value: Inst, literals: readonly number[] = NO_LITERALS): Inst {
  const root = rootOf(pointer);
  // Storing an undefined value may leave the old one. Stores to buffers and arrays stay, since hosts may expect
  // those variables to be in the module.
  const isRedundant = value.op === Op.Undef && value.type.op !== Op.TypeArray && !isBuffer(root);
  if (isRedundant && draft.settings.optimization !== "legal") return value;
  const inst = draft.add(Op.Store, draft.types.void, [pointer, value], literals);
  inst.flags = InstFlag.None;
  if (root.op === Op.Variable && root.type.storage === StorageClass.Function) draft.addDependent(root, inst);
  else draft.roots.push(inst);
  if (isBuffer(root)) draft.bufferWrittenAt = inst.id;
  else draft.variableWrittenAt.set(root, inst.id);
  if (accessOf(root) === Access.Volatile) return inst;
  if (draft.unreadStore?.args[0] === pointer && !draft.keepsStructure) draft.unreadStore.op = Op.Nop;
  draft.unreadStore = inst;
  // With bounds checks, a place out of range reads 0 whatever was stored there.
  const { emit, webgpu } = draft.settings;
  if (emit === "wgsl" && webgpu.boundsChecks !== false && !isSafeToSpeculate(pointer)) return inst;
  const reload = createLoad(draft, pointer, literals);
  reload.memoryVersion = inst.id;
  draft.assume(reload, value);
  return inst;
}

/** From here on, any writable memory may hold something new. */
export function fence(draft: Draft): void {
  draft.fencedAt = draft.module.newId();
  draft.unreadStore = null;
}

/** Any two buffers may be the same memory. Other variables never alias. */
function isBuffer(root: Inst): boolean {
  const { storage } = root.type;
  return root.op !== Op.Variable || storage === StorageClass.Uniform || storage === StorageClass.StorageBuffer;
}

function writtenAt(draft: Draft, root: Inst): number {
  return Math.max(draft.fencedAt, isBuffer(root) ? draft.bufferWrittenAt : (draft.variableWrittenAt.get(root) ?? 0));
}

function accessOf(root: Inst): Access {
  // This memory holds a handle, which never changes. The decorations are those of the image.
  if (root.type.storage === StorageClass.UniformConstant) return Access.ReadOnly;
  const own = root.details === null ? undefined : decoratedAccess(root.details.decorations);
  if (own !== undefined) return own;
  switch (root.type.storage) {
    case StorageClass.Input:
    case StorageClass.PushConstant:
    case StorageClass.ShaderRecordBufferKHR:
      return Access.ReadOnly;
    case StorageClass.Uniform:
    case StorageClass.StorageBuffer:
      return blockAccess(root.type);
    default:
      return Access.Writable;
  }
}

function blockAccess(pointer: IrType): Access {
  if (isUniformBuffer(pointer)) return Access.ReadOnly;
  const block = blockOf(pointer);
  return (block.members.length > 0 ? decoratedAccess(block.members[0].decorations) : undefined) ?? Access.Writable;
}

function decoratedAccess(decorations: readonly Decorated[]): Access | undefined {
  for (let i = 0; i < decorations.length; i++) {
    const { decoration, operands } = decorations[i];
    if (decoration === Decoration.BuiltIn && CHANGING_BUILT_INS.includes(operands[0])) return Access.Writable;
    if (decoration === Decoration.NonWritable) return Access.ReadOnly;
    if (decoration === Decoration.Volatile || decoration === Decoration.Coherent) return Access.Volatile;
  }
  return undefined;
}
