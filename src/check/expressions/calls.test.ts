import { valuesTest } from "../../../test/support/values.js";

const overloads = (name, ...types) => types.map((type, i) => `int ${name}(${type} x) { return ${i}; }`).join("\n");

valuesTest("the nearest overload is chosen", {
  declarations: `${overloads("a", "int", "uint", "float", "double")}
    ${overloads("b", "float2", "float3", "int4")}
    ${overloads("c", "float3", "int")}
    struct Base { int x; }; struct Middle : Base {}; struct Leaf : Middle {};
    ${overloads("d", "Base", "Middle")}`,
  body: "Leaf leaf = (Leaf)0;",
  values: {
    "a(1)": 0,
    "a(1u)": 1,
    "a(1.0)": 2,
    "a((half)1)": 2,
    "a(true)": 0,
    "b(float4(1, 2, 3, 4))": 2,
    "b(int3(1, 2, 3))": 1,
    "c(1.0f)": 0,
    "d(leaf)": 1,
  },
});

valuesTest("a 64-bit integer goes to the nearer of two narrower overloads, whatever their signs", {
  rules: { language: { native16BitTypes: true } },
  declarations: `${overloads("a", "int16_t", "int")} ${overloads("b", "uint16_t", "uint")}`,
  values: { "a(1ull)": 1, "b(1ll)": 1 },
});

for (const dialect of ["dxc", "glslang"]) {
  valuesTest(
    `under ${dialect}'s rules an integer would rather narrow than become a float, and a double stays a float`,
    {
      dialect,
      declarations: `${overloads("a", "float", "bool")} ${overloads("b", "uint", "float")}`,
      values: { "a(1)": 1, "a(1u)": 1, "a(1.5)": 0, "b((double)1.5)": 1 },
    },
  );
}

valuesTest("as in DXC, widening costs less than a change of sign, and that less to a signed type", {
  declarations: `${overloads("a", "uint", "uint64_t")} ${overloads("b", "int64_t", "int")}
    int c(int x, int y) { return 0; } int c(uint x, uint y) { return 1; }`,
  body: "int i = In[1]; uint u = In[1];",
  values: { "a(i)": 1, "b(u)": 1, "c(i, u)": 0, "c(u, i)": 0 },
});

valuesTest("only an enum goes to an overload for it, and it goes to a bool last", {
  declarations: `enum E { One = 1 }; ${overloads("a", "int", "E")} ${overloads("b", "float", "E")} ${overloads("c", "float", "bool")}`,
  values: { "a(3)": 0, "a(1.5)": 0, "a(One)": 1, "b(3u)": 0, "c(One)": 0 },
});

const tenOf = (type) => Array.from({ length: 10 }, (_, i) => `${type} p${i}`).join(", ");

valuesTest("nine narrowings still cost less than one change to a float", {
  declarations: `int a(${tenOf("int")}) { return 0; } int a(${tenOf("float")}) { return 1; }`,
  body: "float x = In[1];",
  values: { "a(x, x, x, x, x, x, x, x, x, 1)": 0 },
});

valuesTest("glslang's rules prefer the same shape", {
  dialect: "glslang",
  declarations: overloads("c", "float3", "int"),
  values: { "c(1.0f)": 1 },
});

valuesTest("a user's function competes with the intrinsic", {
  declarations: `float max(float a, float b, float c) { return max(a, max(b, c)); }
    float saturate(float x) { return -1; }
    namespace own { float abs(float x) { return 7; } float test() { return abs(1); } }`,
  body: "float distance = distance(float2(0, 0), float2(3, 4));",
  values: { "max(1, In[5], 3)": 5, "saturate(2.0)": -1, "saturate(float2(2, 2)).x": 1, "own::test()": 7, distance: 5 },
});

valuesTest("a user's function does not cut an argument that the intrinsic takes whole", {
  declarations: "int pow(int x, int n) { return -1; }",
  body: "int i = In[4]; float half = In[1] * 0.5;",
  values: { "pow(i, half)": 2, "pow(4, half)": 2, "pow(i, 2)": -1 },
});

valuesTest("written arguments convert both ways, and are evaluated once", {
  declarations: `static int calls; int next() { return calls++; }
    float halve(int first, inout float x, out float2 both) { x /= 2; both = x + first; return x; }`,
  body: "int a[3] = { 1, In[7], 3 }; int2 both; float half = halve(next(), a[next()], both);",
  values: { half: 3.5, "a[1]": 3, "both.y": 3, calls: 2 },
});

valuesTest("default arguments come from any declaration", {
  declarations: `static const int K = 4; int f(int a, int b = K, int c[2] = { 5, 6 });
    int f(int a, int b, int c[2]) { return a * 100 + b * 10 + c[1]; }`,
  values: { "f(In[1])": 146, "f(1, In[2])": 126 },
});

valuesTest("operators can be overloaded", {
  declarations: `namespace lib {
      struct V {
        int x;
        V operator+(V other) { V sum = { x + other.x }; return sum; }
        bool operator<(int limit) { return x < limit; }
        int operator[](int i) { return x * i; }
        int operator()(int a, int b) { return x + a * b; }
        void operator=(int k) { x = k + 1; }
        int operator-() { return -x; }
      };
      int operator*(int k, V v) { return k * v.x; }
      int twice(V v) { return 2 * v.x; }
    }`,
  body: "lib::V v, w; w = In[2]; v = w;",
  values: { "(v + v + v).x": 9, "v < 4": 1, "v[5]": 15, "v(2, 4)": 11, "-v": -3, "7 * v": 21, "twice(v)": 6 },
});

valuesTest("an unsized parameter takes the size of its argument", {
  declarations: `int at(int a[], int step = 1);
    int early() { int a[2] = { 8, 9 }; return at(a); }
    int at(int a[], int step) { return a[step]; }
    struct S { int k; void fill(inout int a[], int b[]) { a[1] = k + b[0]; } };`,
  body: "int three[3] = { 1, 2, In[3] }, one[1] = { 5 }; S s = { 10 }; int before = at(three, 2); s.fill(three, one);",
  values: { "early()": 9, "at(one, 0)": 5, before: 3, "three[1]": 15 },
});

valuesTest("glslang's flags take what only DXC converts", {
  dialect: "glslang",
  declarations: `struct A { int x; float y; }; struct B { int i; float f; };
    int pick(float x) { switch (x) { case 2: return 7; default: return 0; } }`,
  body: "A a = { In[4], 0.5 }; B b = a;",
  values: { "b.i": 4, "b.f": 0.5, "pick(In[2] + 0.5)": 7 },
});
