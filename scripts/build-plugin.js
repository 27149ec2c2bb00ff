// Builds dist/plugin/. unplugin is bundled in, so that the package has no dependencies; the compiler is not.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const BUNDLERS = ["vite", "rollup", "rolldown", "esbuild", "webpack", "rspack"];
// unplugin looks for these beside its own code.
const LOADERS = ["webpack/loaders/load", "rspack/loaders/load"];

const sharedLibrary = {
  name: "shared-library",
  setup(bundler) {
    bundler.onResolve({ filter: /\/api\/index\.js$/ }, () => ({ path: "../index.js", external: true }));
  },
};

// unplugin loads one dependency by a call that esbuild does not recognise.
const staticRequire = {
  name: "static-require",
  setup(bundler) {
    bundler.onLoad({ filter: /unplugin.dist.index\.mjs$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace('__require("webpack-virtual', 'require("webpack-virtual'),
    }));
  },
};

export async function buildPlugin() {
  const { metafile } = await build({
    entryPoints: [
      ...BUNDLERS.map((name) => ({ in: `src/plugin/${name}.ts`, out: name })),
      ...LOADERS.map((name) => ({ in: `node_modules/unplugin/dist/${name}.mjs`, out: name })),
    ],
    outdir: "dist/plugin",
    outExtension: { ".js": ".mjs" },
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "es2023",
    logLevel: "error",
    metafile: true,
    plugins: [sharedLibrary, staticRequire],
    // Some of unplugin's dependencies are CommonJS.
    banner: {
      js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
    },
  });
  writeFileSync("dist/plugin/THIRD-PARTY-LICENSES.txt", licenses(Object.keys(metafile.inputs)));
}

function licenses(inputs) {
  const packages = new Map(
    inputs.flatMap((path) => {
      const found = /^.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path);
      return found ? [[found[1], found[0]]] : [];
    }),
  );
  const textOf = (folder) => {
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    return readFileSync(`${folder}/${file}`, "utf8");
  };
  return [...packages].map(([name, folder]) => `== ${name} ==\n\n${textOf(folder)}`).join("\n");
}
