// The source editor and the read-only view of the output.
import { indentWithTab, standardKeymap } from "@codemirror/commands";
import { indentUnit, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { openSearchPanel, search, searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { basicSetup } from "codemirror";
import type { Problem } from "./job.js";
import { colors, hlsl } from "./languages.js";

/** In pixels: about a line. */
const SCROLL_MARGIN = 24;

const theme = EditorView.theme(
  {
    "&": { height: "100%", fontSize: "13px" },
    // The style sheet draws the focus ring, above the gutter.
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.5" },
    ".cm-content": { padding: "8px" },
    ".cm-gutters": { background: "var(--panel)", color: "var(--muted)", border: "none", paddingLeft: "6px" },
    ".cm-activeLine, .cm-activeLineGutter": { background: "#7cc4ff10" },
    ".cm-panels": { background: "var(--raised)", color: "var(--text)" },
    ".cm-panel.cm-search": { paddingRight: "20px" },
    ".cm-panel.cm-search [name=select]": { display: "none" },
    ".cm-panel.cm-search label": { display: "inline-flex", gap: "2px", color: "var(--muted)" },
    ".cm-panel.cm-search input[type=checkbox]": { height: "auto" },
    ".cm-textfield, .cm-button": { height: "26px", fontSize: "13px", background: "var(--panel)", borderRadius: "6px" },
  },
  { dark: true },
);

function shared(label: string): Extension {
  return [theme, syntaxHighlighting(colors), EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" })];
}

export class SourceEditor {
  private readonly view: EditorView;
  private readonly extensions: Extension;

  constructor(parent: HTMLElement, onChange: () => void, assistance: Extension) {
    const listener = EditorView.updateListener.of((update) => update.docChanged && onChange());
    const editing = [basicSetup, keymap.of([indentWithTab]), indentUnit.of("    ")];
    this.extensions = [shared("HLSL source"), editing, hlsl, listener, assistance];
    this.view = new EditorView({ parent });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** It is not an edit, and Undo does not go back past it into another shader. */
  open(text: string): void {
    this.view.setState(EditorState.create({ doc: text, extensions: this.extensions }));
    this.view.scrollDOM.scrollTo(0, 0);
  }

  mark(problems: readonly Problem[]): void {
    const marks = problems.map((each) => ({ ...this.range(each), severity: each.severity, message: each.text }));
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }

  select(problem: Problem): void {
    const { from, to } = this.range(problem);
    this.view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.view.focus();
  }

  /** Runs what may make the editor shorter. If that hides the cursor's line, it scrolls. */
  keepingCursorInView(resize: () => void): void {
    const { view } = this;
    const { head } = view.state.selection.main;
    const cursor = view.coordsAtPos(head);
    const before = view.scrollDOM.getBoundingClientRect();
    resize();
    const { bottom } = view.scrollDOM.getBoundingClientRect();
    const wasVisible = cursor && cursor.bottom > before.top && cursor.top < before.bottom;
    if (wasVisible && bottom < before.bottom)
      view.scrollDOM.scrollTop += Math.max(cursor.bottom + SCROLL_MARGIN - bottom, 0);
  }

  private range({ line, column, endColumn }: Problem): { from: number; to: number } {
    const { doc } = this.view.state;
    const { from, to } = doc.line(Math.min(Math.max(line, 1), doc.lines));
    return { from: Math.min(from + column - 1, to), to: Math.min(from + endColumn - 1, to) };
  }
}

export class OutputView {
  private readonly view: EditorView;
  private readonly language = new Compartment();

  constructor(parent: HTMLElement) {
    const finding = [search({ top: true }), keymap.of([...searchKeymap, ...standardKeymap])];
    const extensions = [shared("Compiler output"), this.language.of([]), finding, EditorState.readOnly.of(true)];
    this.view = new EditorView({ parent, extensions });
  }

  /** An open search stays open. New text in the same language keeps the scroll position. */
  show(text: string, language: Extension): void {
    const { view } = this;
    const top = language === this.language.get(view.state) ? view.scrollDOM.scrollTop : 0;
    const changes = { from: 0, to: view.state.doc.length, insert: text };
    view.dispatch({ changes, selection: { anchor: 0 }, effects: this.language.reconfigure(language) });
    view.scrollDOM.scrollTop = top;
  }

  find(): void {
    openSearchPanel(this.view);
  }
}
