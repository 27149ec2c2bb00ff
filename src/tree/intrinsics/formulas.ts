// The built-in functions that are made of simpler ones, always or for some types.

import { Operator } from "../../base/operator.js";
import { bitsOf, isFloat, isUnsigned, Scalar } from "../../base/scalar.js";
import { swizzle } from "../build.js";
import { fold } from "../evaluate.js";
import type { Node } from "../nodes.js";
import { type Type, TypeKind, withScalar } from "../types.js";
import { bitFormulas } from "./bit-formulas.js";
import { FormulaBuilder, type Temporaries } from "./builder.js";
import type { IntrinsicCall } from "./intrinsic.js";

/** Gives undefined where the function is a primitive for these types. `type` is the result's. */
export type Formula = (build: FormulaBuilder, args: readonly Node[], type: Type) => Node | undefined;

const LOG10_OF_2 = Math.log10(2);
/** As FXC has it: a little over 255, so that n / 255 never rounds down to n - 1. */
const COLOR_SCALE = 255.001953;

/** The `status` of a load from a storage buffer, for which Vulkan has no residency code. It is no driver's code. */
export const BUFFER_STATUS = 0x7e51de27;

const isFullyMapped: Formula = (build, args, type) => {
  const status = build.once(args[0]);
  const isOfBuffer = build.operate(status, Operator.Equal, BUFFER_STATUS);
  return build.operate(isOfBuffer, Operator.LogicalOr, build.call("@isResident", type, status));
};

const multiply: Formula = (build, [first, right], type) => {
  // The primitives take their operands in reverse.
  const left = build.evaluatedBefore(first, right);
  const leftKind = left.type.kind;
  const rightKind = right.type.kind;
  if (leftKind === TypeKind.Scalar || rightKind === TypeKind.Scalar)
    return build.operate(right, Operator.Multiply, left);
  if (leftKind === TypeKind.Matrix) {
    return build.call(rightKind === TypeKind.Matrix ? "@matrixTimesMatrix" : "@vectorTimesMatrix", type, right, left);
  }
  return rightKind === TypeKind.Matrix
    ? build.call("@matrixTimesVector", type, right, left)
    : build.call("dot", type, left, right);
};

const sign: Formula = (build, [x], type) => {
  const unsigned = isUnsigned(x.type.scalar);
  return build.convert(unsigned ? build.convert(x, Scalar.Bool) : build.apply("sign", x), type.scalar);
};

const isFiniteNumber: Formula = (build, [value], type) => {
  const x = build.hold(value, "@finitetmp");
  return build.operate(
    build.not(build.call("isnan", type, x)),
    Operator.LogicalAnd,
    build.not(build.call("isinf", type, x)),
  );
};

/** The exponent's bits are neither all clear nor all set. */
const isNormalNumber: Formula = (build, [x]) => {
  const [bits, mask] = bitsOf(x.type.scalar) === 16 ? [Scalar.Uint16, 0x7c00] : [Scalar.Uint, 0x7f800000];
  const pattern = build.call(bits === Scalar.Uint ? "asuint" : "asuint16", withScalar(x.type, bits), x);
  const exponent = build.once(build.operate(pattern, Operator.BitAnd, mask));
  const differsFrom = (value: number): Node =>
    build.operate(exponent, Operator.NotEqual, build.filled(exponent.type, value));
  return build.operate(differsFrom(0), Operator.LogicalAnd, differsFrom(mask));
};

const lighting: Formula = (build, args, type) => {
  const [diffuse, specular, power] = args.map((arg) => build.once(arg));
  const facesAway = build.operate(build.apply("min", diffuse, specular), Operator.Less, 0);
  const highlight = build.select(facesAway, build.filled(power.type, 0), build.apply("pow", specular, power));
  const one = build.filled(power.type, 1);
  return build.construct(type, one, build.apply("max", diffuse, 0), highlight, one);
};

const distanceVector: Formula = (build, args, type) => {
  const [a, b] = args.map((arg) => build.components(arg));
  return build.construct(
    type,
    build.constant(type.scalar, 1),
    build.operate(a[1], Operator.Multiply, b[1]),
    a[2],
    b[3],
  );
};

const colorToBytes: Formula = (build, [color]) =>
  build.convert(
    build.operate(
      build.constant(Scalar.Float, COLOR_SCALE),
      Operator.Multiply,
      fold(swizzle(color, [2, 1, 0, 3], build.pos)),
    ),
    Scalar.Int,
  );

const multiplyAdd: Formula = (build, [a, b, c], type) =>
  isFloat(type.scalar) ? undefined : build.operate(build.operate(a, Operator.Multiply, b), Operator.Add, c);

function allFormulas(): Record<string, Formula> {
  return {
    abs: (_, [x]) => (isUnsigned(x.type.scalar) ? x : undefined),
    and: (build, args) => build.chain(Operator.LogicalAnd, args),
    CheckAccessFullyMapped: isFullyMapped,
    D3DCOLORtoUBYTE4: colorToBytes,
    dot2add: (build, [a, b, sum], type) => build.operate(build.call("dot", type, a, b), Operator.Add, sum),
    dst: distanceVector,
    isfinite: isFiniteNumber,
    isnormal: isNormalNumber,
    ldexp: (build, [x, exponent]) => build.operate(x, Operator.Multiply, build.apply("exp2", exponent)),
    lit: lighting,
    log10: (build, [x]) => build.operate(build.apply("log2", x), Operator.Multiply, LOG10_OF_2),
    mad: multiplyAdd,
    mul: multiply,
    or: (build, args) => build.chain(Operator.LogicalOr, args),
    rcp: (build, [x]) => build.operate(build.constant(x.type.scalar, 1), Operator.Divide, x),
    saturate: (build, [x]) => build.apply("clamp", x, 0, 1),
    select: (build, [condition, whenTrue, whenFalse]) => build.select(condition, whenTrue, whenFalse),
    sign,
    ...bitFormulas(),
  };
}

let formulas: Map<string, Formula> | undefined;

/** What a call of a pure function stands for, or undefined if it is a primitive. Constants need no `temporaries`. */
export function expandFormula(node: IntrinsicCall, temporaries: Temporaries | null): Node | undefined {
  formulas ??= new Map(Object.entries(allFormulas()));
  const formula = formulas.get(node.data.name);
  if (!formula) return undefined;
  const build = new FormulaBuilder(node.pos, temporaries);
  const result = formula(build, node.operands, node.type);
  return result && build.finish(result);
}
