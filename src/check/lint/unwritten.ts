// Warns of a read that no write can come before, and of an output that nothing writes. A write on any path counts, so
// code whose conditions make sure of the order is never warned of.

import { Modifier } from "../../base/modifier.js";
import { isLogical, Operator } from "../../base/operator.js";
import type { Position } from "../../base/position.js";
import { isPart, placeRoot } from "../../tree/categories.js";
import { type Func, Storage, type Variable } from "../../tree/declarations.js";
import { Kind, type Node } from "../../tree/nodes.js";
import { type Type, TypeKind } from "../../tree/types.js";
import type { Checker } from "../checker.js";
import * as messages from "./messages.js";

/** What may have been written of a variable, by its fields or its lanes. An array or matrix is not divided. */
class Written {
  isWhole = false;
  readonly parts = new Map<number, Written>();

  part(index: number): Written {
    const part = this.parts.get(index) ?? new Written();
    this.parts.set(index, part);
    return part;
  }
}

/** A part of a variable: the fields that lead to it, and the lanes if it is some of a vector's. */
interface Access {
  readonly variable: Variable;
  readonly fields: readonly number[];
  readonly lanes: readonly number[] | null;
  /** Whether a subscript has been applied, so that what follows it is not told apart. */
  readonly isIndexed: boolean;
}

const isOutOnly = ({ modifiers }: Variable): boolean => (modifiers & (Modifier.In | Modifier.Out)) === Modifier.Out;

function startsUnwritten(variable: Variable): boolean {
  const { storage, type } = variable;
  if (type.hasObjects || type.components === 0) return false;
  return storage === Storage.Local || (storage === Storage.Parameter && isOutOnly(variable));
}

/** Undefined for anything but a part of a variable that starts without a value. */
function accessOf(node: Node): Access | undefined {
  if (node.kind === Kind.Variable) {
    return startsUnwritten(node.data) ? { variable: node.data, fields: [], lanes: null, isIndexed: false } : undefined;
  }
  const whole = isPart(node) ? accessOf(node.operands[0]) : undefined;
  if (whole === undefined || whole.isIndexed) return whole;
  if (node.kind === Kind.Member) return { ...whole, fields: [...whole.fields, node.data] };
  if (node.kind === Kind.Swizzle && node.operands[0].type.kind === TypeKind.Vector) {
    return { ...whole, lanes: node.data.map((lane) => whole.lanes?.[lane] ?? lane) };
  }
  return { ...whole, isIndexed: true };
}

class WriteTracker {
  private readonly written = new Map<Variable, Written>();
  /** The outermost loop around the code, until the writes of its later iterations have been added. */
  private loop: Node | null = null;
  private isInLoop = false;

  /** `returnsOutputs` if the function's result is a stage's output. */
  constructor(
    private readonly checker: Checker,
    private readonly returnsOutputs: boolean,
  ) {}

  visit(node: Node): void {
    const { operands } = node;
    if (node.kind === Kind.Variable || isPart(node)) return this.read(node);
    switch (node.kind) {
      case Kind.Assign:
        this.visit(operands[1]);
        // Bits are often set one field at a time, each by a compound assignment that keeps the others.
        if (node.data !== Operator.None && node.data !== Operator.BitAnd) this.read(operands[0]);
        return this.write(operands[0]);
      case Kind.Binary:
        this.visit(operands[0]);
        if (isLogical(node.data)) this.enterBranch();
        return this.visit(operands[1]);
      case Kind.If:
      case Kind.Select:
      case Kind.Switch:
        this.visit(operands[0]);
        this.enterBranch();
        for (const arm of operands.slice(1)) this.visit(arm);
        return;
      case Kind.Loop:
        return this.visitLoop(node, node.data.testFirst);
      case Kind.Return:
        for (const value of operands) this.visitResult(value);
        return;
      default:
        for (let i = 0; i < operands.length; i++) if (!mayWrite(node, i)) this.visit(operands[i]);
        for (let i = 0; i < operands.length; i++) if (mayWrite(node, i)) this.write(operands[i]);
    }
  }

  private visitLoop(loop: Node, testFirst: boolean): void {
    const [condition, body, step] = loop.operands;
    const { isInLoop } = this;
    if (isInLoop) this.enterBranch();
    else this.loop = loop;
    this.isInLoop = true;
    for (const part of testFirst ? [condition, body, step] : [body, condition]) this.visit(part);
    this.isInLoop = isInLoop;
    if (!isInLoop) this.loop = null;
  }

