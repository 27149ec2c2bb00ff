// Finds and runs one directive.

import type { Position } from "../base/position.js";
import { closestWord } from "../base/suggest.js";
import { closeConditional, continueConditional, openConditional } from "./conditionals.js";
import { includeFile } from "./includes.js";
import { defineMacro } from "./macro.js";
import * as messages from "./messages.js";
import { runPragma } from "./pragmas.js";
import type { Preprocessor } from "./preprocessor.js";
import type { Reading } from "./reading.js";
import { isWord, kindOf, Token } from "./token.js";
import { spellRun, type TokenRun } from "./token-run.js";

export class Directive {
  /** Of its name. */
  readonly pos: Position;

  /** `first` is the index of the token after the name, and `end` that of the EndOfDirective. */
  constructor(
    readonly reading: Reading,
    readonly name: string,
    readonly first: number,
    readonly end: number,
  ) {
    this.pos = reading.positionAt(first - 1);
  }

  /** The index of its `#`. */
  get start(): number {
    return this.first - 2;
  }

  operands(): TokenRun {
    const run: TokenRun = [];
    for (let i = this.first; i < this.end; i++) run.push(this.reading.tokens[i], this.reading.positionAt(i));
    return run;
  }

  /** Reports it if the directive does not start with a macro's name. */
  hasMacroName(preprocessor: Preprocessor): boolean {
    if (isWord(this.reading.kindAt(this.first))) return true;
    preprocessor.malformed(this.reading.positionAt(this.first), `#${this.name}`, "a macro name");
    return false;
  }
}

type Handler = (preprocessor: Preprocessor, directive: Directive) => void;

const HANDLERS: ReadonlyMap<string, Handler> = new Map<string, Handler>([
  ["if", openConditional],
  ["ifdef", openConditional],
  ["ifndef", openConditional],
  ["elif", continueConditional],
  ["elifdef", continueConditional],
  ["elifndef", continueConditional],
  ["else", continueConditional],
  ["endif", closeConditional],
  ["include", includeFile],
  ["define", defineMacro],
  ["undef", undefine],
  ["line", (preprocessor, directive) => renumber(preprocessor, directive, directive.operands())],
  ["pragma", (preprocessor, directive) => runPragma(preprocessor, directive.operands(), directive.pos)],
  ["error", reportUserMessage],
  ["warning", reportUserMessage],
  // glslang takes this from GLSL, and it changes nothing.
  ["extension", () => {}],
]);

/** Runs the directive that the current file has reached. */
export function runDirective(preprocessor: Preprocessor): void {
  const reading = preprocessor.reading;
  const nameIndex = reading.index + 1;
  let end = nameIndex;
  while (reading.kindAt(end) !== Token.EndOfDirective) end++;
  reading.index = end + 1;
  if (end === nameIndex) return;
  const token = reading.tokens[nameIndex];
  const directive = new Directive(reading, preprocessor.names.textOf(token), nameIndex + 1, end);
  const handler = HANDLERS.get(directive.name);
  if (handler !== undefined) handler(preprocessor, directive);
  else if (kindOf(token) === Token.Number) {
    renumber(preprocessor, directive, [token, directive.pos, ...directive.operands()]);
  } else {
    preprocessor.diagnostics
      .report(messages.unknownDirective, directive.pos, directive.name)
      .suggest(closestWord(directive.name, HANDLERS.keys()));
  }
}

function undefine(preprocessor: Preprocessor, directive: Directive): void {
  if (!directive.hasMacroName(preprocessor)) return;
  preprocessor.macros.set(preprocessor.names.nameOf(directive.reading.tokens[directive.first]), undefined);
}

function reportUserMessage(preprocessor: Preprocessor, directive: Directive): void {
  const message = directive.name === "error" ? messages.errorDirective : messages.warningDirective;
  preprocessor.diagnostics.report(message, directive.pos, spellRun(preprocessor.names, directive.operands()));
}

/** `#line 7 "file"`, and the `# 7 "file"` that other preprocessors write. */
function renumber(preprocessor: Preprocessor, directive: Directive, operands: TokenRun): void {
  const names = preprocessor.names;
  const run = preprocessor.expander.expandRun(operands);
  const digits = run.length > 0 ? names.textOf(run[0]) : "";
  if (!/^\d{1,9}$/.test(digits)) {
    preprocessor.malformed(run[1] ?? directive.pos, "#line", "a line number");
    return;
  }
  // Windows paths are written with single backslashes as often as with doubled ones.
  const quoted = run.length > 2 && kindOf(run[2]) === Token.String ? names.textOf(run[2]) : undefined;
  const file = quoted?.slice(1, -1).replace(/\\(["\\])/g, "$1");
  if (preprocessor.rules.ignoreLineDirectives) return;
  preprocessor.session.sources.renumber(directive.reading.positionAt(directive.end), Number(digits), file);
}
