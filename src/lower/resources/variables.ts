// The global variables that the source's resources become.

import { remember } from "../../base/maps.js";
import { Operator } from "../../base/operator.js";
import { NO_POSITION, type Position } from "../../base/position.js";
import { ExecutionMode } from "../../grammar/enums.generated.js";
import { index } from "../../tree/build.js";
import { findAttribute, Storage, Variable } from "../../tree/declarations.js";
import { IMAGE_FORMATS } from "../../tree/image-formats.js";
import { binary, constant, construct, Kind, member, type Node } from "../../tree/nodes.js";
import { alwaysHasCounter, changeObject, Family, globalOf, type ObjectInfo, objectOf } from "../../tree/objects.js";
import { suitsFormat } from "../../tree/texels.js";
import { innermost, type Type, TypeKind, UINT, UNSIZED } from "../../tree/types.js";
import type { Lowering, Uses } from "../lowering.js";
import { Counters } from "./counters.js";
import { type GlobalPart, isLinear, retyped, splitGlobal } from "./flatten.js";
import * as messages from "./messages.js";

export class LoweredResources {
  readonly counters: Counters;
  /**
   * For each variable, the bodies in which it escapes: is stored, passed or returned. Every use is entered here when it
   * is lowered, and `noteConsumed` takes the entry back once the use proves to be an operation on the resource.
   */
  readonly escapingUses = new Map<Variable, Uses[]>();
  /** For each variable that some body names, how many of its uses `retractUse` has not taken back. */
  private readonly useCounts = new Map<Variable, number>();
  private readonly parts = new Map<Variable, GlobalPart>();
  /** The variables that give another type to a variable's descriptor, in order of creation. */
  private readonly views = new Map<Variable, Variable[]>();
  private readonly heaps: Variable[] = [];

  constructor(private readonly lowering: Lowering) {
    this.counters = new Counters(lowering);
  }

  /** The lowered variables that stand for one global of the source, in order. Ask once every body is lowered. */
  variablesOf(source: Variable): readonly Variable[] {
    const variable = this.lowering.replacements.get(source) ?? source;
    if (variable.storage !== Storage.Resource) return [variable];
    const variables: Variable[] = [];
    this.list(this.partsOf(variable), variables);
    return variables;
  }

  partsOf(global: Variable): GlobalPart {
    return this.parts.get(global) ?? remember(this.parts, global, splitGlobal(this.lowering, global));
  }

  /** The part of a global resource that a checked node names, if it names one by constant steps. */
  partAt(node: Node): GlobalPart | undefined {
    if (node.kind === Kind.Variable)
      return node.data.storage === Storage.Resource ? this.partsOf(node.data) : undefined;
    if (node.kind === Kind.Member) return this.partAt(node.operands[0])?.parts[node.data];
    const at = node.kind === Kind.Index ? node.operands[1] : undefined;
    return at?.kind === Kind.Constant ? this.partAt(node.operands[0])?.parts[Number(at.data[0])] : undefined;
  }

  valueOf(part: GlobalPart, pos: Position): Node {
    const { variable } = part;
    if (!variable) {
      const parts = part.parts.map((each) => this.valueOf(each, pos));
      return construct(part.type, parts, pos);
    }
    if (isLinear(part)) return this.linearValue(variable, part.type, constant(UINT, [0], pos), pos);
    const node = this.use(variable, variable.partOf ? NO_POSITION : pos);
    return part.field < 0 ? node : member(node, part.field, pos);
  }

  /** The element or subarray of type `type` that starts at `first` in an array that is stored with one dimension. */
  linearValue(array: Variable, type: Type, first: Node, pos: Position): Node {
    if (type.kind !== TypeKind.Array) return index(this.use(array, pos), first, pos);
    if (type.length === UNSIZED) this.lowering.session.diagnostics.report(messages.incompleteAccess, pos, type.name);
    const elements = Array.from({ length: type.length }, (_, i) => {
      const start = binary(Operator.Add, UINT, first, constant(UINT, [i * type.element.components], pos), pos);
      return this.linearValue(array, type.element, start, pos);
    });
    return construct(type, elements, pos);
  }

  /** Notes that a lowered object, if it is a global or an element of one, is consumed here, and not stored or passed on. */
  noteConsumed(object: Node): Variable | undefined {
    const variable = globalOf(object);
    if (variable) this.escapingUses.get(variable)?.pop();
    return variable;
  }

