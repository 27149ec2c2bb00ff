// What may follow a dot.
import type { Name } from "../base/name.js";
import type { Checker } from "../check/checker.js";
import { contentsOf } from "../check/objects/conversions.js";
import { objectMemberNames } from "../check/objects/methods.js";
import type { Node } from "../tree/nodes.js";
import { isNumeric, type Type, TypeKind } from "../tree/types.js";
import type { NamedThing } from "./symbols.js";

export function memberNamed(checker: Checker, object: Node, name: Name): NamedThing | undefined {
  const { type } = contentsOf(object);
  if (type.kind !== TypeKind.Struct) {
    return isNumeric(type) || type.kind === TypeKind.Object ? { is: "builtin member", owner: type } : undefined;
  }
  const entity = checker.typeInfos.get(type)?.scope.find(name, false);
  if (entity !== undefined) return { is: "entity", entity };
  const field = type.fields.find((each) => each.name === name.text);
  return field && { is: "field", field };
}

/** Not every swizzle: only the single components and the runs from the first. */
export function memberNames(checker: Checker, object: Node): string[] {
  const { type } = contentsOf(object);
  if (type.kind === TypeKind.Object) return objectMemberNames(type);
  if (isNumeric(type)) return swizzlesOf(type);
  const scope = checker.typeInfos.get(type)?.scope;
  if (scope === undefined) return type.fields.map(({ name }) => name);
  return [scope, ...scope.imported()].flatMap((each) =>
    each
      .names()
      .filter((name) => each.own(name, false) !== each.own(name, true) && !/^operator\W/.test(name.text))
      .map(({ text }) => text),
  );
}

function swizzlesOf({ kind, rows, columns }: Type): string[] {
  if (kind === TypeKind.Matrix) {
    const cells = Array.from({ length: rows * columns }, (_, i) => [Math.floor(i / columns), i % columns]);
    return [...cells.map(([r, c]) => `_m${r}${c}`), ...cells.map(([r, c]) => `_${r + 1}${c + 1}`)];
  }
  if (columns === 1) return ["x", "xx", "xxx", "xxxx"];
  return ["xyzw", "rgba"].flatMap((all) => {
    const letters = [...all.slice(0, columns)];
    return [...letters, ...letters.slice(1).map((_, i) => all.slice(0, i + 2))];
  });
}
