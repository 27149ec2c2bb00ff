// Lays a vertex shader's inputs out in vertex buffers, with 32-bit components and no gaps.
import { remember } from "../base/maps.js";
import type { DataMember, DataType, ReflectedStageVariable, ScalarName } from "../bind/reflection-types.js";
import type { VertexAttribute, VertexBuffer } from "./types.js";

const COMPONENT_SIZE = 4;
/** The buffer of the parameters that are not structs. */
const LOOSE = "vertices";
const LANES = ["", "x2", "x3", "x4"] as const;

/** `taken` are the names of the resources, which share one record with the vertex buffers when they are bound. */
export function vertexBuffersOf(inputs: readonly ReflectedStageVariable[], taken: readonly string[]): VertexBuffer[] {
  const builders = new Map<string, BufferBuilder>();
  for (const { name: path, location, dataType } of inputs) {
    if (location === undefined || !dataType) continue;
    const [, parameter = LOOSE, member = path] = /^(\w+)\.(.*)/.exec(path) ?? [];
    let name = parameter;
    while (taken.includes(name)) name += "Buffer";
    (builders.get(name) ?? remember(builders, name, new BufferBuilder())).add(member, dataType, location);
  }
  return Array.from(builders, ([name, { members, attributes, size }]) => ({
    name,
    arrayStride: size,
    attributes,
    dataType: {
      kind: "array",
      element: { kind: "struct", name: structName(name), members, size },
      count: 0,
      stride: size,
      size: 0,
    },
  }));
}

const structName = (buffer: string): string =>
  buffer === LOOSE ? "Vertex" : `${buffer[0].toUpperCase()}${buffer.slice(1)}Vertex`;

const widened = (scalar: ScalarName): ScalarName => scalar.replace("16", "32") as ScalarName;

class BufferBuilder {
  readonly members: DataMember[] = [];
  readonly attributes: VertexAttribute[] = [];
  size = 0;
  private location = 0;

  add(name: string, type: DataType, location: number): void {
    this.location = location;
    this.members.push({ name, offset: this.size, type: this.place(type) });
  }

  /** Adds the value's attributes, and gives its type as the buffer holds it. */
  private place(type: DataType): DataType {
    const start = this.size;
    switch (type.kind) {
      case "struct": {
        const members = type.members.map((each) => ({
          name: each.name,
          offset: this.size - start,
          type: this.place(each.type),
        }));
        return { ...type, members, size: this.size - start };
      }
      case "array": {
        const [element] = Array.from({ length: type.count }, () => this.place(type.element));
        return { ...type, element, stride: element.size, size: this.size - start };
      }
      case "matrix":
        for (let row = 0; row < type.rows; row++) this.addAttribute(type.scalar, type.columns);
        return {
          ...type,
          scalar: widened(type.scalar),
          stride: type.columns * COMPONENT_SIZE,
          size: this.size - start,
        };
      default:
        this.addAttribute(type.scalar, type.kind === "vector" ? type.count : 1);
        return { ...type, scalar: widened(type.scalar), size: this.size - start };
    }
  }

  private addAttribute(scalar: ScalarName, count: number): void {
    const kind = scalar.startsWith("float") ? "float" : scalar.startsWith("int") ? "sint" : "uint";
    this.attributes.push({
      shaderLocation: this.location++,
      offset: this.size,
      format: `${kind}32${LANES[count - 1]}`,
    });
    this.size += count * COMPONENT_SIZE;
  }
}
