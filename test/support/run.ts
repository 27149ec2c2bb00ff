import { test } from "vitest";
import { compileOk } from "./compile.js";
import { dispatch, LAVAPIPE } from "./vulkan.js";

/** A test that calls `runCompute`. */
export const gpuTest = test.skipIf(!LAVAPIPE);

/**
 * Compiles a compute shader and runs it on lavapipe. `buffers` has a typed array under the name of each buffer (or
 * cbuffer, `$Globals`, `name@count`, `array[2]`) that it uses. Gives the contents after the run, as plain arrays.
 */
export function runCompute(source, buffers, { groups = [1, 1, 1], pushConstants = undefined, ...options } = {}) {
  const { spirv, reflection } = compileOk(source, { stage: "compute", ...options });
  const slots = Object.entries(buffers).map(([key, data]) => {
    const [, name, element = 0] = /^(.*?)(?:\[(\d+)\])?$/.exec(key);
    const resource = reflection.resources.find((each) => each.name === name);
    if (!resource) throw new Error(`no resource '${name}' among ${reflection.resources.map((each) => each.name)}`);
    const { set, binding } = resource;
    return { name, set, binding, element: Number(element), uniform: /uniform/i.test(resource.kind), data };
  });
  const unbound = reflection.resources.find(
    ({ name, used, counterOf }) => used && !counterOf && !slots.some((slot) => slot.name === name),
  );
  if (unbound) throw new Error(`the shader uses '${unbound.name}', which has no data`);
  const entryPoint = reflection.entryPoints[0].name;
  const results = dispatch({ words: spirv, entryPoint, buffers: slots, groups, pushConstants });
  return Object.fromEntries(Object.keys(buffers).map((name, i) => [name, Array.from(results[i])]));
}
