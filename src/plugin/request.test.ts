import { expect, test } from "vitest";
import { parseRequest, shaderPattern } from "./request.js";

test("a query overrides the plugin's options and adds to its macros", () => {
  const request = parseRequest("/a.hlsl?entry=ps&stage=pixel&define=A&define=B=x=y", {
    entryPoint: "e",
    defines: { C: 2 },
  });
  expect(request).toMatchObject({ path: "/a.hlsl", options: { entryPoint: "ps", stage: "pixel", emit: "wgsl" } });
  expect(request.options.defines.map(String)).toEqual(["C,2", "A,1", "B,x=y"]);
});

test("the bundler's own queries are left to it", () => {
  for (const query of ["raw", "import&url"]) expect(parseRequest(`/a.hlsl?${query}`, {})).toBeUndefined();
});

test("a wrong choice lists the right ones", () => {
  expect(() => parseRequest("/a.hlsl?emit=glsl", {})).toThrow("'emit=glsl' in the import is not one of wgsl, spirv");
});

test("only the chosen extensions are shaders", () => {
  const pattern = shaderPattern({ fileExtensions: [".fx"] });
  expect(["a.fx", "a.fx?x", "afx", "a.fx.js", "a.hlsl"].filter((id) => pattern.test(id))).toEqual(["a.fx", "a.fx?x"]);
});

test("a query that would be ignored is refused, but for those that bundlers add", () => {
  expect(() => parseRequest("/a.hlsl?defines=A", {})).toThrow("unknown query 'defines'; did you mean 'define'?");
  expect(() => parseRequest("/a.hlsl?entry=a&entry=b", {})).toThrow("gives 'entry' two values");
  expect(parseRequest("/a.hlsl?import&t=17&entry=a&hlsl", {}).options.entryPoint).toBe("a");
});

test("a query adds to the plugin's options for resources", () => {
  const shared = { webgpu: { resources: { maps: { count: 2 } } } };
  const id = "/a.hlsl?resource=maps:sampleType=depth&resource=Draw:dynamicOffset,count=3&boundsChecks=false";
  expect(parseRequest(id, shared).options.webgpu).toEqual({
    boundsChecks: false,
    resources: { maps: { count: 2, sampleType: "depth" }, Draw: { dynamicOffset: true, count: 3 } },
  });
  expect(() => parseRequest("/a.hlsl?resource=maps", {})).toThrow("NAME:OPTION=VALUE");
});

test("`permute` gives every combination, and `entry` may name several functions", () => {
  const { permutations, entryPoints, query } = parseRequest("/a.hlsl?import&permute=FOG&permute=Q=lo,hi&entry=a,b", {});
  expect(permutations.map((macros) => macros.flat().join(" "))).toEqual([
    "FOG 0 Q lo",
    "FOG 0 Q hi",
    "FOG 1 Q lo",
    "FOG 1 Q hi",
  ]);
  expect([entryPoints, query]).toEqual([["a", "b"], "?permute=FOG&permute=Q=lo,hi&entry=a,b"]);
});
