import type { Keys } from '../json/keys';
import { BROKEN, END, ESCAPED, INTEGER, NODE_SIZE, NULL, START, Tape } from '../json/tape';
import { jsonOf } from '../json/text';
import { problem, type Problem } from '../problem/problem';
import type { ColumnRule } from '../recipe/schema';
import { NULL_CELL, type DirtyEntry } from '../rows/batch';
import type { BatchBuilder, Converter } from './batch-builder';
import type { CurrentDocument } from './shapes';
import { converterFor } from './types/convert';

const EXCERPT_LENGTH = 60;

export interface Column {
  index: number;
  rule: ColumnRule;
  convert: Converter;
}

export function columnOf(rule: ColumnRule, index: number): Column {
  return { index, rule, convert: converterFor(rule) };
}

/** The row being made: its cells go to `out`, and what makes it dirty is noted. */
export class Row {
  /** Set for each batch. */
  out!: BatchBuilder;
  faults: DirtyEntry['faults'] = [];
  /** Where the row's cells begin in `out`. */
  firstCell = 0;
  /** Its record's number in the input. */
  position = 0;
  /** The first loop that has moved since the row before. A column beneath an earlier one repeats that row's cell. */
  firstMoved = 0;
  /** For `holdCount` and `holdName`. */
  readonly scratch = new Tape();
  readonly #document?: CurrentDocument;

  constructor(document?: CurrentDocument) {
    this.#document = document;
  }

  add(column: Column, tape: Tape, node: number): void {
    const kind = tape.kind(node);
    if (kind === NULL) return this.out.addNumber(column.index, NULL_CELL, 0);
    if (kind === BROKEN) return this.refuseBroken(column.rule.name, tape, node);
    const refusal = column.convert(tape, node, this.out, column.index);
    if (!refusal) return;
    const { name, format, length, precision, scale } = column.rule;
    this.refuse(
      name,
      problem('valueRefused', { value: excerpt(tape, node), refusal, format, length, precision, scale }),
    );
  }

  refuse(column: string | null, reason: Problem): void {
    this.faults.push({ column, reason });
  }

  refuseBroken(column: string | null, tape: Tape, node: number): void {
    const misfit = this.#document?.misfitAt(node);
    this.refuse(column, misfit?.reason ?? problem('embeddedNotJson', { value: excerpt(tape, node) }));
  }
}

/** Puts a number that is not in the input on a tape, so that the converters can read it. Returns its node. */
export function holdCount(scratch: Tape, count: number): number {
  scratch.source.length = 0;
  scratch.source.text(String(count));
  return hold(scratch, INTEGER, 0);
}

/** As `holdCount`, for a member's name. */
export function holdName(scratch: Tape, keys: Keys, key: number): number {
  scratch.source.length = 0;
  keys.writeName(key, scratch.source);
  return hold(scratch, ESCAPED, 1);
}

function hold(scratch: Tape, kind: number, quoteLength: number): number {
  scratch.setKind(NODE_SIZE, kind);
  scratch.nodes[NODE_SIZE + START] = quoteLength;
  scratch.nodes[NODE_SIZE + END] = scratch.source.length - quoteLength;
  return NODE_SIZE;
}

function excerpt(tape: Tape, node: number): string {
  const text = jsonOf(tape, node);
  return text.length > EXCERPT_LENGTH ? `${text.slice(0, EXCERPT_LENGTH).toWellFormed()}…` : text;
}
