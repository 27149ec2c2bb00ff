// `hlslang/esbuild`.
import { createEsbuildPlugin } from "unplugin";
import type { EsbuildPluginFactory, PluginOptions } from "./options.js";
import { hlslPlugin } from "./plugin.js";

export type { PluginOptions, ShaderModule } from "./options.js";

const hlsl: EsbuildPluginFactory = createEsbuildPlugin<PluginOptions | undefined, false>(hlslPlugin);
export default hlsl;
