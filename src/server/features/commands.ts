// The commands: showing what an entry point compiles to, and choosing a permutation.
import { LSPErrorCodes, type Position, ResponseError } from "vscode-languageserver";
import { compile, formatDiagnostic, printAssembly } from "../../api/index.js";
import { type Configuration, compileOptionsOf, labelsOf } from "../configuration.js";
import type { OpenDocument } from "../documents.js";
import { COMMANDS, PERMUTATIONS, type Permutations, type ServerOutput } from "../protocol.js";
import type { ServerState } from "../state.js";

export function serveCommands(state: ServerState): void {
  const { connection } = state;
  const opened = (uri: string): OpenDocument => {
    const document = state.documents.get(uri);
    if (document === undefined) throw new ResponseError(LSPErrorCodes.RequestFailed, `${uri} is not open`);
    return document;
  };
  connection.onRequest(PERMUTATIONS, ({ uri }: { uri: string }): Permutations => {
    const { labels, current } = permutationsOf(state, opened(uri));
    return { labels, current };
  });
  connection.onExecuteCommand(({ command, arguments: [uri, ...rest] = [] }) => {
    if (command === COMMANDS.permutation) return choosePermutation(state, opened(uri), rest[0]);
    if (command === COMMANDS.show) return show(state, opened(uri), rest[0], rest[1] === "wgsl" ? "wgsl" : "spirv");
    throw new ResponseError(LSPErrorCodes.RequestFailed, `there is no command '${command}'`);
  });
}

function permutationsOf(
  { workspace, documents }: ServerState,
  document: OpenDocument,
): Permutations & { configurations: Configuration[] } {
  const configurations = workspace.alternativesFor(document.path);
  const labels = labelsOf(configurations, workspace.projectOf(document.path).where.root);
  const chosen = documents.configurationOf(document);
  const keyOf = ({ file, name, job }: Configuration): string => JSON.stringify([file, name, job.permutation.defines]);
  const index = configurations.includes(chosen)
    ? configurations.indexOf(chosen)
    : configurations.findIndex((each) => keyOf(each) === keyOf(chosen));
  return { configurations, labels, current: labels[index] };
}

async function choosePermutation(state: ServerState, document: OpenDocument, given: string | undefined): Promise<null> {
  const { connection, client, workspace } = state;
  const { configurations, labels } = permutationsOf(state, document);
  const choices = labels.map((title) => ({ title }));
  const label = given ?? (await connection.window.showInformationMessage("Analyse the file as", ...choices))?.title;
  if (label === undefined) return null;
  const chosen = configurations[labels.indexOf(label)];
  if (chosen === undefined) throw new ResponseError(LSPErrorCodes.RequestFailed, `there is no permutation '${label}'`);
  if (!workspace.analyze(chosen, document.path, { bodiesIn: [] }).files.includes(document.path)) {
    throw new ResponseError(LSPErrorCodes.RequestFailed, `${label} does not include this file`);
  }
  state.documents.choose(document, chosen);
  if (client.workspace?.semanticTokens?.refreshSupport) void connection.languages.semanticTokens.refresh();
  if (client.workspace?.inlayHint?.refreshSupport) void connection.languages.inlayHint.refresh();
  return null;
}

/** Outside an entry point it is that of the flags. A failure's diagnostics take the place of the code. */
function show(
  state: ServerState,
  document: OpenDocument,
  position: Position | undefined,
  emit: "spirv" | "wgsl",
): ServerOutput {
  const { documents, workspace, platform } = state;
  const entryPoint = position && documents.whole(document).entryPointAt(document.text.offsetAt(position));
  const current = documents.configurationOf(document);
  // The build may have a command of its own for this entry point, with other macros.
  const siblings = workspace.projectOf(current.file).configurationsOf(current.file);
  const candidates = [current, ...siblings].map((each) => compileOptionsOf(each, workspace.files));
  const listed = candidates.find((each) => (each.entryPoint ?? "main") === entryPoint?.name);
  const guessed = entryPoint && { entryPoint: entryPoint.name, stage: entryPoint.stage };
  const options = { ...(listed ?? { ...candidates[0], ...guessed }), emit };
  const { spirv, wgsl, diagnostics } = compile(workspace.files.text(current.file) ?? "", options);
  const code = spirv ? printAssembly(spirv) : wgsl;
  const extension = code === undefined ? "txt" : emit === "wgsl" ? "wgsl" : "spvasm";
  const name = `${(options.entryPoint ?? "main").replace(/\W+/g, "_")}.${extension}`;
  const text = code ?? diagnostics.map((each) => formatDiagnostic(each)).join("");
  if (!state.isOwnExtension && state.client.window?.showDocument?.support && platform.saveOutput) {
    void state.connection.window.showDocument({ uri: platform.saveOutput(name, text), takeFocus: true });
  }
  return { name, text };
}
