// Compiles off the page's thread, so that typing never waits.
import { type CompileOptions, compile, formatDiagnostic, printListing } from "../../src/api/index.js";
import type { Answer, Job } from "./job.js";

function answer({ source, entry, target, dialect }: Job): Answer {
  const options = { entryPoint: entry || "main", target, dialect: dialect || undefined } as CompileOptions;
  const start = performance.now();
  const { diagnostics, spirv, stage, reflection } = compile(source, options);
  const milliseconds = performance.now() - start;
  if (!spirv || !stage) return { diagnostics, milliseconds, compiled: undefined };

  const web = compile(source, { ...options, emit: "wgsl", warnings: "off" });
  const refusal = web.diagnostics.map((diagnostic) => formatDiagnostic(diagnostic)).join("");
  const views = {
    wgsl: web.wgsl ?? refusal.trimEnd().replace(/^/gm, "// "),
    spirv: printListing(spirv),
    tree: compile(source, { ...options, dumps: { tree: true } }).tree ?? "",
    reflection: JSON.stringify(reflection, null, 2),
  };
  const forWeb = web.wgsl && web.reflection ? { wgsl: web.wgsl, reflection: web.reflection } : undefined;
  return { diagnostics, milliseconds, compiled: { stage, spirv: spirv.slice(), web: forWeb, views } };
}

addEventListener("message", ({ data }: MessageEvent<Job>) => postMessage(answer(data)));
