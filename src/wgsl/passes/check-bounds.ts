// In Direct3D an access out of range reads 0 and writes nothing. WebGPU may clamp the index instead.
// Needs: no arrays of resources, and typed buffers as storage buffers. Buffers are not yet viewed as words, so an
// element is in range or out of it as a whole.
// Guarantees: every access to an element of an array or a texel is under a check, unless it is known to be in range.

import { remember } from "../../base/maps.js";
import { bitsOf, isSigned, Scalar } from "../../base/scalar.js";
import { Dim, ExecutionMode, Op } from "../../grammar/enums.generated.js";
import { Builder } from "../../ir/builder.js";
import { isScalarOrVector } from "../../ir/copy.js";
import { Block, Details, Flow, type Inst } from "../../ir/instruction.js";
import type { IrFunction, Module } from "../../ir/module.js";
import { partType } from "../../ir/types.js";
import { equals, zeroOf } from "../../passes/draft/values.js";
import { imageOperandsOf } from "../image-operands.js";
import { Guards } from "./guards.js";
import { baseOf, hasInstruction, indicesOf, isAtomic } from "./queries.js";
import { Ranges } from "./ranges.js";
import { countUses } from "./usage.js";

export function checkBounds(module: Module): void {
  if (!hasInstruction(module, mayBeOutOfRange)) return;
  for (const func of module.functions) {
    // A check would keep alive the dead reads that earlier passes leave.
    countUses(func);
    new BoundsChecker(module, func).run();
  }
}

const accessesTexel = ({ op }: Inst): boolean => op === Op.ImageFetch || op === Op.ImageRead || op === Op.ImageWrite;

function mayBeOutOfRange(inst: Inst): boolean {
  if (inst.op !== Op.AccessChain) return accessesTexel(inst);
  let type = inst.args[0].type.element;
  for (const index of inst.args.slice(1)) {
    if (type.op === Op.TypeArray || type.op === Op.TypeRuntimeArray) return true;
    type = partType(type, Number(index.value));
  }
  return false;
}

function fixedGroupSize(module: Module, func: IrFunction): number[] | undefined {
  const modes = module.entryPoints.find((entry) => entry.func === func)?.modes;
  const size = modes?.find(({ mode }) => mode === ExecutionMode.LocalSize)?.operands;
  return size?.every((axis) => typeof axis === "number") ? [...size] : undefined;
}

const fallsOut = (arm: Block, construct: Inst): boolean => arm.insts.at(-1)?.target === construct;

class BoundsChecker {
  private readonly builder: Builder;
  private readonly guards: Guards;
  private readonly ranges: Ranges;
  private readonly replacements = new Map<Inst, Inst>();
  /** The lengths of buffers, which are measured once, at the start of the function. */
  private readonly lengths = new Map<Inst, Inst>();
  private readonly prologue = new Block(0);
  /** The instructions of the checks in the current block, by opcode and operands, so that each is made once. */
  private made = new Map<string, Inst>();

  constructor(
    module: Module,
    private readonly func: IrFunction,
  ) {
    this.builder = new Builder(module, func.body, func.variables);
    this.guards = new Guards(this.builder);
    this.ranges = new Ranges(fixedGroupSize(module, func));
  }

  run(): void {
    this.block(this.func.body, undefined);
    this.func.body.insts = this.prologue.insts.concat(this.func.body.insts);
  }

  /** `loop` is given if the block is its body. */
  private block(block: Block, loop: Inst | undefined): void {
    const { builder, ranges, replacements, made } = this;
    const { insts } = block;
    let isEveryIteration = true;
    block.insts = [];
    this.made = new Map();
    for (const inst of insts) {
      if (inst.args.some((arg) => replacements.has(arg))) inst.args = inst.args.map((a) => replacements.get(a) ?? a);
      builder.block = block;
      builder.pos = inst.pos;
      const inRange = this.conditionFor(inst);
      if (inRange) this.guard(inst, inRange);
      else block.insts.push(inst);
      ranges.note(inst);
      if (inst.blocks.length > 0) {
        this.construct(inst);
        isEveryIteration = false;
      } else if (inst.op === Flow.ExitUnless) {
        ranges.assume(inst.args[0], true);
        if (loop && isEveryIteration) ranges.boundInductionVariables(loop);
      }
    }
    this.made = made;
  }

  private construct(inst: Inst): void {
    const { ranges } = this;
    const { op, blocks, args } = inst;
    blocks.forEach((block, i) => {
      ranges.scoped(() => {
        if (op === Flow.If) ranges.assume(args[0], i === 0);
        this.block(block, op === Flow.Loop && i === 0 ? inst : undefined);
      });
    });
    if (op === Flow.If && fallsOut(blocks[0], inst) !== fallsOut(blocks[1], inst)) {
      ranges.assume(args[0], fallsOut(blocks[0], inst));
    }
  }

