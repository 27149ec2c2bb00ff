// Instructions that use memory, images and other resources, put into the only forms that Vulkan accepts.

import { ImageOperands, Op, SelectionControl } from "../../grammar/enums.generated.js";
import { isConstant } from "../../ir/constants.js";
import { Flow, type Inst, NO_ARGS } from "../../ir/instruction.js";
import { Trait } from "../../ir/opcode-table.js";
import { hasTrait, isGather, isImageLookup, isInterpolation, movesParts } from "../../ir/opcodes.js";
import { rootOf } from "../../ir/visit.js";
import { isPlainlyUniform } from "../analysis/uniformity.js";
import type { Draft } from "../draft/draft.js";
import { isHandle } from "../draft/values.js";
import * as messages from "../messages.js";
import { compute } from "../simplify/compute.js";
import { interpolate } from "../simplify/interpolation.js";
import { select } from "../simplify/logic.js";
import { accessChain, load, mayBeCoherent, store } from "../simplify/memory.js";
import { beginBlock, endBlock } from "./branches.js";
import { withGradients } from "./gradients.js";
import { isLocalPointer } from "./survey.js";
import { viewOf } from "./views.js";
import { newValue, type Walker } from "./walker.js";

const holdsHandles = (op: Inst["op"]): boolean => op === Op.Select || op === Op.CopyObject || movesParts(op);

/** What stands for the old instruction, given its new operands. */
export function legalize(walker: Walker, old: Inst, args: Inst[]): Inst {
  const { draft } = walker;
  const { op } = old;
  if (holdsHandles(op)) return compute(draft, op, old.type, args, old.literals);
  for (let i = 0; i < args.length; i++) {
    const arg = args[i];
    if (!isHandle(arg.type)) continue;
    if (arg.op === Op.Select) return legalizeChoice(walker, old, args, i);
    if (op === Flow.Inline && isLocalPointer(arg) && arg.type.element.opaque) args[i] = homeOf(walker.locals.load(arg));
    else if (isLocalPointer(arg)) args[i] = takesValue(op) ? walker.locals.load(arg) : walker.locals.address(arg);
  }
  switch (op) {
    case Op.Load:
      return rootOf(args[0]).op === Op.Undef ? loadUnassigned(walker, old) : load(draft, args[0], old.literals);
    case Op.Store:
      return store(draft, args[0], args[1], old.literals);
    case Op.AccessChain:
      return accessChain(draft, args);
    case Op.SampledImage:
      return compute(draft, op, draft.types.sampledImage(args[0].type), args);
    case Op.Image:
      if (args[0].op === Op.SampledImage) return args[0].args[0];
      break;
    case Op.ImageTexelPointer:
      if (args[0].op === Op.Load) args[0] = args[0].args[0];
      break;
    case Op.ImageRead:
    case Op.ImageSparseRead: {
      const texel = compute(draft, op, old.type, args, old.literals);
      // A loop may do nothing but wait for it to change.
      if (mayBeCoherent(draft, args[0])) draft.roots.push(texel);
      return texel;
    }
    case Op.Bitcast:
      return viewOf(draft, args[0], old.type) ?? compute(draft, op, old.type, args);
    case Flow.CounterOf:
      return counterOf(draft, args[0]) ?? compute(draft, op, old.type, args);
  }
  if (isInterpolation(op)) return interpolate(draft, op, args) ?? compute(draft, op, old.type, args);
  return compute(draft, op, old.type, args, isImageLookup(op) ? imageOperands(walker, old, args) : old.literals);
}

/** No local may hold a resource, so a reference to one is a reference to the global that it came from. */
const homeOf = (resource: Inst): Inst => (resource.op === Op.Load ? resource.args[0] : resource);

const takesValue = (op: Inst["op"]): boolean => isInterpolation(op) || op === Op.ImageTexelPointer;

/** Operand `at` is a choice of resources, which Vulkan forbids, so the instruction is repeated for each of them. */
function legalizeChoice(walker: Walker, old: Inst, args: readonly Inst[], at: number): Inst {
  const { draft } = walker;
  const apply = (resource: Inst): Inst => legalize(walker, old, args.with(at, resource));
  if (old.type.opaque) return mapChoice(draft, args[at], apply, new Map());
  if (hasTrait(old.op, Trait.ImplicitDerivatives) && !isPlainlyUniformChoice(args[at])) {
    // A branch might part the pixels of a quad. WGSL lacks some samples with gradients, but it has no unbound resources
    // either, so there it is safe to use them all and select the result.
    const sample = draft.settings.emit === "spirv" ? withGradients(draft, old, args) : undefined;
    return sample ? legalize(walker, sample, sample.args) : mapChoice(draft, args[at], apply, new Map());
  }
  const resources: Inst[] = [];
  const selector = mapChoice(draft, args[at], (each) => draft.constants.uint(resources.push(each) - 1), new Map());
  const join = walker.open(Flow.Switch, [selector], [SelectionControl.None]);
  for (const [i, resource] of resources.entries()) {
    const block = beginBlock(draft, join.construct);
    if (i === 0) block.isDefault = true;
    else block.cases = [i];
    join.addEdge([apply(resource)]);
    endBlock(draft, block);
  }
  const hasResult = old.type.op !== Op.TypeVoid;
  walker.close(join, hasResult ? [old] : NO_ARGS);
  return hasResult ? newValue(old) : join.construct;
}

function isPlainlyUniformChoice(choice: Inst): boolean {
  const choices = new Set([choice]);
  for (const { args } of choices) {
    if (!isPlainlyUniform(args[0])) return false;
    for (const side of args.slice(1)) if (side.op === Op.Select) choices.add(side);
  }
  return true;
}

/** The same choice, between what `apply` makes of each resource. It is called once for each. */
function mapChoice(draft: Draft, choice: Inst, apply: (resource: Inst) => Inst, known: Map<Inst, Inst>): Inst {
  const side = (index: number): Inst => mapChoice(draft, choice.args[index], apply, known);
  const result =
    known.get(choice) ?? (choice.op === Op.Select ? select(draft, choice.args[0], side(1), side(2)) : apply(choice));
  known.set(choice, result);
  return result;
}

function loadUnassigned({ draft, round: { diagnostics } }: Walker, { pos, type }: Inst): Inst {
  const { unassignedBuffer } = messages;
  const isKnown = diagnostics.reports.some((report) => report.pos === pos && report.code === unassignedBuffer.code);
  if (!isKnown) diagnostics.report(unassignedBuffer, pos);
  return draft.constants.undef(type);
}

function counterOf(draft: Draft, buffer: Inst): Inst | undefined {
  const counter = rootOf(buffer).details?.counter;
  if (!counter) return undefined;
  return buffer.op === Op.AccessChain ? accessChain(draft, buffer.args.with(0, counter)) : counter;
}

function imageOperands(walker: Walker, old: Inst, args: readonly Inst[]): readonly number[] {
  const mask = old.literals.length > 0 ? old.literals[0] : ImageOperands.None;
  if (!(mask & ImageOperands.Offset)) return old.literals;
  const later = (mask & ImageOperands.Sample ? 1 : 0) + (mask & ImageOperands.MinLod ? 1 : 0);
  if (isConstant(args[args.length - 1 - later])) return [mask ^ ImageOperands.Offset ^ ImageOperands.ConstOffset];
  if (!isGather(old.op)) for (const loop of walker.loops) walker.round.plan.requireUnrolling(loop);
  return old.literals;
}
