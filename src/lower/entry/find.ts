// Finds the functions to compile as entry points, and the stage of each.

import { NONE } from "../../base/lists.js";
import { Modifier } from "../../base/modifier.js";
import { NO_POSITION } from "../../base/position.js";
import type { Session } from "../../base/session.js";
import { STAGES, type Stage } from "../../base/stage.js";
import { closestWord } from "../../base/suggest.js";
import { Func, findAttribute, type Program, type Semantic, THIS_NAME, type Traits } from "../../tree/declarations.js";
import { findIntrinsicCall } from "../../tree/intrinsics/find.js";
import type { Type } from "../../tree/types.js";
import { wordArgument } from "./attributes.js";
import * as messages from "./messages.js";
import { fieldsOf } from "./port.js";
import { respellSemantic, systemSemantics } from "./system-values.js";

export interface EntryRequest {
  readonly func: Func;
  readonly stage: Stage;
  /** Its name in the output. */
  readonly name: string;
  readonly inLibrary: boolean;
}

export interface Roots {
  readonly requests: readonly EntryRequest[];
  readonly exports: readonly Func[];
  readonly isLibrary: boolean;
}

const MAX_LISTED = 12;

export function definedFunctions(program: Program): Func[] {
  return program.declarations.filter((each): each is Func => each instanceof Func && each.body !== null);
}

/** A name may leave out its namespace, unless a function outside every namespace has it. */
export function definitionsNamed(program: Program, name: string): Func[] {
  const exact: Func[] = [];
  for (const each of program.declarations)
    if (each instanceof Func && each.name === name && each.body) exact.push(each);
  if (exact.length > 0) return exact;
  return definedFunctions(program).filter(
    (func) => func.name.endsWith(`::${name}`) && func.parameters[0]?.name !== THIS_NAME,
  );
}

/** A function that cannot be an entry point is reported, and left out of the result. */
export function findRoots(program: Program, session: Session): Roots {
  const { settings, diagnostics } = session;
  const [func, overload] = definitionsNamed(program, settings.entryPoint);
  const looksLikeLibrary = !func && settings.stage === undefined && definedFunctions(program).some(shaderAttribute);
  if (settings.stage === "library" || looksLikeLibrary) return libraryRoots(program, session);
  const stage = func && (settings.stage ?? stageOfFunction(func, session));
  if (!func) reportMissing(program, session);
  else if (overload) {
    diagnostics.report(messages.ambiguousEntryPoint, overload.pos, func.name).note(func.pos, "the first is here");
  } else if (!stage) reportUnknownStage(func, session);
  else {
    const name = settings.outputEntryPoint ?? settings.entryPoint;
    const request = { func, stage, name, inLibrary: false };
    return { requests: [request], exports: NONE, isLibrary: false };
  }
  return { requests: [], exports: [], isLibrary: false };
}

/** From its `[shader]` attribute, or else from its other attributes and its semantics. */
export function stageOfFunction(func: Func, session: Session): Stage | undefined {
  return declaredStage(func, session) ?? inferStage(func);
}

const shaderAttribute = (func: Func) => findAttribute(func.traits.attributes, "shader");

function declaredStage(func: Func, session: Session): Stage | undefined {
  const attribute = shaderAttribute(func);
  return attribute && wordArgument(session.diagnostics, attribute, STAGES);
}

function libraryRoots(program: Program, session: Session): Roots {
  const requests: EntryRequest[] = [];
  const exports: Func[] = [];
  const functions = definedFunctions(program);
  for (const func of functions) {
    const stage = declaredStage(func, session);
    const twin = stage && requests.find((each) => each.name === func.name && each.stage === stage);
    if (twin) session.diagnostics.report(messages.ambiguousEntryPoint, func.pos, func.name);
    else if (stage) requests.push({ func, stage, name: func.name, inLibrary: true });
    else if (func.traits.modifiers & Modifier.Export) exports.push(func);
  }
  if (exports.length === 0 && !functions.some(shaderAttribute)) {
    session.diagnostics.report(messages.emptyLibrary, functions.at(-1)?.pos ?? NO_POSITION);
  }
  return { requests, exports, isLibrary: true };
}

