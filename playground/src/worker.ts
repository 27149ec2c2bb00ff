// Compiles off the page's thread, so that typing never waits.
import { answer } from "./answer.js";
import type { Job } from "./job.js";

addEventListener("message", ({ data }: MessageEvent<Job>) => postMessage(answer(data)));
