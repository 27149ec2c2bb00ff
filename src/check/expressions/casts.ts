// Casts and constructors.

import type { Position } from "../../base/position.js";
import { convertEach, convertScalar, withSetup } from "../../tree/build.js";
import { isValueType } from "../../tree/categories.js";
import { fold } from "../../tree/evaluate.js";
import { construct, intConstant, Kind, makeNode, type Node } from "../../tree/nodes.js";
import { isNumeric, scalarType, type Type, TypeKind, UNSIZED, VOID } from "../../tree/types.js";
import { type Checker, INVALID, isInvalid } from "../checker.js";
import { shapeConverts } from "../conversion-costs.js";
import { convertNumeric, convertWhole } from "../conversions.js";
import { fillWith, flatCast, flattenInto, partNodes, zero } from "../flatten.js";
import * as messages from "../messages.js";
import { constructObject, contentsOf } from "../objects/conversions.js";
import { concrete } from "../promotions.js";
import { evaluateOnce } from "../temporaries.js";
import { requireValueType } from "../types.js";
import { constructFromList } from "./initializers.js";

export function cast(checker: Checker, operand: Node, to: Type, pos: Position): Node {
  if (operand.type === to || isInvalid(operand)) return operand;
  if (to === VOID) return makeNode(Kind.Comma, VOID, pos, [concrete(operand)], null);
  if (!requireValueType(checker, to, "a cast", pos)) return INVALID;
  if (to.kind === TypeKind.Object) return constructObject(checker, to, [concrete(operand)], pos);
  const node = contentsOf(operand);
  const from = node.type;
  if (isNumeric(from) && isNumeric(to)) {
    if (shapeConverts(checker, from, to)) return convertNumeric(node, to, pos);
    if (checker.rules.toleratesOmissions && isLargerMatrix(from, to))
      return enlarge(checker, convertScalar(node, to.scalar), to, pos);
  } else {
    const converted = convertWhole(checker, node, to);
    if (converted !== undefined) return converted;
    if (isNumeric(from) && from.components === 1 && to.length !== UNSIZED) {
      return fillWith(checker, convertNumeric(node, scalarType(from.scalar)), to, pos);
    }
  }
  if (from.isDamaged || to.isDamaged) return INVALID;
  if (castsFlat(from, to)) return flatCast(checker, node, to, pos);
  return checker.fail(messages.noCast, pos, from.name, to.name);
}

function isLargerMatrix(from: Type, to: Type): boolean {
  return (
    from.kind === TypeKind.Matrix && to.kind === TypeKind.Matrix && to.rows >= from.rows && to.columns >= from.columns
  );
}

/** As in glslang, the new cells are those of the identity matrix. */
function enlarge(checker: Checker, matrix: Node, to: Type, pos: Position): Node {
  const setup: Node[] = [];
  const rows = partNodes(checker, evaluateOnce(checker, matrix, setup));
  const cells: Node[] = [];
  for (let row = 0; row < to.rows; row++) {
    if (row < rows.length) cells.push(rows[row]);
    for (let column = row < rows.length ? matrix.type.columns : 0; column < to.columns; column++) {
      cells.push(convertScalar(intConstant(row === column ? 1 : 0, pos), to.scalar));
    }
  }
  return withSetup(setup, fold(construct(to, cells, pos)));
}

/** Whether a cast may take the first components of `from` in order. A matrix gives a matrix only its corner. */
function castsFlat(from: Type, to: Type): boolean {
  if (!isValueType(from) || to.length === UNSIZED) return false;
  if (from.kind === TypeKind.Object && isNumeric(to)) return false;
  if (from.kind === TypeKind.Matrix && to.kind === TypeKind.Matrix) return from.components === to.components;
  return from.components >= to.components || from.leaves >= to.leaves;
}

/** `type(args)`. */
export function checkConstructor(checker: Checker, type: Type, args: readonly Node[], pos: Position): Node {
  if (!requireValueType(checker, type, "a constructor", pos)) return INVALID;
  if (type.kind === TypeKind.Object) return constructObject(checker, type, args.map(concrete), pos);
  if (args.length === 0) return zero(checker, type, pos);
  let given = 0;
  let allNumeric = true;
  for (let i = 0; i < args.length; i++) {
    const from = args[i].type;
    if (from.isDamaged || type.isDamaged) return INVALID;
    given += from.leaves;
    allNumeric &&= isNumeric(from);
  }
  const wanted = type.leaves;
  if (args.length === 1 && (given === 1 || given >= wanted || isLargerMatrix(args[0].type, type)))
    return cast(checker, args[0], type, pos);
  if (!isNumeric(type)) return constructFromList(checker, args, type, pos);
  // The last argument may have components to spare, but none may be left out whole.
  if (given < wanted || given - args[args.length - 1].type.leaves >= wanted) {
    return checker.fail(messages.componentCount, pos, type.name, wanted, given);
  }
  if (!allNumeric) return flattenInto(checker, args, type, pos);
  return fold(construct(type, convertEach(args, type.scalar), pos));
}
