import { describe, expect, test } from "vitest";
import { compileOk, pinMessages } from "../../test/support/index.js";
import { Run } from "../api/run.js";
import { Modifier } from "../base/modifier.js";
import { isPostfix, OPERATOR_TEXT } from "../base/operator.js";
import { Scalar } from "../base/scalar.js";
import { preprocessTokens } from "../preprocess/preprocess.js";
import { Syntax } from "./ast.js";
import * as messages from "./messages.js";
import { parse } from "./parse.js";

const isBuiltinType = (name) => /^(?:void|vector|(?:u?int|float|half)\d?|Texture2D|Buffer)$/.test(name);

function parseSource(source) {
  const run = new Run();
  const session = run.session({});
  let unit = null;
  const { diagnostics } = run.attempt({}, () => {
    unit = parse(preprocessTokens(source, session), session, isBuiltinType);
  });
  return { unit, diagnostics };
}

function declarationsOf(source) {
  const { unit, diagnostics } = parseSource(source);
  expect(diagnostics.map(({ message }) => message)).toEqual([]);
  return unit.declarations;
}

const statementsOf = (body, before = "") => declarationsOf(`${before} void f() { ${body} }`).at(-1).body.statements;
const expressionOf = (text, before) => statementsOf(`return ${text};`, before)[0].value;

/** With every operation in parentheses, and template arguments in braces. */
function show(node) {
  const list = (items) => items.map(show).join(", ");
  switch (node.kind) {
    case Syntax.Path: {
      const args = node.templateArgs ? `{${list(node.templateArgs)}}` : "";
      return `${node.qualifier ? `${show(node.qualifier)}::` : ""}${node.name.text}${args}`;
    }
    case Syntax.Type:
      return show(node.base) + node.dimensions.map((size) => `[${show(size)}]`).join("");
    case Syntax.Unary:
      return isPostfix(node.op)
        ? `(${show(node.left)}${OPERATOR_TEXT[node.op]})`
        : `(${OPERATOR_TEXT[node.op]}${show(node.left)})`;
    case Syntax.Binary:
      return `(${show(node.left)} ${OPERATOR_TEXT[node.op]} ${show(node.right)})`;
    case Syntax.Assign:
      return `(${show(node.left)} ${node.op ? OPERATOR_TEXT[node.op] : ""}= ${show(node.right)})`;
    case Syntax.Index:
      return `${show(node.left)}[${show(node.right)}]`;
    case Syntax.Member:
      return `${show(node.left)}.${show(node.right)}`;
    case Syntax.Cast:
      return `(${show(node.right)} as ${show(node.left)})`;
    case Syntax.SizeOf:
      return `sizeof(${show(node.left)})`;
    case Syntax.Call:
      return `${show(node.head)}(${list(node.items)})`;
    case Syntax.Conditional:
      return `(${show(node.head)} ? ${node.items.map(show).join(" : ")})`;
    case Syntax.Comma:
      return `(${list(node.items)})`;
    default:
      return String(node.value);
  }
}

describe("expressions", () => {
  const declared = "struct S {}; template <class T> T g(T x); namespace n { typedef int I; } int a, b;";
  test.each([
    ["a + b * c - d", "((a + (b * c)) - d)"],
    [
      "a || b && c | d ^ e & f == g2 < h << i + j % k",
      "(a || (b && (c | (d ^ (e & (f == (g2 < (h << (i + (j % k))))))))))",
    ],
    ["a = b += c ? d : e ? f : h", "(a = (b += (c ? d : (e ? f : h))))"],
    ["a >>= 1, a |= 2", "((a >>= 1), (a |= 2))"],
    ["-a++ * !--b", "((-(a++)) * (!(--b)))"],
    ["(S)-a", "((-a) as S)"],
    ["(a)-b", "(a - b)"],
    ["(n::I)(a)", "(a as n::I)"],
    ["(Unknown)0", "(0 as Unknown)"],
    ["(const float[2])a.x", "(a.x as float[2])"],
    ["(unsigned int2)a + unsigned(b)", "((a as uint2) + uint(b))"],
    ["(vector<float, (3 > 2)>)a", "(a as vector{float, (3 > 2)})"],
    ["h(a < b, a > (b))", "h((a < b), (a > b))"],
    ["g<vector<int, 2>>(a)", "g{vector{int, 2}}(a)"],
    ["a.Load<S>(0) + (a.g < b)", "(a.Load{S}(0) + (a.g < b))"],
    ["n::Buffer < a", "(n::Buffer < a)"],
    ["a.template get<2>()", "a.get{2}()"],
    ["::a + sizeof(int[3]) + sizeof b", "((::a + sizeof(int[3])) + sizeof(b))"],
    ["1.xxx + 2.0.rr + 3..x", "((1.xxx + 2.rr) + 3.x)"],
    ["sample + point[line]", "(sample + point[line])"],
    ['h("a\\n" "b", \'A\')', "h(a\nb, 65)"],
  ])("%s", (text, shown) => expect(show(expressionOf(text, declared))).toBe(shown));

  test("a variable hides a type until its block ends", () => {
    const [block, after] = statementsOf("{ float half; (half) - 1; } (half) - 1;");
    expect([block.statements[1], after].map(({ value }) => show(value))).toEqual(["(half - 1)", "((-1) as half)"]);
  });

  test.each([
    ["7", Scalar.LiteralInt, 7],
    ["017", Scalar.LiteralInt, 15],
    ["0xFFu", Scalar.Uint, 255],
    ["0x1p-2f", Scalar.Float, 0.25],
    ["0x1.8P+1", Scalar.LiteralFloat, 3],
    ["0b101L", Scalar.Int, 5],
    ["5LL", Scalar.Int64, 5],
    ["5lu", Scalar.Uint, 5],
    ["0xFFFFFFFFL", Scalar.Uint, 2 ** 32 - 1],
    ["0x100000000L", Scalar.Int64, 2n ** 32n],
    ["4294967296u", Scalar.Uint64, 4294967296n],
    ["18446744073709551615ull", Scalar.Uint64, 2n ** 64n - 1n],
    ["1e-2", Scalar.LiteralFloat, 0.01],
    [".5F", Scalar.Float, 0.5],
    ["1.h", Scalar.Half, 1],
    ["2.5lf", Scalar.Double, 2.5],
    ["1.#INF", Scalar.LiteralFloat, Number.POSITIVE_INFINITY],
  ])("the number %s", (text, scalar, value) => expect(expressionOf(text)).toMatchObject({ scalar, value }));

  test("long chains take no stack", () => {
    expect(expressionOf(`a${" + a".repeat(100_000)}`).kind).toBe(Syntax.Binary);
    expect(statementsOf(`${"if (a) b; else ".repeat(600)} c;`)).toHaveLength(1);
  });
});

