// A seeded, well-typed compute shader, and the values that it must write. The evaluator shares no code with src/.

import { Dice, times } from "./dice.js";
import { Expressions, INPUT_COUNT } from "./expressions.js";
import { pack } from "./layout.js";
import { FIRST_CHOSEN, RESOURCE_DECLARATIONS, TABLE_COUNT, TABLE_LENGTH } from "./resources.js";
import { blockText, OUTPUT_COUNT, runBlock, Statements } from "./statements.js";
import {
  array,
  bitFields,
  declaration,
  FLOAT,
  INT,
  matrix,
  narrowed,
  SCALARS,
  struct,
  UINT,
  vector,
  WRAP,
  zero,
} from "./types.js";

const SCRATCH = { name: "Scratch", type: array("", UINT, 4), global: true, neverWhole: true };
const HEADER = `StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<uint> Out : register(u1);
RWStructuredBuffer<uint> Scratch : register(u2);
${RESOURCE_DECLARATIONS}`;
/** Enough for two elements of the largest type, in any layout. */
const STORAGE_WORDS = 8192;

export class RandomProgram {
  names = 0;
  types = [];
  globals = [];
  functions = [];

  /** Variables that live in buffers, each with the `words` that it starts with. */
  stored = [];

  /** Unless it `knowsPacking`, the program reads no struct from a buffer but one that it has written or zeroed. */
  constructor(seed, knowsPacking) {
    const dice = new Dice(seed);
    this.dice = dice;
    this.inputs = times(INPUT_COUNT, () => (dice.chance(70) ? dice.below(12) - 3 : dice.below(2 ** 32) | 0));
    // A few types, used often, let expressions find variables.
    this.palette = [INT, FLOAT, UINT, ...times(3, () => this.numericType())];
    this.tables = times(TABLE_COUNT, () => times(TABLE_LENGTH, () => dice.below(40) - 8));
    times(dice.below(5), () => this.addType());
    if (dice.chance(50)) this.addStorage();
    // WebGPU promises only eight storage buffers.
    if (knowsPacking) times(dice.below(3 - this.stored.length), () => this.addInput());
    times(dice.below(3), () => this.addGlobal());
    times(dice.below(4), () => this.addFunction());
    const statements = this.statementsFor([], undefined, false);
    this.main = [statements.declare(), ...statements.block(3, 3 + dice.below(4))];
    this.main.push(...statements.scope.variables.map((variable) => statements.observe(0, variable)));
  }

  newName(prefix) {
    return prefix + this.names++;
  }

  anyType() {
    return this.dice.pick(this.palette);
  }

  numericType() {
    const { dice } = this;
    if (dice.chance(25)) return matrix(dice.chance(80) ? FLOAT : INT, 2 + dice.below(2), 2 + dice.below(2));
    return vector(dice.pick([...SCALARS, FLOAT]), 1 + dice.below(4));
  }

  addType() {
    const name = this.newName("T");
    const count = 2 + this.dice.below(2);
    const { dice } = this;
    // Half of the members are of the latest type, so that types nest.
    const member = () => (dice.chance(50) ? this.palette.at(-1) : this.anyType());
    const makers = [
      () => array(name, member(), count),
      () => struct(name, times(count, member)),
      () => struct(name, times(count, member)),
      () =>
        bitFields(
          name,
          times(count, () => dice.pick([INT, UINT])),
          times(count, () => 1 + dice.below(10)),
        ),
    ];
    const type = dice.pick(makers)();
    this.types.push(type);
    this.palette.push(type);
  }

  /** A struct for a buffer to hold. */
  addBlockType() {
    const type = struct(this.newName("T"), [this.anyType(), this.palette.at(-1), this.anyType()]);
    this.types.push(type);
    return type;
  }

  addStorage() {
    const [name, type] = [this.newName("s"), this.addBlockType()];
    const declared = `RWStructuredBuffer<${type.name}> ${name} : register(u${20 + this.stored.length});`;
    const words = new Uint32Array(STORAGE_WORDS);
    this.stored.push({ name, text: `${name}[1]`, type, global: true, declared, value: zero(type), words });
  }

  addInput() {
    const { dice } = this;
    const [name, type] = [this.newName("c"), this.addBlockType()];
    const anyValue = (of) =>
      of.parts?.map((part, i) => narrowed(of, i, anyValue(part))) ?? WRAP[of.name](dice.below(40) - 8);
    const value = anyValue(type);
    const [isConstant, slot] = [dice.chance(50), 20 + this.stored.length];
    const words = Uint32Array.from([
      ...(isConstant ? [] : pack(type, zero(type), false)),
      ...pack(type, value, isConstant),
    ]);
    const declared = isConstant
      ? `ConstantBuffer<${type.name}> ${name} : register(b${slot});`
      : `StructuredBuffer<${type.name}> ${name} : register(t${slot});`;
    const text = isConstant ? name : `${name}[1]`;
    this.stored.push({ name, text, type, global: true, readOnly: true, declared, value, words });
  }

