// Refuses, before anything is written, a build in which two jobs name one file, or one job would replace another's input.

import { basename, dirname, join } from "node:path";
import { STAGES, type Stage } from "../base/stage.js";
import { locate, realPath } from "../host/paths.js";
import { identityOf, statOf } from "../host/reader.js";
import { type Destination, destinationOf, isReplaced } from "../host/writer.js";
import type { Input } from "./command.js";
import { Failure } from "./failure.js";
import { includesOf, type JobContext, stagesOf } from "./job.js";
import { filePatterns, fillPattern } from "./output-names.js";
import { spellPermutation } from "./permutations.js";
import { declaredStage, type Job } from "./plan.js";

const IGNORES_CASE = process.platform === "win32" || process.platform === "darwin";
const SHADER_HEADER = /\.(hlsli?|fxh?|us[hf]|cginc)$/i;
const C_HEADER = /\.(h|hpp|in[cl])$/i;

/** A file that a job writes. */
interface Claim {
  readonly job: Job;
  readonly path: string;
  /** The name holds a stage that only a compile can find, and this is one of the possibilities. */
  readonly guess: { readonly input: Input; readonly stage: Stage | "library" } | undefined;
}

/** `database` is the absolute path of the file that lists the jobs, if one does. */
export function refuseCollisions(jobs: readonly Job[], context: JobContext, database?: string): void {
  if (jobs.length < 2 && database === undefined) return;
  const keys = new FileKeys();
  const inputs = new Set(jobs.flatMap(({ inputs, cwd }) => inputs.map(({ path }) => keys.of(locate(cwd, path)))));
  if (database !== undefined) inputs.add(keys.of(database));
  const foundStages = new Map<Job, ReturnType<typeof stagesOf>>();
  const isReal = ({ job, guess }: Claim): boolean => {
    if (!guess) return true;
    if (!foundStages.has(job)) foundStages.set(job, stagesOf(job, context));
    return foundStages.get(job)?.[job.inputs.indexOf(guess.input)] === guess.stage;
  };

  const claims = new Map<string, Claim>();
  for (const claim of jobs.flatMap(claimsOf)) {
    const key = keys.of(locate(claim.job.cwd, claim.path));
    if (key === undefined) continue;
    if (inputs.has(key) && isReal(claim)) throw new Failure(`the output '${claim.path}' would overwrite an input`);
    const rival = claims.get(key);
    if (rival === undefined || rival.job === claim.job || !isReal(rival)) claims.set(key, claim);
    else if (isReal(claim)) throw collision(rival.job, claim.job, claim.path);
  }

  // Finding the includes takes a pass over every job, so it is done only when an output could be one.
  if (![...claims.values()].some(mayReplaceHeader)) return;
  for (const job of jobs) {
    for (const path of includesOf(job, context)) {
      const claim = claims.get(keys.of(path) ?? "");
      if (claim && isReal(claim))
        throw new Failure(`the output '${claim.path}' would overwrite a file that '${job.inputs[0].path}' includes`);
    }
  }
}

function mayReplaceHeader({ job, path }: Claim): boolean {
  const { format, extraOutputs, hostCode } = job.command;
  const writesC = hostCode === "c" || format !== "binary" || extraOutputs.length > 0;
  return (SHADER_HEADER.test(path) || (!writesC && C_HEADER.test(path))) && statOf(locate(job.cwd, path)) !== undefined;
}

function claimsOf(job: Job): Claim[] {
  const claims: Claim[] = [];
  for (const pattern of filePatterns(job)) {
    for (const input of job.inputs) {
      const known = declaredStage(job.command, input);
      if (known !== undefined || !pattern.includes("{stage}"))
        claims.push({ job, path: fillPattern(pattern, job, input, known), guess: undefined });
      else {
        for (const stage of [...STAGES, "library" as const])
          claims.push({ job, path: fillPattern(pattern, job, input, stage), guess: { input, stage } });
      }
    }
  }
  return claims;
}

function collision(first: Job, second: Job, path: string): Failure {
  const describe = ({ inputs, permutation }: Job): string => `'${inputs[0].path}${spellPermutation(permutation)}'`;
  const differing = second.permutation.chosen.find(([, value], i) => first.permutation.chosen[i]?.[1] !== value);
  const hint = first.command === second.command ? `: put {${differing?.[0] ?? "name"}} in it` : "";
  return new Failure(`two jobs, ${describe(first)} and ${describe(second)}, would both write '${path}'${hint}`);
}

function placeOf(path: string): Destination {
  try {
    return destinationOf(path);
  } catch {
    // Part of the path is a file, or is no possible name. The job reports that.
    return { path, stats: undefined, descriptor: undefined };
  }
}

/** Gives every route to a file one key, whether or not the file exists yet. */
class FileKeys {
  private readonly files = new Map<string, string | undefined>();
  private readonly folders = new Map<string, string>();

  /** Undefined for what takes any number of writes, such as /dev/null. */
  of(path: string): string | undefined {
    if (!this.files.has(path)) this.files.set(path, this.find(path));
    return this.files.get(path);
  }

  private find(path: string): string | undefined {
    const destination = placeOf(path);
    if (!isReplaced(destination)) return undefined;
    const { path: end, stats } = destination;
    const name = join(this.realFolder(dirname(end)), basename(end));
    // Only the disk knows whether two spellings of an existing file's name are one file.
    if (IGNORES_CASE) return stats ? identityOf(stats, end) : name.toLowerCase();
    return name;
  }

  private realFolder(folder: string): string {
    let real = this.folders.get(folder);
    if (real === undefined) {
      const parent = dirname(folder);
      real = parent === folder || statOf(folder) ? realPath(folder) : join(this.realFolder(parent), basename(folder));
      this.folders.set(folder, real);
    }
    return real;
  }
}
