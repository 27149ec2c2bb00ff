// Removes regions, and exits that leave more than one loop or switch. Where it can, it moves what follows an early exit
// into the other side of the If. Otherwise the region becomes a switch with one case, and an exit that crosses a loop
// or switch leaves that with a flag, which is tested right after.
//
// Needs: an assembled function whose loop tests are still Ifs.
// Guarantees: legal control flow. It leaves copies and constant flags for the next round to fold.
import { mapList } from "../../base/lists.js";
import { Op, SelectionControl } from "../../grammar/enums.generated.js";
import { Block, Flow, Inst, NO_ARGS } from "../../ir/instruction.js";
import type { IrFunction, Module } from "../../ir/module.js";
import type { IrType } from "../../ir/types.js";

/** More exits than this share a switch, which needs one phi for all and does not nest. */
const MAX_NESTED_EXITS = 16;

export function removeRegions(module: Module, func: IrFunction): void {
  new ExitRepair(module).visit(func.body);
}

/** Adds the contents of a region that no exit leaves to `insts`, if they can be nested, or else the region. */
export function nestRegion(module: Module, region: Inst, insts: Inst[]): void {
  const repair = new ExitRepair(module);
  repair.visit(region.blocks[0]);
  if (!repair.dissolve(region, 0, insts)) insts.push(region);
}

const last = (block: Block): Inst => block.insts[block.insts.length - 1];

class ExitRepair {
  /** The exits met so far whose loop, switch or region has not ended. */
  private readonly open: Inst[] = [];

  constructor(private readonly module: Module) {}

  visit(block: Block): void {
    const old = block.insts;
    const insts: Inst[] = [];
    block.insts = insts;
    for (let i = 0; i < old.length; i++) {
      const inst = old[i];
      const start = this.open.length;
      if (inst.op === Flow.Region && old[i + 1].op === Op.Return) {
        returnFrom(inst.blocks[0], inst);
        this.visit(inst.blocks[0]);
        block.insts = insts.concat(inst.blocks[0].insts);
        return;
      }
      for (const inner of inst.blocks) this.visit(inner);
      if (inst.op === Flow.Region) {
        if (this.dissolve(inst, start, insts)) continue;
        this.makeSwitch(inst);
      }
      insts.push(inst);
      if (inst.op === Flow.Loop || inst.op === Flow.Switch) this.confine(inst, start, old[i + 1], insts);
      else if (inst.op === Flow.Exit && inst.target?.op !== Flow.If) this.open.push(inst);
    }
  }

  /** Tries to put the region's contents in `insts`. */
  dissolve(region: Inst, start: number, insts: Inst[]): boolean {
    const body = region.blocks[0];
    let exits = 0;
    for (let i = start; i < this.open.length; i++) if (this.open[i].target === region) exits++;
    const isNested = exits <= MAX_NESTED_EXITS && this.nest(body, region) && last(body).target === region;
    // Exits have been copied and dropped.
    this.open.length = start;
    if (isNested) this.replaceLast(body, region.results);
    this.collectExits(body);
    if (isNested) for (const inst of body.insts) insts.push(inst);
    return isNested;
  }

  private makeSwitch(region: Inst): void {
    region.op = Flow.Switch;
    region.args = [this.module.constants.uint(0)];
    region.literals = [SelectionControl.None];
    region.blocks[0].isDefault = true;
  }

  /** The exits of loops and switches in here are already confined to them. */
  private collectExits(block: Block): void {
    for (const inst of block.insts) {
      if (inst.op === Flow.If) for (const inner of inst.blocks) this.collectExits(inner);
      else if (inst.op === Flow.Exit && inst.target?.op !== Flow.If) this.open.push(inst);
    }
  }

  /** Tries to leave the block's terminator as its only exit from the region. */
  private nest(block: Block, region: Inst): boolean {
    const { insts } = block;
    const at = insts.findIndex((inst) => inst.op === Flow.If && leaves(inst, region));
    if (at < 0) return true;
    const branch = insts[at];
    const staying = branch.blocks.filter((arm) => last(arm).target === branch);
    if (staying.length === 2 && at !== insts.length - 2) return false;
    const rest = insts.splice(at + 1);
    for (const arm of staying) {
      if (rest.length === 1) arm.insts[arm.insts.length - 1] = this.afterExit(rest[0], last(arm), branch);
      else {
        this.replaceLast(arm, branch.results);
        arm.insts = arm.insts.concat(rest);
      }
    }
    const first = this.nest(branch.blocks[0], region);
    const second = this.nest(branch.blocks[1], region);
    const leaving = mapList(branch.blocks, last).filter((end) => end.target === region);
    for (const end of leaving) end.target = branch;
    branch.results = leaving.length > 0 ? this.phisLike(region) : NO_ARGS;
    insts.push(
      leaving.length > 0 ? this.jump(Flow.Exit, region, branch.results) : this.jump(Op.Unreachable, null, NO_ARGS),
    );
    return first && second;
  }

