// Rebuilds the jobs that a changed file affects.
import { type FSWatcher, watch } from "node:fs";
import { dirname } from "node:path";
import { CaseMatcher, linkText, locate, realPath } from "../host/paths.js";
import { FileReader, statOf } from "../host/reader.js";
import { runTask, type Task } from "./build.js";
import type { FullIo } from "./io.js";
import type { JobContext, JobResult } from "./job.js";
import { Progress } from "./progress.js";

/** An editor's save is often several events. The wait starts at the first, since in a busy folder there is no last. */
const SETTLE_MS = 30;
/** For when the system refuses to watch a folder. */
const POLL_MS = 500;

/** What is at a watched path now. */
interface FileState {
  /** In the disk's spelling, since an include may be found in another case. */
  readonly path: string;
  readonly version: string;
  readonly changedMs: number;
}

function inspect(wanted: string, matcher: CaseMatcher): FileState {
  const exact = statOf(wanted);
  const path = exact ? wanted : matcher.respell(".", wanted);
  const stats = exact ?? (path === wanted ? undefined : statOf(path));
  if (!stats) return { path, version: "", changedMs: 0 };
  const version = stats.isFile() ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : "folder";
  return { path, version, changedMs: stats.ctimeMs };
}

/** The folders in which a change would alter what some paths lead to. */
function foldersToWatch(paths: Iterable<string>): Set<string> {
  const folders = new Set<string>();
  const visited = new Set<string>();
  const addHolderOf = (path: string): void => {
    const folder = dirname(path);
    if (folder === path || statOf(folder)) folders.add(realPath(folder));
    else addHolderOf(folder);
  };
  const followLinks = (path: string): void => {
    if (visited.has(path)) return;
    visited.add(path);
    followLinks(dirname(path));
    const text = linkText(path);
    if (text === undefined) return;
    const target = locate(realPath(dirname(path)), text);
    addHolderOf(path);
    addHolderOf(target);
    followLinks(target);
  };
  for (const path of paths) {
    addHolderOf(path);
    followLinks(path);
  }
  return folders;
}

/** Watches folders, not files, since editors save by replacing a file. Events only prompt a look at the versions. */
export class Watcher {
  private watchers: FSWatcher[] = [];
  private versions = new Map<string, string>();
  private timer: NodeJS.Timeout | undefined = undefined;
  private end: (failure?: unknown) => void = () => {};

  constructor(
    private readonly tasks: readonly Task[],
    private readonly results: JobResult[],
    private readonly context: JobContext,
    private readonly io: FullIo,
    private readonly terse: boolean,
  ) {}

  /** `since` is when the first build started: a file changed after that may have been read too early. */
  run(since: number): Promise<void> {
    this.follow(since);
    if (!this.terse) this.io.stderr("hlslang: watching for changes\n");
    return new Promise((resolve, reject) => {
      this.end = (failure) => {
        clearTimeout(this.timer);
        for (const watcher of this.watchers) watcher.close();
        if (failure === undefined) resolve();
        else reject(failure);
      };
      if (this.io.signal?.aborted) this.end();
      else this.io.signal?.addEventListener("abort", () => this.end());
    });
  }

  private follow(since: number): void {
    const paths = [...new Set(this.results.flatMap(({ watched }) => watched))];
    const before = new CaseMatcher();
    this.watchFolders(foldersToWatch(paths.map((path) => inspect(path, before).path)));
    // A second look, for what changed before its folder was watched.
    const after = new CaseMatcher();
    const known = this.versions;
    this.versions = new Map();
    for (const path of paths) {
      const { version, changedMs } = inspect(path, after);
      const built = known.get(path) ?? (changedMs > since + 1 ? "stale" : version);
      this.versions.set(path, built);
      if (built !== version) this.schedule(SETTLE_MS);
    }
  }

  /** All anew, since a folder of the same name may be another folder by now. */
  private watchFolders(folders: Iterable<string>): void {
    const old = this.watchers;
    const prompt = (): void => this.schedule(SETTLE_MS);
    this.watchers = [];
    for (const folder of folders) {
      try {
        this.watchers.push(watch(folder, prompt).on("error", prompt));
      } catch {
        this.schedule(POLL_MS);
      }
    }
    for (const watcher of old) watcher.close();
  }

  private schedule(delay: number): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      try {
        this.rebuild();
      } catch (thrown) {
        this.end(thrown);
      }
    }, delay);
  }

  private rebuild(): void {
    const since = Date.now();
    const matcher = new CaseMatcher();
    const changed = new Set<string>();
    for (const [path, known] of this.versions) {
      const { version } = inspect(path, matcher);
      if (version !== known) changed.add(path);
      this.versions.set(path, version);
    }
    const affected = [...this.results.keys()].filter((i) => this.results[i].watched.some((path) => changed.has(path)));
    if (affected.length > 0) {
      this.context.reader = new FileReader();
      const progress = new Progress(affected.length, this.io, this.terse);
      for (const [order, index] of affected.entries()) {
        this.results[index] = runTask(this.tasks[index], this.context);
        progress.record(order, this.results[index]);
      }
      progress.close(true);
    }
    this.follow(since);
  }
}
