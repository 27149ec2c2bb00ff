// Gives each resource its descriptor set and binding: first those that the source or a flag places, then the others.

import type { BindingRules, BindingSlot, RegisterClass } from "../base/dialect/bindings.js";
import { bindingOfRegister } from "../base/dialect/register-blocks.js";
import { remember } from "../base/maps.js";
import type { Session } from "../base/session.js";
import type { Stage } from "../base/stage.js";
import { type Attribute, type Func, findAttribute, type Register, Storage, Variable } from "../tree/declarations.js";
import type { LoweredShader } from "../tree/shader.js";
import { innermost, TypeKind } from "../tree/types.js";
import { bindingCount, type Claim, gatherClaims, nameOf } from "./claims.js";
import { hasAutomaticShift, registerClass, resourceClass, shiftOf } from "./classes.js";
import { checkCollisions } from "./collisions.js";
import { checkConstantIds } from "./constant-ids.js";
import { FreeSlots } from "./free-slots.js";
import { Layouts } from "./layouts.js";
import { findLive } from "./liveness.js";
import * as messages from "./messages.js";

export interface AssignedSlot extends BindingSlot {
  /** False for an unused variable that was left on binding 0 because nothing gave it one. */
  readonly isBound: boolean;
}

export interface ResourceBindings {
  /** Every variable that has a descriptor. */
  readonly slots: ReadonlyMap<Variable, AssignedSlot>;
  readonly layouts: Layouts;
}

const MAX_BINDING = 2 ** 32 - 1;

/** Several shaders are the stages of one pipeline: their resources of one name get one binding. */
export function bind(shaders: readonly LoweredShader[], session: Session): ResourceBindings {
  const claims = gatherClaims(shaders, session);
  if (claims.length > 0) new Binder(shaders, session).assign(claims);
  const slots = new Map<Variable, AssignedSlot>();
  for (const { users, set, binding } of claims) {
    const isBound = binding !== undefined;
    for (const { variable, index } of users)
      slots.set(variable, { set, binding: isBound ? binding + index : 0, isBound });
  }
  const layouts = new Layouts(session);
  for (const shader of shaders) {
    checkLayouts(shader, layouts);
    checkConstantIds(shader, session);
  }
  return { slots, layouts };
}

/** Lays out now whatever could be wrong, so that no later phase meets an error. */
function checkLayouts(shader: LoweredShader, layouts: Layouts): void {
  for (const variable of shader.declarations) {
    if (!(variable instanceof Variable)) continue;
    if (shader.reached.has(variable) || hasPackOffsets(variable)) layouts.ofBlock(variable);
    layouts.checkQualifiers(variable);
  }
}

function hasPackOffsets({ storage, type }: Variable): boolean {
  if (storage !== Storage.ConstantBlock && storage !== Storage.TextureBlock) return false;
  return type.fields.some((field) => field.traits.offset !== undefined);
}

function slotOfAttribute({ args }: Attribute, defaultSet: number): BindingSlot {
  return { set: Number(args[1] ?? defaultSet), binding: Number(args[0]) };
}

/** Any of the loose uniforms may place their block. */
function slotOfGlobals({ type }: Variable): BindingSlot | undefined {
  for (const { traits } of type.fields) {
    const attribute = findAttribute(traits.attributes, "vk::global_cbuffer_binding");
    if (attribute) return slotOfAttribute(attribute, 0);
  }
  return undefined;
}

function placeInBlock(claim: Claim, block: RegisterClass | "counter", register: number): void {
  claim.binding = bindingOfRegister(block, register);
  claim.register = register;
  claim.isByRegister = true;
}

class Binder {
  private readonly rules: BindingRules;
  private readonly sets = new Map<number | string, FreeSlots>();
  /** For each struct of resources, how many registers its members have taken so far. */
  private readonly registersTaken = new Map<Variable, number>();
  private live: Set<Func | Variable>[] | undefined = undefined;

  constructor(
    private readonly shaders: readonly LoweredShader[],
    private readonly session: Session,
  ) {
    this.rules = session.settings.dialect.bindings;
  }

