import { describe, expect, test, vi } from "vitest";
import { Compiler, compile } from "../api/index.js";
import { Run } from "../api/run.js";
import { Expander } from "./expander.js";
import { HeaderCache } from "./header-cache.js";
import { preprocessTokens } from "./preprocess.js";

/** `SLOW(x)` gives `x` after hundreds of expansions. */
const LIBRARY = `#define SLOW1(x) x
${Array.from({ length: 8 }, (_, i) => `#define SLOW${i + 2}(x) SLOW${i + 1}(SLOW${i + 1}(x))`).join("\n")}
#define SLOW(x) SLOW9(x)
#define JOIN(a, b) a ## b
`;

const optionsFor = (header, more = {}) => ({
  include: (name) => ({ path: name, source: name === "library.h" ? LIBRARY : header }),
  ...more,
});
const mainWith = (before) => `#include "library.h"\n${before}\n#include "header.h"
float4 main() : SV_Target { return value(); }`;

function tokensOf(source, options, cache) {
  const session = new Run().session(options);
  const { list, names } = preprocessTokens(source, session, cache);
  return Array.from(list.tokens.subarray(0, list.length), (token, i) => {
    const pos = list.positions[i];
    return [names.textOf(token), pos, session.sources.origins(pos), session.sources.spelling(pos).offset];
  });
}

test("a costly use is copied, with the positions and origins of a fresh one", () => {
  const options = optionsFor("#define SUM(a) (a + 2)\nfloat value() { return SLOW(SUM(1)); }");
  const cache = new HeaderCache();
  tokensOf(mainWith(""), options, cache);
  const moved = mainWith("static const int shifted = 1;");
  const fresh = tokensOf(moved, options, new HeaderCache());
  const expand = vi.spyOn(Expander.prototype, "expandFromFile");
  expect(tokensOf(moved, options, cache)).toEqual(fresh);
  expect(expand).not.toHaveBeenCalled();
  expand.mockRestore();
});

describe("a use is expanded again", () => {
  const use = (text) => `float value() { return SLOW(${text}); }`;
  const constant = "static const float K = 1, KEY = 1;\n";
  test.each([
    ["when an argument becomes a macro", use("K"), constant, `${constant}#define K 2`],
    ["when a macro in it changes", use("K"), "#define K 1", "#define K 2"],
    ["when a macro in it is gone", use("K"), "#define K 2", constant],
    ["when a word in a body becomes a macro", `#define A K\n${use("A")}`, constant, `${constant}#define K 2`],
    ["when a pasted word becomes a macro", use("JOIN(K, EY)"), constant, `${constant}#define KEY 2`],
    ["when an empty macro gains a body", use("1 K"), "#define K", "#define K + 1"],
    ["when it has a computed macro", use("__COUNTER__"), "", "static const int first = __COUNTER__;"],
    ["when it has a directive", use("\n#ifdef K\n1\n#else\n2\n#endif\n"), "", "#define K"],
    ["when it has an error", use("JOIN(1) 1"), "", " "],
  ])("%s", (_, header, first, second) => {
    const compiler = new Compiler();
    for (const before of [first, second, first]) {
      expect(compiler.compile(mainWith(before), optionsFor(header))).toEqual(
        compile(mainWith(before), optionsFor(header)),
      );
    }
  });

  test("when the rule for pasting changes", () => {
    const header = `#define K KE\n${use("JOIN(K, Y)")}`;
    const source = mainWith("static const float KY = 1, KEY = 2;");
    const compiler = new Compiler();
    const [plain, legacy] = [false, true].map((expandBeforePasting) =>
      compiler.compile(source, optionsFor(header, { rules: { preprocessor: { expandBeforePasting } } })),
    );
    expect([plain.ok, legacy.ok]).toEqual([true, true]);
    expect(legacy.spirv).not.toEqual(plain.spirv);
  });
});
