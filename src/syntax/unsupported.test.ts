import { expect, test } from "vitest";
import { errorsOf } from "../../test/support/index.js";

const inFunction = (body) => `void f() { ${body} }`;

test.each([
  ["union U { int a; };", "unions"],
  ["struct S { union { int a; }; };", "unions"],
  [inFunction("again: ; goto again;"), "labels and 'goto'"],
  ["struct S { int a; S(int x) : a(x) {} };", "constructors"],
  ["struct S { ~S() {} };", "destructors"],
  ["struct S { virtual void f() {} };", "'friend', 'virtual', 'mutable' and 'explicit' members"],
  ["struct S { void f() = delete; };", "deleted, defaulted and pure virtual functions"],
  ["struct alignas(16) S { int a; };", "'alignas' specifiers"],
  ["__attribute__((unused)) static int a;", "GNU attributes"],
  ["template <typename T> requires (true) void f() {}", "'requires' clauses"],
  ['extern "C" { }', "linkage specifications"],
  ["auto f() -> int { return 1; }", "trailing result types"],
  ["void f(int a, ...) {}", "variadic functions"],
  [inFunction("int a[2]; for (int x : a) ;"), "range-based 'for' loops"],
  [inFunction("auto g = [](int x) { return x; };"), "lambdas"],
  [inFunction("if constexpr (true) ;"), "'if constexpr' statements"],
  [inFunction("try { } catch (int e) { }"), "exceptions"],
  [inFunction("asm { }"), "'asm' blocks"],
  [inFunction("int a = s->a;"), "pointers"],
  [inFunction("unsigned long long a;"), "C's integer types"],
])("%s names its feature", (source, feature) => {
  expect(errorsOf(source)[0].message).toBe(`${feature} are not supported`);
});

test("'template' before a member outweighs a variable of its name", () => {
  const source = `struct S { template <typename T> T size() { return 1; } };
    [numthreads(1, 1, 1)] void main() { S s; int size = s.template size<int>(); }`;
  expect(errorsOf(source)).toEqual([]);
});

test("a template of one namespace does not make a comparison of another's constant", () => {
  const source = `namespace a { template <typename T> T most(T x) { return x; } } namespace b { static const int most = 2; }
    static bool both = b::most < 7 && 1 > 0; [numthreads(1, 1, 1)] void main() { RenderTargetView ignored; }`;
  expect(errorsOf(source)).toEqual([]);
});
