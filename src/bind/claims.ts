// Gathers what needs a binding, in the order in which free bindings are given out. Variables that share one (the
// views of a heap, the parts of a struct, one resource in linked stages) make a single claim.
import type { BindingRules } from "../base/dialect/bindings.js";
import { NONE } from "../base/lists.js";
import type { Session } from "../base/session.js";
import type { Stage } from "../base/stage.js";
import { type Declaration, findAttribute, Variable } from "../tree/declarations.js";
import { alwaysHasCounter } from "../tree/objects.js";
import type { LoweredShader } from "../tree/shader.js";
import { innermost, type Type, TypeKind } from "../tree/types.js";
import { type DescriptorKind, descriptorKind } from "./classes.js";
import { buffersWithCounters } from "./counter-order.js";
import * as messages from "./messages.js";

export class Claim {
  /** Each variable, with its distance from the claim's first binding. */
  readonly users: { readonly variable: Variable; readonly index: number }[] = [];
  /** How many bindings in a row it takes. */
  count = 1;
  /** Whether an entry point reaches one of the users. */
  reached = false;
  /** For a counter, the claim of its buffer. */
  buffer: Claim | null = null;
  counter: Claim | null = null;
  set = 0;
  binding: number | undefined = undefined;
  /** Whether an attribute or a flag names the binding itself. */
  isExplicit = false;
  /** Whether the binding is the one that its register has in its class's block. */
  isByRegister = false;
  /** The number of that register. */
  register = 0;

  /** `source` holds the register and attributes, and the `first` user and its stage decide the shift. */
  constructor(
    public source: Variable,
    readonly first: Variable,
    readonly kind: DescriptorKind,
    readonly stage: Stage | undefined,
  ) {}
}

const HEAP_ORDER = ["resource", "sampler", "counter"];

export function gatherClaims(shaders: readonly LoweredShader[], session: Session): Claim[] {
  const gatherer = new Gatherer(session, shaders.length > 1);
  for (const shader of shaders) gatherer.add(shader);
  return gatherer.finish();
}

class Gatherer {
  private readonly claims: Claim[] = [];
  /** By their source variables, and those of earlier stages by their names too. */
  private readonly known = new Map<Variable | string, Claim>();
  /** In the order of `HEAP_ORDER`. */
  private readonly heaps: (Claim | undefined)[] = [];
  /** Whether the resource and sampler heaps are built-ins, which take no binding. */
  private readonly hasNativeHeaps: boolean;
  private readonly rules: BindingRules;
  private hasStructs = false;
  private stage: Stage | undefined = undefined;

  constructor(
    private readonly session: Session,
    private readonly linking: boolean,
  ) {
    this.rules = session.settings.dialect.bindings;
    this.hasNativeHeaps = session.settings.descriptorHeaps;
  }

  add(shader: LoweredShader): void {
    this.stage = shader.entryPoints[0]?.stage;
    // DXC binds counters last, in order of use.
    const countersLast = !this.rules.bindOnlyUsed;
    for (const variable of shader.declarations) {
      if (variable instanceof Variable && !(countersLast && variable.counterOf)) this.addVariable(variable, shader);
    }
    if (countersLast) this.addCounters(shader);
    if (this.linking) for (const claim of this.claims) if (!claim.buffer) this.known.set(nameOf(claim.source), claim);
  }

  private addCounters(shader: LoweredShader): void {
    for (const buffer of this.reservesCounters(shader) ? buffersWithCounters(shader) : NONE) {
      if (!buffer.heap) this.counterClaim(this.claimOf(buffer, "storageBuffer"), buffer);
    }
    for (const variable of shader.reached) {
      if (variable instanceof Variable && variable.counterOf) this.addVariable(variable, shader);
    }
    for (const variable of shader.declarations) {
      if (!(variable instanceof Variable) || !variable.counterOf || shader.reached.has(variable)) continue;
      if (alwaysHasCounter(variable.counterOf.type)) this.addVariable(variable, shader);
    }
  }

  /** Counters that are never used matter only if something is numbered after them. */
  private reservesCounters({ declarations }: LoweredShader): boolean {
    const isLate = (each: Declaration): boolean => each instanceof Variable && (each.counterOf ?? each.heap) !== null;
    return !this.rules.registerBlocks && declarations.some(isLate);
  }

