// The instructions that sample, gather, read, write and measure textures.
import { isFloat, Scalar } from "../base/scalar.js";
import { BuiltIn, Dim, ImageOperands, Op } from "../grammar/enums.generated.js";
import { isConstant } from "../ir/constants.js";
import type { Inst } from "../ir/instruction.js";
import type { Body } from "./body.js";
import { reinterpret } from "./conversions.js";
import { needDerivatives } from "./operations.js";
import { binary, call, callWith, type Expression, LANES, member, path } from "./text.js";
import type { Texture } from "./texture-types.js";

/** Undefined if the instruction is not one of these, or has no value. */
export function writeTextureOperation(body: Body, inst: Inst): Expression | undefined {
  switch (inst.op) {
    case Op.ImageSampleImplicitLod:
    case Op.ImageSampleExplicitLod:
      return new Access(body, inst, 2).sample();
    case Op.ImageSampleDrefImplicitLod:
    case Op.ImageSampleDrefExplicitLod:
      return new Access(body, inst, 3).compare();
    case Op.ImageGather:
    case Op.ImageDrefGather:
      return new Access(body, inst, 3).gather();
    case Op.ImageFetch:
    case Op.ImageRead:
      return new Access(body, inst, 2).load();
    case Op.ImageQuerySize:
    case Op.ImageQuerySizeLod:
    case Op.ImageQueryLevels:
    case Op.ImageQuerySamples:
      return reinterpret(body.unit, measure(body, inst), Scalar.Uint, inst.type.scalar, inst.type.count);
    default:
      return undefined;
  }
}

export function writeTextureStore(body: Body, inst: Inst): void {
  new Access(body, inst, 3).store();
}

function measure(body: Body, { op, args }: Inst): Expression {
  const texture = body.resources.textureOf(args[0]);
  if (op === Op.ImageQueryLevels) return call("textureNumLevels", texture.name);
  if (op === Op.ImageQuerySamples) return call("textureNumSamples", texture.name);
  const all = call("textureDimensions", texture.name, ...args.slice(1).map((level) => body.value(level)));
  const size = texture.widened ? member(all, "x") : all;
  if (!texture.shape.arrayed) return size;
  return call(texture.widened ? "vec2u" : "vec3u", size, call("textureNumLayers", texture.name));
}

class Access {
  private readonly texture: Texture;
  private readonly options = new Map<ImageOperands, Inst>();
  private ddy: Inst | undefined = undefined;
  /** Of a coordinate, without its layer. */
  private readonly axes: number;

  /** The optional operands start at `next`. */
  constructor(
    private readonly body: Body,
    private readonly inst: Inst,
    next: number,
  ) {
    this.texture = body.resources.textureOf(inst.args[0]);
    const { dim } = this.texture.shape;
    this.axes = dim === Dim.Dim1D ? 1 : dim === Dim.Dim3D || dim === Dim.Cube ? 3 : 2;
    let at = next;
    for (let bit = 1; at < inst.args.length; bit <<= 1) {
      if ((inst.literals[0] & bit) === 0) continue;
      this.options.set(bit, inst.args[at++]);
      if (bit === ImageOperands.Grad) this.ddy = inst.args[at++];
    }
    if (this.options.has(ImageOperands.MinLod)) body.unit.refuse("clamp on the level of detail of one sample");
  }

  sample(): Expression {
    const { body, texture, ddy } = this;
    const level = this.options.get(ImageOperands.Lod);
    const bias = this.options.get(ImageOperands.Bias);
    const ddx = this.options.get(ImageOperands.Grad);
    if (!isFloat(this.inst.type.scalar)) body.unit.refuse("sampling of integer textures");
    if (texture.isDepth && (bias || ddx)) body.unit.refuse("bias or gradients for a texture that is also compared");
    if (!level && !ddx) needDerivatives(body);
    let texel: Expression;
    if (level) texel = this.filter("SampleLevel", texture.isDepth ? call("i32", body.value(level)) : body.value(level));
    else if (bias) texel = this.filter("SampleBias", body.value(bias));
    else if (ddx && ddy) texel = this.filter("SampleGrad", this.widen(body.value(ddx)), this.widen(body.value(ddy)));
    else texel = this.filter("Sample");
    return this.asColor(texel);
  }

  compare(): Expression {
    const { body, options } = this;
    const level = options.get(ImageOperands.Lod);
    const isTop = level?.op === Op.Constant && level.value === 0;
    if ((level && !isTop) || options.has(ImageOperands.Bias) || options.has(ImageOperands.Grad)) {
      body.unit.refuse("comparison at a chosen level, bias or gradient");
    }
    if (!isTop) needDerivatives(body);
    return this.filter(isTop ? "SampleCompareLevel" : "SampleCompare", body.value(this.inst.args[2]));
  }

