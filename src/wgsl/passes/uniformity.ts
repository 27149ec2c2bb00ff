// WGSL takes a barrier only where it can prove that the whole workgroup arrives. This analysis makes the same proof,
// but also knows that all threads get one value when they read the same place in shared memory.
// Needs: legal IR of a compute entry point, whose barriers are in no function that it calls.
// Guarantees: it changes nothing.

import { remember } from "../../base/maps.js";
import { BuiltIn, Decoration, Op, StorageClass } from "../../grammar/enums.generated.js";
import { type Block, Flow, type Inst } from "../../ir/instruction.js";
import type { IrFunction } from "../../ir/module.js";
import type { ModuleResources } from "../resources.js";
import { decorationOf } from "../unit.js";
import { receiversOf } from "./name-values.js";
import { baseOf, hasFallThrough, isAtomic, isBarrier, isGroupVote, isSubgroupOperation } from "./queries.js";

const UNIFORM_BUILT_INS: ReadonlySet<BuiltIn | undefined> = new Set([
  BuiltIn.WorkgroupId,
  BuiltIn.NumWorkgroups,
  BuiltIn.SubgroupSize,
]);

const enum Uniformity {
  Uniform,
  /** Uniform, but WGSL cannot tell. */
  Shared,
  Varying,
}

/** A value, a variable's contents, or the set of threads that reach some point. */
class GraphNode {
  uniformity = Uniformity.Uniform;
  readonly dependents: GraphNode[] = [];
  /** Of a point: the points that lead to it, and the instruction whose condition chose it. */
  readonly earlier: GraphNode[] = [];
  branch: Inst | null = null;

  dependOn(other: GraphNode): GraphNode {
    other.dependents.push(this);
    return this;
  }

  follow(point: GraphNode): GraphNode {
    this.earlier.push(point);
    return this.dependOn(point);
  }
}

export class UniformityAnalysis {
  /** The barriers that WGSL would refuse, because some threads may miss them. */
  readonly divergentBarriers = new Set<Inst>();
  /** The If, Switch and ExitUnless instructions before a barrier whose conditions WGSL must be shown to be uniform. */
  readonly sharedConditions = new Set<Inst>();
  private readonly nodes = new Map<Inst, GraphNode>();
  private readonly worklist: GraphNode[] = [];
  /** The point of each barrier. */
  private readonly barriers = new Map<Inst, GraphNode>();
  private readonly depths = new Map<Inst, number>();
  /** The depth of the outermost construct that a jump seen so far leaves. A return leaves depth 0. */
  private outermostLeft = Number.POSITIVE_INFINITY;

  constructor(
    func: IrFunction,
    private readonly resources: ModuleResources,
    private readonly hasCalls: boolean,
  ) {
    this.block(func.body, new GraphNode(), 1, undefined);
    for (let node = this.worklist.pop(); node !== undefined; node = this.worklist.pop()) {
      for (const dependent of node.dependents) this.raise(dependent, node.uniformity);
    }
    for (const [barrier, point] of this.barriers) {
      if (point.uniformity === Uniformity.Varying) this.divergentBarriers.add(barrier);
    }
    const leadToBarrier = new Set(this.barriers.values());
    for (const { earlier, branch } of leadToBarrier) {
      for (const point of earlier) leadToBarrier.add(point);
      if (branch && this.nodeOf(branch.args[0]).uniformity === Uniformity.Shared) this.sharedConditions.add(branch);
    }
  }

  /** For a pointer: whether what it points to is the same for all threads at all times. False for a new value. */
  isUniform(value: Inst): boolean {
    const uniformity = this.nodes.get(value)?.uniformity;
    return uniformity === Uniformity.Uniform || (uniformity === Uniformity.Shared && !value.type.opaque);
  }

  private raise(node: GraphNode, uniformity: Uniformity): void {
    if (uniformity === Uniformity.Uniform || node.uniformity === uniformity || node.uniformity === Uniformity.Varying)
      return;
    node.uniformity = uniformity;
    this.worklist.push(node);
  }

  private nodeOf(value: Inst): GraphNode {
    let node = this.nodes.get(value);
    if (node === undefined) {
      node = remember(this.nodes, value, new GraphNode());
      if (value.op === Op.Variable) this.raise(node, this.uniformityOfVariable(value));
    }
    return node;
  }

