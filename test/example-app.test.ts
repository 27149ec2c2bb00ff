// examples/webgpu-app as a user has it: with the packed package, type-checked, built, and run in Chromium.
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createServer, preview } from "vite";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { CHROMIUM, launchChromium } from "./support/chromium.js";
import { installedProject } from "./support/package.js";

const PATIENCE = { timeout: 60_000, interval: 200 };

describe.skipIf(!CHROMIUM)("the example app", () => {
  let root = "";
  let browser = null;

  beforeAll(async () => {
    root = installedProject(["vite", "typescript"]);
    for (const name of ["src", "index.html", "tsconfig.json", "vite.config.js"]) {
      cpSync(join("examples/webgpu-app", name), join(root, name), { recursive: true });
    }
    browser = await launchChromium();
  });
  afterAll(async () => {
    await browser?.close();
    rmSync(root, { recursive: true, force: true });
  });

  const run = (...args) => spawnSync(process.execPath, args, { cwd: root, encoding: "utf8" });

  async function open(server) {
    const page = await browser.newPage();
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => /error|warning/.test(message.type()) && problems.push(message.text()));
    await page.goto(server.resolvedUrls.local[0]);
    return { page, problems };
  }

  /** How many pixels of the next frame have full red, and full blue. */
  const colorsOn = (page) =>
    page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      const source = document.querySelector("canvas");
      const copy = new OffscreenCanvas(source.width, source.height).getContext("2d");
      copy.drawImage(source, 0, 0);
      const { data } = copy.getImageData(0, 0, source.width, source.height);
      const count = (channel) => data.filter((value, i) => i % 4 === channel && value === 255).length;
      return { red: count(0), blue: count(2) };
    });

  // At first the sparks lie on one another, so they cover this much only once the compute shader has spread them.
  const SPREAD = 5000;

  test("builds, type-checks and draws", async () => {
    expect(run("node_modules/vite/bin/vite.js", "build", "--logLevel", "error").stderr).toBe("");
    expect(run("node_modules/typescript/bin/tsc").stdout).toBe("");
    const server = await preview({ root, configFile: false, logLevel: "silent", preview: { port: 0 } });
    try {
      const { page, problems } = await open(server);
      await vi.waitFor(
        async () => expect((await colorsOn(page)).red, String(problems)).toBeGreaterThan(SPREAD),
        PATIENCE,
      );
      expect(problems).toEqual([]);
      await page.close();
    } finally {
      await server.close();
    }
  }, 180_000);

  test("takes an edit of a shader without a reload, and reloads for a new layout", async () => {
    const server = await (await createServer({ root, logLevel: "silent", server: { port: 0 } })).listen();
    const edit = (name, before, after) => {
      const path = join(root, "src", name);
      writeFileSync(path, readFileSync(path, "utf8").replace(before, after));
    };
    try {
      const { page, problems } = await open(server);
      const isFirstLoad = () => page.evaluate(() => globalThis.isFirstLoad);
      await vi.waitFor(async () => expect((await colorsOn(page)).red).toBeGreaterThan(0), PATIENCE);
      await page.evaluate(() => Object.assign(globalThis, { isFirstLoad: true }).isFirstLoad);
      edit("draw.hlsl", "return float4(color, 1);", "return float4(color.bgr, 1);");
      await vi.waitFor(async () => expect((await colorsOn(page)).blue).toBeGreaterThan(0), PATIENCE);
      expect([await isFirstLoad(), problems]).toEqual([true, []]);
      edit("shared.hlsli", "float elapsed;", "float4 added; float elapsed;");
      await vi.waitFor(async () => expect(await isFirstLoad()).toBeUndefined(), PATIENCE);
      await page.close();
    } finally {
      await server.close();
    }
  }, 180_000);
});
