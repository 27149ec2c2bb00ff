// Warns of a barrier that some threads of a group may miss, and of a derivative of a value that some pixels of a quad
// may not have computed. It follows an entry point into the functions that it calls. A value counts as varying only
// where that is plain from the inputs' semantics and from assignments to whole variables.
import { Modifier } from "../../base/modifier.js";
import { Operator } from "../../base/operator.js";
import type { Position } from "../../base/position.js";
import { isFloat } from "../../base/scalar.js";
import { type Func, findAttribute, Storage, type Traits, type Variable } from "../../tree/declarations.js";
import { IntrinsicForm } from "../../tree/intrinsics/operations.js";
import { MethodOp, Part } from "../../tree/methods.js";
import { Kind, type Node, type NodeOf } from "../../tree/nodes.js";
import { type Type, TypeKind } from "../../tree/types.js";
import type { Checker } from "../checker.js";
import * as messages from "./messages.js";

const enum Spread {
  Uniform,
  Varying,
  /** Varying, and computed where the threads have parted, so that some do not have it. */
  Partial,
}

/** The less uniform of the two. The enum is in that order. */
const joinSpreads = (a: Spread, b: Spread): Spread => Math.max(a, b);

const THREAD_IDS: ReadonlySet<string> = new Set(["SV_DISPATCHTHREADID", "SV_GROUPTHREADID", "SV_GROUPINDEX"]);
const DEEPEST_CALL = 32;

/** What the walks of all the functions that one entry point reaches share. */
class Findings {
  /** The spread of a function's result, for each spread of its arguments and of control. */
  readonly results = new Map<Func, Map<string, Spread>>();
  readonly reported = new Set<Position>();

  constructor(
    readonly checker: Checker,
    readonly isPixelShader: boolean,
  ) {}

  inputVaries(type: Type, { semantic, modifiers }: Traits): boolean {
    if (semantic === null) return false;
    if (!this.isPixelShader) return THREAD_IDS.has(semantic.name);
    return type.kind !== TypeKind.Struct && isFloat(type.scalar) && !(modifiers & Modifier.NoInterpolation);
  }
}

class FunctionWalk {
  private readonly spreads = new Map<Variable, Spread>();
  /** The condition at which the threads parted, or null while all are together. */
  private parting: Position | null;
  /** Whether that was at the exit of a loop. */
  private isInPartedLoop = false;
  /** The conditions under which only some threads have returned, and have left the innermost loop or switch. */
  private returned: Position | null = null;
  private jumped: Position | null = null;
  private depth = 0;
  private loops = 0;
  result = Spread.Uniform;

  /** `caller` is null for the entry point. */
  constructor(
    private readonly findings: Findings,
    private readonly caller: FunctionWalk | null,
    private readonly callDepth: number,
  ) {
    this.parting = caller?.parting ?? null;
    this.isInPartedLoop = caller?.isInPartedLoop ?? false;
  }

  visit(node: Node): Spread {
    switch (node.kind) {
      case Kind.Variable:
        return this.spreads.get(node.data) ?? this.inputSpread(node, node.data.traits);
      case Kind.Member: {
        const ofStruct = this.visit(node.operands[0]);
        return ofStruct !== Spread.Uniform
          ? ofStruct
          : this.inputSpread(node, node.operands[0].type.fields[node.data].traits);
      }
      case Kind.Swizzle:
        return this.visit(node.operands[0]);
      case Kind.Binary: {
        const spread = this.computed(this.visitAll(node.operands));
        // Dividing a thread's index is how the index of its group is found.
        const groupsThreads = node.data === Operator.Divide || node.data === Operator.ShiftRight;
        return groupsThreads && !isFloat(node.type.scalar) ? Spread.Uniform : spread;
      }
      case Kind.Assign:
        return this.assign(node);
      case Kind.If:
      case Kind.Switch:
        return this.branch(node);
      case Kind.Loop:
        return this.loop(node);
      case Kind.Return:
        if (this.visitAll(node.operands) !== Spread.Uniform) this.result = Spread.Varying;
        if (this.parting !== (this.caller?.parting ?? null)) this.returned ??= this.parting;
        return Spread.Uniform;
      case Kind.Break:
      case Kind.Continue:
        this.jumped ??= this.parting;
        return Spread.Uniform;
      case Kind.Sequence:
      case Kind.Comma:
        return node.operands.reduce<Spread>((_, operand) => this.visit(operand), Spread.Uniform);
      case Kind.Call:
        return this.computed(this.call(node));
      case Kind.Intrinsic:
        return this.intrinsic(node);
      case Kind.Method:
        return this.method(node);
      default:
        return this.computed(this.visitAll(node.operands));
    }
  }

  private visitAll(nodes: readonly Node[]): Spread {
    return nodes.reduce<Spread>((spread, node) => joinSpreads(spread, this.visit(node)), Spread.Uniform);
  }

  private computed(spread: Spread): Spread {
    return spread !== Spread.Uniform && this.parting !== null ? Spread.Partial : spread;
  }

  private inputSpread(place: Node, traits: Traits): Spread {
    let root = place;
    while (root.kind === Kind.Member) root = root.operands[0];
    const isInput = root.kind === Kind.Variable && root.data.storage === Storage.Parameter && this.caller === null;
    return isInput && this.findings.inputVaries(place.type, traits) ? Spread.Varying : Spread.Uniform;
  }

