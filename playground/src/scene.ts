// Draws one pixel shader over the whole target, making up the resources and inputs that its reflection asks for.
import type { ReflectedEntryPoint, ReflectedMember, Reflection } from "../../src/api/index.js";

/** The floats for uniforms of these names, in any case. */
export type Uniforms = ReadonlyMap<string, readonly number[]>;

type Binding = NonNullable<Reflection["webgpu"]>["bindings"][number];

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
    const [entry] = reflection.entryPoints;
    const { bindings = [], bindGroupLayouts: layouts = [] } = reflection.webgpu ?? {};
    const foreign = bindings.find((binding) => !canProvide(binding));
    if (foreign) throw new Error(`The preview has nothing to bind to '${foreign.name}'.`);
    const bindGroupLayouts = layouts.map((layout) =>
      device.createBindGroupLayout(layout as GPUBindGroupLayoutDescriptor),
    );
    const pipeline = await device.createRenderPipelineAsync({
      layout: device.createPipelineLayout({ bindGroupLayouts }),
      vertex: { module: device.createShaderModule({ code: coveringTriangle(entry) }) },
      fragment: { module: device.createShaderModule({ code: wgsl }), targets: [{ format }] },
    });
    return new Scene(device, pipeline, reflection);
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
      return device.createSampler({
        magFilter: "linear",
        minFilter: "linear",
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
  return buffer?.type === "uniform" || sampler?.type === "filtering";
}

/** A vertex shader that gives each of the pixel shader's inputs the texture coordinate. */
function coveringTriangle({ inputs }: ReflectedEntryPoint): string {
  const varyings = inputs
    .filter(({ location }) => location !== undefined)
    .map(({ name, type, location }) => {
      const match = /^(?:float|half)([1-4]?)$/.exec(type);
      if (!match) throw new Error(`The preview has no value for the input '${name}', which is a ${type}.`);
      return { location, lanes: Number(match[1] || 1) };
    });
  const members = varyings.map(
    ({ location, lanes }) => `@location(${location}) at${location}: ${lanes > 1 ? `vec${lanes}f` : "f32"},`,
  );
  const values = varyings.map(({ lanes }) => `uv.${"xyzw".slice(0, lanes)},`);
  return `
    struct Corner { @builtin(position) position: vec4f, ${members.join(" ")} }
    @vertex fn main(@builtin(vertex_index) i: u32) -> Corner {
      let uv = vec4f(f32(i & 1) * 2, f32(i & 2), 0, 1);
      return Corner(vec4f(uv.x * 2 - 1, 1 - uv.y * 2, 0, 1), ${values.join(" ")});
    }`;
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
