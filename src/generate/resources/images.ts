// The instructions that sample, gather, read and write images.

import { Operator } from "../../base/operator.js";
import { Scalar } from "../../base/scalar.js";
import { ExecutionMode, ImageOperands, Op } from "../../grammar/enums.generated.js";
import { isConstant } from "../../ir/constants.js";
import { type Inst, NO_LITERALS } from "../../ir/instruction.js";
import type { IrType, Member } from "../../ir/types.js";
import { IMAGE_FORMATS } from "../../tree/image-formats.js";
import { MethodOp, OptionalOperand } from "../../tree/methods.js";
import type { Kind, Node, NodeOf } from "../../tree/nodes.js";
import { objectOf } from "../../tree/objects.js";
import type { EntryPoint } from "../../tree/shader.js";
import { scalarOrVector, type Type, TypeKind } from "../../tree/types.js";
import type { Generator } from "../generator.js";
import * as messages from "../intrinsics/messages.js";

const SPARSE_FORMS: ReadonlyMap<Op, Op> = new Map([
  [Op.ImageSampleImplicitLod, Op.ImageSparseSampleImplicitLod],
  [Op.ImageSampleExplicitLod, Op.ImageSparseSampleExplicitLod],
  [Op.ImageSampleDrefImplicitLod, Op.ImageSparseSampleDrefImplicitLod],
  [Op.ImageSampleDrefExplicitLod, Op.ImageSparseSampleDrefExplicitLod],
  [Op.ImageFetch, Op.ImageSparseFetch],
  [Op.ImageGather, Op.ImageSparseGather],
  [Op.ImageDrefGather, Op.ImageSparseDrefGather],
  [Op.ImageRead, Op.ImageSparseRead],
]);

/** The evaluated operands of one image instruction. */
export class ImageAccess {
  readonly image: Inst;
  coordinate: Inst;
  readonly compare: Inst | null;
  level: Inst | null;
  readonly ddx: Inst | null;
  readonly ddy: Inst | null;
  readonly sample: Inst | null;
  offset: Inst | null;
  offsets: Inst | null;
  bias: Inst | null;
  readonly component: Inst | null;
  clamp: Inst | null;
  /** Where the residency code goes. */
  readonly status: Node | null;
  private next = 1;

  constructor(
    private readonly generator: Generator,
    private readonly node: NodeOf<Kind.Method>,
  ) {
    const { op, optionals } = node.data;
    this.image =
      op === MethodOp.Sample || op === MethodOp.Gather
        ? generator.value(node.operands[0])
        : imageOf(generator, node.operands[0]);
    // A subpass input is read at the pixel itself.
    this.coordinate =
      op === MethodOp.SubpassLoad
        ? generator.constants.splat(generator.types.vector(generator.constants.int(0).type, 2), 0)
        : generator.value(node.operands[this.next++]);
    const compare = optionals & OptionalOperand.Packed ? null : this.take(OptionalOperand.Compare);
    this.level = this.take(OptionalOperand.Level);
    this.ddx = this.take(OptionalOperand.Gradients);
    this.ddy = this.take(OptionalOperand.Gradients);
    this.sample = this.take(OptionalOperand.Sample);
    this.offset = this.take(OptionalOperand.Offset);
    this.offsets = this.take(OptionalOperand.Offsets);
    this.bias = this.take(OptionalOperand.Bias);
    this.component = this.take(OptionalOperand.Component);
    this.clamp = this.take(OptionalOperand.Clamp);
    this.status = optionals & OptionalOperand.Status ? node.operands[this.next] : null;
    this.compare =
      optionals & OptionalOperand.Packed ? generator.extract(this.coordinate, this.coordinate.type.count - 1) : compare;
  }

  get hasExplicitLevel(): boolean {
    return this.level !== null || this.ddx !== null;
  }

