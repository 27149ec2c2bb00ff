// A seeded, well-typed compute shader, and the values that it must write. The evaluator shares no code with src/.
import { Dice, times } from "./dice.js";
import { Expressions, INPUT_COUNT } from "./expressions.js";
import { blockText, OUTPUT_COUNT, runBlock, Statements } from "./statements.js";
import { array, declaration, FLOAT, INT, matrix, SCALARS, struct, UINT, vector, zero } from "./types.js";

const SCRATCH = { name: "Scratch", type: array("", UINT, 4), global: true, neverWhole: true };
const HEADER = `StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<uint> Out : register(u1);
RWStructuredBuffer<uint> Scratch : register(u2);`;

export class RandomProgram {
  names = 0;
  types = [];
  globals = [];
  functions = [];

  constructor(seed) {
    const dice = new Dice(seed);
    this.dice = dice;
    this.inputs = times(INPUT_COUNT, () => (dice.chance(70) ? dice.below(12) - 3 : dice.below(2 ** 32) | 0));
    // A few types, used often, let expressions find variables.
    this.palette = [INT, FLOAT, UINT, ...times(3, () => this.numericType())];
    times(dice.below(4), () => this.addType());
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
    const type = this.dice.chance(50)
      ? array(name, this.anyType(), count)
      : struct(
          name,
          times(count, () => this.anyType()),
        );
    this.types.push(type);
    this.palette.push(type);
  }

  addGlobal() {
    const type = this.anyType();
    const start =
      this.dice.chance(70) && new Expressions(this.dice, { variables: [], functions: [] }).initializer(type);
    const readOnly = start && this.dice.chance(30);
    this.globals.push({ name: this.newName("g"), type, global: true, start, readOnly });
  }

  statementsFor(parameters, result, pure) {
    const variables = [SCRATCH, ...this.globals, ...parameters];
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
      ...this.globals.map((each) => [each.name, global(each)]),
      ...this.functions.map((each) => [each.name, definition(each)]),
    ];
    const main = `[numthreads(1, 1, 1)]\nvoid main() ${blockText(this.main)}\n`;
    const used = parts.reduceRight((rest, [name, text]) => (mentions(rest, name) ? `${text}\n${rest}` : rest), main);
    return `${HEADER}\n${used}`;
  }

  buffers() {
    return { In: Int32Array.from(this.inputs), Out: new Uint32Array(OUTPUT_COUNT), Scratch: new Uint32Array(4) };
  }

  expected() {
    const globals = new Map([[SCRATCH.name, zero(SCRATCH.type)]]);
    const frame = { inputs: this.inputs, outputs: times(OUTPUT_COUNT, () => 0), globals, locals: new Map() };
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
