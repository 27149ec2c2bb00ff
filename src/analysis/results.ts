// What the queries of an analysis give. All of it is plain data. Offsets count UTF-16 units from the start of a file.
import type { Severity } from "../base/diagnostics.js";
import type { Stage } from "../base/stage.js";

export interface TextRange {
  readonly start: number;
  /** Just past the range. */
  readonly end: number;
}

export interface FileRange extends TextRange {
  readonly file: string;
}

export interface TextEdit extends TextRange {
  readonly text: string;
}

/** A diagnostic as the document shows it. One from an included file stands on the `#include`. */
export interface Problem extends TextRange {
  readonly severity: Severity;
  readonly code: string;
  readonly message: string;
  readonly related: readonly (FileRange & { readonly message: string })[];
  readonly fix?: TextEdit;
}

export type SymbolKind =
  | "namespace"
  | "struct"
  | "enum"
  | "enumerator"
  | "type"
  | "typeParameter"
  | "buffer"
  | "function"
  | "method"
  | "field"
  | "variable"
  | "parameter"
  | "constant"
  | "macro"
  | "semantic"
  | "attribute";

export interface Description {
  readonly kind: SymbolKind;
  /** In HLSL. */
  readonly declaration: string;
  /** The comment on the declaration, or a line about a built-in. */
  readonly documentation?: string;
}

export interface Hover extends Description, TextRange {
  /** What the compiler has worked out, such as `offset 16, size 12 in Camera`. */
  readonly facts: readonly string[];
}

/** A word in a file that names something. */
export interface Occurrence extends FileRange {
  readonly name: string;
  readonly kind: SymbolKind;
  /**
   * Identify what it names, also between analyses that call the files by the same paths. A word in a template or in a
   * macro's body may name several things. A built-in has no id.
   */
  readonly ids: readonly string[];
  readonly isDeclaration: boolean;
  /** Whether it names something of one function or template, which nothing outside can use. */
  readonly isLocal: boolean;
}

/** A place where a word is written, outside comments and strings. */
export interface Spelling extends FileRange {
  /** Undefined if the analysis did not find what it names there. */
  readonly occurrence: Occurrence | undefined;
  /** Whether a conditional leaves it out. */
  readonly isInactive: boolean;
  /** Whether `##` makes the word. The range is then the use of the macro. */
  readonly isPasted: boolean;
}

export interface Completion {
  readonly label: string;
  readonly kind: SymbolKind | "keyword" | "file" | "folder";
  readonly detail?: string;
  readonly documentation?: string;
}

/** An item replaces the range. The likeliest come first. */
export interface Completions extends TextRange {
  readonly items: readonly Completion[];
}

export interface CallSignature {
  readonly label: string;
  /** Each is a part of the label. */
  readonly parameters: readonly TextRange[];
  readonly documentation?: string;
}

export interface SignatureHelp {
  readonly signatures: readonly CallSignature[];
  readonly activeSignature: number;
  readonly activeParameter: number;
}

export interface OutlineItem extends TextRange {
  readonly name: string;
  readonly kind: SymbolKind;
  readonly detail: string;
  readonly nameRange: TextRange;
  readonly children: readonly OutlineItem[];
}

export interface FoldingRange extends TextRange {
  readonly kind: "block" | "comment" | "region";
}

export interface InlayHint {
  readonly offset: number;
  readonly text: string;
}

export interface EntryPointGuess {
  readonly name: string;
  readonly stage: Stage | undefined;
}
