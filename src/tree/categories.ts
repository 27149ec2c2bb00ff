// Groups of node kinds, storage classes and types, by name. The order of those enums means nothing.
import { Storage } from "./declarations.js";
import { Kind, type Node } from "./nodes.js";
import { type Type, TypeKind } from "./types.js";

const enum Role {
  Constant,
  Variable,
  /** A member, element, lane or bit-field of its first operand. */
  Part,
  /** What its operand refers to. */
  Referent,
  Operation,
  /** A statement that may also have a value. */
  Sequence,
  Statement,
}

const ROLES: Readonly<Record<Kind, Role>> = {
  [Kind.Constant]: Role.Constant,
  [Kind.Variable]: Role.Variable,
  [Kind.Member]: Role.Part,
  [Kind.Index]: Role.Part,
  [Kind.Swizzle]: Role.Part,
  [Kind.MatrixSwizzle]: Role.Part,
  [Kind.BitField]: Role.Part,
  [Kind.Contents]: Role.Referent,
  [Kind.Unary]: Role.Operation,
  [Kind.Binary]: Role.Operation,
  [Kind.Assign]: Role.Operation,
  [Kind.Convert]: Role.Operation,
  [Kind.Construct]: Role.Operation,
  [Kind.Select]: Role.Operation,
  [Kind.Comma]: Role.Operation,
  [Kind.Call]: Role.Operation,
  [Kind.Intrinsic]: Role.Operation,
  [Kind.Method]: Role.Operation,
  [Kind.Text]: Role.Operation,
  [Kind.Sequence]: Role.Sequence,
  [Kind.If]: Role.Statement,
  [Kind.Loop]: Role.Statement,
  [Kind.Switch]: Role.Statement,
  [Kind.Case]: Role.Statement,
  [Kind.Return]: Role.Statement,
  [Kind.Break]: Role.Statement,
  [Kind.Continue]: Role.Statement,
  [Kind.Discard]: Role.Statement,
  [Kind.Empty]: Role.Statement,
};

/** A constant or a variable, which takes no work to evaluate. */
export const isLeaf = ({ kind }: Node): boolean => kind === Kind.Constant || kind === Kind.Variable;

/** Whether it is a member, element, lane or bit-field of its first operand. */
export const isPart = ({ kind }: Node): boolean => ROLES[kind] === Role.Part;

/** What is left when members, subscripts and swizzles are taken off. */
export function placeRoot(node: Node): Node {
  let root = node;
  while (isPart(root)) root = root.operands[0];
  return root;
}

/** Whether it is a part of its first operand, or what that refers to. */
export const isPathStep = (node: Node): boolean => isPart(node) || node.kind === Kind.Contents;

/** Whether it names something that has a place, which may be read or written later. */
export const isPlace = (node: Node): boolean => node.kind === Kind.Variable || isPathStep(node);

/** Whether it never has a value. A Sequence may have one. */
export const isStatement = ({ kind }: Node): boolean => ROLES[kind] === Role.Statement;

/** Whether a variable lives in a function. */
export const isLocal = (storage: Storage): boolean => storage === Storage.Local || storage === Storage.Parameter;

/** Whether a variable is a block, whose type is the struct of its members. */
export function isBlock(storage: Storage): boolean {
  return (
    storage === Storage.ConstantBlock ||
    storage === Storage.TextureBlock ||
    storage === Storage.GlobalBlock ||
    storage === Storage.PushConstant ||
    storage === Storage.ShaderRecord
  );
}

/** False for `void`, a string and the error type, which no running shader can hold. */
export const isValueType = ({ kind }: Type): boolean =>
  kind !== TypeKind.Error && kind !== TypeKind.Void && kind !== TypeKind.String;

export const isScalarOrVectorType = ({ kind }: Type): boolean => kind === TypeKind.Scalar || kind === TypeKind.Vector;

export const isAggregate = (type: Type): boolean => type.kind === TypeKind.Struct || type.kind === TypeKind.Array;
