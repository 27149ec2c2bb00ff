// Lowers a checked program to a shader: entry points without parameters, and only operations that SPIR-V has.
import { mapList } from "../base/lists.js";
import type { Session } from "../base/session.js";
import { type Declaration, Func, type Program, Storage, Variable } from "../tree/declarations.js";
import type { Node } from "../tree/nodes.js";
import type { EntryPoint, LoweredShader } from "../tree/shader.js";
import { Entry } from "./entry/entry.js";
import { findRoots } from "./entry/find.js";
import { checkSharedInputs, finishEntryPoint } from "./entry/finish.js";
import { UniformParameters } from "./entry/uniforms.js";
import { Initializers } from "./initializers.js";
import { Lowering } from "./lowering.js";
import { matchLocations } from "./module-locations.js";
import { Reach } from "./reach.js";
import { lowerPending } from "./rewrite.js";

export function lower(program: Program, session: Session): LoweredShader {
  return lowerProgram(new Lowering(program, session));
}

export function lowerProgram(lowering: Lowering): LoweredShader {
  const { program, session } = lowering;
  const uniforms = new UniformParameters(lowering);
  const roots = findRoots(program, session);
  const { optimization } = session.settings;
  const isOptimized = optimization === "speed" || optimization === "size";
  const entries: Entry[] = [];
  for (const request of roots.requests) entries.push(new Entry(request, lowering, uniforms, isOptimized));
  if (entries.length === 1) lowering.inline.entryVariables = entries[0].signature.variables;
  lowering.onlyStream = entries[0]?.stream;

  /** The wrappers, then the exports. */
  const starts: Func[] = [];
  for (const { wrapper } of entries) starts.push(lowering.copyOf(wrapper));
  // An export starts by initialising the statics, so calls from inside the module must go to another copy.
  for (const func of roots.exports) starts.push(lowering.copyOf(duplicate(func)));
  lowerPending(lowering);

  const statics = new Initializers(lowering);
  const initializers = new Map<Func, readonly Node[]>();
  const entryPoints: EntryPoint[] = [];
  let reached = new Set<Func | Variable>();
  for (let i = 0; i < starts.length; i++) {
    const reach = new Reach(lowering, starts[i]);
    initializers.set(starts[i], statics.neededBy(reach, !isOptimized && !roots.isLibrary));
    if (i < entries.length) entryPoints.push(finishEntryPoint(entries[i], starts[i], reach));
    if (i === 0) reached = reach.all;
    else for (const each of reach.all) reached.add(each);
  }
  if (roots.isLibrary && session.settings.dialect.stageIo.matchesWithinModule) matchLocations(entryPoints);
  if (roots.isLibrary) checkSharedInputs(entryPoints, session.diagnostics);
  lowering.lowerUnreached(
    mapList(entries, ({ request }) => request.func),
    statics,
  );

  const exports = starts.slice(entries.length);
  const declarations = listDeclarations(lowering, entries, uniforms, statics);
  const { needsLegalization, types } = lowering;
  const { typeDefinitions, requirements } = lowering.inline;
  return {
    entryPoints,
    exports,
    initializers,
    declarations,
    reached,
    needsLegalization,
    types,
    typeDefinitions,
    requirements,
  };
}

function duplicate(func: Func): Func {
  const copy = func.withoutBody();
  copy.body = func.body;
  return copy;
}

/** The source's order, with each entry point's wrapper and variables where its function is. */
function listDeclarations(
  lowering: Lowering,
  entries: readonly Entry[],
  uniforms: UniformParameters,
  initializers: Initializers,
): Declaration[] {
  const list: Declaration[] = [];
  const late: Variable[] = [];
  const addGlobal = (source: Variable): void => {
    for (const variable of lowering.resources.variablesOf(source)) list.push(variable);
  };
  // The entries and the initialisers are in the source's order too.
  let next = 0;
  let nextInitializer = 0;
  for (const declaration of lowering.program.declarations) {
    if (declaration instanceof Variable) addGlobal(declaration);
    else if (declaration instanceof Func) {
      const copy = lowering.existingCopyOf(declaration);
      if (copy?.body) list.push(copy);
      if (next === entries.length || entries[next].request.func !== declaration) continue;
      const { wrapped, wrapper, signature } = entries[next++];
      list.push(lowering.copyOf(wrapped), lowering.copyOf(wrapper));
      for (const variable of signature.variables) (signature.late.has(variable) ? late : list).push(variable);
      if (next === 1) uniforms.globals.forEach(addGlobal);
    } else {
      const { node, uses } = initializers.all[nextInitializer++];
      if (uses) list.push(node);
    }
  }
  for (const added of lowering.added) if (added instanceof Func || added.storage !== Storage.Input) list.push(added);
  for (const variable of late) list.push(variable);
  // A variable that replaces another may be in `lowering.added` too, and must be listed once.
  return lowering.replacements.size > 0 ? [...new Set(list)] : list;
}
