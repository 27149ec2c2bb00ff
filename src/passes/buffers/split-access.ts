// Rewrites the accesses to blocks whose types have been split. Access chains are only noted, and each load, store or
// atomic operation then follows its whole path through the split type.
// Needs: legal IR, in which the root of every pointer into a buffer is known.
import { error } from "../../base/diagnostics.js";
import { bitsOf, Scalar } from "../../base/scalar.js";
import type { Session } from "../../base/session.js";
import { Op, StorageClass } from "../../grammar/enums.generated.js";
import type { Builder } from "../../ir/builder.js";
import { LONGEST_EXPANDED_ARRAY } from "../../ir/copy.js";
import { type Inst, InstFlag } from "../../ir/instruction.js";
import type { Module } from "../../ir/module.js";
import { type IrType, partType } from "../../ir/types.js";
import { rewrite } from "../../ir/visit.js";
import { alignmentOf, type OffsetRules } from "./offset-rules.js";
import type { Split } from "./split-types.js";

const messages = {
  splitReference: error(
    "split-buffer-reference",
    () => "this value is stored in parts to keep its offsets, so it has no one address; pass -fvk-use-scalar-layout",
  ),
};

/** What a pointer meant before its block was split. */
interface Reference {
  readonly split: Split;
  /** A pointer and indices, which lead to what `split` describes in the new type. */
  readonly chain: readonly Inst[];
  /** The indices that are left, in the old type. */
  readonly path: readonly Inst[];
  readonly flags: InstFlag;
}

/** What is done at the end of a path. */
interface Operation {
  readonly inst: Inst;
  /** The type at the end of the path, and the value to store there, if any. */
  readonly type: IrType;
  readonly value: Inst | null;
  /** Which of the instruction's arguments is the pointer. */
  readonly at: number;
}

/** `splitOf` tells how a variable or a device address stores its block, or undefined if that is unchanged. */
export function rewriteSplitAccesses(
  module: Module,
  session: Session,
  splitOf: (pointer: Inst) => Split | undefined,
): void {
  const references = new Map<Inst, Reference>();
  const referenceOf = (pointer: Inst): Reference | undefined => {
    if (pointer.type.op !== Op.TypePointer) return undefined;
    const known = references.get(pointer);
    const split = known ? undefined : splitOf(pointer);
    return split ? { split, chain: [pointer], path: [], flags: InstFlag.None } : known;
  };
  rewrite(module, (inst, builder) => {
    const { op, args } = inst;
    const at = args.findIndex((arg, i) => (i === 0 && dereferences(inst) ? referenceOf(arg) : references.has(arg)));
    const reference = at < 0 ? undefined : referenceOf(args[at]);
    if (!reference) return inst;
    if (op === Op.AccessChain || op === Op.CopyObject) {
      const path = [...reference.path, ...args.slice(1)];
      references.set(inst, { ...reference, path, flags: reference.flags | inst.flags });
      return null;
    }
    const value = op === Op.Store ? args[1] : null;
    return new Accessor(builder, session).access(reference, { inst, type: value?.type ?? inst.type, value, at });
  });
}

/** A device address is also a value, which may be copied, compared or stored without a look at its pointee. */
function dereferences({ op, args }: Inst): boolean {
  if (args[0].type.storage !== StorageClass.PhysicalStorageBuffer) return true;
  return op === Op.AccessChain || op === Op.Load || op === Op.Store;
}

const SCALAR_RULES: OffsetRules = { layout: "scalar", isUniform: false, padsMatrices: false };

class Accessor {
  constructor(
    private readonly builder: Builder,
    private readonly session: Session,
  ) {}

