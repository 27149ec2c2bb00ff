import { describe, expect, test } from "vitest";
import { compileOk, errorsOf, pinMessages } from "../../test/support/index.js";
import * as messages from "./messages.js";

const shader = (body, declarations = "") => `${declarations}\n[numthreads(1, 1, 1)] void main() { ${body} }`;
const global = (declarations) => shader("", declarations);

test.each([
  ["FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP> map;", "'FeedbackTexture2D' belongs to sampler feedback"],
  ["uint lane() { return NvGetLaneId(); }", "'NvGetLaneId' belongs to vendor extensions"],
])("%s names the feature that is left out", (source, start) => {
  expect(errorsOf(source)[0].message).toContain(start);
});

pinMessages(messages, {
  unknownName: [shader("x;"), "unknown name 'x'"],
  unknownType: [shader("Light x;"), "unknown type 'Light'"],
  unknownFunction: [shader("shade();"), "unknown function 'shade'"],
  unknownMember: [shader("S s; s.y;", "struct S { int x; };"), "'S' has no member 'y'"],
  misusedName: [shader("int x = main;"), "'main' is a function, but a value is needed here"],
  redefinition: [shader("int x; float x;"), "'x' is already defined"],
  needsObject: [shader("S::x;", "struct S { int x; };"), "'x' can only be used on an object of its struct"],
  noConversion: [shader("float4 v = float3(1, 2, 3);"), "cannot convert 'float3' to 'float4'"],
  noCast: [shader("(float3x3)float2(1, 2);"), "cannot cast 'float2' to 'float3x3'"],
  truncation: [shader("float2 v = float3(1, 2, 3);"), "implicit truncation of 'float3' to 'float2'"],
  componentCount: [shader("float4(1, 2);"), "'float4' needs 4 components, not 2"],
  shortInitializer: [
    shader("int a[3] = { 1 };"),
    "'int[3]' has 3 components but is given 1; the rest are zero",
    { dialect: "glslang" },
  ],
  misplacedList: [shader("auto x = { 1 };"), "a list in braces can only initialise a variable of a known type"],
  badOperands: [shader("1.5 & 1;"), "operator '&' cannot take 'float' and 'int'"],
  notAssignable: [shader("u = 1;", "int u;"), "cannot write to a uniform: a global that is not 'static' is read-only"],
  badCondition: [shader("if (int2(1, 2)) {}"), "a condition must be a scalar, not 'int2'"],
  badSwizzle: [shader("float2(1, 2).z;"), "'z' is not a swizzle of 'float2'"],
  notIndexable: [shader("int x; x[0];"), "'int' cannot be indexed"],
  badIndex: [shader("int a[2]; a[int2(0, 1)];"), "an index must be a scalar, not 'int2'"],
  indexOutOfRange: [shader("int a[2]; a[2];"), "index 2 is out of range for 'int[2]'"],
  arrayBounds: [
    "static int a[2][2]; static int b = a[2][0];",
    "index 2 is out of range for 'int[2][2]'",
    { dialect: "dxc" },
  ],
  emptyArray: ["static int a[0];", "an array of length 0 is given one element", { dialect: "dxc" }],
  constArgument: [
    "struct M { static void put(out int x) { x = 1; } }; void f(const int c) { M::put(c); }",
    "this argument is const, so what 'put' writes to it is dropped",
    { dialect: "dxc" },
  ],
  divisionByZero: [shader("1 / 0;"), "integer division by zero"],
  notConstant: [shader("int n = 2; int a[n];"), "an array's size must be known at compile time"],
  noSize: [shader("sizeof(SamplerState);"), "'SamplerState' has no size"],
  noOverload: [shader("f(1, 2.5);", "void f() {}"), "cannot call 'f' with (int, float)"],
  ambiguousCall: [shader("f(1);", "void f(int2 v) {} void f(int3 v) {}"), "the call of 'f' with (int) is ambiguous"],
  notCallable: [shader("int x; x();"), "a value of type 'int' cannot be called"],
  recursion: [shader("f();", "void f() { f(); }"), "'f' calls itself, and HLSL has no recursion"],
  undefinedFunction: [shader("f();", "void f();"), "'f' is called but never defined"],
  badType: [shader("void x;"), "a variable cannot have the type 'void'"],
  incompleteType: [global("struct S { S inner; };"), "'S' is not fully defined here"],
  badArraySize: [shader("int a[0];"), "an array's size must be a positive integer, not 0"],
  missingArraySize: [shader("int a[];"), "'a' needs an array size"],
  badModifier: [global("out float x;"), "a global variable cannot be 'out'"],
  ignoredRegister: [
    "cbuffer C { float4 a : register(c2); };",
    "the register of 'a' is ignored inside a buffer; use packoffset",
  ],
  ignoredInitializer: [global("float x = 1;"), "the initialiser of the uniform 'x' is ignored"],
  missingInitializer: [shader("auto x;"), "'x' needs an initialiser"],
  missingDefault: [global("void f(int a = 1, int b) {}"), "'b' follows a default argument, so it needs one"],
  conflictingResult: [global("int f(); float f() { return 1; }"), "'f' was declared with the result 'int'"],
  undeclaredMember: [global("struct S {}; void S::f() {}"), "no declaration matches this definition of 'S::f'"],
  badBitField: [global("struct S { uint x : 33; };"), "a bit-field of type 'uint' cannot be 33 bits wide"],
  misplacedDeclaration: [global("struct S { cbuffer B { int x; } };"), "a constant buffer cannot be declared here"],
  staticAssertion: [global('static_assert(1 > 2, "order");'), "static assertion failed: order"],
  badAttribute: [global("[[vk::binding(-1)]] Texture2D t;"), "attribute 'vk::binding' takes a binding and a set"],
  misplacedAttribute: [global("[unroll] static int a;"), "attribute 'unroll' is ignored on a global variable"],
  unknownAttribute: [shader("[unrol] for (;;) break;"), "unknown attribute 'unrol' is ignored"],
  unsupportedFeature: [
    global('[NodeLaunch("thread")] void f() {}'),
    "'nodelaunch' belongs to work graphs, which are not supported",
  ],
  notTemplate: [global("struct S {}; S<int> s;"), "'S' is not a template"],
  templateArguments: [global("template <typename T> struct S {}; S<1> s;"), "'S' takes the arguments <type T>"],
  misplacedJump: [shader("break;"), "'break' is not inside a loop or switch"],
  duplicateCase: [shader("switch (1) { case 1: case 2 - 1: break; }"), "this switch already has 'case 1'"],
  badSelector: [shader("switch (int2(1, 2)) {}"), "a switch needs an integer, not 'int2'"],
  returnNeedsValue: [global("int f() { return; }"), "'f' must return a value of type 'int'"],
  returnHasValue: [shader("return 1;"), "'main' is void, so it cannot return a value"],
  missingReturn: [
    shader("f(true);", "int f(bool b) { if (b) return 1; }"),
    "'f' can reach its end without returning a value",
  ],
  mayNotReturn: [
    global("int f(bool b) { if (b) return 1; }"),
    "'f' can reach its end without returning a value",
    { dialect: "glslang" },
  ],
});