  /** The instruction `op`, or its sparse form if a status is wanted. `third` follows the coordinate. */
  emit(op: Op, type: IrType, third: Inst | null = null): Inst {
    const { generator, status } = this;
    const args = third ? [this.image, this.coordinate, third] : [this.image, this.coordinate];
    const mask = this.appendOptions(args);
    const literals = mask ? [mask] : NO_LITERALS;
    if (!status) return generator.emit(op, type, args, literals);
    const members = [plainMember("code", generator.types.scalar(Scalar.Uint)), plainMember("texel", type)];
    const sparseOp = SPARSE_FORMS.get(op);
    if (sparseOp === undefined) throw new Error("an image instruction has no sparse form");
    const result = generator.emit(sparseOp, generator.types.struct("SparseResidency", members), args, literals);
    generator.store(status, generator.extract(result, 0));
    return generator.extract(result, 1);
  }

  /** Reads four components, and makes the node's value of them. */
  read(op: Op): Inst {
    const { generator } = this;
    return elementOf(generator, this.emit(op, generator.types.vector(componentType(this.image), 4)), this.node.type, {
      next: 0,
    });
  }

  private appendOptions(args: Inst[]): ImageOperands {
    const { offset } = this;
    return (
      option(args, this.bias, ImageOperands.Bias) |
      option(args, this.level, ImageOperands.Lod) |
      option(args, this.ddx, ImageOperands.Grad) |
      option(args, this.ddy, ImageOperands.Grad) |
      option(args, offset, offset && isConstant(offset) ? ImageOperands.ConstOffset : ImageOperands.Offset) |
      option(args, this.offsets, ImageOperands.ConstOffsets) |
      option(args, this.sample, ImageOperands.Sample) |
      option(args, this.clamp, ImageOperands.MinLod)
    );
  }

  private take(part: OptionalOperand): Inst | null {
    return this.node.data.optionals & part ? this.generator.value(this.node.operands[this.next++]) : null;
  }
}

function option(args: Inst[], value: Inst | null, bit: ImageOperands): ImageOperands {
  if (!value) return ImageOperands.None;
  args.push(value);
  return bit;
}

function plainMember(name: string, type: IrType): Member {
  return { name, type, offset: undefined, matrixStride: 0, rowMajor: false, decorations: [] };
}

/** The image that an image or a combined image sampler holds. */
export function imageOf(generator: Generator, node: Node): Inst {
  const value = generator.value(node);
  return value.type.op === Op.TypeSampledImage ? generator.emit(Op.Image, value.type.element, [value]) : value;
}

const componentType = (image: Inst): IrType =>
  image.type.op === Op.TypeSampledImage ? image.type.element.element : image.type.element;

/** The operands of a sample. A stage without derivatives reads the level that the bias names, or else level 0. */
export function sampleAccess(generator: Generator, node: NodeOf<Kind.Method>): ImageAccess {
  const access = new ImageAccess(generator, node);
  if (!access.level && !access.ddx && !generator.shader.entryPoints.some(hasDerivatives)) {
    const isGrouped = generator.shader.entryPoints.some(({ modes }) =>
      modes.some(({ mode }) => mode === ExecutionMode.LocalSize),
    );
    if (isGrouped && generator.settings.dialect.resources.computeDerivatives)
      generator.session.diagnostics.report(messages.noQuads, node.pos);
    access.level = access.bias ?? generator.constants.float(0);
    access.bias = access.clamp = null;
  }
  return access;
}

export function generateSample(generator: Generator, node: NodeOf<Kind.Method>): Inst {
  const access = sampleAccess(generator, node);
  if (access.compare) return generator.convert(sampleAndCompare(access, componentType(access.image)), node.type);
  return access.read(access.hasExplicitLevel ? Op.ImageSampleExplicitLod : Op.ImageSampleImplicitLod);
}

export function sampleAndCompare(access: ImageAccess, type: IrType): Inst {
  const op = access.hasExplicitLevel ? Op.ImageSampleDrefExplicitLod : Op.ImageSampleDrefImplicitLod;
  return access.emit(op, type, access.compare);
}

