// The plugin that every bundler's entry shares.
import { existsSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import type { UnpluginBuildContext, UnpluginContext, UnpluginMessage, UnpluginOptions } from "unplugin";
import { Compiler, type Diagnostic, formatDiagnostic } from "../api/index.js";
import { saveDeclarations } from "./declaration-files.js";
import type { PluginOptions } from "./options.js";
import { type ImportRequest, parseRequest, shaderPattern } from "./request.js";
import { type Built, buildShader } from "./shader-module.js";

type Context = UnpluginBuildContext & UnpluginContext;

/** By its path, since a shader may lie where the package's name means nothing. */
const RUNTIME = fileURLToPath(new URL("../webgpu.js", import.meta.url)).replaceAll(sep, "/");

export class ShaderLoader {
  /** Whether modules go to Vite's dev server, which can replace them while the page runs. */
  hot = false;
  /** What relative paths start from. */
  root = process.cwd();
  /** The last build of each imported shader, by its id. */
  readonly builds = new Map<string, Built>();
  readonly filter: { id: RegExp };
  private readonly compiler = new Compiler();

  constructor(private readonly options: PluginOptions) {
    this.filter = { id: shaderPattern(options) };
  }

  /** The module's text; undefined if the import is not ours. */
  load(context: Context, id: string): string | undefined {
    const request = parseRequest(id, this.options);
    if (!request) return undefined;
    const built = buildShader(this.compiler, request, {
      root: this.root,
      includeFolders: this.options.includeFolders ?? [],
      runtime: RUNTIME,
      hot: this.hot,
    });
    if (built.declarations !== undefined) this.declare(context, request, built.declarations);
    this.builds.set(id, built);
    for (const path of built.found) context.addWatchFile(path);
    for (const each of built.diagnostics) if (each.severity === "warning") context.warn(this.message([each]));
    if (built.code !== undefined) return built.code;
    for (const path of built.missed) context.addWatchFile(path);
    context.error(this.message(built.diagnostics.filter((each) => each.severity === "error")));
    // Some bundlers go on after an error, and must not read the HLSL as JavaScript.
    return "";
  }

  private declare(context: Context, request: ImportRequest, text: string): void {
    if (!(this.options.declarations ?? existsSync(join(this.root, "tsconfig.json")))) return;
    try {
      const obstacle = saveDeclarations(request, text);
      if (obstacle) context.warn(`'${obstacle}' was not generated, so the shader's declarations are not written there`);
    } catch (thrown) {
      // A read-only checkout still builds.
      context.warn(`cannot write the shader's declarations: ${thrown instanceof Error ? thrown.message : thrown}`);
    }
  }

  /** At the first diagnostic's place. Each has its own excerpt, so the bundler is to add none. */
  private message(diagnostics: readonly Diagnostic[]): UnpluginMessage & { frame: string } {
    const { file, line, column } = diagnostics[0];
    const path = resolve(this.root, file);
    const message = diagnostics.map((each) => formatDiagnostic(each)).join("");
    return {
      message: message.trimEnd(),
      id: path,
      loc: { file: path, line, column: column - 1 },
      frame: " ",
      stack: "",
    };
  }
}

export function hlslPlugin(options: PluginOptions | undefined): UnpluginOptions {
  const loader = new ShaderLoader(options ?? {});
  return {
    name: "hlslang",
    enforce: "pre",
    load: {
      filter: loader.filter,
      handler(id: string): string | undefined {
        return loader.load(this, id);
      },
    },
    esbuild: { onLoadFilter: loader.filter.id },
  };
}
