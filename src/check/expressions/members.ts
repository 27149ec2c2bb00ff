// Fields, swizzles and subscripts.

import type { Position } from "../../base/position.js";
import { isInteger, Scalar } from "../../base/scalar.js";
import { closestWord } from "../../base/suggest.js";
import { type Expression, type Index, type Path, Syntax } from "../../syntax/ast.js";
import { index, swizzle } from "../../tree/build.js";
import { isBlock, placeRoot } from "../../tree/categories.js";
import { fold } from "../../tree/evaluate.js";
import { Kind, makeNode, member, type Node, scalarConstant } from "../../tree/nodes.js";
import { isNumeric, scalarOrVector, scalarType, type Type, TypeKind, UINT, UNSIZED } from "../../tree/types.js";
import { type Checker, INVALID, isInvalid } from "../checker.js";
import { convertNumeric, reshape, toBase } from "../conversions.js";
import { elementAt, partCount, readBits } from "../flatten.js";
import { scopeOf } from "../lookup.js";
import * as messages from "../messages.js";
import { contentsOf } from "../objects/conversions.js";
import { checkObjectMember, checkObjectSubscript } from "../objects/methods.js";
import { concrete, concreteScalar } from "../promotions.js";
import type { SymbolScope } from "../scope.js";
import { type Entity, type FieldEntity, Meaning } from "../symbols.js";
import { namesIn } from "../unknown-names.js";
import { callOperator } from "./calls.js";
import { checkExpression, valueOfEntity } from "./expressions.js";

/** `operand.path`, where it is not called. */
export function checkMember(checker: Checker, operand: Node, path: Path): Node {
  checker.observer?.accessed(operand, path);
  const node = operand.type.kind === TypeKind.Object ? contentsOf(operand) : operand;
  const name = path.name.text;
  switch (node.type.kind) {
    case TypeKind.Error:
      return INVALID;
    case TypeKind.Scalar:
    case TypeKind.Vector:
      return checkSwizzle(checker, node, name, path.pos);
    case TypeKind.Matrix:
      return checkMatrixSwizzle(checker, node, name, path.pos);
    case TypeKind.Struct:
      return checkField(checker, node, path);
    case TypeKind.Object:
      return checkObjectMember(checker, node, name, path.pos);
    default:
      if (name === "Length" && node.type.specialized) return convertNumeric(node.type.specialized.expression, UINT);
      if (name === "Length" && node.type.length > 0) return scalarConstant(UINT, node.type.length, path.pos);
      return reportNoMember(checker, node.type, path);
  }
}

/** The scope in which `path` is looked up after a value of a struct. Null after an error. */
export function memberScope(checker: Checker, type: Type, path: Path): SymbolScope | undefined | null {
  const scope = checker.typeInfos.get(type)?.scope;
  const qualifier = path.qualifier;
  if (scope === undefined || qualifier === null) return scope;
  const isInner = qualifier.qualifier === null && scope.find(qualifier.name, true) !== undefined;
  return checker.within(isInner ? scope : checker.scope, () => scopeOf(checker, qualifier));
}

function checkField(checker: Checker, struct: Node, path: Path): Node {
  const scope = memberScope(checker, struct.type, path);
  if (scope === null) return INVALID;
  if (scope === undefined) {
    const field = struct.type.fields.findIndex(({ name }) => name === path.name.text);
    return field < 0 ? reportNoMember(checker, struct.type, path) : fold(member(struct, field, path.pos));
  }
  const entity: Entity | undefined = scope.find(path.name, false);
  if (entity === undefined) return reportNoMember(checker, struct.type, path);
  if (entity.meaning !== Meaning.Field) return valueOfEntity(checker, entity, path);
  return fieldOf(struct, entity, path.pos) ?? reportNoMember(checker, struct.type, path);
}

/** Undefined if the field belongs to neither the struct nor a base of it. */
export function fieldOf(struct: Node, entity: FieldEntity, pos: Position): Node | undefined {
  const owner = toBase(struct, entity.owner) ?? unnamedMember(struct, entity.owner);
  if (owner === undefined) return undefined;
  const field = fold(member(owner, entity.field, pos));
  return entity.bits === null ? field : readBits(field, entity.bits, pos);
}

/** The unnamed struct of this type that `struct`, one of its bases or another unnamed struct in it holds. */
function unnamedMember(struct: Node, type: Type): Node | undefined {
  for (const [i, field] of struct.type.fields.entries()) {
    if (!field.isBase && field.name !== "") continue;
    const part = fold(member(struct, i, struct.pos));
    const found = part.type === type ? part : unnamedMember(part, type);
    if (found !== undefined) return found;
  }
  return undefined;
}

export function reportNoMember(checker: Checker, type: Type, { name, pos }: Path): Node {
  if (checker.unit.skippedNames.has(name)) return INVALID;
  if (checker.attempts > 0) return checker.fail(messages.unknownMember, pos, type.name, name.text);
  const names = [...type.fields.map((field) => field.name), ...namesIn(checker.typeInfos.get(type)?.scope, false)];
  checker.report(messages.unknownMember, pos, type.name, name.text).suggest(closestWord(name.text, names));
  return INVALID;
}

/** Every swizzle that has been seen, of the thousand that there are. */
const LANES = new Map<string, readonly number[]>();

