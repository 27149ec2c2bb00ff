// A run of stores that fills every part of a vector, struct or array in order becomes one store of the whole.

import { mapList } from "../../base/lists.js";
import { Op } from "../../grammar/enums.generated.js";
import type { Inst } from "../../ir/instruction.js";
import { isRepeatable } from "../../ir/opcodes.js";
import type { Draft } from "../draft/draft.js";
import { constructComposite } from "../simplify/composites.js";
import { accessChain, isReadOnlyLoad, typeAlong } from "../simplify/memory.js";
import { areSiblings } from "./loads.js";
import { redefine, remove } from "./uses.js";

/** Called for each instruction in order. `run` holds the stores so far. */
export function mergeStores(draft: Draft, run: Inst[], inst: Inst): void {
  if (inst.op === Op.Store) extend(draft, run, inst);
  else if (run.length > 0 && !isRepeatable(inst.op) && !isReadOnlyLoad(inst)) run.length = 0;
}

function extend(draft: Draft, run: Inst[], store: Inst): void {
  if (run.length > 0 && !continues(run, store)) run.length = 0;
  const path = store.args[0].args;
  if (store.home === null || store.literals.length > 0 || !isPart(store.args[0], run.length)) return;
  const type = typeAlong(path, path.length - 1);
  // A block is not stored whole: it may end in an array of unknown length.
  if (type.decorations.length > 0 || run.push(store) !== type.count) return;
  draft.block = store.home;
  draft.pos = store.pos;
  const parts = mapList(run, (each) => each.args[1]);
  redefine(store, Op.Store, [accessChain(draft, path.slice(0, -1)), constructComposite(draft, type, parts)]);
  for (const each of run) if (each !== store) remove(each);
  run.length = 0;
}

function isPart(pointer: Inst, index: number): boolean {
  const last = pointer.op === Op.AccessChain ? pointer.args[pointer.args.length - 1] : pointer;
  return last.op === Op.Constant && last.value === index;
}

function continues(run: readonly Inst[], store: Inst): boolean {
  const pointer = store.args[0];
  return store.home === run[0].home && isPart(pointer, run.length) && areSiblings(run[0].args[0].args, pointer.args);
}
