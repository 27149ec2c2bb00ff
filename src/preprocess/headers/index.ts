// The headers that come with the compiler. `#include <name>` finds one if no file of the user's has that name.
import type { Header, HeaderCache } from "../header-cache.js";
import { cooperativeMatrixHeader } from "./cooperative-matrix.js";
import { ENABLE_IF, typeTraits, VECTOR_UTILS } from "./standard.js";
import { opcodeSelectorHeader, spirvHeader } from "./vulkan.js";

/** Each text is made when it is included. All get `#pragma once`, and they include each other with `<>`. */
const BUILTIN_HEADERS: ReadonlyMap<string, () => string> = new Map([
  ["enable_if", () => ENABLE_IF],
  ["type_traits", typeTraits],
  ["vector_utils", () => VECTOR_UTILS],
  ["vk/spirv.h", spirvHeader],
  ["vk/opcode_selector.h", opcodeSelectorHeader],
  ["vk/khr/cooperative_matrix.h", cooperativeMatrixHeader],
]);

/** Diagnostics name a built-in header as if it were in this folder. */
const FOLDER = "<built-in>/";

export const isBuiltinPath = (path: string): boolean => path.startsWith(FOLDER);

export function builtinHeader(cache: HeaderCache, written: string): Header | undefined {
  const name = written.replaceAll("\\", "/");
  const text = BUILTIN_HEADERS.get(name)?.();
  return text === undefined ? undefined : cache.header(FOLDER + name, `#pragma once\n${text}`);
}
