// Which interpolation a stage variable is decorated with.
import type { StageIoRules } from "../../base/dialect/stage-io.js";
import { Modifier } from "../../base/modifier.js";
import { bitsOf, isFloat } from "../../base/scalar.js";
import type { Stage } from "../../base/stage.js";
import { innermost, type Type, TypeKind } from "../../tree/types.js";
import { fieldsOf, type PortRole } from "./port.js";

export const INTERPOLATION: Modifier =
  Modifier.Linear | Modifier.Centroid | Modifier.NoInterpolation | Modifier.NoPerspective | Modifier.Sample;

function canInterpolate(type: Type): boolean {
  const inner = innermost(type);
  if (inner.kind === TypeKind.Struct) return fieldsOf(inner).every((field) => canInterpolate(field.type));
  return isFloat(inner.scalar) && bitsOf(inner.scalar) < 64;
}

export function interpolationOf(
  type: Type,
  declared: Modifier,
  role: PortRole,
  stage: Stage,
  rules: StageIoRules,
): Modifier {
  const own = declared & INTERPOLATION;
  const flatIfNeeded = canInterpolate(type) ? own : Modifier.NoInterpolation;
  if (stage === "pixel") return role.output ? Modifier.None : flatIfNeeded;
  if (!role.output) return Modifier.None;
  if (!rules.rasterizerInterpolation) return own;
  if (role.perPrimitive || (stage !== "vertex" && stage !== "mesh")) return Modifier.None;
  return role.asDeclared ? own : flatIfNeeded;
}
