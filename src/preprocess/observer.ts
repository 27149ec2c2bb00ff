// What an editor learns from the preprocessor. An ordinary compile has no observer.
import type { Position } from "../base/position.js";
import type { SourceFile } from "../base/sources.js";
import type { Macro } from "./macro.js";
import type { Preprocessor } from "./preprocessor.js";

/** With an observer, the preprocessor also reads on after a missing include, or a comment or macro call left open. */
export interface PreprocessorObserver {
  /** It is about to read its first token. */
  started(preprocessor: Preprocessor): void;
  /** It has opened the main file or an included one, or come back from one. */
  switchedFile(preprocessor: Preprocessor): void;
  defined(macro: Macro): void;
  expanded(macro: Macro, pos: Position): void;
  /** `pos` is that of the file's name in the directive. */
  included(file: SourceFile, pos: Position): void;
  /** A conditional left out the text from the end of one directive to the start of another. */
  skipped(from: Position, to: Position): void;
}
