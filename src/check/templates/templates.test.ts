import { expect, test } from "vitest";
import { disassemble } from "../../../test/support/index.js";
import { valuesTest } from "../../../test/support/values.js";

valuesTest("function templates deduce their arguments", {
  declarations: `template <typename T> T halve(T x) { return x / 2; }
    template <typename T, int N> T last(vector<T, N> v) { return v[N - 1]; }
    template <typename T, uint N> uint count(T items[N]) { return N; }
    template <typename T, int R, int C> int cells(matrix<T, R, C> m) { return R * 10 + C; }
    template <typename T> T first(StructuredBuffer<T> buffer) { return buffer[1]; }
    template <typename T> T pick(T a, T b) { return a - b; }
    template <typename To = int, typename From> To as(From x) { return (To)x; }`,
  body: "float a[5]; uint u = In[1];",
  values: {
    "halve(7)": 3,
    "halve(7.0)": 3.5,
    "halve<float>(7)": 3.5,
    "last(int3(1, 2, In[3]))": 3,
    "count(a)": 5,
    "cells((half2x3)0)": 23,
    "first(In)": 1,
    "pick(0, u) > 0": 1,
    "as(2.5)": 2,
  },
});

valuesTest("the most special function is chosen", {
  declarations: `template <typename T> int kind(T x);
    int early() { return kind(true); }
    template <typename U> int kind(U x) { return 0; }
    template <typename T, int N> int kind(vector<T, N> x) { return 1; }
    template <> int kind<uint>(uint x) { return 2; }
    template <> int kind(half x) { return 3; }
    int kind(float x) { return 4; }
    template <int N> int factorial() { return N * factorial<N - 1>(); }
    template <> int factorial<0>() { return 1; }`,
  values: {
    "early()": 0,
    "kind(int2(1, 2))": 1,
    "kind(1u)": 2,
    "kind(1.0h)": 3,
    "kind(1.0f)": 4,
    "factorial<5>()": 120,
  },
});

valuesTest("struct templates have members of every kind", {
  declarations: `template <typename T, int N = 2> struct Stack {
      typedef T Item;
      static const int capacity = N;
      static const T table[2];
      T items[N]; int size;
      void push(T item) { items[size++] = item; }
      T top();
      Stack copy() { return this; }
      Stack<T, N + 1> grown() { return (Stack<T, N + 1>)0; }
      template <typename U> U as(int i) { return (U)items[i]; }
      template <typename U> U scaled(U k);
      void neverCalled() { T::missing(); }
    };
    template <typename U, int M> U Stack<U, M>::top() { return items[size - 1]; }
    template <typename T, int N> template <typename U> U Stack<T, N>::scaled(U k) { return k * N; }
    template <typename T, int N> const T Stack<T, N>::table[2] = { N, 9 };
    template <typename T> struct Named : Stack<T> { T both() { return this.items[0] + this.top(); } };
    template <typename T, int N> int room(Stack<T, N> s) { return N - s.size; }`,
  body: "Named<float> s = (Named<float>)0; s.push(1.5); s.push(In[2]); typename Stack<int>::Item i = 2.5;",
  values: {
    "s.copy().top()": 2,
    "s.both()": 3.5,
    "s.as<int>(0)": 1,
    "s.scaled(0.25)": 0.5,
    "s.grown().capacity": 3,
    "Stack<int, 4>::table[0]": 4,
    "room(s)": 0,
    i: 2,
  },
});

valuesTest("specializations, aliases and variable templates", {
  declarations: `template <typename T> struct Size { static const int value = 1; };
    template <typename T, int N> struct Size<vector<T, N> > { static const int value = N; };
    template <int N> struct Size<vector<bool, N> > { static const int value = -N; };
    template <typename T, int N> struct Size<T[N]> { static const int value = N * Size<T>::value; };
    template <> struct Size<float4> { static const int value = 40; };
    template <typename T> struct Size<const T> { static const int value = 100 + Size<T>::value; };
    template <int N> struct Fib { static const int value = Fib<N - 1>::value + Fib<N - 2>::value; };
    template <> struct Fib<0> { static const int value = 0; };
    template <> struct Fib<1> { static const int value = 1; };
    template <typename T> using Pair = vector<T, 2>;
    template <typename T> T second(Pair<T> pair) { return pair.y; }
    template <typename A, typename B> static const bool same = false;
    template <typename T> static const bool same<T, T> = true;`,
  values: {
    "Size<int>::value": 1,
    "Size<int3>::value": 3,
    "Size<const int3>::value": 103,
    "Size<bool3>::value": -3,
    "Size<int2[3]>::value": 6,
    "Size<float4>::value": 40,
    "Fib<30>::value": 832040,
    "second(Pair<int>(1, In[2]))": 2,
    "same<Pair<int>, int2>": 1,
    "same<int, uint>": 0,
  },
});

valuesTest("a branch that a constant rules out may index out of range", {
  declarations: "template <int N> int third(vector<int, N> v) { if (N > 2) return v[2]; return N > 3 ? v[3] : -1; }",
  values: { "third(int2(1, 2))": -1, "third(int3(1, 2, In[3]))": 3 },
});

valuesTest("a template whose signature fails is passed over", {
  declarations: `template <bool B, typename T = void> struct enable_if {};
    template <typename T> struct enable_if<true, T> { using type = T; };
    template <typename T> typename enable_if<sizeof(T) == 4, int>::type width(T x) { return 1; }
    template <typename T> typename enable_if<(sizeof(T) > 4), int>::type width(T x) { return 2; }
    template <typename T, typename = void> struct Wide { static const bool value = false; };
    template <typename T> struct Wide<T, typename enable_if<(sizeof(T) > 4)>::type> { static const bool value = true; };`,
  values: { "width(1)": 1, "width(float2(1, 2))": 2, "Wide<int>::value": 0, "Wide<int2>::value": 1 },
});

valuesTest("nested qualifiers are resolved in linear time", {
  declarations: "template <int N> struct Next { static const int value = N + 1; };",
  values: { [`${"Next<".repeat(40)}0${">::value".repeat(40)}`]: 40 },
});

test("the flags of a ray query are deduced", () => {
  const source = `template <RAY_FLAG F> uint flags(RayQuery<F> query) { return F; }
    uint main() : SV_Target { RayQuery<RAY_FLAG_CULL_OPAQUE> query; return flags(query); }`;
  expect(disassemble(source, { target: "vulkan1.2" })).toMatch(/OpConstant %uint 64/);
});
