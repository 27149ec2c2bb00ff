// Lists the functions of a source that could be compiled as entry points.

import type { Stage } from "../base/stage.js";
import { check, isBuiltinType } from "../check/check.js";
import { definedFunctions, stageOfFunction } from "../lower/entry/find.js";
import { preprocessTokens } from "../preprocess/preprocess.js";
import { parse } from "../syntax/parse.js";
import { THIS_NAME } from "../tree/declarations.js";
import type { CompileOptions } from "./options.js";
import { Run } from "./run.js";
import { decodeSource, type Source } from "./source.js";

export interface EntryPointCandidate {
  readonly name: string;
  /** Undefined if its attributes and semantics do not tell. */
  readonly stage: Stage | undefined;
}

/**
 * The functions that nothing calls, in the order of the source. If any has a stage that can be told, it gives only those.
 * Undefined if the source has errors, which `compile` reports.
 */
export function listEntryPoints(source: Source, options: CompileOptions = {}): EntryPointCandidate[] | undefined {
  const run = new Run();
  return run.attempt({ ...options, warnings: "off" }, () => {
    const session = run.session(options);
    const tokens = preprocessTokens(decodeSource(source), session);
    run.stopIfFailed();
    const all = definedFunctions(check(parse(tokens, session, isBuiltinType), session));
    run.stopIfFailed();
    const called = new Set(all.flatMap((func) => func.callees));
    const functions = all
      .filter((func) => func.parameters[0]?.name !== THIS_NAME)
      .map((func) => ({ func, stage: stageOfFunction(func, session) }));
    // A helper that returns a vertex shader's struct looks like one itself.
    const uncalled = functions.filter(({ func }) => !called.has(func));
    const staged = uncalled.filter(({ stage }) => stage !== undefined);
    return (staged.length > 0 ? staged : uncalled).map(({ func, stage }) => ({ name: func.name, stage }));
  }).output;
}
