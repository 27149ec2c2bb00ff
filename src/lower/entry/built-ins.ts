// Connects the values that have a system-value semantic or `vk::builtin` to their built-in variables.

import { Modifier } from "../../base/modifier.js";
import { Scalar } from "../../base/scalar.js";
import { hasWorkgroup } from "../../base/stage.js";
import { type SystemValue, SystemValueFlag } from "../../base/system-values.js";
import { BuiltIn } from "../../grammar/enums.generated.js";
import { type Attribute, findAttribute, NO_TRAITS, type Semantic, type Variable } from "../../tree/declarations.js";
import type { Type } from "../../tree/types.js";
import { slotOf } from "./locations.js";
import * as messages from "./messages.js";
import { Port, type PortRole, Route } from "./port.js";
import type { Leaf, StageSignature } from "./signature.js";
import {
  acceptsType,
  builtInType,
  meaningAt,
  respellSemantic,
  systemSemantics,
  vulkanBuiltIns,
} from "./system-values.js";

const isReserved = (semantic: Semantic): boolean => semantic.name.startsWith("SV_");

function meaningsOf(signature: StageSignature, semantic: Semantic): readonly SystemValue[] | undefined {
  const isKnown = isReserved(semantic) || (signature.rules.dx9Semantics && semantic.index === 0);
  return isKnown ? systemSemantics().get(semantic.name) : undefined;
}

function meaningIn(
  signature: StageSignature,
  meanings: readonly SystemValue[],
  role: PortRole,
): SystemValue | undefined {
  const value = meaningAt(meanings, signature.stage, role.output);
  if (!value) return undefined;
  const ofVertex = (value.qualities & SystemValueFlag.OfVertex) !== 0;
  if (role.patch || role.perPrimitive) return ofVertex ? undefined : value;
  return role.vertices && !ofVertex ? undefined : value;
}

export function isSystemValue(signature: StageSignature, semantic: Semantic | undefined, role: PortRole): boolean {
  const meanings = semantic && meaningsOf(signature, semantic);
  return meanings !== undefined && meaningIn(signature, meanings, role) !== undefined;
}

/**
 * The port of a built-in, or undefined for ordinary data. `elements` makes the variable an array of that length,
 * unless it is 0.
 */
export function builtInPort(
  signature: StageSignature,
  leaf: Leaf,
  isMember: boolean,
  elements: number,
): Port | undefined {
  const { semantic, attributes } = leaf.traits;
  const named = findAttribute(attributes, "vk::builtin");
  const value = named ? namedValue(signature, named, leaf.role) : semantic && semanticValue(signature, semantic, leaf);
  const { type, role } = leaf;
  const unconnected = named || (semantic && isDropped(signature, semantic, role));
  if (!value) return unconnected ? new Port(Route.None, type, role.vertices) : undefined;
  const expected = builtInType(value, type, signature.types);
  // The elements of a system value that is an array may be declared one by one.
  const offset = value.qualities & SystemValueFlag.Array && value.size > 1 ? (semantic?.index ?? 0) : 0;
  if (!acceptsType(value, type, offset)) {
    const name = named ? String(named.args[0]) : (semantic?.text ?? leaf.name);
    signature.diagnostics.report(messages.systemValueType, leaf.pos, name, type.name, expected.name);
    return new Port(Route.None, type, role.vertices);
  }
  if (semantic && !named && role.output) signature.claim(semantic, role);
  if (value.size === 0) return signature.addDistance(leaf, value.builtIn, isMember);

  const linear = value.builtIn === BuiltIn.BaryCoordKHR && leaf.traits.modifiers & Modifier.NoPerspective;
  const builtIn = linear ? BuiltIn.BaryCoordNoPerspKHR : value.builtIn;
  const variable = sharedVariable(signature, leaf, builtIn, expected, role.vertices || elements);
  if (builtIn === BuiltIn.FragDepth && semantic && variable.traits.semantic?.name !== semantic.name) {
    signature.diagnostics.report(messages.extraOutput, semantic.pos, semantic.text, "one depth output");
  }
  if (builtIn === BuiltIn.HelperInvocation) signature.lowering.shareBuiltIn(builtIn, variable);
  const base = baseOf(signature, leaf, builtIn, expected);
  const route = base ? Route.SubtractBase : routeOf(signature, value, leaf, isMember);
  const port = new Port(route, type, role.vertices, variable);
  port.base = base;
  port.offset = offset;
  return port;
}

