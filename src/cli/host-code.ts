// `--emit c` and `--emit js`: the inputs of a job as one pipeline, in the language of its host.
import {
  compilePipeline,
  type LinkInput,
  type PipelineResult,
  printCHeader,
  printDeclarations,
  printModule,
  type Variant,
} from "../api/index.js";
import type { Command } from "./command.js";

export interface HostCodeFiles {
  readonly text: string;
  /** TypeScript's declarations of `text`, which go beside it. */
  readonly declarations?: string;
}

export function compileHostCode(
  command: Command,
  inputs: readonly LinkInput[],
): PipelineResult<"wgsl" | "spirv"> & { readonly files?: HostCodeFiles } {
  const { source, ...shared } = inputs[0];
  const withReflection = inputs.flatMap((input) =>
    (input.entryPoint?.split(",") ?? [undefined]).map((entryPoint) => ({ ...input, entryPoint, reflection: true })),
  );
  const options = { ...shared, entryPoint: undefined, stage: undefined };
  if (command.hostCode === "c") {
    const result = compilePipeline(withReflection, { ...options, emit: "spirv" });
    return result.ok
      ? { ...result, files: { text: printCHeader(result.pipeline.reflection, command.headerPrefix) } }
      : result;
  }
  const result = compilePipeline(withReflection, { ...options, emit: "wgsl" });
  if (!result.ok) return result;
  const variants: Variant[] = [{ macros: [], pipeline: result.pipeline }];
  return { ...result, files: { text: printModule(variants), declarations: printDeclarations(variants) } };
}
