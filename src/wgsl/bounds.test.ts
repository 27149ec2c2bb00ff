// Dawn on lavapipe drops accesses out of range by itself, so these shaders run in Chromium, which clamps the index.
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { CHROMIUM, launchChromium } from "../../test/support/chromium.js";
import { wgslOk } from "../../test/support/dawn.js";

const shader = (declarations, body) => `RWStructuredBuffer<uint> Out; ${declarations}
  [numthreads(4, 1, 1)] void main(uint i : SV_GroupIndex, uint3 id : SV_DispatchThreadID) { ${body} }`;

/** Runs in the page. Every buffer starts as 1, 2, 3..., `Out` with 4 words and others with 2; every texel is 9. */
async function dispatch({ code, bindings, bindGroupLayouts }) {
  globalThis.opened ??= await (await navigator.gpu.requestAdapter()).requestDevice();
  const device = globalThis.opened;
  const { STORAGE, UNIFORM, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
  const encoder = device.createCommandEncoder();
  const buffers = {};
  const entries = bindings.map(({ name, binding, buffer, texture }) => {
    if (!buffer) {
      const usage = GPUTextureUsage[texture ? "TEXTURE_BINDING" : "STORAGE_BINDING"] | GPUTextureUsage.COPY_DST;
      const image = device.createTexture({ format: "r32uint", size: [2, 1], usage });
      device.queue.writeTexture({ texture: image }, Uint32Array.of(9, 9), {}, [2, 1]);
      return { binding, resource: image.createView({ dimension: texture?.viewDimension }) };
    }
    const length = buffer.type === "uniform" ? 8 : name === "Out" ? 4 : 2;
    buffers[name] = device.createBuffer({ size: length * 4, usage: STORAGE | UNIFORM | COPY_SRC | COPY_DST });
    device.queue.writeBuffer(
      buffers[name],
      0,
      Uint32Array.from({ length }, (_, i) => i + 1),
    );
    return { binding, resource: { buffer: buffers[name] } };
  });
  const layout = device.createBindGroupLayout(bindGroupLayouts[0]);
  const pass = encoder.beginComputePass();
  const compute = { module: device.createShaderModule({ code }) };
  pass.setPipeline(
    device.createComputePipeline({ layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }), compute }),
  );
  pass.setBindGroup(0, device.createBindGroup({ layout, entries }));
  pass.dispatchWorkgroups(1);
  pass.end();
  const copy = device.createBuffer({ size: 16, usage: MAP_READ | COPY_DST });
  encoder.copyBufferToBuffer(buffers.Out, 0, copy, 0, 16);
  device.queue.submit([encoder.finish()]);
  await copy.mapAsync(GPUMapMode.READ);
  return Array.from(new Uint32Array(copy.getMappedRange()));
}

