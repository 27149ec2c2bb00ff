// The tables that a new intrinsic or system value goes into must agree with one another. See docs/architecture.md.

import { expect, test } from "vitest";
import { semanticDocumentation } from "../src/analysis/documentation/semantics.js";
import { SCALARS } from "../src/base/scalar.js";
import { Quality } from "../src/base/system-values.js";
import { hasRow } from "../src/ir/opcodes.js";
import { meaningAt, spelledSemantics } from "../src/lower/entry/system-values.js";
import { intrinsicTable } from "../src/tree/intrinsics/table.js";
import { compileOk } from "./support/index.js";

test("the optimizer knows the effect of every opcode that an intrinsic becomes", () => {
  const opcodesOf = ({ opcode, joinRows, opcodes = {} }) => [opcode, joinRows, ...Object.values(opcodes)];
  const unknown = [...intrinsicTable().values()].filter(({ operation }) =>
    opcodesOf(operation).some((opcode) => opcode !== undefined && !hasRow(opcode)),
  );
  expect(unknown.map(({ name }) => name)).toEqual([]);
});

const READERS = {
  vertex: (input) => `float4 main(${input}) : SV_Position { return ((float1)value).x; }`,
  pixel: (input) => `float4 main(${input}) : SV_Target { return ((float1)value).x; }`,
  compute: (input) =>
    `RWStructuredBuffer<float> b; [numthreads(1, 1, 1)] void main(${input}) { b[0] = (float1)value; }`,
};

test.each(Object.entries(spelledSemantics()))(
  "%s is described, and reading it gives a valid module",
  (name, meanings) => {
    expect(semanticDocumentation(name)).toBeDefined();
    const stage = Object.keys(READERS).find((each) => meaningAt(meanings, each, false));
    if (stage === undefined) return;
    const { scalar, size, qualities } = meaningAt(meanings, stage, false);
    const type = SCALARS[scalar].name + (size > 1 && !(qualities & Quality.Array) ? size : "");
    compileOk(READERS[stage](`${type} value : ${name}`), { stage });
  },
);
