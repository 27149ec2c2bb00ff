// `#pragma` and `_Pragma`. Those that the preprocessor does not consume are passed on with the tokens.

import { Modifier } from "../base/modifier.js";
import type { Position } from "../base/position.js";
import * as messages from "./messages.js";
import type { Preprocessor } from "./preprocessor.js";
import { Guard } from "./reading.js";
import { spellRun, type TokenRun } from "./token-run.js";

const WARNING_PRAGMA = /^dxc diagnostic (push|pop|ignored|warning|error|fatal)\b ?(?:"-W([^"]*)")?/;

export function runPragma(preprocessor: Preprocessor, operands: TokenRun, pos: Position): void {
  const text = spellRun(preprocessor.names, operands);
  if (text === "once") {
    preprocessor.includes.noteGuard(preprocessor.reading, Guard.Once);
    return;
  }
  const [, verb, name] = /^(push|pop)_macro ?\( ?"(\w+)" ?\)/.exec(text) ?? [];
  if (verb === "push") return pushMacro(preprocessor, name);
  if (verb === "pop") return popMacro(preprocessor, name);
  const [, action, warning = ""] = WARNING_PRAGMA.exec(text) ?? [];
  if (action) preprocessor.diagnostics.warningPragmas.push({ pos, action, name: warning });
  let packing = Modifier.None;
  if (/^pack_matrix\b/i.test(text)) {
    const order = /^\w+ ?\( ?(row|column)_major ?\)/i.exec(text)?.[1].toLowerCase();
    if (order === undefined) preprocessor.diagnostics.report(messages.unknownPacking, pos);
    packing = order === "row" ? Modifier.RowMajor : Modifier.ColumnMajor;
  }
  preprocessor.pragmas.push({ index: preprocessor.output.length, pos, text, packing });
}

function pushMacro({ macros, names, pushedMacros }: Preprocessor, spelling: string): void {
  pushedMacros.push([spelling, macros.get(names.nameFor(spelling))]);
}

function popMacro({ macros, names, pushedMacros }: Preprocessor, spelling: string): void {
  const latest = pushedMacros.findLastIndex(([pushed]) => pushed === spelling);
  if (latest < 0) return;
  const [, macro] = pushedMacros[latest];
  pushedMacros.splice(latest, 1);
  macros.set(names.nameFor(spelling), macro);
}
