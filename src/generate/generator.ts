// The state of one module's generation, and all that the generators of intrinsics and methods may ask of it.

import { blankList } from "../base/lists.js";
import type { Operator } from "../base/operator.js";
import { SCALARS } from "../base/scalar.js";
import type { Session } from "../base/session.js";
import type { Settings } from "../base/settings.js";
import type { ResourceBindings } from "../bind/bindings.js";
import { Op, StorageClass } from "../grammar/enums.generated.js";
import { Builder } from "../ir/builder.js";
import { expandCopy } from "../ir/copy.js";
import { Block, type Decorated, type Inst, InstFlag } from "../ir/instruction.js";
import { Module } from "../ir/module.js";
import type { IrType } from "../ir/types.js";
import type { Func, Variable } from "../tree/declarations.js";
import { findIntrinsicIn } from "../tree/intrinsics/find.js";
import type { Node } from "../tree/nodes.js";
import type { LoweredShader } from "../tree/shader.js";
import type { Field, Type } from "../tree/types.js";
import { BufferTypes } from "./buffer-types.js";
import { ConstantValues } from "./constants.js";
import { composeNumeric } from "./constructors.js";
import { convertInst } from "./conversions.js";
import { memberDecorations } from "./decorations.js";
import { generateExpression } from "./expressions.js";
import { Functions } from "./functions.js";
import { Globals } from "./globals.js";
import { mapRows } from "./matrices.js";
import { Memory } from "./memory.js";
import { operate } from "./operators.js";
import { placeOf } from "./places.js";
import type { JumpTarget } from "./statements.js";
import { TypeMapper } from "./types.js";

export class Generator extends Builder {
  private hasHelperQuery: boolean | undefined = undefined;
  readonly settings: Settings;
  readonly mapper: TypeMapper = new TypeMapper(this);
  readonly buffers: BufferTypes = new BufferTypes(this);
  readonly values: ConstantValues = new ConstantValues(this);
  readonly globals: Globals = new Globals(this);
  readonly functions: Functions = new Functions(this);
  readonly memory: Memory = new Memory(this);
  /** The variables and values that are declared `precise`. */
  readonly preciseValues: Inst[] = [];
  /** The constant for each specialized length, by its key. */
  readonly specializedLengths = new Map<string, Inst>();

  // The function being generated.
  source: Func | null = null;
  /** The pointer to each local and parameter or, if it is never assigned, its value. */
  locals = new Map<Variable, Inst>();
  breakTarget: JumpTarget | null = null;
  continueTarget: JumpTarget | null = null;
  /** False after a jump, until control can arrive again. */
  reachable = true;

  constructor(
    readonly shader: LoweredShader,
    readonly bindings: ResourceBindings,
    readonly session: Session,
  ) {
    super(new Module(), new Block(0), []);
    this.settings = session.settings;
  }

  /** Whether the module describes its source for a debugger. */
  get isDescribed(): boolean {
    return this.settings.debug.nonSemantic && this.settings.emit === "spirv";
  }

  /** Whether the next statement is left out. */
  get skipsCode(): boolean {
    return !this.reachable;
  }

  /** Sends what follows to a block that is in no function. */
  leaveBlock(): void {
    this.block = new Block(0);
    this.reachable = false;
  }

  /** Ends the block with a jump that the source makes: a `break`, `continue`, `return` or `discard`. */
  endWithJump(): void {
    this.leaveBlock();
  }

  /** The type of values, with no memory layout. */
  type(type: Type): IrType {
    return this.mapper.plain(type);
  }

  /** Evaluates an expression. Afterwards `pos` and `flags` are again those of the expression that asked. */
  value(node: Node): Inst {
    const { pos, flags } = this;
    if (node.pos >= 0) this.pos = node.pos;
    this.flags = SCALARS[node.type.scalar].relaxed ? InstFlag.RelaxedPrecision : InstFlag.None;
    const value = this.evaluate(node);
    this.pos = pos;
    this.flags = flags;
    return value;
  }

  protected evaluate(node: Node): Inst {
    return generateExpression(this, node);
  }

  /** Evaluates each in order. */
  valuesOf(nodes: readonly Node[]): Inst[] {
    const values = blankList<Inst>(nodes.length);
    for (let i = 0; i < nodes.length; i++) values[i] = this.value(nodes[i]);
    return values;
  }

  /** Where an expression is in memory. What has no address, such as a swizzle, is copied to a new local. */
  pointer(node: Node): Inst {
    return this.memory.pointerTo(placeOf(this, node));
  }

  /** Assigns to any assignable expression. */
  store(node: Node, value: Inst): void {
    this.memory.write(placeOf(this, node), value);
  }

  /** The same value in a type with another memory layout, or with none. */
  adapt(value: Inst, type: IrType): Inst {
    if (value.type === type) return value;
    const isAggregate = type.op === Op.TypeStruct || type.op === Op.TypeArray;
    return isAggregate ? this.emit(Op.CopyLogical, type, [value]) : expandCopy(this, value, type);
  }

  /** A vector or matrix that the components of `parts` fill in order. */
  compose(type: Type, parts: Inst[]): Inst {
    return composeNumeric(this, type, parts);
  }

  /** The instruction of a binary operator. */
  binary(op: Op, type: IrType, left: Inst, right: Inst): Inst {
    return this.emit(op, type, [left, right]);
  }

  /** Whether it points into memory that no other thread can reach. */
  isThreadLocal({ type }: Inst): boolean {
    return type.storage === StorageClass.Function || type.storage === StorageClass.Private;
  }

  /** `shared` are the decorations that every member of the struct has. */
  memberDecorations(field: Field, shared: readonly Decorated[]): readonly Decorated[] {
    return memberDecorations(this, field, shared);
  }

  /** A numeric value with the scalars of `to`, which has its shape. */
  convert(value: Inst, to: Type): Inst {
    return convertInst(this, value, to);
  }

  /** A component-wise operator with HLSL's meaning, on scalars and vectors. A scalar is widened to suit a vector. */
  operate(op: Operator, left: Inst, right: Inst): Inst {
    return operate(this, op, left, right);
  }

  /**
   * Builds a value of `type` by calling `each` for every row, with that row of each matrix among `operands` and the
   * other operands as they are. For a type that the IR holds as a scalar or vector, it is called once.
   */
  mapRows(type: Type, operands: Inst[], each: (rowType: IrType, rows: Inst[]) => Inst): Inst {
    return mapRows(this, type, operands, each);
  }

  /** Whether the shader calls `IsHelperLane`, which takes the extension that also lets `discard` keep a helper. */
  asksIfHelper(): boolean {
    this.hasHelperQuery ??= [...this.shader.reached].some(
      (each) => "body" in each && each.body && findIntrinsicIn(each.body, "@isHelper"),
    );
    return this.hasHelperQuery;
  }
}
