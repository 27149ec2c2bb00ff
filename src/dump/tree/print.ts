// glslang's `-i` text: the lowered tree, and the same again as linked.

import { NO_POSITION, type Position } from "../../base/position.js";
import type { Session } from "../../base/session.js";
import type { ResourceBindings } from "../../bind/bindings.js";
import { type Declaration, Func, Variable } from "../../tree/declarations.js";
import { Kind } from "../../tree/nodes.js";
import type { LoweredShader } from "../../tree/shader.js";
import { modeLines, STAGE_TITLES } from "./modes.js";
import { printFunction, printLine, printNode, printVariable } from "./nodes.js";

const ILLEGAL_WARNING = "WARNING: AST will form illegal SPIR-V; need to transform to legalize\n";

export interface ShownShader {
  /** Lowered with all that no entry point reaches. */
  readonly shader: LoweredShader;
  /** The positions whose nodes show the line of another position. */
  readonly anchors: ReadonlyMap<Position, Position>;
}

export function printTree(shown: ShownShader, bindings: ResourceBindings, session: Session): string {
  const { shader } = shown;
  const stage = shader.entryPoints.at(0)?.stage;
  const title = stage ? (STAGE_TITLES[stage] ?? stage) : "library";
  const warning = shader.needsLegalization && session.settings.optimization === "raw" ? ILLEGAL_WARNING : "";
  const unlinked = printDeclarations(shown, bindings, session, false);
  return `${warning}${unlinked}\n\nLinked ${title} stage:\n\n\n${printDeclarations(shown, bindings, session, true)}\n`;
}

function printDeclarations(
  { shader, anchors }: ShownShader,
  { layouts }: ResourceBindings,
  { sources, settings }: Session,
  linked: boolean,
): string {
  const globals = shader.declarations.filter((declaration) => declaration instanceof Variable);
  const out = { lines: [], sources, anchors, layouts, anonymous: globals.filter(({ name }) => name === "") };
  // The root takes the line of the last static that a function initialises.
  const lastLocal = shader.declarations.findLast(initializesLocalStatic);
  printLine(out, lastLocal?.pos ?? NO_POSITION, 0, "Sequence");
  for (const declaration of shader.declarations) {
    if (declaration instanceof Func) {
      if (!linked || settings.keepUncalled || shader.reached.has(declaration)) printFunction(out, declaration, 1);
    } else if (!(declaration instanceof Variable)) printNode(out, declaration, 1);
  }
  printLine(out, NO_POSITION, 1, "Linker Objects");
  for (const variable of globals) {
    const isListed = !variable.isLocalStatic && !variable.name.startsWith("@gl_Subgroup");
    if (isListed) printVariable(out, variable, NO_POSITION, 2);
  }
  const modes = shader.entryPoints.flatMap((entryPoint) => modeLines(entryPoint, linked));
  return `${["Shader version: 500", ...modes, ...out.lines].join("\n")}\n`;
}

function initializesLocalStatic(declaration: Declaration): boolean {
  const target = "operands" in declaration ? declaration.operands[0]?.operands[0] : undefined;
  return target?.kind === Kind.Variable && target.data.isLocalStatic;
}
