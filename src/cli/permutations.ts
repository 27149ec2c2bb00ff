// `-DQUALITY={1,2,3}`: one build for each combination of values.
import { NONE } from "../base/lists.js";
import type { Command } from "./command.js";
import { Failure } from "./failure.js";

export interface Permutation {
  readonly defines: readonly (readonly [name: string, text: string | null])[];
  /** The macros that vary, with their values here. */
  readonly chosen: readonly (readonly [name: string, text: string])[];
}

const MAX_PERMUTATIONS = 100_000;

export function permutationsOf(command: Command): Permutation[] {
  const { defines, output, style } = command;
  const unvaried: Permutation = { defines, chosen: NONE };
  // To the peers, `-DORIGIN={0,1}` defines an initializer list. It stays one unless the output is a pattern.
  if (style !== "plain" && !output?.includes("{")) return [unvaried];
  const axes = axesOf(command);
  const count = [...axes.values()].reduce((product, values) => product * values.length, 1);
  if (count > MAX_PERMUTATIONS) throw new Failure(`${count} permutations are past the limit of ${MAX_PERMUTATIONS}`);

  let combinations: Permutation["chosen"][] = [[]];
  for (const [name, values] of axes) {
    combinations = combinations.flatMap((chosen) => values.map((value) => [...chosen, [name, value] as const]));
  }
  const fixed = defines.filter(([name]) => !axes.has(name));
  return combinations.map((chosen) => ({ defines: [...fixed, ...chosen], chosen }));
}

/** The flags that would choose it, each after a space. */
export const spellPermutation = ({ chosen }: Permutation): string =>
  chosen.map(([name, value]) => ` -D${name}=${value}`).join("");

/** The values of each macro that varies. */
function axesOf({ defines, output }: Command): Map<string, string[]> {
  const axes = new Map<string, string[]>();
  for (const [name, text] of defines) {
    if (text === null) continue;
    const listed = /^\{([^{}]*,[^{}]*)\}$/.exec(text)?.[1].split(",");
    const isNamed = output === undefined || output === "-" ? listed !== undefined : output.includes(`{${name}}`);
    if (listed && !isNamed)
      throw new Failure(`the permutations of ${name} would share '${output}': put {${name}} in it`);
    // A shell turns an unquoted list into one flag for each value.
    if (isNamed)
      axes.set(name, [...new Set([...(axes.get(name) ?? []), ...(listed ?? [text]).map((value) => value.trim())])]);
  }
  return axes;
}
