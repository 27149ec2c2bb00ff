// Diagnostics, and the code actions: their quick fixes, and a way to the commands from any editor.
import {
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  type Diagnostic,
  DiagnosticSeverity,
} from "vscode-languageserver";
import type { Analysis, Problem } from "../../api/index.js";
import type { OpenDocument } from "../documents.js";
import { COMMANDS, INACTIVE_CODE, type InactiveCode } from "../protocol.js";
import { plainLocation, rangeIn, type ServerState } from "../state.js";

/** Without an analysis, it clears what was shown. */
export function publish(state: ServerState, document: OpenDocument, analysis: Analysis | undefined): void {
  const { text } = document;
  const { uri, version } = text;
  const diagnostics = analysis?.problems().map((problem) => diagnosticOf(state, document, problem)) ?? [];
  void state.connection.sendDiagnostics(analysis ? { uri, version, diagnostics } : { uri, diagnostics });
  if (!state.isOwnExtension || !analysis) return;
  const inactive: InactiveCode = { uri, ranges: analysis.inactiveRanges().map((range) => rangeIn(text, range)) };
  void state.connection.sendNotification(INACTIVE_CODE, inactive);
}

function diagnosticOf(state: ServerState, { text }: OpenDocument, problem: Problem): Diagnostic {
  const { severity, code, message, fix, related } = problem;
  // A note on the same place, such as a signature, is best read with the message.
  const isHere = ({ start, end }: Problem["related"][number]): boolean => start === problem.start && end <= problem.end;
  return {
    range: rangeIn(text, problem),
    severity: severity === "error" ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
    source: "hlslang",
    code,
    message: [
      fix ? `${message}; did you mean '${fix.text}'?` : message,
      ...related.filter(isHere).map((note) => note.message),
    ].join("\n"),
    relatedInformation: state
      .locations(related.filter((note) => !isHere(note)))
      .map((each) => ({ location: plainLocation(each), message: each.place.message })),
  };
}

export function serveCodeActions(state: ServerState): void {
  state.connection.onCodeAction(
    state.about((document, params: CodeActionParams) => {
      const { only } = params.context;
      const actions = [...quickFixes(state, document, params), ...commandActions(state, document, params)];
      return actions.filter(({ kind }) => !only || only.some((wanted) => kind?.startsWith(wanted)));
    }),
  );
}

function quickFixes(state: ServerState, document: OpenDocument, { range }: CodeActionParams): CodeAction[] {
  const { text } = document;
  return state.documents
    .current(document)
    .problems()
    .flatMap((problem) => {
      const { fix } = problem;
      const marked = rangeIn(text, problem);
      if (!fix || marked.end.line < range.start.line || marked.start.line > range.end.line) return [];
      return {
        title: `Change to '${fix.text}'`,
        kind: CodeActionKind.QuickFix,
        isPreferred: true,
        diagnostics: [diagnosticOf(state, document, problem)],
        edit: { changes: { [text.uri]: [{ range: rangeIn(text, fix), newText: fix.text }] } },
      };
    });
}

function commandActions(state: ServerState, document: OpenDocument, { range }: CodeActionParams): CodeAction[] {
  const { text } = document;
  const action = (title: string, command: string, ...rest: unknown[]): CodeAction => ({
    title,
    kind: CodeActionKind.Source,
    command: { title, command, arguments: [text.uri, ...rest] },
  });
  const entryPoint = state.documents.current(document).entryPointAt(text.offsetAt(range.start));
  const choose = action("Choose the permutation", COMMANDS.permutation);
  if (entryPoint === undefined) return [choose];
  return [
    action(`Show the SPIR-V of '${entryPoint.name}'`, COMMANDS.show, range.start, "spirv"),
    action(`Show the WGSL of '${entryPoint.name}'`, COMMANDS.show, range.start, "wgsl"),
    choose,
  ];
}
