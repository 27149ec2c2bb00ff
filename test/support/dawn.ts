// Compiles to WGSL and hands it to Dawn, Chromium's WebGPU, which runs it on lavapipe.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compileOk } from "./compile.js";
import { TOOLS } from "./tools.js";
import { LAVAPIPE } from "./vulkan.js";

/** A test that calls `runWgsl` or `renderWgsl`. */
export const dawnTest = test.skipIf(!LAVAPIPE);

/** Dawn shuts down when its instance is collected, so each is kept with its device. */
const opened = new Map();

async function open(backend) {
  const { create, globals } = await import("webgpu");
  Object.assign(globalThis, globals);
  const gpu = create([`backend=${backend}`]);
  const adapter = await gpu.requestAdapter();
  return { gpu, adapter, device: await adapter.requestDevice({ requiredFeatures: [...adapter.features] }) };
}

export async function deviceFor(backend) {
  if (backend === "vulkan" && !opened.has(backend)) {
    process.env.VK_DRIVER_FILES = LAVAPIPE;
    // Dawn asks for the loader by name, and gets the one that is already in the process.
    const ownLoader = join(TOOLS, "lib", "libvulkan.so.1");
    if (existsSync(ownLoader)) opened.set("loader", (await import("koffi")).default.load(ownLoader));
  }
  if (!opened.has(backend)) opened.set(backend, open(backend));
  return (await opened.get(backend)).device;
}

export async function withoutErrors(device, work) {
  device.pushErrorScope("validation");
  const result = work();
  expect((await device.popErrorScope())?.message).toBeUndefined();
  return result;
}

function compileWgsl(source, options) {
  const { wgsl, reflection } = compileOk(source, { ...options, emit: "wgsl" });
  return { code: wgsl, ...reflection.webgpu };
}

const FORMAT_KINDS = { f: "float", h: "float", i: "sint", u: "uint" };

/** The locations that a piece of WGSL declares. */
function locationsIn(text) {
  return Array.from(text.matchAll(/@location\((\d+)\)[^:]*: (?:vec\d)?(\w)\w*/g), ([declaration, at, letter]) => ({
    declaration,
    at: Number(at),
    kind: FORMAT_KINDS[letter],
  }));
}

/** Completes a vertex or fragment stage to a render pipeline. */
function renderStateAround(device, stage, own, code) {
  const inputs = locationsIn(code.slice(code.indexOf(`fn ${own.entryPoint}(`)));
  const depthStencil = { format: "depth32float", depthWriteEnabled: true, depthCompare: "less" };
  if (stage === "vertex") {
    const attributes = inputs.map(({ at, kind }) => ({ shaderLocation: at, offset: 0, format: `${kind}32x4` }));
    return { depthStencil, vertex: { ...own, buffers: [{ arrayStride: 16, attributes }] } };
  }
  const module = device.createShaderModule({
    code: `${code.includes("enable f16") ? "enable f16;" : ""}
      struct V { @builtin(position) _position: vec4f, ${inputs.map(({ declaration }) => declaration).join()} }
      @vertex fn main() -> V { return V(); }`,
  });
  return { depthStencil, vertex: { module }, fragment: { ...own, targets: [] } };
}

/** The code and its layouts, from which Dawn must make a pipeline. It needs no driver. */
export async function wgslOk(source, options = {}) {
  const output = compileWgsl(source, options);
  const device = await deviceFor("null");
  await withoutErrors(device, () => {
    const module = device.createShaderModule({ code: output.code });
    const bindGroupLayouts = output.bindGroupLayouts.map((each) => device.createBindGroupLayout(each));
    const layout = device.createPipelineLayout({ bindGroupLayouts });
    for (const { name, stage } of output.entryPoints) {
      const own = { module, entryPoint: name };
      if (stage === "compute") device.createComputePipeline({ layout, compute: own });
      else device.createRenderPipeline({ layout, ...renderStateAround(device, stage, own, output.code) });
    }
  });
  return output;
}

/**
 * Runs a compute shader with the layouts that the compiler reports. `data` has a typed array under the name of each
 * buffer (`name[1]` for an element of an array), a sampler's descriptor, or a texture's `{ format, size, texels }`.
 * Gives the contents of the buffers after the run, as plain arrays.
 */
export async function runWgsl(source, data, { groups = [1, 1, 1], constants = {}, ...options } = {}) {
  const output = compileWgsl(source, { stage: "compute", ...options });
  const device = await deviceFor("vulkan");
  const copies = await withoutErrors(device, () => dispatch(device, output, data, groups, constants));
  const buffers = Object.entries(data).filter(([, given]) => ArrayBuffer.isView(given));
  const results = Object.fromEntries(buffers.map(([name, given]) => [name, Array.from(given)]));
  for (const [name, copy] of copies) {
    await copy.mapAsync(GPUMapMode.READ);
    results[name] = Array.from(new data[name].constructor(copy.getMappedRange().slice(0, data[name].byteLength)));
  }
  return results;
}

