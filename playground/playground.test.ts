import { readFileSync } from "node:fs";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { compile } from "../src/api/index.js";
import { findTool } from "../test/support/index.js";
import { serveSite } from "./site.js";

const executablePath = findTool("chromium");
// WebGPU in software, so that no graphics card is needed.
const FLAGS = [
  "--enable-unsafe-webgpu",
  "--use-webgpu-adapter=swiftshader",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
];
const EXAMPLES = ["sunset", "spheres", "ripples", "histogram", "skinning"];
const example = (name) => readFileSync(new URL(`examples/${name}.hlsl`, import.meta.url), "utf8");

describe.skipIf(!executablePath)("the playground", () => {
  let site: Awaited<ReturnType<typeof serveSite>>;
  let browser: Browser;

  beforeAll(async () => {
    site = await serveSite(0);
    browser = await chromium.launch({ executablePath, args: FLAGS });
  });

  afterAll(async () => {
    await browser?.close();
    await site?.close();
  });

  /** Runs `check` on a fresh page, which must not throw. Reduced motion pauses the picture. */
  async function visit(check, { url = site.url, script = "", width = 1280 } = {}) {
    const page = await browser.newPage({ viewport: { width, height: 800 }, reducedMotion: "reduce" });
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    if (script) await page.addInitScript(script);
    await page.goto(url);
    await page.locator("#status[class]").waitFor();
    await check(page).finally(() => page.close());
    expect(errors).toEqual([]);
  }

  const eventually = (read) => expect.poll(read, { timeout: 30_000 });
  const textOf = (page, selector) => eventually(() => page.locator(selector).innerText());

  async function type(page, source) {
    await page.getByLabel("HLSL source").focus();
    await page.keyboard.press("ControlOrMeta+A");
    await page.keyboard.insertText(source);
  }

  async function download(page, tab) {
    await page.getByRole("tab", { name: tab }).click();
    const [file] = await Promise.all([page.waitForEvent("download"), page.locator("#download").click()]);
    return readFileSync(await file.path());
  }

  /** The red, green and blue that the screen shows in the middle of the canvas. */
  async function middleColor(page) {
    const png = await page.locator("canvas").screenshot();
    return page.evaluate(async (bytes) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
      const context = new OffscreenCanvas(1, 1).getContext("2d");
      context.drawImage(image, -image.width >> 1, -image.height >> 1);
      return Array.from(context.getImageData(0, 0, 1, 1).data.slice(0, 3));
    }, Array.from(png));
  }

  test("gives the same bytes as Node for each example", () =>
    visit(async (page) => {
      for (const [index, name] of EXAMPLES.entries()) {
        const build = (emit) => compile(example(name), { target: "vulkan1.2", emit });
        const spirv = Buffer.from(build("spirv").spirv.buffer);
        await page.getByLabel("Example").selectOption({ index });
        await textOf(page, "#status").toContain(` ${spirv.length.toLocaleString("en")} bytes`);
        expect(await download(page, "SPIR-V")).toEqual(spirv);
        expect(String(await download(page, "WGSL"))).toBe(build("wgsl").wgsl);
        expect(await page.locator("#problems li").count()).toBe(0);
      }
    }));

  test("draws a pixel shader with its uniforms and inputs, and says why it cannot draw others", () =>
    visit(async (page) => {
      await type(
        page,
        `float2 resolution;
        float4 main(float2 uv : UV) : SV_Target { return float4(resolution.x > 9, uv.x > 0.4, 0, 1); }`,
      );
      await eventually(() => middleColor(page)).toEqual([255, 255, 0]);
      await type(page, "[numthreads(1, 1, 1)] void main() {}");
      await textOf(page, "#preview-message").toContain("this is a compute shader");
    }));

  test("works without WebGPU, and says so", () =>
    visit(
      async (page) => {
        await textOf(page, "#preview-message").toContain("no WebGPU");
        await textOf(page, "#status").toContain("Compiled");
      },
      { script: "delete Navigator.prototype.gpu" },
    ));

  test("marks errors as they are typed, and shows the user's text as text", () =>
    visit(async (page) => {
      await type(page, "float4 main() : SV_Target { return missing; }");
      await textOf(page, ".cm-lintRange-error").toBe("missing");
      await type(page, "#error <b>bold</b>");
      await textOf(page, "#problems").toContain("<b>bold</b>");
    }));

  test("a link carries the source and the options", () =>
    visit(async (page) => {
      await type(page, "float4 shade() : SV_Target { return 1; } // é😀");
      await page.getByLabel("Entry point").fill("shade");
      await page.getByRole("button", { name: "Copy link" }).click();
      await eventually(() => page.url()).toContain("#");
      await visit(
        async (other) => {
          await textOf(other, "#editor .cm-content").toContain("// é😀");
          await textOf(other, "#status").toContain("Compiled the pixel shader");
        },
        { url: page.url() },
      );
      await visit((other) => textOf(other, "#status").toContain("damaged"), {
        url: page.url().replace(/source=..../, "source=_"),
      });
    }));

  test("the keyboard leaves the editor and moves along the tabs", () =>
    visit(async (page) => {
      await page.getByLabel("HLSL source").focus();
      for (const key of ["Escape", "Tab", "Tab", "ArrowRight"]) await page.keyboard.press(key);
      await textOf(page, "[role=tab][aria-selected=true]").toBe("SPIR-V");
      await textOf(page, "#output").toContain("Capability Shader");
    }));

  test("fits a narrow screen", () =>
    visit(async (page) => expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360), {
      width: 360,
    }));
});
