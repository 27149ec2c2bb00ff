// Checks the options that the user gave for single resources.

import { NO_POSITION } from "../base/position.js";
import type { Session } from "../base/session.js";
import type { ResourceOptions } from "../base/webgpu.js";
import { TEXEL_FORMATS } from "./formats.js";
import * as messages from "./messages.js";
import type { DeclaredResources } from "./output.js";
import { BINDINGS } from "./slots.js";

type Declared = Pick<DeclaredResources["resources"][number], "kind" | "count">;

interface OptionRow {
  /** Completes "it takes ...". */
  readonly takes: string;
  readonly isValid: (value: unknown) => boolean;
  /** Completes "it is for ...". */
  readonly isFor: string;
  readonly suits: (resource: Declared) => boolean;
}

function oneOf(...values: unknown[]): Pick<OptionRow, "takes" | "isValid"> {
  return { takes: values.join(", "), isValid: (value) => values.includes(value) };
}

function forKinds(isFor: string, ...kinds: Declared["kind"][]): Pick<OptionRow, "isFor" | "suits"> {
  return { isFor, suits: ({ kind }) => kinds.includes(kind) };
}

const ROWS: Readonly<Record<keyof ResourceOptions, OptionRow>> = {
  format: {
    ...oneOf(...TEXEL_FORMATS.map(({ name }) => name)),
    ...forKinds("storage textures and typed buffers", "storageImage", "uniformTexelBuffer", "storageTexelBuffer"),
  },
  sampleType: {
    ...oneOf("float", "unfilterable-float", "depth", "sint", "uint"),
    ...forKinds("read-only textures", "sampledImage", "combinedImageSampler", "inputAttachment"),
  },
  filtering: { ...oneOf(true, false), ...forKinds("samplers", "sampler", "combinedImageSampler") },
  dynamicOffset: {
    ...oneOf(true, false),
    ...forKinds("buffers", "uniformBuffer", "storageBuffer", "uniformTexelBuffer", "storageTexelBuffer"),
  },
  readOnly: { ...oneOf(true, false), ...forKinds("storage buffers", "storageBuffer", "storageTexelBuffer") },
  count: {
    takes: `a whole number from 1 to ${BINDINGS}`,
    isValid: (value) => typeof value === "number" && Number.isInteger(value) && value >= 1 && value <= BINDINGS,
    isFor: "arrays of resources",
    suits: ({ count }) => count !== 1,
  },
};

const isOption = (name: string): name is keyof ResourceOptions => Object.hasOwn(ROWS, name);

/** Gives the options by the resources' names, or ends the compile. */
export function checkResourceOptions(session: Session, declarations: DeclaredResources): Map<string, ResourceOptions> {
  const { diagnostics, settings } = session;
  const all = new Map(Object.entries(settings.webgpu.resources ?? {}));
  for (const [name, options] of all) {
    const isPushed = declarations.pushConstants.some((block) => block.name === name);
    const resource: Declared | undefined = isPushed
      ? { kind: "uniformBuffer", count: 1 }
      : declarations.resources.find((each) => each.name === name);
    if (!resource) diagnostics.report(messages.unknownResource, NO_POSITION, name);
    const refuse = (option: string, reason: string): never =>
      diagnostics.abort(messages.badResourceOption, NO_POSITION, name, option, reason);
    for (const [option, value] of Object.entries(options ?? {})) {
      const row = isOption(option) ? ROWS[option] : refuse(option, `the options are ${Object.keys(ROWS).join(", ")}`);
      if (value === undefined) continue;
      if (!row.isValid(value)) refuse(option, `it takes ${row.takes}, not '${value}'`);
      if (resource && !row.suits(resource)) refuse(option, `it is for ${row.isFor}`);
    }
  }
  return all;
}
