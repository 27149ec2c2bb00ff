// WebGPU has no arrays of resources. Each element that is used becomes a variable of its own, and an instruction that
// picks one at run time becomes a switch over all of them. Afterwards every handle and buffer pointer leads to one
// variable.

import { remember } from "../../base/maps.js";
import { Decoration, Op } from "../../grammar/enums.generated.js";
import { blockOf } from "../../ir/buffers.js";
import type { Builder } from "../../ir/builder.js";
import { Block, Details, Flow, Inst, NO_ARGS } from "../../ir/instruction.js";
import { rewrite } from "../../ir/visit.js";
import { decorationOf, type Unit } from "../unit.js";
import { indicesOf, rootOf } from "./queries.js";

/** The most textures that WebGPU's higher limits let one stage sample is 48. */
export const MOST_ELEMENTS = 64;

/** What a variable that a pass made, or changed, was in the source. */
export interface Origin {
  /** The array that it is an element of. */
  readonly whole?: Inst;
  readonly element?: number;
  readonly texelFormat?: string;
}

export function splitResourceArrays(unit: Unit, origins: Map<Inst, Origin>): void {
  const { module } = unit;
  if (!module.globals.some(isResourceArray)) return;
  const made = new Map<string, Inst>();
  const elementOf: Elements = (array, element) => {
    const { id, type, pos, details } = array;
    const known = made.get(`${id} ${element}`);
    if (known) return known;
    const variable = module.declare(Op.Variable, module.types.pointer(type.element.element, type.storage), NO_ARGS);
    variable.pos = pos;
    variable.details = new Details(`${details?.name}_${element}`);
    variable.details.decorations = details?.decorations ?? [];
    origins.set(variable, { whole: array, element });
    return remember(made, `${id} ${element}`, variable);
  };
  rewrite(module, (inst, builder) =>
    inst.type.opaque || !arrayUsedBy(inst) ? inst : split(unit, inst, builder, elementOf),
  );
}

/** Gives the variable for one element of an array. */
type Elements = (array: Inst, element: number) => Inst;

function isResourceArray(variable: Inst): boolean {
  return (
    blockOf(variable.type) !== variable.type.element && decorationOf(variable.details, Decoration.Binding) !== undefined
  );
}

/** The step from an array of resources to its element, among those that lead to an instruction's operands. */
function arrayUsedBy(inst: Inst): Inst | undefined {
  for (const arg of inst.args) {
    if (!arg.type.opaque) continue;
    const step =
      arg.op === Op.AccessChain && isResourceArray(rootOf(arg)) && indicesOf(arg).length > 0 ? arg : arrayUsedBy(arg);
    if (step !== undefined) return step;
  }
  return undefined;
}

/** Builds `inst` anew, for single resources. */
function split(unit: Unit, inst: Inst, builder: Builder, elementOf: Elements): Inst {
  const chain = arrayUsedBy(inst);
  if (!chain) return builder.emit(inst.op, inst.type, inst.args, inst.literals);
  const array = rootOf(chain);
  const [index, ...rest] = indicesOf(chain);
  const forElement = (at: number): Inst => {
    const rebuild = (value: Inst): Inst => {
      if (value === chain)
        return rest.length > 0 ? builder.accessChain([elementOf(array, at), ...rest]) : elementOf(array, at);
      return value.type.opaque && value.op !== Op.Variable
        ? builder.emit(value.op, value.type, value.args.map(rebuild))
        : value;
    };
    const draft = new Inst(inst.op, inst.type, inst.args.map(rebuild), inst.id);
    draft.literals = inst.literals;
    return split(unit, draft, builder, elementOf);
  };
  if (index.op === Op.Constant) return forElement(Number(index.value));
  const { count } = array.type.element;
  unit.moveTo(builder.pos);
  if (count === 0 || count > MOST_ELEMENTS) {
    unit.refuse(`way to index ${count ? `more than ${MOST_ELEMENTS}` : "an unbounded array of"} resources at run time`);
  }
  return choose(builder, index, count, forElement);
}

/** An index past the end takes the last element. */
function choose(builder: Builder, index: Inst, count: number, forElement: (at: number) => Inst): Inst {
  const outer = builder.block;
  const construct = builder.effect(Flow.Switch, [index]);
  let { type } = construct;
  construct.blocks = Array.from({ length: count }, (_, at) => {
    const block = new Block(0);
    block.isDefault = at === count - 1;
    if (!block.isDefault) block.cases = [at];
    builder.block = block;
    const value = forElement(at);
    type = value.type;
    builder.jump(Flow.Exit, construct, type.op === Op.TypeVoid ? NO_ARGS : [value]);
    return block;
  });
  builder.block = outer;
  const result = new Inst(Op.Phi, type, NO_ARGS, builder.module.newId());
  if (type.op !== Op.TypeVoid) construct.results = [result];
  return result;
}
