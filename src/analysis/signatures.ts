// The ways to call what a name stands for.
import { Modifier } from "../base/modifier.js";
import { methodSignatures } from "../check/objects/signatures.js";
import { type FunctionTemplate, Meaning, type Overload } from "../check/symbols.js";
import type { Macro } from "../preprocess/macro.js";
import type { NameTable } from "../preprocess/names.js";
import { intrinsicDocumentation, intrinsicSignatures } from "./documentation/intrinsics.js";
import { methodDocumentation } from "./documentation/methods.js";
import type { CallSignature, TextRange } from "./results.js";
import { parameterLabels, spellModifiers, spellTemplateHead, spellType } from "./spelling.js";
import type { NamedThing } from "./symbols.js";

/** Empty if it cannot be called. */
export function signaturesOf(thing: NamedThing, name: string): CallSignature[] {
  switch (thing.is) {
    case "overload":
      return [ofOverload(thing.overload)];
    case "entity":
      if (thing.entity.meaning !== Meaning.Functions) return [];
      return [...thing.entity.overloads.map(ofOverload), ...thing.entity.templates.map(ofTemplate)];
    case "intrinsic":
      return intrinsicSignatures(thing.name).map(({ result, parameters }) =>
        signature(`${result} ${thing.name}`, parameters, "", intrinsicDocumentation(thing.name)),
      );
    case "builtin member":
      return methodSignatures(thing.owner, name).map(({ result, parameters }) =>
        signature(`${result} ${name}`, parameters, "", methodDocumentation(name)),
      );
    default:
      return [];
  }
}

export function signatureOfMacro({ name, body: { parameters } }: Macro, names: NameTable): CallSignature[] {
  if (parameters === null) return [];
  const spellings = [...parameters.keys()].map((id) => names.list[id].text.replace("__VA_ARGS__", "..."));
  return [signature(name.text, spellings, "")];
}

function ofOverload({ func, syntax, parameters, scope }: Overload): CallSignature {
  const semantic = func.traits.semantic ? ` : ${func.traits.semantic.text}` : "";
  const written = parameterLabels(syntax);
  // An instance shows the types that it was made for. Any other function reads best as it is written.
  if (!scope.templated || [func.result, ...parameters.map(({ type }) => type)].some((type) => type.isDamaged)) {
    return signature(`${spellType(syntax.result)} ${func.name}`, written, semantic);
  }
  const resolved = parameters.map(({ modifiers, type, name }) =>
    `${spellModifiers(modifiers & (Modifier.In | Modifier.Out))}${type.name} ${name}`.trimEnd(),
  );
  return signature(`${func.result.name} ${func.name}`, resolved, semantic);
}

function ofTemplate({ template, syntax, scope }: FunctionTemplate): CallSignature {
  const head = `${spellTemplateHead(template)} ${spellType(syntax.result)} ${scope.prefix}${syntax.path.name.text}`;
  return signature(head, parameterLabels(syntax), "");
}

function signature(head: string, spellings: readonly string[], tail: string, documentation?: string): CallSignature {
  let start = head.length + 1;
  const parameters = spellings.map((text): TextRange => {
    const range = { start, end: start + text.length };
    start = range.end + ", ".length;
    return range;
  });
  return { label: `${head}(${spellings.join(", ")})${tail}`, parameters, documentation };
}
