// An enum is a named scalar type, and a scope of constants.

import { fit } from "../../base/arithmetic.js";
import { Modifier } from "../../base/modifier.js";
import { isInteger, Scalar, type Value } from "../../base/scalar.js";
import type { Enum } from "../../syntax/ast.js";
import { valuesOf } from "../../tree/evaluate.js";
import { scalarConstant } from "../../tree/nodes.js";
import { scalarType, Type, TypeKind } from "../../tree/types.js";
import type { Checker } from "../checker.js";
import { convert } from "../conversions.js";
import { checkConstant } from "../expressions/expressions.js";
import { declare } from "../lookup.js";
import { constantEntity, typeEntity } from "../symbols.js";
import { refuseType, resolveType } from "../types.js";
import { registerType } from "./structs.js";

export function declareEnum(checker: Checker, syntax: Enum): Type {
  const type = new Type(TypeKind.Scalar, checker.scope.prefix + (syntax.name?.text ?? "enum"));
  type.scalar = underlyingScalar(checker, syntax);
  const info = registerType(checker, type, checker.scope);
  info.complete = true;
  if (syntax.name !== null) declare(checker, syntax.name, typeEntity(type, Modifier.None, syntax.pos));
  const outer = checker.scope.home;
  let next: Value = fit(0, type.scalar);
  const enumerators: { name: string; value: Value }[] = [];
  if (checker.body === null) checker.types.enums.push({ type, isNamed: syntax.name !== null, enumerators });
  checker.within(info.scope, () => {
    for (const { name, pos, value: given } of syntax.enumerators) {
      const node = given && convert(checker, checkConstant(checker, given, "an enumerator"), scalarType(type.scalar));
      const value: Value = (node && valuesOf(node)[0]) ?? next;
      const entity = constantEntity(name, scalarConstant(type, value, pos));
      if (declare(checker, name, entity) && !syntax.scoped) declare(checker, name, entity, outer);
      enumerators.push({ name: name.text, value });
      next = fit(typeof value === "bigint" ? value + 1n : value + 1, type.scalar);
    }
  });
  return type;
}

function underlyingScalar(checker: Checker, { underlying }: Enum): Scalar {
  if (underlying === null) return Scalar.Int;
  const { type } = resolveType(checker, underlying);
  if (type.kind === TypeKind.Scalar && isInteger(type.scalar)) return type.scalar;
  refuseType(checker, type, "an enum", underlying.pos);
  return Scalar.Int;
}
