import { type Attribute, findAttribute } from "../../tree/declarations.js";
import { texelPrefix } from "../../tree/mangle.js";
import type { ObjectInfo } from "../../tree/objects.js";

const CHANNELS: readonly string[] = ["r", "rg", "rgba", "rgba"];
const SUFFIXES: Record<string, string> = { "": "32f", i: "32i", u: "32ui", i64: "64i", u64: "64ui" };

export function imageFormatName({ element }: ObjectInfo, attributes: readonly Attribute[]): string {
  const named = findAttribute(attributes, "vk::image_format")?.args[0];
  return typeof named === "string" ? named : CHANNELS[element.components - 1] + SUFFIXES[texelPrefix(element)];
}
