// How the playground is built into a static site, and served.
import { fileURLToPath } from "node:url";
import { context } from "esbuild";

const folder = fileURLToPath(new URL(".", import.meta.url));

const BUILD = {
  absWorkingDir: folder,
  entryPoints: { index: "index.html", style: "style.css", main: "src/main.ts", worker: "src/worker.ts" },
  outdir: "../dist/playground",
  loader: { ".html": "copy", ".hlsl": "text" },
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2023",
  logLevel: "error",
};

/** Writes the site to dist/playground. */
export async function buildSite() {
  const site = await context(BUILD);
  await site.rebuild().finally(() => site.dispose());
}

/** Serves the site on this machine alone, rebuilding it for each visit. Port 0 picks a free one. */
export async function serveSite(port) {
  const site = await context({ ...BUILD, write: false });
  await site.rebuild();
  const server = await site.serve({ host: "127.0.0.1", port });
  return { url: `http://127.0.0.1:${server.port}/`, close: () => site.dispose() };
}
