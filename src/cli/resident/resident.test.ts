import { chmodSync, chownSync, cpSync, existsSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ROOT } from "../../../test/support/folder.js";
import { Resident, soon } from "../../../test/support/resident.js";

const FILES = {
  "a.hlsl": '#include "v.h"\nfloat4 main() : SV_Target { return V; }',
  "inc/v.h": "#define V 11",
  "warns.hlsl": "float2 main(float4 v : V) : SV_Target { return v; } // a\\b %s",
  "bad é.hlsl": "float4 main() : SV_Target { return é; }",
};
const COMPILE = "$H a.hlsl -Iinc -o a.wgsl";

/** It keeps a thread busy for long enough to be disturbed. */
const SLOW =
  Array.from({ length: 30_000 }, (_, i) => `float f${i}(float x) { return sin(x) * ${i}; }\n`).join("") +
  FILES["a.hlsl"];

const hasRequest = (resident) => readdirSync(resident.places()[0]).some((name) => name.endsWith(".request"));

describe.skipIf(process.platform === "win32").each(["hlslangd.sh", "hlslangd.cjs"])("%s", (client) => {
  test("prints, writes and exits as hlslang does", async () => {
    const resident = await new Resident(client, FILES).warm();
    const served = [
      "$H a.hlsl -Iinc -o -",
      "$H -V -S frag warns.hlsl -o /dev/null 2>&1",
      "$H 'bad é.hlsl'",
      "$H -E a.hlsl '-DV= x\n\"' '' -Iinc",
      "$H a.hlsl -Iinc '-DN={1,2}' -o 'p{N}.wgsl' && cat p2.wgsl",
      "umask 077; $H a.hlsl -Iinc -o new/a.spv; ls -lR new | cut -c1-10; ls -ld new | cut -c1-10; rm -r new",
      "$H --help",
    ];
    const unserved = [
      "$H --nope",
      "$H - -o - <warns.hlsl",
      "$H /dev/stdin -o /dev/fd/3 <warns.hlsl 3>&1",
      "mkfifo pipe; cat pipe & $H warns.hlsl -o pipe; wait; rm pipe",
      "$H --version >/dev/full",
    ];
    for (const line of [...served, ...unserved]) {
      const expected = await resident.run(line, "hlslang.cjs");
      const before = resident.ownCompiles();
      expect(await resident.run(line), line).toEqual(expected);
      expect(resident.ownCompiles() - before, line).toBe(served.includes(line) ? 0 : 1);
    }
  });

  test("never serves a stale include", async () => {
    const resident = await new Resident(client, FILES).warm();
    for (const [name, value] of [
      ["inc/v.h", 22],
      ["inc/v.h", 33],
      ["v.h", 44],
    ]) {
      resident.folder.write(name, `#define V ${value}`);
      await resident.run(COMPILE);
      expect(resident.folder.text("a.wgsl")).toContain(String(value));
    }
  });

  test("racing first starts leave one server, which holds none of their pipes", async () => {
    const resident = new Resident(client, FILES);
    const runs = Array.from({ length: 8 }, (_, i) => resident.run(`$H a.hlsl -Iinc -o ${i}.spv 7>&1`));
    for (const result of await Promise.all(runs)) expect(result).toEqual({ status: 0, stdout: "", stderr: "" });
    expect(new Set(runs.map((_, i) => resident.folder.words(`${i}.spv`).join())).size).toBe(1);
    expect(resident.places()).toHaveLength(1);
    expect(statSync(resident.places()[0]).mode & 0o777).toBe(0o700);
  });

  test("compiles although the server is killed in mid-job, and starts another", async () => {
    const resident = await new Resident(client, { ...FILES, "slow.hlsl": SLOW }).warm();
    const first = resident.pid();
    const { ended } = resident.start("$H slow.hlsl -Iinc -o a.wgsl");
    await soon(() => expect(hasRequest(resident)).toBe(true));
    process.kill(first, "SIGKILL");
    expect(await ended).toEqual({ status: 0, stdout: "", stderr: "" });
    expect([resident.folder.text("a.wgsl").includes("11"), resident.pid() === first]).toEqual([true, false]);
  });

  test("compiles although the server hangs", async () => {
    const resident = await new Resident(client, FILES).warm();
    resident.signal("SIGSTOP");
    expect(await resident.run(COMPILE)).toEqual({ status: 0, stdout: "", stderr: "" });
    expect(resident.folder.text("a.wgsl")).toContain("11");
  });

  test("an interrupted job writes nothing, and the next is served", async () => {
    const resident = await new Resident(client, { ...FILES, "slow.hlsl": SLOW }, { HLSLANGD_THREADS: "1" }).warm();
    const { child, ended } = resident.start("exec $H slow.hlsl -Iinc");
    await soon(() => expect(hasRequest(resident)).toBe(true));
    process.kill(-child.pid, "SIGINT");
    expect((await ended).status).not.toBe(0);
    const before = resident.ownCompiles();
    expect((await resident.run(COMPILE)).status).toBe(0);
    expect([resident.ownCompiles(), resident.folder.list().includes("slow.spv")]).toEqual([before, false]);
  });

  test("compiles by itself where the folder is not private or cannot be made", async () => {
    const resident = await new Resident(client, FILES).warm();
    chmodSync(resident.places()[0], 0o777);
    const before = resident.ownCompiles();
    expect((await resident.run(COMPILE)).status).toBe(0);
    expect((await resident.run(`HLSLANGD_DIR=/dev/null ${COMPILE}`)).status).toBe(0);
    expect(resident.ownCompiles()).toBe(before + 2);
  });

  test.skipIf(process.geteuid?.() !== 0)("leaves alone a folder that is another user's", async () => {
    const resident = await new Resident(client, FILES).warm();
    resident.signal("SIGSTOP");
    chownSync(resident.places()[0], 12345, 12345);
    expect((await resident.run(COMPILE)).status).toBe(0);
    expect([statSync(resident.places()[0]).uid, hasRequest(resident)]).toEqual([12345, false]);
  });

  test("works through a link, and stops the server when asked", async () => {
    const resident = await new Resident(client, FILES).warm();
    expect(await resident.run("ln -s $H link; ./link --stop-server")).toEqual({ status: 0, stdout: "", stderr: "" });
    expect(resident.places()).toEqual([]);
  });
});

describe.skipIf(process.platform === "win32")("the server", () => {
  test("ends when idle", async () => {
    const resident = new Resident("hlslangd.cjs", {}, { HLSLANGD_IDLE: "1" });
    await resident.run("$H --version");
    await soon(() => expect(resident.places()).toEqual([]));
  });

  test("is done without, if it cannot start", async () => {
    const resident = new Resident("hlslangd.sh", FILES);
    cpSync(join(ROOT, "dist"), join(resident.folder.path, "dist"), { recursive: true });
    resident.folder.write("dist/hlslangd-server.cjs", "process.exit(1);");
    for (let i = 0; i < 2; i++)
      expect(await resident.run("dist/hlslangd.sh a.hlsl -Iinc")).toEqual({ status: 0, stdout: "", stderr: "" });
    expect(resident.ownCompiles()).toBe(2);
  });

  test("serves Node without named pipes, as on Windows", async () => {
    const resident = new Resident("hlslangd.cjs", FILES);
    symlinkSync(process.execPath, join(resident.home.path, "node"));
    resident.env.PATH = resident.home.path;
    for (let i = 0; i < 2; i++) expect((await resident.run(COMPILE)).status).toBe(0);
    expect([resident.ownCompiles(), existsSync(join(resident.places()[0], "bell"))]).toEqual([1, false]);
  });
});
