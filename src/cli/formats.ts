// The forms that a module and a list of dependencies are saved in.
import { isAbsolute } from "node:path";
import { printAssembly } from "../api/index.js";
import type { Format } from "./command.js";
import { Failure } from "./failure.js";

function hexRows(values: Uint8Array | Uint32Array, perRow: number, separator: string, indent: string): string {
  const digits = Array.from(values, (value) => `0x${value.toString(16).padStart(values.BYTES_PER_ELEMENT * 2, "0")}`);
  const rows: string[] = [];
  for (let i = 0; i < digits.length; i += perRow) rows.push(indent + digits.slice(i, i + perRow).join(separator));
  return rows.join(",\n");
}

function identifier(name: string): string {
  if (/^[\p{ID_Start}_]\p{ID_Continue}*$/u.test(name)) return name;
  throw new Failure(`'${name}' cannot name a variable in a C header`);
}

const bytesOf = (words: Uint32Array): Uint8Array => new Uint8Array(words.buffer, words.byteOffset, words.byteLength);

function byteArray(bytes: Uint8Array, variable: string): string {
  return `const unsigned char ${identifier(variable)}[] = {\n${hexRows(bytes, 12, ", ", "  ")}\n};\n`;
}

const ENCODERS: Readonly<Record<Format, (words: Uint32Array, variable: string) => string | Uint8Array>> = {
  binary: bytesOf,
  assembly: printAssembly,
  "glslang-hex": (words) => `\t// hlslang\n${hexRows(words, 8, ",", "\t")}\n`,
  "glslang-header": (words, variable) =>
    `\t// hlslang\n\t #pragma once\nconst uint32_t ${identifier(variable)}[] = {\n${hexRows(words, 8, ",", "\t")}\n};\n`,
  "dxc-header": (words, variable) => byteArray(bytesOf(words), variable),
  c: (words) => `{${hexRows(words, 4, ",", "")}}\n`,
  num: (words) => `${hexRows(words, 4, ",", "")}\n`,
};

/** Only DXC's header holds bytes. The other forms hold words, which text does not divide into. */
export function encodeWgsl(text: string, format: Format, variable: string): string {
  if (format === "binary" || format === "assembly") return text;
  if (format === "dxc-header") return byteArray(Buffer.from(text), variable);
  throw new Failure("WGSL cannot be saved as 32-bit words; -Fh saves it as a C array of bytes");
}

export function encodeModule(words: Uint32Array, format: Format, variable: string): string | Uint8Array {
  return ENCODERS[format](words, variable);
}

/** Escaped as Make, Ninja and CMake all read it. */
export function escapeForMake(path: string): string {
  return path.replace(/(\\*)([ \t#])/g, "$1$1\\$2").replaceAll("$", "$$$$");
}

export function makeRule(targets: string, dependencies: readonly string[]): string {
  return `${targets}: ${dependencies.map(escapeForMake).join(" ")}\n`;
}

/** As DXC's `-Vi` and `-H` print it, for tools that learn a shader's dependencies from that. */
export function includeList(paths: ReadonlySet<string>): string {
  const line = (path: string, i: number): string =>
    `; Opening file [${isAbsolute(path) ? "" : "./"}${path}], stack top [${i}]\n`;
  return paths.size === 0 ? "" : `${Array.from(paths, line).join("")}; \n`;
}
