// The binding flags that glslang and glslc share, each of which may name a stage first.
import type { Stage } from "../../api/index.js";
import type { ShiftClass } from "../../base/dialect/bindings.js";
import type { Command } from "../command.js";
import { stageNamed } from "../stages.js";
import { type Flag, flag } from "./flag.js";
import type { Words } from "./words.js";

function optionalStage(words: Words): Stage | undefined {
  const stage = stageNamed(words.peek());
  if (stage === undefined || stage === "library") return undefined;
  words.text();
  return stage;
}

/** One number shifts every set. Pairs of numbers each shift one set. */
export function shiftFlag(names: string, what: string, of: ShiftClass): Flag {
  return flag(`${names} [STAGE] N [SET]...`, `Add N to the bindings of ${what}.`, (command, words) => {
    const stage = optionalStage(words);
    do {
      const by = words.number();
      command.shifts.push({ of, by, set: words.hasNumber() ? words.number() : undefined, stage });
    } while (words.hasNumber());
  });
}

export function resourceSetBinding(command: Command, words: Words): void {
  const stage = optionalStage(words);
  if (words.hasNumber()) {
    command.stageSets.push({ stage, set: words.number() });
    return;
  }
  do {
    const register = words.text().toLowerCase();
    command.registers.push({ register, space: undefined, set: words.number(), binding: words.number(), stage });
  } while (/^[a-z]\d+$/i.test(words.peek() ?? "") && words.hasNumber(1));
}
