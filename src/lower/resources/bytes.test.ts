import { expect, test } from "vitest";
import { compileOk, disassemble, gpuTest, runCompute } from "../../../test/support/index.js";
import { compile } from "../../api/index.js";

const run = (body, words, options = {}) =>
  runCompute(
    `RWByteAddressBuffer b;
    struct Mixed { float a; double wide; bool flag; int2 pair; };
    [numthreads(1, 1, 1)] void main() { ${body} }`,
    { b: new Uint32Array(words) },
    options,
  ).b;

const HALVES = { rules: { language: { native16BitTypes: true } } };

gpuTest("the size is in bytes", () => {
  expect(run("uint size; b.GetDimensions(size); b.Store(4, size);", [0, 0, 0])).toEqual([0, 12, 0]);
});

gpuTest("a stored vector is read before any of it is written", () => {
  expect(run("b.Store3(4, b.Load3(0));", [1, 2, 3, 4])).toEqual([1, 1, 2, 3]);
});

gpuTest("the address is evaluated once", () => {
  expect(run("uint at = 0; b.Store2(at += 4, uint2(7, 8)); b.Store(0, at);", [0, 0, 0])).toEqual([4, 7, 8]);
});

gpuTest("a struct's members are aligned to their scalars", () => {
  const stored = run("Mixed m = { 1, 2, true, 3, -1 }; b.Store(0, m);", new Array(8).fill(9));
  expect(stored).toEqual([0x3f800000, 9, 0, 0x40000000, 1, 3, 0xffffffff, 9]);
  const copy = "Mixed m = b.Load<Mixed>(0); b.Store4(0, uint4(m.a, m.wide, m.flag, m.pair.x));";
  expect(run(copy, stored).slice(0, 4)).toEqual([1, 2, 1, 3]);
});

gpuTest("a matrix lies column by column, unless the legacy order is asked for", () => {
  const body = "b.Store(0, uint2x3(1, 2, 3, 4, 5, 6));";
  expect(run(body, 6)).toEqual([1, 4, 2, 5, 3, 6]);
  expect(run(body, 6, { rules: { resources: { legacyBufferMatrixOrder: true } } })).toEqual([1, 2, 3, 4, 5, 6]);
  expect(run("b.Store3(0, b.Load<uint2x3>(0)[1]);", [1, 4, 2, 5, 3, 6]).slice(0, 3)).toEqual([4, 5, 6]);
});

gpuTest("16-bit values take half a word, and leave the other half alone", () => {
  const words = [0x22221111, 0x44443333, 0];
  expect(run("b.Store(8, (uint)b.Load<uint16_t>(6));", words, HALVES)[2]).toBe(0x4444);
  expect(run("b.Store<uint16_t>(2, 0xabcd);", words, HALVES)[0]).toBe(0xabcd1111);
  expect(run("b.Store(2, uint16_t2(5, 6));", words, HALVES)).toEqual([0x00051111, 0x44440006, 0]);
});

gpuTest("an atomic minimum is signed if its value is", () => {
  const body = `int negative = -2; uint old;
    b.InterlockedMin(0, negative, old); b.InterlockedMin(4, 0xfffffffeu); b.Store(8, old);`;
  expect(run(body, [5, 5, 0])).toEqual([0xfffffffe, 5, 5]);
  expect(run("float negative = -2; b.InterlockedMin(0, negative);", [5])).toEqual([0xfffffffe]);
});

gpuTest("a 64-bit integer is two words, the low one first", () => {
  const body = "b.Store(0, b.Load<uint64_t>(0) + 1); b.Store(8, b.Load<int64_t>(8) >> 32);";
  expect(run(body, [0xffffffff, 7, 1, 0xfffffffe])).toEqual([0, 8, 0xfffffffe, 0xffffffff]);
});

gpuTest("64-bit atomics share the buffer with its words", () => {
  const body = `uint64_t old; int64_t negative = -1;
    b.InterlockedAdd64(8, 1, old); b.InterlockedMin64(16, negative); b.Store(0, old);`;
  expect(run(body, [0, 0, 0xffffffff, 7, 3, 0])).toEqual([0xffffffff, 7, 0, 8, 0xffffffff, 0xffffffff]);
});

gpuTest("a load's status says that it is mapped", () => {
  const body = "uint status; b.Store2(0, b.Load2(8, status)); b.Store(8, (uint)CheckAccessFullyMapped(status));";
  expect(run(body, [0, 0, 5, 6])).toEqual([5, 6, 1, 6]);
});

test("WGSL reads and writes halves without 16-bit integers", () => {
  const source = "RWByteAddressBuffer b; [numthreads(1, 1, 1)] void main() { b.Store(0, -b.Load<half2>(4)); }";
  const { wgsl } = compile(source, { ...HALVES, emit: "wgsl" });
  expect(wgsl).toMatch(/unpack2x16float.*\bpack2x16float/s);
});

test("a pair of halves needs atomics only if it straddles two words", () => {
  const store = (address) =>
    disassemble(`RWByteAddressBuffer b; [numthreads(1, 1, 1)] void main() { b.Store(${address}, (half2)1); }`, HALVES);
  expect(store(4)).not.toContain("OpAtomic");
  expect(store(6).match(/OpAtomic/g)).toHaveLength(4);
});

gpuTest("doubles need no 64-bit integers", () => {
  const source =
    "RWByteAddressBuffer b; [numthreads(1, 1, 1)] void main() { b.Store<double>(8, b.Load<double>(0) * 2); }";
  expect(compileOk(source).reflection.vulkan.features).toEqual(["shaderFloat64"]);
  expect(runCompute(source, { b: new Float64Array([0.1, 0]) }).b).toEqual([0.1, 0.2]);
});

test("the byte address of a struct's member wraps at 32 bits", () => {
  const text = disassemble(`struct Pair { uint first, second; }; RWByteAddressBuffer B;
    [numthreads(1, 1, 1)] void main() { B.Store(8, B.Load<Pair>(0xfffffffc).second); }`);
  expect(text).not.toMatch(/ 107374182[34]$/m);
});
