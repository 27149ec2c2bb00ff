// Lowers and binds an analysed unit, for the diagnostics of those phases and for the resources' bindings.
import { Diagnostics } from "../base/diagnostics.js";
import type { Session } from "../base/session.js";
import { bind } from "../bind/bindings.js";
import { type ReflectedResource, reflect } from "../bind/reflection.js";
import { definedFunctions, definitionsNamed } from "../lower/entry/find.js";
import { lower } from "../lower/lower.js";
import { findAttribute, type Program } from "../tree/declarations.js";
import { likelyEntryPoints } from "./entry-points.js";

const MAX_GUESSED_ENTRY_POINTS = 16;

/** Whether a compile with these settings would find something to compile. */
export function hasEntryPoint(program: Program, { settings }: Session): boolean {
  if (definitionsNamed(program, settings.entryPoint).length > 0) return true;
  return definedFunctions(program).some(({ traits }) => findAttribute(traits.attributes, "shader"));
}

export function lowerAndBind(program: Program, session: Session): readonly ReflectedResource[] {
  const shader = lower(program, session);
  return reflect(shader, bind([shader], session)).resources;
}

/**
 * For a file whose entry points nobody has named. A function that only looks like one may fail for that alone, so of
 * what they report only the misspellings are kept. The bindings are the first one's.
 */
export function tryLikelyEntryPoints(program: Program, session: Session): readonly ReflectedResource[] | undefined {
  const results = likelyEntryPoints(program)
    .slice(-MAX_GUESSED_ENTRY_POINTS)
    .map(({ name }) => {
      const diagnostics = new Diagnostics();
      const resources = tryToBind(program, { ...session, diagnostics }, name);
      const known = session.diagnostics.reports;
      for (const report of diagnostics.reports) {
        if (report.replacement !== undefined && !known.some(({ pos }) => pos === report.pos)) known.push(report);
      }
      return resources;
    });
  return results[0];
}

/** Without an entry point, a resource has the binding that it would have if nothing used it. */
export function bindUnused(program: Program, session: Session): readonly ReflectedResource[] {
  return tryToBind(program, { ...session, diagnostics: new Diagnostics() }, "") ?? [];
}

/** The later phases assume a program without errors, and this one may have some. */
function tryToBind(program: Program, session: Session, entryPoint: string): readonly ReflectedResource[] | undefined {
  const { settings } = session;
  const stage = entryPoint === "" ? "compute" : settings.stage;
  try {
    return lowerAndBind(program, { ...session, settings: { ...settings, entryPoint, stage, optimization: "speed" } });
  } catch {
    return undefined;
  }
}
