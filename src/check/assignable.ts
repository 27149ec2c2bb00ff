// Decides which expressions may be written to.

import { Modifier } from "../base/modifier.js";
import type { Position } from "../base/position.js";
import { swizzle } from "../tree/build.js";
import { isPart, placeRoot } from "../tree/categories.js";
import { Storage, type Variable } from "../tree/declarations.js";
import { isTexel } from "../tree/methods.js";
import { Kind, type Node } from "../tree/nodes.js";
import { TypeKind } from "../tree/types.js";
import { type Checker, isInvalid } from "./checker.js";
import * as messages from "./messages.js";
import type { Overload } from "./symbols.js";

export const isAssignable = (node: Node): boolean => obstacle(node) === undefined;

/** To be called for whatever is written to. Reports why, if it cannot be. */
export function checkAssignable(checker: Checker, node: Node, pos: Position): boolean {
  if (isInvalid(node)) return false;
  const root = placeRoot(node);
  const method = methodOf(checker, root);
  const reason = method?.syntax.isConst ? "the object of a const method" : obstacle(node);
  if (reason === undefined) {
    if (method !== undefined) method.writesThis = true;
    return true;
  }
  const report = checker.report(messages.notAssignable, pos, reason);
  if (root.kind === Kind.Variable && root.data.name !== "" && method === undefined) {
    report.note(root.data.pos, `'${root.data.name}' is declared here`);
  }
  return false;
}

/** The method that is being checked, if `node` is its `this`. */
export function methodOf({ body }: Checker, node: Node): Overload | undefined {
  return body?.self && node.data === body.self ? body.overload : undefined;
}

/** A vector that is cast to a shorter one can be written to, as its first components. */
export function castAsPlace(node: Node): Node {
  if (node.kind !== Kind.Construct || node.operands.length !== 1) return node;
  const whole = node.operands[0];
  const isShorter = node.type.kind !== TypeKind.Matrix && node.type.components < whole.type.components;
  return whole.type.kind === TypeKind.Vector && isShorter ? firstComponents(whole, node.type.components) : node;
}

export const firstComponents = (vector: Node, count: number): Node =>
  swizzle(vector, [0, 1, 2, 3].slice(0, count), vector.pos);

function obstacle(target: Node): string | undefined {
  let node = target;
  for (; isPart(node); node = node.operands[0]) {
    const field = node.kind === Kind.Member ? node.operands[0].type.fields[node.data] : undefined;
    if (field !== undefined && field.traits.modifiers & Modifier.Const) return `'${field.name}', which is const`;
    const isSwizzle = node.kind === Kind.Swizzle || node.kind === Kind.MatrixSwizzle;
    if (isSwizzle && hasRepeats(node.data as readonly number[])) return "a swizzle that repeats a component";
  }
  switch (node.kind) {
    case Kind.Variable:
      return variableObstacle(node.data);
    case Kind.Constant:
      return "a constant";
    case Kind.Contents:
      return node.operands[0].type.object?.writable ? undefined : `a read-only '${node.operands[0].type.name}'`;
    case Kind.Method:
      if (isTexel(node)) return undefined;
      return `a value read from a '${node.operands[0].type.name}'`;
    default:
      return "a temporary value";
  }
}

function hasRepeats(lanes: readonly number[]): boolean {
  let seen = 0;
  for (let i = 0; i < lanes.length; i++) {
    if (seen & (1 << lanes[i])) return true;
    seen |= 1 << lanes[i];
  }
  return false;
}

function variableObstacle({ name, storage, traits }: Variable): string | undefined {
  switch (storage) {
    case Storage.Local:
    case Storage.Parameter:
    case Storage.Static:
    case Storage.GroupShared:
      return traits.modifiers & Modifier.Const ? `'${name}', which is const` : undefined;
    case Storage.SpecConstant:
      return `the specialization constant '${name}'`;
    case Storage.Resource:
      return `the resource '${name}'`;
    case Storage.GlobalBlock:
      return "a uniform: a global that is not 'static' is read-only";
    default:
      return "a member of a constant buffer";
  }
}
