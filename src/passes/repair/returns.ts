// Gives a function that will be inlined one return, at its end, by moving what follows each early return into the other
// side of its If. Done here, that is done once for all calls, and the walk leaves no region to repair in another round.
//
// Needs: functions as generated.
// Guarantees: functions that verify. One that cannot be nested so has a region, or is left as it was.
import { FunctionControl, Op } from "../../grammar/enums.generated.js";
import { Block, Flow, Inst, NO_ARGS } from "../../ir/instruction.js";
import type { IrFunction, Module } from "../../ir/module.js";
import { nestRegion } from "./exits.js";

export function mergeReturns(module: Module): void {
  for (const func of module.functions) {
    const isKept = func.exported || (func.control & FunctionControl.DontInline) !== 0;
    const returns: Inst[] = [];
    if (isKept || !findEarlyReturns(func.body, false, returns) || returns.length === 0) continue;
    if (!module.entryPoints.some((entry) => entry.func === func)) merge(module, func, returns);
  }
}

const isReturn = ({ op }: Inst): boolean => op === Op.Return || op === Op.ReturnValue;

/** False if one is in a loop. That needs a flag, unless the walk unrolls the loop. */
function findEarlyReturns({ insts }: Block, isInLoop: boolean, returns: Inst[]): boolean {
  for (let i = 0; i < insts.length; i++) {
    const { op, blocks } = insts[i];
    for (let j = 0; j < blocks.length; j++) {
      const repeats = isInLoop || op === Flow.Loop;
      if (!findEarlyReturns(blocks[j], repeats, returns)) return false;
      const end = blocks[j].insts[blocks[j].insts.length - 1];
      if (!isReturn(end)) continue;
      if (repeats) return false;
      returns.push(end);
    }
  }
  return true;
}

function merge(module: Module, func: IrFunction, earlyReturns: readonly Inst[]): void {
  const { body, type } = func;
  const hasResult = type.element.op !== Op.TypeVoid;
  const region = new Inst(Flow.Region, module.types.void, NO_ARGS, module.newId());
  region.blocks = [body];
  region.results = hasResult ? [new Inst(Op.Phi, type.element, NO_ARGS, module.newId())] : NO_ARGS;
  for (const exit of earlyReturns.concat(body.insts.slice(-1).filter(isReturn))) {
    exit.op = Flow.Exit;
    exit.target = region;
  }
  func.body = new Block(module.newId());
  nestRegion(module, region, func.body.insts);
  func.body.insts.push(new Inst(hasResult ? Op.ReturnValue : Op.Return, module.types.void, region.results.slice(), 0));
}
