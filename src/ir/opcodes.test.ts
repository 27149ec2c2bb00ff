import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Op } from "../grammar/enums.generated.js";
import { Effect, OPCODE_ROWS } from "./opcode-table.js";
import { effectOf, hasRow, hasTrait } from "./opcodes.js";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

/** The members of an enum, which does not exist at run time, from its source. */
function membersOf(name, path) {
  const body = new RegExp(`enum ${name} \\{(.*?)\\n\\}`, "s").exec(read(path))[1];
  return [...body.matchAll(/^ {2}(\w+)\b.*,$/gm)].map((match) => `${name}.${match[1]}`);
}

test("every instruction of the IR's own and of GLSL.std.450 has a row", () => {
  const listed = new Set(read("./opcode-table.ts").match(/\w+\.\w+/g));
  const all = [...membersOf("Flow", "./instruction.ts"), ...membersOf("Glsl", "../grammar/enums.generated.ts")];
  expect(all).toEqual(expect.arrayContaining(["Flow.If", "Flow.Exit", "Glsl.NClamp"]));
  expect(all.filter((name) => !listed.has(name))).toEqual([]);
});

test("no opcode has two rows", () => {
  const opcodes = OPCODE_ROWS.flatMap(([, , row]) => row);
  expect(opcodes.filter((op, i) => opcodes.indexOf(op) !== i)).toEqual([]);
  expect(OPCODE_ROWS.length).toBeLessThan(256);
});

test("an opcode without a row writes memory and has no traits", () => {
  expect(hasRow(Op.IAddCarry)).toBe(false);
  expect(effectOf(Op.IAddCarry)).toBe(Effect.Writes);
  expect(hasTrait(Op.IAddCarry, -1)).toBe(false);
});
