// Splits a parameter or result into the values that each get a stage variable.

import { LIMITS, limitExceeded, uncountableLength } from "../../base/limits.js";
import { NONE } from "../../base/lists.js";
import { Modifier } from "../../base/modifier.js";
import { hasWorkgroup } from "../../base/stage.js";
import type { AttributeName } from "../../tree/attributes.js";
import { type Attribute, findAttribute, type Semantic, type Traits, type Variable } from "../../tree/declarations.js";
import { decoratedBuiltIn, inlineAttributes } from "../../tree/inline-spirv.js";
import { innermost, isNumeric, type Type, TypeKind, vectorType } from "../../tree/types.js";
import { numberArgument } from "./attributes.js";
import { builtInPort, isSystemValue } from "./built-ins.js";
import { INTERPOLATION } from "./interpolation.js";
import { locationCount, slotOf } from "./locations.js";
import * as messages from "./messages.js";
import { type DeclaredValue, Port, type PortRole, Route, stageTraits } from "./port.js";
import type { Leaf, StageSignature } from "./signature.js";

/** The semantic or location of an aggregate, which its parts count up from. */
interface Counter {
  next: number;
}

/** What a part takes over from the aggregates around it. */
export interface Inherited {
  readonly modifiers: Modifier;
  readonly semantic: (Counter & { readonly first: Semantic }) | null;
  readonly location: Counter | null;
}

const NOTHING_INHERITED: Inherited = { modifiers: Modifier.None, semantic: null, location: null };
const TRIANGLE_VERTICES = 3;
const TARGETS = 8;

/** `declared.type` is that of one vertex's value. */
export function declarePort(signature: StageSignature, declared: DeclaredValue, role: PortRole): Port {
  if (declared.type.components * Math.max(role.vertices, 1) > LIMITS.expandedComponents.max) {
    signature.diagnostics.abort(limitExceeded, declared.pos, LIMITS.expandedComponents);
  }
  const splitter = signature.createSplitter(declared, role);
  const port = splitter.split(declared, declared.name, NOTHING_INHERITED);
  for (const variable of splitter.located) signature.add(variable);
  return port;
}

function hasRows(type: Type): boolean {
  if (type.kind === TypeKind.Array) return isNumeric(innermost(type));
  return type.kind === TypeKind.Matrix && type.rows > 1 && type.columns > 1;
}

function nextSemantic({ semantic }: Inherited, type: Type): Semantic | null {
  if (!semantic) return null;
  const { first, next } = semantic;
  semantic.next += locationCount(type);
  if (next === first.index) return first;
  return { text: first.text.slice(0, first.name.length) + next, name: first.name, index: next, pos: first.pos };
}

export class Splitter {
  /** The variables that are no built-ins. They are declared after the built-ins of their parameter. */
  readonly located: Variable[] = [];

  constructor(
    protected readonly signature: StageSignature,
    protected readonly root: DeclaredValue,
    protected readonly role: PortRole,
  ) {}

  split(part: DeclaredValue, path: string, outer: Inherited): Port {
    const { type } = part;
    if (type.components === 0 && type.length >= 0) return new Port(Route.None, type, this.role.vertices);
    if (type.specialized) this.signature.diagnostics.report(uncountableLength, part.pos, type.name);
    const inherited = this.inherit(part.traits, outer);
    const parts: Port[] = [];
    if (type.kind === TypeKind.Struct) {
      for (const field of type.fields) parts.push(this.split(field, `${path}.${field.name}`, inherited));
    } else if (type.kind === TypeKind.Array && this.splitsArray(part, inherited)) {
      const element = { ...part, type: type.element, traits: stageTraits(part.traits.modifiers, null, NONE) };
      for (let i = 0; i < type.length; i++) parts.push(this.splitElement(element, path, i, inherited));
    } else return this.leaf(part, path, inherited);
    return new Port(Route.Parts, type, this.role.vertices, null, parts);
  }

  protected splitElement(element: DeclaredValue, path: string, index: number, inherited: Inherited): Port {
    return this.split(element, `${path}[${index}]`, inherited);
  }

  private inherit(traits: Traits, outer: Inherited): Inherited {
    const { semantic } = traits;
    const overridden = semantic && outer.semantic && this.overrides(outer.semantic.first, semantic);
    const location = findAttribute(traits.attributes, "vk::location");
    const passedDown = traits.modifiers & INTERPOLATION ? Modifier.Precise : Modifier.Precise | INTERPOLATION;
    return {
      modifiers: traits.modifiers | (outer.modifiers & passedDown),
      semantic: semantic && !overridden ? { first: semantic, next: semantic.index } : outer.semantic,
      location: location ? { next: numberArgument(this.signature.diagnostics, location, 0) } : outer.location,
    };
  }

  /** Whether a struct's semantic replaces a member's own. `SV_Target` always does, unless the member is a built-in. */
  private overrides(outer: Semantic, inner: Semantic): boolean {
    if (this.signature.rules.outerSemanticWins) return true;
    return outer.name === "SV_TARGET" && !isSystemValue(this.signature, inner, this.role);
  }

  private splitsArray(part: DeclaredValue, { semantic }: Inherited): boolean {
    const { splitMemberArrays } = this.signature.rules;
    if (part.type.length < 0) return false;
    if (innermost(part.type).kind === TypeKind.Struct) return splitMemberArrays || !semantic;
    return splitMemberArrays && part !== this.root && !isSystemValue(this.signature, semantic?.first, this.role);
  }