  private assign({ operands: [target, value], data }: NodeOf<Kind.Assign>): Spread {
    const [given, earlier] = [this.visit(value), this.visit(target)];
    const spread = data === Operator.None ? given : this.computed(joinSpreads(given, earlier));
    const isOwn =
      target.kind === Kind.Variable &&
      (target.data.storage === Storage.Local || target.data.storage === Storage.Parameter);
    if (!isOwn || target.type.kind === TypeKind.Struct) return spread;
    this.spreads.set(target.data, this.depth === 0 ? spread : joinSpreads(spread, earlier));
    return spread;
  }

  private branch({ kind, data, pos, operands: [condition, ...arms] }: NodeOf<Kind.If> | NodeOf<Kind.Switch>): Spread {
    const { parting, jumped } = this;
    const parts = this.visit(condition) !== Spread.Uniform && !findAttribute(data, "flatten");
    if (condition.kind === Kind.Constant && kind === Kind.If) return this.visit(arms[condition.data[0] ? 0 : 1]);
    this.depth++;
    for (const arm of arms) {
      this.parting = parting ?? (parts ? pos : null);
      this.visit(arm);
    }
    this.depth--;
    if (kind === Kind.Switch) this.jumped = jumped;
    this.meet(parting ?? this.returned ?? this.jumped);
    return Spread.Uniform;
  }

  /** The outermost loop is walked twice, so that its second iteration sees what its first has made varying. */
  private loop({ pos, operands: [condition, body, step] }: NodeOf<Kind.Loop>): Spread {
    const { parting, jumped, isInPartedLoop } = this;
    this.jumped = null;
    this.depth++;
    for (let iterations = this.loops++ === 0 ? 2 : 1; iterations > 0; iterations--) {
      if (this.visit(condition) !== Spread.Uniform) this.parting ??= pos;
      this.isInPartedLoop ||= this.parting !== parting;
      this.visit(body);
      this.visit(step);
    }
    this.loops--;
    this.depth--;
    this.jumped = jumped;
    this.isInPartedLoop = isInPartedLoop;
    this.meet(parting ?? this.returned);
    return Spread.Uniform;
  }

  /** Goes on after a branch or loop. Where all the threads are together again, each has a value for every variable. */
  private meet(parting: Position | null): void {
    const wasParted = this.parting !== null;
    this.parting = parting;
    if (!wasParted || parting !== null) return;
    for (const [variable, spread] of this.spreads)
      if (spread === Spread.Partial) this.spreads.set(variable, Spread.Varying);
  }

  private call({ data: callee, operands }: NodeOf<Kind.Call>): Spread {
    const args = operands.map((operand) => this.visit(operand));
    if (callee.body === null || this.callDepth >= DEEPEST_CALL) return Spread.Uniform;
    const results = this.findings.results.get(callee) ?? new Map<string, Spread>();
    this.findings.results.set(callee, results);
    const key = `${args.join("")} ${this.parting !== null} ${this.isInPartedLoop}`;
    if (!results.has(key)) {
      results.set(key, Spread.Uniform);
      const walk = new FunctionWalk(this.findings, this, this.callDepth + 1);
      for (const [i, parameter] of callee.parameters.entries()) {
        if (parameter.modifiers & Modifier.In) walk.spreads.set(parameter, args[i]);
      }
      walk.visit(callee.body);
      results.set(key, walk.result);
    }
    return results.get(key) ?? Spread.Uniform;
  }

  private intrinsic({ data: { name, operation, isFoldable }, operands, pos }: NodeOf<Kind.Intrinsic>): Spread {
    const spread = this.visitAll(operands);
    if (operation.form === IntrinsicForm.Barrier && operation.waitsFor !== undefined) {
      this.report(messages.divergentBarrier, name, pos);
    } else if (
      operation.form === IntrinsicForm.Derivative &&
      spread === Spread.Partial &&
      this.findings.isPixelShader
    ) {
      this.report(messages.divergentDerivative, name, pos);
    }
    // Most of the others, such as wave operations, are used to make a value uniform.
    return isFoldable ? this.computed(spread) : Spread.Uniform;
  }

  /** Sampling in a branch is common and mostly harmless, so only sampling in a loop that has parted is reported. */
  private method({ data: { op, parts }, operands, pos }: NodeOf<Kind.Method>): Spread {
    const spread = this.visitAll(operands);
    const choosesLevel = op === MethodOp.Sample && !(parts & (Part.Level | Part.Gradients));
    if (choosesLevel && spread === Spread.Partial && this.isInPartedLoop && this.findings.isPixelShader) {
      this.report(messages.divergentDerivative, "Sample", pos);
    }
    return this.computed(spread);
  }

  private report(message: typeof messages.divergentBarrier, name: string, pos: Position): void {
    const { checker, reported } = this.findings;
    if (this.parting === null || reported.has(pos)) return;
    reported.add(pos);
    checker.report(message, pos, name).note(this.parting, "threads can take different paths here");
  }
}

export function lintDivergence(checker: Checker, body: Node, isPixelShader: boolean): void {
  new FunctionWalk(new Findings(checker, isPixelShader), null, 0).visit(body);
}
