// Removes phis of resources. Each resource travels as numbers instead: which variable it is, and its indices there.
// Where one is used it is made again as a choice between those variables, which the next walk turns into branches.
//
// Needs: a swept draft.
// Guarantees: a swept draft, in which a resource has a phi only if it may come from something other than a global.
import { mapList } from "../../base/lists.js";
import { remember } from "../../base/maps.js";
import { bitsOf, Scalar } from "../../base/scalar.js";
import { Op } from "../../grammar/enums.generated.js";
import { Flow, type Inst } from "../../ir/instruction.js";
import type { IrType } from "../../ir/types.js";
import { rootOf } from "../../ir/visit.js";
import type { Draft } from "../draft/draft.js";
import { isHandle } from "../draft/values.js";
import { sweep } from "../finish/liveness.js";
import { createPhi } from "../rebuild/join.js";

const isHandlePhi = (value: Inst): boolean => value.op === Op.Phi && isHandle(value.type);
const pointerOf = (handle: Inst): Inst => (handle.op === Op.Load ? handle.args[0] : handle);
const indicesOf = (handle: Inst): Inst[] =>
  pointerOf(handle).op === Op.AccessChain ? pointerOf(handle).args.slice(1) : [];

/** Takes a swept draft and leaves one. Tells whether it changed anything. */
export function numberHandles(draft: Draft): boolean {
  if (!draft.phiGroups.some((group) => group.phis.some((phi) => isHandlePhi(phi) && findOrigins(phi)))) return false;
  new HandleNumbering(draft).run();
  for (const inst of draft.insts.concat(
    draft.variables,
    draft.phiGroups.flatMap((group) => group.phis),
  )) {
    inst.liveLanes = 0;
    inst.uses = 0;
  }
  sweep(draft);
  return true;
}

class HandleNumbering {
  private readonly uint: IrType;
  /** For each handle, the number of its variable followed by `indexCount` indices. */
  private readonly codes = new Map<Inst, Inst[]>();
  private readonly origins = new Map<Inst, Inst[] | undefined>();
  private readonly numbers = new Map<Inst, number>();
  private indexCount = 0;

  constructor(private readonly draft: Draft) {
    this.uint = draft.types.scalar(Scalar.Uint);
  }

  run(): void {
    const { draft } = this;
    const phis = draft.phiGroups.flatMap((group) => group.phis.filter(isHandlePhi));
    for (const phi of phis) {
      for (const origin of this.originsOf(phi) ?? [])
        this.indexCount = Math.max(this.indexCount, indicesOf(origin).length);
    }
    for (const group of draft.phiGroups) {
      group.phis = group.phis.concat(
        group.phis.filter(isHandlePhi).flatMap((phi) => this.codePhis(phi, group.construct)),
      );
    }
    const old = draft.insts;
    draft.insts = [];
    for (const inst of old) this.visit(inst);
    for (const phi of phis) {
      for (const [i, part] of this.codeOf(phi).entries())
        part.args = mapList(phi.args, (value) => this.codeOf(value)[i]);
    }
  }

  private codePhis(phi: Inst, construct: Inst): Inst[] {
    const undefinedCode = this.codeOf(phi);
    const code = mapList(undefinedCode, (model) => createPhi(this.draft, construct, [], model));
    for (const part of code) part.home = phi.home;
    this.codes.set(phi, code);
    return code;
  }

  private visit(inst: Inst): void {
    const { draft } = this;
    if (inst.home === null || inst.op === Op.Nop) return;
    draft.block = inst.home;
    draft.pos = inst.pos;
    if (isHandle(inst.type)) this.encode(inst);
    if (inst.args.some(isHandlePhi))
      inst.args = mapList(inst.args, (arg) => (isHandlePhi(arg) ? this.decode(arg) : arg));
    draft.insts.push(inst);
  }

  private encode(handle: Inst): void {
    const { draft, uint } = this;
    if (handle.op === Op.Select) {
      const [condition, whenTrue, whenFalse] = handle.args;
      const other = this.codeOf(whenFalse);
      const code = this.codeOf(whenTrue).map((part, i) => draft.add(Op.Select, uint, [condition, part, other[i]]));
      this.codes.set(handle, code);
    } else if (rootOf(pointerOf(handle)).op === Op.Variable) {
      const cast = ({ type }: Inst): Op => (bitsOf(type.scalar) === 32 ? Op.Bitcast : Op.UConvert);
      const indices = indicesOf(handle).map((index) => draft.add(cast(index), uint, [index]));
      this.codes.set(handle, this.padded([this.numberOf(rootOf(pointerOf(handle)))].concat(indices)));
    }
  }

  private numberOf(variable: Inst): Inst {
    return this.draft.constants.uint(this.numbers.get(variable) ?? remember(this.numbers, variable, this.numbers.size));
  }

  private codeOf(handle: Inst): Inst[] {
    return this.codes.get(handle) ?? this.padded(handle.op === Op.Variable ? [this.numberOf(handle)] : []);
  }

  private padded(code: Inst[]): Inst[] {
    while (code.length <= this.indexCount) code.push(this.draft.constants.undef(this.uint));
    return code;
  }

  private decode(phi: Inst): Inst {
    const { draft } = this;
    const origins = this.originsOf(phi);
    if (origins === undefined) return phi;
    const [which, ...indices] = this.codeOf(phi);
    let chosen = draft.constants.undef(phi.type);
    for (const origin of origins) {
      const pointer = pointerOf(origin);
      const variable = rootOf(pointer);
      const path = [variable].concat(indices.slice(0, indicesOf(origin).length));
      if (path.length > 1) path[1] = draft.add(Flow.NonUniform, this.uint, [path[1]]);
      const element = path.length > 1 ? draft.add(Op.AccessChain, pointer.type, path) : variable;
      const handle = origin === pointer ? element : draft.add(Op.Load, origin.type, [element]);
      const isIt = draft.add(Op.IEqual, draft.types.scalar(Scalar.Bool), [which, this.numberOf(variable)]);
      chosen = chosen.op === Op.Undef ? handle : draft.add(Op.Select, phi.type, [isIt, handle, chosen]);
    }
    return chosen;
  }

  /** One handle from each variable that can reach the phi; undefined if something else can. */
  private originsOf(phi: Inst): Inst[] | undefined {
    if (!this.origins.has(phi)) this.origins.set(phi, findOrigins(phi));
    return this.origins.get(phi);
  }
}

function findOrigins(phi: Inst): Inst[] | undefined {
  const byVariable = new Map<Inst, Inst>();
  const seen = new Set([phi]);
  for (const handle of seen) {
    if (handle.op === Op.Phi || handle.op === Op.Select) {
      for (const arg of handle.args) if (arg.type.opaque) seen.add(arg);
    } else if (rootOf(pointerOf(handle)).op === Op.Variable) byVariable.set(rootOf(pointerOf(handle)), handle);
    else if (handle.op !== Op.Undef) return undefined;
  }
  return [...byVariable.values()];
}