  access(reference: Reference, operation: Operation): Inst | null {
    const { split, chain, path } = reference;
    const into = (inner: Split, rest: readonly Inst[], ...steps: Inst[]): Inst | null =>
      this.access({ split: inner, chain: [...chain, ...steps], path: rest, flags: reference.flags }, operation);
    if (split.kind === "member") return into(split.value, path, this.builder.constants.uint(split.index));
    if (split.kind === "whole") return this.apply(reference, operation);
    if (path.length < (split.kind === "transposed" ? 2 : 1)) return this.byParts(reference, operation);
    const [index, ...rest] = path;
    switch (split.kind) {
      case "array":
        return into(split.element, rest, index);
      case "transposed":
        return into(split.matrix, [rest[0], index]);
      case "peeled":
        return this.choose(
          index,
          split.lastIndex,
          () => into(split.last, rest),
          () => into(split.others, path),
        );
      case "parts": {
        const { parts } = split;
        if (index.op === Op.Constant) return into(parts[Number(index.value)] ?? parts[0], rest);
        const from = (i: number): Inst | null =>
          i === 0
            ? into(parts[0], rest)
            : this.choose(
                index,
                i,
                () => into(parts[i], rest),
                () => from(i - 1),
              );
        return from(parts.length - 1);
      }
    }
  }

  private choose(index: Inst, wanted: number, then: () => Inst | null, otherwise: () => Inst | null): Inst | null {
    if (index.op === Op.Constant) return Number(index.value) === wanted ? then() : otherwise();
    const { builder } = this;
    const { constants, types } = builder;
    const constant = constants.scalar(index.type, bitsOf(index.type.scalar) === 64 ? BigInt(wanted) : wanted);
    return builder.branch(builder.emit(Op.IEqual, types.scalar(Scalar.Bool), [index, constant]), then, otherwise);
  }

  private apply({ chain, path, flags }: Reference, { inst, type, value, at }: Operation): Inst | null {
    const { builder } = this;
    const pointer = chain.length + path.length > 1 ? builder.accessChain([...chain, ...path]) : chain[0];
    if (pointer !== chain[0]) pointer.flags = flags;
    const args = value ? [pointer, value] : inst.args.with(at, pointer);
    const literals = literalsFor(inst, pointer);
    const hasResult = inst.type !== builder.types.void;
    const copy = hasResult ? builder.emit(inst.op, type, args, literals) : builder.effect(inst.op, args, literals);
    copy.flags = inst.flags;
    copy.details = inst.details;
    return hasResult ? copy : null;
  }

  /** The path ends at a value that is not stored whole. */
  private byParts(reference: Reference, operation: Operation): Inst | null {
    const { builder } = this;
    const { inst, type, value } = operation;
    // The unsized array is the one member of its block, before and after.
    if (inst.op === Op.ArrayLength) return this.apply(reference, operation);
    if (inst.op !== Op.Load && inst.op !== Op.Store) {
      this.session.diagnostics.abort(messages.splitReference, inst.pos);
    }
    const part = (index: Inst, stored: Inst | null): Inst | null =>
      this.access(
        { ...reference, path: [...reference.path, index] },
        { ...operation, type: partType(type, Number(index.value)), value: stored },
      );
    if (type.op === Op.TypeArray && type.count > LONGEST_EXPANDED_ARRAY) return this.byLoop(type, value, part);
    const parts = Array.from({ length: type.count }, (_, i) =>
      part(builder.constants.uint(i), value && builder.extract(value, i)),
    );
    return value
      ? null
      : builder.construct(
          type,
          parts.filter((each) => each !== null),
        );
  }

  private byLoop(
    type: IrType,
    value: Inst | null,
    part: (index: Inst, stored: Inst | null) => Inst | null,
  ): Inst | null {
    const { builder } = this;
    const copy = builder.variable(type);
    if (value) builder.write(copy, value);
    builder.repeat(type.count, (index) => {
      const element = builder.accessChain([copy, index]);
      const loaded = part(index, value && builder.load(element));
      if (loaded) builder.write(element, loaded);
    });
    return value ? null : builder.load(copy);
  }
}

/** Behind a device address a load or store states its alignment, and a part has only that of its components. */
function literalsFor({ op, literals }: Inst, { type }: Inst): readonly number[] {
  if (type.storage !== StorageClass.PhysicalStorageBuffer || (op !== Op.Load && op !== Op.Store)) return literals;
  const alignment = alignmentOf(type.element, { matrixStride: 0, rowMajor: false }, SCALAR_RULES);
  return literals.with(1, Math.min(literals[1], alignment));
}
