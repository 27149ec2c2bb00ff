// Finds what could be compiled as an entry point when the options name none.
import { definedFunctions, stageSuggestedBy } from "../lower/entry/find.js";
import { Syntax } from "../syntax/ast.js";
import type { Func, Program } from "../tree/declarations.js";
import { allSites } from "./declaration-sites.js";
import type { Document } from "./document.js";
import { touches } from "./navigation.js";
import type { EntryPointGuess } from "./results.js";

/** The functions that nothing calls, and whose attributes or semantics tell of a stage. */
export function likelyEntryPoints(program: Program): Func[] {
  const functions = definedFunctions(program);
  const called = new Set(functions.flatMap(({ callees }) => callees));
  return functions.filter((func) => !called.has(func) && (func.traits.semantic || stageSuggestedBy(func)));
}

/** The function around `offset`, if it is the entry point of the options or could be one. */
export function entryPointAt(document: Document, offset: number): EntryPointGuess | undefined {
  const { program, session } = document.unit;
  const site = allSites(document.declarations).find(
    (each) => each.syntax.kind === Syntax.Function && touches(each, offset),
  );
  const body = site?.syntax.kind === Syntax.Function ? site.syntax.body : null;
  const func = program && body ? definedFunctions(program).find(({ bodyPos }) => bodyPos === body.pos) : undefined;
  if (!program || !func) return undefined;
  const { entryPoint, stage } = session.settings;
  if (func.name === entryPoint && stage !== undefined && stage !== "library") return { name: func.name, stage };
  const isEntryPoint = func.name === entryPoint || likelyEntryPoints(program).includes(func);
  return isEntryPoint ? { name: func.name, stage: stageSuggestedBy(func) } : undefined;
}
