// `hlslang/vite`.
import { normalize } from "node:path";
import { createVitePlugin, type UnpluginOptions } from "unplugin";
import type { EnvironmentModuleNode, HotUpdateOptions, Plugin } from "vite";
import type { PluginFactory, PluginOptions } from "./options.js";
import { ShaderLoader } from "./plugin.js";

export type { PluginOptions, ShaderModule } from "./options.js";

function vitePlugin(options: PluginOptions | undefined): UnpluginOptions {
  const loader = new ShaderLoader(options ?? {});
  let serving = false;
  const vite: Partial<Plugin> = {
    configResolved({ root, command }): void {
      loader.root = root;
      serving = command === "serve";
      loader.hot = serving;
    },
    // Vite does not know the includes of a shader that failed, nor those that were not found.
    hotUpdate({ file, modules }: HotUpdateOptions): EnvironmentModuleNode[] {
      const path = normalize(file);
      const users = [...loader.builds].filter(([, { found, missed }]) => found.includes(path) || missed.includes(path));
      return [...modules, ...users.flatMap(([id]) => this.environment.moduleGraph.getModuleById(id) ?? [])];
    },
  };
  // The dev server reads the file itself first, so that its rules on which files may be served still hold.
  return {
    name: "hlslang",
    enforce: "pre",
    load: {
      filter: loader.filter,
      handler(id: string): string | undefined {
        return serving ? undefined : loader.load(this, id);
      },
    },
    transform: {
      filter: loader.filter,
      handler(_source: string, id: string): string | undefined {
        return serving ? loader.load(this, id) : undefined;
      },
    },
    vite,
  };
}

const hlsl: PluginFactory = createVitePlugin<PluginOptions | undefined, false>(vitePlugin);
export default hlsl;
