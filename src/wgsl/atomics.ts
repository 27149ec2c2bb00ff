// Atomic operations and barriers. What WGSL has no function for is a loop around its weak compare-and-exchange.
import { bitsOf, Scalar } from "../base/scalar.js";
import { MemorySemantics, Op } from "../grammar/enums.generated.js";
import type { Inst, Opcode } from "../ir/instruction.js";
import type { Body } from "./body.js";
import { reinterpret } from "./conversions.js";
import { placeOf } from "./memory.js";
import { atomicScalarOf } from "./shapes.js";
import { binary, call, type Expression, member, path, unary } from "./text.js";

/** The function, and the kind of scalar that the operation treats its operands as, if that matters. */
const ATOMICS: ReadonlyMap<Opcode, readonly [name: string, scalar?: Scalar]> = new Map([
  [Op.AtomicExchange, ["Exchange"]],
  [Op.AtomicIAdd, ["Add"]],
  [Op.AtomicISub, ["Sub"]],
  [Op.AtomicAnd, ["And"]],
  [Op.AtomicOr, ["Or"]],
  [Op.AtomicXor, ["Xor"]],
  [Op.AtomicSMin, ["Min", Scalar.Int]],
  [Op.AtomicSMax, ["Max", Scalar.Int]],
  [Op.AtomicUMin, ["Min", Scalar.Uint]],
  [Op.AtomicUMax, ["Max", Scalar.Uint]],
  [Op.AtomicFAddEXT, ["Add", Scalar.Float]],
  [Op.AtomicFMinEXT, ["Min", Scalar.Float]],
  [Op.AtomicFMaxEXT, ["Max", Scalar.Float]],
]);

export function writeAtomic(body: Body, inst: Inst): void {
  const { unit } = body;
  if (bitsOf(inst.type.scalar) !== 32) unit.refuse(`${bitsOf(inst.type.scalar)}-bit atomics`);
  if (body.io.stage === "vertex") unit.refuse("atomics in vertex shaders");
  const pointer = unary("&", placeOf(body, inst.args[0]).at);
  const old = inst.op === Op.AtomicCompareExchange ? compareExchange(body, inst, pointer) : modify(body, inst, pointer);
  if (old === undefined) return;
  body.isPinned = false;
  body.define(inst, reinterpret(unit, old, atomicScalarOf(inst.type), inst.type.scalar, 1));
}

/** An operand as the given scalar. A constant float might have bits that WGSL will not fold. */
function operand(body: Body, value: Inst, scalar: Scalar): Expression {
  if (value.type.scalar !== Scalar.Float) return body.valueAs(value, scalar);
  return reinterpret(body.unit, body.named(body.value(value)), Scalar.Float, scalar, 1);
}

/** Gives the old value, if it is used. */
function modify(body: Body, inst: Inst, pointer: Expression): Expression | undefined {
  const held = atomicScalarOf(inst.type);
  const [name, scalar = held] = ATOMICS.get(inst.op) ?? body.unit.refuse("such atomic operation");
  if (scalar === held) {
    const operation = call(`atomic${name}`, pointer, operand(body, inst.args[3], held));
    body.settle();
    if (inst.uses > 0) return body.named(operation, "original");
    body.statement(`${operation.text};`);
    return undefined;
  }
  const value = body.named(operand(body, inst.args[3], scalar));
  const old = path(body.unit.names.unique("original"));
  const current = reinterpret(body.unit, old, held, scalar, 1);
  const combined = name === "Add" ? binary(current, "+", value) : call(name.toLowerCase(), current, value);
  body.statement(`var ${old.text} = ${call("atomicLoad", pointer).text};`);
  retry(body, pointer, old, old, reinterpret(body.unit, combined, scalar, held, 1));
  return inst.uses > 0 ? old : undefined;
}

function compareExchange(body: Body, inst: Inst, pointer: Expression): Expression | undefined {
  const held = atomicScalarOf(inst.type);
  const value = body.named(operand(body, inst.args[4], held));
  const expected = body.named(operand(body, inst.args[5], held), "expected");
  const old = path(body.unit.names.unique("original"));
  body.statement(`var ${old.text} = ${expected.text};`);
  retry(body, pointer, old, expected, value);
  return inst.uses > 0 ? old : undefined;
}

/** Tries until the exchange is made or, unless `expected` is `old` itself, until it fails for a true difference. */
function retry(body: Body, pointer: Expression, old: Expression, expected: Expression, value: Expression): void {
  const lines = body.nested(() => {
    const attempt = body.named(call("atomicCompareExchangeWeak", pointer, expected, value), "attempt");
    const exchanged = member(attempt, "exchanged");
    const done = expected === old ? exchanged : binary(exchanged, "||", binary(old, "!=", expected));
    body.lines.push(`${old.text} = ${attempt.text}.old_value;`, body.compound(`if ${done.text}`, ["break;"]));
  });
  body.statement(body.compound("loop", lines));
}

/** WGSL has no fence that does not also wait for the group. */
export function writeBarrier(body: Body, inst: Inst): void {
  if (body.io.stage !== "compute") body.unit.refuse("barriers outside compute shaders");
  const semantics = Number(inst.args[inst.args.length - 1].value);
  const storage = (semantics & MemorySemantics.UniformMemory) !== 0;
  if (storage) body.statement("storageBarrier();");
  if (semantics & MemorySemantics.ImageMemory && body.resources.readsStorageTextures)
    body.statement("textureBarrier();");
  if (semantics & MemorySemantics.WorkgroupMemory || !storage) body.statement("workgroupBarrier();");
}
