// The capabilities, extensions and decorations that declarations ask for by number or by name.
import type { Position } from "../../base/position.js";
import type { Requirements } from "../../ir/inline.js";
import type { Decorated } from "../../ir/instruction.js";
import type { Attribute } from "../../tree/declarations.js";
import { isDecoration } from "../../tree/inline-spirv.js";
import { isNumeric, type Type } from "../../tree/types.js";
import type { Generator } from "../generator.js";
import * as messages from "./messages.js";

export function addRequirements({ capabilities, extensions }: Requirements, attributes: Iterable<Attribute>): void {
  for (const { name, args } of attributes) {
    if (name === "vk::ext_capability" && !capabilities.includes(Number(args[0]))) capabilities.push(Number(args[0]));
    if (name === "vk::ext_extension" && !extensions.includes(String(args[0]))) extensions.push(String(args[0]));
  }
}

/** Those of a struct, or of any alias of the type. */
export function addTypeRequirements({ module, shader }: Generator, type: Type): void {
  const attributes = shader.types.attributes.get(type);
  if (attributes) addRequirements(module.requirements, attributes);
}

/** Those that no generated declaration carries. An alias of a numeric type is that type, so its uses are not known. */
export function addModuleRequirements({ module, shader }: Generator): void {
  addRequirements(module.requirements, shader.requirements);
  for (const [type, attributes] of shader.types.attributes)
    if (isNumeric(type)) addRequirements(module.requirements, attributes);
}

/** Reports inline SPIR-V, once for each name, if the output is WGSL. */
export function refuseInWgsl({ settings, session: { diagnostics } }: Generator, name: string, pos: Position): void {
  if (settings.emit !== "wgsl") return;
  const isKnown = diagnostics.reports.some((each) => each.code === messages.inlineSpirvInWgsl.code && each.pos === pos);
  if (!isKnown) diagnostics.report(messages.inlineSpirvInWgsl, pos, name);
}

/** `own` with the decorations that `attributes` give, which replace any of the same kind. */
export function withInlineDecorations(
  generator: Generator,
  own: readonly Decorated[],
  attributes: readonly Attribute[],
): Decorated[] {
  if (attributes.length === 0) return own.slice();
  addRequirements(generator.module.requirements, attributes);
  const given = attributes.filter(isDecoration).map(({ name, args, pos }): Decorated => {
    refuseInWgsl(generator, name, pos);
    const operands = args.slice(1).map((arg) => (typeof arg === "object" ? generator.globals.get(arg) : arg));
    return { decoration: Number(args[0]), operands };
  });
  return own.filter(({ decoration }) => !given.some((each) => each.decoration === decoration)).concat(given);
}
