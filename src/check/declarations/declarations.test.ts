import { expect, test } from "vitest";
import { compileOk, disassemble } from "../../../test/support/index.js";
import { valuesTest } from "../../../test/support/values.js";

valuesTest("names resolve through namespaces", {
  declarations: `static int x = 1;
    namespace a { static int x = 2; typedef int2 Pair; namespace b { int f(int k) { return x * k; } } }
    namespace a { int f() { return ::x + x; } int g(); }
    int a::g() { return x; }
    namespace c { using namespace a::b; using a::f; }
    namespace d = a::b;
    int later(struct Late x); struct Late { int v; }; int later(struct Late x) { return x.v; }
    using Alias = a::Pair;`,
  body: "int x = x + 10; Alias pair = 4;",
  values: {
    x: 11,
    "a::f()": 3,
    "a::g()": 2,
    "c::f(5)": 10,
    "c::f()": 3,
    "d::f(2)": 4,
    "later((Late)6)": 6,
    "pair.y": 4,
  },
});

valuesTest("methods see their struct and its bases", {
  declarations: `interface Named { int id(); };
    struct Base { int x; int get() { return x; } void bump() { add(1); } void add(int k) { x += k; } };
    class Derived : Base, Named {
      int y;
      static const int K = 7;
      static int total;
      static Derived last;
      int id() { return K; }
      int get() { return Base::get() * 10 + this.y; }
      static Derived make(int v);
    };
    int Derived::total = 5;
    Derived Derived::make(int v) { Derived d = { v, total++ }; return d; }`,
  body: "Derived d = Derived::make(In[1]); d.bump(); const Base b = d; ((Base)d).x += 1;",
  values: { "d.get()": 35, "d.Base::get()": 3, "b.get()": 2, "d.id()": 7, "d.total": 6, "Derived::make(4).get()": 46 },
});

test("a method that only reads does not write its object back to a buffer", () => {
  const stores = (method) =>
    disassemble(`struct S { int x; int get() { return peek(); } int peek() { return x; } int take() { return x--; } };
      RWStructuredBuffer<S> items; RWBuffer<int> result;
      [numthreads(1, 1, 1)] void main() { result[0] = items[0].${method}(); }`).includes("OpStore");
  expect([stores("get"), stores("take")]).toEqual([false, true]);
});

valuesTest("enums count on, and convert to integers", {
  declarations: `enum Plain { A, B = 5, C, D = B | C }; enum class Scoped : uint { A = 2, B };
    int kind(Plain p) { return 1; } int kind(int i) { return 2; }`,
  body: "Scoped s = (Scoped)In[3]; int sized[C]; int hit = 0; switch (s) { case Scoped::B: hit = 1; }",
  values: { C: 6, "Plain::D": 7, "s == Scoped::B": 1, "kind(A)": 1, "kind(A + 1)": 2, "sized.Length": 6, hit: 1 },
});

valuesTest("bit-fields share their storage", {
  declarations: "struct Bits { uint a : 4; uint : 4; uint b : 24; uint c : 1; int s : 3; float f; bool on : 1; };",
  body: "Bits x = { In[15] + 3, 9, 1, -2, 0.5, 0 }; x.on = In[2]; x.b += 1; x.a++; const Bits k = (Bits)7;",
  values: {
    "x.a": 3,
    "x.b": 10,
    "x.s": -2,
    "x.f": 0.5,
    "k.s": 3,
    "k.c": 1,
    "x.on": 1,
    "k.on": 1,
    "sizeof(Bits)": 16,
    "(uint)x": 0xa03,
  },
});

valuesTest("a static local is initialised once", {
  declarations: `int ticket() { static int next = 100; return next++; }
    int first(int value) { static int kept = value; return kept; }`,
  body: "ticket(); first(In[3]);",
  values: { "ticket()": 101, "first(In[4])": 3 },
});

valuesTest("auto takes the initialiser's type", {
  declarations: "auto half_of(int x) { return x * 0.5; }",
  body: "auto i = 7; auto v = float2(1, In[2]); const auto n = 2; int a[n];",
  values: { "i / 2": 3, "v.y": 2, "half_of(3)": 1.5, "a.Length": 2 },
});

const loop = "int i = 10; for (int i = 0; i < In[3]; i++) {} for (int j = 0; j < In[2]; j++) {}";
valuesTest("a loop variable outlives its loop, but hides nothing", { body: loop, values: { i: 10, j: 2 } });
valuesTest("before HLSL 2021 it hides", { body: loop, values: { i: 3 }, rules: { language: { year: 2018 } } });

valuesTest("labels may stand in blocks of their switch", {
  body: "int n = 0; switch (In[2]) { int k; case 1: { n += 1; case 2: k = 2; n += k; } case 3: n += 4; break; default: }",
  values: { n: 6 },
});

const names = (source, options) => {
  const { reflection } = compileOk(`${source} float4 main() : SV_Target { return value; }`, options);
  return reflection.resources.map(({ name }) => name);
};

test("a cbuffer's statics and resources are globals of their own", () => {
  const source = "cbuffer Data { static const int K = 2; Texture2D image; float4 value; };";
  expect(names(source)).toEqual(["image", "Data"]);
});

test("a const global with an initialiser is a uniform for DXC and a constant for glslang", () => {
  expect(names("const float4 value = 1;")).toEqual(["$Globals"]);
  expect(names("const float4 value = 1;", { dialect: "glslang" })).toEqual([]);
});

test("matrix order comes from the keyword, then the typedef, the pragma and the flag", () => {
  const order = (declaration, rowMajor = false) => {
    const source = `${declaration}\nfloat4 main() : SV_Target { return m[0]; }`;
    // SPIR-V's columns are HLSL's rows.
    return disassemble(source, { rules: { language: { rowMajor } } }).includes("ColMajor") ? "row" : "column";
  };
  expect(order("float4x4 m;")).toBe("column");
  expect(order("float4x4 m;", true)).toBe("row");
  expect(order("#pragma pack_matrix(column_major)\nfloat4x4 m;", true)).toBe("column");
  expect(order("#pragma pack_matrix(column_major)\ntypedef row_major float4x4 M; M m;")).toBe("row");
  expect(order("#pragma pack_matrix(row_major)\nStructuredBuffer<float4x4> b;\n#define m b[0]")).toBe("row");
  expect(order("typedef row_major float4x4 M; column_major M m;")).toBe("column");
});

valuesTest("the members of an unnamed struct are its owner's", {
  declarations: `struct Tile { int id; struct { int width; struct { int height; }; }; int area() { return width * height; } };
    struct Floor : Tile { struct { int level; }; };`,
  body: "Floor f = { 1, 2, In[3], 4 }; f.width = In[5];",
  values: { "f.area()": 15, "f.height": 3, "f.level": 4, "sizeof(Floor)": 16 },
});

valuesTest("a cbuffer's members are global even in a namespace, unless another global has the name", {
  declarations: "namespace frame { cbuffer Frame { int tick; int other; } } static int other = 9;",
  buffers: { Frame: Int32Array.of(3, 4, 0, 0) },
  values: { tick: 3, other: 9, "frame::other": 4 },
});

valuesTest("before HLSL 2021, an array and a struct of the same scalars convert to each other", {
  rules: { language: { year: 2018 } },
  declarations: "struct Two { int a, b; }; int second(Two t) { return t.b; } int first(int v[2]) { return v[0]; }",
  body: "int v[2] = { In[1], In[2] }; Two t = { In[3], In[4] };",
  values: { "second(v)": 2, "first(t)": 3 },
});
