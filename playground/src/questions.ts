// What the editor asks about its text, and how a worker answers.
import { type Analysis, analyze } from "../../src/api/index.js";
import { type Job, optionsOf } from "./job.js";
import { FILE_NAME } from "./problems.js";

export type Query = "hover" | "complete" | "definition";
export type Reply<Q extends Query> = ReturnType<Analysis[Q]>;

export interface Question {
  readonly query: Query;
  readonly job: Job;
  readonly offset: number;
}

export function reply({ query, job, offset }: Question): Reply<Query> {
  return analyze(job.source, { ...optionsOf(job), fileName: FILE_NAME })[query](offset);
}
