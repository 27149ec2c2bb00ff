// Finds the system value that a semantic or a `vk::builtin` name stands for, and its type.

import { isSigned, Scalar, storedAs } from "../../base/scalar.js";
import type { Stage } from "../../base/stage.js";
import { closestWord } from "../../base/suggest.js";
import { STAGE_BITS, Stages, SYSTEM_VALUES, type SystemValue, SystemValueFlag } from "../../base/system-values.js";
import type { Semantic } from "../../tree/declarations.js";
import { innermost, isNumeric, scalarOrVector, type Type, TypeKind, type TypeTable } from "../../tree/types.js";

/** A name's meanings. The first that applies in a stage is the one. */
export type SystemValues = ReadonlyMap<string, readonly SystemValue[]>;

/** The names of Direct3D 9, and Vulkan's for those that have a semantic too. */
const LEGACY_SEMANTICS = {
  POSITION: "SV_Position",
  VPOS: "SV_Position",
  PSIZE: "PointSize",
  DEPTH: "SV_Depth",
  VFACE: "SV_IsFrontFace",
};
const VULKAN_NAMES = { BaseVertex: "SV_StartVertexLocation", BaseInstance: "SV_StartInstanceLocation" };

type Entry = [name: string, meanings: readonly SystemValue[]];

const isSemantic = (name: string): boolean => name.startsWith("SV_");
const entryOf = (name: string, row = name): Entry => [name, SYSTEM_VALUES[row].meanings];
const aliases = (names: Readonly<Record<string, string>>): Entry[] =>
  Object.entries(names).map(([name, row]) => entryOf(name, row));

let semantics: SystemValues | undefined;

/** By their documented spelling. */
export function spelledSemantics(): Record<string, readonly SystemValue[]> {
  return Object.fromEntries(
    Object.keys(SYSTEM_VALUES)
      .filter(isSemantic)
      .map((name) => entryOf(name)),
  );
}

/** The system value that a semantic which starts with `SV` is likely a misspelling of, with its index. */
export function respellSemantic({ name, text }: Semantic): string | undefined {
  const spelling = name.startsWith("SV") ? closestWord(name, Object.keys(spelledSemantics())) : undefined;
  return spelling && spelling + text.slice(name.length);
}

/** In upper case: the `SV_` semantics, and those of Direct3D 9. */
export function systemSemantics(): SystemValues {
  semantics ??= new Map(
    [...Object.entries(spelledSemantics()), ...aliases(LEGACY_SEMANTICS)].map(([name, rows]) => [
      name.toUpperCase(),
      rows,
    ]),
  );
  return semantics;
}

/** What `[[vk::builtin("...")]]` may name. */
export function vulkanBuiltIns(): SystemValues {
  const own = Object.keys(SYSTEM_VALUES).filter((name) => !isSemantic(name));
  return new Map([...own.map((name) => entryOf(name)), ...aliases(VULKAN_NAMES)]);
}

export function meaningAt(meanings: readonly SystemValue[], stage: Stage, output: boolean): SystemValue | undefined {
  const bit = STAGE_BITS[stage] ?? Stages.None;
  for (const meaning of meanings) if ((output ? meaning.outputs : meaning.inputs) & bit) return meaning;
  return undefined;
}

/** The type that Vulkan wants. It keeps the declared sign and precision where those are allowed. */
export function builtInType(value: SystemValue, declared: Type, types: TypeTable): Type {
  const own = innermost(declared).scalar;
  const wanted = value.scalar === Scalar.Uint && isSigned(own) ? Scalar.Int : value.scalar;
  const scalar = storedAs(own) === wanted ? own : wanted;
  if (value.qualities & SystemValueFlag.Array) return types.array(scalarOrVector(scalar, 1), value.size || 1);
  return scalarOrVector(scalar, value.size);
}

export function acceptsType(value: SystemValue, declared: Type, offset: number): boolean {
  if (!(value.qualities & SystemValueFlag.Array))
    return declared.kind === TypeKind.Scalar || declared.kind === TypeKind.Vector;
  return isNumeric(innermost(declared)) && (value.size === 0 || offset + declared.components <= value.size);
}