  /** Code that a loop's first iteration may skip can read what the rest of the loop writes. */
  private enterBranch(): void {
    if (this.loop !== null) this.addWrites(this.loop);
    this.loop = null;
  }

  private addWrites(node: Node): void {
    for (const [i, operand] of node.operands.entries()) {
      const isAssigned = node.kind === Kind.Assign && i === 0 && node.data === Operator.None;
      const access = isAssigned || mayWrite(node, i) ? accessOf(operand) : undefined;
      if (access) this.add(access);
      else this.addWrites(operand);
    }
  }

  private visitResult(value: Node): void {
    if (this.returnsOutputs && value.kind === Kind.Variable && startsUnwritten(value.data)) {
      this.reportOutputs(value.data.name, value.type, this.written.get(value.data), value.pos, true);
      this.add({ variable: value.data, fields: [], lanes: null, isIndexed: false });
    } else this.visit(value);
  }

  private read(place: Node): void {
    const access = this.visitSubscripts(place);
    if (access === undefined || place.type.components === 0 || this.mayBeWritten(access)) return;
    this.checker.report(messages.uninitialized, placeRoot(place).pos, spell(access));
    this.add(access);
  }

  private write(place: Node): void {
    const access = this.visitSubscripts(place);
    if (access) this.add(access);
  }

  /** Visits what a place computes, and tells which part of a variable it is, if that may still lack a value. */
  private visitSubscripts(place: Node): Access | undefined {
    let node = place;
    for (; isPart(node); node = node.operands[0]) if (node.kind === Kind.Index) this.visit(node.operands[1]);
    if (node.kind !== Kind.Variable) this.visit(node);
    const isOpen = node.kind === Kind.Variable && startsUnwritten(node.data) && !this.written.get(node.data)?.isWhole;
    return isOpen ? accessOf(place) : undefined;
  }

  private add({ variable, fields, lanes }: Access): void {
    let written = this.written.get(variable) ?? new Written();
    this.written.set(variable, written);
    for (const field of fields) written = written.part(field);
    for (const part of lanes?.map((lane) => written.part(lane)) ?? [written]) part.isWhole = true;
  }

  /** A value with some parts written may be used for just those, so only one with none is a mistake. */
  private mayBeWritten({ variable, fields, lanes }: Access): boolean {
    let written = this.written.get(variable);
    for (const field of fields) if (!written?.isWhole) written = written?.parts.get(field);
    if (written === undefined) return false;
    return written.isWhole || lanes === null || lanes.some((lane) => written.parts.has(lane));
  }

  finish({ parameters }: Func): void {
    for (const parameter of parameters) {
      if (!startsUnwritten(parameter)) continue;
      this.reportOutputs(
        parameter.name,
        parameter.type,
        this.written.get(parameter),
        parameter.pos,
        this.returnsOutputs,
      );
    }
  }

  /** With `byField`, each field of a struct is an output of its own. */
  private reportOutputs(name: string, type: Type, written: Written | undefined, pos: Position, byField: boolean): void {
    if (written === undefined) {
      if (type.components > 0) this.checker.report(messages.unwrittenOutput, pos, name);
    } else if (byField && !written.isWhole) {
      for (const [i, field] of type.fields.entries()) {
        this.reportOutputs(field.isBase ? name : `${name}.${field.name}`, field.type, written.parts.get(i), pos, true);
      }
    }
  }
}

/** Whether a call may write its operand. Built-ins with effects are trusted to write every place that they take. */
function mayWrite(node: Node, operand: number): boolean {
  if (node.kind === Kind.Call) return (node.data.parameters[operand].modifiers & Modifier.Out) !== 0;
  return (node.kind === Kind.Intrinsic || node.kind === Kind.Method) && node.data.hasEffects;
}

function spell({ variable, fields, lanes }: Access): string {
  let { name, type } = variable;
  for (const index of fields) {
    const field = type.fields[index];
    if (!field.isBase) name += `.${field.name}`;
    type = field.type;
  }
  return lanes ? `${name}.${lanes.map((lane) => "xyzw"[lane]).join("")}` : name;
}

export function lintUnwritten(checker: Checker, func: Func, body: Node, isEntryPoint: boolean): void {
  const tracker = new WriteTracker(checker, isEntryPoint);
  tracker.visit(body);
  tracker.finish(func);
}
