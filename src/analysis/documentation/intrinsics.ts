// The signatures and documentation of the built-in functions, as an editor shows them.
import type { SpelledSignature } from "../../check/objects/signatures.js";
import type { Intrinsic } from "../../tree/intrinsics/intrinsic.js";
import { Domain } from "../../tree/intrinsics/signature.js";
import { intrinsicTable } from "../../tree/intrinsics/table.js";
import { intrinsicLines } from "./intrinsic-lines.js";

export function intrinsicDocumentation(name: string): string | undefined {
  return intrinsicLines().get(name)?.text;
}

/** `T` is a scalar type of the caller's choice, and `N` a shape. */
export function intrinsicSignatures(name: string): SpelledSignature[] {
  const names = intrinsicLines().get(name)?.parameters ?? [];
  const signatures: SpelledSignature[] = [];
  for (let each = intrinsicTable().get(name); each !== undefined; each = each.overload) {
    const [result, ...types] = spelledTypes(each);
    signatures.push({ result, parameters: types.map((type, i) => `${type} ${names[i] ?? ""}`.trimEnd()) });
  }
  // Those that work on objects are not in the table, and their lines spell out the types.
  return signatures.length > 0 ? signatures : [{ result: /^tex/.test(name) ? "float4" : "T", parameters: names }];
}

function spelledTypes({ declaration, domain }: Intrinsic): string[] {
  const scalar = domain === Domain.Single || domain === Domain.Real ? "float" : "T";
  return declaration
    .split(/\(|, |\)/)
    .filter(Boolean)
    .map((term) => term.replace(/\bT(?=[NV\d]?\??$)/, scalar).replace(/V$|N\?$/, "N"));
}
