// Reads an import such as `./sky.hlsl?entry=vertexMain&define=CLOUDS=1`.

import type { CompileOptions, Variant } from "../api/index.js";
import { STAGES } from "../base/stage.js";
import { closestWord } from "../base/suggest.js";
import { type WebGpuOptions, withResourceOptions } from "../base/webgpu.js";
import type { PluginOptions } from "./options.js";

export interface ImportRequest {
  readonly path: string;
  /** With its `?`, and without what bundlers add. */
  readonly query: string;
  readonly options: CompileOptions;
  /** The functions to compile, if the import names several. */
  readonly entryPoints: readonly string[] | undefined;
  /** The other files of the pipeline, relative to this one. */
  readonly linked: readonly string[];
  /** The macros that vary, with their values in each permutation. */
  readonly permutations: readonly Variant["macros"][];
}

/** These ask the bundler for the file itself. */
const BUNDLER_QUERIES = ["raw", "url", "inline"];

const OWN_QUERIES = ["entry", "stage", "emit", "define", "link", "permute", "resource", "boundsChecks", "hlsl"];

const REPEATED_QUERIES = ["define", "link", "permute", "resource"];

const MAX_PERMUTATIONS = 256;

/** Bundlers add these to an import for their own use. */
const ADDED_QUERIES = ["import", "t", "v", "used", "direct"];

/** Matches the ids of shaders. */
export function shaderPattern({ fileExtensions = [".hlsl"] }: PluginOptions): RegExp {
  const extensions = fileExtensions.map((extension) => extension.replace(/\W/g, "\\$&"));
  return new RegExp(`(${extensions.join("|")})(\\?|$)`);
}

/** Undefined if the import is not ours to compile. The query overrides the plugin's options. */
export function parseRequest(id: string, shared: PluginOptions): ImportRequest | undefined {
  const [path] = id.split("?", 1);
  const query = new URLSearchParams(id.slice(path.length));
  if (id.startsWith("\0") || BUNDLER_QUERIES.some((key) => query.has(key))) return undefined;
  for (const key of query.keys()) checkQuery(key, query);
  const { includeFolders, fileExtensions, declarations, ...compileOptions } = shared;
  const entryPoints = query.get("entry")?.split(",") ?? [];
  const defines = Array.isArray(shared.defines) ? shared.defines : Object.entries(shared.defines ?? {});
  const options: CompileOptions = {
    ...compileOptions,
    entryPoint: entryPoints.at(0) ?? shared.entryPoint,
    stage: choice(query, "stage", [...STAGES, "library"]) ?? shared.stage,
    emit: choice(query, "emit", ["wgsl", "spirv"]) ?? shared.emit ?? "wgsl",
    defines: [...defines, ...query.getAll("define").map(definition)],
    webgpu: webGpuOptionsOf(query, shared.webgpu),
    // The plugin's options are for all shaders, and each has only some of the resources.
    ignoreWarnings: query.has("resource")
      ? shared.ignoreWarnings
      : [...(shared.ignoreWarnings ?? []), "unknown-resource"],
    reflection: true,
  };
  const own = id
    .slice(path.length + 1)
    .split("&")
    .filter((part) => part !== "" && !ADDED_QUERIES.includes(part.split("=")[0]));
  return {
    path,
    query: own.length > 0 ? `?${own.join("&")}` : "",
    options,
    entryPoints: entryPoints.length > 1 ? entryPoints : undefined,
    linked: query.getAll("link"),
    permutations: permutationsOf(query.getAll("permute")),
  };
}

/** Each axis is `NAME=A,B,C`, or `NAME` for 0 and 1. */
function permutationsOf(axes: readonly string[]): Variant["macros"][] {
  let permutations: Variant["macros"][] = [[]];
  for (const axis of axes) {
    const [name, list] = axis.includes("=") ? definition(axis) : [axis, "0,1"];
    if (permutations[0].some(([known]) => known === name)) throw new Error(`the import permutes '${name}' twice`);
    const values = [...new Set(list.split(","))];
    permutations = permutations.flatMap((macros) => values.map((value) => [...macros, [name, value] as const]));
    if (permutations.length > MAX_PERMUTATIONS)
      throw new Error(`the import has more than ${MAX_PERMUTATIONS} permutations`);
  }
  return permutations;
}

function checkQuery(key: string, query: URLSearchParams): void {
  if (ADDED_QUERIES.includes(key)) return;
  if (!OWN_QUERIES.includes(key)) {
    const closest = closestWord(key, OWN_QUERIES);
    const hint = closest ? `did you mean '${closest}'?` : `the queries are ${OWN_QUERIES.join(", ")}`;
    throw new Error(`the import has an unknown query '${key}'; ${hint}`);
  }
  if (!REPEATED_QUERIES.includes(key) && new Set(query.getAll(key)).size > 1)
    throw new Error(`the import gives '${key}' two values`);
}

function choice<const Choice extends string>(query: URLSearchParams, key: string, all: Choice[]): Choice | undefined {
  const given = query.get(key);
  const known = all.find((each) => each === given);
  if (given !== null && !known) throw new Error(`'${key}=${given}' in the import is not one of ${all.join(", ")}`);
  return known;
}

function webGpuOptionsOf(query: URLSearchParams, shared: WebGpuOptions | undefined): WebGpuOptions | undefined {
  const checks = choice(query, "boundsChecks", ["true", "false"]);
  let options = checks ? { ...shared, boundsChecks: checks === "true" } : shared;
  for (const text of query.getAll("resource")) {
    options = withResourceOptions(options, text);
    if (!options) throw new Error(`'resource=${text}' in the import is not of the form NAME:OPTION=VALUE`);
  }
  return options;
}

function definition(text: string): [name: string, text: string] {
  const at = text.indexOf("=");
  return at < 0 ? [text, "1"] : [text.slice(0, at), text.slice(at + 1)];
}
