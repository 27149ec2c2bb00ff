// The graph of what some values of a module depend on, through operands, phis, local variables, calls and control flow.
//
// Needs: a legal module.
// Guarantees: it changes nothing. It may find a dependence where there is none, but misses none.
import { appended, joined, NO_ITEMS, NONE } from "../../base/lists.js";
import { Op } from "../../grammar/enums.generated.js";
import { type Block, Flow, Inst } from "../../ir/instruction.js";
import type { IrFunction, Module } from "../../ir/module.js";
import { rootOf } from "../../ir/visit.js";
import { isLocalPointer } from "../rebuild/survey.js";

/**
 * A value or variable stands for itself, and a function for its result. A construct stands for the choice of how it
 * is left, and a block for the choice of whether it runs.
 */
export type DependenceNode = Inst | Block | IrFunction;

const hasPlainOperands = ({ op, blocks, callee }: Inst): boolean =>
  op !== Op.Phi && blocks.length === 0 && callee === null;

function addEdge(edges: Map<DependenceNode, DependenceNode[]>, from: DependenceNode, to: DependenceNode): void {
  edges.set(from, appended(edges.get(from) ?? NO_ITEMS, to));
}

export class Dependences {
  /** The instructions of the module's functions that are in the graph. */
  readonly insts: Inst[] = [];
  private readonly dependents = new Map<DependenceNode, DependenceNode[]>();
  /** For the whole module, what each node depends on, apart from plain operands. */
  private readonly inputs = new Map<DependenceNode, DependenceNode[]>();
  /** The constructs around the instruction being visited, outermost first. */
  private readonly around: Inst[] = [];

  /** The graph has `goals` and all that they depend on. */
  constructor(module: Module, goals: readonly Inst[]) {
    for (const func of module.functions) this.visit(func.body, func);
    const nodes = new Set<DependenceNode>(goals);
    for (const node of nodes) {
      const operands = node instanceof Inst && hasPlainOperands(node) ? node.args : NONE;
      for (const input of joined<DependenceNode>(operands, this.inputs.get(node) ?? NONE, 0)) {
        nodes.add(input);
        addEdge(this.dependents, input, node);
      }
    }
    this.insts = this.insts.filter((inst) => nodes.has(inst));
  }

  /** The seeds and all that depends on them, but for what `isBarrier` stops. */
  reachedFrom(
    seeds: Iterable<DependenceNode>,
    isBarrier: (node: DependenceNode) => boolean = () => false,
  ): Set<DependenceNode> {
    const reached = new Set(seeds);
    for (const node of reached) {
      for (const next of this.dependents.get(node) ?? []) if (!isBarrier(next)) reached.add(next);
    }
    return reached;
  }

  private add(from: DependenceNode, to: DependenceNode): void {
    addEdge(this.inputs, to, from);
  }

  private visit(block: Block, func: IrFunction): void {
    for (const inst of block.insts) {
      this.insts.push(inst);
      if (inst.blocks.length > 0) this.visitConstruct(inst, block, func);
      else if (inst.target !== null) this.visitJump(inst, inst.target, block);
      else if (inst.callee !== null) this.visitCall(inst, inst.callee, block);
      else if (inst.op === Op.ReturnValue) for (const from of [inst.args[0], block]) this.add(from, func);
      else if (inst.op === Op.Store && isLocalPointer(inst.args[0])) {
        for (const from of [...inst.args, block]) this.add(from, rootOf(inst.args[0]));
      }
    }
  }

  private visitConstruct(construct: Inst, outer: Block, func: IrFunction): void {
    const { args, blocks } = construct;
    if (construct.op === Flow.Loop) this.pass(args, blocks[0].params);
    else {
      const params = blocks.flatMap((block) => block.params);
      this.add(args[0], construct);
      this.pass(args.slice(1), params);
      for (const param of params) this.add(construct, param);
    }
    for (const result of construct.results) this.add(construct, result);
    this.around.push(construct);
    for (const block of blocks) {
      this.add(construct, block);
      this.add(outer, block);
      this.visit(block, func);
    }
    this.around.pop();
  }

  private visitJump({ op, args }: Inst, target: Inst, block: Block): void {
    const crossed = this.around.slice(this.around.lastIndexOf(target) + 1);
    for (const construct of crossed) this.add(construct, target);
    if (op === Flow.Exit) this.pass(args, target.results);
    else if (op === Flow.ExitUnless) {
      this.add(args[0], target);
      this.pass(args.slice(1), target.results);
    } else if (op === Flow.Continue) {
      const { params } = target.blocks[1];
      this.pass(args, params);
      for (const construct of crossed) for (const param of params) this.add(construct, param);
    } else this.pass(args, target.blocks[op === Flow.Repeat ? 0 : target.blocks.indexOf(block) + 1].params);
  }

  private visitCall(call: Inst, callee: IrFunction, block: Block): void {
    this.pass(call.args, callee.params);
    this.add(callee, call);
    this.add(block, callee.body);
    for (const [i, arg] of call.args.entries()) if (isLocalPointer(arg)) this.add(callee.params[i], rootOf(arg));
  }

  private pass(values: readonly Inst[], receivers: readonly Inst[]): void {
    for (let i = 0; i < receivers.length; i++) this.add(values[i], receivers[i]);
  }
}
