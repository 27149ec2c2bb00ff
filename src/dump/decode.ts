// Splits SPIR-V words into instructions and their operands, for the two text forms.
import { Decoration, MemoryAccess, Op } from "../grammar/enums.generated.js";
import { type EnumerantKind, enumerantName, instructionShape, isNameTable, tableOf } from "../grammar/names.js";

export interface Instruction {
  readonly op: Op;
  /** Without `Op`. */
  readonly name: string;
  /** Each 0 if it has none. */
  readonly type: number;
  readonly result: number;
  /** The letters and the words of the operands. */
  readonly letters: string;
  readonly words: Uint32Array;
}

/** How a text form writes each kind of operand. */
export interface OperandStyle {
  id(id: number): string;
  string(text: string): string;
  /** Gets the names of the bits that are set. */
  mask(names: readonly string[]): string;
  /** An instruction of an extended set. */
  extended(name: string, number: number): string;
  literal(words: Uint32Array, type: Instruction | undefined): string;
}

const HEADER_WORDS = 5;

/** For each mask, the operands that may follow it. */
const AFTER_MASK: Partial<Record<EnumerantKind, string>> = {
  ImageOperands: "i*",
  LoopControl: "n*",
  MemoryAccess: "i*",
  SelectionControl: "",
  FPFastMathMode: "",
  CooperativeMatrixOperands: "",
  FunctionControl: "",
};

/** The decorations whose one operand has a name. */
const DECORATION_OPERANDS: ReadonlyMap<Decoration, EnumerantKind> = new Map([
  [Decoration.BuiltIn, "BuiltIn"],
  [Decoration.FPRoundingMode, "FPRoundingMode"],
  [Decoration.FPFastMathMode, "FPFastMathMode"],
]);

export class DecodedModule {
  readonly instructions: Instruction[] = [];
  /** By their results. */
  readonly definitions: Instruction[] = [];

  constructor(module: Uint32Array) {
    for (let at = HEADER_WORDS, end = at; at < module.length; at = end) {
      end += module[at] >>> 16 || 1;
      const op = module[at++] & 0xffff;
      const { name, operands } = instructionShape(op);
      const type = operands.includes("t") ? module[at++] : 0;
      const result = operands.includes("r") ? module[at++] : 0;
      const letters = operands.replace(/[tr]/g, "");
      const instruction = { op, name, type, result, letters, words: module.subarray(at, end) };
      this.instructions.push(instruction);
      if (result) this.definitions[result] = instruction;
    }
  }

  /** The text of each operand. */
  operands(instruction: Instruction, style: OperandStyle): string[] {
    return new OperandReader(instruction, this.definitions, style).read(instruction.letters);
  }
}

function stringBytes(words: Uint32Array, at: number): Uint8Array {
  const bytes = new Uint8Array(words.buffer, words.byteOffset, words.byteLength).subarray(at * 4);
  return bytes.subarray(0, bytes.indexOf(0));
}

/** The string that starts at the word `at`. */
export const stringIn = (words: Uint32Array, at: number): string => new TextDecoder().decode(stringBytes(words, at));

class OperandReader {
  private readonly texts: string[] = [];
  private at = 0;

  constructor(
    private readonly instruction: Instruction,
    private readonly definitions: readonly (Instruction | undefined)[],
    private readonly style: OperandStyle,
  ) {}

  read(letters: string): string[] {
    const { style, texts } = this;
    const { words, type } = this.instruction;
    for (let i = 0; i < letters.length && this.at < words.length; i++) {
      if (letters[i] === "*") i--;
      const letter = letters[i];
      if (letter === "i") texts.push(style.id(words[this.at++]));
      else if (letter === "n") this.readNumber(words[this.at++]);
      else if (letter === "c") this.readLiteral(type);
      else if (letter === "s") {
        texts.push(style.string(stringIn(words, this.at)));
        this.at += (stringBytes(words, this.at).length >> 2) + 1;
      } else if (letter === "p") {
        this.readLiteral(this.definitions[words[0]]?.type ?? 0);
        this.read("i");
        i--;
      } else this.readEnumerant(tableOf(letter));
    }
    return texts;
  }

  private readNumber(value: number): void {
    const { op, words } = this.instruction;
    const imported = op === Op.ExtInst && this.definitions[words[0]];
    const set = imported ? stringIn(imported.words, 0) : "";
    this.texts.push(isNameTable(set) ? this.style.extended(enumerantName(set, value), value) : String(value));
    if (op === Op.SpecConstantOp && this.at === 1) this.read(instructionShape(value).operands.slice(2));
  }

  private readLiteral(typeId: number): void {
    const type = this.definitions[typeId];
    const start = this.at;
    this.at += type?.words[0] === 64 ? 2 : 1;
    this.texts.push(this.style.literal(this.instruction.words.subarray(start, this.at), type));
  }

  private readEnumerant(table: EnumerantKind): void {
    const { op, words } = this.instruction;
    const value = words[this.at++];
    const afterMask = AFTER_MASK[table];
    const operandTable = DECORATION_OPERANDS.get(value);
    const nameOf = (number: number): string => enumerantName(table, number);
    this.texts.push(afterMask === undefined ? nameOf(value) : this.style.mask(setBits(value).map(nameOf)));
    if (table === "MemoryAccess" && value & MemoryAccess.Aligned) this.read("n");
    if (table !== "Decoration" && table !== "ExecutionMode") this.read(afterMask ?? "");
    else if (table === "Decoration" && operandTable) this.readEnumerant(operandTable);
    else if (table === "Decoration" && value === Decoration.LinkageAttributes) {
      this.read("s");
      this.readEnumerant("LinkageType");
    } else if (op === Op.DecorateString || op === Op.MemberDecorateString) this.read("s*");
    else this.read(op === Op.DecorateId || op === Op.ExecutionModeId ? "i*" : "n*");
  }
}

function setBits(mask: number): number[] {
  const bits: number[] = [];
  for (let bit = 1; bit <= mask; bit *= 2) if (mask & bit) bits.push(bit);
  return bits;
}
