import { expect, test } from "vitest";
import { compileOk, errorsOf } from "../../../test/support/index.js";
import { valuesTest } from "../../../test/support/values.js";

const MAIN = "[numthreads(1, 1, 1)] void main() {}";

valuesTest("<type_traits> and <enable_if> choose an overload", {
  declarations: `
    #include <type_traits>
    #include <enable_if>
    #include <type_traits>
    template <typename T> typename hlsl::enable_if<hlsl::is_signed<T>::value, int>::type sign_of(T) { return -1; }
    template <typename T> typename hlsl::enable_if<!hlsl::is_signed<T>::value, int>::type sign_of(T) { return 1; }`,
  values: {
    "sign_of(1.5f)": -1,
    "sign_of(1u)": 1,
    "hlsl::is_same<uint, uint32_t>::value": 1,
    "hlsl::is_same<uint, int>::value": 0,
    "sign_of(int2(1, 2))": -1,
    "hlsl::is_vector<float2>::value": 1,
    "hlsl::is_arithmetic<half>::value": 1,
    "hlsl::is_arithmetic<RayDesc>::value": 0,
  },
});

valuesTest("<vector_utils> slices a vector", {
  declarations: "\n#include <vector_utils>\n",
  body: "int4 v = int4(In[1], In[2], In[3], In[4]);",
  values: { "hlsl::slice<1, 2>(v).y": 3, "hlsl::slice<3>(v).z": 3 },
});

test("a slice must lie within its vector", () => {
  const source = `#include <vector_utils>\nfloat4 f(float4 v) { return hlsl::slice<2, 4>(v); }\n${MAIN}`;
  expect(errorsOf(source)).toMatchObject([{ code: "no-overload", line: 2 }]);
});

test("the user's file of the same name comes first, and quotes never find a built-in header", () => {
  compileOk(`#include <enable_if>\nstatic int x = OWN;\n${MAIN}`, { include: () => "#define OWN 1" });
  expect(errorsOf(`#include "enable_if"\n${MAIN}`)).toMatchObject([{ code: "missing-include" }]);
});
