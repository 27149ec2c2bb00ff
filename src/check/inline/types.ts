// `vk::SpirvType`, `vk::SpirvOpaqueType`, and the other built-in templates of inline SPIR-V.

import { isPowerOfTwo } from "../../base/alignment.js";
import { Modifier } from "../../base/modifier.js";
import type { Position } from "../../base/position.js";
import { isFloat } from "../../base/scalar.js";
import { Dim, Op } from "../../grammar/enums.generated.js";
import { valuesOf } from "../../tree/evaluate.js";
import type { SpirvTypeInfo, TypeDefinition, TypeOperand, TypeOrConstant } from "../../tree/inline-spirv.js";
import { scalarConstant } from "../../tree/nodes.js";
import { Family, type ObjectInfo, objectWith, PLAIN_OBJECT } from "../../tree/objects.js";
import { Type, TypeKind, UINT, UNSIZED, VOID } from "../../tree/types.js";
import type { Checker, TemplateArgument } from "../checker.js";
import { convertNumeric } from "../conversions.js";
import * as messages from "../messages.js";
import { argumentsKey, asArgument, instanceName } from "../templates/arguments.js";
import { arrayOf } from "../types.js";

type Arguments = readonly TemplateArgument[];

interface SpirvTemplate {
  /** What a message says that it takes. */
  readonly wants: string;
  /** Undefined if the arguments do not fit. */
  readonly instantiate: (checker: Checker, name: string, args: Arguments, pos: Position) => Type | undefined;
}

const OPERANDS = "types, 'vk::integral_constant's and 'vk::Literal's";

export const SPIRV_TEMPLATES: ReadonlyMap<string, SpirvTemplate> = new Map([
  ["vk::SpirvType", { wants: `an opcode, a size, a power of two, and then ${OPERANDS}`, instantiate: sizedType }],
  ["vk::SpirvOpaqueType", { wants: `an opcode, and then ${OPERANDS}`, instantiate: opaqueType }],
  ["vk::integral_constant", { wants: "an integer, enum or bool type and a constant", instantiate: integralConstant }],
  ["vk::Literal", { wants: "a 'vk::integral_constant'", instantiate: literal }],
  ["vk::ext_type", { wants: "the number of a 'vk::ext_type_def'", instantiate: numberedType }],
  ["vk::ext_result_id", { wants: "a type", instantiate: resultId }],
]);

/** Undefined if `name` is none of these templates. */
export function spirvType(checker: Checker, name: string, args: Arguments, pos: Position): Type | undefined {
  const template = SPIRV_TEMPLATES.get(name);
  if (template === undefined) return undefined;
  const type = template.instantiate(checker, name, args, pos);
  return type ?? checker.fail(messages.templateArguments, pos, name, template.wants).type;
}

function sizedType(checker: Checker, name: string, given: Arguments): Type | undefined {
  const args = withCounts(given, 3);
  const definition = args && definitionOf(args[0], args.slice(3));
  if (!args || !definition) return undefined;
  const size = Number(args[1].value);
  const alignment = Number(args[2].value);
  if (size === 0 || !isPowerOfTwo(alignment)) return undefined;
  return intern(checker, name, args, { definition, size, alignment });
}

function opaqueType(checker: Checker, name: string, given: Arguments, pos: Position): Type | undefined {
  const args = withCounts(given, 1);
  const definition = args && definitionOf(args[0], args.slice(1));
  if (!args || !definition) return undefined;
  const { opcode, operands } = definition;
  const isArray = opcode === Op.TypeArray || opcode === Op.TypeRuntimeArray;
  // An array of descriptors is bound and reflected as HLSL's own is.
  if (isArray && operands[0]?.type.hasObjects && operands[0].type.object?.family !== Family.Spirv) {
    return arrayOf(checker, operands[0].type, Number(operands[1]?.value ?? UNSIZED), pos);
  }
  return intern(checker, name, args, { definition }, descriptorOf(definition));
}

