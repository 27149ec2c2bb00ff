// Statements: `{ text(), run(frame), blocks }`. `run` gives "break", "continue" or "return" if it leaves early.

import { times } from "./dice.js";
import { Expressions } from "./expressions.js";
import { OPERATIONS } from "./operations.js";
import { update } from "./places.js";
import { FIRST_CHOSEN, indexBelow } from "./resources.js";
import { BOOL, INT, leaves, UINT, WRAP, zero } from "./types.js";

export const OUTPUT_COUNT = 4;

export const blockText = (block) =>
  `{\n${block.map((statement) => `${statement.text().replace(/^/gm, "  ")}\n`).join("")}}`;

export function runBlock(block, frame) {
  for (const statement of block) {
    const jump = statement.run(frame);
    if (jump) return jump;
  }
  return undefined;
}

const simple = (text, run) => ({ text: () => text, run: (frame) => void run(frame), blocks: [] });
const jump = (word) => ({ text: () => `${word};`, run: () => word, blocks: [] });

export class Statements {
  /** `scope` has `variables`, `functions`, the `result` type, whether it is `pure`, and the `jumps` that it allows. */
  constructor(program, scope) {
    this.program = program;
    this.dice = program.dice;
    this.scope = scope;
    this.expressions = new Expressions(this.dice, scope);
  }

  nested(changes = {}) {
    return new Statements(this.program, { ...this.scope, variables: [...this.scope.variables], ...changes });
  }

  block(depth, count = 1 + this.dice.below(3)) {
    const makers = depth > 0 ? [...FLAT, ...NESTING] : FLAT;
    return times(count, () => this[this.dice.pick(makers)](depth - 1) ?? this.declare());
  }

  declare(_depth = 0, type = this.program.anyType()) {
    const { text, value } = this.expressions.initializer(type);
    const name = this.addVariable(type);
    return {
      ...simple(`${type.name} ${name} = ${text};`, (frame) => frame.locals.set(name, value(frame))),
      declares: name,
    };
  }

  addVariable(type, readOnly = false) {
    const name = this.program.newName("v");
    this.scope.variables.push({ name, type, readOnly });
    return name;
  }

  writable() {
    return this.scope.variables.filter(({ readOnly, global }) => !readOnly && !(global && this.scope.pure));
  }

  assign() {
    const variable = this.dice.pick(this.writable());
    if (!variable) return undefined;
    const place = this.expressions.place(variable, 2, () => this.dice.chance(40));
    const { text, value } = this.expressions.stored(place.type);
    const operation = /int/.test(place.type.scalar) && this.dice.pick(OPERATIONS[place.type.scalar]);
    if (!operation?.symbol) return simple(`${place.text} = ${text};`, (frame) => place.locate(frame).set(value(frame)));
    const wrap = WRAP[place.type.scalar];
    if (this.dice.chance(20))
      return simple(`${place.text}++;`, (frame) => update(place.locate(frame), (a) => wrap(a + 1), 0));
    const apply = (a, b) => wrap(operation.apply(a, b));
    return simple(`${place.text} ${operation.symbol}= ${text};`, (frame) =>
      update(place.locate(frame), apply, value(frame)),
    );
  }

  assignResource() {
    if (this.scope.pure) return undefined;
    const at = indexBelow(FIRST_CHOSEN.length, this.dice, () => this.expressions.of(UINT, 0));
    const { text, value } = this.expressions.resource(1);
    return simple(`Chosen[${at.text}] = ${text};`, (frame) => frame.chosen.splice(at.value(frame), 1, value(frame)));
  }

  /** Mixes some of a variable's components into an output. */
  observe(_depth, variable = this.dice.pick(this.scope.variables)) {
    if (this.scope.pure) return undefined;
    const all = leaves(variable.type, variable.text ?? variable.name);
    const chosen = all.filter(() => this.dice.chance(400 / all.length - 15)).concat([this.dice.pick(all)]);
    const at = this.dice.below(OUTPUT_COUNT);
    const terms = chosen.map(({ text }, i) => ` + (uint)(int)${text} * ${2 * i + 1}u`);
    return simple(`Out[${at}] = Out[${at}] * 31u${terms.join("")};`, (frame) => {
      const whole = (variable.global ? frame.globals : frame.locals).get(variable.name);
      const parts = chosen.map(({ path }, i) =>
        Math.imul(
          path.reduce((value, index) => value[index], whole),
          2 * i + 1,
        ),
      );
      frame.outputs[at] = parts.reduce((total, part) => total + part, Math.imul(frame.outputs[at], 31)) >>> 0;
    });
  }