function hasDerivatives(entry: EntryPoint): boolean {
  if (entry.stage === "pixel") return true;
  return entry.modes.some(
    ({ mode }) => mode === ExecutionMode.DerivativeGroupQuadsKHR || mode === ExecutionMode.DerivativeGroupLinearKHR,
  );
}

export function generateGather(generator: Generator, node: NodeOf<Kind.Method>): Inst {
  const access = new ImageAccess(generator, node);
  const { offsets } = access;
  if (!offsets || isConstant(offsets)) return gather(generator, access, node.type);
  // Only a single offset may vary, so each texel comes from a gather of its own.
  access.offsets = null;
  const texels: Inst[] = [];
  for (let i = 0; i < 4; i++) {
    access.offset = generator.extract(offsets, i);
    texels.push(generator.extract(gather(generator, access, node.type), i));
  }
  return generator.construct(generator.type(node.type), texels);
}

export function gather(generator: Generator, access: ImageAccess, type: Type): Inst {
  const third = access.compare ?? access.component ?? generator.constants.int(0);
  return access.emit(access.compare ? Op.ImageDrefGather : Op.ImageGather, generator.type(type), third);
}

export function generateLoad(generator: Generator, node: NodeOf<Kind.Method>): Inst {
  const access = new ImageAccess(generator, node);
  const { offset, coordinate } = access;
  if (offset && !isConstant(offset)) {
    // Vulkan takes a varying offset only in a gather.
    const shift = generator.convert(widen(generator, offset, coordinate.type.count), node.operands[1].type);
    access.coordinate = generator.operate(Operator.Add, coordinate, shift);
    access.offset = null;
  }
  return readTexel(access);
}

export function readTexel(access: ImageAccess): Inst {
  return access.read(access.image.type.image?.sampled === 2 ? Op.ImageRead : Op.ImageFetch);
}

/** An element of any type, from the lanes of `texel` that start at `lanes.next`. */
function elementOf(generator: Generator, texel: Inst, type: Type, lanes: { next: number }): Inst {
  if (type.kind === TypeKind.Vector && type.columns === 4) return generator.convert(texel, type);
  const optionals: Inst[] = [];
  if (type.kind === TypeKind.Struct) {
    for (const field of type.fields) optionals.push(elementOf(generator, texel, field.type, lanes));
  } else if (type.kind === TypeKind.Array) {
    for (let i = 0; i < type.length; i++) optionals.push(elementOf(generator, texel, type.element, lanes));
  } else if (type.rows > 1 && type.columns > 1) {
    for (let i = 0; i < type.rows; i++)
      optionals.push(elementOf(generator, texel, scalarOrVector(type.scalar, type.columns), lanes));
  } else {
    const vector = generator.types.vector(texel.type.element, type.components);
    for (let i = 0; i < type.components; i++) optionals.push(generator.extract(texel, lanes.next++));
    return generator.convert(generator.construct(vector, optionals), type);
  }
  return generator.emit(Op.CompositeConstruct, generator.type(type), optionals);
}

/** Adds lanes of zero until there are `count`. */
function widen(generator: Generator, value: Inst, count: number): Inst {
  if (value.type.count >= count) return value;
  const optionals = [value];
  for (let i = value.type.count; i < count; i++) optionals.push(generator.constants.scalar(value.type.element, 0));
  return generator.construct(generator.types.vector(value.type.element, count), optionals);
}

export function generateWrite(generator: Generator, node: NodeOf<Kind.Method>): Inst {
  const access = new ImageAccess(generator, node);
  const value = generator.value(node.operands[node.operands.length - 1]);
  return writeTexel(
    generator,
    access,
    widen(generator, value, IMAGE_FORMATS[objectOf(node.operands[0].type).format].components),
  );
}

export function writeTexel(generator: Generator, { image, coordinate, sample }: ImageAccess, texel: Inst): Inst {
  const args = [image, coordinate, texel];
  return generator.effect(Op.ImageWrite, args, sample ? [option(args, sample, ImageOperands.Sample)] : NO_LITERALS);
}
