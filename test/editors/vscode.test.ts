import { resolveObjectURL } from "node:buffer";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { compileFunction, runInNewContext } from "node:vm";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { Folder, ROOT } from "../support/folder.js";
import { fakeVscode } from "./vscode-api.js";

const HOME = join(ROOT, "editors/vscode");
const manifest = JSON.parse(readFileSync(join(HOME, "package.json"), "utf8"));

const FILES = {
  "main.hlsl":
    "#include <shade.hlsli>\n#if BROKEN\nstatic float a = sahde();\n#endif\nfloat4 main() : SV_Target { return shade(); }",
  "lib/shade.hlsli": "float shade() { return 1; }",
  "hlslang.json": '{ "flags": "-I lib -DBROKEN={0,1}" }',
};

beforeAll(() => void execFileSync(process.execPath, [join(HOME, "build.js")], { cwd: ROOT }));

/** A browser's worker: a realm with none of Node's modules or globals. */
class Worker {
  constructor(address) {
    const deliver = (target) => (data) => setTimeout(() => target.onmessage?.({ data: structuredClone(data) }));
    const self = { addEventListener() {}, postMessage: deliver(this) };
    const web = {
      TextEncoder,
      TextDecoder,
      setTimeout,
      clearTimeout,
      structuredClone,
      console,
      navigator: { userAgent: "" },
    };
    const started = resolveObjectURL(address)
      .text()
      .then((script) => runInNewContext(script, { self, ...web }));
    this.postMessage = (data) => started.then(() => deliver(self)(data));
  }
  addEventListener() {}
  terminate() {}
}

test.each([
  ["desktop", manifest.main, () => pathToFileURL(new Folder(FILES).path).href],
  ["web", manifest.browser, () => "vscode-vfs://host/project"],
])("the %s extension starts its server, and its commands work", async (_, entry, makeRoot) => {
  const { api, shown } = fakeVscode(makeRoot(), FILES);
  const module = { exports: {} };
  const require = (name) => (name === "vscode" ? api : createRequire(import.meta.url)(name));
  compileFunction(readFileSync(join(HOME, entry), "utf8"), ["module", "require", "Worker"])(module, require, Worker);
  const context = { subscriptions: [], asAbsolutePath: (path) => join(HOME, path), extensionUri: api.Uri.file(HOME) };
  onTestFinished(() => Promise.all(context.subscriptions.map((each) => each.dispose())));
  await module.exports.activate(context);

  const eventually = () => expect.poll(() => shown, { timeout: 30_000 });
  await eventually().toMatchObject({ diagnostics: [], dimmed: [[1, 3]], log: [] });
  const [showSpirv, showWgsl, choosePermutation] = manifest.contributes.commands.map(({ command }) => command);
  await api.commands.executeCommand(showSpirv);
  expect(shown.output).toContain("OpEntryPoint Fragment");
  await api.commands.executeCommand(showWgsl);
  expect(shown.output).toContain("@fragment");
  await api.commands.executeCommand(choosePermutation);
  await eventually().toMatchObject({
    diagnostics: ["unknown function 'sahde'; did you mean 'shade'?"],
    dimmed: [],
    log: [],
  });
});
