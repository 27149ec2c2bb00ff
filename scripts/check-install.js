// Installs the package outside the checkout, from `npm pack` and from a git URL, and uses the command and the import.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const USER_PROGRAM = `import { readFileSync } from "node:fs";
import { compile } from "hlslang";
import { main } from "hlslang/cli";
const { spirv } = compile(readFileSync("blur.hlsl"), { fileName: "blur.hlsl" });
if (!readFileSync("blur.spv").equals(Buffer.from(spirv.buffer, spirv.byteOffset, spirv.byteLength))) throw new Error("the modules differ");
process.exitCode = await main(["blur.hlsl", "--emit", "wgsl"]);
`;
const TYPED_PROGRAM = `import { compile } from "hlslang";
export const words: Uint32Array | undefined = compile("", { stage: "pixel" }).spirv;
`;

const scratch = mkdtempSync(join(tmpdir(), "hlslang-install-"));
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, stdio: ["ignore", "ignore", "inherit"] });
try {
  run(".", "npm", "pack", "--silent", "--pack-destination", scratch);
  const sources = { pack: join(scratch, readdirSync(scratch)[0]), git: `git+${pathToFileURL(".")}` };
  for (const [name, source] of Object.entries(sources)) {
    const folder = join(scratch, name);
    mkdirSync(folder);
    writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
    writeFileSync(join(folder, "use.js"), USER_PROGRAM);
    writeFileSync(join(folder, "typed.ts"), TYPED_PROGRAM);
    copyFileSync("examples/blur.hlsl", join(folder, "blur.hlsl"));
    run(folder, "npm", "install", "--no-audit", "--no-fund", source);
    run(folder, "npx", "--no-install", "hlslang", "blur.hlsl");
    run(folder, "npx", "--no-install", "hlslangd", "blur.hlsl");
    for (const word of ["blur.hlsl", "--stop-server"]) run(folder, "node_modules/hlslang/dist/hlslangd.sh", word);
    run(folder, process.execPath, "use.js");
    run(folder, resolve("node_modules/.bin/tsc"), "--noEmit", "--strict", "--module", "nodenext", "typed.ts");
    console.log(`installed from ${name}: the commands, the import and the types work`);
  }
} finally {
  rmSync(scratch, { recursive: true });
}
