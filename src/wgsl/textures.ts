// The instructions that sample, gather, read, write and measure textures.

import { isFloat, Scalar } from "../base/scalar.js";
import { BuiltIn, Dim, Op } from "../grammar/enums.generated.js";
import { isConstant } from "../ir/constants.js";
import type { Inst } from "../ir/instruction.js";
import { isGather } from "../ir/opcodes.js";
import { equals } from "../passes/draft/values.js";
import type { FunctionBody } from "./body.js";
import { bitcastText } from "./conversions.js";
import { imageOperandsOf } from "./image-operands.js";
import { needDerivatives } from "./operations.js";
import type { Texture } from "./resources.js";
import { binaryText, call, callWith, type ExpressionText, LANES, memberText, path } from "./text.js";

/** Undefined if the instruction is not one of these, or has no value. */
export function writeTextureOperation(body: FunctionBody, inst: Inst): ExpressionText | undefined {
  switch (inst.op) {
    case Op.ImageSampleImplicitLod:
    case Op.ImageSampleExplicitLod:
      return new TextureAccess(body, inst).sample();
    case Op.ImageSampleDrefImplicitLod:
    case Op.ImageSampleDrefExplicitLod:
      return new TextureAccess(body, inst).compare();
    case Op.ImageGather:
    case Op.ImageDrefGather:
      return new TextureAccess(body, inst).gather();
    case Op.ImageFetch:
    case Op.ImageRead:
      return new TextureAccess(body, inst).load();
    case Op.ImageQuerySize:
    case Op.ImageQuerySizeLod:
    case Op.ImageQueryLevels:
    case Op.ImageQuerySamples:
      return bitcastText(body.unit, measure(body, inst), Scalar.Uint, inst.type.scalar, inst.type.count);
    default:
      return undefined;
  }
}

function measure(body: FunctionBody, { op, args }: Inst): ExpressionText {
  const texture = body.resources.textureOf(args[0]);
  if (op === Op.ImageQueryLevels) return call("textureNumLevels", texture.name);
  if (op === Op.ImageQuerySamples) return call("textureNumSamples", texture.name);
  const all = call("textureDimensions", texture.name, ...args.slice(1).map((level) => body.value(level)));
  const size = texture.widened ? memberText(all, "x") : all;
  if (!texture.shape.arrayed) return size;
  return call(texture.widened ? "vec2u" : "vec3u", size, call("textureNumLayers", texture.name));
}

export class TextureAccess {
  private readonly texture: Texture;
  /** Of a coordinate, without its layer. */
  private readonly axes: number;
  private readonly bias: Inst | undefined;
  /** The level, or the sample of a multisampled texture. */
  private readonly level: Inst | undefined;
  private readonly gradients: readonly Inst[];
  private readonly offset: Inst | undefined;

  constructor(
    private readonly body: FunctionBody,
    private readonly inst: Inst,
  ) {
    this.texture = body.resources.textureOf(inst.args[0]);
    const { dim } = this.texture.shape;
    this.axes = dim === Dim.Dim1D ? 1 : dim === Dim.Dim3D || dim === Dim.Cube ? 3 : 2;
    const operands = imageOperandsOf(inst);
    if (operands.minLevel) body.unit.refuse("level-of-detail clamp");
    this.offset = operands.offset;
    this.gradients = operands.gradients;
    this.level = operands.level ?? operands.sample;
    this.bias = operands.bias;
  }

  sample(): ExpressionText {
    const { body, texture, level, bias, gradients } = this;
    const isGraded = gradients.length > 0;
    if (!isFloat(this.inst.type.scalar)) body.unit.refuse("sampling of integer textures");
    if (texture.isDepth && (bias || isGraded)) body.unit.refuse("bias or gradient for depth textures");
    if (!level && !isGraded) needDerivatives(body);
    const more = gradients.map((gradient) => this.widen(body.value(gradient)));
    if (bias) more.push(body.value(bias));
    if (level) more.push(texture.isDepth ? call("i32", body.value(level)) : body.value(level));
    const name = level
      ? "textureSampleLevel"
      : bias
        ? "textureSampleBias"
        : isGraded
          ? "textureSampleGrad"
          : "textureSample";
    return this.asColor(this.filter(name, more));
  }

  compare(): ExpressionText {
    const { body, level } = this;
    if ((level && !equals(level, 0)) || this.bias || this.gradients.length > 0) {
      body.unit.refuse("comparison with a level, bias or gradient");
    }
    if (!level) needDerivatives(body);
    return this.filter(level ? "textureSampleCompareLevel" : "textureSampleCompare", [body.value(this.inst.args[2])]);
  }

