// Prints a module in the syntax of spirv-dis, which spirv-as takes.
import { halfFromBits } from "../base/bits.js";
import { Op } from "../grammar/enums.generated.js";
import { enumerantName, instructionShape } from "../grammar/names.js";
import { DecodedModule, type Instruction, type OperandStyle, stringIn } from "./decode.js";

const RESULT_WIDTH = 15;

/** The bits of the exponent of a float of each width. */
const EXPONENT_BITS: Readonly<Record<number, number>> = { 16: 5, 32: 8, 64: 11 };

export function printAssembly(words: Uint32Array): string {
  const [, version, generator, bound] = words;
  const module = new DecodedModule(words);
  const printer = new AssemblyPrinter(module);
  return `; SPIR-V
; Version: ${version >> 16}.${(version >> 8) & 0xff}
; Generator: hlslang; ${generator & 0xffff}
; Bound: ${bound}
; Schema: 0
${module.instructions.map((instruction) => printer.line(instruction)).join("")}`;
}

class AssemblyPrinter implements OperandStyle {
  private readonly names = new Map<number, string>();
  private readonly taken = new Set<string>();

  constructor(private readonly module: DecodedModule) {
    for (const instruction of module.instructions) {
      if (instruction.op === Op.Name) this.giveName(instruction.words[0], stringIn(instruction.words, 1));
      else if (instruction.result !== 0) this.giveName(instruction.result, this.defaultName(instruction));
    }
  }

  line(instruction: Instruction): string {
    const { op, name, result, type, words } = instruction;
    const texts = this.module.operands(instruction, this);
    if (op === Op.SpecConstantOp) texts[0] = instructionShape(words[0]).name;
    if (type) texts.unshift(this.id(type));
    return `${(result ? `${this.id(result)} = ` : "").padStart(RESULT_WIDTH)}Op${[name, ...texts].join(" ")}\n`;
  }

  id(id: number): string {
    return `%${this.name(id)}`;
  }

  string(text: string): string {
    return `"${text.replace(/["\\]/g, "\\$&")}"`;
  }

  mask(names: readonly string[]): string {
    return names.join("|") || "None";
  }

  extended(name: string): string {
    return name;
  }

  literal(words: Uint32Array, type: Instruction | undefined): string {
    const bits = BigInt(words[0]) | (BigInt(words[1] ?? 0) << 32n);
    if (!type) return String(bits);
    const [width, signed] = type.words;
    if (type.op === Op.TypeFloat) return hexFloat(bits, width) ?? decimalFloat(words, width);
    return String(signed ? BigInt.asIntN(width, bits) : bits);
  }

  private name(id: number): string {
    return this.names.get(id) ?? String(id);
  }

  private giveName(id: number, text: string): void {
    if (text === "" || this.names.has(id)) return;
    let name = text.replace(/\W/g, "_").replace(/^\d/, "_$&");
    while (this.taken.has(name)) name += `_${id}`;
    this.taken.add(name);
    this.names.set(id, name);
  }

  private defaultName({ op, name, type, words }: Instruction): string {
    const [first, second] = words;
    switch (op) {
      case Op.TypeVoid:
      case Op.TypeBool:
        return name.slice("Type".length).toLowerCase();
      case Op.TypeInt:
        return (second ? "" : "u") + (first === 32 ? "int" : first === 16 ? "short" : "long");
      case Op.TypeFloat:
        return first === 32 ? "float" : first === 16 ? "half" : "double";
      case Op.TypeVector:
      case Op.TypeMatrix:
        return `${op === Op.TypeVector ? "v" : "mat"}${second}${this.name(first)}`;
      case Op.TypePointer:
        return `_ptr_${enumerantName("StorageClass", first)}_${this.name(second)}`;
      case Op.ConstantTrue:
      case Op.ConstantFalse:
        return String(op === Op.ConstantTrue);
      case Op.Constant:
        return `${this.name(type)}_${this.literal(words, this.module.definitions[type]).replace("-", "n")}`;
      default:
        return "";
    }
  }
}

/** For the values that have no decimal that spirv-as takes: infinities, NaNs and subnormals. */
function hexFloat(bits: bigint, width: number): string | undefined {
  const exponentBits = EXPONENT_BITS[width];
  const fractionBits = width - 1 - exponentBits;
  const fraction = BigInt.asUintN(fractionBits, bits);
  const exponent = Number(BigInt.asUintN(exponentBits, bits >> BigInt(fractionBits)));
  const bias = 2 ** (exponentBits - 1) - 1;
  const sign = bits >> BigInt(width - 1) ? "-" : "";
  if (exponent === 0 && fraction === 0n) return `${sign}0`;
  if (exponent !== 0 && exponent !== 2 * bias + 1) return undefined;
  const digits = Math.ceil(fractionBits / 4);
  const hex = (fraction << BigInt(digits * 4 - fractionBits)).toString(16).padStart(digits, "0");
  return exponent === 0 ? `${sign}0x0.${hex}p${1 - bias}` : `${sign}0x1.${hex}p+${bias + 1}`;
}

/** The shortest decimal that reads back as the same value. */
function decimalFloat(words: Uint32Array, width: number): string {
  const { buffer } = words.slice();
  if (width !== 32) return String(width === 16 ? halfFromBits(words[0]) : new Float64Array(buffer)[0]);
  const [value] = new Float32Array(buffer);
  let digits = 1;
  while (Math.fround(Number(value.toPrecision(digits))) !== value) digits++;
  return String(Number(value.toPrecision(digits)));
}
