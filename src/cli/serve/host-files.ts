// The files of a program that embeds the compiler. It is asked for each source, and is sent each output.
import { posix } from "node:path";
import { decodeSource } from "../../api/source.js";
import type { SourceFiles, SourceText } from "../../host/reader.js";
import type { Destination, OutputFiles } from "../../host/writer.js";
import { Failure } from "../failure.js";
import type { MessageStream } from "./framing.js";

/** For one compile. Paths are the host's own names, so nothing here looks at the disk. */
export class HostFiles implements SourceFiles, OutputFiles {
  /** The compile would report a broken exchange as a file that cannot be read, so it is kept to be thrown again. */
  breakdown: unknown = undefined;
  private readonly known = new Map<string, SourceText | undefined>();

  constructor(private readonly stream: MessageStream) {}

  find(_cwd: string, written: string): SourceText | undefined {
    const path = posix.normalize(written);
    if (this.breakdown) throw this.breakdown;
    try {
      if (!this.known.has(path)) this.known.set(path, this.askFor(path));
    } catch (thrown) {
      this.breakdown = thrown;
      throw thrown;
    }
    return this.known.get(path);
  }

  read(cwd: string, path: string): SourceText {
    const file = this.find(cwd, path);
    if (!file) throw new Error("the host has no such file");
    return file;
  }

  simplify(_cwd: string, path: string): string {
    return posix.normalize(path);
  }

  respell(_cwd: string, path: string): string {
    return path;
  }

  destinationOf(_cwd: string, path: string): Destination {
    return { path, stats: undefined, descriptor: undefined };
  }

  write({ path }: Destination, contents: string | Uint8Array): void {
    this.stream.send("output", path, contents);
  }

  private askFor(path: string): SourceText | undefined {
    this.stream.send("read", path);
    const answer = this.stream.receive();
    if (answer?.kind === "missing") return undefined;
    if (answer?.kind === "file" && answer.fields.length === 1)
      return { text: decodeSource(answer.fields[0]), identity: path };
    throw new Failure("'read' must be answered by 'file' with one field, or by 'missing'");
  }
}
