// Reads a command line by the table of the compiler that it was written for.

import { existsSync } from "node:fs";
import { remember } from "../../base/maps.js";
import { locate } from "../../host/paths.js";
import { readSource } from "../../host/reader.js";
import { Command } from "../command.js";
import { Failure, withFile } from "../failure.js";
import { splitWords } from "../shell.js";
import { commonFlags } from "./common.js";
import { dxcFlags } from "./dxc.js";
import { type Flag, FlagTable } from "./flag.js";
import { glslangFlags } from "./glslang.js";
import { glslcFlags } from "./glslc.js";
import { conventionOf, type FlagConvention } from "./style.js";
import { didYouMean, Words } from "./words.js";

/** Without the spellings that take a joined value, which would take many a misspelt flag as well. */
const exactly = (flags: () => Flag[]) => (): Flag[] =>
  flags().map((row) => ({ ...row, names: row.names.filter((name) => !name.endsWith("*")) }));

/** Each list of tables is tried in order. A command line that is no peer's may use the flags of all. */
const LAYERS: Readonly<Record<FlagConvention, readonly (() => Flag[])[]>> = {
  plain: [commonFlags, () => [...glslangFlags(), ...exactly(glslcFlags)(), ...exactly(dxcFlags)()]],
  "dxc-like": [() => [...dxcFlags(), ...commonFlags()], exactly(() => [...glslangFlags(), ...glslcFlags()])],
  glslang: [() => [...glslangFlags(), ...commonFlags()]],
  glslc: [() => [...glslcFlags(), ...commonFlags()]],
  dxc: [() => [...dxcFlags(), ...commonFlags()]],
};

const DEEPEST_RESPONSE_FILE = 16;

// Built on first use, since a command needs only one or two.
const tables = new Map<() => Flag[], FlagTable>();

function tableOf(flags: () => Flag[]): FlagTable {
  return tables.get(flags) ?? remember(tables, flags, new FlagTable(flags()));
}

/** `shared` are the flags that were given beside `--batch`. They count as the last of each command line. */
export function parseCommand(argv: readonly string[], cwd: string, shared?: SharedFlags): Command {
  const flagFiles = new Map<string, string>();
  const words = expandResponseFiles(argv, cwd, flagFiles, 0);
  const convention = conventionOf(words);
  const command = new Command(convention === "dxc-like" ? "plain" : convention, flagFiles);
  applyFlags(command, words, convention, cwd);
  if (shared) applyShared(command, shared);
  const { shifts, registers, options, output } = command;
  if (shifts.length + registers.length > 0) command.rule("bindings", { shifts, registers });
  if (output?.endsWith(".wgsl")) options.emit ??= "wgsl";
  return command;
}

export interface SharedFlags {
  readonly argv: readonly string[];
  readonly cwd: string;
}

function applyShared(command: Command, { argv, cwd }: SharedFlags): void {
  const { includeFolders, reflectionFile, depfile } = command;
  const ownFolders = includeFolders.length;
  const words = expandResponseFiles(argv, cwd, command.flagFiles, 0);
  applyFlags(command, words, conventionOf(words), cwd);
  // Their paths start from where the batch was run, not from each entry's folder.
  for (let i = ownFolders; i < includeFolders.length; i++) includeFolders[i] = locate(cwd, includeFolders[i]);
  if (command.reflectionFile && command.reflectionFile !== reflectionFile)
    command.reflectionFile = locate(cwd, command.reflectionFile);
  if (typeof command.depfile === "string" && command.depfile !== depfile)
    command.depfile = locate(cwd, command.depfile);
}

function applyFlags(command: Command, argv: readonly string[], convention: FlagConvention, cwd: string): void {
  const layers = LAYERS[convention];
  const takesSlashes = convention === "dxc" || convention === "dxc-like";
  const firstTable = tableOf(layers[0]);
  const find = (word: string): ReturnType<FlagTable["find"]> => {
    // An exact spelling in a later table is better than a prefix in an earlier one.
    const first = firstTable.find(word);
    if (layers.length === 1 || first?.name === word) return first;
    const second = tableOf(layers[1]).find(word);
    return second?.name === word ? second : (first ?? second);
  };
  const words = new Words(argv);
  while (words.peek() !== undefined) {
    const word = words.text();
    let found = word[0] === "-" ? find(word) : undefined;
    if (takesSlashes && word[0] === "/") {
      found = find(`-${word.slice(1)}`);
      if (found && existsSync(locate(cwd, word))) found = undefined;
    }
    if (found) {
      words.flag = found.name;
      words.joined = found.joined;
      found.row.apply(command, words);
    } else if (word[0] === "-" && word !== "-") {
      const known = layers.flatMap((flags) => [...tableOf(flags).names()]);
      throw new Failure(`unknown flag '${word}'${didYouMean(word.split("=")[0], known) || " (see --help)"}`);
    } else command.addInput(word);
  }
}

function expandResponseFiles(
  argv: readonly string[],
  cwd: string,
  read: Map<string, string>,
  depth: number,
): readonly string[] {
  if (!argv.some((word) => word[0] === "@")) return argv;
  if (depth === DEEPEST_RESPONSE_FILE) throw new Failure("response files are nested too deeply");
  return argv.flatMap((word) => {
    if (word[0] !== "@") return word;
    const path = word.slice(1);
    const { text, identity } = withFile("read", `'${path}'`, () => readSource(locate(cwd, path)));
    read.set(identity, path);
    return expandResponseFiles(splitWords(text.replace(/^\s*#.*/gm, "")), cwd, read, depth + 1);
  });
}
