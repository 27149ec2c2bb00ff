// Decides what is open, and keeps it. Each entry of the browser's history holds an example, a link or a draft, so that
// Back, Forward and a reload all restore it. The first edit of an example's or a link's text makes a draft of it.
import { type Draft, listDrafts, loadDraft, removeDraft, saveDraft } from "./drafts.js";
import { EXAMPLES } from "./examples.js";
import type { Job } from "./job.js";
import { fromFragment } from "./link.js";

/** What an entry of the history holds. A draft's own job is newer than the one here, unless it could not be saved. */
export interface Page {
  readonly title: string;
  readonly job: Job;
  readonly draftId?: string;
  /** Its index, while its text is unchanged. */
  readonly example?: number;
}

const DEFAULT_SETTINGS = { entry: "main", stage: "", target: "vulkan1.2", dialect: "" };

function examplePage(example: number, settings: Partial<Job>): Page {
  const { title, source } = EXAMPLES[example];
  return { title, example, job: { ...DEFAULT_SETTINGS, ...settings, source } };
}

const draftPage = ({ id, title, job }: Draft): Page => ({ title, job, draftId: id });

function homePage(): Page {
  const [latest] = listDrafts();
  return latest ? draftPage(latest) : examplePage(0, {});
}

export class Workspace {
  page: Page = examplePage(0, {});
  /** Whether the latest edit is only in this tab. */
  isUnsaved = false;
  /** The draft's job as this tab last read or wrote it. */
  private stored: string | undefined = undefined;
  private navigations = 0;

  /** `onOpen` is told whether the address holds a link that could not be read. */
  constructor(private readonly onOpen: (job: Job, isDamaged: boolean) => void) {}

  start(): void {
    addEventListener("popstate", () => this.restore());
    addEventListener("beforeunload", (event) => this.isUnsaved && event.preventDefault());
    void this.restore();
  }

  openExample(index: number, settings: Partial<Job>): void {
    this.push(examplePage(index, settings));
  }

  openDraft(id: string): void {
    const draft = loadDraft(id);
    if (draft) this.push(draftPage(draft));
  }

  /** Back still has it, as long as the tab is open. */
  deleteDraft(): void {
    const { title, job, draftId } = this.page;
    if (draftId === undefined) return;
    this.record({ title, job });
    removeDraft(draftId);
    this.push(homePage());
  }

  save(job: Job): void {
    const { title, draftId } = this.page;
    if (draftId === undefined && !this.isUnsaved && job.source === this.page.job.source) {
      this.record({ ...this.page, job });
      return;
    }
    // If another tab has changed the draft, this tab's text becomes a second one.
    const isOwn = draftId !== undefined && JSON.stringify(loadDraft(draftId)?.job) === this.stored;
    const id = isOwn ? draftId : `${Date.now().toString(36)}-${Math.random().toString(36).slice(2)}`;
    this.isUnsaved = !saveDraft({ id, title, savedAt: Date.now(), job });
    this.stored = JSON.stringify(job);
    const page = { title, job, draftId: this.isUnsaved ? undefined : id };
    // Browsers limit how often the history may change, so a draft's entry is written only once.
    if (page.draftId === draftId && draftId !== undefined && !location.hash) this.page = page;
    else this.record(page);
  }

  /** Puts a link to what is open in the address bar, until the next change. */
  showLink(fragment: string): void {
    history.replaceState(this.page, "", `#${fragment}`);
  }

  private async restore(): Promise<void> {
    const navigation = ++this.navigations;
    const known: Page | null = history.state;
    if (known?.job) {
      const draft = known.draftId === undefined ? undefined : loadDraft(known.draftId);
      this.open(draft ? draftPage(draft) : { ...known, draftId: undefined }, false);
      return;
    }
    const fragment = location.hash.slice(1);
    const linked = fragment ? await fromFragment(fragment).catch(() => undefined) : undefined;
    if (navigation !== this.navigations) return;
    const page = linked ? { title: "Link", job: linked } : homePage();
    const isDamaged = fragment !== "" && !linked;
    if (!isDamaged) history.replaceState(page, "");
    this.open(page, isDamaged);
  }

  private push(page: Page): void {
    this.navigations++;
    history.pushState(page, "", location.pathname + location.search);
    this.open(page, false);
  }

  private open(page: Page, isDamaged: boolean): void {
    this.page = page;
    this.stored = JSON.stringify(page.job);
    this.isUnsaved = false;
    this.onOpen(page.job, isDamaged);
  }

  /** A link in the address bar would now be out of date, so it goes. */
  private record(page: Page): void {
    this.page = page;
    history.replaceState(page, "", location.pathname + location.search);
  }
}
