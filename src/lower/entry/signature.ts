// The stage variables of one entry point: each built-in once, the distances packed, and the rest numbered.

import type { Diagnostics } from "../../base/diagnostics.js";
import type { StageIoRules } from "../../base/dialect/stage-io.js";
import { Modifier } from "../../base/modifier.js";
import type { Position } from "../../base/position.js";
import type { Stage } from "../../base/stage.js";
import { BuiltIn } from "../../grammar/enums.generated.js";
import { type Semantic, Storage, Variable } from "../../tree/declarations.js";
import { inlineAttributes } from "../../tree/inline-spirv.js";
import { StageSlot } from "../../tree/shader.js";
import { FLOAT, type Type, type TypeTable } from "../../tree/types.js";
import type { Lowering } from "../lowering.js";
import { interpolationOf } from "./interpolation.js";
import { assignLocations, reserveLocations, slotOf } from "./locations.js";
import * as messages from "./messages.js";
import { packLocations } from "./packed-locations.js";
import { type DeclaredValue, Port, type PortRole, Route, stageTraits } from "./port.js";
import { Splitter } from "./split.js";

/** A value that is not split further. Its traits are those that it declares or inherits. */
export interface Leaf extends DeclaredValue {
  readonly role: PortRole;
}

/** All the clip distances, or all the cull distances, of one side. */
interface DistanceGroup {
  readonly builtIn: BuiltIn;
  /** The leaf that gives the array its name and traits. */
  leaf: Leaf;
  readonly members: { readonly port: Port; readonly index: number }[];
}

const DISTANCES_IN_A_REGISTER = 4;

export class StageSignature {
  readonly rules: StageIoRules;
  readonly diagnostics: Diagnostics;
  readonly types: TypeTable;
  /** In order of creation, with each parameter's built-ins before its other variables. */
  readonly variables: Variable[] = [];
  /** Those of `variables` that are declared after the file's other globals. */
  readonly late = new Set<Variable>();
  /** For each row that packing took out of an array or matrix, all the rows. */
  readonly rowGroups = new Map<Variable, readonly Variable[]>();
  /** Whether `nointerpolation` inputs hold the values of all three vertices. */
  perVertexInputs = false;
  /** WGSL keeps the source's names. */
  private readonly namesFromSemantics: boolean;
  private readonly distances: DistanceGroup[] = [];
  /** Where each semantic first stands, by its side and spelling. */
  private readonly claims = new Map<string, Position>();

  constructor(
    readonly stage: Stage,
    readonly lowering: Lowering,
  ) {
    const { settings, diagnostics } = lowering.session;
    this.rules = settings.dialect.stageIo;
    this.diagnostics = diagnostics;
    this.types = lowering.types;
    this.namesFromSemantics = this.rules.namesFromSemantics && settings.emit !== "wgsl";
  }

  createSplitter(root: DeclaredValue, role: PortRole): Splitter {
    return new Splitter(this, root, role);
  }

  findBuiltIn(builtIn: BuiltIn, output: boolean): Variable | undefined {
    const storage = output ? Storage.Output : Storage.Input;
    return this.variables.find((variable) => variable.slot?.builtIn === builtIn && variable.storage === storage);
  }

  /** A variable that holds `type` for each of `vertices`, if there are any. It is not yet one of `variables`. */
  create(leaf: Leaf, type: Type, builtIn: BuiltIn | undefined, vertices: number = leaf.role.vertices): Variable {
    const { role, traits } = leaf;
    let modifiers = interpolationOf(type, traits.modifiers, role, this.stage, this.rules);
    if (builtIn === BuiltIn.BaryCoordNoPerspKHR) modifiers &= ~Modifier.NoPerspective;
    if (role.output) modifiers |= traits.modifiers & Modifier.Precise;
    const named = this.namesFromSemantics && traits.semantic;
    const variable = new Variable(
      named ? `${role.output ? "out" : "in"}.var.${named.text}` : leaf.name,
      vertices ? this.types.array(type, vertices) : type,
      role.output ? Storage.Output : Storage.Input,
      leaf.pos,
      stageTraits(modifiers, traits.semantic, inlineAttributes(traits.attributes)),
    );
    const slot = new StageSlot(builtIn);
    slot.arrayed = vertices > 0;
    slot.patch = role.patch && (builtIn !== BuiltIn.TessCoord || this.rules.patchDomainLocation);
    slot.perPrimitive = role.perPrimitive;
    slot.stream = role.stream;
    variable.slot = slot;
    return variable;
  }

