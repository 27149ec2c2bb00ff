// Builds the expression that a built-in function stands for. It folds as it goes, so one formula serves the checker,
// which gives it constants, and lowering, which gives it anything.

import { fit } from "../../base/arithmetic.js";
import { mapList, repeated } from "../../base/lists.js";
import { isComparison, Operator } from "../../base/operator.js";
import type { Position } from "../../base/position.js";
import { Scalar, type Value } from "../../base/scalar.js";
import { convertScalar, index } from "../build.js";
import { fold } from "../evaluate.js";
import { binary, constant, construct, intConstant, Kind, makeNode, type Node, sequence } from "../nodes.js";
import { scalarOrVector, scalarType, type Type, TypeKind, withScalar } from "../types.js";
import { foldPrimitive } from "./fold.js";
import { intrinsicCall } from "./table.js";

/** Each appends to `steps` the assignment of a temporary; `once` only if evaluating `node` again would not do. */
export interface Temporaries {
  /** Whether it would matter if `second` were evaluated before `first`. */
  orderMatters(first: Node, second: Node): boolean;
  hold(node: Node, steps: Node[], name?: string): Node;
  once(node: Node, steps: Node[], name?: string): Node;
}

/** A number stands for a scalar constant of the other operand's kind. */
type Operand = Node | number;

const EAGER = { lazy: false };

export class FormulaBuilder {
  readonly steps: Node[] = [];

  constructor(
    readonly pos: Position,
    private readonly temporaries: Temporaries | null,
  ) {}

  /** The whole expansion, whose value is `result`. */
  finish(result: Node): Node {
    return this.steps.length === 0 ? result : sequence([...this.steps, result], this.pos, result.type);
  }

  once(node: Node): Node {
    return this.temporaries?.once(node, this.steps) ?? node;
  }

  hold(node: Node, name?: string): Node {
    return this.temporaries?.hold(node, this.steps, name) ?? node;
  }

  /** `first`, evaluated now if it would matter that `second` is evaluated before it. */
  evaluatedBefore(first: Node, second: Node): Node {
    return this.temporaries?.orderMatters(first, second) ? this.hold(first) : first;
  }

  /** A scalar or vector. */
  constant(scalar: Scalar, ...values: Value[]): Node {
    return constant(
      scalarOrVector(scalar, values.length),
      mapList(values, (value) => fit(value, scalar)),
      this.pos,
    );
  }

  filled(type: Type, value: number): Node {
    return constant(type, repeated(fit(value, type.scalar), type.components), this.pos);
  }

  /** A primitive that gives its first operand's type. */
  apply(name: string, first: Node, ...others: Operand[]): Node {
    return this.call(name, first.type, first, ...others.map((other) => this.operand(other, first)));
  }

  call(name: string, type: Type, ...operands: Node[]): Node {
    return foldPrimitive(intrinsicCall(name, type, operands, this.pos));
  }

  operate(first: Node, op: Operator, second: Operand): Node {
    const right = this.operand(second, first);
    const shape = first.type.kind === TypeKind.Scalar ? right.type : first.type;
    const type = withScalar(shape, isComparison(op) ? Scalar.Bool : first.type.scalar);
    return fold(binary(op, type, first, right, this.pos));
  }

  /** Joins the terms from left to right. */
  chain(op: Operator, terms: readonly Node[]): Node {
    return terms.reduce((joined, term) => this.operate(joined, op, term));
  }

  not(node: Node): Node {
    return fold(makeNode(Kind.Unary, node.type, this.pos, [node], Operator.LogicalNot));
  }

  select(condition: Node, whenTrue: Node, whenFalse: Node): Node {
    return fold(makeNode(Kind.Select, whenTrue.type, this.pos, [condition, whenTrue, whenFalse], EAGER));
  }

  convert(node: Node, scalar: Scalar): Node {
    return convertScalar(node, scalar);
  }

  construct(type: Type, ...parts: Node[]): Node {
    return parts.length === 1 && parts[0].type === type ? parts[0] : fold(construct(type, parts, this.pos));
  }

  /** A vector's lane or a matrix's row. */
  at(node: Node, position: number): Node {
    return fold(index(node, intConstant(position, this.pos), this.pos));
  }

  /** A matrix's rows; anything else is its own one row. */
  rows(node: Node): Node[] {
    if (node.type.kind !== TypeKind.Matrix) return [node];
    const matrix = this.once(node);
    return Array.from({ length: node.type.rows }, (_, i) => this.at(matrix, i));
  }

  /** Every scalar in it, row by row. */
  components(node: Node): Node[] {
    if (node.type.components === 1) return [this.construct(scalarType(node.type.scalar), node)];
    return this.rows(this.once(node)).flatMap((row) =>
      Array.from({ length: node.type.columns }, (_, i) => this.at(row, i)),
    );
  }

  private operand(operand: Operand, other: Node): Node {
    return typeof operand === "number" ? this.constant(other.type.scalar, operand) : operand;
  }
}
