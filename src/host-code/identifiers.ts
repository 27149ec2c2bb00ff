// Turns the source's names into identifiers of another language, each its own.

export class Identifiers {
  private readonly taken: Set<string>;

  /** `reserved` are words, with spaces between them. What `reservedPattern` matches is taken too. */
  constructor(
    reserved: string,
    private readonly reservedPattern?: RegExp,
  ) {
    this.taken = new Set(reserved.split(" "));
  }

  /** `N::Light<3>` becomes `N_Light_3`. A name that is taken gets `_2`, `_3` and so on. */
  add(name: string): string {
    const base = name
      .replace(/^\W+|\W+$/g, "")
      .replace(/\W+/g, "_")
      .replace(/^(?=\d|$)/, "_");
    let identifier = base;
    for (let count = 2; this.taken.has(identifier) || this.reservedPattern?.test(identifier); count++)
      identifier = `${base}_${count}`;
    this.taken.add(identifier);
    return identifier;
  }
}
