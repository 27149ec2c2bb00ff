// The syntax of FXC's effects framework: techniques, state blocks and annotations. All of it is skipped.
import { isName, isWord, Token } from "../preprocess/token.js";
import { afterBrackets } from "./lookahead.js";
import { NameKind } from "./meanings.js";
import type { Parser } from "./parser.js";

const TECHNIQUE = /^(?:technique(?:1[01])?|fxgroup)$/i;

/** Types whose variables only the effects framework or the runtime reads. */
const STATE_TYPES: ReadonlySet<string> = new Set([
  "BlendState",
  "DepthStencilState",
  "RasterizerState",
  "DepthStencilView",
  "RenderTargetView",
  "VertexShader",
  "PixelShader",
  "GeometryShader",
  "HullShader",
  "DomainShader",
  "ComputeShader",
  "vertexshader",
  "pixelshader",
  "vertexfragment",
  "pixelfragment",
  "stateblock",
  "GlobalRootSignature",
  "LocalRootSignature",
  "StateObjectConfig",
  "SubobjectToExportsAssociation",
  "RaytracingShaderConfig",
  "RaytracingPipelineConfig",
  "RaytracingPipelineConfig1",
  "TriangleHitGroup",
  "ProceduralPrimitiveHitGroup",
]);

/** Skips a technique or a declaration of state, if one starts here. A type of the user's hides the word. */
export function skipEffect(parser: Parser): boolean {
  const next = parser.peek(1);
  if (!parser.at(Token.Identifier) || !(isName(next) || next === Token.Less || next === Token.LeftBrace)) return false;
  if (parser.nameKinds.of(parser.nameAt(parser.index)) === NameKind.Type) return false;
  if (TECHNIQUE.test(parser.text)) {
    parser.advance();
    if (isName(parser.kind)) parser.advance();
    if (parser.at(Token.Less)) skipAnnotations(parser);
    skipBlock(parser);
    return true;
  }
  if (!STATE_TYPES.has(parser.text) || !isName(next)) return false;
  while (!parser.accept(Token.Semicolon)) {
    if (parser.at(Token.Less)) skipAnnotations(parser);
    else skipTokenOrBlock(parser, "';'");
  }
  return true;
}

/** Tells them from the `i < n` that follows a declaration when a comma stands for a semicolon. */
export function startsAnnotations(parser: Parser): boolean {
  if (parser.kind !== Token.Less) return false;
  const first = parser.peek(1);
  if (!isWord(first)) return first === Token.Greater || first === Token.Semicolon;
  return isWord(parser.peek(2)) || parser.peek(2) === Token.Less;
}

/** `<string name = "x"; float4 range = {0, 1, 0, 1};>`. Only a `>` that stands in place of an annotation ends them. */
export function skipAnnotations(parser: Parser): void {
  parser.advance();
  while (!parser.accept(Token.Greater)) {
    while (!parser.accept(Token.Semicolon)) skipTokenOrBlock(parser, "';'");
  }
}

/** Skips `{ Filter = ...; }` or `= sampler_state { ... }` after a variable's name, if either is there. */
export function skipState(parser: Parser): void {
  if (parser.kind === Token.Assign && parser.peek(2) === Token.LeftBrace && isName(parser.peek(1))) {
    if (!/^(?:sampler|stateblock)_state$/i.test(parser.nameAt(parser.index + 1).text)) return;
    parser.moveTo(parser.index + 2);
  }
  if (parser.kind === Token.LeftBrace && holdsState(parser)) skipBlock(parser);
}

/** State is empty or is made of assignments. Other braces are C++'s `float2 v{1, 2}`, which HLSL does not have. */
function holdsState(parser: Parser): boolean {
  let first = 1;
  while (parser.peek(first) === Token.LeftBrace) first++;
  const second = parser.peek(first + 1);
  return parser.peek(first) === Token.RightBrace || second === Token.Assign || second === Token.LeftBracket;
}

function skipTokenOrBlock(parser: Parser, wanted: string): void {
  if (parser.kind === Token.End || parser.kind === Token.RightBrace) parser.fail(wanted);
  if (parser.kind === Token.LeftBrace) skipBlock(parser);
  else parser.advance();
}

function skipBlock(parser: Parser): void {
  if (parser.kind !== Token.LeftBrace) parser.fail("'{'");
  parser.moveTo(afterBrackets(parser, parser.index));
  if (parser.kindAt(parser.index - 1) !== Token.RightBrace) parser.fail("'}'");
}
