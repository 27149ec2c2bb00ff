// Reports resources that ask for one binding and are used together.
import type { Session } from "../base/session.js";
import type { Func, Variable } from "../tree/declarations.js";
import type { LoweredShader } from "../tree/shader.js";
import { type Claim, nameOf } from "./claims.js";
import { registerClass, resourceClass } from "./classes.js";
import { findLive } from "./liveness.js";
import * as messages from "./messages.js";

/** `claims` have their requested bindings, and no others yet. */
export function checkCollisions(claims: readonly Claim[], shaders: readonly LoweredShader[], session: Session): void {
  const holders = new Map<string, Claim[]>();
  let pipelines: Set<Func | Variable>[] | undefined;
  for (const claim of claims) {
    if (claim.binding === undefined || !claim.reached) continue;
    const key = `${claim.set} ${claim.binding}`;
    const earlier = holders.get(key) ?? [];
    for (const holder of earlier) {
      if (isIntended(claim, holder)) continue;
      pipelines ??= livePipelines(shaders);
      if (!pipelines.some((live) => isIn(live, claim) && isIn(live, holder))) continue;
      report(claim, holder, claim.binding, session);
      break;
    }
    // Many views of one descriptor may share a binding, and one of each kind is enough to compare with.
    if (!earlier.some((holder) => holder.kind === claim.kind && isIntended(claim, holder))) earlier.push(claim);
    holders.set(key, earlier);
  }
}

/** Descriptors of one kind may be aliased, and a texture and a sampler may be the halves of one combined descriptor. */
function isIntended(a: Claim, b: Claim): boolean {
  if (a.isByRegister || b.isByRegister) return false;
  const kinds = [a.kind, b.kind];
  const isPair = kinds.includes("sampler") && kinds.includes("sampledImage") && a.isExplicit && b.isExplicit;
  return a.kind === b.kind || isPair;
}

/** Linked stages are used together. The entry points of a library are not. */
function livePipelines(shaders: readonly LoweredShader[]): Set<Func | Variable>[] {
  if (shaders.length > 1) return [new Set(shaders.flatMap((shader) => [...findLive(shader)]))];
  const [shader] = shaders;
  if (shader.entryPoints.length <= 1) return [findLive(shader)];
  return shader.entryPoints.map((entry) => findLive({ ...shader, entryPoints: [entry], exports: [] }));
}

function isIn(live: ReadonlySet<Func | Variable>, claim: Claim): boolean {
  return (claim.buffer ?? claim).users.some(({ variable }) => live.has(variable));
}

function report(claim: Claim, holder: Claim, binding: number, { settings, diagnostics }: Session): void {
  const { source, first, kind, set } = claim;
  const rules = settings.dialect.bindings;
  const declared = `'${nameOf(holder.source)}' is declared here`;
  if (claim.isByRegister || holder.isByRegister) {
    diagnostics
      .report(messages.registerCollision, source.pos, nameOf(source), nameOf(holder.source), set, binding)
      .note(holder.source.pos, declared);
    return;
  }
  const shifted = resourceClass(first, kind, rules);
  const flag = rules.shiftAttributes
    ? `--shift-${shifted === "combined" ? "combined-sampler" : shifted}-binding N`
    : `-fvk-${registerClass(first, kind)}-shift N ${set}`;
  const canShift = rules.shiftAttributes || !claim.isExplicit;
  diagnostics
    .report(messages.bindingCollision, source.pos, nameOf(source), nameOf(holder.source), set, binding)
    .note(holder.source.pos, canShift ? `${declared}; pass ${flag} to separate them` : declared);
}
