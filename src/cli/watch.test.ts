import { renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { Folder } from "../../test/support/folder.js";

const SHADER = '#include "inc/v.h"\nfloat4 main() : SV_Target { return V; }';

/** Starts to watch, and gives a function that waits until the output holds a number. */
async function watching(folder) {
  const stopper = new AbortController();
  let log = "";
  const io = { signal: stopper.signal, stderr: (text) => (log += text) };
  const running = folder.run("s.hlsl -o out/s.wgsl --watch", io);
  onTestFinished(async () => {
    stopper.abort();
    await running;
  });
  const soon = (check) => vi.waitFor(check, { timeout: 20_000 });
  await soon(() => expect(log).toContain("watching"));
  return (value) => soon(() => expect(folder.text("out/s.wgsl")).toContain(String(value)));
}

test("--watch sees an edit behind a link, and a link that is turned elsewhere", async () => {
  const folder = new Folder({
    "s.hlsl": SHADER,
    "one/other": "",
    "far/v.h": "#define V 11",
    "two/v.h": "#define V 33",
  });
  symlinkSync("one", join(folder.path, "inc"));
  symlinkSync("../far/v.h", join(folder.path, "one/v.h"));
  const holds = await watching(folder);
  await holds(11);
  folder.write("far/v.h", "#define V 22");
  await holds(22);
  symlinkSync("two", join(folder.path, "next"));
  renameSync(join(folder.path, "next"), join(folder.path, "inc"));
  await holds(33);
});

test("--watch sees a missing include appear in another case", async () => {
  const folder = new Folder({ "s.hlsl": SHADER, "INC/other": "" });
  const holds = await watching(folder);
  folder.write("INC/V.h", "#define V 44");
  await holds(44);
});

test("--watch rebuilds in a folder that is never quiet", async () => {
  const folder = new Folder({ "s.hlsl": SHADER, "inc/v.h": "#define V 11" });
  const holds = await watching(folder);
  const noise = setInterval(() => folder.write("inc/log", String(Date.now())), 2);
  try {
    folder.write("inc/v.h", "#define V 55");
    await holds(55);
  } finally {
    clearInterval(noise);
  }
});
