// Usage: npm run playground [-- --port N | -- --build]
import { parseArgs } from "node:util";
import { buildSite, serveSite } from "./site.js";

const { values } = parseArgs({ options: { build: { type: "boolean" }, port: { type: "string" } } });
if (values.build) {
  await buildSite();
  console.log("The playground is in dist/playground. Any static host can serve it.");
} else {
  const { url } = await serveSite(values.port === undefined ? undefined : Number(values.port));
  console.log(`The playground is at ${url} (Ctrl-C stops it).`);
}
