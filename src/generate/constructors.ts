import { blankList, repeated } from "../base/lists.js";
import { Op } from "../grammar/enums.generated.js";
import { isScalar } from "../ir/builder.js";
import { isScalarOrVector } from "../ir/copy.js";
import type { Inst } from "../ir/instruction.js";
import type { IrType } from "../ir/types.js";
import { Kind, type Node } from "../tree/nodes.js";
import { isNumeric, type Type, TypeKind } from "../tree/types.js";
import type { Generator } from "./generator.js";
import { hasRows } from "./matrices.js";

const FIRST_LANES: readonly (readonly number[])[] = [[], [0], [0, 1], [0, 1, 2], [0, 1, 2, 3]];

export function generateConstruct(generator: Generator, node: Node): Inst {
  const { type, operands } = node;
  const parts = partsOf(generator, operands);
  const result = generator.type(type);
  if (!isNumeric(type)) return generator.construct(result, parts);
  if (parts.length === 1) {
    const from = operands[0].type;
    if (from.components === 1) return fill(generator, type, parts[0]);
    if (from.kind === TypeKind.Matrix && type.kind === TypeKind.Matrix && isCorner(type, from)) {
      return corner(generator, type, from, parts[0]);
    }
  }
  return generator.compose(type, parts);
}

export function composeNumeric(generator: Generator, type: Type, parts: Inst[]): Inst {
  const result = generator.type(type);
  return hasRows(type) ? buildMatrix(generator, result, parts) : buildVector(generator, result, parts);
}

/** A variable that is repeated, as in a cast from a scalar, is read once. */
function partsOf(generator: Generator, operands: readonly Node[]): Inst[] {
  const parts = blankList<Inst>(operands.length);
  for (let i = 0; i < operands.length; i++) {
    const operand = operands[i];
    const isRepeat = i > 0 && operand.kind === Kind.Variable && operand.data === operands[i - 1].data;
    parts[i] = isRepeat ? parts[i - 1] : generator.value(operand);
  }
  return parts;
}

const isCorner = (type: Type, of: Type): boolean => type.rows <= of.rows && type.columns <= of.columns;

function fill(generator: Generator, type: Type, scalar: Inst): Inst {
  if (!hasRows(type)) return generator.splat(scalar, type.components);
  return generator.construct(generator.type(type), repeated(generator.splat(scalar, type.columns), type.rows));
}

function corner(generator: Generator, type: Type, from: Type, matrix: Inst): Inst {
  if (type.components === from.components) return matrix;
  if (!hasRows(from)) return generator.shuffle(matrix, FIRST_LANES[type.components]);
  const rows: Inst[] = [];
  for (let i = 0; i < type.rows; i++) {
    const row = generator.extract(matrix, i);
    rows.push(type.columns === from.columns ? row : generator.shuffle(row, FIRST_LANES[type.columns]));
  }
  return rows.length === 1 ? rows[0] : generator.construct(generator.type(type), rows);
}

function buildVector(generator: Generator, type: IrType, parts: Inst[]): Inst {
  if (parts[0].type === type) return parts[0];
  const first = parts[0].type;
  if (first.op === Op.TypeVector && first.count > type.count)
    return generator.shuffle(parts[0], FIRST_LANES[type.count]);
  return generator.construct(type, fitsExactly(parts, type.count) ? parts : scalarsOf(generator, parts, type.count));
}

function fitsExactly(parts: readonly Inst[], lanes: number): boolean {
  let count = 0;
  for (let i = 0; i < parts.length; i++) {
    if (!isScalarOrVector(parts[i].type)) return false;
    count += parts[i].type.count;
  }
  return count === lanes;
}

function buildMatrix(generator: Generator, type: IrType, parts: Inst[]): Inst {
  const areRows = parts.length === type.count && parts.every((part) => part.type === type.element);
  return areRows ? generator.construct(type, parts) : matrixOfScalars(generator, type, parts);
}

export function matrixOfScalars(generator: Generator, type: IrType, parts: Inst[]): Inst {
  const rowType = type.element;
  const scalars = scalarsOf(generator, parts, type.count * rowType.count);
  const rows: Inst[] = [];
  for (let at = 0; at < scalars.length; at += rowType.count) {
    rows.push(generator.construct(rowType, scalars.slice(at, at + rowType.count)));
  }
  return generator.construct(type, rows);
}

/** The first `count` components of the values. */
export function scalarsOf(generator: Generator, values: readonly Inst[], count: number): Inst[] {
  const scalars: Inst[] = [];
  for (const value of values) {
    const { type } = value;
    const columns = type.element.count;
    const components = isScalarOrVector(type) ? type.count : type.count * columns;
    for (let i = 0; i < components && scalars.length < count; i++) {
      scalars.push(
        isScalar(type.element)
          ? generator.extract(value, i)
          : generator.emit(Op.CompositeExtract, type.element.element, [value], [Math.floor(i / columns), i % columns]),
      );
    }
  }
  return scalars;
}
