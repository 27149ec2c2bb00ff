import { expect, test } from "vitest";
import { disassemble, errorsOf } from "../../../test/support/index.js";

const OPTIONS = { stage: "compute", target: "vulkan1.2" };

const shader = (body) => `RaytracingAccelerationStructure scene; RWBuffer<uint> hits;
  typedef RayQuery<0> Query;
  struct Holder { Query query; };
  Query start(float reach) { Query q; q.TraceRayInline(scene, 0, 255, (RayDesc)reach); return q; }
  Query finish(float reach) { if (reach < 0) return start(1); Query q = start(reach); q.Proceed(); return q; }
  [numthreads(1, 1, 1)] void main(uint i : SV_GroupIndex) { ${body} }`;

/** The query that each instruction works on. */
const queriesOf = (body) =>
  Array.from(disassemble(shader(body), OPTIONS).matchAll(/OpRayQuery\w+ (?:%(?:bool|uint) )?(%\w+)/g), (m) => m[1]);

test("a returned query is the one that the function traced", () => {
  const queries = queriesOf("Query q = finish(i - 1.0); hits[0] = q.CommittedStatus();");
  expect(queries).toHaveLength(4);
  expect(new Set(queries).size).toBe(1);
});

test("each call gives a query of its own", () => {
  const [first, second, asked] = queriesOf("Query a = start(1); start(2); hits[0] = a.Proceed();");
  expect(second).not.toBe(first);
  expect(asked).toBe(first);
});

test.each(["Query a, b; Query c = a; if (i) c = b;", "Holder a; Holder b = a;"])("'%s' is refused", (body) => {
  expect(errorsOf(shader(body), OPTIONS).map(({ code }) => code)).toEqual(["copied-ray-query"]);
});
