// HLSL knows a name only from its declaration on, which surprises those who come from other languages.
import type { Name } from "../base/name.js";
import type { Position } from "../base/position.js";
import { type DeclarationSyntax, Syntax } from "../syntax/ast.js";
import type { Checker } from "./checker.js";

/** Where an unknown name is declared in the current namespace or one around it, which must be further on. */
export function findLaterDeclaration(checker: Checker, name: Name, isType: boolean): Position | undefined {
  const search = (declarations: readonly DeclarationSyntax[], prefix: string): Position | undefined => {
    for (const declaration of declarations) {
      const pos = searchOne(declaration, prefix);
      if (pos !== undefined) return pos;
    }
    return undefined;
  };
  const searchOne = (declaration: DeclarationSyntax, prefix: string): Position | undefined => {
    switch (declaration.kind) {
      case Syntax.Template:
        return searchOne(declaration.declaration, prefix);
      case Syntax.Buffer:
        return declaration.instance === null ? search(declaration.members, prefix) : undefined;
      case Syntax.Namespace: {
        const inner = `${prefix}${declaration.name.text}::`;
        return checker.scope.namespace.prefix.startsWith(inner) ? search(declaration.members, inner) : undefined;
      }
      case Syntax.Function:
      case Syntax.Struct: {
        const { kind, path } = declaration;
        return isType === (kind === Syntax.Struct) && path?.name === name && path.qualifier === null
          ? path.pos
          : undefined;
      }
      case Syntax.Variables:
      case Syntax.Typedef:
        if (isType !== (declaration.kind === Syntax.Typedef)) return undefined;
        return declaration.declarators.find((each) => each.name === name && each.qualifier === null)?.pos;
      default:
        return undefined;
    }
  };
  return search(checker.unit.declarations, "");
}
