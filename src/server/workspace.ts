// Finds how each file is compiled, and analyses it that way. It knows nothing of the protocol.
import { dirname, sep } from "node:path";
import { type Analysis, type AnalyzeOptions, Analyzer } from "../api/index.js";
import type { SharedFlags } from "../cli/flags/parse.js";
import { type Configuration, compileOptionsOf, includeLister } from "./configuration.js";
import { Files } from "./files.js";
import { findProjectFiles, Project } from "./project.js";

/** How many includers are analysed in search of one that really includes a header. */
const MAX_TRIED_HOSTS = 24;
const MAX_OFFERED_HOSTS = 100;

export type Extent = Pick<AnalyzeOptions, "bodiesIn" | "bodiesNaming">;

export class Workspace {
  readonly files = new Files();
  /** The canonical paths of the folders that the editor has open. */
  roots: readonly string[] = [];
  private readonly analyzer = new Analyzer();
  private readonly projects = new Map<string, Project>();
  /** For each header, the shader that was last seen to include it. The user most likely came from there. */
  private readonly lastHosts = new Map<string, Configuration>();

  /** `onFault` is told once of each mistake in a database or settings file. */
  constructor(
    private readonly onFault: (message: string) => void,
    private readonly shared?: SharedFlags,
  ) {}

  /** The same object for as long as its files do not change. */
  projectOf(path: string): Project {
    const root = this.roots.find((each) => path.startsWith(each.endsWith(sep) ? each : each + sep));
    const where = findProjectFiles(path, root ?? dirname(path));
    const key = [where.root, where.database, where.settings].join("\n");
    const known = this.projects.get(key);
    if (known?.where.stamp === where.stamp) return known;
    const project = new Project(where, this.files, this.shared);
    this.projects.set(key, project);
    if (known) this.lastHosts.clear();
    for (const fault of project.faults) this.onFault(fault);
    return project;
  }

  forgetGraphs(): void {
    for (const project of this.projects.values()) project.forgetGraph();
  }

  /** `document` is the main file or one of its headers. */
  analyze(configuration: Configuration, document: string, extent: Extent = {}): Analysis {
    const options = compileOptionsOf(configuration, this.files);
    const listIncludes = includeLister(configuration);
    return this.analyzer.analyze(this.files.text(configuration.file) ?? "", {
      ...options,
      ...extent,
      document,
      listIncludes,
    });
  }

  noteHeaders(configuration: Configuration, { files }: Analysis): void {
    for (const file of files) if (file !== configuration.file) this.lastHosts.set(file, configuration);
  }

  /** Its own first command, or else that of a file which includes it, or else the defaults. */
  configurationFor(path: string): Configuration {
    const project = this.projectOf(path);
    if (project.isListed(path)) return project.configurationsOf(path)[0];
    const includes = (host: Configuration): boolean => this.analyze(host, path, { bodiesIn: [] }).files.includes(path);
    const last = this.lastHosts.get(path);
    if (last && includes(last)) return last;
    const hosts = project
      .hostsOf(path)
      .slice(0, -1)
      .flatMap((host) => project.configurationsOf(host));
    return hosts.slice(0, MAX_TRIED_HOSTS).find(includes) ?? project.configurationsOf(path)[0];
  }

  /** What the user may choose from. */
  alternativesFor(path: string): Configuration[] {
    const project = this.projectOf(path);
    const hosts = new Set([...project.hostsOf(path).slice(0, MAX_OFFERED_HOSTS), path]);
    return [...hosts].flatMap((host) => project.configurationsOf(host));
  }
}