function integralConstant(checker: Checker, name: string, args: Arguments): Type | undefined {
  const [{ type, value: notType }, given] = args.length === 2 ? args : [asArgument(VOID, -1)];
  if (type.kind !== TypeKind.Scalar || isFloat(type.scalar) || notType !== undefined) return undefined;
  const constant = convertConstant(given, type);
  const wraps = constant && { type, value: constant.value, isLiteral: false };
  return constant && intern(checker, name, [asArgument(type, given.pos), constant], { wraps });
}

function literal(checker: Checker, name: string, args: Arguments): Type | undefined {
  const inner = args.length === 1 ? args[0].type.object?.spirv?.wraps : undefined;
  if (!inner || inner.isLiteral) return undefined;
  return intern(checker, name, [asArgument(args[0].type, args[0].pos)], { wraps: { ...inner, isLiteral: true } });
}

function numberedType(checker: Checker, name: string, given: Arguments): Type | undefined {
  const args = given.length === 1 ? withCounts(given, 1) : undefined;
  return args && intern(checker, name, args, {});
}

/** It asks that a value be kept in no variable, and the optimizer keeps none in one. */
function resultId(_: Checker, __: string, args: Arguments): Type | undefined {
  return args.length === 1 && args[0].value === undefined ? args[0].type : undefined;
}

function convertConstant({ type, value, pos }: TemplateArgument, to: Type): TemplateArgument | undefined {
  if (value === undefined) return undefined;
  return asArgument(to, pos, Modifier.None, valuesOf(convertNumeric(scalarConstant(type, value, pos), to))[0]);
}

/** The first `count` arguments as uints and the others as bare types, so that equal types have equal arguments. */
function withCounts(args: Arguments, count: number): Arguments | undefined {
  const converted: TemplateArgument[] = [];
  for (const [i, arg] of args.entries()) {
    const next = i < count ? convertConstant(arg, UINT) : asArgument(arg.type, arg.pos);
    if (next === undefined || (i >= count && arg.value !== undefined)) return undefined;
    converted.push(next);
  }
  return converted.length >= count ? converted : undefined;
}

function definitionOf({ value }: TypeOrConstant, args: Arguments): TypeDefinition | undefined {
  const operandOf = ({ type }: TypeOrConstant): TypeOperand =>
    type.object?.spirv?.wraps ?? { type, value: undefined, isLiteral: false };
  return Number(value) <= 0xffff ? { opcode: Number(value), operands: args.map(operandOf) } : undefined;
}

/** What binding and reflection must know of a type that the host binds to a descriptor. */
function descriptorOf({ opcode, operands }: TypeDefinition): Partial<ObjectInfo> {
  if (opcode === Op.TypeAccelerationStructureKHR) return { family: Family.AccelerationStructure };
  if (opcode === Op.TypeSampler) return { family: Family.Sampler };
  if (opcode === Op.TypeSampledImage) return { ...operands[0]?.type.object, family: Family.CombinedImage };
  if (opcode !== Op.TypeImage || operands.length < 7) return {};
  const [, dim, , arrayed, multisampled, sampled, format] = operands.map(({ value }) => Number(value));
  return {
    family: Family.Image,
    element: operands[0].type,
    dim,
    arrayed: arrayed === 1,
    multisampled: multisampled === 1,
    writable: sampled === 2 && dim !== Dim.SubpassData,
    format,
  };
}

function intern(
  checker: Checker,
  name: string,
  args: Arguments,
  info: Partial<SpirvTypeInfo>,
  descriptor: Partial<ObjectInfo> = {},
): Type {
  return checker.types.intern(VOID, `${name} ${argumentsKey(checker, args)}`, () => {
    const spirv: SpirvTypeInfo = { args, definition: null, wraps: null, size: 0, alignment: 1, ...info };
    const type = new Type(TypeKind.Object, instanceName(name, args));
    type.object = objectWith(PLAIN_OBJECT, { family: Family.Spirv, ...descriptor, name, spirv });
    type.hasObjects = spirv.size === 0;
    return type;
  });
}
