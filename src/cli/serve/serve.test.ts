import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Folder, PROGRAM, ROOT } from "../../../test/support/folder.js";
import { findTool } from "../../../test/support/index.js";
import { compile } from "../../api/index.js";

const message = (kind, ...fields) =>
  `${[kind, ...fields.map((field) => Buffer.byteLength(field))].join(" ")}\n${fields.join("")}`;

/** Plays a host's whole side of an exchange, and gives the messages after `ready`. Each character is a byte. */
function exchange(folder, ...input) {
  const options = { cwd: folder.path, input: input.join("") };
  const { stdout, stderr, status } = spawnSync(process.execPath, [PROGRAM, "--serve"], options);
  const messages = [];
  for (let at = 0; at < stdout.length; ) {
    const end = stdout.indexOf("\n", at);
    const [kind, ...lengths] = stdout.toString("latin1", at, end).split(" ");
    at = end + 1;
    const field = (length) => {
      at += Number(length);
      return stdout.toString("latin1", at - Number(length), at);
    };
    messages.push([kind, ...lengths.map(field)]);
  }
  expect(messages[0].slice(0, 2)).toEqual(["ready", "1"]);
  return { messages: messages.slice(1), stderr: String(stderr), status };
}

test("sources come from the host each time, and outputs go to it", () => {
  const source = `#include "../v.h" // é${" ".repeat(200_000)}\nfloat4 main() : SV_Target { return V; }`;
  const job = (value) => [
    message("compile", "s/a.hlsl", "-Ix/y", "-o", "a.spv"),
    message("file", source),
    message("missing"),
    message("file", `#define V ${value}`),
  ];
  const answers = (value) => [
    ["read", "s/a.hlsl"],
    ["read", "v.h"],
    ["read", "x/v.h"],
    [
      "output",
      "a.spv",
      Buffer.from(compile(`float4 main() : SV_Target { return ${value}; }`).spirv.slice().buffer).toString("latin1"),
    ],
    ["done", "0", "", ""],
  ];
  const folder = new Folder({ "v.h": "#error the disk is not read" });
  expect(exchange(folder, ...job(1), ...job(2))).toEqual({
    messages: [...answers(1), ...answers(2)],
    stderr: "",
    status: 0,
  });
  expect(folder.list()).toEqual(["v.h"]);
});

test("a command that fails is answered, and the service goes on", () => {
  const input = [
    message("compile", "--watch", "a"),
    message("compile", "a"),
    message("missing"),
    message("compile", "-E", "a"),
    message("file", "x"),
  ];
  const done = exchange(new Folder(), ...input).messages.filter(([kind]) => kind === "done");
  expect(done).toEqual([
    ["done", "1", "", expect.stringContaining("--serve takes no")],
    ["done", "2", "", "hlslang: error: cannot read 'a': the host has no such file\n"],
    ["done", "0", expect.stringContaining("x"), ""],
  ]);
});

test.each([
  ["{}\n", "a message starts with its kind"],
  ["compile 9\nab", "the input ends inside a message"],
  ["compile 999999999\n", "past the limit"],
  ["other\n", "expected the message 'compile'"],
  ["compile 1\na", "'read' must be answered"],
])("the broken input %j ends the service plainly", (input, cause) => {
  expect(exchange(new Folder(), input)).toMatchObject({ status: 1, stderr: expect.stringContaining(cause) });
});

test.skipIf(!findTool("c++"))("the C++ example builds and compiles its shaders", () => {
  const { path } = new Folder();
  const source = join(ROOT, "examples/embed/embed.cpp");
  const built = spawnSync(findTool("c++"), ["-std=c++17", "-Wall", source, "-o", "embed"], {
    cwd: path,
    encoding: "utf8",
  });
  expect(built.stderr).toBe("");
  expect(spawnSync(join(path, "embed"), [PROGRAM], { encoding: "utf8" })).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^level 2: \d+ bytes\nlevel 3: \d+ bytes\n$/),
    stderr: expect.stringContaining("paint.hlsl:2:"),
  });
});
