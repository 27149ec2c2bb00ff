// The attributes of inline SPIR-V that say what a variable is.
import { Modifier } from "../../base/modifier.js";
import { Decoration, StorageClass } from "../../grammar/enums.generated.js";
import { ATTRIBUTES, type AttributeName, type Subject } from "../../tree/attributes.js";
import { type Attribute, findAttribute, Storage, type Variable } from "../../tree/declarations.js";
import { declaredStorageClass } from "../../tree/inline-spirv.js";
import type { Checker } from "../checker.js";
import * as messages from "./messages.js";

/** Decorations that the compiler gives by itself, and the attribute that steers each. */
const OWN_DECORATIONS: ReadonlyMap<unknown, AttributeName> = new Map([
  [Decoration.Location, "vk::location"],
  [Decoration.Component, "vk::component"],
  [Decoration.Index, "vk::index"],
  [Decoration.Offset, "vk::offset"],
  [Decoration.Binding, "vk::binding"],
  [Decoration.DescriptorSet, "vk::set"],
  [Decoration.InputAttachmentIndex, "vk::input_attachment_index"],
]);

/** Turns those decorations into their attributes, so that layouts, automatic numbers and reflection agree with them. */
export function withOwnDecorations(attributes: readonly Attribute[], subject: Subject): readonly Attribute[] {
  if (findAttribute(attributes, "vk::ext_decorate") === undefined) return attributes;
  const set = attributes.find(({ name, args }) => name === "vk::ext_decorate" && args[0] === Decoration.DescriptorSet);
  return attributes.map((attribute) => {
    const { args, pos } = attribute;
    const name = attribute.name === "vk::ext_decorate" && args.length === 2 ? OWN_DECORATIONS.get(args[0]) : undefined;
    if (name === undefined || !(ATTRIBUTES[name].on & subject)) return attribute;
    return { name, args: name === "vk::binding" && set ? [args[1], ...set.args.slice(1)] : [args[1]], pos };
  });
}

/** The classes whose variables must be blocks with a layout, which HLSL has its own ways to declare. */
const BLOCK_CLASSES: readonly (StorageClass | undefined)[] = [
  StorageClass.Uniform,
  StorageClass.StorageBuffer,
  StorageClass.PushConstant,
  StorageClass.ShaderRecordBufferKHR,
];

/** Reports a built-in variable or a storage class that does not suit the declaration. */
export function checkInlineVariable(checker: Checker, variable: Variable, hasInitializer: boolean): void {
  const { name, pos, storage, traits, type } = variable;
  const input = findAttribute(traits.attributes, "vk::ext_builtin_input");
  const output = findAttribute(traits.attributes, "vk::ext_builtin_output");
  const isStatic = (traits.modifiers & Modifier.Static) !== 0;
  const isConst = (traits.modifiers & Modifier.Const) !== 0;
  if (input && !(isStatic && isConst && !hasInitializer)) {
    checker.report(messages.badBuiltInVariable, pos, input.name, "a 'static const' variable with no initialiser");
  } else if (output && !(isStatic && !isConst)) {
    checker.report(messages.badBuiltInVariable, pos, output.name, "a 'static' variable that is not 'const'");
  }
  const storageClass = declaredStorageClass(traits);
  if (storageClass === StorageClass.Function && storage !== Storage.Local) {
    checker.report(messages.badStorageClass, pos, name, "only a local variable belongs to a function");
  } else if (BLOCK_CLASSES.includes(storageClass) && !type.object) {
    checker.report(messages.badStorageClass, pos, name, "declare a buffer, push constant or shader record instead");
  }
}

/** Whether it gives a global a home of its own, so that the global is no uniform even without `static`. */
export const placesVariable = ({ name }: Attribute): boolean =>
  name === "vk::ext_storage_class" || name === "vk::ext_builtin_input" || name === "vk::ext_builtin_output";
