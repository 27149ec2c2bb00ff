// Prints a module in the syntax of spirv-dis, which spirv-as takes.
import { halfFromBits } from "../base/bits.js";
import { Op } from "../grammar/enums.generated.js";
import { instructionShape } from "../grammar/names.js";
import { type DecodedModule, decode, type Instruction, type Operand, textOf } from "./decode.js";

const RESULT_WIDTH = 12;

/** The bits of the exponent of a float of each width. */
const EXPONENT_BITS: Readonly<Record<number, number>> = { 16: 5, 32: 8, 64: 11 };

export function printAssembly(words: Uint32Array): string {
  const module = decode(words);
  const printer = new AssemblyPrinter(module);
  const header = [
    "; SPIR-V",
    `; Version: ${module.version >> 16}.${(module.version >> 8) & 0xff}`,
    `; Generator: hlslang; ${module.generator & 0xffff}`,
    `; Bound: ${module.bound}`,
    "; Schema: 0",
  ];
  return `${header.concat(module.instructions.map((instruction) => printer.line(instruction))).join("\n")}\n`;
}

class AssemblyPrinter {
  private readonly names = new Map<number, string>();
  private readonly taken = new Set<string>();

  constructor(private readonly module: DecodedModule) {
    for (const instruction of module.instructions) {
      if (instruction.op === Op.Name) this.giveName(instruction.words[0], textOf(instruction));
      else if (instruction.result !== 0) this.giveName(instruction.result, this.defaultName(instruction));
    }
  }

  line({ op, name, result, type, operands, words }: Instruction): string {
    const head = result === 0 ? " ".repeat(RESULT_WIDTH + 3) : `${`%${this.name(result)}`.padStart(RESULT_WIDTH)} = `;
    const texts = operands.map((operand) => this.operand(operand));
    if (op === Op.SpecConstantOp) texts[0] = instructionShape(words[0]).name;
    return [`${head}Op${name}`].concat(type ? `%${this.name(type)}` : [], texts).join(" ");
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

  private defaultName({ op, name, type, operands, words: [first, second] }: Instruction): string {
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
        return `_ptr_${this.operand(operands[0])}_${this.name(second)}`;
      case Op.ConstantTrue:
      case Op.ConstantFalse:
        return String(op === Op.ConstantTrue);
      case Op.Constant:
        return `${this.name(type)}_${this.operand(operands[0]).replace("-", "n")}`;
      default:
        return "";
    }
  }

  private operand(operand: Operand): string {
    switch (operand.kind) {
      case "id":
        return `%${this.name(operand.value)}`;
      case "number":
        return String(operand.value);
      case "string":
        return `"${operand.text.replace(/["\\]/g, "\\$&")}"`;
      case "name":
      case "extended":
        return operand.text;
      case "mask":
        return operand.names.join("|") || "None";
      case "constant":
        return constantText(this.module.definitions.get(operand.type), operand.words);
    }
  }
}

function constantText(type: Instruction | undefined, words: readonly number[]): string {
  const bits = BigInt(words[0]) | (BigInt(words[1] ?? 0) << 32n);
  if (!type) return String(bits);
  const [width, signed] = type.words;
  if (type.op === Op.TypeFloat) return hexFloat(bits, width) ?? decimalFloat(words, width);
  return String(signed ? BigInt.asIntN(width, bits) : bits);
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
function decimalFloat(words: readonly number[], width: number): string {
  const view = new DataView(new ArrayBuffer(8));
  view.setUint32(0, words[0], true);
  view.setUint32(4, words[1] ?? 0, true);
  if (width !== 32) return String(width === 16 ? halfFromBits(words[0]) : view.getFloat64(0, true));
  const value = view.getFloat32(0, true);
  let digits = 1;
  while (Math.fround(Number(value.toPrecision(digits))) !== value) digits++;
  return String(Number(value.toPrecision(digits)));
}
