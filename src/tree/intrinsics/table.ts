// Finds the built-in functions by name. Names that start with `@` are primitives, which no source can spell.
import type { Position } from "../../base/position.js";
import type { Stage } from "../../base/stage.js";
import { Kind, makeNode, type Node } from "../nodes.js";
import type { Type } from "../types.js";
import { type Call, type Form, Intrinsic } from "./intrinsic.js";
import { mathSections } from "./math-rows.js";
import type { Domain } from "./signature.js";
import { systemSections } from "./system-rows.js";

/** A function without a label goes by its name. */
type Row =
  | readonly [name: string, declaration: string, domain: Domain, label: string, ...codes: number[]]
  | readonly [name: string, declaration: string, domain: Domain, ...codes: number[]];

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
      const label = typeof row[3] === "string" ? row[3] : undefined;
      const codes = row.slice(label ? 4 : 3) as number[];
      const intrinsic = new Intrinsic(name, form, row[1], row[2], label ?? name, codes, stages);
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

export function intrinsicNamed(name: string): Intrinsic {
  const intrinsic = intrinsicTable().get(name);
  if (!intrinsic) throw new Error(`no intrinsic is named ${name}`);
  return intrinsic;
}

/** A call of the intrinsic or primitive `name`, whose operands already have the types that it takes. */
export function intrinsicCall(name: string, type: Type, operands: readonly Node[], pos: Position): Call {
  return makeNode(Kind.Intrinsic, type, pos, operands, intrinsicNamed(name));
}
