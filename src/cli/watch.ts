// Rebuilds the jobs that a changed file affects.
import { existsSync, type FSWatcher, statSync, watch } from "node:fs";
import { dirname } from "node:path";
import { FileReader } from "../host/reader.js";
import { runTask, type Task } from "./build.js";
import type { FullIo } from "./io.js";
import type { JobResult, Workspace } from "./job.js";
import { Progress } from "./progress.js";

/** An editor's save is often several events. */
const SETTLE_MS = 30;

function versionOf(path: string): string {
  const stats = existsSync(path) ? statSync(path, { throwIfNoEntry: false }) : undefined;
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs}` : "";
}

function nearestFolder(path: string): string {
  const folder = dirname(path);
  return folder === path || existsSync(folder) ? folder : nearestFolder(folder);
}

/** Watches folders, not files, since editors save by replacing a file. Events only prompt a look at the versions. */
export class Watcher {
  private readonly folders = new Map<string, FSWatcher>();
  private readonly versions = new Map<string, string>();
  private timer: NodeJS.Timeout | undefined = undefined;

  constructor(
    private readonly tasks: readonly Task[],
    private readonly results: JobResult[],
    private readonly workspace: Workspace,
    private readonly io: FullIo,
    private readonly terse: boolean,
  ) {}

  /** `since` is when the first build started: a file changed after that may have been read too early. */
  run(since: number): Promise<void> {
    this.follow(since);
    if (!this.terse) this.io.stderr("hlslang: watching for changes\n");
    return new Promise((resolve) => {
      const stop = (): void => {
        clearTimeout(this.timer);
        for (const watcher of this.folders.values()) watcher.close();
        resolve();
      };
      if (this.io.signal?.aborted) stop();
      else this.io.signal?.addEventListener("abort", stop);
    });
  }

  private follow(since: number): void {
    const paths = new Set(this.results.flatMap(({ watched }) => watched));
    for (const watcher of this.folders.values()) watcher.close();
    this.folders.clear();
    for (const folder of new Set([...paths].map(nearestFolder))) {
      this.folders.set(
        folder,
        watch(folder, () => this.schedule()).on("error", () => this.schedule()),
      );
    }
    for (const path of this.versions.keys()) if (!paths.has(path)) this.versions.delete(path);
    for (const path of paths) {
      const isNewer = existsSync(path) && statSync(path).ctimeMs > since + 1;
      if (!this.versions.has(path)) this.versions.set(path, isNewer ? "stale" : versionOf(path));
      if (this.versions.get(path) !== versionOf(path)) this.schedule();
    }
  }

  private schedule(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.rebuild(), SETTLE_MS);
  }

  private rebuild(): void {
    const since = Date.now();
    const changed = new Set<string>();
    for (const [path, known] of this.versions) {
      const version = versionOf(path);
      if (version !== known) changed.add(path);
      this.versions.set(path, version);
    }
    const affected = [...this.results.keys()].filter((i) => this.results[i].watched.some((path) => changed.has(path)));
    if (affected.length > 0) {
      this.workspace.reader = new FileReader();
      const progress = new Progress(affected.length, this.io, this.terse);
      for (const [order, index] of affected.entries()) {
        this.results[index] = runTask(this.tasks[index], this.workspace);
        progress.record(order, this.results[index]);
      }
      progress.close(true);
    }
    this.follow(since);
  }
}
