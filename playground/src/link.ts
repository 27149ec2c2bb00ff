// A link carries the whole job after its `#`, which a browser never sends to a server.
import type { Job } from "./job.js";

export async function toFragment(job: Job): Promise<string> {
  const packed = new Blob([job.source]).stream().pipeThrough(new CompressionStream("deflate-raw"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const source = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return new URLSearchParams({ ...job, source }).toString();
}

/** Rejects if the link is damaged. */
export async function fromFragment(fragment: string): Promise<Job> {
  const fields = new URLSearchParams(fragment);
  const field = (name: keyof Job): string => fields.get(name) ?? "";
  const bytes = Uint8Array.from(atob(field("source")), (character) => character.charCodeAt(0));
  const source = await new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw")),
  ).text();
  return { source, entry: field("entry"), target: field("target"), dialect: field("dialect") };
}
