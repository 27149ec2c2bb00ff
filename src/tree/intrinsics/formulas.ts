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
export type Formula = (f: FormulaBuilder, args: readonly Node[], type: Type) => Node | undefined;

const LOG10_OF_2 = Math.log10(2);
/** As FXC has it: a little over 255, so that n / 255 never rounds down to n - 1. */
const COLOR_SCALE = 255.001953;

/** The `status` of a load from a storage buffer, for which Vulkan has no residency code. It is no driver's code. */
export const BUFFER_STATUS = 0x7e51de27;

const isFullyMapped: Formula = (f, args, type) => {
  const status = f.once(args[0]);
  const isOfBuffer = f.operate(status, Operator.Equal, BUFFER_STATUS);
  return f.operate(isOfBuffer, Operator.LogicalOr, f.call("@isResident", type, status));
};

const multiply: Formula = (f, [first, right], type) => {
  // The primitives take their operands in reverse.
  const left = f.evaluatedBefore(first, right);
  const leftKind = left.type.kind;
  const rightKind = right.type.kind;
  if (leftKind === TypeKind.Scalar || rightKind === TypeKind.Scalar) return f.operate(right, Operator.Multiply, left);
  if (leftKind === TypeKind.Matrix) {
    return f.call(rightKind === TypeKind.Matrix ? "@matrixTimesMatrix" : "@vectorTimesMatrix", type, right, left);
  }
  return rightKind === TypeKind.Matrix
    ? f.call("@matrixTimesVector", type, right, left)
    : f.call("dot", type, left, right);
};

const sign: Formula = (f, [x], type) => {
  const unsigned = isUnsigned(x.type.scalar);
  return f.convert(unsigned ? f.convert(x, Scalar.Bool) : f.apply("sign", x), type.scalar);
};

const isFiniteNumber: Formula = (f, [value], type) => {
  const x = f.hold(value, "@finitetmp");
  return f.operate(f.not(f.call("isnan", type, x)), Operator.LogicalAnd, f.not(f.call("isinf", type, x)));
};

/** The exponent's bits are neither all clear nor all set. */
const isNormalNumber: Formula = (f, [x]) => {
  const [bits, mask] = bitsOf(x.type.scalar) === 16 ? [Scalar.Uint16, 0x7c00] : [Scalar.Uint, 0x7f800000];
  const pattern = f.call(bits === Scalar.Uint ? "asuint" : "asuint16", withScalar(x.type, bits), x);
  const exponent = f.once(f.operate(pattern, Operator.BitAnd, mask));
  const differsFrom = (value: number): Node => f.operate(exponent, Operator.NotEqual, f.filled(exponent.type, value));
  return f.operate(differsFrom(0), Operator.LogicalAnd, differsFrom(mask));
};

const lighting: Formula = (f, args, type) => {
  const [diffuse, specular, power] = args.map((arg) => f.once(arg));
  const facesAway = f.operate(f.apply("min", diffuse, specular), Operator.Less, 0);
  const highlight = f.select(facesAway, f.filled(power.type, 0), f.apply("pow", specular, power));
  const one = f.filled(power.type, 1);
  return f.construct(type, one, f.apply("max", diffuse, 0), highlight, one);
};

const distanceVector: Formula = (f, args, type) => {
  const [a, b] = args.map((arg) => f.components(arg));
  return f.construct(type, f.constant(type.scalar, 1), f.operate(a[1], Operator.Multiply, b[1]), a[2], b[3]);
};

const colorToBytes: Formula = (f, [color]) =>
  f.convert(
    f.operate(f.constant(Scalar.Float, COLOR_SCALE), Operator.Multiply, fold(swizzle(color, [2, 1, 0, 3], f.pos))),
    Scalar.Int,
  );

const multiplyAdd: Formula = (f, [a, b, c], type) =>
  isFloat(type.scalar) ? undefined : f.operate(f.operate(a, Operator.Multiply, b), Operator.Add, c);

function allFormulas(): Record<string, Formula> {
  return {
    abs: (_, [x]) => (isUnsigned(x.type.scalar) ? x : undefined),
    and: (f, args) => f.chain(Operator.LogicalAnd, args),
    CheckAccessFullyMapped: isFullyMapped,
    D3DCOLORtoUBYTE4: colorToBytes,
    dot2add: (f, [a, b, sum], type) => f.operate(f.call("dot", type, a, b), Operator.Add, sum),
    dst: distanceVector,
    isfinite: isFiniteNumber,
    isnormal: isNormalNumber,
    ldexp: (f, [x, exponent]) => f.operate(x, Operator.Multiply, f.apply("exp2", exponent)),
    lit: lighting,
    log10: (f, [x]) => f.operate(f.apply("log2", x), Operator.Multiply, LOG10_OF_2),
    mad: multiplyAdd,
    mul: multiply,
    or: (f, args) => f.chain(Operator.LogicalOr, args),
    rcp: (f, [x]) => f.operate(f.constant(x.type.scalar, 1), Operator.Divide, x),
    saturate: (f, [x]) => f.apply("clamp", x, 0, 1),
    select: (f, [condition, whenTrue, whenFalse]) => f.select(condition, whenTrue, whenFalse),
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
  const f = new FormulaBuilder(node.pos, temporaries);
  const result = formula(f, node.operands, node.type);
  return result && f.finish(result);
}
