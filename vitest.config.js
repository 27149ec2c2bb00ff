import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  define: {
    HLSLANG_VERSION: JSON.stringify(JSON.parse(readFileSync("package.json", "utf8")).version),
    HLSLANG_PROGRAM: JSON.stringify(fileURLToPath(new URL("dist/hlslang.cjs", import.meta.url))),
  },
  // The compiler has no global state, so files may share its modules, which load slowly one by one.
  test: { include: ["{src,test,playground}/**/*.test.ts"], isolate: false, testTimeout: 120_000, hookTimeout: 180_000 },
});
