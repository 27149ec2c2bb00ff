import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { compile, formatDiagnostic, printAssembly } from "../../src/api/index.js";
import { findTool } from "./tools.js";

/** Fails unless spirv-val accepts the module for the options' target. */
export function validate(words, options = {}) {
  const program = findTool("spirv-val");
  if (!program) return;
  const target = (options.target ?? "vulkan1.0").replace("spirv", "spv").replace("universal", "spv");
  const packing = options.rules?.layout?.packing ?? options.dialect ?? "direct3d";
  const layout = { dx: ["--scalar-block-layout"], scalar: ["--scalar-block-layout"], direct3d: [] }[packing];
  const flags = ["--target-env", target, ...(layout ?? ["--relax-block-layout"]), "-"];
  const input = new Uint8Array(words.buffer, words.byteOffset, words.byteLength);
  expect(spawnSync(program, flags, { input, encoding: "utf8" }).stderr).toBe("");
}

/** The result of a compile that must succeed, and be valid unless it is raw. */
export function compileOk(source, options = {}) {
  const result = compile(source, options);
  const errors = result.diagnostics.filter(({ severity }) => severity === "error");
  expect(errors.map((error) => formatDiagnostic(error)).join("")).toBe("");
  if (result.spirv && options.optimization !== "raw") validate(result.spirv, options);
  return result;
}

/** The errors, as the library's `Diagnostic` objects. */
export function errorsOf(source, options = {}) {
  return compile(source, options).diagnostics.filter(({ severity }) => severity === "error");
}

/** SPIR-V assembly of a module, or of a source that must compile. */
export function disassemble(sourceOrWords, options = {}) {
  return printAssembly(typeof sourceOrWords === "string" ? compileOk(sourceOrWords, options).spirv : sourceOrWords);
}

/** `cases` has `[source, text, options?]` under each key of `messages`. */
export function pinMessages(messages, cases) {
  describe("messages", () => {
    test("each has a case", () => expect(Object.keys(cases).sort()).toEqual(Object.keys(messages).sort()));
    for (const [key, [source, text, options]] of Object.entries(cases)) {
      test(messages[key]?.code ?? key, () => {
        const found = compile(source, options).diagnostics.map(({ code, message }) => `${code}: ${message}`);
        expect(found).toContain(`${messages[key].code}: ${text}`);
      });
    }
  });
}
