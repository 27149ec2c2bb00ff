// An entry point's inputs, which become its parameters, and its outputs, which become the members of its result. WGSL
// passes only scalars and vectors between stages, so any other variable is put together from them, or taken apart.
import { remember } from "../base/maps.js";
import { isFloat } from "../base/scalar.js";
import { systemValueOf } from "../base/system-values.js";
import { BuiltIn, Decoration, Op, StorageClass } from "../grammar/enums.generated.js";
import { isScalarOrVector } from "../ir/copy.js";
import type { Decorated, Inst } from "../ir/instruction.js";
import { type IrType, partType } from "../ir/types.js";
import { type BuiltInRow, builtInName, builtInRow } from "./built-ins.js";
import { bitcastText } from "./conversions.js";
import { Names } from "./names.js";
import { partText, type Reference } from "./references.js";
import { plainShape } from "./shapes.js";
import { call, callWith, type ExpressionText, LANES, memberText, path } from "./text.js";
import { decorationOf, type TranslationUnit } from "./unit.js";

export type WebStage = "vertex" | "pixel" | "compute";

const MAX_CLIP_DISTANCES = 8;

/** Where the next scalar or vector of a variable goes. */
interface Cursor {
  location: number;
  readonly decorations: readonly Decorated[];
}

export class StageIo {
  readonly parameters: string[] = [];
  readonly members: string[] = [];
  /** What must run before all else. */
  readonly prologue: string[] = [];
  /** What fills the result before each return. */
  readonly epilogue: string[] = [];
  readonly result: ExpressionText;
  hasPosition = false;
  private readonly builtIns = new Map<BuiltIn, ExpressionText>();
  private readonly memberNames = new Names(true);
  private readonly blendsTwoSources: boolean;

  constructor(
    private readonly unit: TranslationUnit,
    readonly stage: WebStage,
    outputs: readonly Inst[],
  ) {
    this.result = path(unit.names.local("out"));
    this.blendsTwoSources = outputs.some((output) => decorationOf(output.details, Decoration.Index));
    const locations = outputs.flatMap((output) => decorationOf(output.details, Decoration.Location) ?? []);
    if (this.blendsTwoSources && (locations.length !== 2 || locations.some(Boolean)))
      unit.refuse("dual-source blending but of two outputs at location 0");
  }

  declare(variable: Inst): Reference {
    const { unit } = this;
    const { pos } = unit;
    const { element: type, storage } = variable.type;
    const writable = storage === StorageClass.Output;
    const builtIn = decorationOf(variable.details, Decoration.BuiltIn);
    const name = nameOf(variable, builtIn);
    const cursor = {
      location: decorationOf(variable.details, Decoration.Location) ?? 0,
      decorations: variable.details?.decorations ?? [],
    };
    unit.moveTo(variable.pos);
    let at: ExpressionText;
    if (builtIn === undefined) at = writable ? this.output(type, name, cursor) : this.input(type, name, cursor);
    else at = writable ? this.builtInOutput(type, name, builtIn, cursor) : this.builtInInput(type, name, builtIn);
    unit.moveTo(pos);
    return { at, shape: plainShape(unit, type), writable };
  }

  /** A built-in input, of WGSL's own type for it. */
  builtIn(builtIn: BuiltIn, wanted?: string): ExpressionText {
    const known = this.builtIns.get(builtIn);
    if (known) return known;
    const { name, scalar, count } = this.rowOf(builtIn);
    const parameter = this.addParameter(`@builtin(${name})`, wanted ?? name, this.unit.types.lanes(scalar, count));
    return remember(this.builtIns, builtIn, parameter);
  }

  /** WGSL demands a position. This one is outside the clip volume. */
  addPosition(): void {
    const position = this.addMember("@builtin(position)", "position", "vec4f");
    this.prologue.push(`${position.text} = vec4f(0.0, 0.0, -1.0, 1.0);`);
  }

  /** Declares a variable ahead of all statements. */
  local(wanted: string, type: IrType, initial?: ExpressionText): ExpressionText {
    const name = this.unit.names.local(wanted);
    this.prologue.push(this.unit.variable(name, type, initial));
    return path(name);
  }

  private rowOf(builtIn: BuiltIn): BuiltInRow {
    const row = builtInRow(builtIn);
    if (row === undefined || (row.extension !== undefined && this.stage === "vertex")) {
      const name = builtInName(builtIn);
      this.unit.refuse(`'${name}' in ${this.stage} shaders`);
    }
    if (row.extension !== undefined) this.unit.enable(row.extension);
    return row;
  }

  private builtInInput(type: IrType, name: string, builtIn: BuiltIn): ExpressionText {
    if (systemValueOf(builtIn)?.wgsl === "zero") return this.local(name, type);
    const { scalar, count } = this.rowOf(builtIn);
    const lanes = type.op === Op.TypeArray ? type.element : type;
    const all = this.builtIn(builtIn, name);
    const wanted = lanes.count < count ? memberText(all, LANES.slice(0, lanes.count)) : all;
    const value = bitcastText(this.unit, wanted, scalar, lanes.scalar, lanes.count);
    return lanes === type ? value : call(this.unit.types.of(type), value);
  }