  /** A read out of range does no harm in WebGPU, so it is made anyway and its value is dropped. */
  private guard(inst: Inst, inRange: Inst): void {
    const { builder } = this;
    const isRead = inst.op === Op.Load || inst.op === Op.ImageFetch || inst.op === Op.ImageRead;
    let value: Inst | null;
    if (isRead && isScalarOrVector(inst.type)) {
      builder.block.insts.push(inst);
      value = builder.emit(Op.Select, inst.type, [inRange, inst, zeroOf(builder.constants, inst.type)]);
    } else value = this.guards.run(inRange, inst);
    if (!value) return;
    value.details = inst.details;
    inst.details = null;
    this.replacements.set(inst, value);
  }

  /** Undefined if the instruction needs no check. */
  private conditionFor(inst: Inst): Inst | undefined {
    const { op, args } = inst;
    if (accessesTexel(inst)) return this.texelCondition(inst);
    const isAccess = op === Op.Load || op === Op.Store || isAtomic(inst);
    return isAccess && args[0].op !== Op.Variable ? this.elementCondition(args[0]) : undefined;
  }

  private elementCondition(pointer: Inst): Inst | undefined {
    const { ranges } = this;
    const base = baseOf(pointer);
    let type = base.type.element;
    let condition: Inst | undefined;
    for (const index of indicesOf(pointer)) {
      if (type.op === Op.TypeArray && !ranges.isBelow(index, type.count)) {
        condition = this.both(condition, this.below(index, this.builder.constants.uint(type.count)));
      }
      // WebGPU will not bind a buffer without room for one element.
      if (type.op === Op.TypeRuntimeArray && !ranges.isBelow(index, 1) && !ranges.isBelowLengthOf(index, base)) {
        condition = this.both(condition, this.below(index, this.lengthOf(base)));
      }
      type = partType(type, Number(index.value));
    }
    return condition;
  }

  private texelCondition(inst: Inst): Inst | undefined {
    const { builder } = this;
    const [image, coordinate] = inst.args;
    if (image.type.image?.dim === Dim.SubpassData) return undefined;
    const { offset, level, sample } = imageOperandsOf(inst);
    const uint = builder.types.scalar(Scalar.Uint);
    const mip = level && !equals(level, 0) ? level : undefined;
    // Every texture has a first texel.
    if (equals(coordinate, 0) && !offset && !mip && !sample) return undefined;
    const texel = offset ? builder.emit(Op.IAdd, coordinate.type, [coordinate, offset]) : coordinate;
    const sizeType = builder.shaped(Scalar.Uint, coordinate.type);
    const size = builder.emit(mip ? Op.ImageQuerySizeLod : Op.ImageQuerySize, sizeType, mip ? [image, mip] : [image]);
    let condition = builder.emit(Op.ULessThan, builder.shaped(Scalar.Bool, sizeType), [texel, size]);
    if (sizeType.count > 1) condition = this.test(Op.All, [condition]);
    if (mip) condition = this.both(condition, this.below(mip, builder.emit(Op.ImageQueryLevels, uint, [image])));
    if (sample && !equals(sample, 0)) {
      condition = this.both(condition, this.below(sample, builder.emit(Op.ImageQuerySamples, uint, [image])));
    }
    return condition;
  }

  /** The run-time array is the last member of its buffer. */
  private lengthOf(buffer: Inst): Inst {
    const known = this.lengths.get(buffer);
    if (known) return known;
    const builder = new Builder(this.builder.module, this.prologue, this.func.variables);
    builder.pos = this.builder.pos;
    const uint = builder.types.scalar(Scalar.Uint);
    const length = builder.emit(Op.ArrayLength, uint, [buffer], [buffer.type.element.count - 1]);
    length.details = new Details(`${buffer.details?.name ?? "buffer"}_length`);
    return remember(this.lengths, buffer, length);
  }

  /** A negative index is a large one when it is taken as unsigned. */
  private below(index: Inst, count: Inst): Inst {
    const { scalar } = index.type;
    const widen = isSigned(scalar) ? Op.SConvert : Op.UConvert;
    return this.test(Op.ULessThan, [
      bitsOf(scalar) === 32 ? index : this.builder.emit(widen, count.type, [index]),
      count,
    ]);
  }

  private both(first: Inst | undefined, second: Inst): Inst {
    return first ? this.test(Op.LogicalAnd, [first, second]) : second;
  }

  private test(op: Op, args: Inst[]): Inst {
    const key = `${op} ${args.map(({ id }) => id).join()}`;
    const known = this.made.get(key);
    if (known?.args.every((arg, i) => arg === args[i])) return known;
    return remember(this.made, key, this.builder.emit(op, this.builder.types.scalar(Scalar.Bool), args));
  }
}
