// A flag's row in a table, and the kinds of row that recur.
import type { CompileOptions, Rules } from "../../api/index.js";
import type { Command } from "../command.js";
import { Failure } from "../failure.js";
import type { Words } from "./words.js";

export interface Flag {
  /** Every spelling. One that ends in `*` has its value joined on, as in `-DNAME`; `--name=VALUE` always works. */
  readonly names: readonly string[];
  /** Its operands, as the help shows them. */
  readonly operands: string;
  readonly help: string;
  readonly apply: (command: Command, words: Words) => void;
}

/** `usage` is the spellings, then the operands: `-e --entry-point NAME`. */
export function flag(usage: string, help: string, apply: Flag["apply"]): Flag {
  const parts = usage.split(" ");
  const names = parts.filter((part) => part[0] === "-");
  return { names, operands: parts.slice(names.length).join(" "), help, apply };
}

export function sets(usage: string, help: string, changes: Partial<Command>): Flag {
  return flag(usage, help, (command) => Object.assign(command, changes));
}

export function setsOption(usage: string, help: string, changes: CompileOptions): Flag {
  return flag(usage, help, (command) => Object.assign(command.options, changes));
}

export function setsRule<Group extends keyof Rules>(
  usage: string,
  help: string,
  group: Group,
  changes: NonNullable<Rules[Group]>,
): Flag {
  return flag(usage, help, (command) => command.rule(group, changes));
}

type TextSetting = { [Key in keyof Command]: string extends Command[Key] ? Key : never }[keyof Command];

export function takesText(usage: string, help: string, setting: TextSetting): Flag {
  return flag(usage, help, (command: Record<TextSetting, unknown>, words) => {
    command[setting] = words.text();
  });
}

/** A flag that asks for what we do anyway, or for nothing that changes the output. */
export function accepted(usage: string, help: string): Flag {
  const row: Flag = flag(usage, help, (_, words) => {
    if (row.operands || words.joined) words.text();
  });
  return row;
}

export function refused(usage: string, reason: string): Flag {
  return flag(usage, `Refused: ${reason}.`, (_, words) => {
    throw new Failure(`'${words.flag}' is not supported: ${reason}`);
  });
}

export class FlagTable {
  private readonly exact = new Map<string, Flag>();
  private readonly prefixes: (readonly [string, Flag])[] = [];

  /** Of two flags with one spelling, the earlier wins. */
  constructor(flags: readonly Flag[]) {
    for (const row of flags.toReversed()) {
      for (const name of row.names) {
        if (name.endsWith("*")) this.prefixes.unshift([name.slice(0, -1), row]);
        else this.exact.set(name, row);
      }
    }
    this.prefixes.sort((a, b) => b[0].length - a[0].length);
  }

  names(): Iterable<string> {
    return this.exact.keys();
  }

  find(word: string): { readonly name: string; readonly row: Flag; readonly joined: string | undefined } | undefined {
    const whole = this.exact.get(word);
    if (whole) return { name: word, row: whole, joined: undefined };
    const equals = word.indexOf("=");
    // In `-D=1`, the `=` belongs to a joined value.
    const named = equals > 2 ? this.exact.get(word.slice(0, equals)) : undefined;
    if (named?.operands) return { name: word.slice(0, equals), row: named, joined: word.slice(equals + 1) };
    for (const [name, row] of this.prefixes) {
      // A build script may quote a flag together with its value, as in "-T ps_6_3".
      if (word[1] === name[1] && word.startsWith(name))
        return { name, row, joined: word.slice(name.length).trimStart() || undefined };
    }
    return undefined;
  }
}
