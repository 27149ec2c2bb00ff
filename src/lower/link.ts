// Matches each stage's inputs to the outputs of the stage before it by semantic, as Direct3D does, and moves the
// inputs to those outputs' locations. Where the two declarations differ, the input's interpolation and the
// output's width hold for both.

import { type Diagnostics, error } from "../base/diagnostics.js";
import { Modifier } from "../base/modifier.js";
import { storedAs } from "../base/scalar.js";
import type { Session } from "../base/session.js";
import { compareStages, isGraphicsStage, type Stage } from "../base/stage.js";
import { closestWord } from "../base/suggest.js";
import { BuiltIn } from "../grammar/enums.generated.js";
import { type Semantic, Storage, type Variable } from "../tree/declarations.js";
import type { EntryPoint, LoweredShader } from "../tree/shader.js";
import { innermost, type Type, TypeKind } from "../tree/types.js";
import { INTERPOLATION } from "./entry/interpolation.js";
import { locationCount, slotOf, valueType } from "./entry/locations.js";

const messages = {
  unlinkedInput: error(
    "unlinked-input",
    (semantic: string, producer: Stage) => `the ${producer} shader has no output '${semantic}'`,
  ),
  mistypedInput: error(
    "mistyped-input",
    (semantic: string, type: string, producer: Stage, written: string) =>
      `'${semantic}' is read as '${type}', but the ${producer} shader writes '${written}'`,
  ),
  mixedInterpolation: error(
    "mixed-interpolation",
    (semantic: string) => `'${semantic}' is a row of one output, whose rows must all be interpolated alike`,
  ),
  repeatedStage: error("repeated-stage", (stage: Stage) => `a pipeline has only one ${stage} shader`),
};

/** The built-ins that only an earlier stage can give a value. */
const WRITTEN_BUILT_INS = [BuiltIn.Position, BuiltIn.PointSize, BuiltIn.ClipDistance, BuiltIn.CullDistance];

/** The shaders may come in any order. Stages outside the graphics pipeline have nothing to match. */
export function linkStages(shaders: readonly LoweredShader[], { diagnostics, settings }: Session): void {
  const pipeline = shaders
    .flatMap((shader) => shader.entryPoints)
    .filter((entry) => isGraphicsStage(entry.stage))
    .sort((a, b) => compareStages(a.stage, b.stage));
  for (let i = 1; i < pipeline.length; i++) {
    const entry = pipeline[i];
    if (entry.stage === pipeline[i - 1].stage)
      diagnostics.report(messages.repeatedStage, entry.wrapper.pos, entry.stage);
    else new StageOutputs(pipeline[i - 1], diagnostics, settings.emit === "wgsl").connect(entry);
  }
}

const keyOf = (name: string, index: number, patch: boolean): string => `${patch ? "patch " : ""}${name}${index}`;

/** The components in each location. A matrix of one column is a vector, and a struct is never widened. */
function widthOf({ type }: Variable): number {
  const { kind, rows, columns } = innermost(type);
  return kind === TypeKind.Struct ? 0 : columns === 1 ? rows : columns;
}

/** An input may leave out trailing components. */
function fits(input: Type, output: Type): boolean {
  const read = innermost(input);
  const written = innermost(output);
  if (read.kind === TypeKind.Struct || written.kind === TypeKind.Struct) {
    return (
      read.fields.length === written.fields.length &&
      read.fields.every((field, i) => fits(field.type, written.fields[i].type))
    );
  }
  return storedAs(read.scalar) === storedAs(written.scalar) && read.columns <= written.columns;
}

interface OutputRow {
  readonly output: Variable;
  readonly location: number;
  /** The location after the output's last. */
  readonly end: number;
}

/** The outputs of one stage. */
class StageOutputs {
  private readonly outputs: readonly Variable[];
  /** A matrix or array has a semantic index for each of its locations. */
  private readonly bySemantic = new Map<string, OutputRow>();

  constructor(
    private readonly producer: EntryPoint,
    private readonly diagnostics: Diagnostics,
    /** WebGPU compares the interpolation of the two sides. Vulkan reads only the input's. */
    private readonly matchesInterpolation: boolean,
  ) {
    // Only the first stream is rasterized.
    this.outputs = producer.variables.filter((each) => each.storage === Storage.Output && !each.slot?.stream);
    for (const output of this.outputs) {
      const { semantic } = output.traits;
      const { location, patch } = slotOf(output);
      if (!semantic || location === undefined) continue;
      const end = location + locationCount(valueType(output));
      for (let row = 0; location + row < end; row++) {
        const key = keyOf(semantic.name, semantic.index + row, patch);
        if (row === 0 || !this.bySemantic.has(key)) this.bySemantic.set(key, { output, location: location + row, end });
      }
    }
  }

  connect(consumer: EntryPoint): void {
    for (const input of consumer.variables) {
      const { semantic } = input.traits;
      if (input.storage !== Storage.Input || !semantic) continue;
      const { builtIn } = slotOf(input);
      if (builtIn === undefined) this.connectData(input, semantic);
      else if (WRITTEN_BUILT_INS.includes(builtIn) && !this.outputs.some((each) => each.slot?.builtIn === builtIn)) {
        this.diagnostics.report(messages.unlinkedInput, semantic.pos, semantic.text, this.producer.stage);
      }
    }
  }

  private connectData(input: Variable, semantic: Semantic): void {
    const { stage } = this.producer;
    const slot = slotOf(input);
    const type = valueType(input);
    const first = this.bySemantic.get(keyOf(semantic.name, semantic.index, slot.patch));
    if (!first) {
      const known = this.outputs.flatMap((output) => output.traits.semantic?.text ?? []);
      const report = this.diagnostics.report(messages.unlinkedInput, semantic.pos, semantic.text, stage);
      report.suggest(closestWord(semantic.text, known));
      return;
    }
    for (let row = 0; row < locationCount(type); row++) {
      // The rows of a matrix or array may overlap later semantics, as with `MATRIX0` and `MATRIX1`. Its own come first.
      const source =
        first.location + row < first.end
          ? { ...first, location: first.location + row }
          : this.bySemantic.get(keyOf(semantic.name, semantic.index + row, slot.patch));
      const isInLine = source?.location === first.location + row && widthOf(source.output) === widthOf(first.output);
      if (isInLine && fits(type, source.output.type)) {
        if (this.matchesInterpolation) this.matchInterpolation(input, source.output, semantic);
        continue;
      }
      const written = valueType((source ?? first).output).name;
      this.diagnostics.report(messages.mistypedInput, semantic.pos, semantic.text, type.name, stage, written);
      return;
    }
    const written = slotOf(first.output);
    slot.location = first.location;
    slot.component = written.component;
    slot.perPrimitive = written.perPrimitive;
    if (widthOf(input) < widthOf(first.output) && !written.component) slot.linkedWidth = widthOf(first.output);
  }

  private matchInterpolation(input: Variable, output: Variable, { text, pos }: Semantic): void {
    const slot = slotOf(output);
    const wanted = input.traits.modifiers & INTERPOLATION & ~Modifier.Linear;
    if ((slot.linkedInterpolation ?? wanted) !== wanted)
      this.diagnostics.report(messages.mixedInterpolation, pos, text);
    slot.linkedInterpolation = wanted;
  }
}
