// The IR as text, for tests and debugging. Values are numbered in order of appearance, and constants are spelt out.

import { GLSL_BASE, Op } from "../grammar/enums.generated.js";
import { enumerantName, instructionShape } from "../grammar/names.js";
import { type Block, Flow, type Inst, type Opcode } from "./instruction.js";
import type { IrFunction, Module } from "./module.js";
import { isExtended } from "./opcodes.js";

const FLOW_NAMES: Readonly<Record<Flow, string>> = {
  [Flow.If]: "If",
  [Flow.Loop]: "Loop",
  [Flow.Switch]: "Switch",
  [Flow.Region]: "Region",
  [Flow.Exit]: "Exit",
  [Flow.Continue]: "Continue",
  [Flow.Repeat]: "Repeat",
  [Flow.Fallthrough]: "Fallthrough",
  [Flow.ExitUnless]: "ExitUnless",
  [Flow.CounterOf]: "CounterOf",
  [Flow.NonUniform]: "NonUniform",
  [Flow.Coherent]: "Coherent",
  [Flow.Printf]: "Printf",
  [Flow.DebugBreak]: "DebugBreak",
  [Flow.Inline]: "Inline",
  [Flow.InlineValue]: "InlineValue",
};

export function opcodeName(op: Opcode): string {
  if (op in FLOW_NAMES) return FLOW_NAMES[op as Flow];
  return isExtended(op) ? enumerantName("GLSL.std.450", op - GLSL_BASE) : instructionShape(op).name;
}

export function printIr(module: Module): string {
  return module.functions.map((func) => new Printer(({ insts }) => insts).print(func)).join("\n");
}

/** Prints a body that is not assembled, whose blocks have what `contents` gives. */
export function printBody(body: Block, contents: (block: Block) => readonly Inst[]): string {
  return new Printer(contents).print({ name: "draft", params: [], body });
}

class Printer {
  private readonly numbers = new Map<Inst, number>();
  private readonly lines: string[] = [];

  constructor(private readonly contents: (block: Block) => readonly Inst[]) {}

  print(func: Pick<IrFunction, "name" | "params" | "body">): string {
    this.lines.push(`function ${func.name}(${this.list(func.params)})`);
    this.block(func.body, "  ");
    return this.lines.join("\n");
  }

  private block(block: Block, indent: string): void {
    for (const inst of this.contents(block)) {
      const results = inst.type.op === Op.TypeVoid ? inst.results : [inst];
      const words = results.length > 0 ? [this.list(results), "="] : [];
      words.push(opcodeName(inst.op), inst.callee?.name ?? "", inst.target ? opcodeName(inst.target.op) : "");
      words.push(this.list(inst.args), inst.blocks.length === 0 ? inst.literals.join(" ") : "");
      this.lines.push(indent + words.filter(Boolean).join(" "));
      for (const inner of inst.blocks) {
        const labels = [...inner.cases, inner.isDefault ? "default" : "", this.list(inner.params)];
        this.lines.push(`${indent}- ${labels.filter((label) => label !== "").join(" ")}`.trimEnd());
        this.block(inner, `${indent}  `);
      }
    }
  }

  private list(values: readonly Inst[]): string {
    return values.map((value) => this.value(value)).join(", ");
  }

  private value(value: Inst): string {
    if (value.op === Op.Constant) return String(value.value);
    if (value.op === Op.ConstantComposite) return `(${this.list(value.args)})`;
    if (value.op === Op.ConstantNull) return "null";
    if (value.op === Op.Undef) return "undef";
    if (value.op === Op.Variable && value.details?.name) return `@${value.details.name}`;
    if (!this.numbers.has(value)) this.numbers.set(value, this.numbers.size + 1);
    return `%${this.numbers.get(value)}`;
  }
}
