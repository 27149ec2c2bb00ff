import { expect, test } from "vitest";
import { disassemble } from "../../../test/support/index.js";

const trace = (body) =>
  disassemble(
    `RaytracingAccelerationStructure scene; RWStructuredBuffer<float4> result;
    typedef RayQuery<RAY_FLAG_FORCE_OPAQUE> Query;
    void finish(inout Query query) { while (query.Proceed()) query.CommitNonOpaqueTriangleHit(); }
    [numthreads(1, 1, 1)] void main() {
      RayDesc ray = { 0, 0, 0, 0.5, 0, 0, 1, 100 };
      Query q = Query();
      q.TraceRayInline(scene, RAY_FLAG_CULL_BACK_FACING_TRIANGLES, 0xff, ray);
      ${body}
    }`,
    { target: "vulkan1.2" },
  );

test("the template's flags join those of the call", () => {
  const text = trace("result[0] = q.CommittedRayT();");
  const flags = /OpRayQueryInitializeKHR \S+ \S+ (\S+)/.exec(text)[1];
  expect(text).toMatch(new RegExp(`${flags} = OpConstant \\S+ 17\n`));
});

test("a copy and a parameter are the same query", () => {
  const text = trace("Query other = q; finish(other); result[0] = q.CommittedObjectToWorld3x4()[1];");
  const queries = [...text.matchAll(/Op(?:RayQueryProceedKHR \S+|RayQueryInitializeKHR) (\S+)/g)].map(([, id]) => id);
  expect(queries).toEqual([queries[0], queries[0]]);
  expect(text).toContain("OpTranspose");
});

test("the types of flags and codes are uint", () => {
  const text = trace("COMMITTED_STATUS status = q.CommittedStatus(); RAY_FLAG flags = ~0; result[0] = flags / status;");
  expect(text).toContain("OpUDiv");
});
