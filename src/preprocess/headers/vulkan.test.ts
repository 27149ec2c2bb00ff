import { expect, test } from "vitest";
import { disassemble, errorsOf, gpuTest, runCompute } from "../../../test/support/index.js";

const OPTIONS = { dialect: "dxc", target: "vulkan1.3" };

const matrices = (type, body) => `#include <vk/khr/cooperative_matrix.h>
  using namespace vk::khr;
  RWStructuredBuffer<${type}> data;
  groupshared ${type} tile[256];
  using A = CooperativeMatrixA<${type}, vk::ScopeSubgroup, 16, 16>;
  using B = CooperativeMatrixB<${type}, vk::ScopeSubgroup, 16, 16>;
  using C = CooperativeMatrixAccumulator<${type}, vk::ScopeSubgroup, 16, 16>;
  static const vk::CooperativeMatrixLayout rows = vk::CooperativeMatrixLayoutRowMajorKHR;
  [numthreads(32, 1, 1)] void main() { ${body} }`;

test.each([
  ["float", "OpFDiv", /MulAddKHR.* None$/m],
  ["int", "OpSDiv", /MulAddKHR.* MatrixASignedComponentsKHR\|.*\|MatrixResultSignedComponentsKHR$/m],
  ["uint", "OpUDiv", /MulAddKHR.* None$/m],
])("cooperative matrices of %s", (type, division, product) => {
  const body = `
    C c = cooperativeMatrixMultiplyAdd(A::Load<rows>(data, 0, 16), B::Load<rows>(vk::GetGroupSharedAddress(tile[0]), 16), C::Splat(1));
    for (uint i = 0; i < C::GetLength(); i++) c.Set(c.Get(i) + 1, i);
    (c / c.negate()).cast<int64_t>().cast<${type}>().CoherentStore<rows>(data, 0, 16);`;
  const text = disassemble(matrices(type, body), OPTIONS);
  expect(text).toContain("OpMemoryModel Logical Vulkan");
  expect(text).toContain(division);
  expect(text).toMatch(product);
  expect(text).toMatch(/OpCooperativeMatrixStoreKHR.* MakePointerAvailable\|NonPrivatePointer %uint_5/);
});

test("cooperative matrices say which target they need", () => {
  expect(errorsOf(matrices("float", ""), { dialect: "dxc" })[0].message).toContain("vulkan1.3");
});

gpuTest("ConversionSelector keeps the value, also from unsigned to a wider signed type", () => {
  const source = `#include <vk/opcode_selector.h>
    [[vk::binding(0)]] RWStructuredBuffer<uint> b;
    template <typename T, typename S> T to(S value) { return vk::util::ConversionSelector<S, T>::template Convert<T>(value); }
    [numthreads(1, 1, 1)] void main() {
      uint all = b[0];
      b[0] = uint(to<int64_t>(all) >> 32);
      b[1] = uint(to<uint64_t>(to<int>(all)) >> 32);
      b[2] = to<int>(to<float>(to<int>(all)) * 2.5f);
    }`;
  const { b: result } = runCompute(source, { b: new Int32Array([-1, 0, 0]) }, { dialect: "dxc" });
  expect([...result]).toEqual([0, -1, -2]);
});
