// WGSL's built-in inputs and outputs.
import { Scalar } from "../base/scalar.js";
import { systemValueOf } from "../base/system-values.js";
import { BuiltIn } from "../grammar/enums.generated.js";
import { enumerantName } from "../grammar/names.js";
import type { Extension } from "./unit.js";

export interface BuiltInRow {
  readonly name: string;
  readonly scalar: Scalar;
  readonly count: number;
  readonly extension?: Extension;
}

/** Those that are no system values. */
const OTHER_BUILT_INS: ReadonlyMap<BuiltIn | undefined, BuiltInRow> = new Map<BuiltIn, BuiltInRow>([
  [BuiltIn.NumWorkgroups, { name: "num_workgroups", scalar: Scalar.Uint, count: 3 }],
  [BuiltIn.SubgroupSize, { name: "subgroup_size", scalar: Scalar.Uint, count: 1, extension: "subgroups" }],
  [
    BuiltIn.SubgroupLocalInvocationId,
    { name: "subgroup_invocation_id", scalar: Scalar.Uint, count: 1, extension: "subgroups" },
  ],
]);

/** Undefined if WGSL has no such built-in. */
export function builtInRow(builtIn: BuiltIn | undefined): BuiltInRow | undefined {
  const value = systemValueOf(builtIn);
  if (!value) return OTHER_BUILT_INS.get(builtIn);
  return typeof value.wgsl === "object" ? { ...value.wgsl, scalar: value.scalar, count: value.size } : undefined;
}

/** The source's word for it. */
export function builtInName(builtIn: BuiltIn): string {
  const plain = builtIn === BuiltIn.BaryCoordNoPerspKHR ? BuiltIn.BaryCoordKHR : builtIn;
  return systemValueOf(plain)?.name ?? enumerantName("BuiltIn", builtIn);
}
