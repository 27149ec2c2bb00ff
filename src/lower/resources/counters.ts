// The hidden counters of structured buffers, and the methods that count.
import { remember } from "../../base/maps.js";
import { Operator } from "../../base/operator.js";
import type { Position } from "../../base/position.js";
import { convertScalar, index, withSetup } from "../../tree/build.js";
import { NO_TRAITS, Storage, traitsWith, Variable } from "../../tree/declarations.js";
import { intrinsicCall } from "../../tree/intrinsics/table.js";
import { invoke, MethodOp, makeMethod } from "../../tree/methods.js";
import { assign, binary, intConstant, Kind, type Node, type NodeOf } from "../../tree/nodes.js";
import { bufferData, Family, internObject, PLAIN_OBJECT, wrapperBlock } from "../../tree/objects.js";
import { INT, innermost, type Type, TypeKind, UINT } from "../../tree/types.js";
import type { Lowering } from "../lowering.js";

const COUNTER_OF = makeMethod(MethodOp.CounterOf, "counter of");

export class Counters {
  private readonly counters = new Map<Variable, Variable>();
  /** The types of the buffers that are counted through a local, parameter or result. */
  private readonly passedTypes = new Set<Type>();

  constructor(private readonly lowering: Lowering) {}

  existing(buffer: Variable): Variable | undefined {
    return this.counters.get(buffer);
  }

  /** The count of a lowered buffer, as a place. */
  countOf(buffer: Node, pos: Position): Node {
    const global = this.lowering.resources.noteConsumed(buffer);
    if (!global) this.passedTypes.add(buffer.type);
    const counter = global && this.lowering.use(this.counterOf(global), pos);
    if (counter && buffer.kind === Kind.Variable) return bufferData(counter, pos);
    return bufferData(invoke(COUNTER_OF, this.counterType(buffer.type), [buffer], pos), pos);
  }

  /** Gives a counter to every global that may be the buffer behind a local, parameter or result that is counted. */
  addToEscapingBuffers(): void {
    if (this.passedTypes.size === 0) return;
    for (const [buffer, bodies] of this.lowering.resources.escapingUses) {
      if (!this.passedTypes.has(innermost(buffer.type))) continue;
      for (const uses of bodies) uses.variables.add(this.counterOf(buffer));
    }
  }

  counterOf(buffer: Variable): Variable {
    const known = this.counters.get(buffer);
    if (known) return known;
    const traits = traitsWith(NO_TRAITS, { modifiers: buffer.traits.modifiers });
    const counter = new Variable(
      `${buffer.name}@count`,
      this.counterType(buffer.type),
      Storage.Resource,
      buffer.pos,
      traits,
    );
    counter.counterOf = buffer;
    if (buffer.heap) this.lowering.add(counter).heap = "counter";
    return remember(this.counters, buffer, counter);
  }

  private counterType(buffer: Type): Type {
    const { types, session } = this.lowering;
    if (buffer.kind === TypeKind.Array)
      return types.array(this.counterType(buffer.element), buffer.length, buffer.specialized);
    const element = session.settings.dialect.resources.signedCounters ? INT : UINT;
    const block = wrapperBlock("@count", element);
    return internObject(types, {
      ...PLAIN_OBJECT,
      family: Family.Counter,
      name: "Counter",
      element,
      block,
      writable: true,
    });
  }
}

/** Gives the count before it goes up by one, or after it goes down. */
export function stepCounter(lowering: Lowering, buffer: Node, isUp: boolean, pos: Position): Node {
  const count = lowering.resources.counters.countOf(buffer, pos);
  const { type } = count;
  // A signed counter goes down by subtracting 1, and an unsigned one by adding -1.
  const subtracts = !isUp && type === INT;
  const amount = convertScalar(intConstant(isUp || subtracts ? 1 : -1, pos), type.scalar);
  const before = intrinsicCall(subtracts ? "@AtomicSub" : "@AtomicAdd", type, [count, amount], pos);
  const minusOne = subtracts ? intConstant(-1, pos) : amount;
  return convertScalar(isUp ? before : binary(Operator.Add, type, before, minusOne, pos), UINT.scalar);
}

export function lowerAppendOrConsume(lowering: Lowering, node: NodeOf<Kind.Method>): Node {
  const { pos, operands } = node;
  const steps: Node[] = [];
  const buffer = lowering.stablePlace(operands[0], steps);
  const isAppend = node.data.op === MethodOp.Append;
  const element = index(bufferData(buffer, pos), stepCounter(lowering, buffer, isAppend, pos), pos);
  return withSetup(steps, isAppend ? assign(element, operands[1], pos) : element);
}
