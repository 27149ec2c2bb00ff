import { describe, expect, test } from "vitest";
import { pinMessages } from "../../test/support/index.js";
import { Compiler, compile, preprocess } from "../api/index.js";
import { HeaderCache } from "./header-cache.js";
import * as messages from "./messages.js";

/** The output without its `#line` directives, on one line. */
function expand(source, options = {}) {
  const { text, diagnostics } = preprocess(source, options);
  expect(diagnostics.map(({ message }) => message)).toEqual([]);
  return text
    .replace(/^#line.*$/gm, "")
    .replace(/\s+/g, " ")
    .trim();
}

const firstError = (source, options) => preprocess(source, options).diagnostics[0];

test("text after characters that are not ASCII keeps its spelling and its place", () => {
  expect(expand("#define né 1\n/* 😀 */ né nè n 2.0f")).toBe("1 nè n 2.0f");
  expect(firstError("/* é😀 */ #error here").column).toBe(12);
});

test("a compile that changes a predefined macro leaves it to the next", () => {
  expect(expand("#undef __spirv__\n#define __LINE__ 9\n__spirv__ __LINE__")).toBe("__spirv__ 9");
  expect(expand("__spirv__ __LINE__")).toBe("1 1");
});

describe("macros", () => {
  test.each([
    ["#define A B + 1\n#define B 2\nA", "2 + 1"],
    ["#define A A + B\n#define B A\nA", "A + A"],
    ["#define F(x) (x)\nF + F(1) F\n(2)", "F + (1) ( 2)"],
    ["#define F(a, b) b a\nF((1, 2), [3])", "[3] (1, 2)"],
    ["#define F() 1\n#define G(x) <x>\nF() G()", "1 < >"],
    ["#define F(x) x G\n#define G(x) [x]\nF(1)(2)", "1 [2]"],
    ["#define F(x) x\nF(F)(1)", "F(1)"],
    ["#define TWICE(x) x x\nTWICE(TWICE(a))", "a a a a"],
    ['#define S(x) #x\nS( a  +b ) S("q\\n")', '"a +b" "\\"q\\\\n\\""'],
    ["#define J(a, b) a ## b\nJ(x, 2D) J(1.5, f) J(+, =) J(, y) J(z, )", "x2D 1.5f += y z"],
    ["#define J(a, b, c) < a ## b ## c >\nJ(x, , z) J(, , z) J(, , )", "< xz > < z > < >"],
    ["#define N 4\n#define J(a, b) a ## b\n#define K(a, b) J(a, b)\nJ(float, N) K(float, N)", "floatN float4"],
    ["#define M(a, b) a.##b\nM(s, field)", "s.field"],
    ["#define V(a, ...) f(a, __VA_ARGS__)\nV(1, 2, 3)", "f(1, 2, 3)"],
    ["#define V(a, ...) f(a, ## __VA_ARGS__)\nV(1) V(1, 2)", "f(1) f(1, 2)"],
    ["#define V(a, ...) f(a __VA_OPT__(,) __VA_ARGS__)\nV(1) V(1, 2)", "f(1) f(1, 2)"],
    ["#define V(rest...) f(rest)\nV(1, 2)", "f(1, 2)"],
    ["#define NEG -1\n-NEG", "- -1"],
    ["#define A 1\n#undef A\nA", "A"],
    ["#define static\n#define in out\nstatic in", "out"],
    ["#define __proto__ 1\n__proto__ constructor", "1 constructor"],
    ["#define F(x) x\nF(\n#if 1\na\n#else\nb\n#endif\n)", "a"],
    ["__COUNTER__ __COUNTER__\n#define L __LINE__\nL __FILE__", '0 1 3 "shader.hlsl"'],
  ])("%j", (source, expected) => expect(expand(source)).toBe(expected));

  test("glslang's dialect expands arguments before it joins them", () => {
    expect(expand("#define N 4\n#define J(a, b) a ## b\nJ(float, N)", { dialect: "glslang" })).toBe("float4");
  });

  test("options define and undefine, in order", () => {
    const defines = [
      ["A", "1"],
      ["F(x)", "x + A"],
      ["B", "2"],
      ["B", null],
    ];
    expect(expand("F(3) B C", { defines, preamble: "#define C 5" })).toBe("3 + 1 B 5");
  });

  test("each dialect has its peer's macros", () => {
    const source = "__HLSL_VERSION __SHADER_TARGET_MINOR __SHADER_TARGET_STAGE VULKAN GL_FRAGMENT_SHADER";
    expect(expand(source, { stage: "compute", shaderModel: 66 })).toBe("2021 6 5 VULKAN GL_FRAGMENT_SHADER");
    expect(expand(source, { stage: "pixel", dialect: "glslang" })).toMatch(/^__HLSL_VERSION .* 100 1$/);
  });
});

describe("conditions", () => {
  test.each([
    ["1 + 2 * 3 == 7", true],
    ["-1 < 0", true],
    ["-1 < 0u", false],
    ["(1 ? -1 : 1u / 0) < 0", false],
    ["(1 << 40) > 0xffffffff", true],
    ["010 == 8 && 0b11 == 3 && 'A' == 65", true],
    ["0 && 1 / 0", false],
    ["1 ? 0 : 1 % 0", false],
    ["UNKNOWN", false],
    ["true && !false && ~0 == -1", true],
    ["defined ONE && defined(ONE) && !defined(TWO)", true],
    ["HAS_ONE", true],
    ['__has_include("there.h") && !__has_include(<missing.h>)', true],
  ])("%s", (condition, holds) => {
    const source = `#define ONE 1\n#define HAS_ONE defined(ONE)\n#if ${condition}\nyes\n#else\nno\n#endif`;
    const include = (name) => (name === "there.h" ? "" : undefined);
    expect(expand(source, { include })).toBe(holds ? "yes" : "no");
  });

  test("only the first group that holds is read", () => {
    const source = "#if 0\n#if 1\na\n#else\nb\n#endif\n#elif 1\nc\n#elif 1 / 0\nd\n#else\ne\n#endif";
    expect(expand(source)).toBe("c");
  });

  test("a skipped group may hold anything", () => {
    expect(expand("#ifdef X\n#bogus\ndon't \"stop @ 0x\n#error no\n#endif\nok")).toBe("ok");
  });
});

describe("text", () => {
  test.each([
    ["\ufeff#define A 1\r\nA\r\n", "1"],
    ["#define A 1\rA // old line ends\rb", "1 b"],
    ["#define A 1 \\\r\n + 2\nA", "1 + 2"],
    ["lo\\\nng", "long"],
    ["a // joined \\\nstill a comment\nb", "a b"],
    ["a /* \u00e9 \0 \ufffd\n */ b\u00a0c", "a b c"],
    ["/* first */ # /* second\n */ define A 1\nA", "1"],
    ["gr\u00f6\u00dfe", "gr\u00f6\u00dfe"],
  ])("%j", (source, expected) => expect(expand(source)).toBe(expected));

  test("pragmas stay in the output, and lines keep their numbers", () => {
    const { text } = preprocess('a\n_Pragma("pack_matrix(row_major)")\n  b\n#line 90 "other.hlsl"\nc');
    expect(text).toBe('a\n#pragma pack_matrix(row_major)\n  b\n#line 90 "other.hlsl"\nc\n');
  });
});

describe("includes", () => {
  function withFiles(files) {
    const asked = [];
    const include = (name) => {
      asked.push(name);
      return files[name];
    };
    return { asked, include };
  }

  test("a guard and '#pragma once' each let a file in once, and it is asked for once", () => {
    const { asked, include } = withFiles({
      g: "#ifndef G\n#define G\nguarded\n#endif",
      o: "#pragma once\nonce",
      p: "plain",
    });
    const source = ["g", "o", "p", "g", "o", "p"].map((name) => `#include "${name}"`).join("\n");
    expect(expand(source, { include })).toBe("guarded once plain plain");
    expect(asked).toEqual(["g", "o", "p"]);
  });

  test.each([
    ["#ifndef G\n#define G\na\n#endif\nb", "a b b"],
    ["#ifndef G\n#define G\na\n#else\nb\n#endif", "a b"],
    ["#ifndef G\na\n#endif", "a a"],
  ])("%j is not taken for a guard", (text, expected) => {
    expect(expand('#include "f"\n#include "f"', { include: withFiles({ f: text }).include })).toBe(expected);
  });

  test("a name is taken as written, or from a macro", () => {
    const { include } = withFiles({ "dir\\new.h": "a", "x//y.h": "b", "z.h": "c" });
    expect(expand('#include "dir\\new.h"\n#include <x//y.h>\n#define Z <z.h>\n#include Z', { include })).toBe("a b c");
  });

  test("an error names the macro and the includes that led to it", () => {
    const { include } = withFiles({ f: "#define BAD float @\nBAD;" });
    const [error] = compile('\n#include "f"', { include }).diagnostics;
    expect(error).toMatchObject({ file: "f", line: 2 });
    expect(error.notes.map(({ file, line }) => `${file}:${line}`)).toEqual(["f:1", "shader.hlsl:2"]);
  });

  test("a compiler sees a header change", () => {
    const compiler = new Compiler();
    const build = (header) => compiler.compile('#include "f"', { stage: "compute", include: () => header });
    const shader = (size) => `[numthreads(${size}, 1, 1)] void main() {}`;
    expect([2, 2, 3].map((size) => build(shader(size)).reflection.entryPoints[0].workgroupSize[0])).toEqual([2, 2, 3]);
  });

  test("the cache keeps an unchanged header, and starts afresh when it is full", () => {
    const cache = new HeaderCache();
    const header = cache.header("f", "a b");
    cache.trim();
    expect(cache.header("f", "a b")).toBe(header);
    cache.uncached("main", Array.from({ length: 200_000 }, (_, i) => `n${i}`).join(" "));
    cache.trim();
    expect(cache.header("f", "a b")).not.toBe(header);
    expect(cache.lexer.names.list.length).toBeLessThan(300);
  });
});

describe("limits", () => {
  const doubling = Array.from({ length: 40 }, (_, i) => `#define T${i + 1} T${i} T${i}\n`).join("");
  const chain = Array.from({ length: 300 }, (_, i) => `#define C${i} C${i + 1}\n`).join("");
  test.each([
    ["tokens", `#define T0 ${"x ".repeat(100)}\n${doubling}T40`],
    ["steps", `#define T0\n${doubling}T40`],
    ["depth of macro expansion", `${chain}C0`],
    ["nesting", `#define F(x) x\n${"F(".repeat(5000)}${")".repeat(5000)}`],
    ["nesting", `#if ${"(".repeat(5000)}`],
    ["depth of #include", '#include "self"'],
  ])("%s", (limit, source) => {
    expect(firstError(source, { include: () => source }).message).toContain(`past the limit on ${limit}`);
  });

  test("what a macro discards is not counted as tokens", () => {
    const macros = `#define T0 ${"x ".repeat(100)}\n${doubling}#define NOTHING(a)\n#define DROP(a) NOTHING(a)\n`;
    expect(firstError(`${macros}${"DROP(T13) ".repeat(6)}`)).toBeUndefined();
  });
});

test("push_macro and pop_macro save and restore a macro, or its absence", () => {
  const [push, pop] = ["push", "pop"].map((verb) => `#pragma ${verb}_macro("A")\n`);
  expect(expand(`${push}#define A 1\n${push}#undef A\n#define A 2\nA\n${pop}A\n${pop}A\n${pop}A`)).toBe("2 1 A A");
});

pinMessages(messages, {
  unclosedComment: ["/* open", "this comment is never closed"],
  unknownDirective: ["#defnie A", "unknown directive '#defnie'"],
  malformedDirective: ["#if 1 +\n#endif", "expected an integer in '#if'"],
  unclosedConditional: ["#if 0", "this conditional has no '#endif'"],
  unmatchedConditional: ["#endif", "'#endif' without '#if'"],
  afterElse: ["#if 1\n#else\n#elif 1\n#endif", "'#elif' after '#else'"],
  conditionDividesByZero: ["#if 1 / 0\n#endif", "division by zero in '#if'"],
  errorDirective: ["#error can't build this", "#error can't build this"],
  warningDirective: ["#warning old", "#warning old"],
  missingInclude: ['#include "a.h"', "cannot find the included file 'a.h'"],
  unsupportedHeader: [
    "#include <dx/linalg.h>",
    "<dx/linalg.h> belongs to Direct3D's linear algebra, which is not supported",
  ],
  macroRedefined: ["#define A 1\n#define A 2", "macro 'A' is redefined"],
  duplicateMacroParameter: ["#define F(a, a)", "the macro has two parameters named 'a'"],
  unclosedMacroCall: ["#define F(a)\nF(1", "the arguments of macro 'F' have no ')'"],
  macroArgumentCount: ["#define F(a)\nF(1, 2)", "macro 'F' takes 1 argument, not 2"],
  unknownPacking: [
    "#pragma pack_matrix(diagonal)",
    "'#pragma pack_matrix' takes 'row_major' or 'column_major'; column_major is assumed",
  ],
});

test.each([
  ["__has_feature(hlsl_vk_buffer_pointer) __has_feature(cxx_lambdas) __has_feature(c_static_assert)", "1 0 0"],
  ["__has_extension(__c_static_assert__) __has_extension(hlsl_vk_buffer_pointer) __has_extension(x)", "1 1 0"],
  ["__has_builtin(sin) __has_builtin(__builtin_clz)", "1 0"],
  ["__has_attribute(noinline) __has_cpp_attribute(vk::binding) __has_attribute(NodeLaunch)", "1 1 0"],
  ["__is_identifier(light) __is_identifier(struct)", "1 0"],
  ["__FLT_MAX__ __DBL_MIN_EXP__ __INCLUDE_LEVEL__ __BASE_FILE__", '3.40282347e+38F (-1021) 0 "a.hlsl"'],
])("%s", (source, expected) => {
  expect(expand(source, { fileName: "a.hlsl" })).toBe(expected);
});

test("the date and the time have C's forms", () => {
  const { text } = preprocess("__DATE__ __TIME__ __TIMESTAMP__");
  expect(text).toMatch(/^"\w{3} [ 1-3]\d \d{4}" "[\d:]{8}" "\w{3} \w{3} [ 1-3]\d [\d:]{8} \d{4}"$/m);
});

test("only DXC's dialect claims to be Clang", () => {
  expect([expand("__clang__", { dialect: "dxc" }), expand("__clang__")]).toEqual(["1", "__clang__"]);
});
