// What is known of one built-in function: how to check a call of it, and how to turn that into instructions.
import type { Stage } from "../../base/stage.js";
import type { Kind, NodeOf } from "../nodes.js";
import { type IntrinsicForm, type IntrinsicOperation, type OperationOf, PURITY } from "./operations.js";
import { type Domain, type IntrinsicSignature, parseSignature } from "./signature.js";

/** A row of the tables. signature.ts explains the notation of `declaration`. Without `stages`, every stage has it. */
export type IntrinsicRow = readonly [
  name: string,
  declaration: string,
  domain: Domain,
  operation: IntrinsicOperation,
  stages?: readonly Stage[],
];

/** A built-in function, or a primitive that lowering expands one into. */
export class Intrinsic {
  readonly form: IntrinsicForm;
  readonly hasEffects: boolean;
  /** Whether a call whose operands are constant is a constant. */
  readonly isFoldable: boolean;
  /** The one other function of this name, which takes another number of arguments. */
  overload: Intrinsic | undefined = undefined;
  private parsed: IntrinsicSignature | null = null;

  constructor(
    readonly name: string,
    readonly declaration: string,
    readonly domain: Domain,
    readonly operation: IntrinsicOperation,
    readonly stages: readonly Stage[] | undefined,
  ) {
    this.form = operation.form;
    this.hasEffects = PURITY[this.form] === "writes";
    this.isFoldable = PURITY[this.form] === "pure";
  }

  get signature(): IntrinsicSignature {
    this.parsed ??= parseSignature(this.declaration);
    return this.parsed;
  }

  /** The operation of an intrinsic that is known to have this form. */
  operationAs<F extends IntrinsicForm>(form: F): OperationOf<F> {
    if (this.form !== form) throw new Error(`${this.name} has another form`);
    return this.operation as OperationOf<F>;
  }
}

export type IntrinsicCall = NodeOf<Kind.Intrinsic>;
