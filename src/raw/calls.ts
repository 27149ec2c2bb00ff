// glslang's functions and calls. Each function exists once, with the type of its declaration and a mangled name, and
// nearly every argument is copied to a local named `param`.

import { Modifier } from "../base/modifier.js";
import { mangledName } from "../dump/tree/mangle.js";
import {
  type CopyOut,
  copyIn,
  copyOutLater,
  emitCall,
  type FunctionCall,
  isAddressable,
  isIn,
  isThis,
} from "../generate/calls.js";
import { decorated, isReadOnlyStorage } from "../generate/decorations.js";
import { Functions, isConstParameter, isDescriptorParameter, isOut, isRayQuery } from "../generate/functions.js";
import type { Use } from "../generate/parameter-uses.js";
import { Place, placeOf, valuePlace } from "../generate/places.js";
import { Decoration, Op } from "../grammar/enums.generated.js";
import type { Inst } from "../ir/instruction.js";
import type { IrFunction } from "../ir/module.js";
import type { IrType } from "../ir/types.js";
import { hasEffects } from "../tree/build.js";
import { isAggregate } from "../tree/categories.js";
import { Func, type Variable } from "../tree/declarations.js";
import type { RawGenerator } from "./generator.js";

export class RawFunctions extends Functions {
  /** Every function is declared before any code, and defined in the source's order. */
  override declareEntryPoints(): IrFunction[] {
    const wrappers = super.declareEntryPoints();
    const { shader, settings } = this.generator;
    for (const source of shader.declarations) {
      if (source instanceof Func && source.body && (settings.keepUncalled || shader.reached.has(source)))
        this.of(source);
    }
    const order = new Map(shader.declarations.map((declaration, i) => [declaration, i]));
    this.declared.sort((a, b) => (order.get(a.source) ?? order.size) - (order.get(b.source) ?? order.size));
    return wrappers;
  }

  override declareExport(source: Func): IrFunction {
    const func = this.instances.get(source)?.[0] ?? super.declareExport(source);
    func.exported = true;
    return func;
  }

  of(source: Func): IrFunction {
    return this.instances.get(source)?.[0] ?? this.declare(source, mangledName(source), this.declaredType(source));
  }

  protected override bindParameter(source: Func, index: number, param: Inst): void {
    super.bindParameter(source, index, param);
    const parameter = source.parameters[index];
    if (!isOut(parameter) && isReadOnlyStorage(parameter))
      param.details?.decorations.push(decorated(Decoration.NonWritable));
  }

  /** A `const` parameter stays a value even where it is indexed. */
  protected override isCopied(parameter: Variable, type: IrType, use: Use): boolean {
    const isConstValue = type.op !== Op.TypePointer && (parameter.modifiers & Modifier.Const) !== 0;
    return !isConstValue && super.isCopied(parameter, type, use);
  }
}

/** All operands are evaluated, and then all are copied. */
export function generateRawCall(generator: RawGenerator, call: FunctionCall): Inst {
  const { parameters } = call.data;
  const lastEffect = call.operands.findLastIndex(hasEffects);
  const places = call.operands.map((operand, i) => {
    const parameter = parameters[i];
    const mayChange = i < lastEffect && !isOut(parameter) && !operand.type.hasObjects;
    if (mayChange || (isConstParameter(parameter) && !isDescriptorParameter(parameter))) {
      return valuePlace(generator.value(operand), operand);
    }
    return placeOf(generator, operand, isOut(parameter));
  });
  const copies: CopyOut[] = [];
  const args = places.map((place, i) => pass(generator, parameters[i], place, copies));
  return emitCall(generator, generator.functions.of(call.data), args, copies);
}

function pass(generator: RawGenerator, parameter: Variable, place: Place, copies: CopyOut[]): Inst {
  const { memory } = generator;
  const { type } = parameter;
  if (isRayQuery(parameter)) return memory.pointerTo(place);
  if (isDescriptorParameter(parameter)) return type.object ? memory.read(place) : memory.pointerTo(place);
  if (isConstParameter(parameter)) return place.path[0];
  if (isThis(parameter) && isAddressable(place) && place.held === generator.type(place.type))
    return memory.pointerTo(place);
  if (!isIn(parameter) || !isAggregate(type)) return copyIn(generator, parameter, place, copies);
  const local = generator.variable(generator.type(type), "param");
  memory.copy(new Place([local], true, type), place);
  return copyOutLater(parameter, local, place, copies);
}
