// The source editor and the read-only view of the output.
import { indentWithTab } from "@codemirror/commands";
import { indentUnit, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { basicSetup } from "codemirror";
import type { Diagnostic, Span } from "../../src/api/index.js";
import { colors, hlsl } from "./languages.js";

const theme = EditorView.theme(
  {
    "&": { height: "100%", fontSize: "13px" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.5" },
    ".cm-content": { padding: "8px" },
    ".cm-gutters": { background: "var(--panel)", color: "var(--muted)", border: "none", paddingLeft: "6px" },
    ".cm-activeLine, .cm-activeLineGutter": { background: "#7cc4ff10" },
  },
  { dark: true },
);

function shared(label: string): Extension {
  return [theme, syntaxHighlighting(colors), EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" })];
}

/** The message with its suggestion and notes. */
export function explain({ message, suggestion, notes }: Diagnostic): string {
  const hint = suggestion === undefined ? "" : `; did you mean '${suggestion}'?`;
  return [message + hint, ...notes.map((note) => `  ${note.line}:${note.column} ${note.message}`)].join("\n");
}

export class SourceEditor {
  private readonly view: EditorView;

  constructor(parent: HTMLElement, onChange: () => void) {
    const listener = EditorView.updateListener.of((update) => update.docChanged && onChange());
    const editing = [basicSetup, keymap.of([indentWithTab]), indentUnit.of("    ")];
    this.view = new EditorView({ parent, extensions: [shared("HLSL source"), editing, hlsl, listener] });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Undo brings the old text back. */
  set text(insert: string) {
    const changes = { from: 0, to: this.view.state.doc.length, insert };
    this.view.dispatch({ changes, selection: { anchor: 0 }, scrollIntoView: true });
  }

  mark(diagnostics: readonly Diagnostic[]): void {
    const marks = diagnostics.map((each) => ({ ...this.range(each), severity: each.severity, message: explain(each) }));
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }

  select(span: Span): void {
    const { from, to } = this.range(span);
    this.view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.view.focus();
  }

  /** `#line` can name a line that the text lacks. */
  private range({ line, column, endColumn }: Span): { from: number; to: number } {
    const { doc } = this.view.state;
    const { from, to } = doc.line(Math.min(Math.max(line, 1), doc.lines));
    return { from: Math.min(from + column - 1, to), to: Math.min(from + endColumn - 1, to) };
  }
}

export class OutputView {
  private readonly view: EditorView;
  private language: Extension = [];

  constructor(parent: HTMLElement) {
    this.view = new EditorView({ parent });
  }

  /** New text in the same language keeps the scroll position. */
  show(text: string, language: Extension): void {
    const top = language === this.language ? this.view.scrollDOM.scrollTop : 0;
    this.language = language;
    const extensions = [shared("Compiler output"), language, EditorState.readOnly.of(true)];
    this.view.setState(EditorState.create({ doc: text, extensions }));
    this.view.scrollDOM.scrollTop = top;
  }
}
