// `hlslang/webpack`.
import { createWebpackPlugin } from "unplugin";
import type { PluginOptions, WebpackPluginFactory } from "./options.js";
import { hlslPlugin } from "./plugin.js";

export type { PluginOptions, ShaderModule } from "./options.js";

const hlsl: WebpackPluginFactory = createWebpackPlugin<PluginOptions | undefined, false>(hlslPlugin);
export default hlsl;
