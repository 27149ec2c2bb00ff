// WebGPU has no arrays of resources. Each element that is used becomes a variable of its own, and an instruction that
// picks one at run time becomes a switch over all of them. Afterwards every handle and buffer pointer leads to one
// variable.
import { Decoration, Op } from "../../grammar/enums.generated.js";
import type { Builder } from "../../ir/builder.js";
import { Block, Details, Flow, Inst, NO_ARGS } from "../../ir/instruction.js";
import { decorationOf, type Unit } from "../unit.js";
import { indicesOf, isChain, rewrite, rootOf } from "./rewrite.js";

/** The most textures that WebGPU's higher limits let one stage sample is 48. */
export const MOST_ELEMENTS = 64;

export interface Element {
  /** The array as it was declared. */
  readonly whole: Inst;
  readonly indices: readonly number[];
}

/** Gives the variables that it made. */
export function splitResourceArrays(unit: Unit): Map<Inst, Element> {
  const splitter = new Splitter(unit);
  if (unit.module.declarations.some((each) => each instanceof Inst && isResourceArray(each))) {
    rewrite(unit.module, (inst, builder) =>
      inst.type.opaque || !arrayUsedBy(inst) ? inst : splitter.split(inst, builder),
    );
  }
  return splitter.elements;
}

function isResourceArray(variable: Inst): boolean {
  const { op } = variable.type.element;
  const isArray = variable.op === Op.Variable && (op === Op.TypeArray || op === Op.TypeRuntimeArray);
  return isArray && decorationOf(variable, Decoration.Binding) !== undefined;
}

/** The step from an array of resources to its element, among those that lead to an instruction's operands. */
function arrayUsedBy(inst: Inst): Inst | undefined {
  for (const arg of inst.args) {
    if (!arg.type.opaque) continue;
    const step = isChain(arg) && isResourceArray(rootOf(arg)) && indicesOf(arg).length > 0 ? arg : arrayUsedBy(arg);
    if (step !== undefined) return step;
  }
  return undefined;
}

class Splitter {
  readonly elements = new Map<Inst, Element>();
  private readonly made = new Map<string, Inst>();

  constructor(private readonly unit: Unit) {}

  /** Builds `inst` anew, for single resources. */
  split(inst: Inst, builder: Builder): Inst {
    const chain = arrayUsedBy(inst);
    if (chain === undefined) return copy(builder, inst, inst.args);
    const array = rootOf(chain);
    const [index, ...rest] = indicesOf(chain);
    const forElement = (at: number): Inst => {
      const element = this.element(array, at);
      const pointer = rest.length > 0 ? builder.accessChain([element, ...rest]) : element;
      const rebuild = (value: Inst): Inst => {
        if (value === chain) return pointer;
        return value.type.opaque && value.op !== Op.Variable ? copy(builder, value, value.args.map(rebuild)) : value;
      };
      const draft = new Inst(inst.op, inst.type, inst.args.map(rebuild), inst.id);
      draft.literals = inst.literals;
      return this.split(draft, builder);
    };
    if (index.op === Op.Constant) return forElement(Number(index.value));
    const { count } = array.type.element;
    this.unit.moveTo(builder.pos);
    if (count === 0 || count > MOST_ELEMENTS) {
      const kind = count === 0 ? "an unbounded array of resources" : `more than ${MOST_ELEMENTS} resources`;
      this.unit.refuse(`way to index ${kind} at run time`);
    }
    return choose(builder, index, count, forElement);
  }

  private element(array: Inst, index: number): Inst {
    const { module } = this.unit;
    let variable = this.made.get(`${array.id} ${index}`);
    if (variable !== undefined) return variable;
    variable = module.declare(
      Op.Variable,
      module.types.pointer(array.type.element.element, array.type.storage),
      NO_ARGS,
    );
    variable.pos = array.pos;
    variable.details = new Details(`${array.details?.name}_${index}`);
    variable.details.decorations = array.details?.decorations ?? [];
    const outer = this.elements.get(array);
    this.elements.set(variable, { whole: outer?.whole ?? array, indices: [...(outer?.indices ?? []), index] });
    this.made.set(`${array.id} ${index}`, variable);
    return variable;
  }
}

function copy(builder: Builder, inst: Inst, args: Inst[]): Inst {
  return builder.emit(inst.op, inst.type, args, inst.literals);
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
