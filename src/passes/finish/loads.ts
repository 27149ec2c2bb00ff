// Where most parts of a small struct, array or matrix in read-only memory are loaded, it is loaded once and taken
// apart, which needs no access chain for each part.
import { Op } from "../../grammar/enums.generated.js";
import { indexLiteral } from "../../ir/builder.js";
import type { Block, Inst } from "../../ir/instruction.js";
import type { IrType } from "../../ir/types.js";
import type { Draft } from "../draft/draft.js";
import { hasRuntimeArray, isVector, leafCount } from "../draft/values.js";
import { accessChain, isReadOnlyLoad, typeAlong } from "../simplify/memory.js";
import { redefine } from "./uses.js";

/** A driver may not drop the parts that are unused, so there must be few. */
const LEAST_SHARE_USED = 2 / 3;
const MAX_LEAVES = 32;
/** How many of the latest groups a load is compared with. */
const MAX_COMPARED = 8;

/** Loads of the parts of one value. */
export interface Group {
  /** That of the first load: all the others are below it. */
  readonly home: Block | null;
  readonly path: readonly Inst[];
  readonly type: IrType;
  readonly loads: Inst[];
}

/** The groups worth merging, in the order of their first loads. */
export function groupLoads(draft: Draft): Group[] {
  const { insts } = draft;
  const groups: Group[] = [];
  for (let i = 0; i < insts.length; i++) if (isReadOnlyLoad(insts[i])) addToGroup(draft, groups, insts[i]);
  return groups.filter(isWorthMerging);
}

function addToGroup(draft: Draft, groups: Group[], load: Inst): void {
  const chain = load.args[0];
  const path = chain.args;
  if (chain.op !== Op.AccessChain || chain.uses > 1 || path[path.length - 1].op !== Op.Constant) return;
  const type = typeAlong(path, path.length - 1);
  // An index past the end may be loaded, in code that never runs, but not extracted.
  if (path[path.length - 1].value >= type.count) return;
  for (let i = groups.length - 1; i >= 0 && i >= groups.length - MAX_COMPARED; i--) {
    const group = groups[i];
    if ((group.home === load.home || group.home === draft.body) && areSiblings(group.path, path)) {
      group.loads.push(load);
      return;
    }
  }
  if (type.opaque || isVector(type) || hasRuntimeArray(type) || leafCount(type) > MAX_LEAVES) return;
  groups.push({ home: load.home, path, type, loads: [load] });
}

export function areSiblings(first: readonly Inst[], second: readonly Inst[]): boolean {
  if (first.length !== second.length) return false;
  for (let i = 0; i < first.length - 1; i++) if (first[i] !== second[i]) return false;
  return true;
}

function isWorthMerging({ path, type, loads }: Group): boolean {
  if (loads.length < (path.length > 2 ? 3 : 2)) return false;
  let used = 0;
  for (const load of loads) used += leafCount(load.type);
  return used >= LEAST_SHARE_USED * Math.max(leafCount(type), type.count);
}

export function mergeLoads(draft: Draft, { home, path, type, loads }: Group): void {
  draft.block = home ?? draft.body;
  draft.pos = loads[0].pos;
  const whole = draft.add(Op.Load, type, [accessChain(draft, path.slice(0, -1))]);
  for (const load of loads) {
    const index = load.args[0].args[path.length - 1];
    redefine(load, Op.CompositeExtract, [whole], indexLiteral(Number(index.value)));
  }
}
