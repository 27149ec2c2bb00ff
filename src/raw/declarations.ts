// The constants, buffer types and global variables that glslang declares.
import { fit } from "../base/arithmetic.js";
import { Modifier } from "../base/modifier.js";
import { Scalar } from "../base/scalar.js";
import { type Layout, LayoutForm } from "../bind/layout.js";
import { BlockAccess, BufferTypes } from "../generate/buffer-types.js";
import { ConstantValues } from "../generate/constants.js";
import { decorated } from "../generate/decorations.js";
import { Globals } from "../generate/globals.js";
import { arrayType } from "../generate/specialized-lengths.js";
import { Decoration, Op } from "../grammar/enums.generated.js";
import { type Decorated, type Inst, NO_ARGS } from "../ir/instruction.js";
import type { IrType } from "../ir/types.js";
import { Variable } from "../tree/declarations.js";
import type { ObjectInfo } from "../tree/objects.js";
import { STRING, UNSIZED } from "../tree/types.js";

export class RawConstants extends ConstantValues {
  protected override isNull(): boolean {
    return false;
  }

  /** An `int` is compared with an unsigned zero. */
  override zero(type: IrType): Inst {
    return super.zero(type.scalar === Scalar.Int ? this.generator.shaped(Scalar.Uint, type) : type);
  }

  /** A `uint` is stepped by a signed one. */
  override step(scalar: Scalar): Inst {
    return super.step(scalar === Scalar.Uint ? Scalar.Int : scalar);
  }

  /** Both scalars are declared before either vector. */
  override fromBools(type: IrType): readonly [Inst, Inst] {
    for (const value of [0, 1]) this.generator.constants.scalar(type.element, fit(value, type.scalar));
    return super.fromBools(type);
  }

  override undefined(type: IrType): Inst {
    return this.generator.emit(Op.Undef, type, NO_ARGS);
  }

  override widen(scalar: Inst, count: number): Inst {
    return this.generator.splat(scalar, count);
  }

  /** The id after the first format string is left free, for the import of `printf`'s instruction set. */
  override text(text: string): Inst {
    const { module } = this.generator;
    const inst = super.text(text);
    if (module.declarations.find(({ op }) => op === Op.String) === inst) module.newId();
    return inst;
  }

  override inMemory(value: Inst): Inst {
    return this.inLocal(value);
  }
}

export class RawBufferTypes extends BufferTypes {
  /** Coherence is on the block's members too. */
  protected override accessOf(info: ObjectInfo, modifiers: Modifier): BlockAccess {
    const access = super.accessOf(info, modifiers);
    return modifiers & Modifier.GloballyCoherent ? access | BlockAccess.Coherent : access;
  }

  /** Each use of an array declares its type anew. */
  override of(layout: Layout): IrType {
    if (layout.form !== LayoutForm.Array) return super.of(layout);
    const { types } = this.generator;
    const { type, stride } = layout;
    const element = this.of(layout.element);
    if (type.specialized) return arrayType(this.generator, type, element, stride);
    return type.length === UNSIZED
      ? types.runtimeArray(element, stride, true)
      : types.array(element, type.length, stride, true);
  }
}

export class RawGlobals extends Globals {
  override finish(): void {
    super.finish();
    for (const { details } of this.generator.module.globals) {
      if (details) details.decorations = details.decorations.map(withUpperCaseSemantic);
    }
  }

  protected override declareUnused(): void {
    for (const variable of this.generator.shader.declarations) {
      if (variable instanceof Variable && variable.type !== STRING) this.get(variable);
    }
  }
}

function withUpperCaseSemantic(given: Decorated): Decorated {
  const { decoration, operands } = given;
  return decoration === Decoration.UserSemantic ? decorated(decoration, String(operands[0]).toUpperCase()) : given;
}
