// `hlslang/cli`.
import { fileURLToPath } from "node:url";
import { loadCommand } from "./load.js";
import type * as Main from "./main.js";

export type { Io } from "./io.js";

export const main: typeof Main.main = loadCommand(fileURLToPath(new URL(".", import.meta.url)), "single", false).main;
