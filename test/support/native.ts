// Lays C structs out in native memory. Fields are given in order: a number is 32 bits, a bigint or null 64.
import koffi from "koffi";

export class Arena {
  blocks = [];

  /** The address of a copy of the bytes. */
  bytes(bytes) {
    const block = koffi.alloc("uint8_t", Math.max(bytes.byteLength, 8));
    this.blocks.push(block);
    const address = koffi.address(block);
    write(address, bytes);
    return address;
  }

  /** The address of a struct. An array among the fields is a nested struct, or an array of them. */
  struct(...fields) {
    const words = [];
    const isWide = (field) => (Array.isArray(field) ? field.some(isWide) : typeof field !== "number");
    const add = (field) => {
      if (isWide(field) && words.length % 2) words.push(0);
      if (Array.isArray(field)) field.forEach(add);
      else if (isWide(field)) words.push(Number((field ?? 0n) & 0xffffffffn), Number((field ?? 0n) >> 32n));
      else words.push(field);
      if (isWide(field) && words.length % 2) words.push(0);
    };
    add(fields);
    return this.bytes(Uint32Array.from(words));
  }

  free() {
    for (const block of this.blocks.splice(0)) koffi.free(block);
  }
}

const libc = koffi.load("libc.so.6");
const copyIn = libc.func("void *memcpy(uint64_t to, const void *from, size_t size)");
const copyOut = libc.func("void *memcpy(void *to, uint64_t from, size_t size)");

export const write = (address, view) => void copyIn(address, view, view.byteLength);

export function read(address, view) {
  copyOut(view, address, view.byteLength);
  return view;
}
