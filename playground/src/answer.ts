// Compiles a job into all that the page shows.
import { type CompileResult, compile, listEntryPoints, printListing } from "../../src/api/index.js";
import { type Answer, type Job, optionsOf } from "./job.js";
import { describe, FILE_NAME, problemOf } from "./problems.js";

function timed(job: Job): { readonly result: CompileResult; readonly milliseconds: number } {
  const start = performance.now();
  const result = compile(job.source, { ...optionsOf(job), fileName: FILE_NAME });
  return { result, milliseconds: performance.now() - start };
}

export function answer(asked: Job): Answer {
  const entryPoints = listEntryPoints(asked.source, optionsOf(asked));
  let job = asked;
  let first = timed(job);
  if (entryPoints?.length && first.result.diagnostics.some(({ code }) => code === "missing-entry-point")) {
    // The preview draws pixel shaders.
    const { name } = entryPoints.find(({ stage }) => stage === (job.stage || "pixel")) ?? entryPoints[0];
    job = { ...job, entry: name };
    first = timed(job);
  }
  const { source } = job;
  const { diagnostics, spirv, stage, reflection } = first.result;
  const problems = diagnostics.map((diagnostic) => problemOf(diagnostic, source));
  const isSingle = !reflection || reflection.entryPoints.some(({ name }) => name === (job.entry || "main"));
  const common = {
    problems,
    entryPoints,
    entry: isSingle ? job.entry || "main" : "",
    milliseconds: first.milliseconds,
  };
  if (!spirv || !stage) return { ...common, compiled: undefined };

  const options = { ...optionsOf(job), fileName: FILE_NAME };
  const web = compile(source, { ...options, emit: "wgsl" });
  const known = new Set(problems.map(describe));
  const webOnly = web.diagnostics.map((each) => problemOf(each, source)).filter((each) => !known.has(describe(each)));
  if (web.ok) problems.push(...webOnly);
  const views = {
    wgsl: web.wgsl ?? ["This shader has no WGSL.", ...webOnly.map(describe)].join("\n").replace(/^/gm, "// "),
    spirv: printListing(spirv),
    tree: compile(source, { ...options, dumps: { tree: true } }).tree ?? "",
    // The two outputs may number their bindings differently, so each has a section.
    reflection: JSON.stringify({ wgsl: web.reflection?.webgpu ?? null, spirv: reflection }, null, 2),
  };
  const forWeb = web.wgsl && web.reflection ? { wgsl: web.wgsl, reflection: web.reflection } : undefined;
  return { ...common, compiled: { stage, spirv: spirv.slice(), web: forWeb, views } };
}