describe("statements", () => {
  test.each([
    ["S s;", Syntax.Local],
    ["n::S<a, 2> s[2] = {1, 2,};", Syntax.Local],
    ["float[2] pair;", Syntax.Local],
    ["sample float x;", Syntax.Local],
    ["point p;", Syntax.Local],
    ["a * b;", Syntax.Expression],
    ["sample = 1;", Syntax.Expression],
    ["float2(1, 2).x;", Syntax.Expression],
    ["[unroll(2)] [] for (int i = 0, j = 1; ; ) ;", Syntax.For],
    ["do ; while (a);", Syntax.DoWhile],
  ])("%s", (text, kind) => {
    expect(statementsOf(text, "namespace n { template <class T, int N> struct S; }")[0].kind).toBe(kind);
  });

  test("a condition may declare a variable, and comparisons do not", () => {
    const conditions = statementsOf("while (int n = 1) ; if (a < b || c > d) ;").map(({ condition }) => condition.kind);
    expect(conditions).toEqual([Syntax.Declare, Syntax.Binary]);
  });
});

describe("declarations", () => {
  test("semantics, registers and offsets", () => {
    const [{ declarators }] = declarationsOf(
      "float a : COLOR1 : packoffset(c2.z), b : register(ps_5_0, T3[2], space4);",
    );
    expect(declarators[0].suffixes).toMatchObject({ semantic: { text: "COLOR1" }, packOffset: { offset: 40 } });
    expect(declarators[1].suffixes.registers).toMatchObject([{ profile: "ps_5_0", letter: "t", index: 5, space: 4 }]);
  });

  test("a colon in a struct starts a semantic or a width", () => {
    const [, struct] = declarationsOf(
      "static const int W = 3; struct S { uint a : 4, : 2; uint b : W; uint c : COLOR; float2 d : W; };",
    );
    const fields = struct.members.flatMap(({ declarators }) => declarators);
    expect(fields.map(({ bitWidth }) => bitWidth && show(bitWidth))).toEqual(["4", "2", "W", null, null]);
  });

  test("attributes and layouts", () => {
    const [{ attributes }] = declarationsOf(
      "[[vk::location(1), A]] layout(set = 2, binding = 3, rgba8) Buffer<int> b;",
    );
    const shown = attributes.map(({ name, args }) => `${name}(${args.map(show)})`);
    expect(shown).toEqual(["vk::location(1)", "a()", "vk::binding(3,2)", "vk::image_format(rgba8)"]);
  });

  test("modifiers come in any order, and their words are also names", () => {
    const [{ parameters }] = declarationsOf(
      "void f(triangle in float const point[3], out vertices V vertices, line l);",
    );
    expect(parameters.map(({ type, declarator }) => [type.modifiers, declarator.name.text])).toEqual([
      [Modifier.Triangle | Modifier.In | Modifier.Const, "point"],
      [Modifier.Out | Modifier.Vertices, "vertices"],
      [Modifier.None, "l"],
    ]);
  });

  test("'#pragma pack_matrix' holds from where it stands", () => {
    const all = declarationsOf("int a;\n#pragma pack_matrix(row_major)\n#pragma other\nint b;");
    expect(all.map(({ type }) => type.packing)).toEqual([Modifier.None, Modifier.RowMajor]);
  });

  test("templates, specializations and operators", () => {
    const [primary, partial, method] = declarationsOf(`
      template <typename T, int N = 2> struct S : Base { T operator[](int i) const; bool operator<(S o); };
      template struct S<int, 1>;
      template <class T> struct S<T, 0> {};
      template <class T, int N> T S<T, N>::operator[](int i) const { return 0; }`);
    expect(primary.declaration.members.map(({ path }) => show(path))).toEqual(["operator[]", "operator<"]);
    expect(show(partial.declaration.path)).toBe("S{T, 0}");
    expect(show(method.declaration.path)).toBe("S{T, N}::operator[]");
  });

  test("the dimensions of a result may come before or after the parameters", () => {
    expect(declarationsOf("int[2] f(); int g()[2][3];").map(({ result }) => show(result))).toEqual([
      "int[2]",
      "int[2][3]",
    ]);
  });

  test("a buffer needs no ';'", () => {
    const all = declarationsOf(
      "cbuffer A { int a; } S f(); tbuffer B { int b; } named; enum class E : uint { x = 1, };",
    );
    expect(all.map(({ kind }) => kind)).toEqual([Syntax.Buffer, Syntax.Function, Syntax.Buffer, Syntax.Enum]);
    expect(all[2].instance.name.text).toBe("named");
  });

  test("effects leave only their variables", () => {
    const all = declarationsOf(`
      Texture2D t <string name = "a > b"; float2 range = {0, 1};>;
      sampler s = sampler_state { Texture = <t>; };
      SamplerState u { Filter = MIN_MAG_MIP_LINEAR; }, v;
      BlendState blend { BlendEnable[0] = TRUE; };
      technique10 Draw <int order = 1;> { pass P0 { SetPixelShader(CompileShader(ps_4_0, f())); } }`);
    expect(all.flatMap(({ declarators }) => declarators.map(({ name }) => name.text))).toEqual(["t", "s", "u", "v"]);
  });
});

