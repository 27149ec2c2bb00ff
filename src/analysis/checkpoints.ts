// An edit rarely touches a document's includes, and headers full of macros take most of the time to read. So the
// preprocessor's state after the last costly include is kept, and the next analysis of that document starts there.
//
// A checkpoint is used only with the same settings and table of names, if the document is the same up to it, and if
// every include before it is answered as it was. The result is therefore that of a fresh analysis.
import type { IncludedFile, IncludeResolver, Settings } from "../base/settings.js";
import type { Header, HeaderCache } from "../preprocess/header-cache.js";
import type { Lexer } from "../preprocess/lexer.js";
import type { Preprocessor } from "../preprocess/preprocessor.js";
import type { PreprocessorRecorder } from "./preprocessor-recorder.js";

/** Less work than this is quicker to repeat than to save. */
const FEWEST_STEPS = 20_000;
/** What follows the document has its positions already, so the document is given room to grow. */
const SPARE_POSITIONS = 1 << 16;
const MAX_DOCUMENTS = 4;

interface Request {
  readonly args: Parameters<IncludeResolver>;
  readonly answer: IncludedFile | undefined;
}

interface Checkpoint {
  readonly settings: string;
  readonly lexer: Lexer;
  /** The main file's text, unless it is the document. */
  readonly main: string | undefined;
  /** The document's text up to here, and the most characters that all of it may have. */
  readonly prefix: string;
  readonly room: number;
  readonly requests: readonly Request[];
  readonly restore: (preprocessor: Preprocessor, recorder: PreprocessorRecorder, edited: Header) => void;
}

/** By document, the oldest first. */
export type Checkpoints = Map<string, Checkpoint>;

/** Uses and makes the checkpoints of one analysis. */
export class Checkpointer {
  private readonly requests: Request[] = [];
  private room = 0;
  private spentAtCheckpoint = 0;

  constructor(
    private readonly checkpoints: Checkpoints,
    private readonly headers: HeaderCache,
    private readonly document: string,
    private readonly main: string,
  ) {}

  /** The same settings, but with a note taken of each include. */
  watching(settings: Settings): Settings {
    const include: IncludeResolver = (...args) => {
      const answer = settings.include?.(...args);
      this.requests.push({ args, answer });
      return answer;
    };
    return { ...settings, include };
  }

  started(preprocessor: Preprocessor, recorder: PreprocessorRecorder): void {
    const checkpoint = this.checkpoints.get(this.document);
    const edited = checkpoint && this.documentIfUnchanged(checkpoint, preprocessor);
    if (checkpoint === undefined || edited === undefined) {
      this.requests.length = 0;
      return;
    }
    checkpoint.restore(preprocessor, recorder, edited);
    this.room = checkpoint.room;
    this.spentAtCheckpoint = preprocessor.spent;
  }

  switchedFile(preprocessor: Preprocessor, recorder: PreprocessorRecorder): void {
    const { reading, session, lexer, spent } = preprocessor;
    const { path, text } = reading.header.file;
    if (path !== this.document) return;
    if (reading.index === 0 && this.room === 0) this.makeRoom(preprocessor, text);
    if (reading.index === 0 || spent - this.spentAtCheckpoint < FEWEST_STEPS) return;
    if (this.room === 0 || session.sources.readingsOf(path).length > 1) return;
    this.spentAtCheckpoint = spent;
    const [restorePreprocessor, restoreRecorder] = [preprocessor.save(), recorder.save()];
    this.checkpoints.delete(path);
    this.checkpoints.set(path, {
      settings: JSON.stringify(session.settings),
      lexer,
      main: path === session.settings.fileName ? undefined : this.main,
      prefix: text.slice(0, reading.offsets[reading.index - 1] + 1),
      room: this.room,
      requests: this.requests.slice(),
      restore: both(restorePreprocessor, restoreRecorder),
    });
    for (const oldest of [...this.checkpoints.keys()].slice(0, -MAX_DOCUMENTS)) this.checkpoints.delete(oldest);
  }

  /** The document must be the last that was given positions. */
  private makeRoom({ session }: Preprocessor, text: string): void {
    session.sources.end += SPARE_POSITIONS;
    this.room = text.length + SPARE_POSITIONS;
  }

  private documentIfUnchanged(checkpoint: Checkpoint, { session, lexer, reading }: Preprocessor): Header | undefined {
    const { settings } = session;
    if (checkpoint.lexer !== lexer || checkpoint.settings !== JSON.stringify(settings)) return undefined;
    if (checkpoint.main !== undefined && checkpoint.main !== this.main) return undefined;
    let edited = checkpoint.main === undefined ? (reading.parent ?? reading).header : undefined;
    for (const { args, answer } of checkpoint.requests) {
      const found = settings.include?.(...args);
      if (found?.path !== answer?.path) return undefined;
      if (found?.path === this.document) edited ??= this.headers.header(found.path, found.source);
      else if (found?.source !== answer?.source) return undefined;
    }
    const text = edited?.file.text ?? "";
    return text.length <= checkpoint.room && text.startsWith(checkpoint.prefix) ? edited : undefined;
  }
}

/** Made apart from the Checkpointer, so that a checkpoint does not keep a whole analysis alive. */
function both(
  first: ReturnType<Preprocessor["save"]>,
  second: ReturnType<PreprocessorRecorder["save"]>,
): Checkpoint["restore"] {
  return (preprocessor, recorder, edited) => {
    first(preprocessor, edited);
    second(recorder);
  };
}
