// What is evaluated, how often and in which order, where shader compilers are known to go wrong.
import { describePrinting } from "./values.js";

describePrinting("side effects", {
  "the index of a compound assignment runs once": [
    "int i = zero; float4 v = 0; v[i++] = 3; v[i++] += 2; print(v); print(i);",
    "3 2 0 0 2",
  ],
  "a scalar that fills a vector or a struct runs once": [
    "struct S { float a; int2 b; };",
    "int i = zero + 1; float3 v = i++; S s = (S)i++; print(v); print(s.b); print(i);",
    "1 1 1 2 2 3",
  ],
  "a vector that is taken apart runs once": [
    "static int calls; float2 f() { calls++; return 1; }",
    "float2x2 m = float2x2(f(), f()); float4 v = { f(), f() }; float a[2] = { f() }; print(calls);",
    "5",
  ],
  "a matrix operand runs once": [
    "static int calls; float2x2 f() { calls++; return float2x2(1, 2, 3, 4); }",
    "print(f()._m01_m10); print((f() * f())[1]); print(abs(-f())[0]); print(calls);",
    "2 3 9 16 1 2 4",
  ],
  "the arguments of mul keep their order": [
    "static int order; int note(int x) { order = order * 10 + x; return x; }",
    "mul(float2(note(1), 1), (float2x2)note(2)); lerp(note(3), note(4), note(5)); print(order);",
    "12345",
  ],
  "an operand is read before a later one changes it": [
    "static float g = 1; float f() { g = 5; return 1; }",
    "print(g + f()); g = 1; print(float2(g, f()));",
    "2 1 1",
  ],
  "a swizzle is read before it is written": [
    "float4 v = float4(1, 2, 3, 4) + zero; v.xy = v.yx; v.zw += v.wz; print(v);",
    "2 1 7 7",
  ],
  "a copy of a buffer's element does not follow the buffer": [
    "struct S { int v[4]; }; RWStructuredBuffer<S> intsOut;",
    "S copy = intsOut[0]; intsOut[0].v[1] = 99; print(copy.v[zero + 1]);",
    "1",
  ],
});

describePrinting("parameters", {
  "two outputs to one variable are copied back in order": [
    "void f(inout int a, inout int b) { a += 1; b += 10; }",
    "int x = zero; f(x, x); print(x);",
    "10",
  ],
  "an output's place is fixed at the call": [
    "void f(out int i, out float x) { i = 1; x = 3; }",
    "int i = zero; float a[2] = { 0, 0 }; f(i, a[i]); print((float2)a);",
    "3 0",
  ],
  "outputs convert, through swizzles too": [
    "void f(inout uint2 u) { u += uint2(1, 2); }",
    "float4 v = zero + 1.5; f(v.wy); print(v); float2x2 m = 0; f(m._m10_m01); print((float4)m);",
    "1.5 3 1.5 2 0 2 1 0",
  ],
  "an aggregate is passed by value": [
    "static float g[2]; float f(const float a[2]) { g[1] = 5; return a[1]; }",
    "print(f(g)); print(g[1]);",
    "0 5",
  ],
  "a method changes the element that it is called on": [
    "struct S { int v; void raise() { v++; } }; RWStructuredBuffer<S> intsOut;",
    "intsOut[3].raise(); print(intsOut[3].v); S a[2] = { 1, 2 }; a[zero + 1].raise(); print(a[1].v);",
    "4 3",
  ],
  "a user's overloads stand beside an intrinsic": [
    "float max(float a, float b, float c) { return max(max(a, b), c); } float saturate(float x) { return 7; }",
    "print(max(1, 5, 3)); print(saturate(0.5f)); print(saturate(float2(2, -1)));",
    "5 7 1 0",
  ],
  "a call sees only the overloads before it": [
    "int f(float x) { return 1; } int early() { return f(1); } int f(int x) { return 2; }",
    "print(early()); print(f(1));",
    "1 2",
  ],
});

describePrinting("statics", {
  "a local takes its value from the first call that reaches it": [
    "int f(bool reach, int x) { if (reach) { static int n = x; return n++; } return -1; }",
    "print(f(zero, 1)); print(f(true, 4)); print(f(true, 9));",
    "-1 4 5",
  ],
  "in a loop, a static lasts and a local starts again": [
    "for (int i = 0; i < 3; i++) { static int kept; int fresh = 0; print(++kept + ++fresh); }",
    "2 3 4",
  ],
  "globals start in order, from uniforms and calls": [
    "cbuffer C { float a, b; } static float c = b * 2; float f() { return c + 1; } static float d = f();",
    "print(d);",
    "3",
  ],
});

describePrinting("control flow", {
  "cases fall through, past a default in the middle, and continue the loop": [
    `int sum = 0;
    for (int i = 0; i < 5 + zero; i++) {
      switch (i) { case 0: sum += 1; case 1: sum += 10; break; default: sum += 100; case 3: continue; case 4: break; }
      sum += 1000;
    }
    print(sum);`,
    "3121",
  ],
  "continue reaches the condition of a do loop": [
    "int i = zero, sum = 0; do { if (++i == 4) continue; sum += i; } while (i < 4); print(sum);",
    "6",
  ],
  "an unrolled loop may change its counter and leave early": [
    "[unroll] for (int i = 0; i < 8; i++) { if (i++ == 4 + zero) break; print(i); }",
    "1 3",
  ],
});
