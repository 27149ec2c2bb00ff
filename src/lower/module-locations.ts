// Gives each semantic one location throughout a module with several entry points, so that any of its stages can be put
// together in a pipeline. Semantics that never meet in a signature may share a location.
import { remember } from "../base/maps.js";
import { Storage, type Variable } from "../tree/declarations.js";
import type { EntryPoint } from "../tree/shader.js";
import { locationCount, slotOf, valueType } from "./entry/locations.js";

/** Indices of one semantic that must stay in a row, because an array or matrix spans them. */
interface Run {
  readonly first: number;
  end: number;
  /** Of `first`. */
  location: number | undefined;
}

export function matchLocations(entryPoints: readonly EntryPoint[]): void {
  if (new Set(entryPoints.map(({ stage }) => stage)).size < 2) return;
  const signatures = entryPoints.flatMap((entry) => [varyings(entry, Storage.Output), varyings(entry, Storage.Input)]);
  const runs = gatherRuns(signatures.flat());
  const runsIn = signatures.map((signature) => signature.flatMap((variable) => runs.get(variable) ?? []));
  for (const run of runsIn.flat()) {
    if (run.location !== undefined) continue;
    const neighbours = runsIn.filter((signature) => signature.includes(run)).flat();
    run.location = firstFree(neighbours, run.end - run.first);
  }
  for (const [variable, { first, location = 0 }] of runs) {
    const slot = slotOf(variable);
    if (!slot.isExplicit) slot.location = location + indexOf(variable) - first;
  }
}

/** The variables of one side that another stage reads or writes. */
function varyings({ stage, variables }: EntryPoint, storage: Storage): Variable[] {
  if (stage === (storage === Storage.Input ? "vertex" : "pixel")) return [];
  return variables.filter(
    (each) => each.storage === storage && each.slot?.location !== undefined && each.traits.semantic,
  );
}

const indexOf = ({ traits }: Variable): number => traits.semantic?.index ?? 0;

function gatherRuns(variables: readonly Variable[]): Map<Variable, Run> {
  const runs = new Map<Variable, Run>();
  const latest = new Map<string, Run>();
  for (const variable of variables.toSorted((a, b) => indexOf(a) - indexOf(b))) {
    const slot = slotOf(variable);
    const key = `${slot.patch} ${variable.traits.semantic?.name}`;
    const first = indexOf(variable);
    let run = latest.get(key);
    if (!run || run.end <= first) run = remember(latest, key, { first, end: first, location: undefined });
    run.end = Math.max(run.end, first + locationCount(valueType(variable)));
    if (slot.isExplicit) run.location ??= Math.max((slot.location ?? 0) - (first - run.first), 0);
    runs.set(variable, run);
  }
  return runs;
}

function firstFree(neighbours: readonly Run[], count: number): number {
  const taken = neighbours.flatMap(({ location, first, end }) =>
    location === undefined ? [] : { from: location, to: location + end - first },
  );
  let location = 0;
  for (const { from, to } of taken.sort((a, b) => a.from - b.from)) {
    if (from < location + count) location = Math.max(location, to);
  }
  return location;
}
