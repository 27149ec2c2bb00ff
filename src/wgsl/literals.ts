// Constants and specialization constants.
import { toBits } from "../base/bits.js";
import { isFloat, Scalar } from "../base/scalar.js";
import { Decoration, Op } from "../grammar/enums.generated.js";
import { isScalar } from "../ir/builder.js";
import { isConstant } from "../ir/constants.js";
import type { Inst } from "../ir/instruction.js";
import { call, callWith, type Expression, Level, path } from "./text.js";
import { decorationOf, type Unit } from "./unit.js";

const LARGEST_FLOAT = 3.4028234663852886e38;
const LARGEST_ID = 65535;
const MOST_ELEMENTS = 32767;

export const isLiteral = (inst: Inst): boolean =>
  isConstant(inst) || inst.op === Op.Undef || inst.op === Op.SpecConstant;

/** WGSL has no constant that is infinite or NaN, so one that holds any is made at run time. */
export function isAllFinite(constant: Inst): boolean {
  return Number.isFinite(Number(constant.value)) && constant.args.every(isAllFinite);
}

export class Literals {
  private readonly known = new Map<Inst, Expression>();
  /** The first specialization constant with each id. */
  private readonly overrides = new Map<number | undefined, Inst>();

  constructor(private readonly unit: Unit) {}

  /** An array is declared once, under the name `wanted`. */
  of(constant: Inst, wanted = "table"): Expression {
    let expression = this.known.get(constant);
    if (expression === undefined) {
      expression = constant.op === Op.SpecConstant ? this.override(constant) : this.spell(constant);
      if (constant.op === Op.ConstantComposite && constant.type.op === Op.TypeArray && isAllFinite(constant)) {
        const name = this.unit.names.unique(wanted);
        this.unit.globals.push(`const ${name} = ${expression.text};`);
        expression = path(name);
      }
      this.known.set(constant, expression);
    }
    return expression;
  }

  private spell(constant: Inst): Expression {
    const { type, args } = constant;
    const typeName = this.unit.types.of(type);
    if (isScalar(type)) return this.scalar(type.scalar, constant.op === Op.Undef ? 0 : Number(constant.value));
    if (args.length > MOST_ELEMENTS) this.unit.refuse(`constant arrays of more than ${MOST_ELEMENTS} elements`);
    const isSplat = type.op === Op.TypeVector && args.every((arg) => arg === args[0]);
    return callWith(
      typeName,
      (isSplat ? args.slice(0, 1) : args).map((arg) => this.spell(arg)),
    );
  }

  private scalar(scalar: Scalar, value: number): Expression {
    if (scalar === Scalar.Bool) return path(value ? "true" : "false");
    if (!Number.isFinite(value)) return this.nonFinite(scalar, value);
    let text = isFloat(scalar) ? floatText(Math.abs(value)) : String(Math.abs(value));
    if (scalar === Scalar.Uint) text += "u";
    else if (scalar === Scalar.Float16) text += "h";
    return value < 0 || Object.is(value, -0) ? { text: `-${text}`, level: Level.Unary } : path(text);
  }

  private nonFinite(scalar: Scalar, value: number): Expression {
    const fromBits = this.unit.helper("float_from_bits", () => "(bits: u32) -> f32 {\n  return bitcast<f32>(bits);\n}");
    const float = call(fromBits, path(`0x${toBits(value, Scalar.Float).toString(16)}u`));
    return scalar === Scalar.Float16 ? call("f16", float) : float;
  }

  private override(constant: Inst): Expression {
    const { unit } = this;
    const id = decorationOf(constant, Decoration.SpecId);
    const name = unit.names.unique(constant.details?.name ?? "constant");
    if (!isAllFinite(constant)) unit.refuse("specialization constants that are infinite or NaN");
    if (id !== undefined && id > LARGEST_ID) unit.refuse(`constant ids above ${LARGEST_ID}`);
    const declaration = `${name}: ${unit.types.of(constant.type)} = `;
    const first = this.overrides.get(id);
    if (first === undefined) {
      unit.globals.push(`${id === undefined ? "" : `@id(${id}) `}override ${declaration}${this.spell(constant).text};`);
      if (id !== undefined) this.overrides.set(id, constant);
    } else if (first.type === constant.type && first.value === constant.value) {
      unit.globals.push(`override ${declaration}${this.of(first).text};`);
    } else unit.refuse("way to give one id to constants of different types or defaults");
    return path(name);
  }
}

/** The shortest decimal that reads back as the same 32-bit float. */
function floatText(value: number): string {
  let shortest = value;
  for (let digits = 1; digits <= 9 && !(Number.isInteger(value) && value < 2 ** 24); digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) !== value || rounded > LARGEST_FLOAT) continue;
    shortest = rounded;
    break;
  }
  const text = String(shortest);
  return /[.e]/.test(text) ? text : `${text}.0`;
}
