// Finds the built-in functions by name. Names that start with `@` are primitives, which no source can spell.
import type { Position } from "../../base/position.js";
import type { Stage } from "../../base/stage.js";
import { Kind, makeNode, type Node, type NodeOf } from "../nodes.js";
import type { Type } from "../types.js";
import { type Form, Intrinsic } from "./intrinsic.js";
import { mathSections } from "./math-rows.js";
import type { Domain } from "./signature.js";
import { systemSections } from "./system-rows.js";

type Row = readonly [name: string, declaration: string, domain: Domain, label?: string, ...codes: number[]];

export interface Section {
  readonly form: Form;
  readonly stages?: readonly Stage[];
  readonly rows: readonly Row[];
}

let table: Map<string, Intrinsic> | undefined;

function buildTable(): Map<string, Intrinsic> {
  const byName = new Map<string, Intrinsic>();
  for (const { form, stages = null, rows } of mathSections().concat(systemSections())) {
    for (const row of rows) {
      const name = row[0];
      const intrinsic = new Intrinsic(name, form, row[1], row[2], row[3] ?? name, row.slice(4) as number[], stages);
      const first = byName.get(name);
      if (first) first.overload = intrinsic;
      else byName.set(name, intrinsic);
    }
  }
  return byName;
}

export function intrinsicTable(): ReadonlyMap<string, Intrinsic> {
  table ??= buildTable();
  return table;
}

/** A call of the intrinsic or primitive `name`, whose operands already have the types that it takes. */
export function intrinsicCall(
  name: string,
  type: Type,
  operands: readonly Node[],
  pos: Position,
): NodeOf<Kind.Intrinsic> {
  const intrinsic = intrinsicTable().get(name);
  if (!intrinsic) throw new Error(`no intrinsic is named ${name}`);
  return makeNode(Kind.Intrinsic, type, pos, operands, intrinsic);
}
