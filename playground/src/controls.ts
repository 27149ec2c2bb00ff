// The menus at the top of the page.
import { STAGES } from "../../src/base/stage.js";
import { element } from "./dom.js";
import { listDrafts } from "./drafts.js";
import { EXAMPLES } from "./examples.js";
import { type Answer, FIRST_DEFAULT, type Job } from "./job.js";
import type { Page } from "./workspace.js";

export type Settings = Omit<Job, "source">;

const DRAFT = "draft:";
const TIME: Intl.DateTimeFormatOptions = { month: "short", day: "numeric", hour: "2-digit", minute: "2-digit" };

export class SettingsMenus {
  private readonly entry = element<HTMLSelectElement>("entry");
  private readonly stage = element<HTMLSelectElement>("stage");
  private readonly target = element<HTMLSelectElement>("target");
  private readonly dialect = element<HTMLSelectElement>("dialect");
  /** The user's choice. The menu shows what was compiled, which differs while the source has no such function. */
  private chosenEntry = "main";

  constructor(onChange: () => void) {
    this.stage.append(...[...STAGES, "library"].map((stage) => new Option(stage, stage)));
    this.entry.addEventListener("change", () => {
      this.chosenEntry = this.entry.value || "main";
      this.stage.value = "";
    });
    for (const menu of [this.entry, this.stage, this.target, this.dialect]) menu.addEventListener("change", onChange);
  }

  get settings(): Settings {
    return { entry: this.chosenEntry, stage: this.stage.value, target: this.target.value, dialect: this.dialect.value };
  }

  set settings({ entry, stage, target, dialect }: Settings) {
    this.chosenEntry = entry || "main";
    this.entry.replaceChildren(new Option(this.chosenEntry));
    // Only links from that release need its rules.
    for (const option of this.dialect.options)
      option.hidden = option.value === FIRST_DEFAULT && dialect !== FIRST_DEFAULT;
    choose(this.stage, stage);
    choose(this.target, target);
    choose(this.dialect, dialect);
  }

  showEntryPoints({ entryPoints, entry }: Answer): void {
    if (!entryPoints) return;
    const options = entryPoints.map(({ name, stage }) => new Option(stage ? `${name} (${stage})` : name, name));
    const hadAll = Array.from(this.entry.options).some(({ value }) => value === "");
    if (entry === "" || (hadAll && entryPoints.length > 1)) options.unshift(new Option("All marked [shader]", ""));
    if (!options.some(({ value }) => value === entry)) options.push(new Option(entry));
    this.entry.replaceChildren(...options);
    this.entry.value = entry;
  }
}

/** The menu of examples and of the user's drafts. */
export class ShaderMenu {
  private readonly menu = element<HTMLSelectElement>("example");

  constructor(onExample: (index: number) => void, onDraft: (id: string) => void) {
    this.menu.addEventListener("change", () => {
      const { value } = this.menu;
      if (value.startsWith(DRAFT)) onDraft(value.slice(DRAFT.length));
      else onExample(Number(value));
    });
  }

  show({ title, draftId, example }: Page): void {
    const examples = EXAMPLES.map((each, index) => new Option(each.title, `${index}`));
    const drafts = listDrafts().map(({ id, title, savedAt }) => {
      return new Option(`${title}, edited ${new Date(savedAt).toLocaleString("en", TIME)}`, DRAFT + id);
    });
    const other = new Option(title, "");
    other.hidden = true;
    this.menu.replaceChildren(
      group("Examples", examples),
      ...(drafts.length > 0 ? [group("Your drafts", drafts)] : []),
      other,
    );
    this.menu.value = draftId === undefined ? `${example ?? ""}` : DRAFT + draftId;
  }
}

function group(label: string, options: readonly HTMLOptionElement[]): HTMLElement {
  const made = Object.assign(document.createElement("optgroup"), { label });
  made.append(...options);
  return made;
}

/** Takes the menu's default if it lacks the value. */
function choose(menu: HTMLSelectElement, value: string): void {
  const options = Array.from(menu.options);
  const chosen = options.find((option) => option.value === value) ?? options.find((option) => option.defaultSelected);
  menu.value = chosen?.value ?? "";
}
