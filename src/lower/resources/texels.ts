// Writes to `image[coordinate]`, which is a place in HLSL and an instruction in SPIR-V.
import type { Position } from "../../base/position.js";
import { assign, type Node } from "../../tree/nodes.js";
import type { Lowering } from "../lowering.js";

/** `target = value`, both lowered, where the target may be a texel or a part of one. */
export function store(_lowering: Lowering, target: Node, value: Node, pos: Position): Node {
  return assign(target, value, pos);
}
