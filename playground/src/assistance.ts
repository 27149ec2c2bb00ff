// Hover, completion and definition in the source editor. They have a worker of their own, so that none of them waits
// for a compile.
import type { CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap, type Tooltip } from "@codemirror/view";
import type { Completion, Hover } from "../../src/api/index.js";
import type { Job } from "./job.js";
import { FILE_NAME } from "./problems.js";
import type { Query, Question, Reply } from "./questions.js";

/** CodeMirror's icons, where its name for one is not ours. */
const ICONS: Partial<Record<Completion["kind"], string>> = {
  struct: "class",
  enumerator: "enum",
  typeParameter: "type",
  field: "property",
  parameter: "variable",
  macro: "constant",
  semantic: "keyword",
  attribute: "keyword",
};

const theme = EditorView.theme({
  ".cm-tooltip": { background: "var(--raised)", color: "var(--text)", borderRadius: "6px" },
  ".cm-hover": { maxWidth: "min(70ch, 90vw)", padding: "6px 10px", whiteSpace: "pre-wrap" },
  ".cm-hover code": { fontFamily: "var(--mono)" },
  ".cm-hover p": { margin: "4px 0 0", color: "var(--muted)" },
});

class Assistant {
  private worker: Worker | undefined = undefined;
  /** A worker replies in order. */
  private readonly waiting: ((reply: unknown) => void)[] = [];

  constructor(private readonly currentJob: () => Job) {}

  /** Undefined if the worker fails. */
  ask<Q extends Query>(query: Q, offset: number): Promise<Reply<Q> | undefined> {
    this.worker ??= this.startWorker();
    this.worker.postMessage({ query, job: this.currentJob(), offset } satisfies Question);
    return new Promise((resolve) => this.waiting.push(resolve as (reply: unknown) => void));
  }

  private startWorker(): Worker {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.addEventListener("message", ({ data }) => this.waiting.shift()?.(data));
    worker.addEventListener("error", () => {
      worker.terminate();
      this.worker = undefined;
      for (const resolve of this.waiting.splice(0)) resolve(undefined);
    });
    return worker;
  }
}

export function assistance(currentJob: () => Job): Extension {
  const assistant = new Assistant(currentJob);
  const completionSource = [{ autocomplete: (context: CompletionContext) => complete(assistant, context) }];
  const jump = (view: EditorView, offset: number | null): boolean => {
    if (offset !== null) void goToDefinition(assistant, view, offset);
    return offset !== null;
  };
  return [
    theme,
    EditorState.languageData.of(() => completionSource),
    hoverTooltip(async (_, offset) => tooltipOf(await assistant.ask("hover", offset)), { hideOnChange: true }),
    keymap.of([{ key: "F12", run: (view) => jump(view, view.state.selection.main.head) }]),
    EditorView.domEventHandlers({
      mousedown: (event, view) => (event.ctrlKey || event.metaKey) && jump(view, view.posAtCoords(event)),
    }),
  ];
}

async function complete(assistant: Assistant, context: CompletionContext): Promise<CompletionResult | null> {
  if (!context.explicit && !context.matchBefore(/[\w.]|::/)) return null;
  const completions = await assistant.ask("complete", context.pos);
  if (!completions?.items.length) return null;
  const options = completions.items.map(({ label, kind, detail, documentation }) => ({
    label,
    type: ICONS[kind] ?? kind,
    detail: detail === label ? undefined : detail,
    info: documentation,
  }));
  return { from: completions.start, options };
}

function tooltipOf(hover: Hover | undefined): Tooltip | null {
  if (hover === undefined) return null;
  const part = (tag: string, textContent: string): HTMLElement =>
    Object.assign(document.createElement(tag), { textContent });
  const prose = [...hover.facts, ...(hover.documentation ? [hover.documentation] : [])];
  const dom = Object.assign(document.createElement("div"), { className: "cm-hover" });
  dom.append(part("code", hover.declaration), ...prose.map((text) => part("p", text)));
  return { pos: hover.start, end: hover.end, above: true, create: () => ({ dom }) };
}

async function goToDefinition(assistant: Assistant, view: EditorView, offset: number): Promise<void> {
  const { doc } = view.state;
  const target = (await assistant.ask("definition", offset))?.find(({ file }) => file === FILE_NAME);
  if (target === undefined || view.state.doc !== doc) return;
  view.dispatch({ selection: { anchor: target.start, head: target.end }, scrollIntoView: true });
  view.focus();
}
