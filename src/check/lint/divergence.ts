// Warns of a barrier that some threads of a group may miss, and of a derivative of a value that some pixels of a quad
// may not have computed. It follows an entry point into the functions that it calls. A value counts as varying only
// where that is plain from the inputs' semantics and from assignments to whole variables.
import { Modifier } from "../../base/modifier.js";
import { Operator } from "../../base/operator.js";
import type { Position } from "../../base/position.js";
import { isFloat } from "../../base/scalar.js";
import { type Func, findAttribute, Storage, type Traits, type Variable } from "../../tree/declarations.js";
import { IntrinsicForm } from "../../tree/intrinsics/operations.js";
import { MethodOp, OptionalOperand } from "../../tree/methods.js";
import { Kind, type Node, type NodeOf } from "../../tree/nodes.js";
import { type Type, TypeKind } from "../../tree/types.js";
import type { Checker } from "../checker.js";
import * as messages from "./messages.js";

const enum Uniformity {
  Uniform,
  Varying,
  /** Varying, and computed where the threads have parted, so that some do not have it. */
  Partial,
}

/** The less uniform of the two. The enum is in that order. */
const lessUniform = (a: Uniformity, b: Uniformity): Uniformity => Math.max(a, b);

const THREAD_IDS: ReadonlySet<string> = new Set(["SV_DISPATCHTHREADID", "SV_GROUPTHREADID", "SV_GROUPINDEX"]);
const DEEPEST_CALL = 32;

/** What the walks of all the functions that one entry point reaches share. */
class Findings {
  /** The spread of a function's result, for each spread of its arguments and of control. */
  readonly results = new Map<Func, Map<string, Uniformity>>();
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
  private readonly uniformities = new Map<Variable, Uniformity>();
  /** The condition at which the threads parted, or null while all are together. */
  private divergedAt: Position | null;
  /** Whether that was at the exit of a loop. */
  private isInDivergentLoop = false;
  /** The conditions under which only some threads have returned, and have left the innermost loop or switch. */
  private returned: Position | null = null;
  private jumped: Position | null = null;
  private depth = 0;
  private loops = 0;
  result = Uniformity.Uniform;

  /** `caller` is null for the entry point. */
  constructor(
    private readonly findings: Findings,
    private readonly caller: FunctionWalk | null,
    private readonly callDepth: number,
  ) {
    this.divergedAt = caller?.divergedAt ?? null;
    this.isInDivergentLoop = caller?.isInDivergentLoop ?? false;
  }

