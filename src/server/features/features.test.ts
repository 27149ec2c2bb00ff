import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Editor } from "../../../test/support/editor.js";

const FILES = {
  "lib/frame.hlsli": "cbuffer Frame : register(b1) {\n  float2 size;\n  float3 tint; // A *linear* colour.\n};",
  "paint.hlsl": `#include "lib/frame.hlsli"
float4 Paint(float2 uv : UV) : SV_Target {
  float3 color = lerp(tint, 1, uv.x);
  return float4(color, 1);
}`,
};

const WHOLE = { start: { line: 0, character: 0 }, end: { line: 99, character: 0 } };
const lines = (editor, locations) => locations.map(({ uri, range }) => `${editor.nameOf(uri)}:${range.start.line + 1}`);

test("hover, definition, references and highlights", async () => {
  const editor = await Editor.start(FILES, { textDocument: { hover: { contentFormat: ["markdown"] } } });
  expect((await editor.ask("hover", "paint.hlsl", "tint")).contents.value).toBe(
    "```hlsl\nfloat3 tint\n```\n\noffset 16, size 12 in Frame\n\nset 0, binding 1\n\nA \\*linear\\* colour.",
  );
  expect(lines(editor, await editor.ask("definition", "paint.hlsl", "tint"))).toEqual(["lib/frame.hlsli:3"]);
  const references = await editor.ask("references", "lib/frame.hlsli", "tint", {
    context: { includeDeclaration: false },
  });
  expect(lines(editor, references)).toEqual(["paint.hlsl:3"]);
  expect(await editor.ask("documentHighlight", "paint.hlsl", "color")).toHaveLength(2);
});

test("completion and signature help", async () => {
  const editor = await Editor.start(FILES);
  const labels = async (...where) => (await editor.ask("completion", "paint.hlsl", ...where)).map(({ label }) => label);
  expect(await labels('"lib/')).toEqual(["frame.hlsli"]);
  expect(await labels("uv.")).toContain("xy");
  expect(await labels("lerp(", { context: { triggerKind: 2, triggerCharacter: "<" } })).toEqual([]);
  const { signatures, activeParameter } = await editor.ask("signatureHelp", "paint.hlsl", "tint, ");
  expect(signatures[0].parameters[activeParameter].label).toBe("floatN y");
});

test("symbols, folding, semantic tokens and inlay hints", async () => {
  const editor = await Editor.start(FILES, {
    textDocument: { documentSymbol: { hierarchicalDocumentSymbolSupport: true } },
  });
  const found = await editor.connection.sendRequest("workspace/symbol", { query: "INT" });
  expect(found.map(({ name, containerName }) => [name, containerName])).toEqual([
    ["tint", "Frame"],
    ["Paint", undefined],
  ]);
  const header = "lib/frame.hlsli";
  expect(await editor.ask("documentSymbol", header)).toMatchObject([
    { name: "Frame", children: [{ name: "size" }, { name: "tint" }] },
  ]);
  expect(await editor.ask("foldingRange", header)).toEqual([{ startLine: 0, endLine: 2 }]);
  const hints = await editor.ask("inlayHint", header, "", { range: WHOLE });
  expect(hints.map(({ label }) => label)).toEqual(["set 0, binding 1", "offset 0, size 8", "offset 16, size 12"]);
  const { data } = await editor.ask("semanticTokens/full", "paint.hlsl");
  const { tokenTypes } = editor.capabilities.semanticTokensProvider.legend;
  expect(
    data
      .filter((_, i) => i % 5 === 3)
      .map((type) => tokenTypes[type])
      .join(" "),
  ).toBe("function parameter variable function variable parameter property variable");
});

test("a suggestion is a quick fix", async () => {
  const editor = await Editor.start(FILES);
  editor.type("paint.hlsl", FILES["paint.hlsl"].replace("(color", "(colour"));
  const [fix] = await editor.ask("codeAction", "paint.hlsl", "", {
    range: WHOLE,
    context: { diagnostics: [], only: ["quickfix"] },
  });
  expect(editor.applied(fix.edit)).toEqual({ "paint.hlsl": FILES["paint.hlsl"] });
});

test("a code action shows the code of the entry point under the cursor", async () => {
  const editor = await Editor.start(FILES, { window: { showDocument: { support: true } } });
  const opened = [];
  editor.connection.onRequest("window/showDocument", ({ uri }) => ({
    success: opened.push(readFileSync(new URL(uri), "utf8")) > 0,
  }));
  editor.type("paint.hlsl");
  const start = editor.after("paint.hlsl", "color");
  const actions = await editor.ask("codeAction", "paint.hlsl", "", {
    range: { start, end: start },
    context: { diagnostics: [] },
  });
  for (const { command } of actions.slice(0, 2)) await editor.command(command.command, ...command.arguments);
  expect(opened).toEqual([
    expect.stringMatching(/OpEntryPoint Fragment \S+ "Paint"/),
    expect.stringMatching(/@fragment\s+fn Paint/),
  ]);
});
