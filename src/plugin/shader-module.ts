// Compiles one imported shader to the text of a JavaScript module.
import { relative, resolve } from "node:path";
import type { CompileResult, Compiler, Diagnostic } from "../api/index.js";
import { IncludeSearch } from "../host/includes.js";
import { FileReader } from "../host/reader.js";
import type { Request } from "./request.js";

export interface Built {
  /** Undefined if there are errors. */
  readonly code: string | undefined;
  readonly diagnostics: readonly Diagnostic[];
  /** The absolute paths of the includes. */
  readonly found: readonly string[];
  /** Where a new file would change the result. */
  readonly missed: readonly string[];
}

/** Files are named relative to `root`, so that the output is the same in every checkout. */
export function buildShader(compiler: Compiler, request: Request, root: string, folders: readonly string[]): Built {
  const search = new IncludeSearch(new FileReader(), root, folders);
  const options = { ...request.options, fileName: relative(root, request.path), include: search.include };
  const result = compiler.compile(search.readInput(options.fileName), options);
  return {
    code: result.ok ? moduleText(result) : undefined,
    diagnostics: result.diagnostics,
    found: Array.from(search.found, (path) => resolve(root, path)),
    missed: search.missed.map((path) => resolve(path)),
  };
}

/** Each export stands alone, so that a bundler can drop the reflection when only the code is imported. */
function moduleText({ wgsl, spirv, stage, reflection }: CompileResult): string {
  return `export const code = ${spirv ? `/* @__PURE__ */ new Uint32Array([${spirv}])` : literal(wgsl)};
export const stage = ${literal(stage)};
export const entryPoint = ${literal(reflection?.entryPoints[0]?.name ?? "")};
export const reflection = ${literal(reflection)};
export default { code, stage, entryPoint, reflection };
`;
}

/** Safe inside an inline `<script>` too. */
function literal(value: unknown): string {
  return JSON.stringify(value).replaceAll("</", "<\\/");
}
