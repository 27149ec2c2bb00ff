// Declares each buffer, texture, sampler and group-shared variable at its first use, and lists the bindings.
import { Decoration, Dim, Op, StorageClass } from "../grammar/enums.generated.js";
import type { Inst } from "../ir/instruction.js";
import type { IrType } from "../ir/types.js";
import type { BindingLayout, WgslBinding } from "./output.js";
import type { Element } from "./passes/resource-arrays.js";
import { rootOf } from "./passes/rewrite.js";
import { isBuffer } from "./passes/split-copies.js";
import { samplerOf, Usage } from "./passes/usage.js";
import type { Place } from "./places.js";
import { atomicShape, bufferShape, Form, type Shape } from "./shapes.js";
import type { Declaration, Slots } from "./slots.js";
import { type Expression, path } from "./text.js";
import { declareTexture, describeTexture, type Texture } from "./texture-types.js";
import { structName } from "./types.js";
import { decorationOf, findDecoration, type Unit } from "./unit.js";

/** What the passes found out about the variables. */
export interface Findings {
  readonly usages: ReadonlyMap<Inst, Usage>;
  readonly elements: ReadonlyMap<Inst, Element>;
  readonly texelFormats: ReadonlyMap<Inst, string>;
}

export const VISIBILITY = { vertex: 1, pixel: 2, compute: 4 } as const;

/** Push constants are one too. */
export function isUniformBuffer({ type }: Inst): boolean {
  return (
    type.storage !== StorageClass.StorageBuffer && !findDecoration(type.element.decorations, Decoration.BufferBlock)
  );
}

export class Resources {
  readonly declared: { readonly binding: WgslBinding; readonly text: string }[] = [];
  private readonly places = new Map<Inst, Place>();
  private readonly textures = new Map<Inst, Texture>();
  private readonly samplers = new Map<Inst, Expression>();

  /** `visibility` has the bit of every entry point's stage. */
  constructor(
    private readonly unit: Unit,
    private readonly slots: Slots,
    private readonly findings: Findings,
    private readonly visibility: number,
  ) {}

  get readsStorageTextures(): boolean {
    return [...this.findings.usages.values()].some((usage) => usage.read && usage.written);
  }

  /** Whether WGSL takes the variable's contents to be able to change. A vertex shader can only read a buffer. */
  isWritable(variable: Inst): boolean {
    const { storage, element } = variable.type;
    if (this.usageOf(variable).written || storage === StorageClass.Workgroup) return true;
    if (!isBuffer(variable) || isUniformBuffer(variable) || this.visibility & VISIBILITY.vertex) return false;
    return !findDecoration(element.members[0]?.decorations, Decoration.NonWritable);
  }

  placeOf(variable: Inst): Place {
    let place = this.places.get(variable);
    if (place === undefined) {
      if (isBuffer(variable)) place = this.declareBuffer(variable);
      else if (variable.type.storage === StorageClass.Workgroup) place = this.declareShared(variable);
      else place = this.unit.refuse("ray tracing or mesh shaders");
      this.places.set(variable, place);
    }
    return place;
  }

  textureOf(handle: Inst): Texture {
    const variable = this.variableOf(handle);
    const known = this.textures.get(variable);
    if (known !== undefined) return known;
    const held = variable.type.element;
    const image = held.op === Op.TypeSampledImage ? held.element : held;
    if (image.image === null || image.image.dim === Dim.Buffer) return this.unit.refuse("such use of a typed buffer");
    const usage = this.usageOf(variable);
    const texture = describeTexture(path(this.nameFor(variable)), image, image.image, usage);
    if (texture.isStorage && this.visibility === VISIBILITY.vertex) {
      if (usage.written) this.unit.refuse("writes to textures in vertex shaders");
      usage.read = true;
    }
    const { type, layout } = declareTexture(this.unit, texture, usage);
    this.bind(variable, `var ${texture.name.text}: ${type}`, layout, false);
    this.textures.set(variable, texture);
    return texture;
  }

