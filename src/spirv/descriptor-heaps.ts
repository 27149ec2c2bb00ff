// Turns the descriptor heaps into those of SPV_EXT_descriptor_heap: one untyped variable for each heap, in place of an
// array of descriptors for each type that is taken from it.
//
// Needs: a legal module, in which each of those arrays is decorated with its heap's built-in.
// Guarantees: no instruction uses the arrays. All resources have one stride, that of the larger of an image's and a
// buffer's descriptor, since an index into HLSL's heap means the same place whatever is taken from it.
import { Scalar } from "../base/scalar.js";
import { BuiltIn, Capability, Decoration, Dim, ImageFormat, Op, StorageClass } from "../grammar/enums.generated.js";
import { isResourceArray } from "../ir/buffers.js";
import type { Builder } from "../ir/builder.js";
import { type InstructionTemplate, NEXT_ARGUMENT } from "../ir/inline.js";
import { Details, Flow, findDecoration, type Inst, NO_ARGS } from "../ir/instruction.js";
import type { Module } from "../ir/module.js";
import type { IrType } from "../ir/types.js";
import { rewrite } from "../ir/visit.js";

type Operands = InstructionTemplate["operands"];

/** The built-in of the heap that a variable is a view of, if it is one. */
export function heapOf(variable: Inst): BuiltIn | undefined {
  return isResourceArray(variable) ? (findDecoration(variable, Decoration.BuiltIn)?.operands[0] as BuiltIn) : undefined;
}

export function useDescriptorHeaps(module: Module): void {
  const heaps = new DescriptorHeaps(module);
  rewrite(module, (inst, builder) => heaps.rewrite(inst, builder));
}

class DescriptorHeaps {
  private readonly variables = new Map<BuiltIn, Inst>();
  private readonly strides = new Map<BuiltIn, Inst>();
  /** The type of the image that each pointer into a heap leads to. */
  private readonly images = new Map<Inst, IrType>();

  constructor(private readonly module: Module) {}

  rewrite(inst: Inst, builder: Builder): Inst {
    const { op, args } = inst;
    const image = op === Op.ImageTexelPointer ? this.images.get(args[0]) : undefined;
    if (image) {
      const operands = [image, NEXT_ARGUMENT, NEXT_ARGUMENT, NEXT_ARGUMENT];
      return this.emit(builder, Op.UntypedImageTexelPointerEXT, this.pointer(StorageClass.Image), operands, args);
    }
    const heap = op === Op.AccessChain ? heapOf(args[0]) : undefined;
    return heap === undefined ? inst : this.element(builder, heap, args);
  }

  /** `view` is indexed by `index`, and a buffer further by `path`. */
  private element(builder: Builder, heap: BuiltIn, [view, index, ...path]: readonly Inst[]): Inst {
    const { types } = this.module;
    const { storage } = view.type;
    const resource = view.type.element.element;
    const isBuffer = storage !== StorageClass.UniformConstant;
    const array = types.inline({
      opcode: Op.TypeRuntimeArray,
      operands: [isBuffer ? this.buffer(storage) : resource],
      size: 0,
    });
    array.decorations = [{ decoration: Decoration.ArrayStrideIdEXT, operands: [this.stride(heap)] }];
    const variable = this.variable(heap, view);
    const operands = [array, NEXT_ARGUMENT, NEXT_ARGUMENT];
    const descriptor = this.emit(builder, Op.UntypedAccessChainKHR, variable.type, operands, [variable, index]);
    if (!isBuffer) {
      this.images.set(descriptor, resource);
      return descriptor;
    }
    const block = this.emit(
      builder,
      Op.BufferPointerEXT,
      types.pointer(resource, storage),
      [NEXT_ARGUMENT],
      [descriptor],
    );
    return path.length === 0 ? block : builder.accessChain([block, ...path]);
  }

  private variable(heap: BuiltIn, view: Inst): Inst {
    let variable = this.variables.get(heap);
    if (variable === undefined) {
      variable = this.module.declare(Op.Variable, this.pointer(StorageClass.UniformConstant), NO_ARGS);
      variable.pos = view.pos;
      variable.details = new Details(view.details?.name);
      variable.details.decorations.push({ decoration: Decoration.BuiltIn, operands: [heap] });
      this.variables.set(heap, variable);
    }
    return variable;
  }

  /** The sizes of descriptors are the driver's, so the stride is a specialization constant. */
  private stride(heap: BuiltIn): Inst {
    const { types } = this.module;
    let stride = this.strides.get(heap);
    if (stride !== undefined) return stride;
    if (heap === BuiltIn.SamplerHeapEXT) stride = this.sizeOf(types.handle(Op.TypeSampler));
    else {
      const shape = {
        dim: Dim.Dim2D,
        depth: 2,
        arrayed: false,
        multisampled: false,
        sampled: 1,
        format: ImageFormat.Unknown,
      };
      const image = this.sizeOf(types.image(types.scalar(Scalar.Float), shape));
      const buffer = this.sizeOf(this.buffer(StorageClass.StorageBuffer));
      const isLarger = this.module.specialized(Op.UGreaterThan, types.scalar(Scalar.Bool), [image, buffer]);
      stride = this.module.specialized(Op.Select, image.type, [isLarger, image, buffer]);
    }
    this.strides.set(heap, stride);
    return stride;
  }

  private sizeOf(descriptor: IrType): Inst {
    const size = this.module.declare(Flow.Inline, this.module.types.scalar(Scalar.Uint), NO_ARGS);
    size.literals = [this.template(Op.ConstantSizeOfEXT, [descriptor])];
    return size;
  }

  private buffer(storage: StorageClass): IrType {
    return this.module.types.inline({ opcode: Op.TypeBufferEXT, operands: [storage], size: 0 });
  }

  private pointer(storage: StorageClass): IrType {
    const type = this.module.types.inline({ opcode: Op.TypeUntypedPointerKHR, operands: [storage], size: 0 });
    type.storage = storage;
    return type;
  }

  private emit(builder: Builder, opcode: Op, type: IrType, operands: Operands, args: Inst[]): Inst {
    return builder.emit(Flow.Inline, type, args, [this.template(opcode, operands)]);
  }

  private template(opcode: Op, operands: Operands): number {
    const capabilities = [Capability.UntypedPointersKHR, Capability.DescriptorHeapEXT];
    return this.module.addTemplate({ set: null, opcode, operands, capabilities, extensions: [] });
  }
}
