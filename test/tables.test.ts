// The tables that a new intrinsic goes into must agree with one another. See docs/architecture.md.

import { expect, test } from "vitest";
import { hasRow } from "../src/ir/opcodes.js";
import { intrinsicTable } from "../src/tree/intrinsics/table.js";

test("the optimizer knows the effect of every opcode that an intrinsic becomes", () => {
  const opcodesOf = ({ opcode, joinRows, opcodes = {} }) => [opcode, joinRows, ...Object.values(opcodes)];
  const unknown = [...intrinsicTable().values()].filter(({ operation }) =>
    opcodesOf(operation).some((opcode) => opcode !== undefined && !hasRow(opcode)),
  );
  expect(unknown.map(({ name }) => name)).toEqual([]);
});