describe.skipIf(!CHROMIUM)("an access out of range, in Chromium", () => {
  let browser: Awaited<ReturnType<typeof launchChromium>>;
  let page: Awaited<ReturnType<typeof browser.newPage>>;

  beforeAll(async () => {
    browser = await launchChromium();
    page = await browser.newPage();
    // WebGPU needs a secure origin, which a file is.
    await page.goto(new URL("../../package.json", import.meta.url).href);
  }, 60_000);

  afterAll(() => browser?.close());

  const run = async (source, options) => page.evaluate(dispatch, await wgslOk(source, options));
  const SYNC = "AllMemoryBarrierWithGroupSync();";

  test.each([
    ["", "Out[i + 2] = 10 * i;", [1, 2, 0, 10]],
    ["", "Out[(int)i - 3] = 7 + i;", [10, 2, 3, 4]],
    ["StructuredBuffer<uint> B;", "Out[i] = B[i] + B[2];", [1, 2, 0, 0]],
    [
      "struct S { uint a, b; }; RWStructuredBuffer<S> B;",
      `S s = { 5, i }; B[i] = s; ${SYNC} Out[i] = B[0].b + B[i].a;`,
      [5, 0, 0, 0],
    ],
    ["RWStructuredBuffer<uint> B;", "B[i] = 5; Out[i] = B[i];", [5, 5, 0, 0]],
    ["ByteAddressBuffer B;", "Out[i] = B.Load4(4)[i];", [2, 0, 0, 0]],
    ["Buffer<uint> B;", "Out[i] = B[i];", [1, 2, 0, 0]],
    ["RWBuffer<uint> B;", `uint old; InterlockedAdd(B[i], 10, old); ${SYNC} Out[i] = old + B[1];`, [13, 14, 12, 12]],
    ["cbuffer C { uint a[2]; };", "Out[i] = a[i];", [1, 5, 0, 0]],
    ["groupshared uint g[2];", `g[i] = i + 1; ${SYNC} Out[i] = g[i];`, [1, 2, 0, 0]],
    ["", "uint a[2] = { 1, 2 }; a[i] += 5; Out[i] = a[1] + a[i];", [8, 14, 2, 2]],
    ["Texture2D<uint> T;", "Out[i] = T[int2(i - 1, 0)];", [0, 9, 9, 0]],
    ["Texture2D<uint> T;", "Out[i] = T.Load(int3(0, 0, i)) + T.Load(int3(i, 0, 0), int2(-2, 0));", [9, 0, 9, 9]],
    ["Texture2DArray<uint> T;", "Out[i] = T[uint3(0, 0, i)];", [9, 0, 0, 0]],
    ["RWTexture2D<uint> T;", `T[uint2(i, 0)] = i + 1; ${SYNC} Out[i] = T[uint2(i, 0)];`, [1, 2, 0, 0]],
    ["Texture2D<uint> T[2];", "Out[i] = T[NonUniformResourceIndex(i)][uint2(0, 0)];", [9, 9, 0, 0]],
  ])("%s %s", async (declarations, body, expected) => {
    expect(await run(shader(declarations, body))).toEqual(expected);
  });

  test("is clamped when the checks are off", async () => {
    const source = shader("StructuredBuffer<uint> B;", "Out[i] = B[i];");
    expect(await run(source, { webgpu: { boundsChecks: false } })).toEqual([1, 2, 2, 2]);
  });
});

describe("the check is left out only where the index is known to be in range", () => {
  async function isChecked(body) {
    const source = shader(
      "groupshared uint g[8]; cbuffer C { uint n; int s; };",
      `g[i] = 1; uint r = 0; ${body} Out[0] = r;`,
    );
    return (await wgslOk(source)).code !== (await wgslOk(source, { webgpu: { boundsChecks: false } })).code;
  }

  test.each([
    ["r = g[2 * i + 1] + g[7 - i];", false],
    ["r = g[2 * i + 2];", true],
    ["r = g[2 - i];", true],
    ["r = g[n & 7] + g[n % 8] + g[n >> 29] + g[min(n, 7)] + g[clamp(s, 0, 7)];", false],
    ["r = g[s % 8];", true],
    ["r = g[min(s, 7)];", true],
    ["[branch] if (n < 8) r = g[n];", false],
    ["[branch] if (n <= 8) r = g[n];", true],
    ["[branch] if (s < 8) r = g[s];", true],
    ["[branch] if (s >= 0 && s < 8) r = g[s];", false],
    ["[branch] if (n < 8) g[0] = 2; r = g[n];", true],
    ["if (n >= 4) return; r = g[n + i];", false],
    ["[loop] for (int k = 0; k < 8; k++) r += g[k];", false],
    ["[loop] for (int k = 7; k >= 0; k--) r += g[k];", false],
    ["[loop] for (int k = s; k < 8; k++) r += g[k];", true],
    ["[loop] for (int k = 0; k < 8; k--) r += g[k];", true],
    ["[loop] for (uint k = 4; k > 0; k >>= 1) r += g[i + k];", false],
    ["uint count, stride; Out.GetDimensions(count, stride); if (id.x >= count) return; Out[id.x] = 1;", false],
    ["Out[1] = 1;", true],
  ])("%s", async (body, expected) => {
    expect(await isChecked(body)).toBe(expected);
  });
});
