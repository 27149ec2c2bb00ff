import { isFloat } from "../base/scalar.js";
import { Op } from "../grammar/enums.generated.js";
import { Flow, type Inst, InstFlag } from "../ir/instruction.js";
import type { IrFunction } from "../ir/module.js";
import { Trait } from "../ir/opcode-table.js";
import { hasTrait } from "../ir/opcodes.js";
import { forEachInst, rootOf } from "../ir/visit.js";
import type { Generator } from "./generator.js";

/** What flows into each variable, parameter, result of a construct and function. */
type Sources = Map<Inst | IrFunction, Inst[]>;

export function markPrecise(generator: Generator): void {
  const pending = generator.preciseValues;
  const { strictFloats } = generator.settings;
  if (pending.length === 0 && !strictFloats) return;
  const sources: Sources = new Map();
  for (const func of generator.module.functions) {
    forEachInst(func.body, (inst) => (strictFloats ? mark(inst) : noteFlow(inst, func, sources)));
  }
  const seen = new Set<Inst>();
  for (let inst = pending.pop(); inst; inst = pending.pop()) {
    if (seen.has(inst)) continue;
    seen.add(inst);
    mark(inst);
    for (const source of sources.get(inst.callee ?? inst) ?? []) pending.push(source);
    if (!inst.callee) for (const arg of inst.args) pending.push(arg);
  }
}

function mark(inst: Inst): void {
  if (hasTrait(inst.op, Trait.Contractible) && isFloat(inst.type.scalar)) inst.flags |= InstFlag.Precise;
}

function noteFlow(inst: Inst, func: IrFunction, sources: Sources): void {
  const { args, callee, target } = inst;
  if (inst.op === Op.Store) addSource(sources, rootOf(args[0]), args[1]);
  else if (inst.op === Op.ReturnValue) addSource(sources, func, args[0]);
  else if (inst.op === Flow.Exit && target) {
    for (let i = 0; i < args.length; i++) addSource(sources, target.results[i], args[i]);
  } else if (callee) {
    for (let i = 0; i < args.length; i++) {
      addSource(sources, callee.params[i], args[i]);
      if (args[i].type.op === Op.TypePointer) addSource(sources, rootOf(args[i]), callee.params[i]);
    }
  }
}

function addSource(sources: Sources, of: Inst | IrFunction, source: Inst): void {
  const known = sources.get(of);
  if (known) known.push(source);
  else sources.set(of, [source]);
}
