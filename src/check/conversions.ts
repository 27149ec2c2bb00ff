// Makes the nodes of implicit conversions. conversion-costs.ts says which exist.

import { repeated } from "../base/lists.js";
import type { Position } from "../base/position.js";
import { convertScalar } from "../tree/build.js";
import { fold } from "../tree/evaluate.js";
import { constant, construct, Kind, makeNode, member, type Node } from "../tree/nodes.js";
import { ERROR_TYPE, isNumeric, scalarType, type Type, TypeKind, UNSIZED, withScalar } from "../tree/types.js";
import { type Checker, INVALID, isInvalid } from "./checker.js";
import { convertsByLane, convertsByMember, shapeConverts } from "./conversion-costs.js";
import { fillWith, flatCast } from "./flatten.js";
import * as messages from "./messages.js";
import { convertObject } from "./objects/conversions.js";
import { concrete } from "./promotions.js";
import { isPlain } from "./temporaries.js";

/** Whether `to` is the array `from` without its size. */
export const givesSize = (from: Type, to: Type): boolean =>
  to.length === UNSIZED && from.length > 0 && from.element === to.element;

export const isEnum = (type: Type): boolean => type.kind === TypeKind.Scalar && type !== scalarType(type.scalar);

/** The fields that lead from a struct to its base `to`. */
export function basePath(from: Type, to: Type): number[] | undefined {
  if (from === to) return [];
  for (let i = 0; i < from.fields.length && from.fields[i].isBase; i++) {
    const rest = basePath(from.fields[i].type, to);
    if (rest !== undefined) return [i, ...rest];
  }
  return undefined;
}

/** The part of a struct that is its base `to`. */
export function toBase(node: Node, to: Type): Node | undefined {
  if (node.type === to) return node;
  return basePath(node.type, to)?.reduce((struct, field) => fold(member(struct, field, node.pos)), node);
}

/** Converts without a cast. It warns of a truncation, and reports an error if there is no such conversion. */
export function convert(checker: Checker, node: Node, to: Type, pos: Position = node.pos, last = pos): Node {
  const from = node.type;
  if (from === to) return node;
  if (isInvalid(node) || to === ERROR_TYPE) return INVALID;
  const isNumber = isNumeric(from) && isNumeric(to);
  if (isNumber && shapeConverts(checker, from, to)) {
    if (to.components < from.components) checker.report(messages.truncation, pos, from.name, to.name).through(last);
    return convertNumeric(node, to);
  }
  if (to.components < from.components && convertsByLane(from, to)) {
    checker.report(messages.truncation, pos, from.name, to.name).through(last);
  }
  const converted = isNumber ? undefined : convertWhole(checker, node, to);
  if (converted === undefined) checker.report(messages.noConversion, pos, from.name, to.name).through(last);
  return converted ?? INVALID;
}

/** The implicit conversion of a struct, array or object, if there is one. */
export function convertWhole(checker: Checker, node: Node, to: Type): Node | undefined {
  if (node.type.kind === TypeKind.Object || to.kind === TypeKind.Object) {
    return convertObject(concrete(node), to);
  }
  if (convertsByLane(node.type, to)) {
    if (node.type.components > 1) return flatCast(checker, node, to, node.pos);
    return fillWith(checker, convertNumeric(node, to.element), to, node.pos);
  }
  return (
    toBase(node, to) ?? (convertsByMember(checker, node.type, to) ? flatCast(checker, node, to, node.pos) : undefined)
  );
}

/** Converts between numeric types, in silence. The shapes must allow it. */
export function convertNumeric(node: Node, to: Type, pos: Position = node.pos): Node {
  const from = node.type;
  if (from === to) return node;
  const isLoneComponent = from.kind === TypeKind.Vector && from.columns === 1 && node.kind !== Kind.Constant;
  if (isLoneComponent && from.scalar !== to.scalar) {
    return convertNumeric(makeNode(Kind.Convert, scalarType(to.scalar), node.pos, [node], null), to, pos);
  }
  const converted = convertScalar(node, to.scalar);
  if (converted.type === to) return converted;
  if (!isEnum(to)) return reshape(converted, to, pos);
  const integer = convertNumeric(converted, scalarType(to.scalar));
  if (integer.kind === Kind.Constant) return constant(to, integer.data, node.pos);
  return makeNode(Kind.Convert, to, node.pos, [integer], null);
}

/** Fills or truncates a numeric value to `shape`, keeping its kind of scalar. */
export function reshape(node: Node, shape: Type, pos: Position): Node {
  const source = node.kind === Kind.Constant ? node : concrete(node);
  const to = withScalar(shape, source.type.scalar);
  if (source.type === to) return source;
  const fills = source.type.components === 1 && source.type.kind !== TypeKind.Scalar && to.components > 1;
  const operand = fills ? reshape(source, scalarType(to.scalar), pos) : source;
  const repeats = to.kind === TypeKind.Matrix && operand.type.components === 1 && isPlain(operand);
  return fold(construct(to, repeats ? repeated(operand, to.components) : [operand], pos));
}