  gather(): ExpressionText {
    const { body, inst, offset } = this;
    const one = (shift: Inst | undefined): ExpressionText => {
      if (inst.op === Op.ImageDrefGather)
        return this.filter("textureGatherCompare", [body.stable(inst.args[2])], shift);
      return this.filter("textureGather", [], shift, this.texture.isDepth ? [] : [path(String(inst.args[2].value))]);
    };
    if (offset?.type.op !== Op.TypeArray) return one(offset);
    body.stable(inst.args[1]);
    const zero = body.unit.module.constants.null(offset.type.element);
    return callWith(
      body.unit.types.of(inst.type),
      [0, 1, 2, 3].map((i) => memberText(one(offset.args[i] ?? zero), "w")),
    );
  }

  load(): ExpressionText {
    const { body, texture, level } = this;
    const args = this.texelArguments();
    if (texture.isStorage) body.isPinned = true;
    else args.push(level ? body.value(level) : path("0"));
    const texel = this.asColor(callWith("textureLoad", args));
    return this.inst.type.count < 4 ? memberText(texel, LANES.slice(0, this.inst.type.count)) : texel;
  }

  store(): void {
    const { body, texture } = this;
    const texel = this.inst.args[2];
    const { count, scalar } = texel.type;
    const args = this.texelArguments();
    const value = bitcastText(body.unit, body.value(texel), scalar, texture.scalar, count);
    const zeros = new Array<ExpressionText>(4 - count).fill(path("0"));
    args.push(count === 4 ? value : call(body.unit.types.lanes(texture.scalar, 4), value, ...zeros));
    body.statement(`${callWith("textureStore", args).text};`);
  }

  private asColor(texel: ExpressionText): ExpressionText {
    if (!this.texture.isDepth) return texel;
    const parts = [texel, path("0.0"), path("0.0"), path("1.0")];
    return { ...callWith("vec4f", parts), parts };
  }

  /** Adds the second axis that a 1D texture has when it stands as a 2D one. */
  private widen(value: ExpressionText, second = "0"): ExpressionText {
    return this.texture.widened ? call("vec2", value, path(second)) : value;
  }

  /** The position, and the layer if there is one. */
  private coordinate(): [position: ExpressionText, layer: ExpressionText | undefined] {
    const { body, axes } = this;
    const coordinate = this.inst.args[1];
    if (coordinate.type.count === axes) return [body.value(coordinate), undefined];
    const whole = body.stable(coordinate);
    return [
      memberText(whole, LANES.slice(0, axes)),
      this.texture.shape.arrayed ? memberText(whole, LANES[axes]) : undefined,
    ];
  }

  /** The call of a function that takes a sampler. `more` follow the coordinate, and `first` lead. */
  private filter(
    name: string,
    more: ExpressionText[],
    offset = this.offset,
    first: ExpressionText[] = [],
  ): ExpressionText {
    const { body, texture } = this;
    const [position, layer] = this.coordinate();
    const args = [texture.name, body.resources.samplerOf(this.inst.args[0]), this.widen(position, "0.5")];
    if (layer) args.push(call("i32", call("round", layer)));
    args.push(...more);
    if (offset) {
      const texels = this.widen(body.valueAs(offset, Scalar.Int));
      if (isImmediate(offset)) args.push(texels);
      else args[2] = binaryText(args[2], "+", this.asFraction(texels));
    }
    return callWith(name, first.concat(args));
  }

  /** An offset that WGSL cannot take is added to the coordinate. That needs the size of the level that is read. */
  private asFraction(texels: ExpressionText): ExpressionText {
    const { body, level } = this;
    if (!isGather(this.inst.op) && !(level && equals(level, 0))) {
      body.unit.refuse("sampling offsets but constants from -8 to 7");
    }
    const floats = body.unit.types.lanes(Scalar.Float, Math.max(this.axes, 2));
    return binaryText(call(floats, texels), "/", call(floats, call("textureDimensions", this.texture.name)));
  }

  private texelArguments(): ExpressionText[] {
    const { body, offset, texture } = this;
    if (texture.shape.dim === Dim.SubpassData) {
      return [texture.name, call("vec2i", memberText(body.io.builtIn(BuiltIn.FragCoord), "xy"))];
    }
    const [position, layer] = this.coordinate();
    const shifted = offset ? binaryText(position, "+", body.valueAs(offset, this.inst.args[1].type.scalar)) : position;
    return [texture.name, this.widen(shifted), ...(layer ? [layer] : [])];
  }
}

function isImmediate(offset: Inst): boolean {
  return (
    isConstant(offset) && Number(offset.value) >= -8 && Number(offset.value) <= 7 && offset.args.every(isImmediate)
  );
}
