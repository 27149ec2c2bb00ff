// Variables, and the instructions that address, read and write them.

import { remember } from "../base/maps.js";
import { Scalar } from "../base/scalar.js";
import { Op, StorageClass } from "../grammar/enums.generated.js";
import type { Inst } from "../ir/instruction.js";
import type { IrType } from "../ir/types.js";
import { type FunctionBody, sourceName } from "./body.js";
import { bitcastText } from "./conversions.js";
import { isAllFinite } from "./literals.js";
import { descend, loadReference, type Reference, type Subscript, storeReference, typeAt } from "./references.js";
import { plainShape } from "./shapes.js";
import { call, type ExpressionText, path, unary } from "./text.js";
import type { TranslationUnit } from "./unit.js";

export function referenceTo(body: FunctionBody, pointer: Inst): Reference {
  return body.references.get(pointer) ?? remember(body.references, pointer, declareVariable(body, pointer));
}

function declareVariable(body: FunctionBody, variable: Inst): Reference {
  const { storage, element } = variable.type;
  if (variable.op !== Op.Variable) body.unit.refuse("buffer addresses");
  if (storage === StorageClass.Input || storage === StorageClass.Output) return body.io.declare(variable);
  if (storage !== StorageClass.Function && storage !== StorageClass.Private)
    return body.resources.referenceTo(variable);
  const { unit } = body;
  const shape = plainShape(unit, element);
  const wanted = sourceName(variable) ?? "temp";
  const initial = variable.args.at(0);
  if (initial?.op === Op.ConstantComposite && isAllFinite(initial) && !body.resources.isWritable(variable)) {
    return { at: unit.literals.of(initial, wanted), shape, writable: false };
  }
  const value = initial && initial.op !== Op.ConstantNull ? unit.literals.of(initial) : undefined;
  if (storage === StorageClass.Private && unit.hasCalls && body.resources.isWritable(variable)) {
    return { at: unit.statics.get(variable) ?? declareStatic(unit, variable, wanted, value), shape, writable: true };
  }
  // A static variable that no other function changes can be a local.
  return { at: body.io.local(wanted, element, value), shape, writable: true };
}

function declareStatic(
  unit: TranslationUnit,
  variable: Inst,
  wanted: string,
  initial: ExpressionText | undefined,
): ExpressionText {
  const name = unit.names.unique(wanted);
  unit.globals.push(`var<private> ${name}: ${unit.types.of(variable.type.element)};`);
  if (initial) unit.staticInitializers.push(`${name} = ${initial.text};`);
  return remember(unit.statics, variable, path(name));
}

/** A constant index that is out of range, as in a branch that never runs, would be an error in WGSL. */
export function indexOf(body: FunctionBody, index: Inst, type: IrType, isShared: boolean): Subscript {
  if (!body.constants.has(index)) {
    return isShared || body.readsChangingMemory(index) ? body.stable(index) : body.value(index);
  }
  const value = index.op === Op.Constant ? Number(index.value) : -1;
  return value >= 0 && value < (type.count || 2 ** 31) ? value : body.named(body.value(index));
}

/** Also a copy of a pointer, which is a chain without indices. */
export function writeAccessChain(body: FunctionBody, chain: Inst): void {
  let reference = referenceTo(body, chain.args[0]);
  for (const index of chain.args.slice(1)) {
    reference = descend(body.unit, reference, indexOf(body, index, typeAt(reference), chain.uses > 1));
  }
  body.references.set(chain, reference);
}

export function writeLoad(body: FunctionBody, inst: Inst): ExpressionText {
  const reference = referenceTo(body, inst.args[0]);
  body.isPinned = reference.writable;
  return loadReference(body.unit, reference);
}

export function writeStore(body: FunctionBody, [pointer, value]: readonly Inst[]): void {
  storeReference(body, referenceTo(body, pointer), body.value(value));
}

export function writeArrayLength(body: FunctionBody, inst: Inst): ExpressionText {
  const array = descend(body.unit, referenceTo(body, inst.args[0]), inst.literals[0]);
  return bitcastText(body.unit, call("arrayLength", unary("&", array.at)), Scalar.Uint, inst.type.scalar, 1);
}
