// Barriers, and the functions through which the threads of a group agree on a condition.

import { BuiltIn, MemorySemantics } from "../grammar/enums.generated.js";
import type { Inst } from "../ir/instruction.js";
import type { FunctionBody } from "./body.js";
import { call, type ExpressionText } from "./text.js";

// No name from the source starts with an underscore, so these variables clash with nothing.
const SAME_FOR_GROUP = `(value: u32, thread: u32) -> u32 {
  if thread == 0u {
    _shared = value;
  }
  return workgroupUniformLoad(&_shared);
}

var<workgroup> _shared: u32;`;

const ANY_IN_GROUP = `(vote: bool, thread: u32) -> bool {
  if vote {
    atomicStore(&_votes, 1u);
  }
  workgroupBarrier();
  if thread == 0u {
    _outcome = atomicExchange(&_votes, 0u) != 0u;
  }
  return workgroupUniformLoad(&_outcome);
}

var<workgroup> _votes: atomic<u32>;
var<workgroup> _outcome: bool;`;

/** WGSL has no fence that does not also wait for the group. */
export function writeBarrier(body: FunctionBody, inst: Inst): void {
  if (body.io.stage !== "compute") body.unit.refuse("barriers outside compute shaders");
  const semantics = Number(inst.args[inst.args.length - 1].value);
  const storage = (semantics & MemorySemantics.UniformMemory) !== 0;
  if (storage) body.statement("storageBarrier();");
  if (semantics & MemorySemantics.ImageMemory && body.resources.readsStorageTextures)
    body.statement("textureBarrier();");
  if (semantics & MemorySemantics.WorkgroupMemory || !storage) body.statement("workgroupBarrier();");
}

/** A value that all threads have, in a form that WGSL can see to be uniform. */
export function sameForGroup(body: FunctionBody, value: ExpressionText, type: string): ExpressionText {
  const thread = body.io.builtIn(BuiltIn.LocalInvocationIndex);
  return call(type, call(body.unit.helper("same_for_group", SAME_FOR_GROUP), call("u32", value), thread));
}

/** It waits for the group, so it is evaluated at once. */
export function writeGroupVote(body: FunctionBody, inst: Inst): void {
  const flag = body.value(inst.args[1]);
  const thread = body.io.builtIn(BuiltIn.LocalInvocationIndex);
  body.namePinned();
  body.isPinned = false;
  body.define(inst, body.named(call(body.unit.helper("any_in_group", ANY_IN_GROUP), flag, thread), "any_active"));
}
