import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { compile } from "../src/api/index.js";
import { CHROMIUM, launchChromium } from "../test/support/chromium.js";
import { serveSite } from "./site.js";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const EXAMPLES = ["sunset", "spheres", "ripples", "histogram", "skinning"];
/** Copied from the playground of release 0.1, with what it showed for each. They must never be made anew. */
const RELEASED_LINKS = JSON.parse(read("released-links.json"));
const RED = "float4 main() : SV_Target { return float4(1, 0, 0, 1); }";

async function fetchFile(address) {
  const response = await fetch(address);
  return { body: await response.text(), contentType: response.headers.get("content-type") };
}

describe.skipIf(!CHROMIUM)("the playground", { timeout: 120_000 }, () => {
  let site: Awaited<ReturnType<typeof serveSite>>;
  let browser: Awaited<ReturnType<typeof launchChromium>>;

  beforeAll(async () => {
    site = await serveSite(0);
    browser = await launchChromium();
  }, 120_000);

  afterAll(async () => {
    await browser?.close();
    await site?.close();
  });

  const files = new Map();
  const settled = (page) => page.locator("#output[aria-busy=false]").waitFor({ state: "attached" });

  /** Runs `check` on a fresh page, which must not throw. Reduced motion pauses the picture. */
  async function visit(check, { url = site.url, script = "", width = 1280, height = 800 } = {}) {
    const context = await browser.newContext({ viewport: { width, height }, reducedMotion: "reduce" });
    const errors = [];
    context.on("weberror", (each) => errors.push(each.error().message));
    // The server would build the site anew for each request.
    await context.route("**/*", async (route) => {
      const [address] = route.request().url().split("#");
      if (!files.has(address)) files.set(address, await fetchFile(address));
      await route.fulfill(files.get(address));
    });
    if (script) await context.addInitScript(script);
    const page = await context.newPage();
    await page.goto(url);
    await settled(page);
    await check(page).finally(() => context.close());
    expect(errors).toEqual([]);
  }

  const eventually = (value) => expect.poll(value, { timeout: 30_000 });
  const textOf = (page, selector) => eventually(() => page.locator(selector).innerText());
  const sourceOf = (page) => textOf(page, "#editor .cm-content");
  const chosen = (page, label) => eventually(() => page.getByLabel(label).locator("option:checked").textContent());

  async function type(page, source) {
    await page.getByLabel("HLSL source").focus();
    await page.keyboard.press("ControlOrMeta+A");
    await page.keyboard.insertText(source);
    await settled(page);
  }

  async function download(page, tab) {
    await page.getByRole("tab", { name: tab }).click();
    const [file] = await Promise.all([page.waitForEvent("download"), page.locator("#download").click()]);
    return readFileSync(await file.path());
  }

  async function copyLink(page) {
    await page.getByRole("button", { name: "Copy link" }).click();
    await eventually(() => page.url()).toContain("#");
    return page.url();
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

  test("the editor completes, describes and finds names", () =>
    visit(async (page) => {
      await type(page, "cbuffer Frame { float gain; float3 tint; };\nfloat4 main() : SV_Target { return gain * ");
      await page.keyboard.type("tin");
      await textOf(page, ".cm-tooltip-autocomplete [aria-selected]").toBe("tintfloat3 tint");
      await page.locator(".cm-tooltip-autocomplete [aria-selected]").click();
      await sourceOf(page).toMatch(/gain \* tint$/);
      await page.keyboard.press("F12");
      await textOf(page, "#editor .cm-activeLine").toMatch(/^cbuffer/);
      const { x, y, height } = await page.locator("#editor .cm-selectionBackground").boundingBox();
      await page.mouse.move(x + 8, y + height / 2);
      await textOf(page, ".cm-hover").toMatch(/^float3 tint\s+offset 4, size 12 in Frame/);
    }));

  test("gives the same bytes as Node for each example", () =>
    visit(async (page) => {
      for (const [index, name] of EXAMPLES.entries()) {
        const build = (emit) => compile(read(`examples/${name}.hlsl`), { target: "vulkan1.2", emit });
        const spirv = Buffer.from(build("spirv").spirv.buffer);
        await page.getByLabel("Example").selectOption({ index });
        await textOf(page, "#status").toContain(` ${spirv.length.toLocaleString("en")} bytes`);
        expect(await download(page, "SPIR-V")).toEqual(spirv);
        expect(String(await download(page, "WGSL"))).toBe(build("wgsl").wgsl);
        expect(await page.locator("#problems li").count()).toBe(0);
      }
    }));

  describe("keeps the user's work", () => {
    test("through a reload and in a new tab, even after a link was copied", () =>
      visit(async (page) => {
        await type(page, "// first");
        await copyLink(page);
        await type(page, RED);
        await page.getByLabel("Rules").selectOption("glslang");
        expect(page.url()).toBe(site.url);
        await page.reload();
        const other = await page.context().newPage();
        await other.goto(site.url);
        for (const each of [page, other]) {
          await sourceOf(each).toBe(RED);
          await chosen(each, "Rules").toBe("glslang");
        }
        await type(page, "// one tab");
        await type(other, "// another");
        await page.reload();
        await sourceOf(page).toBe("// one tab");
      }));

    test("when an example is picked, for Back and in the menu", () =>
      visit(async (page) => {
        await type(page, RED);
        await page.getByLabel("Example").selectOption({ label: "Ray marching" });
        await type(page, "// second");
        await page.goBack();
        await sourceOf(page).toBe(RED);
        await page.goForward();
        await sourceOf(page).toBe("// second");
        const draft = page.locator("#example option", { hasText: "Sunset, edited" });
        await page.getByLabel("Example").selectOption(await draft.getAttribute("value"));
        await sourceOf(page).toBe(RED);
        await page.getByRole("button", { name: "Delete draft" }).click();
        expect(await draft.count()).toBe(0);
        await page.goBack();
        await sourceOf(page).toBe(RED);
      }));

    test("when a link is opened over it", () =>
      visit(async (page) => {
        await type(page, RED);
        await page.goto(site.url + RELEASED_LINKS[0].fragment);
        await sourceOf(page).toContain("Grüße");
        await page.goBack();
        await sourceOf(page).toBe(RED);
        await textOf(page, "#notice").toBe("");
      }));

    test("or says that it cannot", () =>
      visit(
        async (page) => {
          await type(page, RED);
          await textOf(page, "#notice").toContain("will not store your edits");
          await page.getByLabel("Example").selectOption({ index: 1 });
          await page.goBack();
          await sourceOf(page).toBe(RED);
        },
        { script: "Storage.prototype.setItem = () => { throw new Error('full'); }" },
      ));
  });

  describe("links", () => {
    test("carry the source and the options", () =>
      visit(async (page) => {
        await type(page, "void first() {} void second() {} // é😀");
        await page.getByLabel("Entry point").selectOption("second");
        await page.getByLabel("Stage").selectOption("pixel");
        const url = await copyLink(page);
        await visit(
          async (other) => {
            await sourceOf(other).toContain("// é😀");
            await chosen(other, "Entry point").toBe("second");
            await chosen(other, "Rules").toBe("Direct3D");
            await textOf(other, "#status").toContain("Compiled the pixel shader");
          },
          { url },
        );
        await visit((other) => textOf(other, "#notice").toContain("damaged"), { url: url.slice(0, -12) });
      }));

    test.each(RELEASED_LINKS)("of release 0.1 open whole and mean the same: $title", (link) =>
      visit(
        async (page) => {
          expect((await page.locator("#editor .cm-line").allTextContents()).join("\n")).toBe(link.source);
          expect(await page.getByLabel("Target").inputValue()).toBe(link.target);
          if (!link.reflection) return textOf(page, "#problems").toContain("defines no functions");
          expect(JSON.parse(await download(page, "Reflection")).spirv).toMatchObject(link.reflection);
        },
        { url: site.url + link.fragment },
      ),
    );
  });

  test("lists the entry points, and names its own controls in place of flags", () =>
    visit(async (page) => {
      await type(page, "float4 VSMain() : SV_Position { return 1; } float4 PSMain() : SV_Target { return 1; }");
      expect(await page.locator("#entry option").allTextContents()).toEqual(["VSMain (vertex)", "PSMain (pixel)"]);
      await textOf(page, "#status").toContain("Compiled the pixel shader");
      await page.getByLabel("Entry point").selectOption("VSMain");
      await textOf(page, "#status").toContain("Compiled the vertex shader");
      await type(page, "void main() {}");
      await textOf(page, "#problems").toContain("choose it under Stage");
      await page.getByLabel("Stage").selectOption("pixel");
      await textOf(page, "#status").toContain("Compiled the pixel shader");
    }));

  test("marks errors where they are, and shows the user's text as text", () =>
    visit(async (page) => {
      const faulty = "float4 main() : SV_Target { return missing; }";
      for (const before of ["", "\ufeff", '// one\n#line 70 "other.hlsl"\n']) {
        await type(page, `${before}${faulty}\n// after`);
        await textOf(page, ".cm-lintRange-error").toBe("missing");
      }
      await textOf(page, "#problems").toMatch(/^3:36 error/);
      await type(page, "#error <b>bold</b>");
      await textOf(page, "#problems").toContain("<b>bold</b>");
    }));

  test("the list of problems does not cover the line that is being edited", () =>
    visit(async (page) => {
      await type(page, `${"\n".repeat(80)}${RED}`);
      for (const key of ["ArrowLeft", "ArrowLeft", "Backspace"]) await page.keyboard.press(key);
      await textOf(page, "#status").toBe("1 error");
      const line = await page.locator("#editor .cm-activeLine").boundingBox();
      expect(line.y + line.height).toBeLessThanOrEqual((await page.locator("#problems").boundingBox()).y);
    }));

  test("offers no download of an earlier shader, or of a refusal", () => {
    const script = `const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (job) {
        if (job.source.includes("slow")) globalThis.finish = () => postMessage.call(this, job);
        else postMessage.call(this, job);
      };`;
    return visit(
      async (page) => {
        await page.getByLabel("HLSL source").focus();
        await page.keyboard.insertText("// slow\n");
        expect(await page.locator("#download").isDisabled()).toBe(true);
        await textOf(page, "#status").toBe("Compiling…");
        await page.evaluate("finish()");
        await textOf(page, "#status").toContain("Compiled");
        await type(page, "RWStructuredBuffer<double> B; [numthreads(1, 1, 1)] void main() { B[0] += 1; }");
        await textOf(page, "#output").toContain("WebGPU has no 'double'");
        expect(await page.locator("#download").isDisabled()).toBe(true);
        expect((await download(page, "SPIR-V")).readUInt32LE()).toBe(0x07230203);
      },
      { script },
    );
  });

  test("the reflection gives each output's own bindings", () =>
    visit(async (page) => {
      await page.getByLabel("Example").selectOption({ label: "Texture ripples" });
      await page.getByLabel("Rules").selectOption("dxc");
      const code = String(await download(page, "WGSL"));
      const { wgsl, spirv } = JSON.parse(await download(page, "Reflection"));
      expect(wgsl.bindings).toHaveLength(3);
      for (const { name, binding } of wgsl.bindings)
        expect(code).toMatch(new RegExp(`@binding\\(${binding}\\) \\S+ ${name}:`));
      expect(spirv.resources.map(({ binding }) => binding)).toEqual([0, 0, 0]);
    }));

  describe("the preview", () => {
    test("draws any pixel shader, with its uniforms and inputs", () =>
      visit(async (page) => {
        const cases = [
          [
            "float2 resolution; float4 main(float2 uv : UV) : SV_Target { return float4(resolution.x > 9, uv.x > 0.4, 0, 1); }",
            [255, 255, 0],
          ],
          [
            "float4 main(nointerpolation float2 a : A, uint id : ID, noperspective float2x2 m : M) : SV_Target { return float4(id, 0, a.x + m._11 < 9, 1); }",
            [0, 0, 255],
          ],
          ["float3 main(float4 p : SV_Position) : SV_Target { return float3(0, p.x > 1, 0); }", [0, 255, 0]],
          ["float main() : SV_Depth { return 1; }", [255, 255, 255]],
          ["void main(out uint2 a : SV_Target1, out float z : SV_Depth) { a = uint2(1, 0); z = 0; }", [255, 0, 0]],
        ];
        for (const [source, color] of cases) {
          await type(page, source);
          await eventually(() => middleColor(page)).toEqual(color);
        }
      }));

    test("uses the features that the device has, and names those that it lacks", () =>
      visit(async (page) => {
        const features = await page.evaluate(async () => [...(await navigator.gpu.requestAdapter()).features]);
        const cases = [
          ["subgroups", "wave operations", "float4(WaveActiveMax(uv.x > 0 ? 1 : 0), 0, 0, 1)", [255, 0, 0]],
          ["shader-f16", "16-bit floats", "float4(0, (float16_t)uv.x * (float16_t)9, 0, 1)", [0, 255, 0]],
        ];
        for (const [feature, name, value, color] of cases) {
          await type(page, `float4 main(float2 uv : UV) : SV_Target { return ${value}; }`);
          if (features.includes(feature)) await eventually(() => middleColor(page)).toEqual(color);
          else
            await textOf(page, "#preview-message").toBe(
              `This browser's WebGPU has no ${name}, so there is no picture.`,
            );
        }
        await type(page, "[numthreads(1, 1, 1)] void main() {}");
        await textOf(page, "#preview-message").toContain("this is a compute shader");
      }));

    test("is all that needs WebGPU", () =>
      visit(
        async (page) => {
          await textOf(page, "#preview-message").toContain("no WebGPU");
          await textOf(page, "#status").toContain("Compiled");
        },
        { script: "delete Navigator.prototype.gpu" },
      ));
  });

  test("the keyboard leaves the editor, moves along the tabs and searches the output", () =>
    visit(async (page) => {
      await page.getByLabel("HLSL source").focus();
      for (const key of ["Escape", "Tab", "Tab", "ArrowRight"]) await page.keyboard.press(key);
      await textOf(page, "[role=tab][aria-selected=true]").toBe("SPIR-V");
      await textOf(page, "#output").toContain("Capability Shader");
      for (const key of ["Tab", "Tab", "Tab"]) await page.keyboard.press(key);
      const ring = (editor) => getComputedStyle(editor, "::after").borderTopWidth;
      expect(await page.locator("#output .cm-editor").evaluate(ring)).toBe("2px");
      await page.keyboard.press("ControlOrMeta+F");
      await page.keyboard.type("FunctionEnd");
      await page.keyboard.press("Enter");
      await textOf(page, "#output .cm-searchMatch-selected").toBe("FunctionEnd");
    }));

  test.each([
    [320, 568],
    [667, 375],
    [844, 390],
  ])("fits a screen of %i by %i", (width, height) =>
    visit(
      async (page) => {
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
        const [panel, button, text] = await Promise.all(
          [".panel.output", "#download", "#output"].map((selector) => page.locator(selector).boundingBox()),
        );
        expect(button.x + button.width).toBeLessThan(panel.x + panel.width);
        expect(text.height).toBeGreaterThan(12 * 20);
      },
      { width, height },
    ),
  );
});
