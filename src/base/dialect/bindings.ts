import type { Stage } from "../stage.js";

/** DXC shifts by register letter. glslang shifts by kind of resource. */
export type RegisterClass = "b" | "t" | "s" | "u";
export type ResourceClass = "sampler" | "texture" | "image" | "ubo" | "ssbo" | "uav" | "combined" | "as";
export type ShiftClass = RegisterClass | ResourceClass;

export interface BindingShift {
  readonly of: ShiftClass;
  readonly by: number;
  /** Undefined for every set. */
  readonly set: number | undefined;
  /** Undefined for every stage. */
  readonly stage?: Stage | undefined;
}

export interface BindingSlot {
  readonly set: number;
  readonly binding: number;
}

export interface RegisterSlot extends BindingSlot {
  /** Such as `t3`. */
  readonly register: string;
  /** Undefined for any space. */
  readonly space: number | undefined;
  /** Undefined for every stage. */
  readonly stage?: Stage | undefined;
}

export interface BindingRules {
  /** Of two shifts for one set, the later wins. One for a set wins over one for every set. */
  readonly shifts: readonly BindingShift[];
  /** Shifts also move resources that have no register (`-fvk-auto-shift-bindings`). */
  readonly shiftAutomatic: boolean;
  /** Shifts and `registers` also move a `vk::binding`, whose set is then 0 unless it names one. */
  readonly shiftAttributes: boolean;
  /** Resources without a register get a binding only if live code uses them. Else all do, and every counter. */
  readonly bindOnlyUsed: boolean;
  /** With `bindOnlyUsed`, what only dead code uses still gets a binding, after all the others. */
  readonly bindDeadCode: boolean;
  /** Each kind of resource counts its free bindings by itself (`--bindings-per-resource-type`). */
  readonly countPerClass: boolean;
  /** The set of resources that name none (`-auto-binding-space`, `--rsb SET`). */
  readonly defaultSet: number;
  /** Slots by register (`-fvk-bind-register`, `--rsb`). */
  readonly registers: readonly RegisterSlot[];
  readonly globals: BindingSlot | undefined;
  readonly resourceHeap: BindingSlot | undefined;
  readonly samplerHeap: BindingSlot | undefined;
  readonly counterHeap: BindingSlot | undefined;
  /** Resources are shifted as Direct3D classes them: read-only ones as textures, writable ones as UAVs (`--hlsl-iomap`). */
  readonly hlslIoMap: boolean;
  /** A resource whose register is taken moves to a free binding. */
  readonly separateCollisions: boolean;
  /** A register that no flag shifts has a binding in its class's own block: `b3` is 3, `t3` 203, `s3` 403, `u3` 603. */
  readonly registerBlocks: boolean;
  /** Report resources that are used together and cannot share the binding that both ask for. */
  readonly warnOfCollisions: boolean;
  /** Report a register whose letter is not the resource's. */
  readonly warnOfRegisterClasses: boolean;
  /** Two specialization constants with one id are only warned of, unless both are used and their types differ. */
  readonly toleratesSharedIds: boolean;
  /** Unoptimized code keeps its unused resources, unless it had to be legalized. */
  readonly keepsUnusedUnoptimized: boolean;
}

export const DXC_BINDINGS: BindingRules = {
  shifts: [],
  shiftAutomatic: false,
  shiftAttributes: false,
  bindOnlyUsed: false,
  bindDeadCode: true,
  countPerClass: false,
  defaultSet: 0,
  registers: [],
  globals: undefined,
  resourceHeap: undefined,
  samplerHeap: undefined,
  counterHeap: undefined,
  hlslIoMap: false,
  separateCollisions: false,
  registerBlocks: false,
  warnOfCollisions: true,
  warnOfRegisterClasses: true,
  toleratesSharedIds: true,
  keepsUnusedUnoptimized: true,
};

export const GLSLANG_BINDINGS: BindingRules = {
  ...DXC_BINDINGS,
  shiftAutomatic: true,
  shiftAttributes: true,
  bindOnlyUsed: true,
  bindDeadCode: true,
  warnOfRegisterClasses: false,
  toleratesSharedIds: false,
  keepsUnusedUnoptimized: false,
};
