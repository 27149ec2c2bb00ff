// What every part of lowering shares: the lowered copies of functions, made-up variables, and what each body reaches.

import { remember } from "../base/maps.js";
import { Operator } from "../base/operator.js";
import type { Position } from "../base/position.js";
import type { Session } from "../base/session.js";
import type { Stage } from "../base/stage.js";
import type { BuiltIn, ExecutionMode } from "../grammar/enums.generated.js";
import { convertScalar, hasEffects } from "../tree/build.js";
import { isLeaf, isPathStep } from "../tree/categories.js";
import { type Func, type Program, Storage, type Traits, Variable } from "../tree/declarations.js";
import { assign, binary, intConstant, Kind, type Node, reference, withOperands } from "../tree/nodes.js";
import { type Mode, StageSlot } from "../tree/shader.js";
import { innermost, type Type, TypeKind, type TypeTable, UINT, UNSIZED } from "../tree/types.js";
import type { Port } from "./entry/port.js";
import { StageSignature } from "./entry/signature.js";
import type { Initializers } from "./initializers.js";
import { InlineSpirv } from "./inline/inline-spirv.js";
import { addResultParameter, containsRayQuery } from "./resources/ray-queries.js";
import { retypeSamplers } from "./resources/samplers.js";
import { LoweredResources } from "./resources/variables.js";
import { rewriteByKind } from "./rewrite.js";

/** An operation that only some stages have. */
export interface StageBound {
  readonly name: string;
  readonly stages: readonly Stage[];
  readonly pos: Position;
}

/** What one lowered body or initialiser reaches by itself, without following its calls. */
export class Uses {
  /** The lowered function of each call. */
  readonly callees: Func[] = [];
  /** Lowered global variables, in order of first use. */
  readonly variables = new Set<Variable>();
  readonly modes: Mode[] = [];
  /** Those that inline SPIR-V asks for, which no stage changes. */
  readonly inlineModes: Mode[] = [];
  readonly stageBound: StageBound[] = [];
  /** Whether it takes a derivative, for which a stage without pixels must group its threads into quads. */
  derivatives = false;
}

export class Lowering {
  readonly types: TypeTable;
  readonly resources: LoweredResources;
  readonly inline: InlineSpirv = new InlineSpirv(this);
  /** Of the body that is being lowered. */
  uses = new Uses();
  /** The global variables and functions that lowering made up, in order of creation. */
  readonly added: (Variable | Func)[] = [];
  /** The source's functions that have a lowered copy whose body is still to be made. */
  pending: Func[] = [];
  /** Whether an object is kept where SPIR-V forbids one. */
  needsLegalization = false;
  /** Each use of one of these variables becomes a use of its replacement. */
  readonly replacements = new Map<Variable, Variable>();
  /** The entry point's stream, if it has just one. */
  onlyStream: Port | undefined = undefined;
  private readonly copies = new Map<Func, Func>();
  private readonly usesByFunction = new Map<Func, Uses>();
  private readonly builtIns = new Map<BuiltIn, Variable>();

  constructor(
    readonly program: Program,
    readonly session: Session,
  ) {
    this.types = program.types;
    this.resources = new LoweredResources(this);
  }

  /** Lowers one checked node, noting what it reaches in `uses`. */
  rewrite(node: Node): Node {
    return rewriteByKind(this, node);
  }

  /** For a subclass to lower what it lists although nothing reaches it. `entries` are the source's entry points. */
  lowerUnreached(_entries: readonly Func[], _statics: Initializers): void {}

  /** Legalization finds which global a parameter or local is, but only SPIR-V lets it add a variable to a binding. */
  leavesViewsToLegalization(): boolean {
    return this.session.settings.emit === "spirv";
  }

  createSignature(stage: Stage): StageSignature {
    return new StageSignature(stage, this);
  }

  /** The type of the variable for a resource or array of them. Vulkan's arrays of descriptors have one dimension. */
  descriptorType(type: Type): Type {
    if (type.element.kind !== TypeKind.Array) return type;
    return this.types.array(innermost(type), type.length === UNSIZED ? UNSIZED : type.components);
  }

  /** The index of the word at a byte address. */
  wordIndex(address: Node, pos: Position): Node {
    return binary(Operator.ShiftRight, UINT, convertScalar(address, UINT.scalar), intConstant(2, pos), pos);
  }

