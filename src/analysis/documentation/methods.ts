// A line on each method of the built-in objects. The first pattern that matches a name gives its line.
import { intrinsicDocumentation } from "./intrinsics.js";

const METHODS: readonly (readonly [RegExp, string])[] = [
  [/^Sample$/, "Filters the texture, at the mip level that the location's derivatives choose."],
  [/^SampleBias$/, "Filters the texture, with a bias added to the mip level."],
  [/^SampleLevel$/, "Filters the texture at the given mip level."],
  [/^SampleGrad$/, "Filters the texture, at the mip level that the given derivatives choose."],
  [/^SampleCmpLevelZero$/, "Compares texels of the top mip level with a value, and filters the results."],
  [/^SampleCmp/, "Compares texels with a value, and filters the results."],
  [/^GatherCmp/, "Compares each of the four texels that bilinear filtering would use with a value."],
  [/^Gather/, "One component of each of the four texels that bilinear filtering would use."],
  [/^CalculateLevelOfDetail$/, "The mip level that Sample would use."],
  [/^CalculateLevelOfDetailUnclamped$/, "The mip level that Sample would use if no limits applied."],
  [/^Load[234]$/, "Reads that many 32-bit words at a byte address."],
  [/^Load$/, "Reads one element, with no filtering."],
  [/^Store[234]?$/, "Writes at a byte address."],
  [/^GetDimensions$/, "Writes the resource's size to its arguments."],
  [/^GetSamplePosition$/, "Where in the pixel a sample lies, from its centre."],
  [/^SubpassLoad$/, "Reads this pixel of an input attachment."],
  [/^IncrementCounter$/, "Adds one to the buffer's counter, and gives the value from before."],
  [/^DecrementCounter$/, "Takes one from the buffer's counter, and gives the new value."],
  [/^Append$/, "Adds an element to the end of the buffer or stream."],
  [/^Consume$/, "Takes an element from the end of the buffer."],
  [/^RestartStrip$/, "Ends the current strip of primitives."],
  [/^Get$/, "The value that the pointer points to."],
  [/^TraceRayInline$/, "Starts a search for what the ray hits."],
  [/^Proceed$/, "Searches on. It is true while there is a candidate hit for the shader to judge."],
  [/^Abort$/, "Ends the search, and keeps the hit that is committed."],
  [/^Commit(?!ted)/, "Accepts the candidate as the closest hit so far."],
  [/^Candidate/, "A property of the hit that the shader is to judge."],
  [/^Committed/, "A property of the closest hit that has been accepted."],
];

export function methodDocumentation(name: string): string | undefined {
  const line = METHODS.find(([pattern]) => pattern.test(name))?.[1];
  // The atomics of a buffer and the properties of a ray do what the functions of their names do.
  return line ?? intrinsicDocumentation(name.replace(/(?:64|Float)$/, ""));
}