  finish(): Claim[] {
    // Once one struct of resources is split, DXC counts a binding for each element of every array.
    if (this.hasStructs && !this.rules.bindOnlyUsed && !this.rules.registerBlocks) {
      for (const claim of this.claims) if (!claim.buffer) claim.count = bindingCount(claim.source.type);
    }
    // The heaps come last. One that is not used has no claim.
    return this.heaps.length > 0 ? this.claims.concat(this.heaps.filter((heap) => heap !== undefined)) : this.claims;
  }

  private addVariable(variable: Variable, shader: LoweredShader): void {
    const kind = descriptorKind(variable);
    if (!kind || (this.hasNativeHeaps && variable.heap && variable.heap !== "counter")) return;
    // DXC gives no binding to a block without members, such as one that held only resources.
    if (variable.type.kind === TypeKind.Struct && variable.type.fields.length === 0 && !this.rules.bindOnlyUsed) return;
    const claim = this.claimOf(variable, kind);
    const original = variable.aliasOf ?? variable;
    const part = original.counterOf ?? original;
    const index = part.partOf && claim.source !== part ? part.partOf.index : 0;
    claim.users.push({ variable, index });
    claim.count = Math.max(claim.count, index + 1);
    claim.reached ||= shader.reached.has(variable);
    if (!this.rules.bindOnlyUsed && !variable.heap && alwaysHasCounter(variable.type))
      this.counterClaim(claim, variable);
  }

  private claimOf(user: Variable, kind: DescriptorKind): Claim {
    const variable = user.aliasOf ?? user;
    if (variable.heap) {
      const at = HEAP_ORDER.indexOf(variable.heap);
      this.heaps[at] ??= new Claim(variable, variable, kind, this.stage);
      return this.heaps[at];
    }
    if (variable.counterOf) return this.counterClaim(this.claimOf(variable.counterOf, kind), variable);
    const source = this.sourceOf(variable);
    let claim = this.known.get(source);
    if (!claim) {
      claim = this.linkedClaim(source) ?? this.newClaim(source, variable, kind);
      this.known.set(source, claim);
    }
    return claim;
  }

  /** Under `bindOnlyUsed` and `registerBlocks` each part of a variable is shifted, or looks for a free binding, by itself. */
  private sourceOf(variable: Variable): Variable {
    const whole = variable.partOf?.whole;
    if (!whole) return variable;
    this.hasStructs ||= innermost(whole.type).kind === TypeKind.Struct;
    return this.rules.bindOnlyUsed || this.rules.registerBlocks ? variable : whole;
  }

  private counterClaim(buffer: Claim, first: Variable): Claim {
    if (!buffer.counter) {
      buffer.counter = this.newClaim(buffer.source, first, "storageBuffer");
      buffer.counter.buffer = buffer;
    }
    return buffer.counter;
  }

  private newClaim(source: Variable, first: Variable, kind: DescriptorKind): Claim {
    const claim = new Claim(source, first, kind, this.stage);
    this.claims.push(claim);
    return claim;
  }

  private linkedClaim(source: Variable): Claim | undefined {
    const claim = this.linking ? this.known.get(nameOf(source)) : undefined;
    if (!claim) return undefined;
    const earlier = claim.source;
    // The stages' loose uniforms are one block only if they are the same.
    if (source.name === "" && source.type.name.startsWith("$") && spellMembers(source) !== spellMembers(earlier)) {
      return undefined;
    }
    const [known, given] = [earlier, source].map(bindingText);
    const typesDiffer = earlier.type.name !== source.type.name;
    if (typesDiffer || (known && given && known !== given)) {
      const difference = typesDiffer ? "type" : "binding";
      this.session.diagnostics
        .report(messages.linkedResourceMismatch, source.pos, nameOf(source), difference)
        .note(earlier.pos, "the earlier stage declares it here");
    }
    if (!known) claim.source = source;
    return claim;
  }
}

export function nameOf(variable: Variable): string {
  return variable.name || innermost(variable.type).name;
}

function bindingText({ traits }: Variable): string {
  const attribute = findAttribute(traits.attributes, "vk::binding");
  if (attribute) return `${attribute.args[0]} ${attribute.args[1] ?? 0}`;
  return traits.register?.letter ? `${traits.register.index} ${traits.register.space ?? 0}` : "";
}

const spellMembers = ({ type }: Variable): string =>
  type.fields.map((field) => `${field.type.name} ${field.name}`).join();

export function bindingCount(type: Type): number {
  if (type.kind === TypeKind.Array) return Math.max(type.length, 1) * bindingCount(type.element);
  if (type.kind !== TypeKind.Struct || !type.hasObjects) return 1;
  return type.fields.reduce((sum, field) => sum + (field.type.hasObjects ? bindingCount(field.type) : 0), 0);
}