  /** The lowered copy of a function of the source. It has its body once `lowerPending` has run. */
  copyOf(source: Func): Func {
    let copy = this.copies.get(source);
    if (!copy) {
      copy = source.withoutBody();
      this.copies.set(source, copy);
      this.pending.push(source);
      if (this.types.samplesLegacy) {
        retypeSamplers(this, source);
        copy.parameters = source.parameters.map((parameter) => this.replacements.get(parameter) ?? parameter);
      }
      if (containsRayQuery(source.result)) addResultParameter(copy);
    }
    return copy;
  }

  /** The lowered copy, if anything has asked for one. */
  existingCopyOf(source: Func): Func | undefined {
    return this.copies.get(source);
  }

  /** `func` is a lowered or made-up function. */
  usesOf(func: Func): Uses {
    return this.usesByFunction.get(func) ?? remember(this.usesByFunction, func, new Uses());
  }

  /** Adds a made-up global variable or function to the shader. */
  add<T extends Variable | Func>(declaration: T): T {
    this.added.push(declaration);
    return declaration;
  }

  /** A reference to a lowered global variable, which the current body now reaches. */
  use(variable: Variable, pos: Position): Node {
    this.uses.variables.add(variable);
    return reference(variable, pos);
  }

  /** A reference to a new local variable. */
  temporary(name: string, type: Type, pos: Position): Node {
    return reference(new Variable(name, type, Storage.Local, pos), pos);
  }

  /** Appends `name = node` to `steps`, and gives the temporary. */
  hold(node: Node, steps: Node[], name = "@temp"): Node {
    const held = this.temporary(name, node.type, node.pos);
    steps.push(assign(held, node, node.pos));
    return held;
  }

  /** A node that may be evaluated many times: `node` itself if it only names a place, else a temporary holding it. */
  once(node: Node, steps: Node[], name = "@temp"): Node {
    return isPlainPath(node) ? node : this.hold(node, steps, name);
  }

  /** `once`, for a value that is about to be used a component at a time. */
  forComponents(node: Node, steps: Node[]): Node {
    return this.once(node, steps);
  }

  /** Whether it would matter if `second` were evaluated before `first`. */
  orderMatters(first: Node, second: Node): boolean {
    return hasEffects(first) || hasEffects(second);
  }

  /** The same assignable place, with the effects of finding it appended to `steps`, so that it may be named often. */
  stablePlace(place: Node, steps: Node[]): Node {
    if (!hasEffects(place)) return place;
    if (!isPathStep(place) && place.kind !== Kind.Method) return this.hold(place, steps);
    const operands = place.operands.map((operand, i) =>
      i === 0 ? this.stablePlace(operand, steps) : this.once(operand, steps),
    );
    return withOperands(place, operands);
  }

  /** A reference to the one input variable for `builtIn`. The entry points that reach it list it. */
  builtInInput(builtIn: BuiltIn, name: string, type: Type, pos: Position, traits?: Traits): Node {
    return this.use(this.builtIns.get(builtIn) ?? this.addBuiltIn(builtIn, name, type, pos, traits), pos);
  }

  /** Makes `variable` the one that `builtInInput` gives, since an entry point may list a built-in only once. */
  shareBuiltIn(builtIn: BuiltIn, variable: Variable): void {
    this.builtIns.set(builtIn, variable);
  }

  /** Asks for an execution mode in each entry point that reaches the current body. */
  requestMode(mode: ExecutionMode, operands: readonly number[] = []): void {
    if (!this.uses.modes.some((known) => known.mode === mode)) this.uses.modes.push({ mode, operands });
  }

  /** Notes that only `stages` may reach the operation `name` of the current body. */
  requireStage(name: string, stages: readonly Stage[], pos: Position): void {
    this.uses.stageBound.push({ name, stages, pos });
  }

  private addBuiltIn(builtIn: BuiltIn, name: string, type: Type, pos: Position, traits?: Traits): Variable {
    const variable = this.add(new Variable(name, type, Storage.Input, pos, traits));
    variable.slot = new StageSlot(builtIn);
    this.builtIns.set(builtIn, variable);
    return variable;
  }
}

function isPlainPath(node: Node): boolean {
  if (isLeaf(node)) return true;
  return isPathStep(node) && node.operands.every(isPlainPath);
}