  /** The sampler that is joined to a texture, or the sampler half of a combined image sampler. */
  samplerOf(sampledImage: Inst): Expression {
    const separate = samplerOf(sampledImage);
    const variable = this.variableOf(separate ?? sampledImage);
    const known = this.samplers.get(variable);
    if (known !== undefined) return known;
    const { compared, sampledPlainly } = this.usageOf(variable);
    if (compared && sampledPlainly) this.unit.refuse("sampler that can both compare and filter");
    const name = this.nameFor(variable, separate ? "" : "_sampler");
    const layout = { sampler: { type: compared ? "comparison" : "filtering" } } as const;
    this.bind(variable, `var ${name}: ${compared ? "sampler_comparison" : "sampler"}`, layout, !separate);
    this.samplers.set(variable, path(name));
    return path(name);
  }

  private variableOf(handle: Inst): Inst {
    const root = rootOf(handle);
    const isResource = root.op === Op.Variable && root.type.storage === StorageClass.UniformConstant;
    return isResource ? root : this.unit.refuse("way to choose a resource or pointer at run time");
  }

  private usageOf(variable: Inst): Usage {
    return this.findings.usages.get(variable) ?? new Usage();
  }

  private nameFor(variable: Inst, suffix = ""): string {
    return this.unit.names.unique(sourceNameOf(variable) + suffix);
  }

  private declareShared(variable: Inst): Place {
    const name = this.nameFor(variable);
    const shape = atomicShape(this.unit, variable.type.element, this.usageOf(variable).reach);
    this.unit.globals.push(`var<workgroup> ${name}: ${shape.spell()};`);
    return { at: path(name), shape, writable: true };
  }

  private declareBuffer(variable: Inst): Place {
    const { unit } = this;
    const block = variable.type.element;
    const isUniform = isUniformBuffer(variable);
    const writable = this.isWritable(variable);
    if (writable && this.visibility === VISIBILITY.vertex) unit.refuse("writes to buffers in vertex shaders");
    const whole = bufferShape(unit, block, this.usageOf(variable).reach, isUniform);
    const shape = unwrapped(whole ?? unit.refuse("layout that fits this buffer"));
    const name = this.nameFor(variable);
    const type = shape.spell(structName(block) === sourceNameOf(variable) ? `${name}_block` : undefined);
    const space = isUniform ? "uniform" : writable ? "storage, read_write" : "storage, read";
    const layout = { buffer: { type: isUniform ? "uniform" : writable ? "storage" : "read-only-storage" } } as const;
    this.bind(variable, `var<${space}> ${name}: ${type}`, layout, false);
    return { at: path(name), shape, writable };
  }

  private bind(variable: Inst, text: string, layout: BindingLayout, isSampler: boolean): void {
    const element = this.findings.elements.get(variable);
    const declaration = this.declarationOf(element?.whole ?? variable);
    const index = element && flatIndex(element.whole.type.element, element.indices);
    const { group, binding } = this.slots.of(declaration, index ?? 0, isSampler);
    const texelFormat = this.findings.texelFormats.get(variable);
    const described = {
      name: declaration.name,
      group,
      binding,
      visibility: this.visibility,
      ...layout,
      ...(index !== undefined && { element: index }),
      ...(texelFormat !== undefined && { texelFormat }),
    };
    this.declared.push({ binding: described, text: `@group(${group}) @binding(${binding}) ${text};` });
  }

  private declarationOf(variable: Inst): Declaration {
    if (variable.type.storage === StorageClass.PushConstant) return this.slots.pushConstants;
    const set = decorationOf(variable, Decoration.DescriptorSet) ?? 0;
    const names = [sourceNameOf(variable), structName(variable.type.element)];
    return this.slots.find(set, decorationOf(variable, Decoration.Binding) ?? 0, names);
  }
}

const sourceNameOf = (variable: Inst): string => variable.details?.name || structName(variable.type.element);

/** A structured buffer is a block of one unsized array, which WGSL can declare without the block. */
function unwrapped(block: Shape): Shape {
  const [only] = block.parts;
  const isBare = block.type.count === 1 && only?.type.op === Op.TypeRuntimeArray && block.type.members[0].offset === 0;
  return isBare ? { ...block, form: Form.Bare, spell: () => only.spell() } : block;
}

function flatIndex(array: IrType, indices: readonly number[]): number {
  let type = array;
  let flat = 0;
  for (const index of indices) {
    flat = flat * type.count + index;
    type = type.element;
  }
  return flat;
}