  visit(node: Node): Uniformity {
    switch (node.kind) {
      case Kind.Variable:
        return this.uniformities.get(node.data) ?? this.inputUniformity(node, node.data.traits);
      case Kind.Member: {
        const ofStruct = this.visit(node.operands[0]);
        return ofStruct !== Uniformity.Uniform
          ? ofStruct
          : this.inputUniformity(node, node.operands[0].type.fields[node.data].traits);
      }
      case Kind.Swizzle:
        return this.visit(node.operands[0]);
      case Kind.Binary: {
        const uniformity = this.computed(this.visitAll(node.operands));
        // Dividing a thread's index is how the index of its group is found.
        const groupsThreads = node.data === Operator.Divide || node.data === Operator.ShiftRight;
        return groupsThreads && !isFloat(node.type.scalar) ? Uniformity.Uniform : uniformity;
      }
      case Kind.Assign:
        return this.assign(node);
      case Kind.If:
      case Kind.Switch:
        return this.branch(node);
      case Kind.Loop:
        return this.loop(node);
      case Kind.Return:
        if (this.visitAll(node.operands) !== Uniformity.Uniform) this.result = Uniformity.Varying;
        if (this.divergedAt !== (this.caller?.divergedAt ?? null)) this.returned ??= this.divergedAt;
        return Uniformity.Uniform;
      case Kind.Break:
      case Kind.Continue:
        this.jumped ??= this.divergedAt;
        return Uniformity.Uniform;
      case Kind.Sequence:
      case Kind.Comma:
        return node.operands.reduce<Uniformity>((_, operand) => this.visit(operand), Uniformity.Uniform);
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

  private visitAll(nodes: readonly Node[]): Uniformity {
    return nodes.reduce<Uniformity>(
      (uniformity, node) => lessUniform(uniformity, this.visit(node)),
      Uniformity.Uniform,
    );
  }

  private computed(uniformity: Uniformity): Uniformity {
    return uniformity !== Uniformity.Uniform && this.divergedAt !== null ? Uniformity.Partial : uniformity;
  }

  private inputUniformity(place: Node, traits: Traits): Uniformity {
    let root = place;
    while (root.kind === Kind.Member) root = root.operands[0];
    const isInput = root.kind === Kind.Variable && root.data.storage === Storage.Parameter && this.caller === null;
    return isInput && this.findings.inputVaries(place.type, traits) ? Uniformity.Varying : Uniformity.Uniform;
  }

  private assign({ operands: [target, value], data }: NodeOf<Kind.Assign>): Uniformity {
    const [given, earlier] = [this.visit(value), this.visit(target)];
    const uniformity = data === Operator.None ? given : this.computed(lessUniform(given, earlier));
    const isOwn =
      target.kind === Kind.Variable &&
      (target.data.storage === Storage.Local || target.data.storage === Storage.Parameter);
    if (!isOwn || target.type.kind === TypeKind.Struct) return uniformity;
    this.uniformities.set(target.data, this.depth === 0 ? uniformity : lessUniform(uniformity, earlier));
    return uniformity;
  }

  private branch({
    kind,
    data,
    pos,
    operands: [condition, ...arms],
  }: NodeOf<Kind.If> | NodeOf<Kind.Switch>): Uniformity {
    const { divergedAt: parting, jumped } = this;
    const parts = this.visit(condition) !== Uniformity.Uniform && !findAttribute(data, "flatten");
    if (condition.kind === Kind.Constant && kind === Kind.If) return this.visit(arms[condition.data[0] ? 0 : 1]);
    this.depth++;
    for (const arm of arms) {
      this.divergedAt = parting ?? (parts ? pos : null);
      this.visit(arm);
    }
    this.depth--;
    if (kind === Kind.Switch) this.jumped = jumped;
    this.reconverge(parting ?? this.returned ?? this.jumped);
    return Uniformity.Uniform;
  }

  /** The outermost loop is walked twice, so that its second iteration sees what its first has made varying. */
  private loop({ pos, operands: [condition, body, step] }: NodeOf<Kind.Loop>): Uniformity {
    const { divergedAt: parting, jumped, isInDivergentLoop: isInPartedLoop } = this;
    this.jumped = null;
    this.depth++;
    for (let iterations = this.loops++ === 0 ? 2 : 1; iterations > 0; iterations--) {
      if (this.visit(condition) !== Uniformity.Uniform) this.divergedAt ??= pos;
      this.isInDivergentLoop ||= this.divergedAt !== parting;
      this.visit(body);
      this.visit(step);
    }
    this.loops--;
    this.depth--;
    this.jumped = jumped;
    this.isInDivergentLoop = isInPartedLoop;
    this.reconverge(parting ?? this.returned);
    return Uniformity.Uniform;
  }

  /** Goes on after a branch or loop. Where all the threads are together again, each has a value for every variable. */
  private reconverge(parting: Position | null): void {
    const hadDiverged = this.divergedAt !== null;
    this.divergedAt = parting;
    if (!hadDiverged || parting !== null) return;
    for (const [variable, uniformity] of this.uniformities)
      if (uniformity === Uniformity.Partial) this.uniformities.set(variable, Uniformity.Varying);
  }

  private call({ data: callee, operands }: NodeOf<Kind.Call>): Uniformity {
    const args = operands.map((operand) => this.visit(operand));
    if (callee.body === null || this.callDepth >= DEEPEST_CALL) return Uniformity.Uniform;
    const results = this.findings.results.get(callee) ?? new Map<string, Uniformity>();
    this.findings.results.set(callee, results);
    const key = `${args.join("")} ${this.divergedAt !== null} ${this.isInDivergentLoop}`;
    if (!results.has(key)) {
      results.set(key, Uniformity.Uniform);
      const walk = new FunctionWalk(this.findings, this, this.callDepth + 1);
      for (const [i, parameter] of callee.parameters.entries()) {
        if (parameter.modifiers & Modifier.In) walk.uniformities.set(parameter, args[i]);
      }
      walk.visit(callee.body);
      results.set(key, walk.result);
    }
    return results.get(key) ?? Uniformity.Uniform;
  }

  private intrinsic({ data: { name, operation, isFoldable }, operands, pos }: NodeOf<Kind.Intrinsic>): Uniformity {
    const uniformity = this.visitAll(operands);
    if (operation.form === IntrinsicForm.Barrier && operation.waitsFor !== undefined) {
      this.report(messages.divergentBarrier, name, pos);
    } else if (
      operation.form === IntrinsicForm.Derivative &&
      uniformity === Uniformity.Partial &&
      this.findings.isPixelShader
    ) {
      this.report(messages.divergentDerivative, name, pos);
    }
    // Most of the others, such as wave operations, are used to make a value uniform.
    return isFoldable ? this.computed(uniformity) : Uniformity.Uniform;
  }

  /** Sampling in a branch is common and mostly harmless, so only sampling in a loop that has parted is reported. */
  private method({ data: { op, optionals }, operands, pos }: NodeOf<Kind.Method>): Uniformity {
    const uniformity = this.visitAll(operands);
    const choosesLevel = op === MethodOp.Sample && !(optionals & (OptionalOperand.Level | OptionalOperand.Gradients));
    if (choosesLevel && uniformity === Uniformity.Partial && this.isInDivergentLoop && this.findings.isPixelShader) {
      this.report(messages.divergentDerivative, "Sample", pos);
    }
    return this.computed(uniformity);
  }

  private report(message: typeof messages.divergentBarrier, name: string, pos: Position): void {
    const { checker, reported } = this.findings;
    if (this.divergedAt === null || reported.has(pos)) return;
    reported.add(pos);
    checker.report(message, pos, name).note(this.divergedAt, "threads can take different paths here");
  }
}

export function lintDivergence(checker: Checker, body: Node, isPixelShader: boolean): void {
  new FunctionWalk(new Findings(checker, isPixelShader), null, 0).visit(body);
}
