// Lowering turns a checked program into a shader: it wraps the entry points, lowers what they reach, and lists it.
import { Diagnostics } from "../base/diagnostics.js";
import type { Session } from "../base/session.js";
import { type Declaration, Func, type Program, Storage, Variable } from "../tree/declarations.js";
import type { Node } from "../tree/nodes.js";
import type { Shader } from "../tree/shader.js";
import { Entry } from "./entry/entry.js";
import { definedFunctions, findRoots } from "./entry/find.js";
import { checkSharedInputs, finishEntryPoint } from "./entry/finish.js";
import { connectStream } from "./entry/streams.js";
import { UniformParameters } from "./entry/uniforms.js";
import { Initializers } from "./initializers.js";
import { Lowering } from "./lowering.js";
import { Reach } from "./reach.js";
import { lowerPending } from "./rewrite.js";

/** The shader that the tree dump shows. It is lowered apart, so that asking for the dump changes no module. */
export function lowerForDump(program: Program, { settings, sources }: Session): Shader {
  return lower(program, { settings: { ...settings, optimization: "raw" }, sources, diagnostics: new Diagnostics() });
}

/** For a raw module, the functions and initialisers that no entry point reaches are lowered too. */
export function lower(program: Program, session: Session): Shader {
  const lowering = new Lowering(program, session);
  const uniforms = new UniformParameters(lowering);
  const roots = findRoots(program, session);
  const { optimization } = session.settings;
  const isOptimized = optimization === "speed" || optimization === "size";
  const entries = roots.requests.map((request) => new Entry(request, lowering, uniforms, isOptimized));
  connectStream(lowering, entries[0]?.stream);

  const wrappers = entries.map((entry) => lowering.copyOf(entry.wrapper));
  // An export starts by initialising the statics, so calls from inside the module must go to another copy.
  const exports = roots.exports.map((func) => lowering.copyOf(twinOf(func)));
  lowerPending(lowering);

  const keepUnused = !isOptimized && !roots.isLibrary;
  const statics = new Initializers(lowering);
  const initializers = new Map<Func, readonly Node[]>();
  const reached = new Set<Func | Variable>();
  for (const { signature } of entries) for (const variable of signature.variables) reached.add(variable);
  const reachOf = (root: Func): Reach => {
    const reach = new Reach(lowering, root);
    initializers.set(root, statics.neededBy(reach, keepUnused));
    for (const func of reach.functions) reached.add(func);
    for (const variable of reach.variables) reached.add(variable);
    return reach;
  };
  const entryPoints = entries.map((entry, i) => finishEntryPoint(entry, wrappers[i], reachOf(wrappers[i])));
  exports.forEach(reachOf);
  if (roots.isLibrary) checkSharedInputs(entryPoints, session.diagnostics);
  if (lowering.raw) {
    statics.lowerAll();
    lowerUncalled(lowering, entries);
  }

  const declarations = listDeclarations(lowering, entries, uniforms, statics);
  const { needsLegalization, types } = lowering;
  return { entryPoints, exports, initializers, declarations, reached, needsLegalization, types };
}

function twinOf({ name, parameters, result, pos, traits, body }: Func): Func {
  const twin = new Func(name, parameters, result, pos, traits);
  twin.body = body;
  return twin;
}

function lowerUncalled(lowering: Lowering, entries: readonly Entry[]): void {
  const wrapped = new Set(entries.map((entry) => entry.request.func));
  for (const func of definedFunctions(lowering.program)) if (!wrapped.has(func)) lowering.copyOf(func);
  lowerPending(lowering);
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
  // The entries are in the source's order too.
  let next = 0;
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
      const initializer = initializers.lowered.get(declaration);
      if (initializer) list.push(initializer.node);
    }
  }
  const all = list.concat(
    lowering.added.filter((added) => added instanceof Func || added.storage !== Storage.Input),
    late,
  );
  // A replacement may also be among the added.
  return lowering.replacements.size > 0 ? [...new Set(all)] : all;
}
