import { valuesTest } from "../../test/support/values.js";

valuesTest("an in parameter is a copy", {
  declarations: "int f(int a[2], int i) { a[i] = 9; i++; return a[0] + i; }",
  body: "int a[2] = { 1, 2 }; int i = In[0];",
  values: { "f(a, i)": 10, "a[0]": 1, i: 0 },
});

valuesTest("inout parameters do not alias each other or a static", {
  declarations: `static int s = 1; int twice(inout int a, inout int b) { a += 10; return b; }
    int peek(inout int a) { a = 5; return s; }`,
  body: "int x = In[1];",
  values: { "twice(x, x)": 1, "peek(s)": 1, s: 5 },
});

valuesTest("an out argument may be a swizzle, and its place is found before the call", {
  declarations: "static int i; void f(out float2 v) { v = float2(1, 2); i = 1; }",
  body: "float3 a[2] = (float3[2])0; f(a[i].zx);",
  values: { "a[0].x": 2, "a[0].y": 0, "a[0].z": 1, "a[1].x": 0 },
});

valuesTest("arguments are evaluated from left to right", {
  declarations: "int f(int a, int b) { return a * 10 + b; }",
  body: "int i = In[1];",
  values: { "f(i, ++i)": 12 },
});

valuesTest("inout arguments in shared memory and buffers are copied in and out", {
  declarations: `groupshared int g; struct S { int v; }; RWStructuredBuffer<S> Data;
    int twice(inout int a, inout int b) { a += 10; return b; } int peek(inout S s) { s.v = 5; return Data[1].v; }`,
  body: "g = In[1];",
  buffers: { Data: Int32Array.from([2, 3]) },
  values: { "twice(g, g)": 1, "twice(Data[0].v, Data[0].v)": 2, "peek(Data[1])": 3, "Data[1].v": 5 },
});

valuesTest("atomics work on shared memory and buffers through parameters", {
  declarations: `groupshared uint g; RWStructuredBuffer<uint> Data;
    void add(inout uint x) { InterlockedAdd(x, 2); } void bump(inout uint x) { add(x); }`,
  body: "g = 1; bump(g); bump(Data[1]);",
  buffers: { Data: Uint32Array.from([0, 5]) },
  values: { g: 3, "Data[1]": 7 },
});

valuesTest("a method changes its object, wherever that is", {
  declarations: `struct S { int v; int next() { return ++v; } int get() { return v; } };
    static S s; RWStructuredBuffer<S> Data; StructuredBuffer<S> Fixed; S make() { S r = { 7 }; return r; }`,
  body: "s.next(); Data[0].next();",
  buffers: { Data: Int32Array.from([2]), Fixed: Int32Array.from([4]) },
  values: { "s.v": 1, "Data[0].v": 3, "Fixed[0].get()": 4, "make().next()": 8 },
});

valuesTest("a function that is not inlined still assigns parts of variables", {
  declarations: "[noinline] void f(inout int a, out float b) { a *= 2; b = a; }",
  body: "int a[2] = { 1, In[3] }; float2 v = 0; f(a[In[1]], v.y);",
  values: { "a[1]": 6, "v.x": 0, "v.y": 6 },
});
