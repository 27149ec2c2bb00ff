// Takes down what the preprocessor tells.
import type { Position } from "../base/position.js";
import type { SourceFile } from "../base/sources.js";
import type { Macro } from "../preprocess/macro.js";
import type { PreprocessorObserver } from "../preprocess/observer.js";
import type { Preprocessor } from "../preprocess/preprocessor.js";
import type { Checkpointer } from "./checkpoints.js";

export class PreprocessorRecorder implements PreprocessorObserver {
  preprocessor: Preprocessor | undefined = undefined;
  macros: Macro[] = [];
  /** Those that a file spells. The ones inside other macros may be millions, and are known by name. */
  expansions: { readonly macro: Macro; readonly pos: Position }[] = [];
  includes: { readonly path: string; readonly pos: Position }[] = [];
  skips: { readonly from: Position; readonly to: Position }[] = [];
  checkpointer: Checkpointer | undefined = undefined;

  started(preprocessor: Preprocessor): void {
    this.preprocessor = preprocessor;
    this.checkpointer?.started(preprocessor, this);
  }

  switchedFile(preprocessor: Preprocessor): void {
    this.checkpointer?.switchedFile(preprocessor, this);
  }

  defined(macro: Macro): void {
    this.macros.push(macro);
  }

  expanded(macro: Macro, pos: Position): void {
    const reading = this.preprocessor?.reading;
    if (reading && pos >= reading.start && pos <= reading.positionAt(reading.index))
      this.expansions.push({ macro, pos });
  }

  included({ path }: SourceFile, pos: Position): void {
    this.includes.push({ path, pos });
  }

  skipped(from: Position, to: Position): void {
    this.skips.push({ from, to });
  }

  /** Gives a function that gives another recorder what this one holds now. */
  save(): (target: PreprocessorRecorder) => void {
    const copyOf = ({ macros, expansions, includes, skips }: Records): Records => ({
      macros: macros.slice(),
      expansions: expansions.slice(),
      includes: includes.slice(),
      skips: skips.slice(),
    });
    const saved = copyOf(this);
    return (target) => {
      Object.assign(target, copyOf(saved));
      // A limit may have ended an earlier run inside a macro.
      for (const macro of saved.macros) macro.active = false;
    };
  }
}

type Records = Pick<PreprocessorRecorder, "macros" | "expansions" | "includes" | "skips">;
