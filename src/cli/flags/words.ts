import { closestWord } from "../../base/suggest.js";
import { Failure } from "../failure.js";

export function didYouMean(word: string, candidates: Iterable<string>): string {
  const closest = closestWord(word, candidates);
  return closest === undefined ? "" : `; did you mean '${closest}'?`;
}

/** The rest of a command line, from which a flag takes its operands. */
export class Words {
  /** The flag that is being read. */
  flag = "";
  /** A value that was joined to it. */
  joined: string | undefined = undefined;
  private next = 0;

  constructor(private readonly words: readonly string[]) {}

  peek(ahead = 0): string | undefined {
    return this.joined ?? this.words[this.next + ahead];
  }

  text(): string {
    const word = this.joined ?? this.words[this.next++];
    this.joined = undefined;
    if (word === undefined) throw new Failure(`'${this.flag}' needs a value`);
    return word;
  }

  hasNumber(ahead = 0): boolean {
    return /^\d{1,10}$/.test(this.peek(ahead) ?? "");
  }

  number(): number {
    const valid = this.hasNumber();
    const word = this.text();
    if (!valid || Number(word) > 0xffffffff) throw new Failure(`'${this.flag}' needs a whole number, not '${word}'`);
    return Number(word);
  }

  oneOf<Choice extends string>(choices: readonly Choice[]): Choice {
    const word = this.text();
    return choices.find((each) => each === word) ?? this.refuse(word, choices);
  }

  keyOf<Key extends string, Meaning>(table: Readonly<Record<Key, Meaning>>): Meaning {
    const word = this.text();
    return Object.hasOwn(table, word) ? table[word as Key] : this.refuse(word, Object.keys(table));
  }

  private refuse(word: string, choices: readonly string[]): never {
    throw new Failure(`'${this.flag}' cannot be '${word}': it takes ${choices.join(", ")}${didYouMean(word, choices)}`);
  }
}
