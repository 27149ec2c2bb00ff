// Splits SPIR-V words into instructions and their operands, for the two text forms.
import { Decoration, MemoryAccess, Op } from "../grammar/enums.generated.js";
import { enumerantName, instructionShape, isNameTable, type NameTable, tableOf } from "../grammar/names.js";

export type Operand =
  | { readonly kind: "id" | "number"; readonly value: number }
  | { readonly kind: "string" | "name"; readonly text: string }
  /** The names of the bits that are set. */
  | { readonly kind: "mask"; readonly names: readonly string[] }
  /** The number of an instruction in an extended set. */
  | { readonly kind: "extended"; readonly value: number; readonly text: string }
  /** A literal of the type with that id. */
  | { readonly kind: "constant"; readonly type: number; readonly words: readonly number[] };

export interface Instruction {
  readonly op: Op;
  /** Without `Op`. */
  readonly name: string;
  /** Each 0 if it has none. */
  readonly type: number;
  readonly result: number;
  readonly operands: readonly Operand[];
  /** The words of the operands. */
  readonly words: Uint32Array;
}

export interface DecodedModule {
  readonly version: number;
  readonly generator: number;
  readonly bound: number;
  readonly instructions: readonly Instruction[];
  readonly definitions: ReadonlyMap<number, Instruction>;
}

const HEADER_WORDS = 5;

/** For each mask, the operands that may follow it. */
const AFTER_MASK: Partial<Record<NameTable, string>> = {
  ImageOperands: "i*",
  LoopControl: "n*",
  MemoryAccess: "i*",
  SelectionControl: "",
  FunctionControl: "",
};

export function decode(words: Uint32Array): DecodedModule {
  const instructions: Instruction[] = [];
  const definitions = new Map<number, Instruction>();
  for (let at = HEADER_WORDS; at < words.length; ) {
    const end = at + Math.max(words[at] >>> 16, 1);
    const instruction = new Decoder(words[at] & 0xffff, words.subarray(at + 1, end), definitions).read();
    instructions.push(instruction);
    if (instruction.result) definitions.set(instruction.result, instruction);
    at = end;
  }
  return { version: words[1], generator: words[2], bound: words[3], instructions, definitions };
}

/** The text of the instruction's string operand. */
export function textOf(instruction: Instruction | undefined): string {
  const operand = instruction?.operands.find(({ kind }) => kind === "string");
  return operand?.kind === "string" ? operand.text : "";
}

class Decoder {
  private readonly operands: Operand[] = [];
  private at = 0;
  private type = 0;

  constructor(
    private readonly op: Op,
    private readonly words: Uint32Array,
    private readonly definitions: ReadonlyMap<number, Instruction>,
  ) {}

  read(): Instruction {
    const { op, words, operands } = this;
    const { name, operands: letters } = instructionShape(op);
    if (letters.includes("t")) this.type = words[this.at++];
    const result = letters.includes("r") ? words[this.at++] : 0;
    const first = this.at;
    this.readAll(letters.slice(first));
    return { op, name, type: this.type, result, operands, words: words.subarray(first) };
  }

  private readAll(letters: string): void {
    for (let i = 0; i < letters.length && this.at < this.words.length; i++) {
      if (letters[i] === "*") i--;
      this.readOne(letters[i]);
    }
  }

  private readOne(letter: string): void {
    if (letter === "i") this.operands.push({ kind: "id", value: this.words[this.at++] });
    else if (letter === "n") this.readNumber();
    else if (letter === "s") this.readString();
    else if (letter === "c") this.readConstant(this.type);
    else if (letter === "p") this.readCases();
    else this.readEnumerant(tableOf(letter));
  }

  private readNumber(): void {
    const value = this.words[this.at++];
    const set = this.op === Op.ExtInst ? textOf(this.definitions.get(this.words[2])) : "";
    if (isNameTable(set)) this.operands.push({ kind: "extended", value, text: enumerantName(set, value) });
    else this.operands.push({ kind: "number", value });
    if (this.op === Op.SpecConstantOp && this.operands.length === 1)
      this.readAll(instructionShape(value).operands.slice(2));
  }

  private readString(): void {
    const bytes: number[] = [];
    for (let ended = false; !ended && this.at < this.words.length; this.at++) {
      for (let shift = 0; shift < 32 && !ended; shift += 8) {
        const byte = (this.words[this.at] >>> shift) & 0xff;
        ended = byte === 0;
        if (!ended) bytes.push(byte);
      }
    }
    this.operands.push({ kind: "string", text: new TextDecoder().decode(Uint8Array.from(bytes)) });
  }

  private readConstant(type: number): void {
    const length = this.definitions.get(type)?.words[0] === 64 ? 2 : 1;
    this.operands.push({ kind: "constant", type, words: Array.from(this.words.subarray(this.at, this.at + length)) });
    this.at += length;
  }

  private readCases(): void {
    while (this.at < this.words.length) {
      this.readConstant(this.definitions.get(this.words[0])?.type ?? 0);
      this.readOne("i");
    }
  }

  private readEnumerant(table: NameTable): void {
    const value = this.words[this.at++];
    const afterMask = AFTER_MASK[table];
    if (afterMask === undefined) this.operands.push({ kind: "name", text: enumerantName(table, value) });
    else this.operands.push({ kind: "mask", names: setBits(value).map((bit) => enumerantName(table, bit)) });
    if (table === "MemoryAccess" && value & MemoryAccess.Aligned) this.readNumber();
    if (table === "Decoration") this.readParameters(value);
    else if (table === "ExecutionMode") this.readAll(this.op === Op.ExecutionModeId ? "i*" : "n*");
    else this.readAll(afterMask ?? "");
  }

  private readParameters(decoration: Decoration): void {
    if (decoration === Decoration.BuiltIn) this.readEnumerant("BuiltIn");
    else if (decoration === Decoration.LinkageAttributes) {
      this.readString();
      this.readEnumerant("LinkageType");
    } else if (this.op === Op.DecorateString || this.op === Op.MemberDecorateString) this.readAll("s*");
    else this.readAll(this.op === Op.DecorateId ? "i*" : "n*");
  }
}

function setBits(mask: number): number[] {
  const bits: number[] = [];
  for (let bit = 1; bit <= mask; bit *= 2) if (mask & bit) bits.push(bit);
  return bits;
}
