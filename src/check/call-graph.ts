// Rejects recursion, calls that nest too deeply, and functions that lack a body or a return. Only code that may be
// compiled counts: headers are full of functions that a shader never reaches.

import { LIMITS } from "../base/limits.js";
import { Modifier } from "../base/modifier.js";
import { findAttribute } from "../tree/declarations.js";
import { isInlineFunction } from "../tree/inline-spirv.js";
import type { Checker } from "./checker.js";
import * as messages from "./messages.js";
import type { CallEdge, Overload } from "./symbols.js";

/** The height of a function whose callees are still being visited. */
const OPEN = -1;

export function checkCallGraph(checker: Checker): void {
  const { initializerCalls, overloads } = checker;
  for (let i = 0; i < initializerCalls.length; i++) visit(checker, initializerCalls[i], []);
  for (const callee of roots(checker)) visit(checker, { callee, pos: callee.pos }, []);
  for (let i = 0; i < overloads.length; i++) {
    const { func, syntax, returnsOnSomePaths, callHeight } = overloads[i];
    if (!returnsOnSomePaths) continue;
    const isError = callHeight > 0 && !checker.rules.toleratesOmissions;
    checker.report(isError ? messages.missingReturn : messages.mayNotReturn, syntax.body?.end ?? func.pos, func.name);
  }
}

/** Whatever may be an entry point, a patch constant function or an export. */
function roots({ overloads, session }: Checker): readonly Overload[] {
  const { entryPoint, keepUncalled, stage } = session.settings;
  const marked: Overload[] = [];
  let isKnown = stage === "library";
  for (let i = 0; i < overloads.length; i++) {
    const { name, traits } = overloads[i].func;
    isKnown ||= name === entryPoint;
    if (name === entryPoint || traits.modifiers & Modifier.Export || findAttribute(traits.attributes, "shader")) {
      marked.push(overloads[i]);
    }
    const patchFunction = findAttribute(traits.attributes, "patchconstantfunc");
    if (patchFunction) marked.push(...overloads.filter(({ func }) => func.name === patchFunction.args[0]));
  }
  return isKnown && !keepUncalled ? marked : overloads;
}

/** Gives the callee's height. `path` holds the calls that lead here. */
function visit(checker: Checker, call: CallEdge, path: CallEdge[]): number {
  const { callee, pos } = call;
  if (callee.callHeight === OPEN) reportCycle(checker, call, path);
  if (callee.callHeight !== 0) return callee.callHeight;
  if (callee.func.body === null && !callee.syntax.body && !isInlineFunction(callee.func)) {
    checker.report(messages.undefinedFunction, pos, callee.func.name).note(callee.pos, "it is declared here");
  }
  callee.callHeight = OPEN;
  path.push(call);
  checker.enforce(LIMITS.callDepth, path.length, pos);
  let height = 0;
  for (let i = 0; i < callee.calls.length; i++) height = Math.max(height, visit(checker, callee.calls[i], path));
  path.pop();
  callee.callHeight = height + 1;
  checker.enforce(LIMITS.callDepth, callee.callHeight, callee.pos);
  return callee.callHeight;
}

const MAX_CYCLE_NOTES = 8;

function reportCycle(checker: Checker, { callee, pos }: CallEdge, path: readonly CallEdge[]): void {
  const report = checker.report(messages.recursion, pos, callee.func.name);
  const cycle = path.slice(path.findIndex((call) => call.callee === callee));
  for (let i = 1; i < cycle.length && i <= MAX_CYCLE_NOTES; i++) {
    report.note(cycle[i].pos, `'${cycle[i - 1].callee.func.name}' calls '${cycle[i].callee.func.name}' here`);
  }
}
