import { testValues } from "../../test/support/values.js";

testValues(
  "an in parameter is a copy",
  {
    declarations: "int f(int a[2], int i) { a[i] = 9; i++; return a[0] + i; }",
    body: "int a[2] = { 1, 2 }; int i = n(0); put(f(a, i)); put(a[0]); put(i);",
  },
  [10, 1, 0],
);

testValues(
  "inout parameters do not alias each other or a static",
  {
    declarations: `static int s = 1; int twice(inout int a, inout int b) { a += 10; return b; }
      int peek(inout int a) { a = 5; return s; }`,
    body: "int x = n(1); put(twice(x, x)); put(peek(s)); put(s);",
  },
  [1, 1, 5],
);

testValues(
  "an out argument may be a swizzle, and its place is found before the call",
  {
    declarations: "static int i; void f(out float2 v) { v = float2(1, 2); i = 1; }",
    body: "float3 a[2] = (float3[2])0; f(a[i].zx); put(a[0]); put(a[1]);",
  },
  [2, 0, 1, 0, 0, 0],
);

testValues(
  "arguments are evaluated from left to right",
  { declarations: "int f(int a, int b) { return a * 10 + b; }", body: "int i = n(1); put(f(i, ++i));" },
  [12],
);

testValues(
  "atomics work on shared memory and buffers through parameters",
  {
    declarations: `groupshared uint g; RWStructuredBuffer<uint> Data;
      void bump(inout uint x) { InterlockedAdd(x, 2); }`,
    body: "g = 1; bump(g); bump(Data[1]); put(g); put(Data[1]);",
    buffers: { Data: Uint32Array.from([0, 5]) },
  },
  [3, 7],
);

testValues(
  "a method changes its object, wherever that is",
  {
    declarations: `struct S { int v; int next() { return ++v; } int get() { return v; } };
      static S s; RWStructuredBuffer<S> Data; StructuredBuffer<S> Fixed; S make() { S r = { 7 }; return r; }`,
    body: "s.next(); put(s.v); Data[0].next(); put(Data[0].v); put(Fixed[0].get()); put(make().next());",
    buffers: { Data: Int32Array.from([2]), Fixed: Int32Array.from([4]) },
  },
  [1, 3, 4, 8],
);

testValues(
  "a function that is not inlined still assigns parts of variables",
  {
    declarations: "[noinline] void f(inout int a, out float b) { a *= 2; b = a; }",
    body: "int a[2] = { 1, n(3) }; float2 v = 0; f(a[n(1)], v.y); put(a[1]); put(v);",
  },
  [6, 0, 6],
);