describe("recovery", () => {
  const errorLines = (lines) => parseSource(lines.join("\n")).diagnostics.map(({ line }) => line);

  test("each mistake gives one error", () => {
    const lines = [
      "struct S { int a int b; int c; }",
      "float4 f(int a, , int b) { return a; }",
      "void g() {",
      "  int x = (1 + ;",
      "  for (int i = 0; i < ; i++) { x++; }",
      "  if (x x) { x = 1; } else { x = 2; }",
      "  x = 3",
      "  float2 v = {1, 2 3};",
      "}",
      "int fine;",
    ];
    expect(errorLines(lines)).toEqual([1, 1, 2, 4, 5, 6, 7, 8]);
  });

  test("a missing brace is one error, however deep", () => {
    expect(errorLines(["namespace n { void f() { if (1) {", "int a;"])).toEqual([2]);
  });

  test("what was skipped is noted for the checker", () => {
    const { unit } = parseSource("void f() { int lost = ; } void g() {}");
    expect([...unit.skippedNames].map(({ text }) => text)).toContain("lost");
    expect(unit.declarations.map(({ body }) => body.damaged)).toEqual([true, false]);
  });

  test.each(["(", "- ", "{", "if (a) ", "a = ", "a ? a : ", "f(", "a[", "vector<", "struct S {", "(int)"])(
    "deep nesting of %j is refused",
    (opener) => {
      const { diagnostics } = parseSource(`void f() { ${opener.repeat(20_000)}`);
      expect(diagnostics.map(({ code }) => code)).toEqual(["limit"]);
    },
  );
});

pinMessages(messages, {
  expected: ["int a = );", "expected an expression, found ')'"],
  misspeltKeyword: ["int f() { retrun 1; }", "'retrun' is neither a name nor a keyword"],
  missingSemicolon: ["int a\nint b;", "expected ';' after 'a'"],
  strayCharacter: ["int a; \x01", "stray character U+0001 in the source"],
  unclosedString: ['string s = "open', "this string has no closing quote"],
  malformedNumber: ["int a = 09;", "'09' is not a valid number"],
  numberTooLarge: ["int a = 0x10000000000000000;", "'0x10000000000000000' does not fit in 64 bits"],
  noUnsignedType: ["unsigned float a;", "'float' has no unsigned form"],
  unsupportedSyntax: ["template <typename... T> struct S {};", "variadic templates are not supported"],
  noPointers: ["void f(int &a);", "HLSL has no pointers or references; an 'inout' parameter passes a value back"],
  malformedRegister: ["int a : register(first);", "'first' is not a register such as 't0' or a space such as 'space1'"],
  malformedPackOffset: [
    "int a : packoffset(c0.xy);",
    "'packoffset' takes a 'c' register and at most one component, as in 'packoffset(c2.y)'",
  ],
});

test("a variable may be named like a technique's keyword", () => {
  compileOk("float main(float technique : T) : SV_Target { technique += 1; return technique; }");
});
