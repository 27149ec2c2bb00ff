// Declares each buffer, texture, sampler and group-shared variable at its first use, and lists the bindings.

import { remember } from "../base/maps.js";
import { Decoration, Op, StorageClass } from "../grammar/enums.generated.js";
import { isUniformBuffer } from "../ir/buffers.js";
import type { Inst } from "../ir/instruction.js";
import { type Origins, sourceNameOf } from "./origins.js";
import type { BindingLayout, LayoutEntry, WgslBinding } from "./output.js";
import { baseOf, pointsIntoBuffer, samplerOf } from "./passes/queries.js";
import { ModuleUsage } from "./passes/usage.js";
import type { Reference } from "./references.js";
import { atomicShape, type MemoryShape, Representation } from "./shapes.js";
import { BINDINGS } from "./slots.js";
import { type ExpressionText, path } from "./text.js";
import { HandleTypes, type TextureType } from "./texture-types.js";
import { structName } from "./types.js";
import { decorationOf, type TranslationUnit } from "./unit.js";

export interface Texture extends TextureType {
  readonly name: ExpressionText;
}

interface Declared {
  readonly group: number;
  readonly entry: LayoutEntry;
  readonly binding: WgslBinding;
  readonly text: string;
}

export const VISIBILITY = { vertex: 1, pixel: 2, compute: 4 } as const;

const ADDRESS_SPACES = {
  uniform: "uniform",
  storage: "storage, read_write",
  "read-only-storage": "storage, read",
} as const;

/** Whether it is a uniform buffer in WGSL, as push constants are. */
export const isUniform = ({ type }: Inst): boolean =>
  type.storage === StorageClass.PushConstant || isUniformBuffer(type);

export class ModuleResources {
  readonly declared: Declared[] = [];
  /** Each `@group` and `@binding` that a variable has. */
  private readonly occupied = new Set<string>();
  private readonly handleTypes: HandleTypes;
  private readonly references = new Map<Inst, Reference>();
  private readonly textures = new Map<Inst, Texture>();
  private readonly samplers = new Map<Inst, ExpressionText>();

  /** `visibility` has the bit of every entry point's stage. */
  constructor(
    private readonly unit: TranslationUnit,
    private readonly origins: Origins,
    private readonly usages: ReadonlyMap<Inst, ModuleUsage>,
    private readonly visibility: number,
  ) {
    this.handleTypes = new HandleTypes(unit, origins, usages);
  }

  get readsStorageTextures(): boolean {
    return [...this.usages.values()].some((usage) => usage.read && usage.written);
  }

  /** Whether WGSL takes the variable's contents to be able to change. A vertex shader can only read a buffer. */
  isWritable(variable: Inst): boolean {
    const { storage, element } = variable.type;
    if (this.usageOf(variable).written || storage === StorageClass.Workgroup) return true;
    if (!pointsIntoBuffer(variable) || isUniform(variable) || this.visibility & VISIBILITY.vertex) return false;
    if (this.origins.optionsOf(variable).readOnly) return false;
    return decorationOf(element.members[0], Decoration.NonWritable) === undefined;
  }

  referenceTo(variable: Inst): Reference {
    const known = this.references.get(variable);
    return (
      known ??
      remember(
        this.references,
        variable,
        pointsIntoBuffer(variable) ? this.declareBuffer(variable) : this.declareShared(variable),
      )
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
    const texture = { ...this.handleTypes.texture(variable), name: path(this.nameFor(variable)) };
    this.bind(variable, `var ${texture.name.text}: ${texture.type}`, texture.layout, false);
    return remember(this.textures, variable, texture);
  }

  /** The sampler that is joined to a texture, or the sampler half of a combined image sampler. */
  samplerOf(sampledImage: Inst): ExpressionText {
    const separate = samplerOf(sampledImage);
    const variable = this.variableOf(separate ?? sampledImage);
    const known = this.samplers.get(variable);
    if (known) return known;
    const { type, layout } = this.handleTypes.sampler(variable);
    const name = this.nameFor(variable, separate ? "" : "_sampler");
    this.bind(variable, `var ${name}: ${type}`, layout, !separate);
    return remember(this.samplers, variable, path(name));
  }

  private variableOf(handle: Inst): Inst {
    const root = baseOf(handle);
    return root.type.storage === StorageClass.UniformConstant
      ? root
      : this.unit.refuse("way to choose a resource or pointer at run time");
  }

  private usageOf(variable: Inst): ModuleUsage {
    return this.usages.get(variable) ?? new ModuleUsage();
  }

  private nameFor(variable: Inst, suffix = ""): string {
    return this.unit.names.unique(sourceNameOf(variable) + suffix);
  }

  private declareShared(variable: Inst): Reference {
    if (variable.type.storage !== StorageClass.Workgroup) this.unit.refuse("ray tracing");
    const name = this.nameFor(variable);
    const shape = atomicShape(this.unit, variable.type.element, this.usageOf(variable).reach);
    this.unit.globals.push(`var<workgroup> ${name}: ${shape.spell()};`);
    return { at: path(name), shape, writable: true };
  }

  private declareBuffer(variable: Inst): Reference {
    const { unit } = this;
    const block = variable.type.element;
    const writable = this.isWritable(variable);
    if (writable && this.visibility === VISIBILITY.vertex) unit.refuse("writes to buffers in vertex shaders");
    if (writable && this.origins.optionsOf(variable).readOnly)
      this.origins.refuseOption(variable, "readOnly", "the shader writes to it");
    const shape = unwrapped(this.usageOf(variable).shape ?? unit.refuse("layout that fits this buffer"));
    const name = this.nameFor(variable);
    const type = shape.spell(structName(block) === sourceNameOf(variable) ? `${name}_block` : undefined);
    const kind = isUniform(variable) ? "uniform" : writable ? "storage" : "read-only-storage";
    const offset = this.origins.optionsOf(variable).dynamicOffset ? { hasDynamicOffset: true } : {};
    this.bind(variable, `var<${ADDRESS_SPACES[kind]}> ${name}: ${type}`, { buffer: { type: kind, ...offset } }, false);
    return { at: path(name), shape, writable };
  }

  private bind(variable: Inst, text: string, layout: BindingLayout, isSampler: boolean): void {
    const { origins } = this;
    const origin = origins.of(variable);
    const resource = origins.resourceOf(variable);
    const { name, group } = resource;
    const binding = origins.slots.bindingOf(resource, origin.element ?? 0, isSampler);
    if (binding >= BINDINGS) this.unit.refuse(`groups of more than ${BINDINGS} bindings`);
    const entry = { binding, visibility: this.visibility, ...layout };
    const slot = `@group(${group}) @binding(${binding})`;
    if (this.occupied.has(slot)) this.unit.refuse(`way to use '${name}' as two types`);
    this.occupied.add(slot);
    this.declared.push({ group, entry, binding: { name, group, ...entry, ...origin }, text: `${slot} ${text};` });
  }
}

/** A structured buffer is a block of one unsized array, which WGSL can declare without the block. */
function unwrapped(block: MemoryShape): MemoryShape {
  const [only] = block.parts;
  const isBare = block.type.count === 1 && only?.type.op === Op.TypeRuntimeArray && block.type.members[0].offset === 0;
  return isBare ? { ...block, representation: Representation.Bare, spell: () => only.spell() } : block;
}
