// Gathers what a declaration says besides its name and type.

import { REGISTER_BYTES } from "../../base/alignment.js";
import { Modifier } from "../../base/modifier.js";
import type { Stage } from "../../base/stage.js";
import type { RegisterSyntax, Suffixes } from "../../syntax/ast.js";
import {
  type Attribute,
  findAttribute,
  NO_TRAITS,
  type Semantic,
  type Traits,
  traitsWith,
} from "../../tree/declarations.js";
import type { Checker } from "../checker.js";

/** These are the lowest bits, so each mix of them is an index. */
const COMMON_MODIFIERS = Modifier.In | Modifier.Out | Modifier.Const | Modifier.Static;

/** By its modifiers, the shared traits of a declaration that has no more than those. */
export const COMMON_TRAITS: readonly Traits[] = Array.from({ length: COMMON_MODIFIERS + 1 }, (_, modifiers) =>
  modifiers === Modifier.None ? NO_TRAITS : traitsWith(NO_TRAITS, { modifiers }),
);

export function makeTraits(
  checker: Checker,
  modifiers: Modifier,
  suffixes: Suffixes | null,
  attributes: readonly Attribute[],
): Traits {
  if (suffixes === null && attributes.length === 0 && !(modifiers & ~COMMON_MODIFIERS)) return COMMON_TRAITS[modifiers];
  const register = suffixes === null ? null : chooseRegister(checker, suffixes.registers);
  const given = findAttribute(attributes, "vk::offset")?.args[0];
  const packed =
    suffixes?.packOffset?.offset ?? (register?.letter === "c" ? register.index * REGISTER_BYTES : undefined);
  return {
    modifiers,
    semantic: suffixes?.semantic ? parseSemantic(suffixes.semantic) : null,
    register,
    offset: typeof given === "number" ? given : packed,
    attributes,
    typeArguments: undefined,
  };
}

function parseSemantic({ text, pos }: NonNullable<Suffixes["semantic"]>): Semantic {
  let end = text.length;
  while (text[end - 1] >= "0" && text[end - 1] <= "9") end--;
  const index = end === text.length ? 0 : Number(text.slice(end));
  return { text, name: text.slice(0, end).toUpperCase(), index, pos };
}

/** How a profile such as `ps_5_0` starts. */
const PROFILE_PREFIXES: Readonly<Partial<Record<Stage | "library", string>>> = {
  vertex: "vs",
  hull: "hs",
  domain: "ds",
  geometry: "gs",
  pixel: "ps",
  compute: "cs",
};

/** Of several registers, that for the stage being compiled, else one for any stage. */
function chooseRegister(checker: Checker, registers: readonly RegisterSyntax[]): RegisterSyntax | null {
  if (registers.length <= 1) return registers.length === 0 ? null : registers[0];
  checker.choicesByStage++;
  const prefix = PROFILE_PREFIXES[checker.session.settings.stage ?? "library"];
  const forStage = prefix === undefined ? undefined : registers.find(({ profile }) => profile.startsWith(prefix));
  return forStage ?? registers.find(({ profile }) => profile === "") ?? registers[0];
}
