// A link carries the whole job after its `#`, which a browser never sends to a server. The fields are those of a
// query string, and `source` is raw deflate in base 64. Every version that was ever released must open:
//
//     version 1    source, entry, target, dialect. An empty dialect is the default of release 0.1.
//     version 2    adds `v=2` and stage. A dialect is always named, so that a change of default cannot change a link.
import { FIRST_DEFAULT, type Job } from "./job.js";

const VERSION = "2";
const DEFAULT_DIALECT = "direct3d";

export async function toFragment(job: Job): Promise<string> {
  const packed = new Blob([job.source]).stream().pipeThrough(new CompressionStream("deflate-raw"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const source = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  // The source comes last, since a link that is cut short there is seen to be damaged.
  const { entry, stage, target, dialect } = job;
  return new URLSearchParams({
    v: VERSION,
    entry,
    stage,
    target,
    dialect: dialect || DEFAULT_DIALECT,
    source,
  }).toString();
}

/** Rejects if the link is damaged. */
export async function fromFragment(fragment: string): Promise<Job> {
  const fields = new URLSearchParams(fragment);
  const field = (name: keyof Job): string => fields.get(name) ?? "";
  const bytes = Uint8Array.from(atob(field("source")), (character) => character.charCodeAt(0));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
  const source = new TextDecoder("utf-8", { ignoreBOM: true }).decode(await new Response(unpacked).arrayBuffer());
  const dialect = field("dialect") || (fields.has("v") ? DEFAULT_DIALECT : FIRST_DEFAULT);
  return {
    source,
    entry: field("entry"),
    stage: field("stage"),
    target: field("target"),
    dialect: dialect === DEFAULT_DIALECT ? "" : dialect,
  };
}
