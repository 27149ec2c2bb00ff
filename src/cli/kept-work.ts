// What a process that runs many command lines keeps between them. None of it changes a result.
import { Compiler } from "../api/index.js";
import { FileReader, readSource } from "../host/reader.js";
import { SourceCache } from "../host/source-cache.js";
import { DISK } from "../host/writer.js";
import type { JobContext } from "./job.js";

export class KeptWork {
  readonly compiler = new Compiler();
  readonly sources = new SourceCache();

  contextOnDisk(color: boolean): JobContext {
    const reader = new FileReader((path, stats) => this.sources.read(path, stats) ?? readSource(path));
    return { compiler: this.compiler, reader, writer: DISK, color };
  }
}