  private leaf(part: DeclaredValue, path: string, inherited: Inherited): Port {
    const { signature, role } = this;
    const { type, pos } = part;
    const inner = innermost(type);
    if (
      type.hasObjects ||
      type.length < 0 ||
      !(isNumeric(inner) || inner.object?.spirv || inner.kind === TypeKind.Struct)
    ) {
      signature.diagnostics.report(messages.stageVariableType, pos, path, type.name, signature.stage);
      return new Port(Route.None, type, role.vertices);
    }
    const traits = stageTraits(inherited.modifiers, nextSemantic(inherited, type), this.attributesOf(part));
    const isMember = part !== this.root;
    const name = isMember ? `${this.root.name}.${part.name}` : path;
    const numbered = decoratedBuiltIn(traits.attributes);
    if (numbered !== undefined) {
      const variable = signature.create({ name, type, pos, traits, role }, type, numbered, role.vertices);
      return new Port(Route.Whole, type, role.vertices, variable);
    }
    const builtIn = this.builtIn({ name, type, pos, traits, role }, isMember);
    return builtIn ?? this.locatedPort({ name: path, type, pos, traits, role }, part, inherited.location);
  }

  protected builtIn(leaf: Leaf, isMember: boolean): Port | undefined {
    return builtInPort(this.signature, leaf, isMember, 0);
  }

  /** The decorations of a parameter or result are those of each of its members. */
  private attributesOf(part: DeclaredValue): readonly Attribute[] {
    const outer = this.root.traits.attributes;
    if (part === this.root || outer.length === 0) return part.traits.attributes;
    return [...part.traits.attributes, ...inlineAttributes(outer)];
  }

  private locatedPort(leaf: Leaf, part: DeclaredValue, location: Counter | null): Port {
    const { signature, role } = this;
    const { type } = leaf;
    if (!this.hasLocation(leaf)) return new Port(Route.None, type, role.vertices);
    const isPacked = signature.rules.packsSignatures && !location && !(signature.stage === "pixel" && role.output);
    if (!isPacked || !hasRows(type) || signature.perVertexInputs) return this.variablePort(leaf, part, location);
    const first = this.located.length;
    const port = this.rowsPort(leaf, part);
    const rows = this.located.slice(first);
    for (const row of rows) signature.rowGroups.set(row, rows);
    return port;
  }

  /** Every row keeps the semantic of the whole. */
  private rowsPort(leaf: Leaf, part: DeclaredValue): Port {
    const { type } = leaf;
    if (!hasRows(type)) return this.variablePort(leaf, part, null);
    const isArray = type.kind === TypeKind.Array;
    const row = { ...leaf, type: isArray ? type.element : vectorType(type.scalar, type.columns) };
    const parts = Array.from({ length: isArray ? type.length : type.rows }, () => this.rowsPort(row, part));
    return new Port(Route.Parts, type, this.role.vertices, null, parts);
  }

  private variablePort(leaf: Leaf, part: DeclaredValue, location: Counter | null): Port {
    const { signature, role } = this;
    const { type, traits } = leaf;
    const perVertex = signature.perVertexInputs && !role.output && (traits.modifiers & Modifier.NoInterpolation) !== 0;
    // The three vertices' values are never interpolated, so only a member's own Flat is kept.
    const decorated = perVertex ? { ...leaf, traits: { ...traits, modifiers: part.traits.modifiers } } : leaf;
    const variable = signature.create(decorated, type, undefined, perVertex ? TRIANGLE_VERTICES : role.vertices);
    const slot = slotOf(variable);
    slot.perVertex = perVertex;
    slot.location = location ? location.next : this.targetIndex(leaf);
    slot.component = this.smallArgument(traits, "vk::component", 3);
    if (signature.stage === "pixel" && role.output) slot.index = this.smallArgument(traits, "vk::index", 1);
    if (location) location.next += locationCount(type);
    this.located.push(variable);
    const port = new Port(Route.Whole, type, role.vertices, variable);
    if (perVertex) port.element = 0;
    return port;
  }

  /** Whether the stage has a place for this ordinary data. Reports what is wrong with it. */
  protected hasLocation({ name, pos, traits: { semantic } }: Leaf): boolean {
    const { signature, role } = this;
    const { stage, diagnostics, rules } = signature;
    if (semantic) signature.claim(semantic, role);
    else if (rules.strictSignatures) diagnostics.report(messages.missingSemantic, pos, name, role.output);
    if (role.vertices > 0) return true;
    if (hasWorkgroup(stage)) {
      if (semantic && rules.strictSignatures) {
        diagnostics.report(messages.misplacedSemantic, semantic.pos, semantic.text, role.output, stage);
      }
      return false;
    }
    if (role.output || (stage !== "hull" && stage !== "geometry")) return true;
    diagnostics.report(messages.notPerVertex, pos, name, stage);
    return false;
  }

  private targetIndex({ type, traits: { semantic } }: Leaf): number | undefined {
    const { stage, rules, diagnostics } = this.signature;
    if (!semantic || stage !== "pixel" || !this.role.output) return undefined;
    const isTarget = semantic.name === "SV_TARGET" || (rules.dx9Semantics && semantic.name === "COLOR");
    if (isTarget && rules.strictSignatures && semantic.index + locationCount(type) > TARGETS) {
      diagnostics.report(messages.extraOutput, semantic.pos, semantic.text, `targets 0 to ${TARGETS - 1}`);
    }
    return isTarget ? semantic.index : undefined;
  }

  private smallArgument(traits: Traits, name: AttributeName, most: number): number | undefined {
    const attribute = findAttribute(traits.attributes, name);
    return attribute && numberArgument(this.signature.diagnostics, attribute, 0, most);
  }
}
