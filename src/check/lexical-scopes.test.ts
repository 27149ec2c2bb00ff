import { expect, test } from "vitest";
import { Run } from "../api/run.js";
import { preprocessTokens } from "../preprocess/preprocess.js";
import { parse } from "../syntax/parse.js";
import { scopesAround } from "../tree/scopes.js";
import { check, isBuiltinType } from "./check.js";

const SOURCE = `#define SWAP(a, b) { int held = a; a = b; b = held; }
int f(int p) {
  const int k = 2;
  for (int i = 0; i < k; i++) {
    int inner = i;
    SWAP(inner, p)
  }
  if (int c = p) p = c;
  return p;
}`;

function checked(debug) {
  const session = new Run().session({ debug });
  const program = check(parse(preprocessTokens(SOURCE, session), session, isBuiltinType), session);
  return { func: program.declarations.at(-1), sources: session.sources };
}

test("scopes are recorded for debug information, with their lines and variables", () => {
  const { func, sources } = checked({ nonSemantic: true });
  const show = ({ start, end, variables, children }) =>
    `${sources.locate(start).line}-${sources.locate(end).line}(${[...variables.map(({ name }) => name), ...children.map(show)].join(" ")})`;
  expect(show(func.scope)).toBe("2-10(p k 4-7(i 4-7(inner 6-6(held))) 8-8(c))");
  const around = (text) => scopesAround(func.scope, SOURCE.indexOf(text), sources).at(-1).variables[0].name;
  expect(["int inner", "i++", "return"].map(around)).toEqual(["inner", "i", "p"]);
});

test("an ordinary compile records none", () => {
  expect(checked({}).func.scope).toBeNull();
});
