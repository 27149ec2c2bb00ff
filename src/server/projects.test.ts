import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { database, Editor } from "../../test/support/editor.js";

const poll = (read) => expect.poll(read, { timeout: 30_000 });

const FILES = {
  "lit.hlsl":
    "struct Surface { float3 normal; };\n#include <shade.hlsli>\nfloat4 PS() : SV_Target { return shade((Surface)QUALITY); }",
  "include/shade.hlsli":
    "float shade(Surface s) {\n#if QUALITY > 1\n  return s.missing;\n#endif\n  return s.normal.x;\n}",
};

test.each([
  ["compile_commands.json", database("-T ps_6_0 -E PS -spirv -I include -DQUALITY=1 lit.hlsl -Fo lit.spv")],
  ["build/compile_commands.json", database("-e PS -I ../include -DQUALITY=1 ../lit.hlsl")],
  ["hlslang.json", '{ "flags": "-I include -DQUALITY=1" }'],
])("flags come from %s, and a header is analysed through its includer", async (name, contents) => {
  const editor = await Editor.start({ ...FILES, [name]: contents });
  editor.type("include/shade.hlsli");
  await poll(() => editor.shown("include/shade.hlsli")).toEqual([]);
  editor.type("lit.hlsl");
  await poll(() => editor.shown("lit.hlsl")).toEqual([]);
});

test("a file that the database lacks takes its neighbour's flags, and the settings are read again when they change", async () => {
  const editor = await Editor.start({
    "compile_commands.json": database("-e PS -DA=1 old.hlsl"),
    "new.hlsl": "static int a = A;",
  });
  editor.type("new.hlsl");
  await poll(() => editor.shown("new.hlsl")).toEqual([]);
  editor.folder.write("hlslang.json", '{ "flags": [], "flag": 1 }');
  editor.notify("workspace/didChangeWatchedFiles", { changes: [] });
  await poll(() => editor.shown("new.hlsl")).toEqual(["1 unknown-name"]);
  expect(editor.messages).toEqual([expect.stringContaining('"flag" is neither')]);
});

test("a permutation can be chosen, and its inactive code is marked", async () => {
  const settings = { flags: "-I include", permutations: { low: "-DQUALITY=1", high: ["-DQUALITY=2"] } };
  const editor = await Editor.start({ ...FILES, "hlslang.json": JSON.stringify(settings) });
  const header = "include/shade.hlsli";
  const comment = editor.capabilities.semanticTokensProvider.legend.tokenTypes.indexOf("comment");
  const dimmed = async () =>
    (await editor.ask("semanticTokens/full", header)).data.filter((type, i) => i % 5 === 3 && type === comment);
  expect(await dimmed()).toHaveLength(1);
  editor.connection.onRequest("window/showMessageRequest", ({ actions }) =>
    actions.find(({ title }) => title.includes("high")),
  );
  await editor.command("hlslang.permutation", editor.uri(header));
  expect(editor.shown(header)).toEqual(["3 unknown-member"]);
  expect(await dimmed()).toHaveLength(0);
  const { current } = await editor.connection.sendRequest("hlslang/permutations", { uri: editor.uri(header) });
  expect(current).toBe("lit.hlsl (high) -DQUALITY=2");
});

test("an unsaved header counts for the shaders that include it, by whatever link", async () => {
  const editor = await Editor.start({
    "real/a.hlsli": "static int a;",
    "main.hlsl": '#include "link/a.hlsli"\nstatic int b = a;',
  });
  symlinkSync("real", join(editor.folder.path, "link"));
  editor.type("main.hlsl");
  await poll(() => editor.shown("main.hlsl")).toEqual([]);
  editor.type("real/a.hlsli", "static int renamed;");
  await poll(() => editor.shown("main.hlsl")).toEqual(["2 unknown-name"]);
  editor.notify("textDocument/didClose", { textDocument: { uri: editor.uri("real/a.hlsli") } });
  await poll(() => editor.shown("main.hlsl")).toEqual([]);
});

test("a new header is analysed through the shader that comes to include it", async () => {
  const editor = await Editor.start({ "a.hlsli": "static Real a;" });
  editor.type("a.hlsli");
  await poll(() => editor.shown("a.hlsli")).toEqual(["1 unknown-type"]);
  editor.folder.write("main.hlsl", 'typedef float Real;\n#include "a.hlsli"');
  editor.notify("workspace/didChangeWatchedFiles", { changes: [] });
  await poll(() => editor.shown("a.hlsli")).toEqual([]);
});

test("in a large shader, an error in a header's body follows when typing pauses", async () => {
  const header = `float f() { return SCALE; }\n${"// Filler.\n".repeat(5000)}`;
  const editor = await Editor.start({ "a.hlsli": header, "main.hlsl": '#define SCALE 1\n#include "a.hlsli"' });
  editor.type("main.hlsl");
  await poll(() => editor.shown("main.hlsl")).toEqual([]);
  editor.type("main.hlsl", '\n#include "a.hlsli"');
  await poll(() => editor.shown("main.hlsl")).toEqual(["2 unknown-name"]);
});

test("a document that is no file is analysed, and the server ends when it is told to", async () => {
  const editor = await Editor.start({});
  const textDocument = { uri: "untitled:Untitled-1", languageId: "hlsl", version: 1, text: "static int count;" };
  editor.notify("textDocument/didOpen", { textDocument });
  const hover = await editor.connection.sendRequest("textDocument/hover", {
    textDocument,
    position: { line: 0, character: 12 },
  });
  expect(hover.contents.value).toBe("static int count");
  await editor.connection.sendRequest("shutdown");
  editor.notify("exit");
  await poll(() => editor.process.exitCode).toBe(0);
});
