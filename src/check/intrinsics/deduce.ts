// Works out what `T` and `N` of a built-in function's signature stand for in one call.
import { bitsOf, isFloat, isLiteral, isSigned, Scalar } from "../../base/scalar.js";
import type { Intrinsic } from "../../tree/intrinsics/intrinsic.js";
import { Domain, type Term, TermShape } from "../../tree/intrinsics/signature.js";
import { Kind, type Node } from "../../tree/nodes.js";
import { FLOAT, isNumeric, type Type, TypeKind, vectorType, withScalar } from "../../tree/types.js";
import type { Checker } from "../checker.js";
import { commonScalar, commonShape, concreteScalar } from "../promotions.js";

const isDeduced = (term: Term): boolean => term.shape !== TermShape.Named && !term.isOut;

/** The nearest kind of scalar that `domain` has. */
function nearestIn(domain: Domain, scalar: Scalar): Scalar {
  switch (domain) {
    case Domain.Any:
      return scalar;
    case Domain.Number:
      return scalar === Scalar.Bool ? Scalar.Int : scalar;
    case Domain.Integer:
      return scalar === Scalar.Bool || isFloat(scalar) ? Scalar.Uint : scalar;
    case Domain.Real:
    case Domain.Single:
      if (scalar === Scalar.LiteralInt) return Scalar.LiteralFloat;
      return isFloat(scalar) && (scalar !== Scalar.Double || domain === Domain.Real) ? scalar : Scalar.Float;
    case Domain.Bits16:
      return isFloat(scalar) ? Scalar.Float16 : isSigned(scalar) ? Scalar.Int16 : Scalar.Uint16;
    case Domain.Bits32:
      if (bitsOf(scalar) === 32 && scalar !== Scalar.Bool) return scalar;
      return isFloat(scalar) ? Scalar.Float : isSigned(scalar) ? Scalar.Int : Scalar.Uint;
  }
}

/** Arithmetic on literals alone gives a literal, which keeps its precision until it meets a type. */
function givesLiteral(intrinsic: Intrinsic, args: readonly Node[]): boolean {
  if (!intrinsic.isFoldable || intrinsic.domain === Domain.Integer) return false;
  return intrinsic.signature.result.scalar === undefined && args.every((arg) => arg.kind === Kind.Constant);
}

function concreteCommonScalar(checker: Checker, intrinsic: Intrinsic, args: readonly Node[]): Scalar {
  const generic = args.filter(
    (arg, i) => intrinsic.signature.parameters[i].scalar === undefined && isLiteral(arg.type.scalar),
  );
  return generic.map(concreteScalar).reduce((a, b) => commonScalar(checker, a, b));
}

/** What `T` stands for. The arguments that decide it are numeric. */
export function deduceScalar(checker: Checker, intrinsic: Intrinsic, args: readonly Node[]): Scalar {
  const terms = intrinsic.signature.parameters;
  let scalar: Scalar | undefined;
  for (let i = 0; i < terms.length; i++) {
    if (terms[i].scalar !== undefined || !isDeduced(terms[i])) continue;
    scalar = scalar === undefined ? args[i].type.scalar : commonScalar(checker, scalar, args[i].type.scalar);
  }
  if (scalar === undefined) return Scalar.Float;
  if (isLiteral(scalar) && !givesLiteral(intrinsic, args)) scalar = concreteCommonScalar(checker, intrinsic, args);
  return nearestIn(intrinsic.domain, scalar);
}

/** A type with the scalar `T` and the shape `N`, or undefined if the arguments have none in common. */
export function deduce(checker: Checker, intrinsic: Intrinsic, args: readonly Node[]): Type | undefined {
  const terms = intrinsic.signature.parameters;
  let shape: Type | undefined = FLOAT;
  for (let i = 0; i < terms.length; i++) {
    if (!isDeduced(terms[i])) continue;
    let type = args[i].type;
    if (!isNumeric(type)) return undefined;
    if (terms[i].shape === TermShape.Fixed || type === shape) continue;
    if (terms[i].shape === TermShape.Vector && type.kind === TypeKind.Matrix) {
      type = vectorType(type.scalar, Math.min(type.components, 4));
    }
    shape = commonShape(shape, type, type.scalar);
    if (shape === undefined) return undefined;
  }
  const isSingleLane = shape.kind === TypeKind.Vector && shape.columns === 1;
  if (isSingleLane && checker.session.settings.dialect.intrinsics.singleLanesAsScalars) shape = FLOAT;
  return withScalar(shape, deduceScalar(checker, intrinsic, args));
}
