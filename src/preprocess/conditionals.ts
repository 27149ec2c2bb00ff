// `#if` and its kin. A skipped group is passed over directive by directive, without a look at its other tokens.

import { evaluateCondition } from "./condition.js";
import type { Directive } from "./directives.js";
import * as messages from "./messages.js";
import type { Preprocessor } from "./preprocessor.js";
import type { OpenConditional } from "./reading.js";
import { Guard } from "./reading.js";
import { idOf, isWord, Token } from "./token.js";

export function openConditional(preprocessor: Preprocessor, directive: Directive): void {
  const reading = directive.reading;
  const taken = holds(preprocessor, directive);
  reading.conditionals.push({ pos: directive.pos, taken, sawElse: false });
  const opensFile = directive.start === 0;
  if (opensFile && directive.name === "ifndef") reading.guard = idOf(reading.tokens[directive.first]);
  if (!taken) skipGroup(preprocessor, directive);
}

/** `#elif`, `#elifdef`, `#elifndef` and `#else`. */
export function continueConditional(preprocessor: Preprocessor, directive: Directive): void {
  const conditional = innermost(preprocessor, directive);
  if (conditional === undefined) return;
  if (directive.reading.conditionals.length === 1) directive.reading.guard = Guard.None;
  if (conditional.sawElse) preprocessor.diagnostics.report(messages.afterElse, directive.pos, directive.name);
  conditional.sawElse = directive.name === "else";
  if (!conditional.taken && (conditional.sawElse || holds(preprocessor, directive))) conditional.taken = true;
  else skipGroup(preprocessor, directive);
}

export function closeConditional(preprocessor: Preprocessor, directive: Directive): void {
  const reading = directive.reading;
  if (innermost(preprocessor, directive) === undefined) return;
  reading.conditionals.pop();
  if (reading.conditionals.length === 0 && reading.kindAt(directive.end + 1) !== Token.End) reading.guard = Guard.None;
}

function innermost(preprocessor: Preprocessor, directive: Directive): OpenConditional | undefined {
  const conditional = directive.reading.conditionals.at(-1);
  if (conditional === undefined) {
    preprocessor.diagnostics.report(messages.unmatchedConditional, directive.pos, directive.name);
  }
  return conditional;
}

function holds(preprocessor: Preprocessor, directive: Directive): boolean {
  const reading = directive.reading;
  if (!directive.name.endsWith("def")) {
    return evaluateCondition(preprocessor, directive.operands(), reading.positionAt(directive.end));
  }
  if (!directive.hasMacroName(preprocessor)) return false;
  const defined = preprocessor.macros.at(idOf(reading.tokens[directive.first])) !== undefined;
  return defined !== directive.name.endsWith("ndef");
}

function skipGroup(preprocessor: Preprocessor, directive: Directive): void {
  const { reading } = directive;
  moveToEndOfGroup(preprocessor, directive);
  preprocessor.observer?.skipped(reading.positionAt(directive.end), reading.positionAt(reading.index));
}

/** Moves to the directive that ends the group, or to the end of the file. */
function moveToEndOfGroup(preprocessor: Preprocessor, directive: Directive): void {
  const reading = directive.reading;
  const lexed = reading.header.lexed;
  let depth = 0;
  for (let next = idOf(reading.tokens[directive.start]) + 1; next < lexed.directives.length; next++) {
    reading.index = lexed.directives[next];
    if (!isWord(reading.kindAt(reading.index + 1))) continue;
    const name = preprocessor.names.textOf(reading.tokens[reading.index + 1]);
    if (name === "if" || name === "ifdef" || name === "ifndef") depth++;
    else if (depth === 0 && (name === "endif" || name === "else" || name.startsWith("elif"))) return;
    else if (name === "endif") depth--;
  }
  reading.index = lexed.length - 1;
}
