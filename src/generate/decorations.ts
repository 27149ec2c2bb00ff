// What the declarations of variables and members say besides their types.
import { Modifier } from "../base/modifier.js";
import { isFloat, SCALARS, Scalar } from "../base/scalar.js";
import { BuiltIn, Decoration } from "../grammar/enums.generated.js";
import { type Decorated, type Inst, InstFlag, NO_LITERALS } from "../ir/instruction.js";
import { Storage, type Variable } from "../tree/declarations.js";
import { isRequirement } from "../tree/inline-spirv.js";
import { Family, isBuffer } from "../tree/objects.js";
import type { StageSlot } from "../tree/shader.js";
import { type Field, innermost, type Type } from "../tree/types.js";
import type { Generator } from "./generator.js";
import { withInlineDecorations } from "./inline/attributes.js";
import { userType } from "./names.js";

/** An attribute's first argument, if it has one, is the decoration's operand. */
const ATTRIBUTE_DECORATIONS = new Map([
  ["vk::constant_id", Decoration.SpecId],
  ["vk::input_attachment_index", Decoration.InputAttachmentIndex],
  ["spv::nonwritable", Decoration.NonWritable],
  ["spv::nonreadable", Decoration.NonReadable],
]);

export function decorated(decoration: Decoration, operand?: number | string | Inst): Decorated {
  return { decoration, operands: operand === undefined ? NO_LITERALS : [operand] };
}

const isRelaxed = (type: Type): boolean => SCALARS[innermost(type).scalar].relaxed;

/** `shared` are those that every member has. */
export function memberDecorations(
  generator: Generator,
  field: Field,
  shared: readonly Decorated[],
): readonly Decorated[] {
  const own = isRelaxed(field.type) ? shared.concat(decorated(Decoration.RelaxedPrecision)) : shared;
  const { attributes, semantic } = field.traits;
  if (attributes.length === 0) return own;
  // A member with a semantic becomes a stage variable, which takes its decorations.
  return withInlineDecorations(generator, own, semantic ? attributes.filter(isRequirement) : attributes);
}

/** What any variable or parameter may be declared with. */
export function noteTraits(generator: Generator, holder: Inst, variable: Variable): void {
  if (variable.traits.modifiers & Modifier.Precise) generator.preciseValues.push(holder);
  if (isRelaxed(variable.type)) holder.flags |= InstFlag.RelaxedPrecision;
  const { attributes, semantic } = variable.traits;
  if (attributes.length === 0 || !holder.details) return;
  const isStageParameter = semantic !== null && variable.storage === Storage.Parameter;
  const applied = isStageParameter ? attributes.filter(isRequirement) : attributes;
  holder.details.decorations = withInlineDecorations(generator, holder.details.decorations, applied);
}

export function decorateGlobal(generator: Generator, inst: Inst, list: Decorated[], variable: Variable): void {
  for (const { name, args } of variable.traits.attributes) {
    const decoration = ATTRIBUTE_DECORATIONS.get(name);
    if (decoration !== undefined) list.push(decorated(decoration, args.length > 0 ? Number(args[0]) : undefined));
  }
  if (variable.slot) decorateStageVariable(generator, list, variable, variable.slot);
  else decorateResource(generator, list, variable);
  noteTraits(generator, inst, variable);
}

export function noteCounter(generator: Generator, buffer: Inst, counter: Inst): void {
  if (!buffer.details) return;
  buffer.details.counter = counter;
  if (generator.settings.dialect.code.reflectionDecorations) {
    buffer.details.decorations.push(decorated(Decoration.CounterBuffer, counter));
  }
}

export function isReadOnlyStorage({ type, storage }: Variable): boolean {
  const { object } = innermost(type);
  if (!object) return storage === Storage.TextureBlock;
  return isBuffer(object) && object.family !== Family.ConstantBuffer && !object.writable;
}

function decorateResource(generator: Generator, list: Decorated[], variable: Variable): void {
  const slot = generator.bindings.slots.get(variable);
  if (!slot && !variable.heap) return;
  const { object } = innermost(variable.type);
  if (object?.family === Family.Image && isRelaxed(object.element)) list.push(decorated(Decoration.RelaxedPrecision));
  if (isReadOnlyStorage(variable)) list.push(decorated(Decoration.NonWritable));
  if (variable.traits.modifiers & Modifier.GloballyCoherent || object?.rasterizerOrdered) {
    list.push(decorated(Decoration.Coherent));
  }
  if (!slot) {
    list.push(
      decorated(Decoration.BuiltIn, variable.heap === "sampler" ? BuiltIn.SamplerHeapEXT : BuiltIn.ResourceHeapEXT),
    );
    return;
  }
  list.push(decorated(Decoration.Binding, slot.binding), decorated(Decoration.DescriptorSet, slot.set));
  const { code } = generator.settings.dialect;
  const spelling = code.reflectionDecorations && code.userTypeDecorations ? userType(variable) : undefined;
  if (spelling) list.push(decorated(Decoration.UserTypeGOOGLE, spelling));
}

function decorateStageVariable(generator: Generator, list: Decorated[], variable: Variable, slot: StageSlot): void {
  const { modifiers, semantic } = variable.traits;
  const interpolation = slot.linkedInterpolation ?? modifiers;
  const add = (decoration: Decoration, operand: number | boolean | undefined): void => {
    if (operand !== undefined && operand !== false)
      list.push(decorated(decoration, operand === true ? undefined : operand));
  };
  const isPosition = slot.builtIn === BuiltIn.Position && variable.storage === Storage.Output;
  add(Decoration.BuiltIn, slot.builtIn);
  add(Decoration.Flat, isFlat(generator, variable, slot));
  add(Decoration.NoPerspective, (interpolation & Modifier.NoPerspective) !== 0);
  add(Decoration.Centroid, (interpolation & Modifier.Centroid) !== 0);
  add(Decoration.Sample, (interpolation & Modifier.Sample) !== 0);
  add(Decoration.Patch, slot.patch);
  add(Decoration.Invariant, isPosition && (modifiers & Modifier.Precise) !== 0);
  add(Decoration.Stream, slot.stream);
  add(Decoration.Location, slot.location);
  add(Decoration.Component, slot.component);
  add(Decoration.Index, slot.index);
  add(Decoration.PerPrimitiveEXT, slot.perPrimitive);
  add(Decoration.PerVertexKHR, slot.perVertex);
  const { reflectionDecorations, upperCaseSemantics } = generator.settings.dialect.code;
  if (semantic && reflectionDecorations) {
    list.push(decorated(Decoration.UserSemantic, upperCaseSemantics ? semantic.text.toUpperCase() : semantic.text));
  }
}

/** A pixel shader's integer input must be Flat. A built-in that only an intrinsic reads has no modifier that says so. */
function isFlat(generator: Generator, variable: Variable, slot: StageSlot): boolean {
  const { traits, storage, type } = variable;
  if ((slot.linkedInterpolation ?? traits.modifiers) & Modifier.NoInterpolation) return true;
  if (slot.builtIn === undefined || traits.semantic || storage !== Storage.Input || isFloat(innermost(type).scalar)) {
    return false;
  }
  // Vulkan asks it of integers alone, so a bool of inline SPIR-V stays as it is declared.
  if (type.scalar === Scalar.Bool && traits.attributes.length > 0) return false;
  return generator.shader.entryPoints.some((entry) => entry.stage === "pixel" && entry.variables.includes(variable));
}
