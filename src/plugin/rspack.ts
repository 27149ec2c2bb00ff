// `hlslang/rspack`.
import { createRspackPlugin } from "unplugin";
import type { PluginOptions, WebpackPluginFactory } from "./options.js";
import { hlslPlugin } from "./plugin.js";

export type { PluginOptions, ShaderModule } from "./options.js";

const hlsl: WebpackPluginFactory = createRspackPlugin<PluginOptions | undefined, false>(hlslPlugin);
export default hlsl;