const codes = (source) => errorsOf(source).map(({ code }) => code);

describe("recovery", () => {
  test("each mistake gives one error", () => {
    const body = "Lihgt l; l.x = 1; float y = sin(l.y) + z; int a[y]; a[0] = l.f(y); const int n = q; int b[n];";
    expect(codes(shader(body))).toEqual(["unknown-type", "unknown-name", "not-constant", "unknown-name"]);
  });

  test.each([
    ["int y; retrun y;", ["unknown-type"]],
    ["for (int i = 0, j < 2; i++) {}", ["syntax"]],
    ["int* p;", ["pointer-or-reference"]],
  ])("%s is one mistake", (body, expected) => expect(codes(shader(body))).toEqual(expected));

  test("a function with a bad signature can be called without more errors", () => {
    expect(codes(shader("f(1).x; f(float2(1, 2));", "Bad f(Worse x) { return x; }"))).toEqual([
      "unknown-type",
      "unknown-type",
    ]);
  });

  test("a struct with a bad field can be used without more errors", () => {
    expect(codes(shader("S s = { 1, 2, 3 }; s = (S)0; s.b.x = s.a;", "struct S { int a; flaot2 b; };"))).toEqual([
      "unknown-type",
    ]);
  });
});

describe("help", () => {
  test.each([
    ["float colour; color;", "colour"],
    ["flaot3 v;", "float3"],
    ["Buffer<flaot3> b;", "float3"],
    ["normalise(float2(1, 2));", "normalize"],
    ["struct S { int radius; } s; s.raduis;", "radius"],
  ])("%s gets a suggestion", (body, suggestion) => {
    expect(JSON.stringify(errorsOf(shader(body)))).toContain(`"${suggestion}"`);
  });

  test("notes say why each overload fails, and which template was instantiated", () => {
    const declarations = "void f(float3 v) {} void f() {} template <typename T> void g(T x) { f(x); }";
    const [error] = errorsOf(shader("g(float2(1, 2));", declarations));
    expect(error.notes.map(({ message }) => message)).toEqual([
      "in 'g<float2>', instantiated here",
      "'f(float3)' cannot take 'float2' as argument 1",
      "'f()' takes 0 arguments, not 1",
    ]);
  });
});

