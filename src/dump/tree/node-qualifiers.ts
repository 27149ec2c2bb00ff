// The qualifiers in an expression's type, which follow from its root variable and the path from there.

import { Modifier } from "../../base/modifier.js";
import { isFloat } from "../../base/scalar.js";
import { type Func, Storage, THIS_NAME } from "../../tree/declarations.js";
import { Kind, type Node } from "../../tree/nodes.js";
import { TypeKind, UNSIZED } from "../../tree/types.js";
import {
  fieldQualifiers,
  precision,
  type Qualifiers,
  TEMPORARY,
  variableQualifiers,
  withStorage,
} from "./qualifiers.js";

export function qualifiersOf(node: Node): Qualifiers {
  const [base] = node.operands;
  switch (node.kind) {
    case Kind.Variable:
      return variableQualifiers(node.data);
    case Kind.Contents:
      return qualifiersOf(base);
    case Kind.Member: {
      const field = base.type.fields[node.data];
      return field.name === "@count" ? TEMPORARY : fieldQualifiers(field, qualifiersOf(base));
    }
    case Kind.Index:
      return elementQualifiers(base, node.operands[1]);
    case Kind.Call:
      return resultQualifiers(node.data);
    case Kind.Binary:
      return isSpecialized(node) ? withStorage("specialization-constant const") : TEMPORARY;
    case Kind.Assign:
      return { ...TEMPORARY, prefix: qualifiersOf(base).prefix.includes("noContraction") ? " noContraction" : "" };
    default:
      return TEMPORARY;
  }
}

export function resultQualifiers({ traits }: Func): Qualifiers {
  return { ...withStorage(traits.modifiers & Modifier.Static ? "global" : "temp"), prefix: precision(traits) };
}

/** An element of a stage variable or of a buffer's data keeps its qualifiers. Any other is a temporary. */
function elementQualifiers(base: Node, index: Node): Qualifiers {
  if (base.kind === Kind.Constant && isSpecialized(index)) return withStorage("const");
  if (base.kind === Kind.Variable && base.data.name === "@fragcoord")
    return { ...withStorage("in"), builtIn: "FragCoord" };
  const qualifiers = qualifiersOf(base);
  const isData = base.type.length === UNSIZED && qualifiers.storage === "buffer";
  return isData || isStageVariable(base) ? qualifiers : { ...qualifiers, storage: "temp" };
}

/** An implicit change of shape has its operand's position. glslang gives it the qualifiers of the other operand. */
export function constructQualifiers(node: Node, parent: Node | undefined): Qualifiers {
  const [operand] = node.operands;
  if (node.operands.length !== 1 || operand.pos !== node.pos) return TEMPORARY;
  if (parent?.kind === Kind.Binary) {
    const other = parent.operands.find((each) => each !== node) ?? operand;
    return { ...qualifiersOf(other), layout: [] };
  }
  if (parent?.kind === Kind.Assign) return qualifiersOf(parent.operands[0]);
  if (parent?.kind === Kind.Construct && operand.type.kind === TypeKind.Vector) return withStorage("in");
  if (parent?.kind !== Kind.Intrinsic && parent?.kind !== Kind.Call) return TEMPORARY;
  // An operand that is cut down to fit a matrix product keeps its own storage.
  const isProduct = parent.operands.some(({ type }) => type.kind === TypeKind.Matrix);
  return withStorage(isProduct ? qualifiersOf(operand).storage : "in");
}

/** Whether the source names the member without what holds it: a cbuffer's, a buffer's data, or a method's own. */
export function isImplicitMember(node: Node & { readonly kind: Kind.Member }): boolean {
  const [base] = node.operands;
  if (base.type.fields[node.data].name === "@data") return true;
  return (
    base.kind === Kind.Variable && (base.data.name === "" || (base.data.name === THIS_NAME && base.pos === node.pos))
  );
}

function isStageVariable(node: Node): boolean {
  if (node.kind === Kind.Index) return isStageVariable(node.operands[0]);
  return node.kind === Kind.Variable && (node.data.storage === Storage.Input || node.data.storage === Storage.Output);
}

/** An integer operation on specialization constants is one itself. */
function isSpecialized(node: Node): boolean {
  if (node.kind === Kind.Variable) return node.data.storage === Storage.SpecConstant;
  if (node.kind !== Kind.Binary || node.type.kind !== TypeKind.Scalar || isFloat(node.type.scalar)) return false;
  const { operands } = node;
  return operands.some(isSpecialized) && operands.every((part) => part.kind === Kind.Constant || isSpecialized(part));
}
