// Reads a command line by the table of the compiler that it was written for.
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { decodeSource } from "../../api/source.js";
import { Command, type Style } from "../command.js";
import { Failure, withFile } from "../failure.js";
import { splitWords } from "../shell.js";
import { commonFlags } from "./common.js";
import { DXC_MARK, dxcFlags } from "./dxc.js";
import { type Flag, FlagTable } from "./flag.js";
import { glslangFlags } from "./glslang.js";
import { GLSLC_MARK, glslcFlags } from "./glslc.js";
import { didYouMean, Words } from "./words.js";

export const PEER_FLAGS: Readonly<Record<Style, () => Flag[]>> = {
  plain: () => [],
  glslang: glslangFlags,
  glslc: glslcFlags,
  dxc: dxcFlags,
};

const DEEPEST_RESPONSE_FILE = 16;

// Built on first use, since a command needs only one or two.
const tables: Partial<Record<Style | "glslang alone", FlagTable>> = {};

function tableOf(style: Style): FlagTable {
  tables[style] ??= new FlagTable([...PEER_FLAGS[style](), ...commonFlags()]);
  return tables[style];
}

function styleOf(argv: readonly string[]): Style {
  if (argv.some((word) => DXC_MARK.test(word))) return "dxc";
  if (argv.some((word, i) => GLSLC_MARK.test(word) || (word === "-x" && /^[gh]lsl$/.test(argv[i + 1])))) return "glslc";
  tables["glslang alone"] ??= new FlagTable(glslangFlags());
  const glslang = tables["glslang alone"];
  return argv.some((word) => glslang.find(word)) ? "glslang" : "plain";
}

export function parseCommand(argv: readonly string[], cwd: string): Command {
  const expanded = expandResponseFiles(argv, cwd, 0);
  const command = new Command(styleOf(expanded));
  const table = tableOf(command.style);
  const words = new Words(expanded);
  while (words.peek() !== undefined) {
    const word = words.text();
    const isSlashed = command.style === "dxc" && word[0] === "/" && !existsSync(word);
    const found = word[0] === "-" || isSlashed ? table.find(isSlashed ? `-${word.slice(1)}` : word) : undefined;
    if (found) {
      words.flag = found.name;
      words.joined = found.joined;
      found.row.apply(command, words);
    } else if (word[0] === "-" && word !== "-") {
      throw new Failure(`unknown flag '${word}'${didYouMean(word.split("=")[0], table.names()) || " (see --help)"}`);
    } else command.addInput(word);
  }
  const { shifts, registers } = command;
  if (shifts.length + registers.length > 0) command.rule("bindings", { shifts, registers });
  return command;
}

function expandResponseFiles(argv: readonly string[], cwd: string, depth: number): readonly string[] {
  if (!argv.some((word) => word[0] === "@")) return argv;
  if (depth === DEEPEST_RESPONSE_FILE) throw new Failure("response files are nested too deeply");
  return argv.flatMap((word) => {
    if (word[0] !== "@") return word;
    const text = withFile("read", word.slice(1), () => decodeSource(readFileSync(resolve(cwd, word.slice(1)))));
    return expandResponseFiles(splitWords(text.replace(/^\s*#.*/gm, "")), cwd, depth + 1);
  });
}
