// Removes what WebGPU lacks and a shader can do without.
// Needs: legal IR.
// Guarantees: no debug output, and no sparse texture operation. Every texel of a WebGPU texture is resident.

import { Op } from "../../grammar/enums.generated.js";
import { Flow, type Inst, type Opcode } from "../../ir/instruction.js";
import { rewrite } from "../../ir/visit.js";
import { zeroOf } from "../../passes/draft/values.js";
import type { TranslationUnit } from "../unit.js";
import { hasInstruction } from "./queries.js";

const DEBUG_OUTPUT: ReadonlyMap<Opcode, string> = new Map([
  [Flow.Printf, "'printf'"],
  [Flow.DebugBreak, "'DebugBreak'"],
]);

/** The same operation, without the residency status. */
const WITHOUT_STATUS: ReadonlyMap<Opcode, Op> = new Map([
  [Op.ImageSparseSampleImplicitLod, Op.ImageSampleImplicitLod],
  [Op.ImageSparseSampleExplicitLod, Op.ImageSampleExplicitLod],
  [Op.ImageSparseSampleDrefImplicitLod, Op.ImageSampleDrefImplicitLod],
  [Op.ImageSparseSampleDrefExplicitLod, Op.ImageSampleDrefExplicitLod],
  [Op.ImageSparseFetch, Op.ImageFetch],
  [Op.ImageSparseGather, Op.ImageGather],
  [Op.ImageSparseDrefGather, Op.ImageDrefGather],
  [Op.ImageSparseRead, Op.ImageRead],
]);

export function dropOptional(unit: TranslationUnit): void {
  const isOptional = ({ op }: Inst): boolean =>
    WITHOUT_STATUS.has(op) || DEBUG_OUTPUT.has(op) || op === Op.ImageSparseTexelsResident;
  if (!hasInstruction(unit.module, isOptional)) return;
  const warned = new Set<number>();
  rewrite(unit.module, (inst, builder) => {
    const { op, type, args, literals, pos } = inst;
    if (op === Op.ImageSparseTexelsResident) return builder.constants.bool(true);
    const plain = WITHOUT_STATUS.get(op);
    if (plain !== undefined) {
      const [status, texel] = type.members;
      const value = builder.emit(plain, texel.type, args, literals);
      return builder.construct(type, [zeroOf(builder.constants, status.type), value]);
    }
    const feature = DEBUG_OUTPUT.get(op);
    if (feature === undefined) return inst;
    unit.moveTo(pos);
    // Inlining and unrolling make many instructions of one call.
    if (!warned.has(pos)) unit.ignore(feature);
    warned.add(pos);
    return null;
  });
}