function reportMissing(program: Program, { settings, diagnostics }: Session): void {
  const functions = definedFunctions(program);
  const called = new Set(functions.flatMap((func) => func.callees));
  // An entry point is usually a function that nothing calls, near the end of the file.
  const likeliest = functions.toSorted((a, b) => Number(called.has(b)) - Number(called.has(a))).reverse();
  const names = [...new Set(likeliest.map((func) => func.name))];
  const closest = closestWord(settings.entryPoint, names);
  const nearest = functions.find((func) => func.name === closest);
  const pos = (nearest ?? likeliest[0])?.pos ?? NO_POSITION;
  const more = Math.max(names.length - MAX_LISTED, 0);
  const report = diagnostics.report(
    messages.missingEntryPoint,
    pos,
    settings.entryPoint,
    names.slice(0, MAX_LISTED),
    more,
  );
  if (nearest) report.note(pos, `did you mean '${nearest.name}'?`);
}

/** The first that applies gives the stage. `in` and `out` stand before semantics, and brackets hold attributes. */
const STAGE_SIGNS: readonly (readonly [Stage, ...string[]])[] = [
  ["hull", "[patchconstantfunc]", "[outputcontrolpoints]"],
  ["domain", "[domain]", "in SV_DOMAINLOCATION"],
  ["geometry", "[maxvertexcount]"],
  ["mesh", "[outputtopology]"],
  ["compute", "[numthreads]", "in SV_DISPATCHTHREADID", "in SV_GROUPID", "in SV_GROUPTHREADID", "in SV_GROUPINDEX"],
  [
    "pixel",
    "[earlydepthstencil]",
    "out SV_TARGET",
    "out SV_DEPTH",
    "out SV_DEPTHGREATEREQUAL",
    "out SV_DEPTHLESSEQUAL",
  ],
  ["vertex", "out SV_POSITION", "out POSITION", "in SV_VERTEXID"],
  [
    "pixel",
    "out COLOR",
    "out DEPTH",
    "out SV_COVERAGE",
    "out SV_STENCILREF",
    "in SV_POSITION",
    "in SV_ISFRONTFACE",
    "in VPOS",
  ],
];

/** The semantics of its result and parameters, and of their fields. */
function semanticsOf(func: Func): { side: string; semantic: Semantic }[] {
  const found: { side: string; semantic: Semantic }[] = [];
  const collect = (side: string, type: Type, { semantic }: Traits): void => {
    if (semantic) found.push({ side, semantic });
    for (const field of fieldsOf(type)) collect(side, field.type, field.traits);
  };
  collect("out", func.result, func.traits);
  for (const { type, traits } of func.parameters) collect(traits.modifiers & Modifier.Out ? "out" : "in", type, traits);
  return found;
}

/** The stage that its `[shader]` attribute names, or else the one that it looks made for. */
export function stageSuggestedBy(func: Func): Stage | undefined {
  return STAGES.find((stage) => stage === shaderAttribute(func)?.args[0]) ?? inferStage(func);
}

/** A misspelt system value is the usual reason, and then the better thing to report. */
function reportUnknownStage(func: Func, { diagnostics }: Session): void {
  for (const { semantic } of semanticsOf(func)) {
    const spelling = systemSemantics().has(semantic.name) ? undefined : respellSemantic(semantic);
    if (spelling === undefined) continue;
    diagnostics.report(messages.unknownSystemValue, semantic.pos, semantic.text).suggest(spelling);
    return;
  }
  diagnostics.report(messages.unknownStage, func.pos, func.name);
}

function inferStage(func: Func): Stage | undefined {
  const signs = new Set(func.traits.attributes.map((attribute) => `[${attribute.name}]`));
  for (const { side, semantic } of semanticsOf(func)) signs.add(`${side} ${semantic.name}`);
  const stage = STAGE_SIGNS.find((row) => row.some((sign) => signs.has(sign)))?.[0];
  return stage === "compute" && findIntrinsicCall(func, "DispatchMesh") ? "amplification" : stage;
}
