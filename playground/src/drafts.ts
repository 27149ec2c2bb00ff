// The user's edited shaders, in the browser's local storage. Each has a key of its own, so that tabs do not overwrite
// each other's. None is removed unless the user asks.
import type { Job } from "./job.js";

export interface Draft {
  readonly id: string;
  /** That of the example or link that it began as. */
  readonly title: string;
  readonly savedAt: number;
  readonly job: Job;
}

const PREFIX = "hlslang-draft-1:";

/** A browser may forbid storage, or have no room left. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function loadDraft(id: string): Draft | undefined {
  const draft: Draft | null | undefined = withStorage((storage) => JSON.parse(storage.getItem(PREFIX + id) ?? "null"));
  return typeof draft?.job?.source === "string" ? draft : undefined;
}

/** The latest first. */
export function listDrafts(): Draft[] {
  const keys = withStorage((storage) => Object.keys(storage)) ?? [];
  const drafts = keys.flatMap((key) => (key.startsWith(PREFIX) && loadDraft(key.slice(PREFIX.length))) || []);
  return drafts.sort((a, b) => b.savedAt - a.savedAt);
}

/** Tells whether it was saved. */
export function saveDraft(draft: Draft): boolean {
  const saved = withStorage((storage) => {
    storage.setItem(PREFIX + draft.id, JSON.stringify(draft));
    return true;
  });
  return saved ?? false;
}

export function removeDraft(id: string): void {
  withStorage((storage) => storage.removeItem(PREFIX + id));
}
