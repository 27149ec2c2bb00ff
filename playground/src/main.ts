// Connects the page's controls to the editor, the compiler and the preview.
import { assistance } from "./assistance.js";
import { BackgroundCompiler } from "./compiler.js";
import { SettingsMenus, ShaderMenu } from "./controls.js";
import { element } from "./dom.js";
import { SourceEditor } from "./editors.js";
import { type Answer, FIRST_DEFAULT, type Job, type Problem } from "./job.js";
import { toFragment } from "./link.js";
import { OutputPanel } from "./output.js";
import { Preview } from "./preview.js";
import { describe } from "./problems.js";
import { Workspace } from "./workspace.js";

const NOTICE_MILLISECONDS = 2000;
/** A compile that takes less than this does not make the status flicker. */
const QUIET_MILLISECONDS = 150;

const DAMAGED = "This link is damaged or cut short, so its shader cannot be read.";
const UNSAVED = "This browser will not store your edits. Copy a link to keep them.";

class Playground {
  private readonly workspace = new Workspace((job, isDamaged) => this.open(job, isDamaged));
  private readonly menus = new SettingsMenus(() => this.edited());
  private readonly shaders = new ShaderMenu(
    (index) => this.openExample(index),
    (id) => this.workspace.openDraft(id),
  );
  private readonly editor: SourceEditor = new SourceEditor(
    element("editor"),
    () => this.edited(),
    assistance(() => this.job),
  );
  private readonly output = new OutputPanel();
  private readonly preview = new Preview(element("canvas"), element("preview-message"));
  private readonly compiler = new BackgroundCompiler(
    (answer) => this.show(answer),
    () => this.setStatus("The compiler stopped. It starts again at your next edit.", "error"),
  );
  private busyTimer: number | undefined = undefined;

  start(): void {
    element("share").addEventListener("click", () => this.share());
    element("delete").addEventListener("click", () => this.workspace.deleteDraft());
    element("pause").addEventListener("click", () => this.setPaused(!this.preview.paused));
    // Another tab has changed the drafts.
    addEventListener("storage", () => this.showWorkspace(""));
    this.setPaused(this.preview.paused);
    this.workspace.start();
  }

  private get job(): Job {
    return { source: this.editor.text, ...this.menus.settings };
  }

  private openExample(index: number): void {
    const { target, dialect } = this.menus.settings;
    this.workspace.openExample(index, { target, dialect: dialect === FIRST_DEFAULT ? "" : dialect });
  }

  private open(job: Job, isDamaged: boolean): void {
    this.menus.settings = job;
    this.editor.open(job.source);
    this.showWorkspace(isDamaged ? DAMAGED : "");
    this.showProblems([]);
    this.output.clear();
    this.preview.clear();
    this.compile();
  }

  private edited(): void {
    this.compile();
    this.workspace.save(this.job);
    this.showWorkspace("");
  }

  private showWorkspace(notice: string): void {
    const { page, isUnsaved } = this.workspace;
    this.shaders.show(page);
    element("delete").hidden = page.draftId === undefined;
    element("notice").textContent = isUnsaved ? UNSAVED : notice;
  }

  private compile(): void {
    this.output.outdate();
    element("output").ariaBusy = "true";
    this.busyTimer ??= setTimeout(() => {
      this.setStatus("Compiling…", "");
      element("output").ariaBusy = "true";
    }, QUIET_MILLISECONDS);
    this.compiler.compile(this.job);
  }

  private show(answer: Answer): void {
    const { problems, milliseconds, compiled } = answer;
    this.menus.showEntryPoints(answer);
    this.showProblems(problems);
    if (!compiled) {
      const errors = problems.filter(({ severity }) => severity === "error").length;
      this.setStatus(errors === 1 ? "1 error" : `${errors} errors`, "error");
      return;
    }
    const what = compiled.stage === "library" || answer.entry === "" ? "library" : `${compiled.stage} shader`;
    const size = `${compiled.spirv.byteLength.toLocaleString("en")} bytes of SPIR-V`;
    this.setStatus(`Compiled the ${what} in ${milliseconds.toFixed(1)} ms: ${size}`, "good");
    this.output.show(compiled);
    void this.preview.show(compiled);
  }

  /** The list takes its room from the editor. */
  private showProblems(problems: readonly Problem[]): void {
    this.editor.mark(problems);
    this.editor.keepingCursorInView(() =>
      element("problems").replaceChildren(...problems.map((each) => this.item(each))),
    );
  }

  private item(problem: Problem): HTMLElement {
    const button = document.createElement("button");
    button.className = problem.severity;
    button.textContent = describe(problem);
    button.addEventListener("click", () => this.editor.select(problem));
    const item = document.createElement("li");
    item.append(button);
    return item;
  }

  private setStatus(text: string, tone: "good" | "error" | ""): void {
    clearTimeout(this.busyTimer);
    this.busyTimer = undefined;
    element("output").ariaBusy = "false";
    element("status").textContent = text;
    element("status").className = tone;
  }

  private setPaused(paused: boolean): void {
    this.preview.paused = paused;
    element("pause").textContent = paused ? "Play" : "Pause";
  }

  private async share(): Promise<void> {
    const button = element("share");
    const { page } = this.workspace;
    const url = new URL(`#${await toFragment(this.job)}`, location.href);
    if (this.workspace.page === page) this.workspace.showLink(url.hash.slice(1));
    try {
      await navigator.clipboard.writeText(url.href);
      button.textContent = "Copied";
    } catch {
      button.textContent = "It is in the address bar";
    }
    setTimeout(() => button.replaceChildren("Copy link"), NOTICE_MILLISECONDS);
  }
}

new Playground().start();
