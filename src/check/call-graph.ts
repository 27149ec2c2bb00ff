// Rejects recursion, calls that nest too deeply, and functions that lack a body or a return. Only code that may be
// compiled counts: headers are full of functions that a shader never reaches.
import { LIMITS } from "../base/limits.js";
import { Modifier } from "../base/modifier.js";
import type { Position } from "../base/position.js";
import { findAttribute } from "../tree/declarations.js";
import type { Checker } from "./checker.js";
import { messages } from "./messages.js";
import type { Overload } from "./symbols.js";

/** The height of a function whose callees are still being visited. */
const OPEN = -1;

interface Visit {
  readonly overload: Overload;
  readonly calls: Iterator<[Overload, Position]> | undefined;
  height: number;
}

export function checkCallGraph(checker: Checker): void {
  const heights = new Map<Overload, number>();
  for (const [callee, pos] of checker.initializerCalls) visit(checker, heights, callee, pos);
  for (const root of roots(checker)) visit(checker, heights, root, root.pos);
  for (const overload of checker.overloads) {
    if (!overload.returnsOnSomePaths) continue;
    const { func, syntax } = overload;
    const isError = heights.has(overload) && !checker.rules.toleratesOmissions;
    checker.report(isError ? messages.missingReturn : messages.mayNotReturn, syntax.body?.end ?? func.pos, func.name);
  }
}

/** Whatever may be an entry point, a patch constant function or an export. */
function roots({ overloads, session }: Checker): readonly Overload[] {
  const { entryPoint, keepUncalled, stage } = session.settings;
  if (keepUncalled) return overloads;
  const names = new Set<unknown>([entryPoint]);
  const marked = overloads.filter(({ func: { name, traits } }) => {
    const patchFunction = findAttribute(traits.attributes, "patchconstantfunc");
    if (patchFunction !== undefined) names.add(patchFunction.args[0]);
    return name === entryPoint || traits.modifiers & Modifier.Export || findAttribute(traits.attributes, "shader");
  });
  if (stage !== "library" && !marked.some(({ func }) => func.name === entryPoint)) return overloads;
  return names.size === 1 ? marked : [...marked, ...overloads.filter(({ func }) => names.has(func.name))];
}

function visit(checker: Checker, heights: Map<Overload, number>, root: Overload, rootPos: Position): void {
  const path: Visit[] = [];
  const enter = (overload: Overload, pos: Position): void => {
    if (overload.func.body === null && !overload.syntax.body) {
      checker.report(messages.undefinedFunction, pos, overload.func.name).note(overload.pos, "it is declared here");
    }
    heights.set(overload, OPEN);
    path.push({ overload, calls: overload.calls?.entries(), height: 1 });
  };
  if (!heights.has(root)) enter(root, rootPos);
  for (let top = path.at(-1); top !== undefined; top = path.at(-1)) {
    const next = top.calls?.next();
    if (next === undefined || next.done) {
      checker.enforce(LIMITS.callDepth, top.height, top.overload.pos);
      heights.set(top.overload, top.height);
      path.pop();
      const caller = path.at(-1);
      if (caller !== undefined) caller.height = Math.max(caller.height, top.height + 1);
      continue;
    }
    const [callee, pos] = next.value;
    const height = heights.get(callee);
    if (height === undefined) enter(callee, pos);
    else if (height === OPEN) reportCycle(checker, path, callee, pos);
    else top.height = Math.max(top.height, height + 1);
  }
}

const MOST_CYCLE_NOTES = 8;

function reportCycle(checker: Checker, path: readonly Visit[], callee: Overload, pos: Position): void {
  const report = checker.report(messages.recursion, pos, callee.func.name);
  const cycle = path.slice(path.findIndex(({ overload }) => overload === callee)).map(({ overload }) => overload);
  for (let i = 1; i < cycle.length && i <= MOST_CYCLE_NOTES; i++) {
    const [caller, next] = [cycle[i - 1], cycle[i]];
    report.note(caller.calls?.get(next) ?? caller.pos, `'${caller.func.name}' calls '${next.func.name}' here`);
  }
}
