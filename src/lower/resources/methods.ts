// Sends each method to what expands it.

import { Op } from "../../grammar/enums.generated.js";
import { MethodOp } from "../../tree/methods.js";
import type { Kind, Node, NodeOf } from "../../tree/nodes.js";
import { Family } from "../../tree/objects.js";
import { lowerStreamMethod } from "../entry/streams.js";
import type { Lowering } from "../lowering.js";
import { lowerByteLoad, lowerByteStore } from "./bytes.js";
import { lowerAppendOrConsume, stepCounter } from "./counters.js";
import { lowerCombine, lowerImageRead, lowerReinterpret, withCombinedTexture } from "./images.js";
import * as messages from "./messages.js";
import { lowerDimensions, lowerSamplePosition } from "./queries.js";

/** The node's operands are already lowered. */
export function lowerMethod(lowering: Lowering, checked: NodeOf<Kind.Method>): Node {
  const node = withCombinedTexture(checked);
  const { pos, operands } = node;
  if (node.type.object?.family === Family.Transient) {
    lowering.session.diagnostics.report(messages.incompleteAccess, pos, node.type.name);
    return node;
  }
  switch (node.data.op) {
    case MethodOp.Combine:
      return lowerCombine(lowering, node);
    case MethodOp.Reinterpret:
      return lowerReinterpret(lowering, node);
    case MethodOp.Sample:
    case MethodOp.Gather:
    case MethodOp.Load:
      return lowerImageRead(lowering, node);
    case MethodOp.SubpassLoad:
      lowering.requireStage("SubpassLoad", ["pixel"], operands[0].pos);
      return node;
    case MethodOp.Instruction:
      if (node.data.opcode === Op.ImageQueryLod) lowering.uses.derivatives = true;
      return node;
    case MethodOp.Dimensions:
      return lowerDimensions(lowering, node);
    case MethodOp.SamplePosition:
      return lowerSamplePosition(lowering, node);
    case MethodOp.IncrementCounter:
    case MethodOp.DecrementCounter:
      return stepCounter(lowering, operands[0], node.data.op === MethodOp.IncrementCounter, pos);
    case MethodOp.Append:
    case MethodOp.Consume:
      return lowerAppendOrConsume(lowering, node);
    case MethodOp.WordIndex:
      return lowering.wordIndex(operands[0], pos);
    case MethodOp.LoadBytes:
      return lowerByteLoad(lowering, node);
    case MethodOp.StoreBytes:
      return lowerByteStore(lowering, node);
    case MethodOp.Heap:
      return lowering.resources.heapElement(node.data.name, node.type, operands[0], pos);
    case MethodOp.StreamAppend:
    case MethodOp.RestartStrip:
      return lowerStreamMethod(lowering, node);
    default:
      return node;
  }
}
