// Tells which values may differ between the invocations of one draw or workgroup. The others are uniform.
import { BuiltIn, Decoration, Op, StorageClass } from "../../grammar/enums.generated.js";
import { findDecoration, type Inst } from "../../ir/instruction.js";
import type { Module } from "../../ir/module.js";
import { isRepeatable } from "../../ir/opcodes.js";
import { rootOf } from "../../ir/visit.js";
import { resolve } from "../draft/draft.js";
import { isLocalPointer } from "../rebuild/survey.js";
import { isReadOnly } from "../simplify/memory.js";
import type { DependenceNode, Dependences } from "./dependences.js";

const UNIFORM_BUILT_INS: readonly unknown[] = [BuiltIn.WorkgroupId, BuiltIn.NumWorkgroups, BuiltIn.DrawIndex];

/** Whether a variable holds the same in every invocation. */
function isUniformVariable(variable: Inst): boolean {
  const { storage } = variable.type;
  if (storage === StorageClass.Input) {
    return UNIFORM_BUILT_INS.includes(findDecoration(variable, Decoration.BuiltIn)?.operands[0]);
  }
  return storage !== StorageClass.ShaderRecordBufferKHR && isReadOnly(variable);
}

/** Whether its result may differ between invocations although its operands do not. */
function isSourceOfDivergence(inst: Inst): boolean {
  if (inst.op === Op.Load) return !isLocalPointer(inst.args[0]) && !isUniformVariable(rootOf(inst.args[0]));
  if (inst.op === Op.Variable) return !isLocalPointer(inst) && !isUniformVariable(inst);
  return inst.type.op !== Op.TypeVoid && inst.callee === null && !isRepeatable(inst.op);
}

/** The values in the graph that may not be uniform. */
export function findDivergent(module: Module, dependences: Dependences): Set<DependenceNode> {
  const imported = module.functions.flatMap((func) => (func.exported ? func.params : []));
  const sources = [...module.globals, ...dependences.insts].filter(isSourceOfDivergence);
  return dependences.reachedFrom([...imported, ...sources]);
}

/** How many instructions `isPlainlyUniform` may look at. */
const MAX_EXAMINED = 32;

/** The quick answer for a value of an unfinished draft. It gives up at a phi or a local that is in memory. */
export function isPlainlyUniform(value: Inst): boolean {
  const pending = new Set([resolve(value)]);
  for (const inst of pending) {
    if (inst.op === Op.Variable && !isUniformVariable(inst)) return false;
    if (inst.home === null) continue;
    if (pending.size > MAX_EXAMINED || !(isRepeatable(inst.op) || inst.op === Op.Load)) return false;
    for (const arg of inst.args) pending.add(resolve(arg));
  }
  return true;
}
