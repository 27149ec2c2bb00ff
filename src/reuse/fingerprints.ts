// Gives each declaration a fingerprint of all that checking it depends on: the settings, its tokens, its namespace,
// and the fingerprints of the earlier declarations of every name that it mentions. Two declarations with the same
// fingerprint therefore check alike, whatever else their files hold.
import { mapList } from "../base/lists.js";
import type { Tokens } from "../preprocess/preprocess.js";
import { idOf, isName, kindOf, Token } from "../preprocess/token.js";
import type { BodyRange, OutlinedDeclaration, TokenRange } from "./outline.js";

export interface Fingerprinted {
  readonly declaration: OutlinedDeclaration;
  /** The two halves of a 64-bit hash. */
  readonly low: number;
  readonly high: number;
  /**
   * Whether the tokens outside its bodies may use a template, and the bodies that may. Such code is always checked,
   * since what an instance means and reports also depends on later declarations.
   */
  readonly headUsesTemplates: boolean;
  readonly bodiesUsingTemplates: readonly BodyRange[];
}

/** The columns of the table of names: the two halves of a name's hash, and whether using it may use a template. */
const enum Column {
  Low,
  High,
  LeadsToTemplate,
  Count,
}

const NO_BODIES: readonly BodyRange[] = [];

function mixLow(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1);
  return product ^ (product >>> 15);
}

function mixHigh(hash: number, value: number): number {
  const product = Math.imul((hash + value) | 0, 0x85ebca6b);
  return product ^ (product >>> 13);
}

class Hash {
  low = 1;
  high = 2;

  add(low: number, high = low): void {
    this.low = mixLow(this.low, low);
    this.high = mixHigh(this.high, high);
  }
}

/** The memory for the table of names. A header cache knows many names, so new memory for each compile would be slow. */
export class NameMeanings {
  private table = new Int32Array(0);

  emptyTable(nameCount: number): Int32Array {
    const length = nameCount * Column.Count;
    if (length > this.table.length) this.table = new Int32Array(length * 2);
    return this.table.fill(0, 0, length);
  }
}

class Fingerprinter {
  private readonly tokens: Int32Array;
  private readonly table: Int32Array;
  /** Of the settings, and of every declaration so far that may matter without being named. */
  private readonly context = new Hash();
  private hasGenericOperator = false;
  private namespaces: readonly TokenRange[] = [];
  private nextPragma = 0;
  private readonly auto: number;

  constructor(
    private readonly source: Tokens,
    settings: string,
    meanings: NameMeanings,
  ) {
    this.tokens = source.list.tokens;
    this.auto = source.names.nameFor("auto").id;
    this.table = meanings.emptyTable(source.names.list.length);
    for (let i = 0; i < settings.length; i++) this.context.add(settings.charCodeAt(i));
  }

  fingerprint(declaration: OutlinedDeclaration): Fingerprinted {
    const { context } = this;
    const hash = new Hash();
    this.addPragmas(declaration);
    this.addNamespaces(hash, declaration.namespaces);
    hash.add(context.low, context.high);

    let headUsesTemplates = this.hasGenericOperator;
    let bodiesUsingTemplates = NO_BODIES;
    let start = declaration.start;
    for (const body of declaration.bodies) {
      if (this.addTokens(hash, start, body.start)) headUsesTemplates = true;
      if (this.addTokens(hash, body.start, body.end)) {
        bodiesUsingTemplates = [...bodiesUsingTemplates, body];
        headUsesTemplates ||= this.mentions(this.auto, start, body.start);
      }
      start = body.end;
    }
    if (this.addTokens(hash, start, declaration.end)) headUsesTemplates = true;

    this.declareNames(declaration, hash, headUsesTemplates || declaration.isGeneric);
    return { declaration, low: hash.low, high: hash.high, headUsesTemplates, bodiesUsingTemplates };
  }

  /** Adds tokens with what their names mean here, and tells whether one of those names leads to a template. */
  private addTokens(hash: Hash, start: number, end: number): boolean {
    const { tokens, table } = this;
    const { positions } = this.source.list;
    let { low, high } = hash;
    let leadsToTemplate = 0;
    for (let i = start; i < end; i++) {
      const token = tokens[i];
      const row = idOf(token) * Column.Count;
      low = mixLow(low, (token + table[row + Column.Low]) | 0);
      high = mixHigh(high, token ^ table[row + Column.High]);
      leadsToTemplate |= table[row + Column.LeadsToTemplate];
      // The warning of an empty body is the one place where it matters that two tokens touch.
      if (kindOf(token) === Token.Semicolon && positions[i] === positions[i - 1] + 1) high = ~high;
    }
    hash.low = low;
    hash.high = high;
    return leadsToTemplate !== 0;
  }

  private mentions(name: number, start: number, end: number): boolean {
    return this.tokens.subarray(start, end).some((token) => idOf(token) === name);
  }

  private addPragmas({ start, end }: TokenRange): void {
    const { pragmas } = this.source;
    for (; this.nextPragma < pragmas.length && pragmas[this.nextPragma].index < end; this.nextPragma++) {
      const { index, packing } = pragmas[this.nextPragma];
      if (packing) this.context.add(packing, Math.max(index - start, 0));
    }
  }

  /** A namespace's name hides an outer one, so it counts as declared. Opening it again changes nothing. */
  private addNamespaces(hash: Hash, namespaces: readonly TokenRange[]): void {
    const isNew = namespaces !== this.namespaces;
    this.namespaces = namespaces;
    for (const { start, end } of namespaces) {
      for (let i = start; i < end; i++) {
        const token = this.tokens[i];
        hash.add(token);
        if (isNew && isName(kindOf(token))) this.table[idOf(token) * Column.Count + Column.Low] |= 1;
      }
    }
  }

  private declareNames(declaration: OutlinedDeclaration, hash: Hash, leadsToTemplate: boolean): void {
    const { table } = this;
    // A struct that was declared earlier may already be the type of a name whose fingerprint lacks its members.
    const completesStruct =
      declaration.isStruct && !declaration.isGeneric && table[declaration.names[0] * Column.Count + Column.High] !== 0;
    if (declaration.actsUnnamed || completesStruct) this.context.add(hash.low, hash.high);
    this.hasGenericOperator ||= declaration.actsUnnamed && declaration.isFunction && leadsToTemplate;
    for (const name of declaration.names) {
      const row = name * Column.Count;
      // The lowest bit is left for namespaces.
      table[row + Column.Low] = mixLow(table[row + Column.Low], hash.low) << 1;
      table[row + Column.High] = mixHigh(table[row + Column.High], hash.high) || 1;
      if (leadsToTemplate) table[row + Column.LeadsToTemplate] = 1;
    }
  }
}

/** `settings` spells every setting that checking may depend on. */
export function fingerprint(
  declarations: readonly OutlinedDeclaration[],
  source: Tokens,
  settings: string,
  meanings: NameMeanings,
): Fingerprinted[] {
  const fingerprinter = new Fingerprinter(source, settings, meanings);
  return mapList(declarations, (declaration) => fingerprinter.fingerprint(declaration));
}
