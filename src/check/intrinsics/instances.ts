// The parameter and result types that a built-in function has for the arguments of one call.
import { Modifier } from "../../base/modifier.js";
import { NO_POSITION } from "../../base/position.js";
import { Scalar } from "../../base/scalar.js";
import type { Intrinsic } from "../../tree/intrinsics/intrinsic.js";
import { IntrinsicForm } from "../../tree/intrinsics/operations.js";
import { Domain, type Term, TermShape, typeOfTerm } from "../../tree/intrinsics/signature.js";
import type { Node } from "../../tree/nodes.js";
import { isNumeric, matrixType, type Type, TypeKind, withScalar } from "../../tree/types.js";
import type { Checker } from "../checker.js";
import { namedType } from "../objects/types.js";
import type { Parameter, Signature } from "../overloads.js";
import { deduce, deduceScalar } from "./deduce.js";
import { productTypes } from "./products.js";

export interface Instance extends Signature {
  readonly result: Type;
}

function instance(result: Type, parameters: readonly Parameter[]): Instance {
  return { parameters, required: parameters.length, pos: NO_POSITION, result };
}

const input = (type: Type): Parameter => ({ type, modifiers: Modifier.In });

function typeOfNamedTerm(checker: Checker, term: Term, arg: Node): Type | undefined {
  if (term.name !== "struct") return namedType(checker, term.name);
  return arg.type.kind === TypeKind.Struct ? arg.type : undefined;
}

function resultType(checker: Checker, intrinsic: Intrinsic, common: Type): Type | undefined {
  const isMatrix = common.kind === TypeKind.Matrix;
  if (intrinsic.form === IntrinsicForm.Transpose)
    return isMatrix ? matrixType(common.scalar, common.columns, common.rows) : undefined;
  if (intrinsic.name === "determinant" && !(isMatrix && common.rows === common.columns)) return undefined;
  const countsBits = intrinsic.domain === Domain.Integer && common.scalar === Scalar.Int;
  if (countsBits && checker.session.settings.dialect.intrinsics.signedBitCounts) return withScalar(common, Scalar.Int);
  return typeOfTerm(intrinsic.signature.result, common.scalar, common);
}

function product(checker: Checker, intrinsic: Intrinsic, args: readonly Node[]): Instance | undefined {
  if (!isNumeric(args[0].type) || !isNumeric(args[1].type)) return undefined;
  const [left, right, result] = productTypes(args[0].type, args[1].type, deduceScalar(checker, intrinsic, args));
  return instance(result, [input(left), input(right)]);
}

/** `args` are as many as it takes. Undefined if they are of the wrong kinds; they may still fail to convert. */
export function instantiateIntrinsic(
  checker: Checker,
  intrinsic: Intrinsic,
  args: readonly Node[],
): Instance | undefined {
  if (intrinsic.name === "mul") return product(checker, intrinsic, args);
  const common = deduce(checker, intrinsic, args);
  const result = common && resultType(checker, intrinsic, common);
  if (common === undefined || result === undefined) return undefined;
  const terms = intrinsic.signature.parameters;
  const parameters: Parameter[] = [];
  for (let i = 0; i < terms.length; i++) {
    const term = terms[i];
    const shape = term.keepsScalar && args[i].type.kind === TypeKind.Scalar ? args[i].type : common;
    const type =
      term.shape === TermShape.Named ? typeOfNamedTerm(checker, term, args[i]) : typeOfTerm(term, common.scalar, shape);
    if (type === undefined) return undefined;
    parameters.push({ type, modifiers: term.isOut ? Modifier.Out : Modifier.In });
  }
  return instance(result, parameters);
}
