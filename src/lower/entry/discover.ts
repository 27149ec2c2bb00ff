// Finds the entry points of a source that names none.

import type { Session } from "../../base/session.js";
import { isGraphicsStage } from "../../base/stage.js";
import { type Func, findAttribute, type Program } from "../../tree/declarations.js";
import { definedFunctions, definitionsNamed, stageSuggestedBy } from "./find.js";
import * as messages from "./messages.js";

/**
 * The names of one pipeline's entry points: `main` if there is one, else the graphics stages, else a lone other stage.
 * Where functions are marked with `[shader]`, only those count.
 */
export function discoverEntryPoints(program: Program, { settings, diagnostics }: Session): string[] {
  const functions = definedFunctions(program);
  const called = new Set(functions.flatMap((func) => func.callees));
  const marked = functions.filter(({ traits }) => findAttribute(traits.attributes, "shader"));
  const suitsStage = (func: Func): boolean => {
    const stage = stageSuggestedBy(func);
    return stage !== undefined && stage === (settings.stage ?? stage);
  };
  const candidates = (marked.length > 0 ? marked : functions.filter((func) => !called.has(func))).filter(suitsStage);
  // Lowering says what is wrong when there is none.
  if (candidates.length === 0 || definitionsNamed(program, settings.entryPoint).length > 0)
    return [settings.entryPoint];
  const graphics = candidates.filter((func) => isGraphicsStage(stageSuggestedBy(func) ?? "compute"));
  const chosen = graphics.length > 0 ? graphics : candidates;
  const names = chosen.map(({ name }) => name);
  const repeatsStage = (func: Func, i: number): boolean =>
    chosen.slice(0, i).some((earlier) => stageSuggestedBy(earlier) === stageSuggestedBy(func));
  // A pipeline has each graphics stage once, or else a single shader.
  const rival = graphics.length > 0 ? chosen.find(repeatsStage) : chosen.at(1);
  if (rival) diagnostics.abort(messages.ambiguousPipeline, rival.pos, names);
  return names;
}
