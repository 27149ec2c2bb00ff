// Expressions without side effects: `{ text, value(frame), bound }`, where `bound` limits a float's size.

import { times } from "./dice.js";
import { COMPARISONS, OPERATIONS, SHORT_CIRCUITS } from "./operations.js";
import { stepInto, variablePlace } from "./places.js";
import { anyResource, TABLE_LENGTH } from "./resources.js";
import {
  BOOL,
  FLOAT,
  FLOAT_BOUND,
  hasBitFields,
  INT,
  matrix,
  narrowed,
  SCALARS,
  scalarOf,
  UINT,
  vector,
  WRAP,
  withScalar,
  zip,
} from "./types.js";

export const INPUT_COUNT = 8;
/** Products and sums of operands this large still fit a float's 24 bits. */
const OPERAND_BOUND = 1024;
const EDGE_INTEGERS = [0, 1, -1, 2, 31, 32, 255, 65536, 0x7fffffff, -0x7fffffff];

const dot = (a, b) => a.reduce((total, part, i) => total + part * b[i], 0);
const transpose = (rows) => rows[0].map((_, column) => rows.map((row) => row[column]));

function combined(text, operands, apply, bound = Math.max(...operands.map((operand) => operand.bound))) {
  return { text, value: (frame) => apply(...operands.map(({ value }) => value(frame))), bound };
}

const listed = (operands) => operands.map(({ text }) => text).join(", ");

function bounded(expression, type, bound) {
  if (type.scalar !== "float" || expression.bound <= bound) return expression;
  const clamp = (value) => zip((part) => Math.min(Math.max(part, -bound), bound), value);
  return combined(`clamp(${expression.text}, -${bound}.0f, ${bound}.0f)`, [expression], clamp, bound);
}

export class Expressions {
  /** `scope` has the `variables` and pure `functions` that are visible. */
  constructor(dice, scope) {
    this.dice = dice;
    this.scope = scope;
  }

  /** A value fit to be kept in a variable. */
  stored(type, depth = 3) {
    return bounded(this.of(type, depth), type, FLOAT_BOUND);
  }

  /** A value or an initializer list. */
  initializer(type) {
    const whole = type.scalar ? this.stored(type, 2) : this.dice.chance(60) && this.read(type, 1);
    if (whole) return whole;
    const parts = type.parts.map((part) => (part.scalar ? this.stored(part, 1) : this.initializer(part)));
    return combined(`{ ${listed(parts)} }`, parts, (...values) => values.map((value, i) => narrowed(type, i, value)));
  }

  of(type, depth) {
    if (!type.scalar) return this.read(type, depth) ?? this.filled(type);
    const makers = depth <= 0 ? [this.read, this.read, this.input] : MAKERS;
    const made =
      this.dice.pick(makers).call(this, type, depth - 1) ?? this.read(type, Math.min(depth, 0)) ?? this.literal(type);
    return bounded(made, type, OPERAND_BOUND);
  }

  place(variable, depth, isDone) {
    let place = variablePlace(variable);
    while (place.type.parts && ((variable.neverWhole && place.text === variable.name) || !isDone(place.type))) {
      place = stepInto(place, this.dice, () => this.of(UINT, depth - 1));
    }
    return place;
  }

  read(type, depth) {
    for (let tries = depth < -2 ? 0 : 8; tries > 0 && this.scope.variables.length > 0; tries--) {
      const variable = this.dice.pick(this.scope.variables);
      if (type.scalar && variable.type.scalar && variable.type.scalar !== type.scalar) continue;
      const place = this.place(variable, depth, (found) => found === type);
      if (place.type === type)
        return { text: place.text, value: (frame) => place.locate(frame).get(), bound: FLOAT_BOUND };
    }
    return undefined;
  }

  filled(type) {
    // A cast to a struct of bit-fields fills its word, not each field.
    const fill = hasBitFields(type) ? 0 : this.dice.below(2);
    const spread = (part) => part.parts?.map(spread) ?? fill;
    return { text: `((${type.name})${fill})`, value: () => spread(type), bound: 1 };
  }

  literal(type) {
    if (type.parts)
      return this.assembled(
        type,
        type.parts.map((part) => this.literal(part)),
      );
    const isEdge = type !== FLOAT && this.dice.chance(25);
    const number = WRAP[type.name](
      isEdge ? this.dice.pick(EDGE_INTEGERS) : this.dice.below(9) - (type === UINT ? 0 : 3),
    );
    const text = { int: `int(${number})`, uint: `${number}u`, float: `(${number}.0f)`, bool: String(number === 1) }[
      type.name
    ];
    return { text, value: () => number, bound: 8 };
  }

  resource(depth) {
    return anyResource(this.dice, () => this.of(UINT, depth - 1), !this.scope.isInitializer);
  }

  input(type, depth) {
    if (type.parts || this.dice.chance(30)) return undefined;
    if (depth >= -1 && this.dice.chance(25)) {
      const [{ text, value }, at] = [this.resource(depth), this.dice.below(TABLE_LENGTH)];
      return this.converted(
        { text: `${text}[${at}]`, value: (frame) => frame.tables[value(frame)][at], bound: 0 },
        INT,
        type,
      );
    }
    const at = this.dice.below(INPUT_COUNT);
    return this.converted({ text: `In[${at}]`, value: (frame) => frame.inputs[at], bound: 0 }, INT, type);
  }

  assembled(type, parts) {
    return combined(`${type.name}(${listed(parts)})`, parts, (...values) => values);
  }

