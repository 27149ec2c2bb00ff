// Generates the module of glslang's `-Od`. Ids are given in order of creation, and the `-H` listing shows them, so this
// generator makes the same instructions, types and constants as glslang, in the same order, even where they are unused.
import { fit } from "../base/arithmetic.js";
import { Operator } from "../base/operator.js";
import { isFloat } from "../base/scalar.js";
import type { Session } from "../base/session.js";
import type { ResourceBindings } from "../bind/bindings.js";
import { compoundValue, writeAndGet } from "../generate/assignments.js";
import { matrixOfScalars, scalarsOf } from "../generate/constructors.js";
import { decorated } from "../generate/decorations.js";
import { generateSelect } from "../generate/expressions.js";
import { generateModule } from "../generate/generate.js";
import { Generator } from "../generate/generator.js";
import { hasRows } from "../generate/matrices.js";
import { placeOf } from "../generate/places.js";
import { Decoration, Op } from "../grammar/enums.generated.js";
import { expandCopy } from "../ir/copy.js";
import type { Decorated, Inst } from "../ir/instruction.js";
import type { Module } from "../ir/module.js";
import type { IrType } from "../ir/types.js";
import { hasEffects } from "../tree/build.js";
import { isInlineFunction } from "../tree/inline-spirv.js";
import { Kind, type Node, type NodeOf } from "../tree/nodes.js";
import type { LoweredShader } from "../tree/shader.js";
import { type Field, type Type, TypeKind } from "../tree/types.js";
import { generateRawCall, RawFunctions } from "./calls.js";
import { RawBufferTypes, RawConstants, RawGlobals } from "./declarations.js";
import { generateRawImageAccess } from "./images.js";
import { RawMemory } from "./memory.js";

export function generateRaw(shader: LoweredShader, bindings: ResourceBindings, session: Session): Module {
  return generateModule(new RawGenerator(shader, bindings, session));
}

export class RawGenerator extends Generator {
  override readonly buffers: RawBufferTypes = new RawBufferTypes(this);
  override readonly values: RawConstants = new RawConstants(this);
  override readonly globals: RawGlobals = new RawGlobals(this);
  override readonly functions: RawFunctions = new RawFunctions(this);
  override readonly memory: RawMemory = new RawMemory(this);

  /** Unreachable code is not written, but it takes ids and declares what it uses. */
  override get skipsCode(): boolean {
    return false;
  }

  /** The block after a jump takes an id for its label. */
  override endWithJump(): void {
    super.endWithJump();
    this.module.newId();
  }

  protected override evaluate(node: Node): Inst {
    if (node.kind === Kind.Call && !isInlineFunction(node.data)) return generateRawCall(this, node);
    if (node.kind === Kind.Method) return generateRawImageAccess(this, node) ?? super.evaluate(node);
    if (node.kind === Kind.Assign && node.data !== Operator.None) return this.assignCompound(node);
    if (node.kind === Kind.Select && isMix(node)) {
      return generateSelect(this, node.type, this.valuesOf(node.operands.toReversed()).reverse());
    }
    return super.evaluate(node);
  }

  /** The load and the store each have an access chain. */
  private assignCompound(node: NodeOf<Kind.Assign>): Inst {
    const place = placeOf(this, node.operands[0], true);
    const value = compoundValue(this, place, node);
    place.pointer = null;
    return writeAndGet(this, place, value);
  }

  /** No pass follows that would expand a CopyLogical for the targets that lack it. */
  override adapt(value: Inst, type: IrType): Inst {
    return expandCopy(this, value, type);
  }

  /** The parts are taken apart into scalars, unless they are the whole, or one row repeated. */
  override compose(type: Type, parts: Inst[]): Inst {
    const result = this.type(type);
    const [first] = parts;
    if (!hasRows(type))
      return first.type === result ? first : this.construct(result, scalarsOf(this, parts, result.count));
    const row = result.element;
    if (parts.length === result.count && first.type === row && parts.every((part) => part === first)) {
      return this.construct(result, parts);
    }
    // glslang starts from the identity matrix, whose constants stay declared.
    for (const value of [1, 0]) this.constants.scalar(row.element, fit(value, row.scalar));
    return matrixOfScalars(this, result, parts);
  }

  /** Integer operations on specialization constants are declarations, done when the pipeline is made. */
  override binary(op: Op, type: IrType, left: Inst, right: Inst): Inst {
    if (!isSpecialization(left, right)) return super.binary(op, type, left, right);
    const inst = this.module.declare(Op.SpecConstantOp, type, [left, right]);
    inst.literals = [op];
    return inst;
  }

  /** A local here may be a parameter's copy of shared memory, which a legalizer will remove. */
  override isThreadLocal(): boolean {
    return false;
  }

  override memberDecorations(field: Field, shared: readonly Decorated[]): readonly Decorated[] {
    const list = super.memberDecorations(field, shared);
    const { semantic } = field.traits;
    if (!semantic || !this.settings.dialect.code.reflectionDecorations) return list;
    return list.concat(decorated(Decoration.UserSemantic, semantic.text.toUpperCase()));
  }
}

/** A component-wise choice is GLSL's `mix`, whose operands are in the opposite order. Only pure ones may be reordered. */
function isMix(node: NodeOf<Kind.Select>): boolean {
  return (
    !node.data.lazy && node.type.kind !== TypeKind.Void && node.operands[0].type.components > 1 && !hasEffects(node)
  );
}

function isSpecialization(left: Inst, right: Inst): boolean {
  const isSpecial = (inst: Inst): boolean => inst.op === Op.SpecConstant || inst.op === Op.SpecConstantOp;
  const isKnown = (inst: Inst): boolean => inst.op === Op.Constant || isSpecial(inst);
  return !isFloat(left.type.scalar) && isKnown(left) && isKnown(right) && (isSpecial(left) || isSpecial(right));
}
