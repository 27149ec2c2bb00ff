import { readFileSync, statSync } from "node:fs";
import { decodeSource } from "../api/source.js";

/** Reads each file once, so that the jobs of one build share the work and see the same text. Paths are absolute. */
export class FileReader {
  private readonly texts = new Map<string, string>();

  isFile(path: string): boolean {
    if (this.texts.has(path)) return true;
    try {
      return statSync(path, { throwIfNoEntry: false })?.isFile() === true;
    } catch {
      // Part of the path is a file, or is no possible name.
      return false;
    }
  }

  read(path: string): string {
    let text = this.texts.get(path);
    if (text === undefined) {
      text = decodeSource(readFileSync(path));
      this.texts.set(path, text);
    }
    return text;
  }
}