  assign(claims: readonly Claim[]): void {
    const { rules } = this;
    const { keepBindings, emit } = this.session.settings;
    for (const claim of claims) this.readRequest(claim);
    if (rules.separateCollisions || (emit === "wgsl" && !rules.registerBlocks)) this.separate(claims);
    else this.keepRequests(claims);
    // A heap that a flag places has its binding, used or not.
    for (const heap of [rules.resourceHeap, rules.samplerHeap, rules.counterHeap]) {
      if (heap) this.slotsAt(heap.set).take(heap.binding, 1);
    }
    // In WGSL every entry point of a file must agree on the numbers, whatever it uses.
    const bindsAll = !rules.bindOnlyUsed || keepBindings || emit === "wgsl";
    // What glslang passes over comes last, so as not to move the others: code that it takes for dead may still run.
    for (const claim of claims) {
      if (claim.binding !== undefined || (rules.hlslIoMap && claim.kind === "combinedImageSampler")) continue;
      if (bindsAll || this.isLive(claim)) this.bindFree(claim);
    }
    for (const claim of claims) {
      if (claim.binding === undefined && (bindsAll || (rules.bindDeadCode ? claim.reached : this.isLive(claim)))) {
        this.bindFree(claim);
      }
      this.checkRange(claim);
    }
  }

  private bindFree(claim: Claim): void {
    const { shiftAutomatic, shiftAttributes } = this.rules;
    const isShifted = shiftAutomatic && (shiftAttributes || (!claim.buffer && hasAutomaticShift(claim.first)));
    const from = isShifted ? this.shift(claim, registerClass(claim.first, claim.kind)) : 0;
    claim.binding = this.freeSlots(claim).takeFirst(from, claim.count);
  }

  private checkRange({ source, set, binding = 0, count }: Claim): void {
    if (Math.min(set, binding) >= 0 && Math.max(set, binding + count - 1) <= MAX_BINDING) return;
    this.session.diagnostics.report(messages.bindingOutOfRange, source.pos, nameOf(source), set, binding);
  }

  /** Sets the claim's set, and its binding if the source or a flag gives one. */
  private readRequest(claim: Claim): void {
    const { rules } = this;
    const { partOf } = claim.source;
    const source = partOf?.whole ?? claim.source;
    const { attributes, register } = source.traits;
    if (claim.buffer) {
      const attribute = findAttribute(attributes, "vk::counter_binding");
      claim.set = rules.bindOnlyUsed && !attribute ? rules.defaultSet : claim.buffer.set;
      claim.isExplicit = attribute !== undefined;
      if (attribute) claim.binding = Number(attribute.args[0]) + (partOf?.index ?? 0);
      else if (claim.buffer.isByRegister) placeInBlock(claim, "counter", claim.buffer.register);
      return;
    }
    const attribute = findAttribute(attributes, "vk::binding");
    const declared = attribute && slotOfAttribute(attribute, rules.shiftAttributes ? 0 : rules.defaultSet);
    const given = this.slotFromFlags(source, claim.stage) ?? declared;
    const index = partOf?.index ?? 0;
    const defaultSet = source.heap ? 0 : rules.defaultSet;
    claim.set = given?.set ?? Number(findAttribute(attributes, "vk::set")?.args[0] ?? register?.space ?? defaultSet);
    if (register?.letter && rules.warnOfRegisterClasses) this.checkRegister(claim, register);
    if (rules.warnOfRegisterClasses && !partOf && source.name === "") this.checkMemberRegisters(source);
    claim.isExplicit = given !== undefined;
    if (given) claim.binding = given.binding + index + this.shiftOfGiven(claim);
    else if (register?.letter && register.letter !== "c") {
      if (rules.registerBlocks) this.readRegister(claim, register);
      else claim.binding = register.index + index + this.shift(claim, register.letter);
    }
  }

  private shiftOfGiven(claim: Claim): number {
    const { shiftAttributes, shiftAutomatic } = this.rules;
    if (shiftAttributes) return this.shift(claim, "");
    return shiftAutomatic && claim.source.storage === Storage.GlobalBlock ? this.shift(claim, "b") : 0;
  }

  /** As in Direct3D, a struct's register numbers only its members of that class, and each element takes a number. */
  private readRegister(claim: Claim, { letter, index }: Register): void {
    const { partOf, type } = claim.source;
    const own = registerClass(claim.first, claim.kind);
    if (partOf && own !== letter) return;
    const register = index + ((partOf && this.registersTaken.get(partOf.whole)) ?? 0);
    if (partOf) this.registersTaken.set(partOf.whole, register - index + bindingCount(type));
    const shift = this.givenShift(claim, letter);
    if (shift === undefined) placeInBlock(claim, own, register);
    else claim.binding = register + shift;
  }

