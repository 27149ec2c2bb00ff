// A source-level debugger that knows nothing of the compiler: it learns all from NonSemantic.Shader.DebugInfo.100.
import { stringIn } from "../../src/dump/decode.js";
import { DebugOp } from "../../src/grammar/enums.generated.js";
import { Interpreter, type Pointer, withPart } from "./interpreter.js";

const ARTIFICIAL = 32;
const NO_STOP = ["ExtInst", "Function", "FunctionParameter", "Label", "Variable", "Phi", "Branch", "Line"];

export class Debugger {
  private readonly machine: Interpreter;
  /** One for each OpFunctionCall in progress. */
  private readonly calls = [];
  /** For each DebugLocalVariable, what was last said of it and of its parts. */
  private readonly locations = new Map();

  /** `elements` fill the shader's one buffer. */
  constructor(words, elements = []) {
    this.machine = new Interpreter(words, elements);
  }

  get elements() {
    return this.machine.buffer.value[0];
  }

  /** Runs the shader, and gives its state on each arrival at a line, before that line has had any effect. */
  run() {
    let last = "";
    return this.runStoppingAt(({ name }) => {
      const previous = last;
      if (!NO_STOP.includes(name)) last = `${this.stack()}`;
      return last !== previous;
    });
  }

  /** Likewise, just before each write to the buffer. */
  watchBuffer() {
    const { values, buffer } = this.machine;
    return this.runStoppingAt(({ name, words }) => name === "Store" && values.get(words[0]).cell === buffer);
  }

  private runStoppingAt(isStop) {
    const stops = [];
    for (const instruction of this.machine.run()) {
      const { name, words } = instruction;
      if (name === "Function") this.calls.push({});
      const call = this.calls.at(-1);
      const { file, line, scope } = call;
      if (name === "Label") Object.assign(call, { scope: undefined, line: undefined });
      else if (name === "ExtInst") this.follow(call, words[1], words.slice(2));
      else if (line && isStop(instruction)) {
        stops.push({ file, line, stack: this.stack(), locals: this.locals(scope), globals: this.globals() });
      }
      if (name === "Return" || name === "ReturnValue") this.calls.pop();
    }
    return stops;
  }

  /** The operands of each debug instruction of one kind, with strings and numbers spelt out. */
  all(op) {
    const found = this.machine.module.instructions.filter(
      ({ name, words }) => name === "ExtInst" && words[1] === op && this.isDebugSet(words[0]),
    );
    return found.map(({ result }) => this.describe(result).operands);
  }

  /** A debug instruction. Operands that are other instructions stay ids. */
  describe(id) {
    const { definitions } = this.machine.module;
    const [, op, ...ids] = definitions[id].words;
    const spell = (each) => {
      const { name, words } = definitions[each];
      return name === "String" ? stringIn(words, 0) : name === "Constant" ? words[0] : each;
    };
    return { op, operands: ids.map(spell) };
  }

  private isDebugSet(id) {
    return stringIn(this.machine.module.definitions[id].words, 0) === "NonSemantic.Shader.DebugInfo.100";
  }

  private follow(call, op, ids) {
    const { values } = this.machine;
    if (op === DebugOp.Scope) Object.assign(call, { scope: ids[0], inlinedAt: ids[1] });
    else if (op === DebugOp.Line)
      Object.assign(call, { file: this.describe(ids[0]).operands[0], line: values.get(ids[1]) });
    else if (op === DebugOp.Declare || op === DebugOp.Value) {
      const isPointer = op === DebugOp.Declare || this.describe(ids[2]).operands.length > 0;
      const path = Array.from(ids.slice(3), (id) => values.get(id));
      const earlier = path.length > 0 ? (this.locations.get(ids[0]) ?? []) : [];
      this.locations.set(ids[0], [...earlier, { path, isPointer, value: values.get(ids[1]) }]);
    }
  }

  /** The scope and those around it, out to the compilation unit. */
  private scopesAround(id) {
    const { op, operands } = this.describe(id);
    if (op === DebugOp.CompilationUnit) return [id];
    return [id, ...this.scopesAround(operands[op === DebugOp.Function ? 5 : 3])];
  }

  /** `function:line` for each frame, from the innermost. Functions that the compiler made are left out. */
  private stack() {
    const frames = [];
    for (let { scope, line, inlinedAt } of this.calls.toReversed()) {
      for (;;) {
        const { operands } = this.describe(this.scopesAround(scope).at(-2));
        if (!(operands[7] & ARTIFICIAL)) frames.push(`${operands[0]}:${line}`);
        if (!inlinedAt) break;
        [line, scope, inlinedAt] = this.describe(inlinedAt).operands;
      }
    }
    return frames;
  }

  /** The variables in scope, an inner one hiding an outer. What is not known is undefined. */
  private locals(scope) {
    const locals = {};
    const variables = this.machine.module.instructions.filter(
      ({ name, words }) => name === "ExtInst" && words[1] === DebugOp.LocalVariable,
    );
    for (const around of this.scopesAround(scope).toReversed()) {
      for (const { result } of variables) {
        const { operands } = this.describe(result);
        if (operands[5] !== around) continue;
        const read = (whole, { path, isPointer, value }) => withPart(whole, path, isPointer ? value.load() : value);
        locals[operands[0]] = (this.locations.get(result) ?? []).reduce(read, undefined);
      }
    }
    return locals;
  }

  private globals() {
    const pointerTo = (id): Pointer => this.machine.values.get(id);
    return Object.fromEntries(
      this.all(DebugOp.GlobalVariable).map((operands) => [operands[0], pointerTo(operands[7]).load()]),
    );
  }
}
