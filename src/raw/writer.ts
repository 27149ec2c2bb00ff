// Writes a raw module as glslang would: with the ids that the generator gave, every declaration in order of creation,
// and every block that the source implies.
import type { Session } from "../base/session.js";
import { Op, StorageClass } from "../grammar/enums.generated.js";
import type { Block, Inst } from "../ir/instruction.js";
import type { Module } from "../ir/module.js";
import { IrType } from "../ir/types.js";
import { Declarations } from "../spirv/declarations.js";
import { EntryPointWriter } from "../spirv/entry-points.js";
import { FunctionWriter, fallsThrough } from "../spirv/functions.js";
import { GLSL_SET, GLSL_SET_ID, Instructions } from "../spirv/instructions.js";
import type { Construct } from "../spirv/joins.js";
import { ModuleOutput } from "../spirv/output.js";
import { joinSections, writeSections } from "../spirv/write.js";
import { sortDecorations, sortNames } from "./order.js";

export function writeRaw(module: Module, session: Session): Uint32Array {
  const output = new RawOutput(module, session);
  const declarations = new RawDeclarations(output);
  const instructions = new RawInstructions(output, declarations);
  writeSections(output, declarations, instructions, RawFunctionWriter, new RawEntryPointWriter(output, declarations));
  sortNames(output.names, module.functions);
  sortDecorations(output.decorations);
  return joinSections(output);
}

class RawOutput extends ModuleOutput {
  override get bound(): number {
    return this.module.nextId;
  }

  override id(own: number): number {
    return own || this.module.newId();
  }
}

class RawDeclarations extends Declarations {
  override writeRequired(): void {
    this.output.importOf(GLSL_SET, GLSL_SET_ID);
    for (const declaration of this.output.module.declarations) {
      if (declaration instanceof IrType) this.type(declaration);
      else this.value(declaration);
    }
  }

  /** A counter is declared in its turn, which may be after its buffer. */
  protected override declareCounter(): void {}
}

class RawInstructions extends Instructions {
  /** A SampledImage is written where it was generated. */
  protected override combine(combined: Inst): void {
    this.encode(combined, Op.SampledImage, 2);
  }

  protected override combineHere(): void {}

  /** The generator left an id free between the first format string and its call. */
  protected override printfSetId({ id, args }: Inst): number {
    return args.length === 1 && args[0].id === id - 2 ? id - 1 : 0;
  }
}

class RawFunctionWriter extends FunctionWriter {
  protected override continuesAfter(): boolean {
    return true;
  }

  protected override isConditionalJump(): boolean {
    return false;
  }

  /** Only an `else` or `default` that the source lacks has no block. */
  protected override isSkipped(block: Block, owner: Inst): boolean {
    return block.id === 0 && super.isSkipped(block, owner);
  }

  /** The default and what it falls into, then the others. */
  protected override caseOrder(blocks: readonly Block[]): Iterable<number> {
    const order = new Set<number>();
    let i = blocks.findIndex((block) => block.isDefault);
    while (i >= 0 && order.add(i) && fallsThrough(blocks[i])) i++;
    for (const index of blocks.keys()) order.add(index);
    return order;
  }

  /** The header, the body and the continuing block each have a label. */
  protected override loopBody(loop: Construct, body: Block): null {
    loop.next.label = this.output.id(loop.inst.blocks[1].id);
    this.leaveHeader(body.id);
    this.block(body, null);
    return null;
  }
}

class RawEntryPointWriter extends EntryPointWriter {
  /** A stage variable without decorations connects to nothing: it holds an empty struct. */
  protected override isInInterface(variable: Inst): boolean {
    const { storage } = variable.type;
    const isStageVariable = storage === StorageClass.Input || storage === StorageClass.Output;
    return isStageVariable ? (variable.details?.decorations.length ?? 0) > 0 : super.isInInterface(variable);
  }

  /** Unused blocks are declared too, so there may be several. */
  protected override refusePushConstant(): void {}
}
