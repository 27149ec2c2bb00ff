// Runs one invocation of a small compute shader, an instruction at a time. It knows only the instructions that the
// tests of debug information need, and 32-bit numbers. Composites are arrays, and bools are 0 or 1.
import { DecodedModule } from "../../src/dump/decode.js";

const lanewise = (operation) => {
  const apply = (...args) => {
    const vector = args.find(Array.isArray);
    return vector
      ? vector.map((_, i) => apply(...args.map((arg) => (Array.isArray(arg) ? arg[i] : arg))))
      : operation(...args);
  };
  return apply;
};

const OPERATIONS = {
  IAdd: (a, b) => (a + b) | 0,
  ISub: (a, b) => (a - b) | 0,
  IMul: Math.imul,
  SNegate: (a) => -a | 0,
  BitwiseAnd: (a, b) => a & b,
  BitwiseXor: (a, b) => a ^ b,
  ULessThan: (a, b) => Number(a >>> 0 < b >>> 0),
  ShiftLeftLogical: (a, b) => a << b,
  ShiftRightLogical: (a, b) => (a >>> b) | 0,
  IEqual: (a, b) => Number(a === b),
  INotEqual: (a, b) => Number(a !== b),
  SLessThan: (a, b) => Number(a < b),
  SLessThanEqual: (a, b) => Number(a <= b),
  SGreaterThan: (a, b) => Number(a > b),
  SGreaterThanEqual: (a, b) => Number(a >= b),
  LogicalNot: (a) => 1 - a,
  LogicalAnd: (a, b) => a & b,
  LogicalOr: (a, b) => a | b,
  Select: (condition, a, b) => (condition ? a : b),
  Bitcast: (a) => a,
  CopyObject: (a) => a,
  CopyLogical: (a) => a,
};

export const partAt = (whole, path) => path.reduce((value, index) => value?.[index], whole);

/** A copy of `whole` with another value at `path`. */
export function withPart(whole, [index, ...rest], part) {
  if (index === undefined) return part;
  const copy = [...(whole ?? [])];
  copy[index] = withPart(copy[index], rest, part);
  return copy;
}

export class Pointer {
  constructor(
    readonly cell,
    private readonly path = [],
  ) {}

  into = (indices) => new Pointer(this.cell, [...this.path, ...indices]);
  load = () => partAt(this.cell.value, this.path);
  store(value) {
    this.cell.value = withPart(this.cell.value, this.path, value);
  }
}

export class Interpreter {
  readonly module: DecodedModule;
  readonly values = new Map();
  /** The one storage buffer, as a list of its members. */
  readonly buffer;

  constructor(words, elements) {
    this.module = new DecodedModule(words);
    this.buffer = { value: [elements] };
    for (const instruction of this.module.instructions) {
      if (instruction.name === "Function") break;
      if (instruction.type) this.values.set(instruction.result, this.declared(instruction));
    }
  }

  /** Yields each instruction just before it runs. */
  *run() {
    yield* this.call(this.module.instructions.find(({ name }) => name === "EntryPoint").words[1], []);
  }

  private declared({ name, words, type }) {
    const { definitions } = this.module;
    if (name === "Constant") return words[0] | 0;
    if (name === "ConstantTrue" || name === "ConstantFalse") return Number(name === "ConstantTrue");
    if (name === "ConstantComposite") return this.valuesOf(words);
    if (name === "ConstantNull") return this.zero(definitions[type]);
    if (name !== "Variable") return undefined;
    const isBuffer = [2, 12].includes(words[0]);
    return new Pointer(isBuffer ? this.buffer : { value: this.values.get(words[1]) });
  }

  private zero({ name, words }) {
    const of = (id) => this.zero(this.module.definitions[id]);
    if (name === "TypeStruct") return Array.from(words, of);
    if (name === "TypeArray") return Array.from({ length: this.values.get(words[1]) }, () => of(words[0]));
    return name === "TypeVector" ? new Array(words[1]).fill(0) : 0;
  }

  private valuesOf(ids) {
    return Array.from(ids, (id) => this.values.get(id));
  }

  private *call(id, args) {
    const { instructions, definitions } = this.module;
    let label = 0;
    let incoming = new Map();
    for (let at = instructions.indexOf(definitions[id]); ; at++) {
      const instruction = instructions[at];
      const { name, words, result } = instruction;
      yield instruction;
      const target = this.branchTarget(instruction);
      if (target) {
        at = instructions.indexOf(definitions[target]) - 1;
        incoming = this.phisAt(at + 2, label);
      } else if (name === "Return" || name === "ReturnValue") return this.values.get(words[0]);
      else if (name === "Label") label = result;
      else if (name === "Phi") this.values.set(result, incoming.get(result));
      else if (name === "FunctionParameter") this.values.set(result, args.shift());
      else if (name === "FunctionCall")
        this.values.set(result, yield* this.call(words[0], this.valuesOf(words.slice(1))));
      else this.values.set(result, this.execute(instruction));
    }
  }

  /** A block's phis all take their values at once. */
  private phisAt(start, from) {
    const incoming = new Map();
    for (let at = start; this.module.instructions[at].name === "Phi"; at++) {
      const { words, result } = this.module.instructions[at];
      incoming.set(result, this.values.get(words[words.findIndex((word, i) => i % 2 === 1 && word === from) - 1]));
    }
    return incoming;
  }

  private branchTarget({ name, words }) {
    if (name === "Branch") return words[0];
    const selector = this.values.get(words[0]);
    if (name === "BranchConditional") return words[selector ? 1 : 2];
    if (name !== "Switch") return 0;
    const label = words.findIndex((word, i) => i > 0 && i % 2 === 0 && (word | 0) === selector);
    return words[label < 0 ? 1 : label + 1];
  }

  private execute(instruction) {
    const { name, words, type } = instruction;
    const args = this.valuesOf(words);
    if (name in OPERATIONS) return lanewise(OPERATIONS[name])(...args);
    switch (name) {
      case "Variable":
        return this.declared(instruction);
      case "AccessChain":
        return args[0].into(args.slice(1));
      case "Load":
        return args[0].load();
      case "Store":
        return args[0].store(args[1]);
      case "CompositeConstruct":
        return this.module.definitions[type].name === "TypeVector" ? args.flat() : args;
      case "CompositeExtract":
        return partAt(args[0], [...words.slice(1)]);
      case "CompositeInsert":
        return withPart(args[1], [...words.slice(2)], args[0]);
      case "VectorShuffle": {
        const count = this.module.definitions[this.module.definitions[words[0]].type].words[1];
        return Array.from(words.slice(2), (lane) => (lane < count ? args[0]?.[lane] : args[1]?.[lane - count]));
      }
      case "ExtInst":
        if (this.module.definitions[type].name === "TypeVoid") return undefined;
        break;
      case "Function":
      case "SelectionMerge":
      case "LoopMerge":
      case "Line":
        return undefined;
    }
    throw new Error(`the interpreter has no Op${name}`);
  }
}