  /** Notes that a lowered object, if it is a global or an element of one, is not used here after all. */
  retractUse(object: Node): Variable | undefined {
    const variable = this.noteConsumed(object);
    if (variable && this.count(variable, -1) === 0) this.lowering.uses.variables.delete(variable);
    return variable;
  }

  /** A lowered object with another type, if it is a global or an element of one: a second variable on its binding. */
  view(object: Node, changes: Partial<ObjectInfo>): Node | undefined {
    const variable = this.retractUse(object);
    return (
      variable && this.reroot(object, this.viewOf(variable, changeObject(this.lowering.types, variable.type, changes)))
    );
  }

  /** The element at `at` of the descriptor heap `name`, as a `type`. */
  heapElement(name: string, type: Type, at: Node, pos: Position): Node {
    let heap = this.heaps.find((each) => each.name === name && each.type.element === type);
    if (!heap) {
      heap = this.lowering.add(new Variable(name, this.lowering.types.array(type, UNSIZED), Storage.Resource, pos));
      heap.heap = name === "SamplerDescriptorHeap" ? "sampler" : "resource";
      this.heaps.push(heap);
    }
    return index(this.use(heap, pos), at, pos);
  }

  private use(variable: Variable, pos: Position): Node {
    const info = innermost(variable.type).object;
    if (info?.rasterizerOrdered) {
      this.lowering.requestMode(ExecutionMode.PixelInterlockOrderedEXT);
      this.lowering.requireStage(variable.type.name, ["pixel"], pos);
    }
    if (info && !suitsFormat(info.element, info.format) && !this.useCounts.has(variable)) {
      const format = IMAGE_FORMATS[info.format].name;
      this.lowering.session.diagnostics.report(messages.unsuitableFormat, variable.pos, format, info.element.name);
    }
    this.count(variable, 1);
    const uses = this.escapingUses.get(variable);
    if (uses) uses.push(this.lowering.uses);
    else this.escapingUses.set(variable, [this.lowering.uses]);
    return this.lowering.use(variable, pos);
  }

  private count(variable: Variable, change: number): number {
    return remember(this.useCounts, variable, (this.useCounts.get(variable) ?? 0) + change);
  }

  private viewOf(variable: Variable, type: Type): Variable {
    const views = this.views.get(variable) ?? remember(this.views, variable, []);
    let view = views.find((each) => each.type === type);
    if (!view) {
      view = retyped(variable, type);
      views.push(view);
      if (view.heap) this.lowering.add(view);
    }
    return view;
  }

  private reroot(path: Node, root: Variable): Node {
    if (path.kind === Kind.Variable) return this.lowering.use(root, path.pos);
    return index(this.reroot(path.operands[0], root), path.operands[1], path.pos);
  }

  private list(part: GlobalPart, variables: Variable[]): void {
    const { variable } = part;
    if (!variable) for (const each of part.parts) this.list(each, variables);
    else if (part.field < 0) this.listResource(variable, variables);
    else if (part.field === 0 && this.useCounts.has(variable)) variables.push(variable);
  }

  private listResource(variable: Variable, variables: Variable[]): void {
    const isUsed = (this.useCounts.get(variable) ?? 0) > 0;
    const views = this.views.get(variable);
    if (views) {
      const aliases = isUsed ? [...views.slice(1), variable] : views.slice(1);
      for (const alias of aliases) this.lowering.add(alias).aliasOf = views[0];
      this.lowering.needsLegalization ||= aliases.length > 0;
      variables.push(views[0]);
    } else if (isUsed || !this.isAbsorbed(variable)) variables.push(variable);
    const { keepBindings, optimization } = this.lowering.session.settings;
    const keepsCounter = (keepBindings || optimization === "legal") && alwaysHasCounter(variable.type);
    const counter = keepsCounter ? this.counters.counterOf(variable) : this.counters.existing(variable);
    if (counter) variables.push(counter);
  }

  /** Whether it is a sampler that a combined image sampler stands for. */
  private isAbsorbed(variable: Variable): boolean {
    if (objectOf(variable.type).family !== Family.Sampler) return false;
    return (
      this.lowering.session.settings.dialect.resources.combineSamplers ||
      (this.useCounts.has(variable) && isMarkedCombined(variable))
    );
  }
}

export function isMarkedCombined(variable: Variable | undefined): boolean {
  return variable !== undefined && findAttribute(variable.traits.attributes, "vk::combinedimagesampler") !== undefined;
}
