// Resolves the Bitcast of a buffer to another type of block, once it is known which global the buffer is.
//
// Needs: a pointer to a buffer's block, or to an element of an array of them.
// Guarantees: each buffer gets one more variable for each type of view, with the same binding and decorations.
import { Op } from "../../grammar/enums.generated.js";
import { Details, type Inst, NO_ARGS } from "../../ir/instruction.js";
import type { Module } from "../../ir/module.js";
import type { IrType } from "../../ir/types.js";
import { rootOf } from "../../ir/visit.js";
import type { Draft } from "../draft/draft.js";
import { accessChain } from "../simplify/memory.js";

/** The same memory as `buffer`, through a pointer of `type`. Undefined while the buffer is not known. */
export function viewOf(draft: Draft, buffer: Inst, type: IrType): Inst | undefined {
  const root = rootOf(buffer);
  if (root.op !== Op.Variable) return undefined;
  const view = aliasOf(draft.module, root, type.element);
  return buffer.op === Op.AccessChain ? accessChain(draft, buffer.args.with(0, view)) : view;
}

function aliasOf(module: Module, variable: Inst, block: IrType): Inst {
  const { types } = module;
  const { element, storage } = variable.type;
  const held = element.op === Op.TypeStruct ? block : types.arrayLike(element, block);
  const type = types.pointer(held, storage);
  // The list is shared, so that a decoration which is found later, such as Coherent, holds for both.
  const decorations = variable.details?.decorations ?? [];
  const known = module.globals.find((each) => each.type === type && each.details?.decorations === decorations);
  if (known) return known;
  const alias = module.declare(Op.Variable, type, NO_ARGS);
  alias.pos = variable.pos;
  alias.details = new Details(variable.details?.name);
  alias.details.decorations = decorations;
  return alias;
}
