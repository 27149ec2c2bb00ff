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