  private input(type: IrType, name: string, cursor: Cursor): ExpressionText {
    const value = this.gather(type, name, cursor);
    return isScalarOrVector(type) ? value : this.local(name, type, value);
  }

  private gather(type: IrType, name: string, cursor: Cursor): ExpressionText {
    const typeName = this.unit.types.of(type);
    if (isScalarOrVector(type)) return this.addParameter(this.attributes(type, cursor, "pixel"), name, typeName);
    const parts = Array.from({ length: type.count }, (_, i) =>
      this.gather(partType(type, i), partName(type, name, i), cursor),
    );
    return callWith(typeName, parts);
  }

  private addParameter(attributes: string, wanted: string, type: string): ExpressionText {
    const name = this.unit.names.local(wanted);
    this.parameters.push(`${attributes} ${name}: ${type}`);
    return path(name);
  }

  private output(type: IrType, name: string, cursor: Cursor): ExpressionText {
    if (isScalarOrVector(type)) return this.addVarying(type, name, cursor);
    const local = this.local(name, type);
    this.scatter(local, type, name, cursor);
    return local;
  }

  private builtInOutput(type: IrType, name: string, builtIn: BuiltIn, cursor: Cursor): ExpressionText {
    const { unit } = this;
    if (builtIn === BuiltIn.ClipDistance && type.count <= MAX_CLIP_DISTANCES) {
      unit.enable("clip_distances");
      return this.addMember("@builtin(clip_distances)", name, unit.types.of(type));
    }
    if (systemValueOf(builtIn)?.wgsl === "ignored") {
      unit.ignore(builtIn === BuiltIn.PointSize ? "point size" : `'${builtInName(builtIn)}'`);
      return this.local(name, type);
    }
    const { name: spelling, scalar, count } = this.rowOf(builtIn);
    const invariant = builtIn === BuiltIn.Position && decorationOf(cursor, Decoration.Invariant) !== undefined;
    const typeName = unit.types.lanes(scalar, count);
    const field = this.addMember(`@builtin(${spelling})${invariant ? " @invariant" : ""}`, name, typeName);
    this.hasPosition ||= builtIn === BuiltIn.Position;
    if (unit.types.of(type) === typeName) return field;
    const local = this.local(name, type);
    const value = type.op === Op.TypeArray ? partText(unit, local, type, 0) : local;
    const given = type.op === Op.TypeArray ? 1 : type.count;
    const rest = ["0", "0", "0", "1"].slice(given, count).map(path);
    const converted = call(unit.types.lanes(scalar, given), value);
    this.epilogue.push(`${field.text} = ${(rest.length > 0 ? call(typeName, converted, ...rest) : converted).text};`);
    return local;
  }

  private scatter(value: ExpressionText, type: IrType, name: string, cursor: Cursor): void {
    if (isScalarOrVector(type)) this.epilogue.push(`${this.addVarying(type, name, cursor).text} = ${value.text};`);
    else {
      for (let i = 0; i < type.count; i++) {
        this.scatter(partText(this.unit, value, type, i), partType(type, i), partName(type, name, i), cursor);
      }
    }
  }

  private addVarying(type: IrType, name: string, cursor: Cursor): ExpressionText {
    let attributes = this.attributes(type, cursor, "vertex");
    if (this.blendsTwoSources) {
      this.unit.enable("dual_source_blending");
      attributes += ` @blend_src(${decorationOf(cursor, Decoration.Index) ?? 0})`;
    }
    return this.addMember(attributes, name, this.unit.types.of(type));
  }

  private addMember(attributes: string, wanted: string, type: string): ExpressionText {
    const name = this.memberNames.unique(wanted);
    this.members.push(`${attributes} ${name}: ${type}`);
    return memberText(this.result, name);
  }

  /** The variable is interpolated if this is the stage `across`. */
  private attributes(type: IrType, cursor: Cursor, across: WebStage): string {
    const has = (decoration: Decoration): boolean => decorationOf(cursor, decoration) !== undefined;
    const location = `@location(${cursor.location++})`;
    if (decorationOf(cursor, Decoration.Component)) this.unit.refuse("shared locations");
    if (has(Decoration.PerVertexKHR)) this.unit.refuse("'GetAttributeAtVertex'");
    if (this.stage !== across) return location;
    if (has(Decoration.Flat) || !isFloat(type.scalar)) return `${location} @interpolate(flat)`;
    const sampling = has(Decoration.Sample) ? ", sample" : has(Decoration.Centroid) ? ", centroid" : "";
    if (has(Decoration.NoPerspective)) return `${location} @interpolate(linear${sampling})`;
    return sampling ? `${location} @interpolate(perspective${sampling})` : location;
  }
}

/** The last part of a name such as `input.color` or `in.var.COLOR`. */
function nameOf(variable: Inst, builtIn: BuiltIn | undefined): string {
  const name = variable.details?.name ?? "";
  const last = name.slice(name.lastIndexOf(".") + 1);
  const isMadeUp = last === "" || last.startsWith("@") || last.startsWith("gl_");
  return isMadeUp ? (builtInRow(builtIn)?.name ?? "value") : last;
}

function partName(type: IrType, whole: string, index: number): string {
  return `${whole}_${type.op === Op.TypeStruct ? type.members[index].name : index}`;
}