  construct(type, depth) {
    if (!type.parts) return undefined;
    if (this.dice.chance(70))
      return this.assembled(
        type,
        type.parts.map((part) => this.of(part, depth - 1)),
      );
    const part = this.of(scalarOf(type), depth);
    const spread = (shape, value) => shape.parts?.map((inner) => spread(inner, value)) ?? value;
    return combined(`((${type.name})${part.text})`, [part], (value) => spread(type, value));
  }

  conversion(type, depth) {
    const from = withScalar(type, this.dice.pick(SCALARS));
    return this.converted(this.of(from, depth), from, type);
  }

  converted(operand, from, type) {
    if (from === type) return operand;
    const masks = type.scalar === "float" && from.scalar !== "bool";
    // A negative float has no defined uint.
    const viaInt = from.scalar === "float" && type.scalar === "uint" ? `(${withScalar(type, INT).name})` : "";
    const text = `((${type.name})${viaInt}${masks ? `(${operand.text} & 31)` : operand.text})`;
    return combined(text, [operand], (value) => zip((part) => WRAP[type.scalar](masks ? part & 31 : part), value), 31);
  }

  applied(operation, type, operands) {
    const apply = (...values) => zip((...parts) => WRAP[type.scalar](operation.apply(...parts)), ...values);
    const bound = operation.bound?.(...operands.map((operand) => operand.bound)) ?? 0;
    return combined(operation.text(...operands.map(({ text }) => text)), operands, apply, bound);
  }

  operation(type, depth) {
    const operation = this.dice.pick(OPERATIONS[type.scalar]);
    if (type.kind === "matrix" && !operation.symbol) return undefined;
    const mayBeScalar = (i) => i === 1 && operation.symbol && this.dice.chance(25);
    const operands = times(operation.apply.length, (i) => this.of(mayBeScalar(i) ? scalarOf(type) : type, depth));
    if (operands.length === 2 && this.dice.chance(6)) operands[1] = operands[0];
    return this.applied(operation, type, operands);
  }

  test(type, depth) {
    if (type.scalar !== "bool") return this.operation(type, depth);
    if (type === BOOL && this.dice.chance(25)) {
      return this.applied(this.dice.pick(SHORT_CIRCUITS), type, [this.of(BOOL, depth), this.of(BOOL, depth)]);
    }
    const compared = withScalar(type, this.dice.pick([INT, UINT, FLOAT]));
    return this.applied(this.dice.pick(COMPARISONS), type, [this.of(compared, depth), this.of(compared, depth)]);
  }

  choice(type, depth) {
    const perLane = type.kind === "vector" && this.dice.chance(50);
    const operands = [
      this.test(perLane ? withScalar(type, BOOL) : BOOL, depth),
      this.of(type, depth),
      this.of(type, depth),
    ];
    const [condition, then, otherwise] = operands.map(({ text }) => text);
    const text = perLane ? `select(${listed(operands)})` : `(${condition} ? ${then} : ${otherwise})`;
    return combined(text, operands, (...values) => zip((c, a, b) => (c ? a : b), ...values));
  }

  swizzle(type, depth) {
    if (type.kind === "matrix") return undefined;
    const size = 2 + this.dice.below(3);
    const operand = this.of(vector(scalarOf(type), size), depth);
    const lanes = times(type.parts?.length ?? 1, () => this.dice.below(size));
    const text = `${operand.text}.${lanes.map((lane) => "xyzw"[lane]).join("")}`;
    return combined(text, [operand], (value) => (type.parts ? lanes.map((lane) => value[lane]) : value[lanes[0]]));
  }

  /** What mixes components: `any`, `all`, `dot`, `mul` and `transpose`. */
  reduction(type, depth) {
    const size = 2 + this.dice.below(3);
    const of = (name, types, apply) => {
      const operands = types.map((each) => this.of(each, depth));
      const bound = operands.reduce((product, operand) => product * operand.bound, size);
      return combined(`${name}(${listed(operands)})`, operands, apply, bound);
    };
    if (type === BOOL) {
      const [name, method] = this.dice.pick([
        ["any", "some"],
        ["all", "every"],
      ]);
      return of(name, [vector(BOOL, size)], (lanes) => Number(lanes[method](Boolean)));
    }
    if (type.scalar !== "float") return undefined;
    const column = vector(FLOAT, size);
    if (type === FLOAT) return of("dot", [column, column], dot);
    const rows = type.parts.length;
    const rowTimes = (row, right) => transpose(right).map((each) => dot(row, each));
    if (type.kind === "vector") {
      if (this.dice.chance(50)) return of("mul", [column, matrix(FLOAT, size, rows)], rowTimes);
      return of("mul", [matrix(FLOAT, rows, size), column], (left, right) => left.map((row) => dot(row, right)));
    }
    const columns = type.parts[0].parts.length;
    if (this.dice.chance(40)) return of("transpose", [matrix(FLOAT, columns, rows)], transpose);
    const factors = [matrix(FLOAT, rows, size), matrix(FLOAT, size, columns)];
    return of("mul", factors, (left, right) => left.map((row) => rowTimes(row, right)));
  }

  call(type, depth) {
    const callee = this.scope.functions.find((each) => each.pure && each.result === type && this.dice.chance(70));
    if (!callee) return undefined;
    const operands = callee.parameters.map((parameter) => this.stored(parameter.type, depth - 1));
    const value = (frame) =>
      callee.run(
        frame,
        operands.map((operand) => operand.value(frame)),
      ).result;
    return { text: `${callee.name}(${listed(operands)})`, value, bound: FLOAT_BOUND };
  }
}

const MAKERS =
  "read read literal input construct conversion operation operation test test choice swizzle reduction call"
    .split(" ")
    .map((name) => Expressions.prototype[name]);
