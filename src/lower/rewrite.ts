// The walk that lowers function bodies. It copies only the nodes above a change, and leaves the checked tree alone.

import { isIncrementOrDecrement, Operator } from "../base/operator.js";
import { convertScalar, withSetup } from "../tree/build.js";
import { isLocal } from "../tree/categories.js";
import { Storage } from "../tree/declarations.js";
import { isInlineFunction } from "../tree/inline-spirv.js";
import { reinterpret } from "../tree/methods.js";
import { binary, constant, Kind, makeNode, type Node, type NodeOf, reference, withOperands } from "../tree/nodes.js";
import { Family } from "../tree/objects.js";
import { type Type, TypeKind, UINT } from "../tree/types.js";
import { lowerIntrinsic } from "./intrinsics/expand.js";
import type { Lowering } from "./lowering.js";
import { isLinear } from "./resources/flatten.js";
import { throughCombined } from "./resources/images.js";
import { lowerMethod } from "./resources/methods.js";
import {
  aliasRayQuery,
  buildsInPlace,
  containsRayQuery,
  memberAssignments,
  returnInPlace,
} from "./resources/ray-queries.js";
import { callWithTexels, texelOf, updateTexel } from "./resources/texels.js";

/** Makes the body of every function that `Lowering.copyOf` has been asked for, and of all that those call. */
export function lowerPending(lowering: Lowering): void {
  for (const source of lowering.pending) {
    const body = source.body;
    if (!body) continue;
    lowering.session.diagnostics.current = source.pos;
    const copy = lowering.copyOf(source);
    lowering.uses = lowering.usesOf(copy);
    copy.body = lowering.rewrite(containsRayQuery(source.result) ? returnInPlace(lowering, copy, body) : body);
  }
  lowering.pending = [];
  lowering.resources.counters.addToEscapingBuffers();
}

export function rewriteByKind(lowering: Lowering, node: Node): Node {
  switch (node.kind) {
    case Kind.Constant:
      return node;
    case Kind.Variable:
      return rewriteVariable(lowering, node);
    case Kind.Member:
    case Kind.Index:
      return node.operands[0].type.hasObjects
        ? throughCombined(lowering, rewriteObjectPath(lowering, node))
        : rewriteOperands(lowering, node);
    case Kind.Contents: {
      const lowered = rewriteOperands(lowering, node);
      lowering.resources.noteConsumed(lowered.operands[0]);
      return lowered;
    }
    case Kind.Assign:
      return node.type.hasObjects ? rewriteObjectAssignment(lowering, node) : rewriteUpdate(lowering, node);
    case Kind.Unary:
      return isIncrementOrDecrement(node.data) ? rewriteUpdate(lowering, node) : rewriteOperands(lowering, node);
    case Kind.Call:
      if (isInlineFunction(node.data)) return lowering.inline.call(rewriteOperands(lowering, node));
      if (!containsRayQuery(node.type)) return rewriteCall(lowering, node, null);
      return rewriteQueryCall(lowering, node);
    case Kind.Intrinsic:
      return lowerIntrinsic(lowering, rewriteOperands(lowering, node));
    case Kind.Method:
      return lowerMethod(lowering, rewriteOperands(lowering, node));
    default:
      return rewriteOperands(lowering, node);
  }
}

function rewriteOperands<N extends Node>(lowering: Lowering, node: N): N {
  const operands = node.operands;
  let changed: Node[] | null = null;
  for (let i = 0; i < operands.length; i++) {
    const lowered = lowering.rewrite(operands[i]);
    if (lowered === operands[i]) continue;
    changed ??= operands.slice();
    changed[i] = lowered;
  }
  return changed ? (withOperands(node, changed) as N) : node;
}

function rewriteVariable(lowering: Lowering, node: NodeOf<Kind.Variable>): Node {
  const variable = lowering.replacements.size > 0 ? (lowering.replacements.get(node.data) ?? node.data) : node.data;
  if (variable.storage === Storage.Resource) {
    return throughCombined(lowering, lowering.resources.valueOf(lowering.resources.partsOf(variable), node.pos));
  }
  const mayBeBuiltIn = variable.storage === Storage.Static && variable.traits.attributes.length > 0;
  const builtIn = mayBeBuiltIn ? lowering.inline.builtInVariable(node) : undefined;
  if (builtIn) return builtIn;
  if (!isLocal(variable.storage)) lowering.uses.variables.add(variable);
  return variable === node.data ? node : reference(variable, node.pos);
}

