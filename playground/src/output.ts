// The panel of outputs: its tabs, its search and its Download button.
import { element } from "./dom.js";
import { OutputView } from "./editors.js";
import { type Compiled, VIEWS, type View } from "./job.js";
import { dump, wgsl } from "./languages.js";
import { setUpTabs } from "./tabs.js";

const FILE_NAMES: Record<View, string> = {
  wgsl: "shader.wgsl",
  spirv: "shader.spv",
  tree: "shader.txt",
  reflection: "shader.json",
};
/** A language of its own for each view, so that each starts at its top. */
const LANGUAGES = { wgsl, spirv: [dump], tree: [dump], reflection: [dump] };

export class OutputPanel {
  private readonly text = new OutputView(element("output"));
  /** The last good result stays on show, dimmed, until there is one for the current source. */
  private compiled: Compiled | undefined = undefined;
  private isCurrent = false;
  private view: View = VIEWS[0];

  constructor() {
    element("download").addEventListener("click", () => this.download());
    element("find").addEventListener("click", () => this.text.find());
    setUpTabs(VIEWS.map(element), element("output"), (index) => {
      this.view = VIEWS[index];
      this.showText();
    });
  }

  show(compiled: Compiled): void {
    this.compiled = compiled;
    this.isCurrent = true;
    this.showText();
  }

  outdate(): void {
    this.isCurrent = false;
    this.showState();
  }

  clear(): void {
    this.compiled = undefined;
    this.showText();
  }

  /** Undefined unless the tab holds an output of the current source. */
  private get file(): BlobPart | undefined {
    const { compiled, view } = this;
    if (!compiled || !this.isCurrent) return undefined;
    if (view === "wgsl") return compiled.web?.wgsl;
    return view === "spirv" ? compiled.spirv : compiled.views[view];
  }

  private showText(): void {
    this.text.show(this.compiled?.views[this.view] ?? "", LANGUAGES[this.view]);
    this.showState();
  }

  private showState(): void {
    element("output").classList.toggle("stale", !this.isCurrent);
    element<HTMLButtonElement>("download").disabled = this.file === undefined;
  }

  private download(): void {
    const { file } = this;
    if (file === undefined) return;
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([file]));
    link.download = FILE_NAMES[this.view];
    link.click();
    URL.revokeObjectURL(link.href);
  }
}
