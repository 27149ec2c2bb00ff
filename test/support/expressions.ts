// Checks the types and values of expressions on lavapipe: folded by the checker, folded by the optimizer, and run.
import { expect } from "vitest";
import { runCompute } from "./run.js";

const VALUE = /\b((?:bool|u?int|half|float|double)(?:16_t|64_t)?)(\d|\dx\d)?\[([^\]]*)\]/g;
const NAMED = { inf: Number.POSITIVE_INFINITY, "-inf": Number.NEGATIVE_INFINITY, nan: Number.NaN };

const isReal = (scalar) => /half|float|double/.test(scalar);

function parseValue([, scalar, size = "", list]) {
  const parse = (word) => (isReal(scalar) ? (NAMED[word] ?? Number(word)) : BigInt(word));
  return { scalar, size, type: scalar + size, values: list.split(" ").map(parse) };
}

function spell(value) {
  if (typeof value === "bigint") return `0x${BigInt.asUintN(64, value).toString(16)}ull`;
  const [low, high] = new Uint32Array(new Float64Array([value]).buffer);
  return Number.isNaN(value) ? "asdouble(0u, 0x7ff80000u)" : `asdouble(${low}u, ${high}u)`;
}

function componentsOf({ size }) {
  const [rows, columns] = size.split("x").map(Number);
  if (size === "") return ["result"];
  const indices = (count) => Array.from({ length: count }, (_, i) => `[${i}]`);
  return indices(rows)
    .flatMap((row) => (columns ? indices(columns).map((each) => row + each) : [row]))
    .map((path) => `result${path}`);
}

/** One shader, in which each case leaves its components in a buffer. */
class Batch {
  inputs = { real: [0], whole: [0n] };
  sizes = { real: 0, whole: 0 };
  functions = [];

  constructor(mode) {
    this.mode = mode;
  }

  operand(match, setup) {
    const { scalar, type, values } = parseValue(match);
    const kind = isReal(scalar) ? "real" : "whole";
    const source = (value) => (this.mode === "run" ? `${kind}In[${this.inputs[kind].push(value) - 1}]` : spell(value));
    const text = `${type}(${values.map((value) => `(${scalar})${source(value)}`).join(", ")})`;
    if (this.mode === "checker") return text;
    setup.push(`${type} operand${setup.length} = ${text};`);
    return `operand${setup.length - 1}`;
  }

  /** Gives a function that finds the case's values among the outputs. */
  add(code, expected) {
    const setup = [];
    const statements = code.replace(VALUE, (...match) => this.operand(match, setup)).split(";");
    const expression = statements.pop();
    const kind = isReal(expected.scalar) ? "real" : "whole";
    const start = this.sizes[kind];
    const stores = componentsOf(expected).map((part) => `${kind}Out[${this.sizes[kind]++}] = ${part};`);
    const name = `case${this.functions.length}`;
    this.functions.push(`
      template <typename T> void ${name}Store(T result) { typeIsWrong[${this.functions.length}] = 1; }
      void ${name}Store(${expected.type} result) { ${stores.join(" ")} }
      void ${name}() { ${setup.join(" ")} ${statements.join(";")}; ${name}Store(${expression}); }`);
    return (outputs) => outputs[`${kind}Out`].slice(start, start + expected.values.length);
  }

  run(options) {
    const source = `
      StructuredBuffer<double> realIn; StructuredBuffer<int64_t> wholeIn;
      RWStructuredBuffer<double> realOut; RWStructuredBuffer<int64_t> wholeOut; RWStructuredBuffer<int> typeIsWrong;
      ${this.functions.join("")}
      [numthreads(1, 1, 1)] void main() { ${this.functions.map((_, i) => `case${i}();`).join(" ")} }`;
    const buffers = {
      realIn: new Float64Array(this.inputs.real),
      wholeIn: new BigInt64Array(this.inputs.whole),
      realOut: new Float64Array(this.sizes.real + 1),
      wholeOut: new BigInt64Array(this.sizes.whole + 1),
      typeIsWrong: new Int32Array(this.functions.length),
    };
    const rules = { language: { native16BitTypes: true } };
    return runCompute(source, buffers, { target: "vulkan1.2", keepBindings: true, rules, ...options });
  }
}

function matches(actual, expected, tolerance) {
  if (typeof expected === "bigint") return actual === BigInt.asIntN(64, expected);
  return (
    Object.is(actual + 0, expected + 0) || Math.abs(actual - expected) <= tolerance * Math.max(1, Math.abs(expected))
  );
}

/**
 * Each line is like `abs(int2[-3 4]) = int2[3 4]`, with `~` for a value that need only be near. Statements may come
 * before the expression.
 */
export function expectValues(lines, options = {}) {
  const cases = (Array.isArray(lines) ? lines : lines.trim().split(/\s*\n\s*/)).map((line) => {
    const [, code, relation, result] = /^(.*) ([=~]) (\w+\[[^\]]*\])$/.exec(line);
    const expected = parseValue([...result.matchAll(VALUE)][0]);
    return { line, code, expected, tolerance: relation === "=" ? 0 : expected.scalar === "half" ? 1e-2 : 1e-4 };
  });
  const faults = ["checker", "optimizer", "run"].flatMap((mode) => {
    const batch = new Batch(mode);
    const readers = cases.map(({ code, expected }) => batch.add(code, expected));
    const outputs = batch.run(options);
    return cases.flatMap(({ line, expected, tolerance }, i) => {
      if (outputs.typeIsWrong[i]) return [`${mode}: ${line} has another type`];
      // The driver may skip a float's rounding on its way to the buffer of doubles.
      const actual = readers[i](outputs).map((value) => (expected.scalar === "float" ? Math.fround(value) : value));
      const isRight = actual.every((value, at) => matches(value, expected.values[at], tolerance));
      return isRight ? [] : [`${mode}: ${line} is ${actual.join(" ")}`];
    });
  });
  expect(faults).toEqual([]);
}