/** The rasterizer consumes these, so a pixel shader that shares the vertex shader's struct gets no variable for them. */
function isDropped({ stage, rules }: StageSignature, { name }: Semantic, role: PortRole): boolean {
  return stage === "pixel" && !role.output && (name === "SV_CULLPRIMITIVE" || (rules.dx9Semantics && name === "PSIZE"));
}

function namedValue(signature: StageSignature, attribute: Attribute, role: PortRole): SystemValue | undefined {
  const { diagnostics, stage } = signature;
  const name = String(attribute.args[0]);
  const known = vulkanBuiltIns();
  const meanings = known.get(name);
  const value = meanings && meaningIn(signature, meanings, role);
  if (!meanings) diagnostics.report(messages.attributeWord, attribute.pos, attribute.name, [...known.keys()]);
  else if (!value && !(meanings[0].qualities & SystemValueFlag.Passes)) {
    diagnostics.report(messages.misplacedSemantic, attribute.pos, name, role.output, stage);
  }
  return value;
}

function semanticValue(signature: StageSignature, semantic: Semantic, { role }: Leaf): SystemValue | undefined {
  const { diagnostics, stage, rules } = signature;
  const meanings = meaningsOf(signature, semantic);
  const value = meanings && meaningIn(signature, meanings, role);
  if (value || !isReserved(semantic)) return value;
  if (!meanings) {
    const message = rules.strictSignatures ? messages.unknownSystemValue : messages.suspectSemantic;
    diagnostics.report(message, semantic.pos, semantic.text).suggest(respellSemantic(semantic));
  } else if (
    rules.strictSignatures &&
    !passesAsData(signature, meanings, role) &&
    !isDropped(signature, semantic, role)
  ) {
    diagnostics.report(messages.misplacedSemantic, semantic.pos, semantic.text, role.output, stage);
  }
  return undefined;
}

function passesAsData({ stage }: StageSignature, meanings: readonly SystemValue[], role: PortRole): boolean {
  // A stage with workgroups cannot take it as ordinary data either, and the splitter reports that.
  if (hasWorkgroup(stage) && role.vertices === 0) return true;
  const pixelOutput = stage === "pixel" && role.output;
  if (meanings.length === 0) return pixelOutput;
  const wrongArray = stage === "mesh" && meaningAt(meanings, stage, role.output) !== undefined;
  return (meanings[0].qualities & SystemValueFlag.Passes) !== 0 && !pixelOutput && !wrongArray;
}

/** An entry point may list a built-in only once. */
export function sharedVariable(
  signature: StageSignature,
  leaf: Leaf,
  builtIn: BuiltIn,
  type: Type,
  vertices: number,
): Variable {
  const known = signature.findBuiltIn(builtIn, leaf.role.output);
  const isArrayed = vertices > 0;
  if (known && slotOf(known).arrayed === isArrayed) return known;
  if (known) signature.diagnostics.report(messages.notPerVertex, leaf.pos, leaf.name, signature.stage);
  return signature.add(signature.create(leaf, type, builtIn, vertices));
}

function baseOf(signature: StageSignature, leaf: Leaf, builtIn: BuiltIn, type: Type): Variable | null {
  // WebGPU does not tell a shader the base.
  if (signature.lowering.session.settings.emit === "wgsl") return null;
  const { subtractBaseVertex, subtractBaseInstance } = signature.rules;
  const ofVertex = builtIn === BuiltIn.VertexIndex && subtractBaseVertex;
  if (!ofVertex && !(builtIn === BuiltIn.InstanceIndex && subtractBaseInstance)) return null;
  const base = { ...leaf, name: ofVertex ? "@baseVertex" : "@baseInstance", traits: NO_TRAITS };
  return sharedVariable(signature, base, ofVertex ? BuiltIn.BaseVertex : BuiltIn.BaseInstance, type, 0);
}

function routeOf(
  { rules, stage }: StageSignature,
  { builtIn, qualities }: SystemValue,
  leaf: Leaf,
  isMember: boolean,
): Route {
  if (qualities & SystemValueFlag.Array) return Route.Scalars;
  if (builtIn === BuiltIn.Position && rules.invertY && leaf.role.output && stage !== "hull") return Route.InvertY;
  if (builtIn === BuiltIn.FragCoord && rules.reciprocalW)
    return isMember ? Route.ReciprocalWInPlace : Route.ReciprocalW;
  const isLegacyFace = leaf.traits.semantic?.name === "VFACE" && leaf.type.scalar !== Scalar.Bool;
  return isLegacyFace ? Route.SignedFace : Route.Whole;
}