  private checkRegister({ source, first, kind }: Claim, { letter, pos }: Register): void {
    const expected = registerClass(first, kind);
    if (letter === expected || first.partOf || kind === "combinedImageSampler" || kind === "inputAttachment") return;
    // DXC takes either of `t` and `s` for a texture or a sampler, and anything for an acceleration structure.
    const isSampled = kind === "sampler" || kind === "sampledImage" || kind === "uniformTexelBuffer";
    const isTolerated = kind === "accelerationStructure" || (isSampled && (letter === "t" || letter === "s"));
    this.session.diagnostics.report(
      isTolerated ? messages.unusualRegisterClass : messages.wrongRegisterClass,
      pos,
      nameOf(source),
      expected,
      letter,
    );
  }

  /** A number in a block cannot have a resource's register. */
  private checkMemberRegisters(block: Variable): void {
    for (const { name, type, traits } of block.type.fields) {
      const { register } = traits;
      if (!register || !/^[stu]$/.test(register.letter) || innermost(type).kind === TypeKind.Struct) continue;
      this.session.diagnostics.report(messages.wrongRegisterClass, register.pos, name, "c", register.letter);
    }
  }

  private slotFromFlags(source: Variable, stage: Stage | undefined): BindingSlot | undefined {
    const { heap, storage, traits } = source;
    const { rules } = this;
    if (heap) return rules[`${heap}Heap`];
    if (storage === Storage.GlobalBlock) return rules.globals ?? slotOfGlobals(source);
    if (!traits.register || rules.registers.length === 0) return undefined;
    const { letter, index, space = rules.defaultSet } = traits.register;
    return rules.registers.find(
      (slot) => slot.register === letter + index && (slot.space ?? space) === space && (slot.stage ?? stage) === stage,
    );
  }

  private shift(claim: Claim, letter: string): number {
    return this.givenShift(claim, letter) ?? 0;
  }

  private givenShift(claim: Claim, letter: string): number | undefined {
    const { rules } = this;
    if (rules.shifts.length === 0) return undefined;
    const byKind = shiftOf(rules, resourceClass(claim.first, claim.kind, rules), claim.set, claim.stage);
    return byKind ?? shiftOf(rules, letter, claim.set, claim.stage);
  }

  private freeSlots(claim: Claim): FreeSlots {
    const { rules } = this;
    const key = rules.countPerClass ? `${claim.set} ${resourceClass(claim.first, claim.kind, rules)}` : claim.set;
    return this.slotsAt(key);
  }

  private slotsAt(key: number | string): FreeSlots {
    return this.sets.get(key) ?? remember(this.sets, key, new FreeSlots());
  }

  private isLive(claim: Claim): boolean {
    if (!claim.reached || claim.buffer) return claim.reached;
    this.live ??= this.shaders.map(findLive);
    return this.live.some((live) => claim.users.some(({ variable }) => live.has(variable)));
  }

  /** The first to ask for a binding keeps it, used or not, so that every entry point of a file agrees. */
  private separate(claims: readonly Claim[]): void {
    for (const claim of claims) {
      if (claim.binding === undefined) continue;
      const slots = this.freeSlots(claim);
      if (slots.isFree(claim.binding, claim.count)) slots.take(claim.binding, claim.count);
      else claim.binding = undefined;
    }
  }

  private keepRequests(claims: readonly Claim[]): void {
    const { warnOfCollisions, countPerClass } = this.rules;
    let hasCollision = false;
    for (const claim of claims) {
      if (claim.binding === undefined) continue;
      // DXC hands out the binding that a flag gives to the loose uniforms, which is harmless only if they are unused.
      if (!claim.reached && this.rules.globals && claim.source.storage === Storage.GlobalBlock) continue;
      const slots = this.freeSlots(claim);
      hasCollision ||= !slots.isFree(claim.binding, 1);
      slots.take(claim.binding, claim.count);
    }
    if (hasCollision && warnOfCollisions && !countPerClass) checkCollisions(claims, this.shaders, this.session);
  }
}
