// Random structs, packed as in Direct3D, are valid on plain Vulkan 1.0 and have every number where reflection says.
import fc from "fast-check";
import { expect } from "vitest";
import { disassemble, gpuTest, runCompute } from "../../../test/support/index.js";
import { compile } from "../../api/index.js";

const size = fc.integer({ min: 1, max: 4 });
const { struct } = fc.letrec((tie) => ({
  numbers: fc.oneof(
    fc.record({ columns: size }),
    fc.record({
      rows: fc.integer({ min: 2, max: 4 }),
      columns: fc.integer({ min: 2, max: 4 }),
      rowMajor: fc.boolean(),
    }),
  ),
  member: fc.record({
    type: fc.oneof({ maxDepth: 2 }, tie("numbers"), tie("numbers"), tie("struct")),
    length: fc.constantFrom(0, 0, 1, 2),
  }),
  struct: fc.record({ members: fc.array(tie("member"), { minLength: 1, maxLength: 3 }) }),
}));

function spell(type, structs) {
  if (type.rows) return `${type.rowMajor ? "row" : "column"}_major float${type.rows}x${type.columns}`;
  if (type.columns) return `float${type.columns}`;
  const members = type.members.map(
    ({ type, length }, i) => `${spell(type, structs)} m${i}${length ? `[${length}]` : ""};`,
  );
  return `S${structs.push(`struct S${structs.length} { ${members.join(" ")} };`) - 1}`;
}

/** Each number's path, with `#` where an index may be made to vary, and its offset in words. */
function cells(members, reflected, path, base) {
  return members.flatMap(({ type, length }, i) =>
    Array.from({ length: length || 1 }, (_, element) => {
      const { offset, arrayStride = 0, matrixStride, members: inner } = reflected[i];
      const start = base + (offset + element * arrayStride) / 4;
      const at = `${path}.m${i}${length ? `[#${element}]` : ""}`;
      if (type.members) return cells(type.members, inner, at, start);
      return Array.from({ length: (type.rows ?? 1) * type.columns }, (_, cell) => {
        const [row, column] = [Math.floor(cell / type.columns), cell % type.columns];
        if (!type.rows) return [`${at}[#${column}]`, start + column];
        const [major, minor] = type.rowMajor ? [row, column] : [column, row];
        return [`${at}[#${row}][#${column}]`, start + (major * matrixStride) / 4 + minor];
      });
    }).flat(),
  );
}

const KINDS = {
  uniform: { declare: (name) => `ConstantBuffer<${name}> In;`, root: "In" },
  storage: { declare: (name) => `StructuredBuffer<${name}> In;`, root: "In[1]" },
};

function check(type, kind, target) {
  const structs = [];
  const name = spell(type, structs);
  const { declare, root } = KINDS[kind];
  const shader = (body) => `${structs.join("\n")} ${declare(name)}
    RWStructuredBuffer<float> Out; RWStructuredBuffer<${name}> Copy;
    [numthreads(1, 1, 1)] void main(uint zero : SV_GroupIndex) { Copy[1] = ${root}; ${body} }`;
  const [source, , copy] = compile(shader("")).reflection.resources;
  const read = cells(type.members, source.members, root, (source.stride ?? 0) / 4);
  const written = cells(type.members, copy.members, "", copy.stride / 4);
  const some = read.filter((_, i) => (read.length - 1 - i) % Math.ceil(read.length / 12) === 0);
  const body = some.map(([path], i) => `Out[${i}] = ${path.replaceAll("#", i % 2 ? "" : "zero + ")};`).join("\n");
  const In = Float32Array.from({ length: (source.size ?? 2 * source.stride) / 4 }, (_, i) => i);
  const buffers = { In, Out: new Float32Array(some.length), Copy: new Float32Array(copy.stride / 2) };
  const { Out, Copy } = runCompute(shader(body), buffers, { target });
  expect(Out).toEqual(some.map(([, word]) => word));
  expect(written.map(([, word]) => Copy[word])).toEqual(read.map(([, word]) => word));
  expect(disassemble(shader(body), { target })).not.toContain('"words"');
}

gpuTest(
  "random layouts keep their offsets and their members",
  () => {
    const cases = [struct, fc.constantFrom("uniform", "storage"), fc.constantFrom("vulkan1.0", "vulkan1.1")];
    fc.assert(fc.property(...cases, check), { seed: 10, numRuns: Number(process.env.RUNS ?? 25), endOnFailure: true });
  },
  600_000,
);
