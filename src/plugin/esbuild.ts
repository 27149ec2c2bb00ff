// `hlslang/esbuild`.
import { createEsbuildPlugin } from "unplugin";
import type { PluginFactory, PluginOptions } from "./options.js";
import { hlslPlugin } from "./plugin.js";

export type { PluginOptions, ShaderModule } from "./options.js";

const hlsl: PluginFactory<{ setup(build: unknown): void }> = createEsbuildPlugin<PluginOptions | undefined, false>(
  hlslPlugin,
);
export default hlsl;
