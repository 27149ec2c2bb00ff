// Just enough of name lookup to tell `(T)-x` from `(a)-x`, and `f<T>(x)` from `a < b`.
import { type Name, NameMap } from "../base/name.js";

export const enum NameKind {
  Unknown,
  Value,
  /** A value that may be the width of a bit-field, where another name would be a semantic. */
  Constant,
  Type,
  /** A function or variable template. A struct template is a Type. */
  Template,
}

export class NameKinds {
  private readonly inScope = new NameMap<NameKind>();
  /** Types and templates of any scope, which a qualifier, a base struct or a `using` may reach. */
  private readonly anywhere = new NameMap<NameKind>();
  /** Each name that an open scope declares, and the meaning that it had before. */
  private readonly hiddenNames: Name[] = [];
  private readonly hiddenMeanings: (NameKind | undefined)[] = [];
  /** Pass it to `closeScope` to forget what is declared from now on. */
  mark = 0;

  /** `builtinTypes` holds the answers of `isBuiltinType` so far. */
  constructor(
    readonly isBuiltinType: (name: string) => boolean,
    private readonly builtinTypes: NameMap<boolean>,
  ) {}

  declare(name: Name, meaning: NameKind): void {
    this.hiddenNames[this.mark] = name;
    this.hiddenMeanings[this.mark++] = this.inScope.get(name);
    this.inScope.set(name, meaning);
  }

  /** Declares a name that can also be reached from outside its scope. */
  publish(name: Name, meaning: NameKind): void {
    this.declare(name, meaning);
    this.anywhere.set(name, meaning);
  }

  closeScope(mark: number): void {
    while (this.mark > mark) {
      this.mark--;
      this.inScope.set(this.hiddenNames[this.mark], this.hiddenMeanings[this.mark]);
    }
  }

  of(name: Name): NameKind {
    return this.inScope.get(name) ?? this.ofMember(name);
  }

  /** For a name after `::` or `.`. */
  ofMember(name: Name): NameKind {
    return this.anywhere.get(name) ?? (this.namesBuiltinType(name) ? NameKind.Type : NameKind.Unknown);
  }

  private namesBuiltinType(name: Name): boolean {
    let isType = this.builtinTypes.get(name);
    if (isType === undefined) {
      isType = this.isBuiltinType(name.text);
      this.builtinTypes.set(name, isType);
    }
    return isType;
  }
}

export const isValue = (meaning: NameKind): boolean => meaning === NameKind.Value || meaning === NameKind.Constant;
