import { expect, test } from "vitest";
import { disassemble, errorsOf } from "../../../test/support/index.js";

const OPTIONS = { stage: "compute", target: "vulkan1.2" };

const shader = (body) => `RaytracingAccelerationStructure scene; RWBuffer<uint> hits;
  typedef RayQuery<0> Query;
  struct Holder { Query query; };
  Query start(float reach) { Query q; q.TraceRayInline(scene, 0, 255, (RayDesc)reach); return q; }
  Query finish(float reach) { if (reach < 0) return start(1); Query q = start(reach); q.Proceed(); return q; }
  void restart(inout Query q) { q = start(3); }
  void replace(Query q) { q = start(4); q.Proceed(); }
  Query next(Query last) { Query q = start(5); last.Proceed(); return q; }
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

test.each([
  "if (i) { Query c = a; c.Proceed(); }",
  "Query c; c = a; Query d = c; if (i) d.Proceed();",
  "[loop] for (Query c = a; i < 9; i++) c.Proceed();",
])("a copy is the same query in '%s'", (body) => {
  const [traced, copied] = queriesOf(`Query a = start(1); ${body}`);
  expect(copied).toBe(traced);
});

test.each([
  "Query c = a; if (i) c = b;",
  "Query c; if (i) c = a; c.Proceed();",
  "Query c; switch (i) { case 0: c = a; case 1: c.Proceed(); }",
  "Query c; while (i--) { c.Proceed(); c = a; }",
  "Query c = a; a = start(2); c.Proceed();",
  "Query c = a; c = start(2); a.Proceed();",
  "Query c = a; restart(a); c.Proceed();",
  "replace(a); a.Proceed();",
  "a = next(a);",
  "Holder h; Holder copy = h;",
])("'%s' is refused", (body) => {
  const codes = errorsOf(shader(`Query a, b; ${body}`), OPTIONS).map(({ code }) => code);
  expect(new Set(codes)).toEqual(new Set(["copied-ray-query"]));
});

test.each([
  "Walk w = begin(i);",
  "Walk w; w = onward(i);",
  "Walk w = { start(1), 0 };",
  "Walk all[2]; all[1] = begin(i);\n#define w all[1]\n",
])("a struct that holds a query is built in place by '%s'", (body) => {
  const source = shader(`${body} while (w.query.Proceed()) w.steps++; hits[0] = w.steps;`).replace(
    "[numthreads",
    `struct Walk { Query query; uint steps; };
    Walk begin(uint steps) { Walk w = (Walk)steps; w.query.TraceRayInline(scene, 0, 255, (RayDesc)1); return w; }
    Walk onward(uint steps) { if (steps > 9) return begin(9); return begin(steps); }
    [numthreads`,
  );
  const queries = Array.from(disassemble(source, OPTIONS).matchAll(/OpRayQuery\w+ (?:%bool )?(%\w+)/g), (m) => m[1]);
  expect(queries.length).toBeGreaterThan(1);
  expect(new Set(queries).size).toBe(1);
});
