// `--help` and the tables of docs/cli.md, both from the flag tables.
import { commonFlags } from "./common.js";
import { dxcFlags } from "./dxc.js";
import type { Flag } from "./flag.js";
import { glslangFlags } from "./glslang.js";
import { glslcFlags } from "./glslc.js";

const INTRODUCTION = `Usage: hlslang [flags] FILE...

Compiles HLSL to SPIR-V or WGSL. \`hlslang blur.hlsl\` writes blur.spv.
HLSL means what it means in Direct3D, unless a flag says that the command line is glslang's (-V, -D), glslc's
(-x hlsl, -fshader-stage) or DXC's (-spirv). Their other flags go with ours too. @FILE reads flags from a file.
`;
const USAGE_WIDTH = 34;

function sections(): (readonly [string, readonly Flag[]])[] {
  return [
    ["Flags for every command line", commonFlags()],
    ["glslang's flags", glslangFlags()],
    ["glslc's flags", glslcFlags()],
    ["DXC's flags", dxcFlags()],
  ];
}

/** A joined spelling is shown only when there is no other. */
function usages({ names, operands }: Flag): string[] {
  const shown = names.filter((name) => !names.includes(name.replace("*", "")) || !name.endsWith("*"));
  return shown.map((name, i) => {
    if (name.endsWith("*")) return name.slice(0, -1) + operands;
    return operands && i === shown.length - 1 ? `${name} ${operands}` : name;
  });
}

export function helpText(): string {
  const line = (row: Flag): string => {
    const usage = `  ${usages(row).join(", ")}`.replace(/(.{80,}?,) /g, "$1\n  ");
    const gap = usage.length < USAGE_WIDTH ? " ".repeat(USAGE_WIDTH - usage.length) : "\n".padEnd(USAGE_WIDTH + 1);
    return `${usage}${gap}${row.help.replaceAll("`", "")}\n`;
  };
  const lists = sections().map(([title, flags]) => `\n${title}:\n${flags.map(line).join("")}`);
  return INTRODUCTION + lists.join("");
}

export function flagsAsMarkdown(): string {
  const line = (row: Flag): string => {
    const spellings = usages(row).map((usage) => `\`${usage}\``);
    const cells = [spellings.join(", "), row.help];
    return `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |\n`;
  };
  return sections()
    .map(([title, flags]) => `## ${title}\n\n| Flag | Meaning |\n| --- | --- |\n${flags.map(line).join("")}`)
    .join("\n");
}