function dispatch(device, { code, entryPoints, bindings, bindGroupLayouts }, data, groups, constants) {
  const layouts = bindGroupLayouts.map((layout) => device.createBindGroupLayout(layout));
  const compute = { module: device.createShaderModule({ code }), entryPoint: entryPoints[0].name, constants };
  const layout = device.createPipelineLayout({ bindGroupLayouts: layouts });
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(device.createComputePipeline({ layout, compute }));
  const buffers = new Map();
  layouts.forEach((groupLayout, group) => {
    const entries = bindings
      .filter((each) => each.group === group)
      .map((each) => ({ binding: each.binding, resource: createResource(device, each, data, buffers) }));
    pass.setBindGroup(group, device.createBindGroup({ layout: groupLayout, entries }));
  });
  pass.dispatchWorkgroups(...groups);
  pass.end();
  const copies = [...buffers].map(([name, buffer]) => {
    const copy = device.createBuffer({ size: buffer.size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
    encoder.copyBufferToBuffer(buffer, 0, copy, 0, buffer.size);
    return [name, copy];
  });
  device.queue.submit([encoder.finish()]);
  return copies;
}

/**
 * Draws one triangle with the entry points `vs` and `ps`, on a cleared target of `size` by `size` pixels. `data` is
 * as for `runWgsl`. Gives the four floats of each pixel, row by row.
 */
export async function renderWgsl(source, data, size, options = {}) {
  const stages = [
    compileWgsl(source, { ...options, entryPoint: "vs", stage: "vertex" }),
    compileWgsl(source, { ...options, entryPoint: "ps", stage: "pixel" }),
  ];
  const device = await deviceFor("vulkan");
  const copy = await withoutErrors(device, () => draw(device, stages, data, size));
  await copy.mapAsync(GPUMapMode.READ);
  const bytes = copy.getMappedRange();
  const pixel = (x, y) => Array.from(new Float32Array(bytes, y * ROW_BYTES + x * 16, 4));
  return Array.from({ length: size }, (_, y) => Array.from({ length: size }, (_, x) => pixel(x, y)));
}

/** The least that WebGPU copies a row of a texture to. */
const ROW_BYTES = 256;

/** All resources are in group 0, and the stages share none. */
function draw(device, stages, data, size) {
  const [vertex, fragment] = stages.map(({ code }) => ({ module: device.createShaderModule({ code }) }));
  const layout = device.createBindGroupLayout({
    entries: stages.flatMap((stage) => stage.bindGroupLayouts[0].entries),
  });
  const entries = stages
    .flatMap(({ bindings }) => bindings)
    .map((each) => ({ binding: each.binding, resource: createResource(device, each, data, new Map()) }));
  const format = "rgba32float";
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  const texture = device.createTexture({ format, size: [size, size], usage });
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginRenderPass({
    colorAttachments: [{ view: texture.createView(), loadOp: "clear", storeOp: "store" }],
  });
  pass.setPipeline(
    device.createRenderPipeline({
      layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
      vertex,
      fragment: { ...fragment, targets: [{ format }] },
    }),
  );
  pass.setBindGroup(0, device.createBindGroup({ layout, entries }));
  pass.draw(3);
  pass.end();
  const buffer = device.createBuffer({
    size: ROW_BYTES * size,
    usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
  });
  encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow: ROW_BYTES }, [size, size]);
  device.queue.submit([encoder.finish()]);
  return buffer;
}

function createResource(device, binding, data, buffers) {
  const name = binding.element === undefined ? binding.name : `${binding.name}[${binding.element}]`;
  const given = data[name];
  if (given === undefined) throw new Error(`the shader uses '${name}', which has no data`);
  if (binding.sampler) return device.createSampler(given.sampler ?? given);
  if (!binding.buffer) return createView(device, given, binding);
  const { UNIFORM, STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
  const buffer = device.createBuffer({ size: given.byteLength, usage: UNIFORM | STORAGE | COPY_SRC | COPY_DST });
  device.queue.writeBuffer(buffer, 0, given);
  buffers.set(name, buffer);
  return { buffer };
}

function createView(device, { format, size, texels }, { texture, storageTexture }) {
  const { TEXTURE_BINDING, STORAGE_BINDING, COPY_DST } = GPUTextureUsage;
  const [, height = 1, layers = 1] = size;
  const created = device.createTexture({
    format,
    size,
    usage: (texture ? TEXTURE_BINDING : STORAGE_BINDING) | COPY_DST,
  });
  const layout = { bytesPerRow: texels.byteLength / height / layers, rowsPerImage: height };
  device.queue.writeTexture({ texture: created }, texels, layout, size);
  return created.createView({ dimension: (texture ?? storageTexture).viewDimension });
}
