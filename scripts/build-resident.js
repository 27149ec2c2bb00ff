// Builds the two clients of the resident compiler, and its server.
import { chmodSync, readFileSync, writeFileSync } from "node:fs";

/** How many shell clients can wait at once. Any more are handed to the Node client. */
const SLOTS = 128;

/** `digest` names the compiler's build. The clients' folder is named after it, so that each build has its own server. */
export async function buildResident(bundle, digest) {
  const constants = { DIGEST: digest, SLOTS };
  const define = Object.fromEntries(
    Object.entries(constants).map(([name, value]) => [`HLSLANG_${name}`, JSON.stringify(value)]),
  );
  const options = { platform: "node", define };
  await bundle("src/cli/resident/server.ts", "dist/hlslangd-server.cjs", options);
  await bundle("src/cli/resident/client.ts", "dist/hlslangd.cjs", {
    ...options,
    banner: { js: "#!/usr/bin/env node" },
  });
  const script = readFileSync("src/cli/resident/hlslangd.sh", "utf8").replaceAll("\r\n", "\n");
  writeFileSync(
    "dist/hlslangd.sh",
    script.replace(/@([A-Z_]+)@/g, (_, name) => constants[name]),
  );
  for (const client of ["dist/hlslangd.cjs", "dist/hlslangd.sh"]) chmodSync(client, 0o755);
}
