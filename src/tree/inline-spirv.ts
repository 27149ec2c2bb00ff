// What the typed tree holds of inline SPIR-V: types that are given by their opcode, and calls that are no calls.
import type { Value } from "../base/scalar.js";
import { Decoration, type StorageClass } from "../grammar/enums.generated.js";
import { type Attribute, type Func, findAttribute, type Traits, type Variable } from "./declarations.js";
import type { Type } from "./types.js";

/** A type, or a constant of that type. */
export interface TypeOrConstant {
  readonly type: Type;
  readonly value: Value | undefined;
}

/** An operand of a type's instruction: a type's id, a constant's id, or the constant's own words. */
export interface TypeOperand extends TypeOrConstant {
  readonly isLiteral: boolean;
}

export interface TypeDefinition {
  readonly opcode: number;
  readonly operands: readonly TypeOperand[];
}

/** Of `vk::SpirvType`, `vk::SpirvOpaqueType`, `vk::ext_type`, and the two wrappers that their operands come in. */
export interface SpirvTypeInfo {
  /** The template's arguments, from which a partial specialization deduces its own. */
  readonly args: readonly TypeOrConstant[];
  /** Null for a wrapper, and for a `vk::ext_type`, which a call defines. */
  readonly definition: TypeDefinition | null;
  /** What a wrapper stands for among the operands of another type. */
  readonly wraps: TypeOperand | null;
  /** In bytes. The size is 0 for a type that no buffer can hold. */
  readonly size: number;
  readonly alignment: number;
}

/** Whether a call of it stands for inline SPIR-V, so that it needs no body. */
export function isInlineFunction({ name, traits: { attributes } }: Func): boolean {
  return (
    attributes.length > 0 &&
    (name === DIRECTIVE ||
      attributes.some((each) => each.name === "vk::ext_instruction" || each.name === "vk::ext_type_def"))
  );
}

/** The name of a made-up function whose call only asks for what its attributes name: modes, capabilities, extensions. */
export const DIRECTIVE = "@directive";

/** Whether the argument itself is passed, and not a copy. */
export function isReferenceParameter({ traits: { attributes } }: Variable): boolean {
  return attributes.length > 0 && findAttribute(attributes, "vk::ext_reference") !== undefined;
}

export function declaredStorageClass({ attributes }: Traits): StorageClass | undefined {
  const attribute = attributes.length > 0 ? findAttribute(attributes, "vk::ext_storage_class") : undefined;
  return attribute && Number(attribute.args[0]);
}

export const isRequirement = ({ name }: Attribute): boolean =>
  name === "vk::ext_capability" || name === "vk::ext_extension";

export const isDecoration = ({ name }: Attribute): boolean =>
  name === "vk::ext_decorate" || name === "vk::ext_decorate_id" || name === "vk::ext_decorate_string";

/** Those that go with a declaration to the stage variable that is made of it. */
export function inlineAttributes(attributes: readonly Attribute[]): readonly Attribute[] {
  return attributes.length === 0 ? attributes : attributes.filter((each) => isDecoration(each) || isRequirement(each));
}

/** The operand of a `[[vk::ext_decorate(BuiltIn, ...)]]`. */
export function decoratedBuiltIn(attributes: readonly Attribute[]): number | undefined {
  const found = attributes.find(({ name, args }) => name === "vk::ext_decorate" && args[0] === Decoration.BuiltIn);
  return found && Number(found.args[1] ?? 0);
}
