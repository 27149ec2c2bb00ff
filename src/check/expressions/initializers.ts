// Initialiser lists. Their braces need not follow the type's structure: HLSL counts components.

import { blankList, NONE } from "../../base/lists.js";
import type { Position } from "../../base/position.js";
import { type Expression, type InitializerList, Syntax } from "../../syntax/ast.js";
import { convertEach } from "../../tree/build.js";
import { fold } from "../../tree/evaluate.js";
import { construct, type Node } from "../../tree/nodes.js";
import { ERROR_TYPE, isNumeric, scalarOrVector, scalarType, type Type, TypeKind, UNSIZED } from "../../tree/types.js";
import { type Checker, INVALID } from "../checker.js";
import { convert, givesSize } from "../conversions.js";
import { flattenInto, fromParts, partTypes, zero } from "../flatten.js";
import * as messages from "../messages.js";
import { contentsOf } from "../objects/conversions.js";
import { arrayOf } from "../types.js";
import { checkAs, checkExpression } from "./expressions.js";

/** A checked expression, or a list of items. */
interface Item {
  readonly node: Node | null;
  readonly items: readonly Item[];
  readonly leaves: number;
  readonly isDamaged: boolean;
  readonly pos: Position;
}

/** The value that `syntax` gives a variable of `type`. It supplies the length of an array that has none. */
export function checkInitializer(checker: Checker, syntax: Expression, type: Type, pos: Position): Node {
  if (syntax.kind !== Syntax.InitializerList) {
    if (type.length !== UNSIZED) return checkAs(checker, syntax, type);
    const value = checkExpression(checker, syntax);
    return givesSize(value.type, type) ? value : convert(checker, value, type);
  }
  const list = checkList(checker, syntax, type, pos);
  if (list.isDamaged || type.isDamaged) return INVALID;
  const sized = type.length === UNSIZED ? sizeFrom(checker, list, type.element) : type;
  return sized === ERROR_TYPE ? INVALID : build(checker, list, sized);
}

/** A value from a constructor's arguments, as if they stood in braces. */
export function constructFromList(checker: Checker, args: readonly Node[], type: Type, pos: Position): Node {
  return build(checker, listOf(args.map(itemOf), pos), type);
}

function itemOf(node: Node): Item {
  return { node, items: NONE, leaves: node.type.leaves, isDamaged: node.type.isDamaged, pos: node.pos };
}

function listOf(items: readonly Item[], pos: Position): Item {
  let leaves = 0;
  let isDamaged = false;
  for (let i = 0; i < items.length; i++) {
    leaves += items[i].leaves;
    isDamaged ||= items[i].isDamaged;
  }
  return { node: null, items, leaves, isDamaged, pos };
}

function checkList(checker: Checker, syntax: InitializerList, type: Type, pos: Position): Item {
  const items = blankList<Item>(syntax.items.length);
  for (let i = 0; i < items.length; i++) {
    const each = syntax.items[i];
    items[i] =
      each.kind === Syntax.InitializerList ? checkList(checker, each, type, pos) : checkItem(checker, each, type);
  }
  return listOf(items, pos);
}

/** A constant buffer stands for its contents, unless the `whole` that is initialised may hold it. */
function checkItem(checker: Checker, syntax: Expression, whole: Type): Item {
  const node = checkExpression(checker, syntax);
  return itemOf(whole.hasObjects ? node : contentsOf(node));
}

function sizeFrom(checker: Checker, list: Item, element: Type): Type {
  const fitting = list.leaves / element.leaves;
  const length = Number.isInteger(fitting) ? fitting : list.items.length;
  if (length > 0) return arrayOf(checker, element, length, list.pos);
  return checker.fail(messages.badArraySize, list.pos, "0").type;
}

function build(checker: Checker, item: Item, type: Type): Node {
  const { node, items, pos } = item;
  const wanted = type.leaves;
  if (node !== null) {
    // A struct or array of one component stands for that component, and the other way round.
    const isFlattened =
      item.leaves === wanted && wanted > 0 && (wanted > 1 || !(isNumeric(node.type) && isNumeric(type)));
    return isFlattened && node.type !== type ? flattenInto(checker, [node], type, pos) : convert(checker, node, type);
  }
  if (type.kind === TypeKind.Scalar || type.kind === TypeKind.Object) {
    return items.length === 1 ? build(checker, items[0], type) : buildFlat(checker, item, type, wanted);
  }
  checker.checkExpandable(type, pos);
  const parts = partTypes(checker, type);
  const mirrors = items.length === parts.length && items.every((each, i) => each.leaves === parts[i].leaves);
  // When the count is off, a struct, array or matrix still takes one item for each part, and zeros for the rest.
  const takesMembers = type.kind === TypeKind.Matrix ? item.leaves > wanted : !isNumeric(type);
  const byMember =
    item.leaves !== wanted && items.length <= parts.length && takesMembers && checker.rules.toleratesOmissions;
  if (!mirrors && !byMember) return buildFlat(checker, item, type, wanted);
  if (items.length < parts.length && !allowShort(checker, item, type, wanted)) return INVALID;
  const values = blankList<Node>(parts.length);
  for (let i = 0; i < parts.length; i++) {
    values[i] = i < items.length ? build(checker, items[i], parts[i]) : zero(checker, parts[i], pos);
  }
  return fromParts(checker, type, values, pos);
}

function buildFlat(checker: Checker, list: Item, type: Type, wanted: number): Node {
  const { leaves, pos } = list;
  const nodes = nodesOf(list);
  if (leaves < wanted && !allowShort(checker, list, type, wanted)) return INVALID;
  if (leaves > wanted) {
    // A vector's last item may be cut short, but none may be left out whole.
    const last = nodes[nodes.length - 1].type;
    const isCut = type.kind === TypeKind.Vector && last.kind === TypeKind.Vector && leaves - last.components < wanted;
    if (!isCut || !checker.rules.toleratesOmissions)
      return checker.fail(messages.componentCount, pos, type.name, wanted, leaves);
    checker.report(
      messages.truncation,
      pos,
      last.name,
      scalarOrVector(last.scalar, last.components + wanted - leaves).name,
    );
  }
  if (type.kind !== TypeKind.Vector || !nodes.every((node) => isNumeric(node.type)))
    return flattenInto(checker, nodes, type, pos);
  // As glslang does, a vector's list is lengthened to one item for each component, whatever the items hold.
  const operands = convertEach(nodes, type.scalar);
  while (operands.length < wanted) operands.push(zero(checker, scalarType(type.scalar), pos));
  return fold(construct(type, operands, pos));
}

/** Reports a list with too few components, and says whether zeros may follow them. Empty braces always mean zero. */
function allowShort(checker: Checker, { leaves, pos }: Item, type: Type, wanted: number): boolean {
  const isAllowed = checker.rules.toleratesOmissions || leaves === 0;
  checker.report(isAllowed ? messages.shortInitializer : messages.componentCount, pos, type.name, wanted, leaves);
  return isAllowed;
}

function nodesOf(item: Item): Node[] {
  return item.node === null ? item.items.flatMap(nodesOf) : [item.node];
}