  add(variable: Variable): Variable {
    this.variables.push(variable);
    return variable;
  }

  /** Reports a semantic that this side already has. */
  claim({ text, pos }: Semantic, { output, patch, stream }: PortRole): void {
    if (!this.rules.strictSignatures) return;
    const key = `${output} ${patch} ${stream} ${text}`;
    const earlier = this.claims.get(key);
    if (earlier === undefined) this.claims.set(key, pos);
    else this.diagnostics.report(messages.duplicateSemantic, pos, text, output).note(earlier, "the first is here");
  }

  /** The port gets its variable and offset from `finish`. */
  addDistance(leaf: Leaf, builtIn: BuiltIn, isMember: boolean): Port {
    const port = new Port(Route.Distances, leaf.type, leaf.role.vertices);
    let group = this.distances.find((each) => each.builtIn === builtIn && each.leaf.role.output === leaf.role.output);
    if (!group) {
      group = { builtIn, leaf, members: [] };
      this.distances.push(group);
    }
    if (isMember) group.leaf = leaf;
    group.members.push({ port, index: leaf.traits.semantic?.index ?? 0 });
    return port;
  }

  /** Call once every parameter and result is declared. */
  finish(): void {
    for (const group of this.distances) if (!group.leaf.role.output) this.packDistances(group);
    for (const group of this.distances) if (group.leaf.role.output) this.packDistances(group);
    this.numberLocations(false);
    this.numberLocations(true);
  }

  private packDistances({ builtIn, leaf, members }: DistanceGroup): void {
    let size = 0;
    for (const { port } of members.sort((a, b) => a.index - b.index)) {
      const room = DISTANCES_IN_A_REGISTER - (size % DISTANCES_IN_A_REGISTER);
      const straddles = room < DISTANCES_IN_A_REGISTER && port.type.components > room;
      const gap = this.rules.alignDistances && straddles ? room : 0;
      this.placeDistance(port, size + gap, gap);
      size = port.offset + port.type.components;
    }
    const variable = this.add(this.create(leaf, this.types.array(FLOAT, size), builtIn));
    if (this.stage === "geometry" && leaf.role.output) this.late.add(variable);
    for (const { port } of members) port.variable = variable;
  }

  /** `gap` is how many unused distances come just before `offset`. */
  protected placeDistance(port: Port, offset: number, gap: number): void {
    port.offset = offset;
    port.gap = gap;
  }

  private numberLocations(output: boolean): void {
    const { rules, stage } = this;
    const storage = output ? Storage.Output : Storage.Input;
    const variables = this.variables.filter((each) => each.storage === storage && slotOf(each).builtIn === undefined);
    if (variables.length === 0) return;
    const tessellated = stage === (output ? "hull" : "domain");
    const { packsSignatures, sortTessellation } = rules;
    const alphabetical = rules.order === "alphabetical" || (tessellated && sortTessellation && !packsSignatures);
    // The patch constants are packed first, so that the hull and domain shaders agree.
    if (tessellated && packsSignatures) variables.sort((a, b) => Number(slotOf(b).patch) - Number(slotOf(a).patch));
    const unplaced = reserveLocations(variables, alphabetical, this.diagnostics);
    const isTargets = stage === "pixel" && output;
    if (!packsSignatures || isTargets) assignLocations(unplaced, isTargets);
    else {
      const isTaken = (location: number): boolean => Boolean(unplaced.taken[location]);
      // DXC shares no location when it is asked to sort.
      const shares = !alphabetical && (output || stage !== "vertex");
      packLocations(unplaced.automatic, (row) => this.rowGroups.get(row), isTaken, shares);
    }
  }
}