test.each([
  "const int x = 1; x = 2;",
  "const int x = (int)u; x++;",
  "float2 v; v.xx = 1;",
  "items[0] = 1;",
  "image[uint2(0, 0)] = 1;",
  "0 = u;",
  "set(u);",
  "set(1.0);",
])("%s cannot write", (body) => {
  const declarations = "float u; StructuredBuffer<int> items; Texture2D image; void set(out float x) { x = 1; }";
  expect(codes(shader(body, declarations))).toEqual(["not-assignable"]);
});

test("a const method may write to a resource of its object, but not to the object", () => {
  const method = (body) => global(`struct S { int x; RWBuffer<int> items; void f() const { ${body} } };`);
  expect(codes(method("items[x] = 1;"))).toEqual([]);
  for (const body of ["x = 1;", "this.x++;"]) expect(codes(method(body))).toEqual(["not-assignable"]);
});

test.each([
  ["float3 v = { 1, 2 };", "component-count"],
  ["(float3x3)float2x2(1, 2, 3, 4);", "no-cast"],
])("%s is an error, but not under glslang's rules", (body, code) => {
  expect(codes(shader(body))).toEqual([code]);
  expect(errorsOf(shader(body), { dialect: "glslang" })).toEqual([]);
});

test("code that no entry point reaches may recurse or lack a body", () => {
  expect(compileOk(global("void f(); void g() { f(); g(); }")).diagnostics).toEqual([]);
});

test.each([
  "while (true) { if (b) return 1; }",
  "switch ((int)b) { case 0: return 1; default: return 2; }",
  "enum E { A, B }; switch ((E)b) { case A: return 1; case B: return 2; }",
  "do { return 1; } while (b);",
  "if (b) return 1; else discard;",
])("%s always returns", (body) => {
  expect(compileOk(global(`int f(bool b) { ${body} }`)).diagnostics).toEqual([]);
});

test.each([
  "template <int N> struct A { static const int v = A<N + 1>::v; }; static int x = A<0>::v;",
  "template <int N> int f() { return f<N + 1>(); } static int x = f<0>();",
  "static float cells[100000][100000];",
  `struct E0 {}; ${Array.from({ length: 40 }, (_, i) => `struct E${i + 1} { E${i} a, b; };`).join("")}`,
  `template <int N, uint M> struct F { static const int v = F<N - 1, M * 2>::v + F<N - 1, M * 2 + 1>::v; };
    template <uint M> struct F<0, M> { static const int v = 1; }; static int v = F<30, 0>::v;`,
])("a limit stops %s", (declarations) => {
  expect(codes(global(declarations))).toEqual(["limit"]);
});
