// Prints what glslang's `-q` does: the uniforms that live code uses, in the order of its text, under OpenGL's names.
import type { Stage } from "../base/stage.js";
import type { Bindings } from "../bind/bindings.js";
import { nameOf } from "../bind/claims.js";
import { Form, type Layout } from "../bind/layout.js";
import { findLive, walkLive } from "../bind/liveness.js";
import { Func, Storage, Variable } from "../tree/declarations.js";
import { Kind, type Node } from "../tree/nodes.js";
import { Family } from "../tree/objects.js";
import { type Shader, workgroupSize } from "../tree/shader.js";
import { innermost, type Type, TypeKind } from "../tree/types.js";
import { glType } from "./gl-types.js";

/** In the order of their bits. */
const STAGE_BITS: readonly Stage[] = [
  "vertex",
  "hull",
  "domain",
  "geometry",
  "pixel",
  "compute",
  "raygeneration",
  "intersection",
  "anyhit",
  "closesthit",
  "miss",
  "callable",
  "amplification",
  "mesh",
];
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

/** A part of a block, with the steps that lead to it. */
interface Part {
  readonly name: string;
  readonly layout: Layout;
  readonly offset: number;
  /** Of the first array on the way; else 0. */
  readonly outerStride: number;
}

export function printReflection(shaders: readonly Shader[], bindings: Bindings): string {
  const tables = new Tables(bindings);
  shaders.forEach((shader, i) => void tables.add(shader, i === 0, i === shaders.length - 1));
  const sections: [string, ReadonlyMap<string, Row>][] = [
    ["Uniform", tables.uniforms],
    ["Uniform block", tables.blocks],
    ["Buffer variable", new Map()],
    ["Buffer block", new Map()],
    ["Pipeline input", tables.inputs],
    ["Pipeline output", tables.outputs],
  ];
  const text = sections.map(([title, rows]) => `${title} reflection:\n${Array.from(rows, printRow).join("")}\n`);
  return text.join("") + shaders.map(printLocalSize).join("");
}

/** Sizes of 1 are left out. */
function printLocalSize({ entryPoints }: Shader): string {
  const sizes = workgroupSize(entryPoints[0]?.modes ?? []);
  const lines = sizes.map((size, i) => (size > 1 ? `Local size ${"XYZ"[i]}: ${size}\n` : ""));
  return lines.some(Boolean) ? `${lines.join("")}\n` : "";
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

  constructor(private readonly bindings: Bindings) {}

  /** Inputs are shown only for a vertex shader that is first, and outputs for a pixel shader that is last. */
  add(shader: Shader, isFirst: boolean, isLast: boolean): void {
    const stage = shader.entryPoints[0]?.stage;
    this.stages = 1 << STAGE_BITS.indexOf(stage);
    const live = findLive(shader);
    const visit = (node: Node): void => {
      const steps: Node[] = [];
      const root = this.rootOf(node, steps);
      if (root?.kind !== Kind.Variable || !live.has(root.data)) return;
      const { storage } = root.data;
      if (storage === Storage.Input && isFirst && stage === "vertex") this.addStageVariable(this.inputs, root.data);
      if (storage === Storage.Output && isLast && stage === "pixel") this.addStageVariable(this.outputs, root.data);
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

  private put(rows: Map<string, Row>, name: string, row: Omit<Row, "stages">): Row {
    const known = rows.get(name) ?? { ...row, stages: 0 };
    known.stages |= this.stages;
    known.size = Math.max(known.size, row.size);
    rows.set(name, known);
    return known;
  }

  private addStageVariable(rows: Map<string, Row>, { name, type }: Variable): void {
    this.put(rows, name, {
      offset: 0,
      type: glType(innermost(type)),
      size: type.length || 1,
      index: 0,
      binding: -1,
      tail: "",
    });
  }

  private addUse(variable: Variable, steps: readonly Node[]): void {
    const { slots, unbound, layouts } = this.bindings;
    const binding = unbound.has(variable) ? -1 : (slots.get(variable)?.binding ?? -1);
    const layout = layouts.ofBlock(variable);
    const isArray = variable.type.kind === TypeKind.Array;
    if (layout) {
      const inner = isArray ? steps.slice(1) : steps;
      const name = nameOf(variable) + (isArray ? `[${constantIndex(steps[0]) ?? 0}]` : "");
      if (inner.length > 0 || innermost(variable.type).object?.family === Family.ConstantBuffer) {
        this.addBlock(name, variable.name, layout, binding, inner);
      }
    } else if (slots.has(variable)) {
      const tail = isArray ? strides(HANDLE_SIZE, HANDLE_SIZE) : "";
      const size = activeLength(variable.type, steps[0]);
      this.put(this.uniforms, variable.name, {
        offset: -1,
        type: glType(innermost(variable.type)),
        size,
        index: -1,
        binding,
        tail,
      });
    }
  }

  private addBlock(name: string, prefix: string, layout: Layout, binding: number, steps: readonly Node[]): void {
    const last = layout.members.at(-1);
    const size = last ? layout.offsets[layout.members.length - 1] + (last.size || last.stride) : 0;
    const tail = `, numMembers ${leafCount(layout.type)}`;
    const { index } = this.put(this.blocks, name, {
      offset: -1,
      type: BLOCK_TYPE,
      size,
      index: this.blocks.size,
      binding,
      tail,
    });
    this.addPart({ name: prefix, layout, offset: 0, outerStride: 0 }, steps, index);
  }

  /** Adds every leaf under the part that `steps` can lead to. */
  private addPart({ name, layout, offset, outerStride }: Part, steps: readonly Node[], block: number): void {
    const [step, ...rest] = steps;
    const stride = layout.form === Form.Array ? layout.stride : 0;
    if (layout.form === Form.Struct) {
      layout.members.forEach((member, i) => {
        if (step?.kind === Kind.Member && step.data !== i) return;
        const path = (name && `${name}.`) + layout.type.fields[i].name;
        this.addPart({ name: path, layout: member, offset: offset + layout.offsets[i], outerStride }, rest, block);
      });
    } else if (stride !== 0 && layout.element.form >= Form.Array) {
      const only = layout.count === 0 ? 0 : constantIndex(step);
      for (let i = only ?? 0; i < (only === undefined ? layout.count : only + 1); i++) {
        const path = layout.count === 0 ? name : `${name}[${i}]`;
        const part = {
          name: path,
          layout: layout.element,
          offset: offset + i * stride,
          outerStride: outerStride || stride,
        };
        this.addPart(part, rest, block);
      }
    } else {
      const tail = strides(stride, outerStride || stride);
      const size = activeLength(layout.type, step);
      this.put(this.uniforms, name, {
        offset,
        type: glType(layout.element.type),
        size,
        index: block,
        binding: -1,
        tail,
      });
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
