import { expect, onTestFinished, test, vi } from "vitest";
import { Folder } from "../../test/support/folder.js";
import { KeptWork } from "./kept-work.js";
import { main } from "./main.js";

test("a later call sees an edit to a source or an include, and an include that now comes first", async () => {
  // Files are kept only once they have settled.
  const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 10_000);
  onTestFinished(() => clock.mockRestore());
  const folder = new Folder({ "a.hlsl": '#include "value.h"\nVALUE one', "far/value.h": "#define VALUE 1" });
  const kept = new KeptWork();
  const preprocessed = async () => {
    let text = "";
    await main(["-E", "-Ifar", "a.hlsl"], { cwd: folder.path, stdout: (part) => (text += part) }, kept);
    return text.trim().split("\n").at(-1);
  };

  expect(await preprocessed()).toBe("1 one");
  folder.write("a.hlsl", '#include "value.h"\nVALUE three');
  expect(await preprocessed()).toBe("1 three");
  folder.write("far/value.h", "#define VALUE 22");
  expect(await preprocessed()).toBe("22 three");
  folder.write("value.h", "#define VALUE 4");
  expect(await preprocessed()).toBe("4 three");
});