  private uniformityOfVariable(variable: Inst): Uniformity {
    if (variable.type.storage === StorageClass.Function) return Uniformity.Uniform;
    const isShared = this.hasCalls && variable.type.storage === StorageClass.Private;
    if (isShared && this.resources.isWritable(variable)) return Uniformity.Varying;
    if (variable.type.storage !== StorageClass.Input)
      return this.resources.isWritable(variable) ? Uniformity.Shared : Uniformity.Uniform;
    const builtIn = decorationOf(variable.details, Decoration.BuiltIn);
    return UNIFORM_BUILT_INS.has(builtIn) ? Uniformity.Uniform : Uniformity.Varying;
  }

  /** Gives the point at the block's end. `next` is the block that it may fall into. */
  private block(block: Block, start: GraphNode, depth: number, next: Block | undefined): GraphNode {
    let point = start;
    for (const inst of block.insts) {
      if (inst.blocks.length > 0) point = this.construct(inst, point, depth);
      else if (inst.target !== null) point = this.jump(inst, inst.target, point, next);
      else if (inst.op === Op.Return) this.outermostLeft = 0;
      else if (isBarrier(inst) || isGroupVote(inst)) this.barriers.set(inst, point);
      else if (inst.callee) this.call(inst);
      else this.operation(inst, point);
    }
    return point;
  }

  /** The callee is not looked into, so all that it gives and changes may vary. */
  private call(inst: Inst): void {
    for (const value of [inst, ...inst.args.filter((arg) => arg.type.opaque)]) {
      this.raise(this.nodeOf(value), Uniformity.Varying);
    }
  }

  private operation(inst: Inst, point: GraphNode): void {
    const { storage } = inst.args[0]?.type ?? inst.type;
    if (inst.op === Op.Store && storage !== StorageClass.Function && storage !== StorageClass.Private) return;
    const node = this.nodeOf(inst.op === Op.Store ? baseOf(inst.args[0]) : inst);
    node.dependOn(point);
    if (inst.op !== Op.ArrayLength) for (const arg of inst.args) node.dependOn(this.nodeOf(arg));
    if (isAtomic(inst) || isSubgroupOperation(inst)) this.raise(node, Uniformity.Varying);
  }

  private pass(values: readonly Inst[], params: readonly Inst[], point: GraphNode): void {
    params.forEach((param, i) => {
      this.nodeOf(param).dependOn(this.nodeOf(values[i])).dependOn(point);
    });
  }

  private branch(inst: Inst, point: GraphNode): GraphNode {
    const chosen = new GraphNode().follow(point);
    chosen.branch = inst;
    return chosen.dependOn(this.nodeOf(inst.args[0]));
  }

  private jump(inst: Inst, target: Inst, point: GraphNode, next: Block | undefined): GraphNode {
    this.outermostLeft = Math.min(this.outermostLeft, this.depths.get(target) ?? 0);
    if (inst.op === Flow.ExitUnless) {
      const chosen = this.branch(inst, point);
      this.pass(inst.args.slice(1), target.results, chosen);
      return chosen;
    }
    this.pass(inst.args, receiversOf(inst, target, next), point);
    return point;
  }

  /** The threads come together again after a construct, unless one of them can jump out past its end. */
  private construct(inst: Inst, before: GraphNode, depth: number): GraphNode {
    const leftBefore = this.outermostLeft;
    this.outermostLeft = Number.POSITIVE_INFINITY;
    this.depths.set(inst, depth);
    const end = inst.op === Flow.Loop ? this.loop(inst, before, depth) : this.selection(inst, before, depth);
    const after = this.outermostLeft >= depth ? before : end;
    this.outermostLeft = Math.min(this.outermostLeft, leftBefore);
    return after;
  }

  private loop(inst: Inst, before: GraphNode, depth: number): GraphNode {
    const [body, continuing] = inst.blocks;
    const head = new GraphNode().follow(before);
    this.pass(inst.args, body.params, head);
    return head.follow(this.block(continuing, this.block(body, head, depth + 1, undefined), depth + 1, undefined));
  }

  private selection(inst: Inst, before: GraphNode, depth: number): GraphNode {
    let start = this.branch(inst, before);
    const end = new GraphNode();
    const falls = hasFallThrough(inst);
    this.pass(
      inst.args.slice(1),
      inst.blocks.flatMap((block) => block.params),
      start,
    );
    inst.blocks.forEach((block, i) => {
      const last = this.block(block, start, depth + 1, inst.blocks[i + 1]);
      end.follow(last);
      if (falls) start = last;
    });
    return end;
  }
}
