// Constants and specialization constants.

import { toBits } from "../base/bits.js";
import { remember } from "../base/maps.js";
import { isFloat, isUnsigned, Scalar } from "../base/scalar.js";
import { Decoration, Op } from "../grammar/enums.generated.js";
import { isScalar } from "../ir/builder.js";
import { isConstant } from "../ir/constants.js";
import type { Inst } from "../ir/instruction.js";
import { allSame } from "../passes/draft/values.js";
import { call, callWith, type ExpressionText, Precedence, path } from "./text.js";
import { decorationOf, type TranslationUnit } from "./unit.js";

const LARGEST_FLOAT = 3.4028234663852886e38;
const LARGEST_ID = 65535;
const MAX_ELEMENTS = 32767;

export const isWrittenAsLiteral = (inst: Inst): boolean =>
  isConstant(inst) || inst.op === Op.Undef || inst.op === Op.SpecConstant;

/** WGSL has no constant that is infinite or NaN, so one that holds any is made at run time. */
export function isAllFinite(constant: Inst): boolean {
  return Number.isFinite(Number(constant.value)) && constant.args.every(isAllFinite);
}

export class Literals {
  private readonly known = new Map<Inst, ExpressionText>();
  /** The first specialization constant with each id. */
  private readonly overrides = new Map<number | undefined, Inst>();

  constructor(private readonly unit: TranslationUnit) {}

  /** An array is declared once, under the name `wanted`. */
  of(constant: Inst, wanted = "table"): ExpressionText {
    return this.known.get(constant) ?? remember(this.known, constant, this.declare(constant, wanted));
  }

  private declare(constant: Inst, wanted: string): ExpressionText {
    if (constant.op === Op.SpecConstant) return this.override(constant);
    const expression = this.spell(constant);
    if (constant.args.length === 0 || constant.type.op !== Op.TypeArray || !isAllFinite(constant)) return expression;
    const name = this.unit.names.unique(wanted);
    this.unit.globals.push(`const ${name} = ${expression.text};`);
    return path(name);
  }

  private spell(constant: Inst): ExpressionText {
    const { type, args } = constant;
    const typeName = this.unit.types.of(type);
    if (isScalar(type)) return this.scalar(type.scalar, Number(constant.value));
    if (args.length > MAX_ELEMENTS) this.unit.refuse(`constant arrays of more than ${MAX_ELEMENTS} elements`);
    const isSplat = type.op === Op.TypeVector && allSame(args);
    return callWith(
      typeName,
      (isSplat ? args.slice(0, 1) : args).map((arg) => this.spell(arg)),
    );
  }

  private scalar(scalar: Scalar, value: number): ExpressionText {
    if (scalar === Scalar.Bool) return path(value ? "true" : "false");
    if (!Number.isFinite(value)) return this.nonFinite(scalar, value);
    let text = isFloat(scalar) ? floatText(Math.abs(value)) : String(Math.abs(value));
    if (isUnsigned(scalar)) text += "u";
    else if (scalar === Scalar.Float16) text += "h";
    return value < 0 || Object.is(value, -0) ? { text: `-${text}`, precedence: Precedence.Unary } : path(text);
  }

  private nonFinite(scalar: Scalar, value: number): ExpressionText {
    const fromBits = this.unit.helper("float_from_bits", "(bits: u32) -> f32 {\n  return bitcast<f32>(bits);\n}");
    const float = call(fromBits, path(`0x${toBits(value, Scalar.Float).toString(16)}u`));
    return scalar === Scalar.Float16 ? call("f16", float) : float;
  }

  private override(constant: Inst): ExpressionText {
    const { unit } = this;
    const id = decorationOf(constant.details, Decoration.SpecId);
    const name = unit.names.unique(constant.details?.name ?? "constant");
    if (!isAllFinite(constant)) unit.refuse("infinite or NaN specialization constants");
    if (id !== undefined && id > LARGEST_ID) unit.refuse(`constant ids above ${LARGEST_ID}`);
    const first = this.overrides.get(id);
    if (first && (first.type !== constant.type || first.value !== constant.value)) {
      unit.refuse("way for different constants to share an id");
    }
    const value = first ? this.of(first) : this.spell(constant);
    const isKeyed = !first && id !== undefined;
    if (isKeyed) this.overrides.set(id, constant);
    unit.globals.push(
      `${isKeyed ? `@id(${id}) ` : ""}override ${name}: ${unit.types.of(constant.type)} = ${value.text};`,
    );
    return path(name);
  }
}

/** The shortest decimal that reads back as the same 32-bit float. */
function floatText(value: number): string {
  let text = `${value}`;
  // Trailing zeros are dropped, so six digits stand for any fewer.
  for (let digits = 6; digits < Math.min(text.length, 10); digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) !== value || rounded > LARGEST_FLOAT) continue;
    text = `${rounded}`;
    break;
  }
  return /[.e]/.test(text) ? text : `${text}.0`;
}
