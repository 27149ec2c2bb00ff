// The binding that a register has by itself. Direct3D numbers each class of register apart, and Vulkan has one range, so
// each class gets a block of that range. The five blocks fill WebGPU's 1000 bindings, and then start again.
import type { RegisterClass } from "./bindings.js";

const BLOCK = 200;
const BLOCKS: readonly (RegisterClass | "counter")[] = ["b", "t", "s", "u", "counter"];

/** A counter goes by the number of its buffer's `u` register. */
export function bindingOfRegister(block: RegisterClass | "counter", index: number): number {
  const round = Math.floor(index / BLOCK);
  return (round * BLOCKS.length + BLOCKS.indexOf(block)) * BLOCK + (index % BLOCK);
}

/** Given the binding of `tN`, that of `sN`. Undefined for a binding in another block. */
export function samplerBeside(binding: number): number | undefined {
  return BLOCKS[Math.floor(binding / BLOCK) % BLOCKS.length] === "t" ? binding + BLOCK : undefined;
}