/** A member or element of something that holds objects, which may have become a variable of its own. */
function rewriteObjectPath(lowering: Lowering, node: Node): Node {
  const part = lowering.resources.partAt(node);
  if (part) return lowering.resources.valueOf(part, node.pos);
  const element = node.kind === Kind.Index ? rewriteLinearIndex(lowering, node) : undefined;
  if (element) return element;
  const lowered = rewriteOperands(lowering, node);
  const base = lowered.operands[0].type;
  // The array's variable may have a format of its own.
  const isRetyped = base.kind === TypeKind.Array && base.element !== node.type;
  return isRetyped ? withOperands(lowered, lowered.operands, base.element) : lowered;
}

/** Subscripts of a global array of arrays of resources become one. */
function rewriteLinearIndex(lowering: Lowering, node: Node): Node | undefined {
  const { pos } = node;
  const subscripts: Node[] = [];
  let base = node;
  for (; base.kind === Kind.Index && !lowering.resources.partAt(base); base = base.operands[0])
    subscripts.unshift(base);
  const part = lowering.resources.partAt(base);
  if (!part?.variable || !isLinear(part)) return undefined;
  let first = constant(UINT, [0], pos);
  for (const { operands, type } of subscripts) {
    const at = convertScalar(lowering.rewrite(operands[1]), UINT.scalar);
    const offset = binary(Operator.Multiply, UINT, at, constant(UINT, [type.components], pos), pos);
    first = binary(Operator.Add, UINT, first, offset, pos);
  }
  return lowering.resources.linearValue(part.variable, node.type, first, pos);
}

function rewriteUpdate(lowering: Lowering, node: Node): Node {
  const lowered = rewriteOperands(lowering, node);
  const texel = texelOf(lowered.operands[0]);
  return texel ? updateTexel(lowering, lowered, texel) : lowered;
}

function rewriteObjectAssignment(lowering: Lowering, node: Node): Node {
  const members = memberAssignments(lowering, node);
  if (members) return lowering.rewrite(members);
  const target = lowering.rewrite(node.operands[0]);
  const given = node.operands[1];
  if (given.kind === Kind.Call && buildsInPlace(node)) return rewriteCall(lowering, given, target);
  const value = rewriteAs(lowering, given, target.type);
  if (given.kind !== Kind.Constant && containsRayQuery(node.type)) return aliasRayQuery(lowering, node, target, value);
  lowering.needsLegalization = true;
  return withOperands(node, [target, value]);
}

function rewriteQueryCall(lowering: Lowering, node: NodeOf<Kind.Call>): Node {
  const query = lowering.temporary("@query", node.type, node.pos);
  return withSetup([rewriteCall(lowering, node, query)], query);
}

/** `query` is where the result goes, if that holds a ray query. */
function rewriteCall(lowering: Lowering, node: NodeOf<Kind.Call>, query: Node | null): Node {
  const callee = lowering.copyOf(node.data);
  lowering.uses.callees.push(callee);
  const operands: Node[] = [];
  let hasTexel = false;
  for (const operand of node.operands) {
    const lowered = rewriteAs(lowering, operand, callee.parameters[operands.length].type);
    hasTexel ||= texelOf(lowered) !== null;
    operands.push(lowered);
  }
  if (query) operands.push(query);
  const call = makeNode(Kind.Call, callee.result, node.pos, operands, callee);
  return hasTexel ? callWithTexels(lowering, call) : call;
}

/** Lowers a value that goes to a variable of type `type`, which `retypeSamplers` may have changed. */
function rewriteAs(lowering: Lowering, value: Node, type: Type): Node {
  const isRetyped = type !== value.type && value.type.object?.family === Family.Sampler;
  return lowering.rewrite(isRetyped ? reinterpret(value, type) : value);
}
