import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Folder } from "../../test/support/folder.js";

test.each([
  ["beside the includer first", { "s/m.hlsl": '#include "x.h"', "s/x.h": "near", "inc/x.h": "far" }, "near"],
  ["in -I first when angled", { "s/m.hlsl": "#include <x.h>", "s/x.h": "near", "inc/x.h": "far" }, "far"],
  [
    "beside an outer includer",
    { "s/m.hlsl": '#include "y.h"', "inc/y.h": '#include "x.h"', "s/x.h": "outer" },
    "outer",
  ],
  ["by a Windows path", { "s/m.hlsl": '#include "..\\INC\\sub\\x.H"', "inc/Sub/X.h": "found" }, "found"],
  [
    "once by two routes",
    { "s/m.hlsl": '#include "x.h"\n#include "../inc/X.h"', "inc/x.h": "#pragma once\nonce" },
    "once",
  ],
  ["past a folder of its name", { "s/m.hlsl": '#include "x.h"', "s/x.h/file": "", "inc/x.h": "far" }, "far"],
])("an include is found %s", async (_, files, expected) => {
  const { stdout } = await new Folder(files).run("-E -Iinc s/m.hlsl");
  expect(stdout.replace(/^#.*/gm, "").trim()).toBe(expected);
});

async function expanded(files, links, line) {
  const folder = new Folder(files);
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(folder.path, name));
  return (await folder.run(`-E ${line}`)).stdout.replace(/^#.*/gm, "").trim().split(/\s+/);
}

test.each(["m.hlsl", "link/m.hlsl", "link/../sub/m.hlsl"])(
  "from %s, .. under a link is its target's parent",
  async (input) => {
    const files = {
      "m.hlsl": '#include "link/m.hlsl"',
      "real/sub/m.hlsl": '#include "../x.h"',
      "real/x.h": "right",
      "x.h": "wrong",
    };
    expect(await expanded(files, { link: "real/sub" }, input)).toEqual(["right"]);
  },
);

test("#pragma once knows a file through links, the main file too", async () => {
  const files = {
    "m.hlsl": '#pragma once\n#include "a/x.h"\n#include "b/x.h"\n#include "y.h"\n#include "n.h"\nmain',
    "a/x.h": "#pragma once\nonce",
  };
  expect(await expanded(files, { b: "a", "y.h": "a/x.h", "n.h": "m.hlsl" }, "m.hlsl")).toEqual(["once", "main"]);
});

test("a file that is linked into two folders finds its includes in each", async () => {
  const files = { "m.hlsl": '#include "a/x.h"\n#include "b/x.h"', "x.h": '#include "c.h"', "a/c.h": "a", "b/c.h": "b" };
  expect(await expanded(files, { "a/x.h": "../x.h", "b/x.h": "../x.h" }, "m.hlsl")).toEqual(["a", "b"]);
});

test("with glslc's flags, -I comes before an outer includer's folder", async () => {
  const files = { "s/m.hlsl": '#include "y.h"', "one/y.h": '#include "x.h"', "s/x.h": "outer", "two/x.h": "listed" };
  expect(await expanded(files, {}, "-x hlsl -Ione -Itwo s/m.hlsl")).toEqual(["listed"]);
});