  addGlobal() {
    const type = this.anyType();
    const start =
      this.dice.chance(70) &&
      new Expressions(this.dice, { variables: [], functions: [], isInitializer: true }).initializer(type);
    const readOnly = start && this.dice.chance(30);
    this.globals.push({ name: this.newName("g"), type, global: true, start, readOnly });
  }

  statementsFor(parameters, result, pure) {
    const variables = [SCRATCH, ...this.stored, ...this.globals, ...parameters];
    return new Statements(this, { variables, functions: [...this.functions], result, pure, jumps: [] });
  }

  addFunction() {
    const { dice } = this;
    const pure = dice.chance(40);
    const result = pure || dice.chance(60) ? this.anyType() : undefined;
    const direction = () => (pure ? "in" : dice.pick(["in", "inout", "inout", "out"]));
    const parameters = times(dice.below(4), () => ({
      name: this.newName("p"),
      type: this.anyType(),
      direction: direction(),
    }));
    const statements = this.statementsFor(parameters, result, pure);
    const resets = parameters.filter((each) => each.direction === "out").map((each) => statements.reset(each));
    const body = [...resets, ...statements.block(2), { ...statements.leave(), essential: true }];
    const run = (caller, values) => {
      const frame = { ...caller, locals: new Map(parameters.map(({ name }, i) => [name, values[i]])) };
      runBlock(body, frame);
      return frame;
    };
    this.functions.push({ name: this.newName("f"), parameters, result, pure, body, run });
  }

  /** What is not used is left out, so that a reduced program is short. */
  source() {
    const definition = ({ name, parameters, result, body }) => {
      const list = parameters.map((each) => `${each.direction} ${each.type.name} ${each.name}`).join(", ");
      return `${result?.name ?? "void"} ${name}(${list}) ${blockText(body)}`;
    };
    const global = ({ name, type, start, readOnly }) =>
      `static ${readOnly ? "const " : ""}${type.name} ${name}${start ? ` = ${start.text}` : ""};`;
    const parts = [
      ...this.types.map((each) => [each.name, declaration(each)]),
      ...this.stored.map((each) => [each.name, each.declared]),
      ...this.globals.map((each) => [each.name, global(each)]),
      ...this.functions.map((each) => [each.name, definition(each)]),
    ];
    const main = `[numthreads(1, 1, 1)]\nvoid main() ${blockText(this.main)}\n`;
    const isUsed = (name, rest) => mentions(rest, name) || this.stored.some((each) => each.name === name);
    const used = parts.reduceRight((rest, [name, text]) => (isUsed(name, rest) ? `${text}\n${rest}` : rest), main);
    return `${HEADER}\n${used}`;
  }

  buffers() {
    return {
      ...Object.fromEntries(this.tables.map((table, i) => [`Tables[${i}]`, Int32Array.from(table)])),
      ...Object.fromEntries(this.stored.map(({ name, words }) => [name, words])),
      In: Int32Array.from(this.inputs),
      Out: new Uint32Array(OUTPUT_COUNT),
      Scratch: new Uint32Array(4),
    };
  }

  expected() {
    const globals = new Map([[SCRATCH.name, zero(SCRATCH.type)]]);
    for (const { name, value } of this.stored) globals.set(name, value);
    const frame = {
      inputs: this.inputs,
      tables: this.tables,
      chosen: [...FIRST_CHOSEN],
      outputs: times(OUTPUT_COUNT, () => 0),
      globals,
      locals: new Map(),
    };
    for (const { name, type, start } of this.globals) globals.set(name, start ? start.value(frame) : zero(type));
    runBlock(this.main, frame);
    return { In: this.inputs, Out: frame.outputs, Scratch: globals.get(SCRATCH.name) };
  }

  /** Removes every statement that `stillFails` can do without. */
  async reduce(stillFails) {
    const prune = async (block) => {
      let removed = false;
      for (let i = block.length - 1; i >= 0; i--) {
        const [statement] = block.splice(i, 1);
        const isNeeded = statement.essential || (statement.declares && mentions(blockText(block), statement.declares));
        if (isNeeded || !(await stillFails())) {
          block.splice(i, 0, statement);
          for (const inner of statement.blocks) removed = (await prune(inner)) || removed;
        } else removed = true;
      }
      return removed;
    };
    const bodies = [this.main, ...this.functions.map(({ body }) => body)];
    for (let removed = true; removed; ) {
      removed = false;
      for (const body of bodies) removed = (await prune(body)) || removed;
    }
  }
}

const mentions = (text, names) => new RegExp(`\\b(${names})\\b`).test(text);