function vectorLanes(text: string, size: number): readonly number[] | undefined {
  let lanes = LANES.get(text);
  if (lanes === undefined) {
    if (!/^([xyzw]{1,4}|[rgba]{1,4}|[stpq]{1,4})$/.test(text)) return undefined;
    lanes = Array.from(text, (letter) => "xyzwrgbastpq".indexOf(letter) % 4);
    LANES.set(text, lanes);
  }
  for (let i = 0; i < lanes.length; i++) if (lanes[i] >= size) return undefined;
  return lanes;
}

function checkSwizzle(checker: Checker, node: Node, text: string, pos: Position): Node {
  const type = node.type;
  const lanes = vectorLanes(text, type.columns);
  if (lanes === undefined) return checker.fail(messages.badSwizzle, pos, text, type.name);
  if (type.columns > 1) return fold(swizzle(node, lanes, pos));
  if (lanes.length > 1) return reshape(node, scalarOrVector(type.scalar, lanes.length), pos);
  return type.kind === TypeKind.Scalar ? node : fold(swizzle(node, lanes, pos));
}

/** The cells of `_m01_m10` or `_12_21`, each as row * columns + column. */
function matrixCells(text: string, { rows, columns }: Type): number[] | undefined {
  if (!/^((_m[0-3]{2}){1,4}|(_[1-4]{2}){1,4})$/.test(text)) return undefined;
  const cells: number[] = [];
  // Each cell ends in its row and its column, which count from 0 after an `m` and else from 1.
  const isZeroBased = text[1] === "m";
  const width = isZeroBased ? "_m00".length : "_11".length;
  const first = isZeroBased ? 0 : 1;
  for (let end = width; end <= text.length; end += width) {
    const row = Number(text[end - 2]) - first;
    const column = Number(text[end - 1]) - first;
    if (row >= rows || column >= columns) return undefined;
    cells.push(row * columns + column);
  }
  return cells;
}

function checkMatrixSwizzle(checker: Checker, matrix: Node, text: string, pos: Position): Node {
  const { columns, scalar, name } = matrix.type;
  const cells = matrixCells(text, matrix.type);
  if (cells === undefined) return checker.fail(messages.badSwizzle, pos, text, name);
  const column = cells[0] % columns;
  const isRow = column === 0 && cells.length === columns && cells.every((cell, i) => cell === cells[0] + i);
  if (cells.length > 1 && !isRow) {
    return fold(makeNode(Kind.MatrixSwizzle, scalarOrVector(scalar, cells.length), pos, [matrix], cells));
  }
  const row = elementAt(matrix, (cells[0] - column) / columns, pos);
  return cells.length > 1 ? row : elementAt(row, column, pos);
}

/** What stands before a `.` or a `[`. */
export function checkWhole(checker: Checker, syntax: Expression): Node {
  if (syntax.kind !== Syntax.Index) return checkExpression(checker, syntax);
  return checkIndex(checker, syntax, checker.rules.toleratesUncheckedCode);
}

export function checkIndex(checker: Checker, syntax: Index, mayOverrun = false): Node {
  const base = checkWhole(checker, syntax.left);
  const subscript = checkExpression(checker, syntax.right);
  const pos = syntax.pos;
  if (isInvalid(base) || isInvalid(subscript)) return INVALID;
  if (base.type.kind !== TypeKind.Vector && base.type.kind !== TypeKind.Matrix && base.type.kind !== TypeKind.Array) {
    if (base.type.kind === TypeKind.Object) return checkObjectSubscript(checker, base, subscript, pos);
    const overloaded = callOperator(checker, "[]", [base, subscript], pos);
    return overloaded ?? checker.fail(messages.notIndexable, pos, base.type.name);
  }
  if (!isNumeric(subscript.type) || subscript.type.components > 1) {
    return checker.fail(messages.badIndex, subscript.pos, subscript.type.name);
  }
  const scalar = isInteger(subscript.type.scalar) ? concreteScalar(subscript) : Scalar.Uint;
  const at = convertNumeric(subscript, scalarType(scalar));
  if (at.kind !== Kind.Constant) return index(concrete(base), at, pos);
  if (at.data[0] >= 0 && (at.data[0] < partCount(base.type) || isOpenEnded(base))) return fold(index(base, at, pos));
  if (checker.isUnreachable) return elementAt(base, 0, pos);
  if (mayOverrun && base.type.kind === TypeKind.Array && at.data[0] > 0) {
    checker.report(messages.arrayBounds, at.pos, `${at.data[0]}`, base.type.name);
    return index(base, at, pos);
  }
  return checker.fail(messages.indexOutOfRange, at.pos, `${at.data[0]}`, base.type.name);
}

/** As in C, an array of one element at the end of a struct in a buffer stands for one of any length. */
function isOpenEnded(array: Node): boolean {
  if (array.type.specialized) return true;
  if (array.type.length !== 1 || array.kind !== Kind.Member) return array.type.length === UNSIZED;
  const root = placeRoot(array);
  const isInBuffer = root.kind === Kind.Contents || (root.kind === Kind.Variable && isBlock(root.data.storage));
  return isInBuffer && array.data === array.operands[0].type.fields.length - 1;
}
