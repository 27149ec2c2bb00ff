// An entry point's inputs, which become its parameters, and its outputs, which become the members of its result. WGSL
// passes only scalars and vectors between stages, so any other variable is put together from them, or taken apart.
import { isFloat } from "../base/scalar.js";
import { BuiltIn, Decoration, Op, StorageClass } from "../grammar/enums.generated.js";
import { enumerantName } from "../grammar/names.js";
import { isScalarOrVector } from "../ir/copy.js";
import type { Decorated, Inst } from "../ir/instruction.js";
import { type IrType, partType } from "../ir/types.js";
import { BUILT_INS, type BuiltInRow, SEMANTICS } from "./built-ins.js";
import { reinterpret } from "./conversions.js";
import { Names } from "./names.js";
import { type Place, partOf } from "./places.js";
import { plainShape } from "./shapes.js";
import { call, callWith, type Expression, member, path } from "./text.js";
import { decorationOf, findDecoration, type Unit } from "./unit.js";

export type WebStage = "vertex" | "pixel" | "compute";

const MOST_CLIP_DISTANCES = 8;

/** Where the next scalar or vector of a variable goes. */
interface Cursor {
  location: number;
  readonly decorations: readonly Decorated[];
}

export class StageIo {
  readonly parameters: string[] = [];
  readonly members: string[] = [];
  readonly prologue: string[] = [];
  /** What fills the result before each return. */
  readonly epilogue: string[] = [];
  readonly result: Expression;
  hasPosition = false;
  private readonly places = new Map<Inst, Place>();
  private readonly builtIns = new Map<BuiltIn, Expression>();
  private readonly memberNames = new Names(true);
  private readonly blendsTwoSources: boolean;

  constructor(
    private readonly unit: Unit,
    readonly stage: WebStage,
    outputs: readonly Inst[],
  ) {
    this.result = path(unit.names.unique("out"));
    this.blendsTwoSources = outputs.some((output) => decorationOf(output, Decoration.Index));
    const locations = outputs.map((output) => decorationOf(output, Decoration.Location) ?? "").join("");
    if (this.blendsTwoSources && locations !== "00")
      unit.refuse("dual-source blending but of two outputs at location 0");
  }

  placeOf(variable: Inst): Place {
    let place = this.places.get(variable);
    if (place === undefined) {
      const writable = variable.type.storage === StorageClass.Output;
      const { pos } = this.unit;
      this.unit.moveTo(variable.pos);
      const at = writable ? this.declareOutput(variable) : this.declareInput(variable);
      this.unit.moveTo(pos);
      place = { at, shape: plainShape(this.unit, variable.type.element), writable };
      this.places.set(variable, place);
    }
    return place;
  }

  /** A built-in input, of WGSL's own type for it. */
  builtIn(builtIn: BuiltIn, wanted?: string): Expression {
    let parameter = this.builtIns.get(builtIn);
    if (parameter === undefined) {
      const [name, scalar, count] = this.rowOf(builtIn);
      parameter = path(this.unit.names.unique(wanted ?? name));
      this.parameters.push(`@builtin(${name}) ${parameter.text}: ${this.unit.types.lanes(scalar, count)}`);
      this.builtIns.set(builtIn, parameter);
    }
    return parameter;
  }

  private rowOf(builtIn: BuiltIn): BuiltInRow {
    const row = BUILT_INS.get(builtIn);
    if (row === undefined || (row[3] !== undefined && this.stage === "vertex")) {
      const name = SEMANTICS.get(builtIn) ?? enumerantName("BuiltIn", builtIn);
      this.unit.refuse(`'${name}' in ${this.stage} shaders`);
    }
    if (row[3] !== undefined) this.unit.enable(row[3]);
    return row;
  }

  private declareInput(variable: Inst): Expression {
    const { unit } = this;
    const type = variable.type.element;
    const builtIn = decorationOf(variable, Decoration.BuiltIn);
    const name = nameOf(variable, builtIn);
    if (builtIn !== undefined) {
      const [, scalar, count] = this.rowOf(builtIn);
      const lanes = type.op === Op.TypeArray ? type.element : type;
      const all = this.builtIn(builtIn, name);
      const wanted = lanes.count < count ? member(all, "xyz".slice(0, lanes.count)) : all;
      const value = reinterpret(unit, wanted, scalar, lanes.scalar, lanes.count);
      return lanes === type ? value : call(unit.types.of(type), value);
    }
    const value = this.gather(type, name, cursorOf(variable));
    if (isScalarOrVector(type)) return value;
    const whole = unit.names.unique(name);
    this.prologue.push(`let ${whole} = ${value.text};`);
    return path(whole);
  }

  private gather(type: IrType, name: string, cursor: Cursor): Expression {
    const { unit } = this;
    if (!isScalarOrVector(type)) {
      const parts = Array.from({ length: type.count }, (_, i) =>
        this.gather(partType(type, i), partName(type, name, i), cursor),
      );
      return callWith(unit.types.of(type), parts);
    }
    const parameter = unit.names.unique(name);
    this.parameters.push(
      `${this.attributes(type, cursor, this.stage === "pixel")} ${parameter}: ${unit.types.of(type)}`,
    );
    return path(parameter);
  }

