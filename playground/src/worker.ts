// Compiles and analyses off the page's thread, so that typing never waits.

import { answer } from "./answer.js";
import type { Job } from "./job.js";
import { type Question, reply } from "./questions.js";

addEventListener("message", ({ data }: MessageEvent<Job | Question>) =>
  postMessage("query" in data ? reply(data) : answer(data)),
);