  /** Drops the exit that ends a block. What were its target's results become copies of its arguments. */
  private replaceLast(block: Block, results: readonly Inst[]): void {
    const { args } = last(block);
    block.insts.pop();
    for (let i = 0; i < results.length; i++) {
      results[i].op = Op.CopyObject;
      results[i].args = [args[i]];
      block.insts.push(results[i]);
    }
  }

  /** A copy of the terminator that follows a construct, to stand where `exit` leaves that. */
  private afterExit(terminator: Inst, exit: Inst, construct: Inst): Inst {
    const args = mapList(terminator.args, (arg) => exit.args[construct.results.indexOf(arg)] ?? arg);
    const copy = this.jump(terminator.op, terminator.target, args);
    copy.pos = terminator.pos;
    return copy;
  }

  /** Makes every exit in a loop or switch leave only that. What passes them on is added to `insts`. */
  private confine(construct: Inst, start: number, next: Inst, insts: Inst[]): void {
    const exits = this.open.splice(start);
    const targets = new Set(exits.map((exit) => exit.target));
    targets.delete(construct);
    for (const target of targets) {
      if (target === null) continue;
      const goesThereAnyway = next.op === Op.Unreachable || (next.op === Flow.Exit && next.target === target);
      if (targets.size === 1 && goesThereAnyway) this.shareExit(construct, target, exits, next);
      else insts.push(this.flagExit(construct, target, exits));
    }
  }

  /** All that follows the construct is an exit to `target`, so leaving one is leaving the other. */
  private shareExit(construct: Inst, target: Inst, exits: readonly Inst[], next: Inst): void {
    const results = this.phisLike(target);
    for (const exit of exits) {
      if (exit.target !== construct) exit.target = construct;
      else exit.args = next.op === Flow.Exit ? this.afterExit(next, exit, construct).args : this.fillers(results);
    }
    construct.results = results;
    next.op = Flow.Exit;
    next.target = target;
    next.args = results.slice();
  }

  private flagExit(construct: Inst, target: Inst, exits: readonly Inst[]): Inst {
    const { constants } = this.module;
    const flag = this.phi(constants.bool(true).type);
    const results = this.phisLike(target);
    for (const exit of exits) {
      if (exit.target === construct) exit.args = [...exit.args, constants.bool(false), ...this.fillers(results)];
      else if (exit.target === target) {
        exit.args = [...this.fillers(construct.results), constants.bool(true), ...exit.args];
        exit.target = construct;
      }
    }
    construct.results = [...construct.results, flag, ...results];
    const branch = this.jump(Flow.If, null, [flag]);
    const onward = this.jump(Flow.Exit, target, results);
    branch.literals = [SelectionControl.None];
    branch.blocks = mapList([onward, this.jump(Flow.Exit, branch, NO_ARGS)], (end) => {
      const block = new Block(this.module.newId());
      block.insts.push(end);
      return block;
    });
    this.open.push(onward);
    return branch;
  }

  /** Values that do not matter, except that the flags of other exits must be off. */
  private fillers(like: readonly Inst[]): Inst[] {
    const { constants } = this.module;
    return mapList(like, ({ type }) => (type.op === Op.TypeBool ? constants.bool(false) : constants.undef(type)));
  }

  private phisLike({ results }: Inst): Inst[] {
    return mapList(results, (result) => this.phi(result.type));
  }

  private phi(type: IrType): Inst {
    return new Inst(Op.Phi, type, NO_ARGS, this.module.newId());
  }

  private jump(op: Inst["op"], target: Inst | null, args: Inst[]): Inst {
    const inst = new Inst(op, this.module.types.void, args, this.module.newId());
    inst.target = target;
    return inst;
  }
}

/** Where the function returns right after a region, it may as well do so from inside. */
function returnFrom(block: Block, region: Inst): void {
  for (const inst of block.insts) for (const inner of inst.blocks) returnFrom(inner, region);
  const end = last(block);
  if (end.target !== region) return;
  end.op = Op.Return;
  end.target = null;
}

function leaves(branch: Inst, region: Inst): boolean {
  for (const { insts } of branch.blocks) {
    for (const inst of insts) if (inst.target === region || (inst.op === Flow.If && leaves(inst, region))) return true;
  }
  return false;
}
