import { NO_ITEMS, NONE } from "../base/lists.js";
import { Modifier } from "../base/modifier.js";
import type { Position } from "../base/position.js";
import type { AttributeName } from "./attributes.js";
import type { Node } from "./nodes.js";
import type { LexicalScope } from "./scopes.js";
import type { StageSlot } from "./shader.js";
import type { Type, TypeTable } from "./types.js";

export interface Attribute {
  /** In lower case, with its namespace: `numthreads`, `vk::binding`. `layout(...)` arrives as `vk::` attributes. */
  readonly name: AttributeName;
  /** Evaluated. A specialization constant stands for itself. */
  readonly args: readonly (number | string | Variable)[];
  readonly pos: Position;
}

export interface Semantic {
  /** As written, with its index. */
  readonly text: string;
  /** In upper case, without its index. */
  readonly name: string;
  readonly index: number;
  readonly pos: Position;
}

export interface Register {
  /** In lower case; empty for `register(space1)`. */
  readonly letter: string;
  readonly index: number;
  readonly space: number | undefined;
  readonly pos: Position;
}

/** All that a variable, parameter, field or result is declared with, besides its name and type. */
export interface Traits {
  /** A matrix, or array of them, has RowMajor if a keyword, typedef, pragma or flag makes it so. */
  readonly modifiers: Modifier;
  readonly semantic: Semantic | null;
  readonly register: Register | null;
  /** In bytes, from `packoffset`, `register(c)` or `vk::offset`. */
  readonly offset: number | undefined;
  readonly attributes: readonly Attribute[];
  /** A resource's template arguments as written, where the module must repeat them. */
  readonly typeArguments: string | undefined;
}

export const NO_TRAITS: Traits = {
  modifiers: Modifier.None,
  semantic: null,
  register: null,
  offset: undefined,
  attributes: NONE,
  typeArguments: undefined,
};

/** As a spread would, but in the one shape that all traits have. */
export function traitsWith(traits: Traits, changes: Partial<Traits>): Traits {
  const { modifiers, semantic, register, offset, attributes, typeArguments } = Object.assign({}, traits, changes);
  return { modifiers, semantic, register, offset, attributes, typeArguments };
}

export function findAttribute(attributes: readonly Attribute[], name: AttributeName): Attribute | undefined {
  for (let i = 0; i < attributes.length; i++) if (attributes[i].name === name) return attributes[i];
  return undefined;
}

export const enum Storage {
  Local,
  /** Its modifiers hold In, Out or both. */
  Parameter,
  /** A static global, static local or static member. */
  Static,
  /** Known at compile time. Uses of it are Constant nodes. */
  Constant,
  SpecConstant,
  /** A resource, or an array or struct of them. */
  Resource,
  // Blocks, whose type is the struct of their members. `cbuffer` and `tbuffer` members are Member nodes on them.
  ConstantBlock,
  TextureBlock,
  /** The block of the loose uniforms. */
  GlobalBlock,
  /** A struct, block or ConstantBuffer marked as push constant. Its type is the struct. */
  PushConstant,
  ShaderRecord,
  GroupShared,
  // Made only by lowering.
  Input,
  Output,
  RayPayload,
  IncomingRayPayload,
  HitAttribute,
  CallableData,
  IncomingCallableData,
  TaskPayload,
}

export class Variable {
  /** The value of a Constant or of a `const` that specialization constants decide, or the default of a SpecConstant. */
  value: Node | null = null;
  /** Whether it is a Static that a function declares. */
  isLocalStatic = false;
  /** For an Input or Output. */
  slot: StageSlot | null = null;
  /** For a counter that lowering made, the buffer that it counts for. */
  counterOf: Variable | null = null;
  /** For a resource that lowering made, the variable whose binding it shares. */
  aliasOf: Variable | null = null;
  /** For a typed view of a descriptor heap, which heap. */
  heap: "resource" | "sampler" | "counter" | null = null;
  /** For a resource that lowering took out of a struct or array, where it came from. */
  partOf: { readonly whole: Variable; readonly index: number } | null = null;

  /** A block whose members are named directly, as a cbuffer's are, has an empty `name`: its type has the block's. */
  constructor(
    readonly name: string,
    public type: Type,
    readonly storage: Storage,
    readonly pos: Position,
    readonly traits: Traits = NO_TRAITS,
  ) {}

  get modifiers(): Modifier {
    return this.traits.modifiers;
  }
}

/** The name of a method's first parameter, which no source can spell. */
export const THIS_NAME = "@this";

export class Func {
  /** A Sequence, or null while only declared. */
  body: Node | null = null;
  /** The functions that the body calls. */
  callees: Func[] = NO_ITEMS;
  /** The opening brace of the body, once there is one. */
  bodyPos: Position;
  /** The scopes of the body. They are recorded only for debug information and for an editor. */
  scope: LexicalScope | null = null;

  /**
   * `name` is qualified: `Light::shade`. A method's first parameter is `@this`, In and Out.
   * `traits` holds the function's attributes and its result's semantic.
   */
  constructor(
    readonly name: string,
    public parameters: Variable[],
    public result: Type,
    readonly pos: Position,
    public traits: Traits = NO_TRAITS,
  ) {
    this.bodyPos = pos;
  }

  /** The same function with no body yet, for lowering to give it another. */
  withoutBody(name: string = this.name, parameters: Variable[] = this.parameters): Func {
    const copy = new Func(name, parameters, this.result, this.pos, this.traits);
    copy.bodyPos = this.bodyPos;
    copy.scope = this.scope;
    return copy;
  }
}

/** A Node here is a Sequence of assignments that initialise statics. They run before the entry point, in order. */
export type Declaration = Variable | Func | Node;

/** A checked file. It knows of no entry point, and later phases do not change it. */
export interface Program {
  /** In source order. A function stands where it is defined, and the GlobalBlock where its first member is. */
  readonly declarations: readonly Declaration[];
  readonly types: TypeTable;
}
