// One pass through one file's tokens.
import type { Position } from "../base/position.js";
import type { Header } from "./header-cache.js";
import { kindOf, type Token } from "./token.js";

export interface OpenConditional {
  readonly pos: Position;
  /** One of its groups has been chosen. */
  taken: boolean;
  sawElse: boolean;
}

/** What keeps a file from being read twice, if it is not the id of a macro. */
export const enum Guard {
  None = -1,
  /** It has `#pragma once`. */
  Once = -2,
}

export class Reading {
  readonly tokens: Int32Array;
  readonly offsets: Int32Array;
  readonly conditionals: OpenConditional[] = [];
  index = 0;
  /** The id of the macro that an `#ifndef` at the very start tests, while that may yet prove to guard the file. */
  guard: number = Guard.None;

  constructor(
    readonly header: Header,
    readonly start: Position,
    readonly parent: Reading | null,
    readonly depth: number,
  ) {
    this.tokens = header.lexed.tokens;
    this.offsets = header.lexed.positions;
  }

  /** This reading and those around it, at the same places. `edited` stands in for the file of its path. */
  copy(edited?: Header): Reading {
    const header = edited?.file.path === this.header.file.path ? edited : this.header;
    const copy = new Reading(header, this.start, this.parent?.copy(edited) ?? null, this.depth);
    copy.conditionals.push(...this.conditionals.map((conditional) => ({ ...conditional })));
    copy.index = this.index;
    copy.guard = this.guard;
    return copy;
  }

  kindAt(index: number): Token {
    return kindOf(this.tokens[index]);
  }

  positionAt(index: number): Position {
    return this.start + this.offsets[index];
  }
}
