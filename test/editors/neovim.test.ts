import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { Folder, PROGRAM, ROOT } from "../support/folder.js";
import { findTool } from "../support/tools.js";

const NEOVIM = findTool("nvim");

const SESSION = `
vim.cmd("edit main.hlsl")
assert(vim.wait(60000, function() return #vim.diagnostic.get(0) > 0 end), "no diagnostics")
io.write(vim.diagnostic.get(0)[1].message, "\\n")
vim.api.nvim_win_set_cursor(0, { 2, 36 })
local request = vim.lsp.util.make_range_params(0, "utf-16")
request.context = { diagnostics = {}, only = { "quickfix" } }
local _, answer = next(vim.lsp.buf_request_sync(0, "textDocument/codeAction", request, 60000))
vim.lsp.util.apply_workspace_edit(answer.result[1].edit, "utf-16")
assert(vim.wait(60000, function() return #vim.diagnostic.get(0) == 0 end), "not fixed")
vim.lsp.buf.rename("paint")
assert(vim.wait(60000, function() return vim.fn.getline(2):find("paint") ~= nil end), "not renamed")
vim.cmd("silent wall")`;

test.skipIf(!NEOVIM)("with the manual's lines, Neovim shows an error, fixes it, and renames across files", () => {
  const [recent, older] = readFileSync(join(ROOT, "docs/editor.md"), "utf8").match(/(?<=```lua\n).*?(?=```)/gs);
  const isOlder = /^NVIM v0\.(\d|10)\./.test(execFileSync(NEOVIM, ["--version"], { encoding: "utf8" }));
  const folder = new Folder({
    "init.lua": isOlder ? older : recent,
    "session.lua": SESSION,
    "bin/hlslang": `#!/bin/sh\nexec "${process.execPath}" "${PROGRAM}" "$@"`,
    "hlslang.json": '{ "flags": "-I lib" }',
    "lib/shade.hlsli": "float shade() { return 1; }\n",
    "main.hlsl": "#include <shade.hlsli>\nfloat4 main() : SV_Target { return sahde(); }\n",
  });
  chmodSync(join(folder.path, "bin/hlslang"), 0o755);
  const env = { HOME: folder.path, PATH: join(folder.path, "bin") + delimiter + process.env.PATH };
  const args = ["--headless", "-n", "-i", "NONE", "-u", "init.lua", "-c", "luafile session.lua", "-c", "qall!"];
  const printed = execFileSync(NEOVIM, args, { cwd: folder.path, env, encoding: "utf8", stdio: "pipe" });
  expect(printed).toBe("unknown function 'sahde'; did you mean 'shade'?\n");
  expect(folder.text("main.hlsl")).toContain("return paint();");
  expect(folder.text("lib/shade.hlsli")).toContain("float paint()");
});