  private declareOutput(variable: Inst): Expression {
    const { unit } = this;
    const type = variable.type.element;
    const builtIn = decorationOf(variable, Decoration.BuiltIn);
    const name = nameOf(variable, builtIn);
    if (builtIn === BuiltIn.ClipDistance && type.count <= MOST_CLIP_DISTANCES) {
      unit.enable("clip_distances");
      return this.addMember("@builtin(clip_distances)", name, unit.types.of(type));
    }
    if (builtIn === BuiltIn.PointSize) {
      unit.ignore("point size");
      return this.local(name, type);
    }
    if (builtIn !== undefined) return this.declareBuiltInOutput(variable, builtIn, name);
    const cursor = cursorOf(variable);
    if (isScalarOrVector(type)) return this.addVarying(type, name, cursor);
    const local = this.local(name, type);
    this.scatter(local, type, name, cursor);
    return local;
  }

  private declareBuiltInOutput(variable: Inst, builtIn: BuiltIn, name: string): Expression {
    const { unit } = this;
    const type = variable.type.element;
    const [spelling, scalar, count] = this.rowOf(builtIn);
    const invariant = builtIn === BuiltIn.Position && decorationOf(variable, Decoration.Invariant) !== undefined;
    const typeName = unit.types.lanes(scalar, count);
    const field = this.addMember(`@builtin(${spelling})${invariant ? " @invariant" : ""}`, name, typeName);
    this.hasPosition ||= builtIn === BuiltIn.Position;
    if (unit.types.of(type) === typeName) return field;
    const local = this.local(name, type);
    const value = type.op === Op.TypeArray ? partOf(unit, local, type, 0) : local;
    const given = type.op === Op.TypeArray ? 1 : type.count;
    const rest = ["0", "0", "0", "1"].slice(given, count).map(path);
    const converted = call(unit.types.lanes(scalar, given), value);
    this.epilogue.push(`${field.text} = ${(rest.length > 0 ? call(typeName, converted, ...rest) : converted).text};`);
    return local;
  }

  private scatter(value: Expression, type: IrType, name: string, cursor: Cursor): void {
    if (isScalarOrVector(type)) this.epilogue.push(`${this.addVarying(type, name, cursor).text} = ${value.text};`);
    else {
      for (let i = 0; i < type.count; i++) {
        this.scatter(partOf(this.unit, value, type, i), partType(type, i), partName(type, name, i), cursor);
      }
    }
  }

  private local(wanted: string, type: IrType): Expression {
    const name = this.unit.names.unique(wanted);
    this.prologue.push(`var ${name}: ${this.unit.types.of(type)};`);
    return path(name);
  }

  private addVarying(type: IrType, name: string, cursor: Cursor): Expression {
    let attributes = this.attributes(type, cursor, this.stage === "vertex");
    if (this.blendsTwoSources) {
      this.unit.enable("dual_source_blending");
      attributes += ` @blend_src(${findDecoration(cursor.decorations, Decoration.Index)?.operands[0] ?? 0})`;
    }
    return this.addMember(attributes, name, this.unit.types.of(type));
  }

  private addMember(attributes: string, wanted: string, type: string): Expression {
    const name = this.memberNames.unique(wanted);
    this.members.push(`${attributes} ${name}: ${type}`);
    return member(this.result, name);
  }

  private attributes(type: IrType, cursor: Cursor, isInterpolated: boolean): string {
    const has = (decoration: Decoration): boolean => findDecoration(cursor.decorations, decoration) !== undefined;
    const location = `@location(${cursor.location++})`;
    if (findDecoration(cursor.decorations, Decoration.Component)?.operands[0])
      this.unit.refuse("locations that are shared by components");
    if (has(Decoration.PerVertexKHR)) this.unit.refuse("access to the attributes of each vertex");
    if (!isInterpolated) return location;
    if (has(Decoration.Flat) || !isFloat(type.scalar)) return `${location} @interpolate(flat)`;
    const sampling = has(Decoration.Sample) ? ", sample" : has(Decoration.Centroid) ? ", centroid" : "";
    const isLinear = has(Decoration.NoPerspective);
    return isLinear || sampling
      ? `${location} @interpolate(${isLinear ? "linear" : "perspective"}${sampling})`
      : location;
  }
}

function cursorOf(variable: Inst): Cursor {
  return {
    location: decorationOf(variable, Decoration.Location) ?? 0,
    decorations: variable.details?.decorations ?? [],
  };
}

/** The last part of a name such as `input.color` or `in.var.COLOR`. */
function nameOf(variable: Inst, builtIn: BuiltIn | undefined): string {
  const name = variable.details?.name ?? "";
  const last = name.slice(name.lastIndexOf(".") + 1);
  if (last !== "" && !last.startsWith("@") && !last.startsWith("gl_")) return last;
  return (builtIn === undefined ? undefined : BUILT_INS.get(builtIn)?.[0]) ?? "value";
}

function partName(type: IrType, whole: string, index: number): string {
  return `${whole}_${type.op === Op.TypeStruct ? type.members[index].name : index}`;
}
