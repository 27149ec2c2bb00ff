import type { Diagnostics } from "./diagnostics.js";
import type { Settings } from "./settings.js";
import type { Sources } from "./sources.js";

/** What every phase of one compile shares. */
export interface Session {
  readonly settings: Settings;
  readonly sources: Sources;
  readonly diagnostics: Diagnostics;
}
