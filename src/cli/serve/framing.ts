// The framing of `--serve`: a line with the message's kind and the length of each field, then the fields' bytes.
import { readSome, writeAll } from "../../host/streams.js";
import { Failure } from "../failure.js";

export interface Frame {
  readonly kind: string;
  readonly fields: readonly Buffer[];
}

const CHUNK_BYTES = 1 << 16;
const LONGEST_HEADER = 1 << 16;
const LONGEST_MESSAGE = 1 << 28;

export class MessageStream {
  private unread: Buffer = Buffer.alloc(0);

  constructor(
    private readonly input: number,
    private readonly output: number,
  ) {}

  send(kind: string, ...fields: (string | Uint8Array)[]): void {
    const parts = fields.map((field) => (typeof field === "string" ? Buffer.from(field) : field));
    const header = [kind, ...parts.map(({ length }) => length)].join(" ");
    writeAll(this.output, Buffer.concat([Buffer.from(`${header}\n`), ...parts]));
  }

  /** Undefined if the input ends between messages. */
  receive(): Frame | undefined {
    if (this.unread.length === 0 && !this.readMore()) return undefined;
    while (!this.unread.includes("\n") && this.unread.length <= LONGEST_HEADER) {
      if (!this.readMore()) throw new Failure("the input ends inside a message");
    }
    const header = this.take(this.unread.indexOf("\n") + 1).toString();
    if (!/^[a-z]+( \d{1,10})*\r?\n$/.test(header))
      throw new Failure(
        `a message starts with its kind and its fields' lengths, not ${JSON.stringify(header.slice(0, 60))}`,
      );
    const [kind, ...words] = header.trimEnd().split(" ");
    const lengths = words.map(Number);
    if (lengths.reduce((sum, length) => sum + length, 0) > LONGEST_MESSAGE)
      throw new Failure(`a message is past the limit of ${LONGEST_MESSAGE} bytes`);
    return { kind, fields: lengths.map((length) => this.take(length)) };
  }

  private readMore(): boolean {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    const count = readSome(this.input, chunk);
    this.unread = Buffer.concat([this.unread, chunk.subarray(0, count)]);
    return count > 0;
  }

  private take(length: number): Buffer {
    const bytes = Buffer.allocUnsafe(length);
    let filled = this.unread.copy(bytes);
    this.unread = this.unread.subarray(filled);
    while (filled < length) {
      const count = readSome(this.input, bytes.subarray(filled));
      if (count === 0) throw new Failure("the input ends inside a message");
      filled += count;
    }
    return bytes;
  }
}
