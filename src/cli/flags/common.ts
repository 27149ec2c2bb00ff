// Our own flags, which go with any compiler's, and the pieces that several tables share.

import { TARGETS, type TargetName } from "../../api/options.js";
import { withResourceOptions } from "../../base/webgpu.js";
import type { Command } from "../command.js";
import { Failure } from "../failure.js";
import { STAGE_NAMES } from "../stages.js";
import { type Flag, flag, sets, setsOption, setsRule, takesText } from "./flag.js";
import type { Words } from "./words.js";

const TARGET_NAMES = Object.keys(TARGETS) as TargetName[];

export function define(command: Command, words: Words): void {
  const text = words.text();
  const equals = text.indexOf("=");
  // The text of a macro that is given none.
  const bare = command.style === "glslang" || command.style === "glslc" ? "" : "1";
  command.defines.push(equals < 0 ? [text, bare] : [text.slice(0, equals), text.slice(equals + 1)]);
}

export function setTarget(command: Command, words: Words): void {
  command.options.target = words.oneOf(TARGET_NAMES);
}

function setResourceOptions({ options }: Command, words: Words): void {
  const text = words.text();
  const webgpu = withResourceOptions(options.webgpu, text);
  if (!webgpu)
    throw new Failure(`'--resource' takes NAME:OPTION=VALUE, such as 'depth:sampleType=depth', not '${text}'`);
  options.webgpu = webgpu;
}

export function setStage(command: Command, words: Words): void {
  command.options.stage = words.keyOf(STAGE_NAMES);
}

export function setEntryPoint(command: Command, words: Words): void {
  const [earlier, name] = [command.options.entryPoint, words.text()];
  command.options.entryPoint = name;
  if (earlier === undefined || earlier === name) return;
  if (command.style === "plain")
    throw new Failure(`one compile has one entry point, not both '${earlier}' and '${name}': run one for each`);
  command.notice += `hlslang: warning: only the last entry point is compiled, not '${earlier}'\n`;
}

export function addPreamble({ options }: Command, text: string): void {
  options.preamble = `${options.preamble ?? ""}${text}\n`;
}

function warningFlag(prefix: string, help: string): Flag {
  return flag(`${prefix}* CODE`, help, (command, words) =>
    command.warningFlags.push(prefix.slice("-W".length) + words.text()),
  );
}

export const SOURCE_DEBUG = { names: true, lines: true, source: true } as const;

/** They select no dialect. */
export const commonFlags = (): Flag[] => [
  takesText(
    "-o FILE",
    "Write the output here; `-` is standard output. May hold `{name}`, `{stage}` and `{MACRO}`.",
    "output",
  ),
  flag(
    "-S STAGE",
    "vert, frag, comp, geom, tesc, tese, mesh, task, rgen, rint, rahit, rchit, rmiss, rcall or lib.",
    setStage,
  ),
  flag("-e --entry-point NAME", "The function to compile. Default: main.", setEntryPoint),
  flag("-D* NAME[=TEXT]", "Define a macro. `-DNAME={a,b}` builds one output for each value.", define),
  flag("-U* NAME", "Undefine a macro.", (command, words) => command.defines.push([words.text(), null])),
  flag("-I* FOLDER", "Look for includes here too.", (command, words) => command.includeFolders.push(words.text())),
  sets("-E", "Only preprocess.", { action: "preprocess" }),
  flag(
    "--emit spirv|wgsl|c|js",
    "What to write. Default: spirv, or wgsl for `-o NAME.wgsl`. `c` is a header of the buffers' structs, and `js` a typed WebGPU module.",
    (command, words) => {
      const language = words.oneOf(["spirv", "wgsl", "c", "js"]);
      command.hostCode = language === "c" || language === "js" ? language : undefined;
      command.options.emit = language === "wgsl" || language === "js" ? "wgsl" : "spirv";
    },
  ),
  flag(
    "--resource NAME:OPTION=VALUE,...",
    "For WGSL, set a resource's format, sampleType, filtering, dynamicOffset, readOnly or count.",
    setResourceOptions,
  ),
  flag("--no-bounds-checks", "For WGSL, leave an access out of range to WebGPU.", ({ options }) => {
    options.webgpu = { ...options.webgpu, boundsChecks: false };
  }),
  takesText("--header-prefix PREFIX", "Goes before every name in the header of `--emit c`.", "headerPrefix"),
  flag("--target TARGET", "vulkan1.0 (the default) to vulkan1.4.", setTarget),
  flag(
    "--dialect direct3d|dxc|glslang",
    "Follow these conventions, whatever the other flags are.",
    (command, words) => {
      command.options.dialect = words.oneOf(["direct3d", "dxc", "glslang"]);
    },
  ),
  setsRule(
    "--separate-bindings",
    "With a peer's conventions, move a resource whose binding is taken to a free one.",
    "bindings",
    { separateCollisions: true },
  ),
  setsOption("-O", "Optimize for speed (the default).", { optimization: "speed" }),
  setsOption("-Os", "Optimize for size.", { optimization: "size" }),
  setsOption("-O0", "Only legalize, keeping functions and variables.", { optimization: "legal" }),
  setsOption("-g", "Add the source and its lines.", { debug: SOURCE_DEBUG }),
  setsOption("-g0", "Leave out even the names.", { debug: { names: false } }),
  sets("-l", "Link the files as the stages of one pipeline.", { link: true }),
  takesText("--reflect FILE", "Write the reflection as JSON.", "reflectionFile"),
  takesText("--depfile -MF -MF* FILE", "Write the files that were read as a Make rule.", "depfile"),
  flag("-MD", "The same, to OUTPUT.d; with DXC's flags, to NAME.d beside the input.", (command) =>
    Object.assign(command, { depfile: command.depfile || true }),
  ),
  setsOption("-w", "Show no warnings.", { warnings: "off" }),
  setsOption("-WX -Werror", "Treat warnings as errors.", { warnings: "error" }),
  setsOption("-Wno-error", "The opposite (the default).", { warnings: "on" }),
  warningFlag("-Wno-", "Do not show this warning; `-Wno-everything` hides all."),
  warningFlag("-W", "Show this warning after all."),
  warningFlag("-Werror=", "Treat this warning as an error."),
  warningFlag("-Wno-error=", "Never treat this warning as an error."),
  flag(
    "--diagnostics text|json",
    "With `json`, standard error gets one JSON array for each compile.",
    (command, words) => {
      command.jsonDiagnostics = words.oneOf(["text", "json"]) === "json";
    },
  ),
  flag("--color auto|always|never", "Colour diagnostics. Default: on a terminal.", (command, words) => {
    command.color = words.keyOf({ auto: undefined, always: true, never: false });
  }),
  takesText("--batch FILE", "Run every command of a JSON Compilation Database.", "batch"),
  flag("--jobs COUNT", "Threads for a batch or permutations. Default: as many as pay.", (command, words) => {
    command.threads = Math.max(words.number(), 1);
  }),
  sets("--watch", "Keep running, and rebuild what a changed file affects.", { watch: true }),
  sets("--serve", "Compile for another program, by messages on standard input and output.", { action: "serve" }),
  sets("--check", "Only report diagnostics, of shaders or headers. Nothing is written.", { action: "check" }),
  sets("--lsp --stdio", "Be a language server, on standard input and output.", { action: "lsp" }),
  sets("-h --help", "Show this help.", { action: "help" }),
  sets("--version", "Show the version.", { action: "version" }),
];