  gather(): Expression {
    const { body, inst, texture } = this;
    const offsets = this.options.get(ImageOperands.ConstOffsets);
    const one = (): Expression => {
      if (inst.op === Op.ImageDrefGather) return this.filter("GatherCompare", body.stable(inst.args[2]));
      const args = this.samplingArguments([]);
      return callWith("textureGather", texture.isDepth ? args : [path(String(inst.args[2].value)), ...args]);
    };
    if (offsets === undefined) return one();
    body.stable(inst.args[1]);
    const texels = Array.from(LANES, (_, i) => {
      this.options.set(
        ImageOperands.ConstOffset,
        offsets.args[i] ?? body.unit.module.constants.null(offsets.type.element),
      );
      return member(one(), "w");
    });
    return callWith(body.unit.types.of(inst.type), texels);
  }

  load(): Expression {
    const { body, texture } = this;
    const last = this.options.get(ImageOperands.Lod) ?? this.options.get(ImageOperands.Sample);
    const args = [texture.name, ...this.texelCoordinate()];
    if (last) args.push(body.value(last));
    else if (!texture.isStorage) args.push(path("0"));
    if (texture.isStorage) body.isPinned = true;
    const texel = this.asColor(callWith("textureLoad", args));
    return this.inst.type.count < 4 ? member(texel, LANES.slice(0, this.inst.type.count)) : texel;
  }

  store(): void {
    const { body, texture } = this;
    const texel = this.inst.args[2];
    const { count, scalar } = texel.type;
    const args = [texture.name, ...this.texelCoordinate()];
    const value = reinterpret(body.unit, body.value(texel), scalar, texture.scalar, count);
    const zeros = new Array<Expression>(4 - count).fill(path("0"));
    args.push(count === 4 ? value : call(body.unit.types.lanes(texture.scalar, 4), value, ...zeros));
    body.statement(`${callWith("textureStore", args).text};`);
  }

  private asColor(texel: Expression): Expression {
    return this.texture.isDepth ? call("vec4f", texel, path("0"), path("0"), path("1")) : texel;
  }

  /** Adds the second axis that a 1D texture has when it stands as a 2D one. */
  private widen(value: Expression, second = "0"): Expression {
    return this.texture.widened ? call("vec2", value, path(second)) : value;
  }

  private filter(name: string, ...more: Expression[]): Expression {
    return callWith(`texture${name}`, this.samplingArguments(more));
  }

  /** The position, and the layer if there is one. */
  private coordinate(): [position: Expression, layer: Expression | undefined] {
    const { body, axes } = this;
    const coordinate = this.inst.args[1];
    if (coordinate.type.count === axes) return [body.value(coordinate), undefined];
    const whole = body.stable(coordinate);
    return [member(whole, LANES.slice(0, axes)), this.texture.shape.arrayed ? member(whole, LANES[axes]) : undefined];
  }

  private offset(): Inst | undefined {
    return this.options.get(ImageOperands.ConstOffset) ?? this.options.get(ImageOperands.Offset);
  }

  private samplingArguments(more: Expression[]): Expression[] {
    const { body, texture } = this;
    const [position, layer] = this.coordinate();
    const offset = this.offset();
    const args = [texture.name, body.resources.samplerOf(this.inst.args[0]), this.widen(position, "0.5")];
    if (layer) args.push(call("i32", call("round", layer)));
    args.push(...more);
    if (offset === undefined) return args;
    const texels = this.widen(body.valueAs(offset, Scalar.Int));
    if (isImmediate(offset)) args.push(texels);
    else args[2] = binary(args[2], "+", this.asFraction(texels));
    return args;
  }

  /** An offset that WGSL cannot take is added to the coordinate. That needs the size of the level that is read. */
  private asFraction(texels: Expression): Expression {
    const { body, inst } = this;
    const level = this.options.get(ImageOperands.Lod);
    const gathers = inst.op === Op.ImageGather || inst.op === Op.ImageDrefGather;
    if (!gathers && (level?.op !== Op.Constant || level.value !== 0)) {
      body.unit.refuse("sampling offsets that vary, or that are outside -8 to 7");
    }
    const floats = body.unit.types.lanes(Scalar.Float, Math.max(this.axes, 2));
    return binary(call(floats, texels), "/", call(floats, call("textureDimensions", this.texture.name)));
  }

  private texelCoordinate(): Expression[] {
    const { body } = this;
    if (this.texture.shape.dim === Dim.SubpassData)
      return [call("vec2i", member(body.io.builtIn(BuiltIn.FragCoord), "xy"))];
    const [position, layer] = this.coordinate();
    const offset = this.offset();
    const shifted = offset ? binary(position, "+", body.valueAs(offset, this.inst.args[1].type.scalar)) : position;
    return layer ? [this.widen(shifted), layer] : [this.widen(shifted)];
  }
}

function isImmediate(offset: Inst): boolean {
  return (
    isConstant(offset) && Number(offset.value) >= -8 && Number(offset.value) <= 7 && offset.args.every(isImmediate)
  );
}
