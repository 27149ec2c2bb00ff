// WebGPU has no arrays of resources. Each element that is used becomes a variable of its own, and an instruction that
// picks one at run time becomes a switch over all of them.
// Needs: legal IR, in which each handle is derived from a global variable.
// Guarantees: every handle and buffer pointer that is used leads to a variable that holds one resource.

import { remember } from "../../base/maps.js";
import { Decoration, Op } from "../../grammar/enums.generated.js";
import { blockOf } from "../../ir/buffers.js";
import type { Builder } from "../../ir/builder.js";
import { Block, Details, Flow, Inst, NO_ARGS } from "../../ir/instruction.js";
import { rewrite } from "../../ir/visit.js";
import { zeroOf } from "../../passes/draft/values.js";
import * as messages from "../messages.js";
import type { Origins } from "../origins.js";
import { MAX_ELEMENTS } from "../slots.js";
import { decorationOf, type TranslationUnit } from "../unit.js";
import { baseOf, indicesOf } from "./queries.js";

export function splitResourceArrays(unit: TranslationUnit, origins: Origins): void {
  if (!unit.module.globals.some(isResourceArray)) return;
  const splitter = new Splitter(unit, origins);
  rewrite(unit.module, (inst, builder) =>
    inst.type.opaque || !elementStep(inst) ? inst : splitter.split(inst, builder),
  );
}

function isResourceArray({ type, details }: Inst): boolean {
  return blockOf(type) !== type.element && decorationOf(details, Decoration.Binding) !== undefined;
}

/** The step from an array of resources to its element, among those that lead to an instruction's operands. */
function elementStep(inst: Inst): Inst | undefined {
  for (const arg of inst.args) {
    if (!arg.type.opaque) continue;
    const isStep = arg.op === Op.AccessChain && isResourceArray(baseOf(arg)) && indicesOf(arg).length > 0;
    const step = isStep ? arg : elementStep(arg);
    if (step !== undefined) return step;
  }
  return undefined;
}

class Splitter {
  /** The variables for each array's elements. */
  private readonly elements = new Map<Inst, Inst[]>();

  constructor(
    private readonly unit: TranslationUnit,
    private readonly origins: Origins,
  ) {}

  /** Builds `inst` anew, for single resources. */
  split(inst: Inst, builder: Builder): Inst {
    const step = elementStep(inst);
    if (!step) return builder.emit(inst.op, inst.type, inst.args, inst.literals);
    const array = baseOf(step);
    const [index, ...rest] = indicesOf(step);
    const forElement = (at: number): Inst => {
      const element = this.elementOf(array, at);
      const rebuild = (value: Inst): Inst => {
        if (value === step) return rest.length > 0 ? builder.accessChain([element, ...rest]) : element;
        if (!value.type.opaque || value.op === Op.Variable) return value;
        return builder.emit(value.op, value.type, value.args.map(rebuild));
      };
      const draft = new Inst(inst.op, inst.type, inst.args.map(rebuild), inst.id);
      draft.literals = inst.literals;
      return this.split(draft, builder);
    };
    this.unit.moveTo(builder.pos);
    const given = this.origins.optionsOf(array).count;
    if (index.op !== Op.Constant) return this.choose(builder, inst, index, given ?? this.countOf(array), forElement);
    if (given !== undefined && Number(index.value) >= given) {
      this.origins.refuseOption(array, "count", `element ${index.value} is used`);
    }
    return forElement(Number(index.value));
  }

  private countOf(array: Inst): number {
    const { count } = array.type.element;
    if (count > 0 && count <= MAX_ELEMENTS) return count;
    const { name } = this.origins.resourceOf(array);
    return this.unit.session.diagnostics.abort(messages.needsCount, this.unit.pos, name, count);
  }

  private elementOf(array: Inst, element: number): Inst {
    const { module } = this.unit;
    const { type, pos, details } = array;
    const variables = this.elements.get(array) ?? remember(this.elements, array, []);
    if (variables[element]) return variables[element];
    const variable = module.declare(Op.Variable, module.types.pointer(type.element.element, type.storage), NO_ARGS);
    variable.pos = pos;
    variable.details = new Details(`${details?.name}_${element}`);
    variable.details.decorations = details?.decorations ?? [];
    this.origins.noteElement(variable, array, element);
    variables[element] = variable;
    return variable;
  }

  /** An index past the end gives zero and does nothing. Without bounds checks it takes the last element. */
  private choose(builder: Builder, { type }: Inst, index: Inst, count: number, forElement: (at: number) => Inst): Inst {
    const outer = builder.block;
    const hasValue = type.op !== Op.TypeVoid;
    const construct = builder.effect(Flow.Switch, [index]);
    const cases = this.unit.checksBounds ? count : count - 1;
    construct.blocks = Array.from({ length: cases + 1 }, (_, at) => {
      const block = new Block(0);
      block.isDefault = at === cases;
      if (!block.isDefault) block.cases = [at];
      builder.block = block;
      const value = at < count ? forElement(at) : undefined;
      builder.jump(Flow.Exit, construct, hasValue ? [value ?? zeroOf(builder.constants, type)] : NO_ARGS);
      return block;
    });
    builder.block = outer;
    const result = new Inst(Op.Phi, type, NO_ARGS, builder.module.newId());
    if (hasValue) construct.results = [result];
    return result;
  }
}
