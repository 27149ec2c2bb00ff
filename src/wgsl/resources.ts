// Declares each buffer, texture, sampler and group-shared variable at its first use, and lists the bindings.

import { remember } from "../base/maps.js";
import { Decoration, Op, StorageClass } from "../grammar/enums.generated.js";
import { isUniformBuffer } from "../ir/buffers.js";
import type { Inst } from "../ir/instruction.js";
import type { BindingLayout, LayoutEntry, WgslBinding } from "./output.js";
import { rootOf } from "./passes/queries.js";
import type { Origin } from "./passes/resource-arrays.js";
import { isBuffer } from "./passes/split-copies.js";
import { samplerOf, Usage } from "./passes/usage.js";
import type { Place } from "./places.js";
import { atomicShape, Form, type Shape } from "./shapes.js";
import { type Slots, UNBOUND } from "./slots.js";
import { type Expression, path } from "./text.js";
import { describeTexture, type Texture } from "./texture-types.js";
import { structName } from "./types.js";
import { decorationOf, type Unit } from "./unit.js";

interface Declared {
  readonly group: number;
  readonly entry: LayoutEntry;
  readonly binding: WgslBinding;
  readonly text: string;
}

export const VISIBILITY = { vertex: 1, pixel: 2, compute: 4 } as const;

/** Push constants are one too. */
export const isUniform = ({ type }: Inst): boolean =>
  type.storage === StorageClass.PushConstant || isUniformBuffer(type);

export class Resources {
  /** By their `@group` and `@binding`. */
  readonly declared = new Map<string, Declared>();
  private readonly places = new Map<Inst, Place>();
  private readonly textures = new Map<Inst, Texture>();
  private readonly samplers = new Map<Inst, Expression>();

  /** `visibility` has the bit of every entry point's stage. */
  constructor(
    private readonly unit: Unit,
    private readonly slots: Slots,
    private readonly usages: ReadonlyMap<Inst, Usage>,
    private readonly origins: ReadonlyMap<Inst, Origin>,
    private readonly visibility: number,
  ) {}

  get readsStorageTextures(): boolean {
    return [...this.usages.values()].some((usage) => usage.read && usage.written);
  }

  /** Whether WGSL takes the variable's contents to be able to change. A vertex shader can only read a buffer. */
  isWritable(variable: Inst): boolean {
    const { storage, element } = variable.type;
    if (this.usageOf(variable).written || storage === StorageClass.Workgroup) return true;
    if (!isBuffer(variable) || isUniform(variable) || this.visibility & VISIBILITY.vertex) return false;
    return decorationOf(element.members[0], Decoration.NonWritable) === undefined;
  }

  placeOf(variable: Inst): Place {
    const known = this.places.get(variable);
    return (
      known ??
      remember(this.places, variable, isBuffer(variable) ? this.declareBuffer(variable) : this.declareShared(variable))
    );
  }

  textureOf(handle: Inst): Texture {
    const variable = this.variableOf(handle);
    const known = this.textures.get(variable);
    if (known) return known;
    const usage = this.usageOf(variable);
    if (this.visibility === VISIBILITY.vertex) {
      if (usage.written) this.unit.refuse("writes to textures in vertex shaders");
      usage.read = true;
    }
    const texture = describeTexture(this.unit, path(this.nameFor(variable)), variable.type.element, usage);
    this.bind(variable, `var ${texture.name.text}: ${texture.type}`, texture.layout, false);
    return remember(this.textures, variable, texture);
  }

  /** The sampler that is joined to a texture, or the sampler half of a combined image sampler. */
  samplerOf(sampledImage: Inst): Expression {
    const separate = samplerOf(sampledImage);
    const variable = this.variableOf(separate ?? sampledImage);
    const known = this.samplers.get(variable);
    if (known) return known;
    const { compared, sampledPlainly } = this.usageOf(variable);
    if (compared && sampledPlainly) this.unit.refuse("sampler that can both compare and filter");
    const name = this.nameFor(variable, separate ? "" : "_sampler");
    const layout = { sampler: { type: compared ? "comparison" : "filtering" } } as const;
    this.bind(variable, `var ${name}: sampler${compared ? "_comparison" : ""}`, layout, !separate);
    return remember(this.samplers, variable, path(name));
  }

  private variableOf(handle: Inst): Inst {
    const root = rootOf(handle);
    return root.type.storage === StorageClass.UniformConstant
      ? root
      : this.unit.refuse("way to choose a resource or pointer at run time");
  }

  private usageOf(variable: Inst): Usage {
    return this.usages.get(variable) ?? new Usage();
  }

  private nameFor(variable: Inst, suffix = ""): string {
    return this.unit.names.unique(sourceNameOf(variable) + suffix);
  }

  private declareShared(variable: Inst): Place {
    if (variable.type.storage !== StorageClass.Workgroup) this.unit.refuse("ray tracing");
    const name = this.nameFor(variable);
    const shape = atomicShape(this.unit, variable.type.element, this.usageOf(variable).reach);
    this.unit.globals.push(`var<workgroup> ${name}: ${shape.spell()};`);
    return { at: path(name), shape, writable: true };
  }

  private declareBuffer(variable: Inst): Place {
    const { unit } = this;
    const block = variable.type.element;
    const writable = this.isWritable(variable);
    if (writable && this.visibility === VISIBILITY.vertex) unit.refuse("writes to buffers in vertex shaders");
    const shape = unwrapped(this.usageOf(variable).shape ?? unit.refuse("layout that fits this buffer"));
    const name = this.nameFor(variable);
    const type = shape.spell(structName(block) === sourceNameOf(variable) ? `${name}_block` : undefined);
    const kind = isUniform(variable) ? "uniform" : writable ? "storage" : "read-only-storage";
    const space = kind === "uniform" ? kind : `storage, read${writable ? "_write" : ""}`;
    this.bind(variable, `var<${space}> ${name}: ${type}`, { buffer: { type: kind } }, false);
    return { at: path(name), shape, writable };
  }

  private bind(variable: Inst, text: string, layout: BindingLayout, isSampler: boolean): void {
    const { whole = variable, ...origin } = this.origins.get(variable) ?? {};
    const set = decorationOf(whole.details, Decoration.DescriptorSet) ?? 0;
    const number = decorationOf(whole.details, Decoration.Binding) ?? UNBOUND;
    const claim = this.slots.find(set, number, sourceNameOf(whole), structName(whole.type.element));
    const { name, group } = claim;
    const entry = {
      binding: this.slots.bindingOf(claim, origin.element ?? 0, isSampler),
      visibility: this.visibility,
      ...layout,
    };
    const slot = `@group(${group}) @binding(${entry.binding})`;
    if (this.declared.has(slot)) this.unit.refuse(`way to use '${name}' as two types`);
    this.declared.set(slot, { group, entry, binding: { name, group, ...entry, ...origin }, text: `${slot} ${text};` });
  }
}

const sourceNameOf = (variable: Inst): string => variable.details?.name || structName(variable.type.element);

/** A structured buffer is a block of one unsized array, which WGSL can declare without the block. */
function unwrapped(block: Shape): Shape {
  const [only] = block.parts;
  const isBare = block.type.count === 1 && only?.type.op === Op.TypeRuntimeArray && block.type.members[0].offset === 0;
  return isBare ? { ...block, form: Form.Bare, spell: () => only.spell() } : block;
}
