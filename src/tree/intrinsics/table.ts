// Finds the built-in functions by name. Names that start with `@` are primitives, which no source can spell.
import type { Position } from "../../base/position.js";
import { Kind, makeNode, type Node } from "../nodes.js";
import type { Type } from "../types.js";
import { Intrinsic, type IntrinsicCall } from "./intrinsic.js";
import { mathRows } from "./math-rows.js";
import { atomicRows, barrierRows } from "./memory-rows.js";
import { pipelineRows } from "./pipeline-rows.js";
import { waveRows } from "./wave-rows.js";

let table: Map<string, Intrinsic> | undefined;

function buildTable(): Map<string, Intrinsic> {
  const byName = new Map<string, Intrinsic>();
  const rows = mathRows().concat(waveRows(), atomicRows(), barrierRows(), pipelineRows());
  // Indexing, unlike destructuring, makes no iterator for each row, and this runs in every cold start.
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    const intrinsic = new Intrinsic(row[0], row[1], row[2], row[3], row[4]);
    const first = byName.get(intrinsic.name);
    if (first) first.overload = intrinsic;
    else byName.set(intrinsic.name, intrinsic);
  }
  return byName;
}

export function intrinsicTable(): ReadonlyMap<string, Intrinsic> {
  table ??= buildTable();
  return table;
}

export function intrinsicNamed(name: string): Intrinsic {
  const intrinsic = intrinsicTable().get(name);
  if (!intrinsic) throw new Error(`no intrinsic is named ${name}`);
  return intrinsic;
}

/** A call of the intrinsic or primitive `name`, whose operands already have the types that it takes. */
export function intrinsicCall(name: string, type: Type, operands: readonly Node[], pos: Position): IntrinsicCall {
  return makeNode(Kind.Intrinsic, type, pos, operands, intrinsicNamed(name));
}
