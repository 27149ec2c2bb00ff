// Prints what glslang's `-q` does: the uniforms that live code uses, in the order of its text, under OpenGL's names.
import { STAGES, type Stage } from "../base/stage.js";
import type { ResourceBindings } from "../bind/bindings.js";
import { nameOf } from "../bind/claims.js";
import { type Layout, LayoutForm } from "../bind/layout.js";
import { findLive, walkLive } from "../bind/liveness.js";
import { Func, Storage, Variable } from "../tree/declarations.js";
import { Kind, type Node } from "../tree/nodes.js";
import { Family } from "../tree/objects.js";
import { type LoweredShader, workgroupSize } from "../tree/shader.js";
import { innermost, type Type, TypeKind } from "../tree/types.js";
import { glType } from "./gl-types.js";

/** The stages whose bits in glslang's stage mask come after all the others'. */
const LAST_STAGES: readonly Stage[] = ["amplification", "mesh"];
const BLOCK_TYPE = 0xffffffff;
/** The stride shown for an array of objects. */
const HANDLE_SIZE = 4;

interface Row {
  readonly offset: number;
  readonly type: number;
  size: number;
  readonly index: number;
  readonly binding: number;
  stages: number;
  /** What follows the stages. */
  readonly tail: string;
}

/** Where a part of a block is. */
interface Part {
  readonly name: string;
  readonly offset: number;
  /** Of the first array on the way; else 0. */
  readonly outerStride: number;
  /** The index of the block. */
  readonly index: number;
}

export function printReflection(shaders: readonly LoweredShader[], bindings: ResourceBindings): string {
  const tables = new Tables(bindings);
  shaders.forEach((shader, i) => void tables.add(shader, i === 0, i === shaders.length - 1));
  const section = (title: string, rows: Iterable<[string, Row]> = []): string =>
    `${title} reflection:\n${Array.from(rows, printRow).join("")}\n`;
  return (
    section("Uniform", tables.uniforms) +
    section("Uniform block", tables.blocks) +
    section("Buffer variable") +
    section("Buffer block") +
    section("Pipeline input", tables.inputs) +
    section("Pipeline output", tables.outputs) +
    shaders.map(printLocalSize).join("")
  );
}

/** Sizes of 1 are left out. */
function printLocalSize({ entryPoints }: LoweredShader): string {
  const sizes = workgroupSize(entryPoints[0]?.modes ?? []);
  const text = sizes.map((size, i) => (size > 1 ? `Local size ${"XYZ"[i]}: ${size}\n` : "")).join("");
  return text && `${text}\n`;
}

function printRow([name, { offset, type, size, index, binding, stages, tail }]: [string, Row]): string {
  const place = `index ${index}, binding ${binding}, stages ${stages}`;
  return `${name}: offset ${offset}, type ${type.toString(16)}, size ${size}, ${place}${tail}\n`;
}

class Tables {
  readonly uniforms = new Map<string, Row>();
  readonly blocks = new Map<string, Row>();
  readonly inputs = new Map<string, Row>();
  readonly outputs = new Map<string, Row>();
  private readonly inPaths = new Set<Node>();
  private stages = 0;

  constructor(private readonly bindings: ResourceBindings) {}

  /** Inputs are shown only for a vertex shader that is first, and outputs for a pixel shader that is last. */
  add(shader: LoweredShader, isFirst: boolean, isLast: boolean): void {
    const stage = shader.entryPoints[0]?.stage;
    this.stages = 1 << [...STAGES.filter((each) => !LAST_STAGES.includes(each)), ...LAST_STAGES].indexOf(stage);
    const live = findLive(shader);
    const visit = (node: Node): void => {
      const steps: Node[] = [];
      const root = this.rootOf(node, steps);
      if (root?.kind !== Kind.Variable || !live.has(root.data)) return;
      const { name, type, storage } = root.data;
      const isInput = storage === Storage.Input && isFirst && stage === "vertex";
      if (isInput || (storage === Storage.Output && isLast && stage === "pixel")) {
        const row = { offset: 0, type: glType(type), size: type.length || 1, index: 0 };
        this.put(isInput ? this.inputs : this.outputs, name, row);
      }
      this.addUse(root.data, steps);
    };
    for (const declaration of shader.declarations) {
      const code = declaration instanceof Func ? live.has(declaration) && declaration.body : declaration;
      if (code && !(code instanceof Variable)) walkLive(code, visit);
    }
  }

