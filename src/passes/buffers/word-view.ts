// Reads and writes a buffer through a plain array of words when the target cannot express its offsets in any
// other way. No byte moves, so the host's data stays right.
// Needs: legal IR, in which a pointer into a buffer is only indexed, loaded, stored, measured or changed atomically.
// Guarantees: each chosen variable keeps its name and decorations, and is a block of one array.
import { error } from "../../base/diagnostics.js";
import { Scalar } from "../../base/scalar.js";
import type { Session } from "../../base/session.js";
import { Decoration, Op, StorageClass } from "../../grammar/enums.generated.js";
import { blockOf } from "../../ir/buffers.js";
import type { Builder } from "../../ir/builder.js";
import type { Inst } from "../../ir/instruction.js";
import type { Module } from "../../ir/module.js";
import type { IrType } from "../../ir/types.js";
import { rewrite } from "../../ir/visit.js";
import { componentSize, ROW, structSize } from "./offset-rules.js";
import { partAt, WORD, WordAccess, type WordPlace, wholeBlock } from "./word-access.js";

export const enum View {
  None,
  /** An array of uint4, which a uniform buffer needs. */
  Rows,
  /** An array of uint. In a storage buffer it is unsized. */
  Words,
}

const messages = {
  unalignedAtomic: error(
    "atomic-in-word-buffer",
    () => "the target cannot express this buffer's offsets, so its atomic operations must be on 32-bit integers",
  ),
};

/** `choose` is asked about each buffer, push constant and shader record. */
export function viewAsWords(module: Module, session: Session, choose: (variable: Inst) => View): void {
  let viewer: Viewer | undefined;
  for (let i = 0; i < module.globals.length; i++) {
    const variable = module.globals[i];
    const view = isBufferPointer(variable.type) ? choose(variable) : View.None;
    if (view === View.None) continue;
    viewer ??= new Viewer(module, session);
    viewer.retype(variable, view);
  }
  viewer?.run();
}

export function isBufferPointer({ storage }: IrType): boolean {
  return (
    storage === StorageClass.Uniform ||
    storage === StorageClass.StorageBuffer ||
    storage === StorageClass.PushConstant ||
    storage === StorageClass.ShaderRecordBufferKHR
  );
}

class Viewer {
  /** What each pointer into a viewed buffer meant. For an array of buffers, `block` points to that array. */
  private readonly places = new Map<Inst, WordPlace>();

  constructor(
    private readonly module: Module,
    private readonly session: Session,
  ) {}

  retype(variable: Inst, view: View): void {
    const { types } = this.module;
    const { storage, element } = variable.type;
    const block = blockOf(variable.type);
    const decorations = (block.members[0]?.decorations ?? []).filter(
      ({ decoration }) => decoration !== Decoration.RelaxedPrecision,
    );
    const words = {
      name: "words",
      type: this.wordArray(variable.type, view),
      offset: 0,
      matrixStride: 0,
      rowMajor: false,
      decorations,
    };
    const replaced = (type: IrType): IrType => {
      if (type === block) return types.struct(block.name, [words], block.decorations);
      return type.op === Op.TypeArray
        ? types.array(replaced(type.element), type.count)
        : types.runtimeArray(replaced(type.element));
    };
    this.places.set(variable, wholeBlock(variable, element));
    variable.type = types.pointer(replaced(element), storage);
  }

  private wordArray(pointer: IrType, view: View): IrType {
    const { types } = this.module;
    const uint = types.scalar(Scalar.Uint);
    const size = Math.max(structSize(blockOf(pointer)), 1);
    if (view === View.Rows) return types.array(types.vector(uint, 4), Math.ceil(size / ROW), ROW);
    const isSized =
      pointer.storage === StorageClass.PushConstant || pointer.storage === StorageClass.ShaderRecordBufferKHR;
    return isSized ? types.array(uint, Math.ceil(size / WORD), WORD) : types.runtimeArray(uint, WORD);
  }

  run(): void {
    rewrite(this.module, (inst, builder) => {
      const place = this.places.get(inst.args[0]);
      return place ? this.access(builder, inst, place) : inst;
    });
  }

  private access(builder: Builder, inst: Inst, place: WordPlace): Inst | null {
    const words = new WordAccess(builder);
    const { op, args } = inst;
    if (op === Op.Load) return words.load(place);
    if (op === Op.ArrayLength) return length(words, partAt(place, inst.literals[0]));
    if (op === Op.AccessChain || op === Op.CopyObject) {
      this.places.set(
        inst,
        args.slice(1).reduce((at, index) => step(words, at, index, inst), place),
      );
    } else if (op === Op.Store) words.store(place, args[1]);
    else if (place.type.op === Op.TypeInt && componentSize(place.type) === WORD) return atomic(words, inst, place);
    else this.session.diagnostics.report(messages.unalignedAtomic, inst.pos);
    return null;
  }
}

function step(words: WordAccess, place: WordPlace, index: Inst, chain: Inst): WordPlace {
  if (place.block.type.element.op === Op.TypeStruct) return words.step(place, index);
  const block = words.builder.accessChain([place.block, index]);
  block.flags = chain.flags;
  return wholeBlock(block, place.type.element);
}

function length(words: WordAccess, { block, offset, type }: WordPlace): Inst {
  const bytes = words.with(Op.IMul, words.builder.emit(Op.ArrayLength, words.uint, [block], [0]), WORD);
  return words.with(Op.UDiv, offset === 0 ? bytes : words.with(Op.ISub, bytes, offset), type.stride);
}

function atomic(words: WordAccess, inst: Inst, place: WordPlace): Inst {
  const { builder, uint } = words;
  const args = [words.word(place), ...inst.args.slice(1).map((arg) => words.cast(arg, uint))];
  if (inst.op === Op.AtomicStore) return builder.effect(inst.op, args);
  return words.cast(builder.emit(inst.op, uint, args), inst.type);
}
