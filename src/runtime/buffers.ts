// Buffers that know the type of what they hold.
import type { ArrayData, StructData } from "../bind/reflection-types.js";
import { type Codec, codecOf } from "./codecs.js";

export type Bytes = ArrayBufferLike | ArrayBufferView;

/** `GPUBufferUsage`, which only a page with WebGPU has. */
export const Usage = { mapRead: 1, copySource: 4, copyTarget: 8, vertex: 32, uniform: 64, storage: 128 } as const;
const MAP_MODE_READ = 1;
/** A uniform buffer's binding is a whole number of rows. */
const ROW = 16;

const roundUp = (size: number, multiple: number): number => Math.ceil(size / multiple) * multiple;

const viewOf = (bytes: Bytes): DataView =>
  ArrayBuffer.isView(bytes) ? new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength) : new DataView(bytes);

/** The type of a `cbuffer`, or of another buffer that holds one struct. */
export class StructBufferType<Value> {
  /** In bytes. */
  readonly size: number;
  private readonly codec: Codec;

  constructor(
    readonly name: string,
    type: StructData,
    private readonly usage: number,
  ) {
    this.size = roundUp(type.size, ROW);
    this.codec = codecOf(type, name);
  }

  /** Makes a buffer, which is zero unless `value` is given. `usage` adds to the uses that the shader needs. */
  create(device: GPUDevice, value?: Value, usage = 0): StructBuffer<Value> {
    const buffer = new StructBuffer(device, allocate(device, this.name, this.size, this.usage | usage), this);
    if (value) buffer.write(value);
    return buffer;
  }

  encode(value: Value): ArrayBuffer {
    const bytes = new ArrayBuffer(this.size);
    this.write(bytes, value);
    return bytes;
  }

  /** Changes the given members in memory of your own, `offset` bytes into it. */
  write(bytes: Bytes, value: Partial<Value>, offset = 0): void {
    this.codec.write(viewOf(bytes), offset, value);
  }

  decode(bytes: Bytes, offset = 0): Value {
    return this.codec.read(viewOf(bytes), offset) as Value;
  }
}

export class StructBuffer<Value> {
  /** What the buffer holds. No shader can change it, so a write of some members never has to read the others back. */
  private readonly bytes: ArrayBuffer;

  constructor(
    private readonly device: GPUDevice,
    readonly gpu: GPUBuffer,
    readonly type: StructBufferType<Value>,
  ) {
    this.bytes = new ArrayBuffer(type.size);
  }

  /** Changes the given members. */
  write(value: Partial<Value>): void {
    this.type.write(this.bytes, value);
    this.device.queue.writeBuffer(this.gpu, 0, this.bytes);
  }

  async read(): Promise<Value> {
    return this.type.decode(await download(this.device, this.gpu));
  }
}

/** The type of a structured buffer, a vertex buffer or a counter. */
export class ElementBufferType<Element> {
  /** The distance between elements, in bytes. */
  readonly stride: number;
  private readonly codec: Codec;

  constructor(
    readonly name: string,
    type: ArrayData,
    private readonly usage: number,
  ) {
    this.stride = type.stride;
    this.codec = codecOf(type, name);
  }

  /** Makes a buffer of these elements, or of so many that are zero. `usage` adds to the uses that the shader needs. */
  create(device: GPUDevice, elements: ArrayLike<Element> | number, usage = 0): ElementBuffer<Element> {
    const length = typeof elements === "number" ? elements : elements.length;
    const gpu = allocate(device, this.name, roundUp(length * this.stride, 4), this.usage | usage);
    const buffer = new ElementBuffer(device, gpu, this, length);
    if (typeof elements !== "number") buffer.write(elements);
    return buffer;
  }

  encode(elements: ArrayLike<Element>): ArrayBuffer {
    const bytes = new ArrayBuffer(elements.length * this.stride);
    this.write(bytes, elements);
    return bytes;
  }

  /** Writes into memory of your own, starting at element `first`. */
  write(bytes: Bytes, elements: ArrayLike<Element>, first = 0): void {
    this.codec.write(viewOf(bytes), first * this.stride, elements);
  }

  decode(bytes: Bytes): Element[] {
    return this.codec.read(viewOf(bytes), 0) as Element[];
  }
}

export class ElementBuffer<Element> {
  constructor(
    private readonly device: GPUDevice,
    readonly gpu: GPUBuffer,
    readonly type: ElementBufferType<Element>,
    readonly length: number,
  ) {}

  /** Replaces elements, starting at `first`. */
  write(elements: ArrayLike<Element>, first = 0): void {
    const { name, stride } = this.type;
    const end = first + elements.length;
    if (end > this.length) throw new RangeError(`'${name}' has ${this.length} elements, not ${end}`);
    // WebGPU copies whole words, so 16-bit elements may run on into the padding that ends the buffer.
    const size = elements.length * stride;
    const bytes = new ArrayBuffer(end === this.length ? roundUp(size, 4) : size);
    if (bytes.byteLength % 4 !== 0 || (first * stride) % 4 !== 0)
      throw new RangeError(`a write to '${name}' must start and end on a multiple of 4 bytes`);
    this.type.write(bytes, elements);
    this.device.queue.writeBuffer(this.gpu, first * stride, bytes);
  }

  /** What the buffer holds once the work that has been submitted is done. */
  async read(): Promise<Element[]> {
    return this.type.decode(await download(this.device, this.gpu)).slice(0, this.length);
  }
}

function allocate(device: GPUDevice, label: string, size: number, usage: number): GPUBuffer {
  return device.createBuffer({ label, size, usage: usage | Usage.copySource | Usage.copyTarget });
}

async function download(device: GPUDevice, source: GPUBuffer): Promise<ArrayBuffer> {
  const staging = device.createBuffer({ size: source.size, usage: Usage.mapRead | Usage.copyTarget });
  try {
    const encoder = device.createCommandEncoder();
    encoder.copyBufferToBuffer(source, 0, staging, 0, source.size);
    device.queue.submit([encoder.finish()]);
    await staging.mapAsync(MAP_MODE_READ);
    return staging.getMappedRange().slice(0);
  } finally {
    staging.destroy();
  }
}