  /** What a path starts from, with its `steps`. Undefined for a node that is part of a longer path. */
  private rootOf(node: Node, steps: Node[]): Node | undefined {
    if (this.inPaths.has(node)) return undefined;
    let root = node;
    while (root.kind === Kind.Member || root.kind === Kind.Index || root.kind === Kind.Contents) {
      if (root.kind !== Kind.Contents) steps.unshift(root);
      root = root.operands[0];
      this.inPaths.add(root);
    }
    return root;
  }

  private put(rows: Map<string, Row>, name: string, row: Partial<Row> & { size: number }): Row {
    const known = rows.get(name) ?? {
      offset: -1,
      type: BLOCK_TYPE,
      index: -1,
      binding: -1,
      stages: 0,
      tail: "",
      ...row,
    };
    known.stages |= this.stages;
    known.size = Math.max(known.size, row.size);
    rows.set(name, known);
    return known;
  }

  private addUse(variable: Variable, steps: readonly Node[]): void {
    const { slots, layouts } = this.bindings;
    const { name, type } = variable;
    const slot = slots.get(variable);
    const binding = slot?.isBound ? slot.binding : -1;
    const layout = layouts.ofBlock(variable);
    const isArray = type.kind === TypeKind.Array;
    const inner = isArray ? steps.slice(1) : steps;
    if (!layout && slot) {
      const tail = isArray ? strides(HANDLE_SIZE, HANDLE_SIZE) : "";
      this.put(this.uniforms, name, { type: glType(type), size: activeLength(type, steps[0]), binding, tail });
    } else if (layout && (inner.length > 0 || innermost(type).object?.family === Family.ConstantBuffer)) {
      const last = layout.members.at(-1);
      const size = last ? layout.offsets[layout.members.length - 1] + (last.size || last.stride) : 0;
      const tail = `, numMembers ${leafCount(layout.type)}`;
      const block = nameOf(variable) + (isArray ? `[${constantIndex(steps[0]) ?? 0}]` : "");
      const { index } = this.put(this.blocks, block, { size, index: this.blocks.size, binding, tail });
      this.addPart({ name, offset: 0, outerStride: 0, index }, layout, inner);
    }
  }

  /** Adds every leaf under the part that `steps` can lead to. */
  private addPart(part: Part, layout: Layout, [step, ...rest]: readonly Node[]): void {
    const { name, offset, index } = part;
    const { type, count, element } = layout;
    const stride = layout.form === LayoutForm.Array ? layout.stride : 0;
    const outerStride = part.outerStride || stride;
    const descend = (path: string, by: number, inner: Layout): void =>
      this.addPart({ name: path, offset: offset + by, outerStride, index }, inner, rest);
    if (layout.form === LayoutForm.Struct) {
      layout.members.forEach((member, i) => {
        if (step?.kind === Kind.Member && step.data !== i) return;
        descend((name && `${name}.`) + type.fields[i].name, layout.offsets[i], member);
      });
    } else if (element.form !== LayoutForm.Array && element.form !== LayoutForm.Struct) {
      const tail = strides(stride, outerStride);
      this.put(this.uniforms, name, { offset, type: glType(type), size: activeLength(type, step), index, tail });
    } else if (count === 0) descend(name, 0, element);
    else {
      for (let i = constantIndex(step) ?? 0; i < activeLength(type, step); i++) {
        descend(`${name}[${i}]`, i * stride, element);
      }
    }
  }
}

function strides(own: number, outer: number): string {
  return (own ? `, arrayStride ${own}` : "") + (outer ? `, topLevelArrayStride ${outer}` : "");
}

function constantIndex(step: Node | undefined): number | undefined {
  const index = step?.kind === Kind.Index ? step.operands[1] : undefined;
  return index?.kind === Kind.Constant ? Number(index.data[0]) : undefined;
}

/** How many of an array's elements a use may need. */
function activeLength(type: Type, step: Node | undefined): number {
  if (type.kind !== TypeKind.Array) return 1;
  return (constantIndex(step) ?? Math.max(type.length, 0) - 1) + 1;
}

function leafCount(type: Type): number {
  if (type.kind === TypeKind.Struct) return type.fields.reduce((sum, field) => sum + leafCount(field.type), 0);
  const isLeaf = type.kind !== TypeKind.Array || innermost(type).kind !== TypeKind.Struct;
  return isLeaf ? 1 : Math.max(type.length, 1) * leafCount(type.element);
}
