import { disassemble } from "./compile.js";

const SHOWN = /^(Location|Component|Index|Stream|BuiltIn|Flat|NoPerspective|Centroid|Sample|Patch|Per[A-Z])/;

/**
 * What a valid module shows of its stage, in lines such as `Flat Location 1: f32x2`. Unused variables are kept.
 * `constantsStored` has the values of the constants that are stored, in order.
 */
export function stageOf(source, options = {}) {
  const text = disassemble(source, { keepInterface: true, ...options });
  const lines = text.split("\n").map((line) => line.trim().split(/\s+/));
  const definitions = new Map(lines.filter((words) => words[1] === "=").map((words) => [words[0], words.slice(2)]));
  const operandsOf = (op) => lines.filter((words) => words[0] === op).map((words) => words.slice(1));

  const valuesOf = (id) => {
    const [op, , ...operands] = definitions.get(id);
    if (op === "OpConstant") return [Number(operands[0])];
    return op === "OpConstantComposite" ? operands.flatMap(valuesOf) : [];
  };
  const typeOf = (id) => {
    const [op, first, second] = definitions.get(id);
    if (op === "OpTypePointer") return typeOf(second);
    if (op === "OpTypeArray") return `${typeOf(first)}[${valuesOf(second)}]`;
    if (op === "OpTypeVector" || op === "OpTypeMatrix") return `${typeOf(first)}x${second}`;
    if (op === "OpTypeInt") return `${second === "1" ? "i" : "u"}${first}`;
    return op === "OpTypeFloat" ? `f${first}` : op.slice("OpType".length).toLowerCase();
  };
  const decorationsOf = (id) =>
    operandsOf("OpDecorate")
      .filter(([target, name]) => target === id && SHOWN.test(name))
      .map((words) => words.slice(1).join(" ").replace("BuiltIn ", ""))
      .sort();
  const variablesIn = (storage) =>
    [...definitions]
      .filter(([, words]) => words[0] === "OpVariable" && words[2] === storage)
      .map(([id, words]) => `${decorationsOf(id).join(" ")}: ${typeOf(words[1])}`)
      .sort();

  return {
    text,
    models: operandsOf("OpEntryPoint").map(([model, , name]) => `${model} ${JSON.parse(name)}`),
    modes: operandsOf("OpExecutionMode").map((words) => words.slice(1).join(" ")),
    inputs: variablesIn("Input"),
    outputs: variablesIn("Output"),
    constantsStored: operandsOf("OpStore").flatMap(([, value]) => valuesOf(value)),
  };
}
