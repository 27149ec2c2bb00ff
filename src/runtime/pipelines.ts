// Pipelines and their bindings. Each follows its shader's current code, which hot replacement may change.
import type { Pipeline } from "../pipeline/types.js";
import { bindGroupEntry, bufferBinding, type Resources } from "./bind-groups.js";
import { valueNamed } from "./named.js";
import type { AnyInterface, BufferResource, RenderOptions, ShaderInterface } from "./types.js";

/** A shader's code, and what hot replacement must know of how it has been used. */
export class ShaderState {
  hasPipelines = false;
  /** Whether the program holds bind groups, which cannot be made again for another layout. */
  hasBindGroups = false;
  /** The names that every call of `bind` has given. */
  alwaysBound: ReadonlySet<string> | undefined = undefined;

  constructor(public code: Pipeline) {}
}

type GpuPipeline = GPURenderPipeline | GPUComputePipeline;

/** WebGPU's two pipeline types have the same members, so a name tells them apart. */
interface Kinds {
  readonly render: {
    readonly pipeline: GPURenderPipeline;
    readonly pass: GPURenderPassEncoder | GPURenderBundleEncoder;
  };
  readonly compute: { readonly pipeline: GPUComputePipeline; readonly pass: GPUComputePassEncoder };
}

export type Options = Partial<RenderOptions<ShaderInterface>>;

interface Built {
  readonly code: Pipeline;
  readonly gpu: GpuPipeline;
  readonly layouts: readonly GPUBindGroupLayout[];
}

export class ShaderPipeline<Interface extends ShaderInterface, Kind extends keyof Kinds> {
  private built: Built;

  constructor(
    private readonly device: GPUDevice,
    private readonly state: ShaderState,
    private readonly options: Options,
  ) {
    state.hasPipelines = true;
    this.built = build(device, state.code, options);
  }

  /** Ask for it each time that you use it: hot replacement makes a new one. */
  get gpu(): Kinds[Kind]["pipeline"] {
    return this.current().gpu;
  }

  /** Everything that a draw or dispatch needs, by name. */
  bind(resources: Interface["resources"]): Bindings<Interface, Kind> {
    const given = { ...resources } as Resources;
    const { state } = this;
    state.alwaysBound = new Set([...(state.alwaysBound ?? Object.keys(given))].filter((name) => given[name]));
    const current = (): Built => this.current();
    return new Bindings(current, () => current().layouts.map((_, group) => this.makeGroup(group, given)), given);
  }

  /** One group by itself, for a program that changes some more often than others. */
  bindGroup<Group extends keyof Interface["groups"] & number>(
    group: Group,
    resources: Interface["groups"][Group],
  ): GPUBindGroup {
    this.state.hasBindGroups = true;
    return this.makeGroup(group, resources as Resources);
  }

  private makeGroup(group: number, resources: Resources): GPUBindGroup {
    const { code, layouts } = this.current();
    const own = code.reflection.webgpu.bindings.filter((binding) => binding.group === group);
    const entries = own.map((binding) => bindGroupEntry(binding, resources));
    return this.device.createBindGroup({ label: this.options.label, layout: layouts[group], entries });
  }

  private current(): Built {
    if (this.built.code !== this.state.code) this.built = build(this.device, this.state.code, this.options);
    return this.built;
  }
}

export class Bindings<Interface extends ShaderInterface, Kind extends keyof Kinds> {
  private built: Built;
  private groups: readonly GPUBindGroup[];

  constructor(
    private readonly current: () => Built,
    private readonly makeGroups: () => readonly GPUBindGroup[],
    private readonly resources: Resources,
  ) {
    this.built = current();
    this.groups = makeGroups();
  }

  /** Sets the pipeline, the bind groups and the vertex buffers. `offsets` are the dynamic ones, in bytes. */
  use(pass: Kinds[Kind]["pass"], offsets?: { readonly [Name in Interface["dynamicOffsets"]]?: number }): void {
    const built = this.current();
    if (built !== this.built) [this.built, this.groups] = [built, this.makeGroups()];
    const { bindings, vertexBuffers } = built.code.reflection.webgpu;
    // A compute pass has the same methods, but for the vertex buffers that its shader lacks.
    const encoder = pass as GPURenderPassEncoder;
    encoder.setPipeline(built.gpu as GPURenderPipeline);
    const dynamicOffsets: Readonly<Record<string, number | undefined>> = offsets ?? {};
    this.groups.forEach((group, index) => {
      const dynamic = bindings.filter((each) => each.group === index && each.buffer?.hasDynamicOffset);
      encoder.setBindGroup(
        index,
        group,
        dynamic.map(({ name }) => valueNamed(dynamicOffsets, name) ?? 0),
      );
    });
    vertexBuffers.forEach(({ name }, slot) => {
      const given = valueNamed(this.resources, name);
      if (!given) throw new TypeError(`the shader needs the vertex buffer '${name}'`);
      const { buffer, offset, size } = bufferBinding(given as BufferResource);
      encoder.setVertexBuffer(slot, buffer, offset, size);
    });
  }
}

function build(device: GPUDevice, code: Pipeline, options: Options): Built {
  const { label, overrides = {}, targets = [], perInstance = [], primitive, depthStencil, multisample } = options;
  const { vertex, pixel, compute } = code.stages;
  const { webgpu, specializationConstants } = code.reflection;
  const layouts = webgpu.bindGroupLayouts.map(({ entries }) =>
    device.createBindGroupLayout({ label, entries: [...entries] }),
  );
  const layout = device.createPipelineLayout({ label, bindGroupLayouts: layouts });
  const programmable = ({ code: text, entryPoint }: { code: string; entryPoint: string }): GPUProgrammableStage => {
    // WebGPU refuses a value for a constant that the module does not declare.
    const declared = specializationConstants.filter(({ id }) => text.includes(`@id(${id})`));
    const constants = Object.fromEntries(
      declared.flatMap(({ name, id }) => {
        const value = valueNamed(overrides as AnyInterface["overrides"], name);
        return value === undefined ? [] : [[id, Number(value)]];
      }),
    );
    return { module: device.createShaderModule({ label, code: text }), entryPoint, constants };
  };
  if (compute)
    return { code, layouts, gpu: device.createComputePipeline({ label, layout, compute: programmable(compute) }) };
  if (!vertex) throw new TypeError("a pipeline needs a vertex shader or a compute shader");
  const buffers = webgpu.vertexBuffers.map(
    ({ name, arrayStride, attributes }): GPUVertexBufferLayout => ({
      arrayStride,
      attributes: [...attributes],
      stepMode: perInstance.includes(name) ? "instance" : "vertex",
    }),
  );
  const fragment = pixel && { ...programmable(pixel), targets: [...targets] };
  const stages = { vertex: { ...programmable(vertex), buffers }, fragment };
  return {
    code,
    layouts,
    gpu: device.createRenderPipeline({ label, layout, ...stages, primitive, depthStencil, multisample }),
  };
}
