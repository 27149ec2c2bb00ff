// The constants and enums of a source, for a host that shares them.
import { Scalar, type Value } from "../base/scalar.js";
import { Storage, Variable } from "../tree/declarations.js";
import { Kind } from "../tree/nodes.js";
import type { LoweredShader } from "../tree/shader.js";
import { innermost, isNumeric, TypeKind } from "../tree/types.js";
import { reflectedScalar } from "./data-types.js";
import type { ConstantValue, NamedValues, ScalarName } from "./reflection-types.js";

/** What the compiler's own headers declare is no business of the host's. */
const isOwn = (name: string): boolean => !/^(vk|hlsl|dx)::|</.test(name);

export function namedValues(shaders: readonly LoweredShader[]): NamedValues {
  const constants = new Map<string, ConstantValue | ConstantValue[]>();
  const scalars = new Map<string, ScalarName>();
  const enums = new Map<string, Record<string, ConstantValue>>();
  for (const { declarations, types } of shaders) {
    for (const each of declarations) {
      if (!(each instanceof Variable) || each.storage !== Storage.Constant || !isOwn(each.name)) continue;
      const { name, type, value } = each;
      if (value?.kind !== Kind.Constant || !isNumeric(innermost(type))) continue;
      const values = value.data.map((number) => plainValue(number, innermost(type).scalar));
      constants.set(name, type.kind === TypeKind.Scalar ? values[0] : values);
      scalars.set(name, reflectedScalar(innermost(type)));
    }
    for (const { type, isNamed, enumerators } of types.enums) {
      if (!isOwn(type.name)) continue;
      const entries = enumerators.map(({ name, value }) => [name, plainValue(value, type.scalar)] as const);
      if (isNamed) enums.set(type.name, Object.fromEntries(entries));
      else {
        for (const [member, value] of entries) {
          const name = type.name.replace(/enum$/, "") + member;
          constants.set(name, value);
          scalars.set(name, reflectedScalar(type));
        }
      }
    }
  }
  return {
    constants: Object.fromEntries(constants),
    constantScalars: Object.fromEntries(scalars),
    enums: Object.fromEntries(enums),
  };
}

function plainValue(value: Value, scalar: Scalar): ConstantValue {
  if (scalar === Scalar.Bool) return value !== 0;
  return typeof value === "number" && Number.isFinite(value) ? value : String(value);
}