  call() {
    const callee = this.dice.pick(this.scope.functions.filter(({ pure }) => pure || !this.scope.pure));
    if (!callee) return undefined;
    const free = this.writable().filter(({ global }) => !global);
    const before = [];
    const operands = callee.parameters.map(({ type, direction }) => {
      if (direction === "in") return this.expressions.stored(type, 1);
      // No variable is passed twice, since the order of copying out is not defined.
      while (free.length > 0) {
        const place = this.expressions.place(
          free.splice(this.dice.below(free.length), 1)[0],
          0,
          (found) => found === type,
        );
        if (place.type === type && !place.text.includes("%")) return place;
      }
      before.push(this.declare(0, type));
      return this.expressions.place(this.scope.variables.at(-1), 0, () => true);
    });
    const name = callee.result && this.addVariable(callee.result);
    const text = `${name ? `${callee.result.name} ${name} = ` : ""}${callee.name}(${operands.map((each) => each.text).join(", ")});`;
    const call = simple([...before.map((each) => each.text()), text].join("\n"), (frame) => {
      runBlock(before, frame);
      const { result, locals } = callee.run(
        frame,
        operands.map((each) => each.locate?.(frame).get() ?? each.value(frame)),
      );
      for (const [i, operand] of operands.entries()) operand.locate?.(frame).set(locals.get(callee.parameters[i].name));
      frame.locals.set(name, result);
    });
    return { ...call, declares: [name, ...before.map(({ declares }) => declares)].filter(Boolean).join("|") };
  }

  leave() {
    const { result } = this.scope;
    if (!result) return jump("return");
    const { text, value } = this.expressions.stored(result, 2);
    const run = (frame) => {
      frame.result = value(frame);
      return "return";
    };
    return { text: () => `return ${text};`, run, blocks: [] };
  }

  /** A block that may end in a jump. */
  branch(depth, jumpChance) {
    const inner = this.nested();
    const block = inner.block(depth, this.dice.below(3));
    if (!this.dice.chance(jumpChance)) return block;
    const word = this.dice.pick([...this.scope.jumps, ...this.scope.jumps, "return"]);
    return [...block, word === "return" ? inner.leave() : jump(word)];
  }

  if(depth) {
    const condition = this.expressions.test(BOOL, 1);
    const blocks = [this.branch(depth, 40), this.dice.chance(50) ? this.branch(depth, 15) : []];
    const hint = this.dice.pick(["", "", "", "[branch] ", "[flatten] "]);
    const text = () =>
      `${hint}if (${condition.text}) ${blockText(blocks[0])}${blocks[1].length ? ` else ${blockText(blocks[1])}` : ""}`;
    return { text, run: (frame) => runBlock(blocks[condition.value(frame) ? 0 : 1], frame), blocks };
  }

  loop(depth) {
    const count = this.dice.below(5);
    const varying = this.dice.chance(40) && this.expressions.of(INT, 0);
    const limit = varying ? { text: `(${varying.text} & 3)`, value: (frame) => varying.value(frame) & 3 } : undefined;
    const end = limit?.text ?? count;
    const inner = this.nested({ jumps: ["break", "continue"] });
    const counter = inner.addVariable(INT, true);
    const body = inner.block(depth);
    if (this.dice.chance(8)) body.push(jump(this.dice.pick(["break", "continue"])));
    const form = this.dice.pick(["for", "for", "while", "endless", "do"]);
    const hint = this.dice.pick(["", "[loop] ", limit ? "" : "[unroll] ", limit ? "" : "[unroll] "]);
    const text = () =>
      ({
        for: `${hint}for (int ${counter} = 0; ${counter} < ${end}; ++${counter}) ${blockText(body)}`,
        while: `int ${counter} = -1;\n${hint}while (++${counter} < ${end}) ${blockText(body)}`,
        endless: `for (int ${counter} = 0; ; ${counter}++) {\n  if (${counter} >= ${end}) break;${blockText(body).slice(1)}`,
        do: `int ${counter} = 0;\n${hint}do ${blockText(body)} while (++${counter} < ${end});`,
      })[form];
    const run = (frame) => {
      for (let i = 0; (form === "do" && i === 0) || i < (limit?.value(frame) ?? count); i++) {
        frame.locals.set(counter, i);
        const left = runBlock(body, frame);
        if (left === "return") return left;
        if (left === "break") break;
      }
      return undefined;
    };
    return { text, run, blocks: [body] };
  }

  switch(depth) {
    const selector = this.expressions.of(UINT, 1);
    const unused = [0, 1, 2, 3, "default"];
    const inner = this.nested({ jumps: ["break", ...this.scope.jumps] });
    const labels = times(1 + this.dice.below(4), () => unused.splice(this.dice.below(unused.length), 1)[0]);
    const blocks = labels.map(() => inner.branch(depth, 30));
    const breaks = labels.map((_, i) => i === labels.length - 1 || this.dice.chance(70));
    const arm = (label, i) =>
      `${label === "default" ? "" : "case "}${label}: ${blockText(blocks[i])}${breaks[i] ? " break;" : ""}\n`;
    const run = (frame) => {
      const value = selector.value(frame) % 4;
      const first = labels.indexOf(labels.includes(value) ? value : "default");
      for (let i = first; first >= 0 && i < labels.length; i++) {
        const left = runBlock(blocks[i], frame);
        if (left || breaks[i]) return left === "break" ? undefined : left;
      }
      return undefined;
    };
    return { text: () => `switch (${selector.text} % 4u) {\n${labels.map(arm).join("")}}`, run, blocks };
  }

  /** An `out` parameter gets a value before anything reads it. */
  reset({ name, type }) {
    return { ...simple(`${name} = (${type.name})0;`, (frame) => frame.locals.set(name, zero(type))), essential: true };
  }
}

const FLAT = ["declare", "assign", "assign", "assign", "assign", "assignResource", "observe", "call"];
const NESTING = ["if", "if", "if", "loop", "loop", "switch"];
