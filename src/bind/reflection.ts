// Describes a shader's entry points, resources and constants for the host program.
import { Scalar } from "../base/scalar.js";
import { enumerantName } from "../grammar/names.js";
import { findAttribute, Storage, Variable } from "../tree/declarations.js";
import { Kind } from "../tree/nodes.js";
import { Family } from "../tree/objects.js";
import { type EntryPoint, type LoweredShader, workgroupSize } from "../tree/shader.js";
import { innermost, type Type, TypeKind } from "../tree/types.js";
import type { ResourceBindings } from "./bindings.js";
import { nameOf } from "./claims.js";
import { descriptorKind, isWritable } from "./classes.js";
import { DataTypes, reflectedScalar } from "./data-types.js";
import { type Layout, LayoutForm } from "./layout.js";
import type {
  DataType,
  ReflectedBlock,
  ReflectedConstant,
  ReflectedEntryPoint,
  ReflectedMember,
  ReflectedResource,
  ReflectedStageVariable,
  ShaderReflection,
} from "./reflection-types.js";

export type * from "./reflection-types.js";

export function reflect(shader: LoweredShader, bindings: ResourceBindings): ShaderReflection {
  const variables = shader.declarations.filter((declaration) => declaration instanceof Variable);
  const stored = (storage: Storage): Variable[] => variables.filter((variable) => variable.storage === storage);
  const dataTypes = new DataTypes();
  const blocks = (storage: Storage): ReflectedBlock[] =>
    stored(storage).flatMap((each) => block(each, bindings, dataTypes));
  return {
    entryPoints: shader.entryPoints.map((entry) =>
      entryPoint(entry, (type) => dataTypes.of(bindings.layouts.tight(type))),
    ),
    resources: variables.flatMap((variable) => resource(variable, shader, bindings, dataTypes)),
    pushConstants: blocks(Storage.PushConstant),
    shaderRecords: blocks(Storage.ShaderRecord),
    specializationConstants: stored(Storage.SpecConstant).flatMap(constant),
  };
}

/** Leaves out what is undefined, so that the result is the same after a trip through JSON. */
function defined<T extends object>(record: T): T {
  const result: Partial<T> = {};
  for (const key in record) if (record[key] !== undefined) result[key] = record[key];
  return result as T;
}

function entryPoint(
  { name, stage, modes, variables }: EntryPoint,
  describe: (type: Type) => DataType,
): ReflectedEntryPoint {
  const size = workgroupSize(modes);
  const stored = (storage: Storage): ReflectedStageVariable[] =>
    variables
      .filter((variable) => variable.storage === storage && variable.slot)
      .map((each) => stageVariable(each, describe(each.type)));
  return defined<ReflectedEntryPoint>({
    name,
    stage,
    workgroupSize: size.length > 0 ? [size[0], size[1], size[2]] : undefined,
    inputs: stored(Storage.Input),
    outputs: stored(Storage.Output),
  });
}

function stageVariable({ name, type, traits, slot }: Variable, dataType: DataType): ReflectedStageVariable {
  return defined({
    name,
    type: type.name,
    dataType,
    semantic: traits.semantic?.text,
    builtIn: slot?.builtIn === undefined ? undefined : enumerantName("BuiltIn", slot.builtIn),
    location: slot?.location,
    component: slot?.component,
    index: slot?.index,
  });
}

function resource(
  variable: Variable,
  shader: LoweredShader,
  bindings: ResourceBindings,
  dataTypes: DataTypes,
): ReflectedResource[] {
  const slot = bindings.slots.get(variable);
  const kind = descriptorKind(variable);
  if (!slot?.isBound || !kind) return [];
  const { register, attributes } = variable.traits;
  const family = innermost(variable.type).object?.family;
  const layout = family === Family.ByteAddressBuffer ? undefined : bindings.layouts.ofBlock(variable);
  const elements = family === Family.StructuredBuffer ? layout?.members[0] : undefined;
  const attachment = findAttribute(attributes, "vk::input_attachment_index");
  const description: ReflectedResource = {
    name: nameOf(variable),
    type: family !== undefined ? variable.type.name : kind === "uniformBuffer" ? "cbuffer" : "tbuffer",
    kind,
    set: slot.set,
    binding: slot.binding,
    count: descriptorCount(variable.type),
    writable: isWritable(variable),
    used: shader.reached.has(variable),
    register: register?.letter && !variable.counterOf ? register.letter + register.index : undefined,
    counterOf: variable.counterOf?.name,
    inputAttachmentIndex: attachment && Number(attachment.args[0]),
    size: elements ? undefined : layout?.size,
    stride: elements?.stride,
    members: layout && membersOf(elements ?? layout),
    dataType: layout && dataTypes.of(elements ?? layout),
  };
  return [defined(description)];
}

function descriptorCount(type: Type): number {
  return type.kind === TypeKind.Array ? Math.max(type.length, 0) * descriptorCount(type.element) : 1;
}

function block(variable: Variable, bindings: ResourceBindings, dataTypes: DataTypes): ReflectedBlock[] {
  const layout = bindings.layouts.ofBlock(variable);
  return layout
    ? [{ name: nameOf(variable), size: layout.end, members: membersOf(layout) ?? [], dataType: dataTypes.of(layout) }]
    : [];
}

function innermostLayout(layout: Layout): Layout {
  return layout.form === LayoutForm.Array ? innermostLayout(layout.element) : layout;
}

function membersOf(layout: Layout): ReflectedMember[] | undefined {
  const { form, type, members, offsets } = innermostLayout(layout);
  if (form !== LayoutForm.Struct) return undefined;
  return members.map((member, i) => {
    const inner = innermostLayout(member);
    const isMatrix = inner.form === LayoutForm.Matrix || inner.form === LayoutForm.Vectors;
    return defined({
      name: type.fields[i].name,
      type: member.type.name,
      offset: offsets[i],
      size: member.end,
      arrayStride: member.form === LayoutForm.Array ? member.stride : undefined,
      matrixStride: isMatrix ? inner.stride : undefined,
      rowMajor: isMatrix ? inner.rowMajor : undefined,
      members: membersOf(member),
    });
  });
}

function constant(variable: Variable): ReflectedConstant[] {
  const id = findAttribute(variable.traits.attributes, "vk::constant_id")?.args[0];
  if (id === undefined) return [];
  const { name, type } = variable;
  return [{ name, type: type.name, scalar: reflectedScalar(type), id: Number(id), default: defaultOf(variable) }];
}

function defaultOf({ value, type }: Variable): number | boolean | string {
  const first = value?.kind === Kind.Constant ? value.data[0] : 0;
  if (type.scalar === Scalar.Bool) return first !== 0;
  return typeof first === "bigint" ? first.toString() : first;
}
