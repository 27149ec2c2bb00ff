import { utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { Folder } from "../../test/support/folder.js";
import { SourceCache } from "./source-cache.js";

test("a settled file is kept until it changes, even if its size and time are put back", async () => {
  const folder = new Folder({ "a.h": "one" });
  const path = join(folder.path, "a.h");
  utimesSync(path, 1, 1);
  const cache = new SourceCache();
  expect(cache.read(path)).not.toBe(cache.read(path));

  await new Promise((resolve) => setTimeout(resolve, 30));
  const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 10_000);
  onTestFinished(() => clock.mockRestore());
  expect(cache.read(path)).toBe(cache.read(path));
  folder.write("a.h", "two");
  utimesSync(path, 1, 1);
  expect(cache.read(path).text).toBe("two");
});
