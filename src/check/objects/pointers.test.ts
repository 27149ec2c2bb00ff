import { expect, test } from "vitest";
import { disassemble, errorsOf } from "../../../test/support/index.js";

const compute = (body) => `struct Base { float a; }; struct Item : Base { float4 b; };
  cbuffer Inputs { vk::BufferPointer<Item, 32> item; uint64_t address; };
  [numthreads(1, 1, 1)] void main() { ${body} }`;

test("a pointer's accesses carry its alignment", () => {
  expect(disassemble(compute("item.Get().a = 1;"))).toMatch(/OpStore .* Aligned (4|32)/);
  expect(disassemble(compute("vk::RawBufferStore(address, vk::RawBufferLoad<float2>(address + 8, 8));"))).toMatch(
    /OpLoad .* Aligned 8.*OpStore .* Aligned 4/s,
  );
});

test("pointers convert to and from addresses", () => {
  const text = disassemble(compute("if (item) vk::BufferPointer<int>((uint64_t)item + 4).Get() = 2;"));
  expect(text).toMatch(/OpConvertPtrToU.*OpConvertUToPtr/s);
});

test("a static cast goes only to a base", () => {
  expect(errorsOf(compute("vk::static_pointer_cast<Base>(item).Get().a = 1;"))).toEqual([]);
  expect(errorsOf(compute("vk::static_pointer_cast<int>(item).Get() = 1;"))).toMatchObject([{ code: "no-cast" }]);
});

test("a pointer is stored in a byte-address buffer as its address", () => {
  const body = "bytes.Store(16, item); bytes.Load<vk::BufferPointer<int> >(8).Get() = 1;";
  expect(disassemble(`RWByteAddressBuffer bytes; ${compute(body)}`)).toMatch(/OpConvertPtrToU.*OpConvertUToPtr/s);
});
