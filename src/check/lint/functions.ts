// Runs the warnings that look at a function's whole body.
import { Modifier } from "../../base/modifier.js";
import { type Func, findAttribute, type Traits } from "../../tree/declarations.js";
import type { Node } from "../../tree/nodes.js";
import type { Type } from "../../tree/types.js";
import type { Checker } from "../checker.js";
import { lintDivergence } from "./divergence.js";
import { lintUnwritten } from "./unwritten.js";

/** `body` has no errors. */
export function lintFunction(checker: Checker, func: Func, body: Node): void {
  const { name, result, traits, parameters } = func;
  const hasThreads = findAttribute(traits.attributes, "numthreads") !== undefined;
  const isMarked = hasThreads || findAttribute(traits.attributes, "shader") !== undefined;
  const isEntryPoint = isMarked || name === checker.session.settings.entryPoint;
  lintUnwritten(checker, func, body, isEntryPoint);
  const isPixelShader =
    hasTarget(result, traits) ||
    parameters.some((parameter) => parameter.modifiers & Modifier.Out && hasTarget(parameter.type, parameter.traits));
  if (hasThreads || isPixelShader) lintDivergence(checker, body, isPixelShader);
}

function hasTarget({ fields }: Type, { semantic }: Traits): boolean {
  return semantic?.name === "SV_TARGET" || fields.some((field) => field.traits.semantic?.name === "SV_TARGET");
}
