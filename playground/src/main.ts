// Connects the page's controls to the editor, the compiler and the preview.
import type { Diagnostic } from "../../src/api/index.js";
import { BackgroundCompiler } from "./compiler.js";
import { explain, OutputView, SourceEditor } from "./editors.js";
import { EXAMPLES } from "./examples.js";
import { type Answer, type Compiled, type Job, VIEWS, type View } from "./job.js";
import { dump, wgsl } from "./languages.js";
import { fromFragment, toFragment } from "./link.js";
import { Preview } from "./preview.js";
import { setUpTabs } from "./tabs.js";

const FILE_NAMES: Record<View, string> = {
  wgsl: "shader.wgsl",
  spirv: "shader.spv",
  tree: "shader.txt",
  reflection: "shader.json",
};
/** A language of its own for each view, so that each starts at its top. */
const LANGUAGES = { wgsl, spirv: [dump], tree: [dump], reflection: [dump] };
const NOTICE_MILLISECONDS = 2000;

function element<Kind extends HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

class Playground {
  private readonly examples = element<HTMLSelectElement>("example");
  private readonly entry = element<HTMLInputElement>("entry");
  private readonly target = element<HTMLSelectElement>("target");
  private readonly dialect = element<HTMLSelectElement>("dialect");
  private readonly editor = new SourceEditor(element("editor"), () => this.compile());
  private readonly output = new OutputView(element("output"));
  private readonly preview = new Preview(element("canvas"), element("preview-message"));
  private readonly compiler = new BackgroundCompiler(
    (answer) => this.show(answer),
    () => setStatus("The compiler stopped. Reload the page to start it again.", "error"),
  );
  /** The last good result stays on show while the source has errors. */
  private compiled: Compiled | undefined = undefined;
  private view: View = VIEWS[0];

  start(): void {
    this.examples.append(...EXAMPLES.map(({ title }) => new Option(title)));
    this.examples.addEventListener("change", () => this.openExample(this.examples.selectedIndex));
    for (const control of [this.entry, this.target, this.dialect])
      control.addEventListener("input", () => this.compile());
    element("download").addEventListener("click", () => this.download());
    element("share").addEventListener("click", () => this.share());
    element("pause").addEventListener("click", () => this.setPaused(!this.preview.paused));
    addEventListener("hashchange", () => this.openLink());
    setUpTabs(VIEWS.map(element), element("output"), (index) => {
      this.view = VIEWS[index];
      this.showOutput();
    });
    this.setPaused(this.preview.paused);
    if (location.hash) void this.openLink();
    else this.openExample(0);
  }

  private get job(): Job {
    const { editor, entry, target, dialect } = this;
    return { source: editor.text, entry: entry.value.trim(), target: target.value, dialect: dialect.value };
  }

  private compile(): void {
    this.compiler.compile(this.job);
  }

  private openExample(index: number): void {
    this.entry.value = "main";
    this.editor.text = EXAMPLES[index].source;
  }

  private async openLink(): Promise<void> {
    const job = await fromFragment(location.hash.slice(1)).catch(() => undefined);
    this.examples.selectedIndex = -1;
    if (!job) {
      setStatus(
        "This link is damaged or cut short, so its shader cannot be read. Choose an example to start.",
        "error",
      );
      return;
    }
    this.entry.value = job.entry;
    choose(this.target, job.target);
    choose(this.dialect, job.dialect);
    this.editor.text = job.source;
  }

  private show({ diagnostics, milliseconds, compiled }: Answer): void {
    this.editor.mark(diagnostics);
    element("problems").replaceChildren(...diagnostics.map((diagnostic) => this.problem(diagnostic)));
    element("output").classList.toggle("stale", !compiled);
    element<HTMLButtonElement>("download").disabled = !compiled;
    if (!compiled) {
      const errors = diagnostics.filter(({ severity }) => severity === "error").length;
      setStatus(errors === 1 ? "1 error" : `${errors} errors`, "error");
      return;
    }
    const size = `${compiled.spirv.byteLength.toLocaleString("en")} bytes of SPIR-V`;
    setStatus(`Compiled the ${compiled.stage} shader in ${milliseconds.toFixed(1)} ms: ${size}`, "good");
    this.compiled = compiled;
    this.showOutput();
    void this.preview.show(compiled);
  }

  private problem(diagnostic: Diagnostic): HTMLElement {
    const button = document.createElement("button");
    button.className = diagnostic.severity;
    button.textContent = `${diagnostic.line}:${diagnostic.column} ${diagnostic.severity}: ${explain(diagnostic)}`;
    button.addEventListener("click", () => this.editor.select(diagnostic));
    const item = document.createElement("li");
    item.append(button);
    return item;
  }

  private showOutput(): void {
    this.output.show(this.compiled?.views[this.view] ?? "", LANGUAGES[this.view]);
  }

  private setPaused(paused: boolean): void {
    this.preview.paused = paused;
    element("pause").textContent = paused ? "Play" : "Pause";
  }

  private download(): void {
    if (!this.compiled) return;
    const link = document.createElement("a");
    link.href = URL.createObjectURL(
      new Blob([this.view === "spirv" ? this.compiled.spirv : this.compiled.views[this.view]]),
    );
    link.download = FILE_NAMES[this.view];
    link.click();
    URL.revokeObjectURL(link.href);
  }

  private async share(): Promise<void> {
    const button = element("share");
    history.replaceState(null, "", `#${await toFragment(this.job)}`);
    try {
      await navigator.clipboard.writeText(location.href);
      button.textContent = "Copied";
    } catch {
      button.textContent = "It is in the address bar";
    }
    setTimeout(() => button.replaceChildren("Copy link"), NOTICE_MILLISECONDS);
  }
}

function setStatus(text: string, tone: "good" | "error"): void {
  element("status").textContent = text;
  element("status").className = tone;
}

/** Leaves the menu as it is if it lacks the value. */
function choose(menu: HTMLSelectElement, value: string): void {
  if (Array.from(menu.options).some((option) => option.value === value)) menu.value = value;
}

new Playground().start();
