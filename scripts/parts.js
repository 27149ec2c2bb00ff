// The files in src/api/parts export the functions that only some compiles need. The main library has them all. Its
// lean forms leave some out, and the command loads some on first use. Both replace a part with stand-ins.
import { readFileSync } from "node:fs";
import { dirname } from "node:path";

/** An esbuild plugin. `standIn` gives the expression that takes the place of each function of these parts. */
function replaceParts(parts, prologue, standIn) {
  return {
    name: "replace-parts",
    setup(bundler) {
      bundler.onLoad({ filter: new RegExp(`api.parts.(${parts.join("|")})\\.ts$`) }, ({ path, suffix }) => {
        if (suffix === "?real") return undefined;
        const lists = [...readFileSync(path, "utf8").matchAll(/export \{([^}]*)\}/g)];
        const names = lists.flatMap(([, list]) => list.match(/\w+/g));
        const exports = names.map((name) => `export const ${name} = ${standIn(name)};`);
        return { contents: [prologue, ...exports].join("\n"), resolveDir: dirname(path) };
      });
    },
  };
}

/** For the library `entry`, which refuses what needs these parts. */
export function leaveOut(parts, entry) {
  const refusal = `() => { throw new MissingPart(${JSON.stringify(entry)}); }`;
  return replaceParts(parts, 'import { MissingPart } from "./missing.js";', () => refusal);
}

/** For the command. `HLSLANG_LOAD_PARTS` must give the functions of these parts, which `?real` imports. */
export function loadOnDemand(parts) {
  return replaceParts(parts, "", (name) => `(...args) => HLSLANG_LOAD_PARTS().${name}(...args)`);
}
