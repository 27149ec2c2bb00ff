// Draws one pixel shader over the whole target, making up the resources and inputs that its reflection asks for.
import type { ReflectedMember, Reflection } from "../../src/api/index.js";
import { PIXEL_ENTRY, VERTEX_ENTRY, withHarness } from "./harness.js";

/** The floats for uniforms of these names, in any case. */
export type Uniforms = ReadonlyMap<string, readonly number[]>;

type Binding = NonNullable<Reflection["webgpu"]>["bindings"][number];

/** Each completes "This browser's WebGPU has no ...". */
const FEATURE_NAMES: Readonly<Record<string, string>> = {
  "shader-f16": "16-bit floats",
  subgroups: "wave operations",
  "primitive-index": "SV_PrimitiveID",
  "dual-source-blending": "dual-source blending",
};

const ROW = 16;
const BOARD_SIZE = 256;
const SQUARE_SIZE = 32;
const BOARD_COLORS = [0xff6e3a1f, 0xffffd9a8];

export class Scene {
  private readonly buffers: { readonly buffer: GPUBuffer; readonly members: readonly ReflectedMember[] }[] = [];
  private readonly groups: GPUBindGroup[];

  /** Rejects, with a message for the user, if the shader cannot be drawn. */
  static async create(
    device: GPUDevice,
    format: GPUTextureFormat,
    wgsl: string,
    reflection: Reflection,
  ): Promise<Scene> {
    const { bindings = [], bindGroupLayouts: layouts = [], features = [], entryPoints = [] } = reflection.webgpu ?? {};
    const [entry] = entryPoints.filter(({ stage }) => stage === "fragment");
    const missing = features.find((feature) => !device.features.has(feature));
    if (missing) {
      throw new Error(
        `This browser's WebGPU has no ${FEATURE_NAMES[missing] ?? `'${missing}'`}, so there is no picture.`,
      );
    }
    const foreign = bindings.find((binding) => !canProvide(binding));
    if (foreign) throw new Error(`The preview has nothing to bind to '${foreign.name}'.`);
    const code = withHarness(wgsl, entry.name);
    device.pushErrorScope("validation");
    const module = device.createShaderModule({ code });
    const bindGroupLayouts = layouts.map((layout) =>
      device.createBindGroupLayout(layout as GPUBindGroupLayoutDescriptor),
    );
    const building = device.createRenderPipelineAsync({
      layout: device.createPipelineLayout({ bindGroupLayouts }),
      vertex: { module, entryPoint: VERTEX_ENTRY },
      fragment: { module, entryPoint: PIXEL_ENTRY, targets: [{ format }] },
    });
    const firstError = device.popErrorScope();
    try {
      return new Scene(device, await building, reflection);
    } catch (thrown) {
      // The browser's words are about the harness and the device's limits, not about the user's HLSL.
      console.warn((await firstError)?.message ?? thrown);
      throw new Error("This browser's WebGPU cannot draw this shader. It may use more than the device allows.");
    }
  }

  private constructor(
    private readonly device: GPUDevice,
    private readonly pipeline: GPURenderPipeline,
    private readonly reflection: Reflection,
  ) {
    const { bindings = [], bindGroupLayouts = [] } = reflection.webgpu ?? {};
    this.groups = bindGroupLayouts.map((_, index) => {
      const entries = bindings
        .filter(({ group }) => group === index)
        .map((each) => ({ binding: each.binding, resource: this.provide(each) }));
      return device.createBindGroup({ layout: pipeline.getBindGroupLayout(index), entries });
    });
  }

  draw(target: GPUTexture, uniforms: Uniforms): void {
    const { device } = this;
    for (const { buffer, members } of this.buffers) {
      for (const { name, type, offset, size } of members) {
        const values = type.startsWith("float") ? uniforms.get(name.toLowerCase()) : undefined;
        if (values) device.queue.writeBuffer(buffer, offset, new Float32Array(values.slice(0, size / 4)));
      }
    }
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: target.createView(), loadOp: "clear", storeOp: "store" }],
    });
    pass.setPipeline(this.pipeline);
    for (const [index, group] of this.groups.entries()) pass.setBindGroup(index, group);
    pass.draw(3);
    pass.end();
    device.queue.submit([encoder.finish()]);
  }

  private provide({ name, sampler, texture }: Binding): GPUBindingResource {
    const { device } = this;
    if (sampler) {
      const filter = sampler.type === "filtering" ? "linear" : "nearest";
      return device.createSampler({
        magFilter: filter,
        minFilter: filter,
        addressModeU: "repeat",
        addressModeV: "repeat",
      });
    }
    if (texture) return checkerboard(device).createView();
    const { resources, pushConstants } = this.reflection;
    const { size = 0, members = [] } = [...resources, ...pushConstants].find((block) => block.name === name) ?? {};
    const buffer = device.createBuffer({
      size: Math.ceil((size || 1) / ROW) * ROW,
      usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST,
    });
    this.buffers.push({ buffer, members });
    return { buffer };
  }
}

function canProvide({ buffer, sampler, texture }: Binding): boolean {
  if (texture) return texture.viewDimension === "2d" && texture.sampleType.endsWith("float") && !texture.multisampled;
  return buffer?.type === "uniform" || (sampler !== undefined && sampler.type !== "comparison");
}

function checkerboard(device: GPUDevice): GPUTexture {
  const size = [BOARD_SIZE, BOARD_SIZE];
  const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
  const texture = device.createTexture({ size, format: "rgba8unorm", usage });
  const square = (texel: number): number => Math.floor(texel / SQUARE_SIZE);
  const texels = new Uint32Array(BOARD_SIZE ** 2).map((_, i) => BOARD_COLORS[(square(i) + square(i / BOARD_SIZE)) % 2]);
  device.queue.writeTexture({ texture }, texels, { bytesPerRow: BOARD_SIZE * 4 }, size);
  return texture;
}
