// Reads the arguments of a call to a method of an object, from left to right.

import { appended, NO_ITEMS } from "../../base/lists.js";
import { NO_POSITION, type Position } from "../../base/position.js";
import { isSigned, Scalar } from "../../base/scalar.js";
import { convertScalar } from "../../tree/build.js";
import { invoke, type Method } from "../../tree/methods.js";
import { Kind, type Node } from "../../tree/nodes.js";
import { type ObjectInfo, objectOf } from "../../tree/objects.js";
import { isNumeric, scalarOrVector, type Type, UINT } from "../../tree/types.js";
import { checkAssignable } from "../assignable.js";
import { type Checker, INVALID, isInvalid, type TemplateArgument } from "../checker.js";
import { convert } from "../conversions.js";
import { withPlacesLocatedFirst } from "../evaluation-order.js";
import * as core from "../messages.js";
import { concrete } from "../promotions.js";
import * as messages from "./messages.js";
import { methodSignatures } from "./signatures.js";

export class MethodCall {
  private next = 0;
  private failed = false;
  /** The arguments that it writes to. */
  private places: Node[] = NO_ITEMS;

  /** For a free function, `object` is INVALID. */
  constructor(
    readonly checker: Checker,
    readonly object: Node,
    readonly name: string,
    readonly templateArgs: readonly TemplateArgument[],
    readonly args: readonly Node[],
    readonly pos: Position,
  ) {}

  get info(): ObjectInfo {
    return objectOf(this.object.type);
  }

  /** How many arguments are not yet read. */
  get remaining(): number {
    return this.args.length - this.next;
  }

  /** Whether from `least` to `most` arguments remain. It reports if not. */
  expects(least: number, most = least): boolean {
    if (this.remaining >= least && this.remaining <= most) return true;
    return this.miscounted(least === most ? `${least + this.next}` : `${least + this.next} to ${most + this.next}`);
  }

  miscounted(wanted: string): false {
    const { name, pos } = this;
    const report = this.checker.report(messages.argumentCount, pos, name, wanted, this.args.length);
    for (const { result, parameters } of methodSignatures(this.object.type, name)) {
      report.note(NO_POSITION, `it is declared as '${result} ${name}(${parameters.join(", ")})'`);
    }
    return false;
  }

  /** The next argument as it is. */
  unconverted(): Node {
    return this.args[this.next++];
  }

  take(type: Type): Node {
    return this.note(convert(this.checker, this.unconverted(), type));
  }

  floats(count: number): Node {
    return this.take(scalarOrVector(Scalar.Float, count));
  }

  ints(count: number): Node {
    return this.take(scalarOrVector(Scalar.Int, count));
  }

  /** An index or address. */
  index(): Node {
    return this.note(toIndex(this.checker, this.unconverted(), 1));
  }

  /** A place that receives one number. */
  result(): Node {
    const place = this.unconverted();
    if (!checkAssignable(this.checker, place, place.pos)) return this.note(INVALID);
    this.places = appended(this.places, place);
    return isNumeric(place.type) && place.type.components === 1 ? place : this.reject(place, "a scalar to write to");
  }

  /** Appends a `result` to `operands` for each argument that remains. */
  results(operands: Node[]): Node[] {
    while (this.remaining > 0) operands.push(this.result());
    return operands;
  }

  reject(arg: Node, wanted: string): Node {
    return this.note(this.checker.fail(messages.badArgument, arg.pos, this.name, wanted, arg.type.name));
  }

  /** The call's node, unless an argument was wrong. */
  make(method: Method, type: Type, operands: readonly Node[], pos: Position = this.pos): Node {
    if (this.failed) return INVALID;
    const call = invoke(method, type, operands, pos);
    return this.places.length === 0 ? call : withPlacesLocatedFirst(this.checker, call, this.places);
  }

  private note(operand: Node): Node {
    if (isInvalid(operand)) this.failed = true;
    return operand;
  }
}

/** `count` 32-bit integers, which are signed only if the source's are. SPIR-V forbids a negative constant index. */
export function toIndex(checker: Checker, node: Node, count: number): Node {
  const given = concrete(node);
  const index = convert(checker, given, scalarOrVector(isSigned(given.type.scalar) ? Scalar.Int : Scalar.Uint, count));
  return index.kind === Kind.Constant && index.data[0] < 0 ? convertScalar(index, Scalar.Uint) : index;
}

/** Reports, and gives undefined, unless `arg` is a constant. `what` names it. */
export function constantUint(checker: Checker, arg: Node, what: string): number | undefined {
  const value = convert(checker, arg, UINT);
  if (value.kind === Kind.Constant) return Number(value.data[0]);
  if (!isInvalid(value)) checker.report(core.notConstant, arg.pos, what);
  return undefined;
}

/** For a method that every object of its family has. */
export const everyObject = (): boolean => true;
