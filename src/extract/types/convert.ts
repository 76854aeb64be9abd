import { FALSE, isNumber, isString, OBJECT, TRUE, type Tape } from '../../json/tape';
import { textOf, writeJson, writeText } from '../../json/text';
import type { ColumnRule } from '../../recipe/schema';
import { JSON_CELL, NULL_CELL, TEXT_CELL } from '../../rows/batch';
import type { Converter } from '../batch-builder';
import { dateConverter } from './dates';
import { decimalConverter, integerConverter, realConverter, toBoolean, toNumberOrText } from './numeric';

/** The converter for a column's type. */
export function converterFor(rule: ColumnRule): Converter {
  switch (rule.type ?? 'auto') {
    case 'auto':
      return toAuto;
    case 'text':
      return rule.length === undefined ? toText : limitedText(rule.length);
    case 'json':
      return toJson;
    case 'integer':
      return blankAsNull(integerConverter(rule));
    case 'real':
      return blankAsNull(realConverter(rule));
    case 'decimal':
      return blankAsNull(decimalConverter(rule));
    case 'boolean':
      return blankAsNull(toBoolean);
    case 'date':
    case 'timestamp':
      return blankAsNull(dateConverter(rule));
  }
}

export function isBlank(tape: Tape, node: number): boolean {
  if (!isString(tape.kind(node))) return false;
  const first = tape.source.bytes[tape.start(node)];
  const startsVisibly = first > 0x22 && first < 0x7f && first !== 0x5c;
  return !startsVisibly && textOf(tape, node).trim() === '';
}

export const toAuto: Converter = (tape, node, out, column) => {
  const kind = tape.kind(node);
  if (isNumber(kind)) return toNumberOrText(tape, node, out, column);
  return kind === TRUE || kind === FALSE ? toBoolean(tape, node, out, column) : toText(tape, node, out, column);
};

const toText: Converter = (tape, node, out, column) => {
  const start = out.text.length;
  writeText(tape, node, out.text);
  out.addWritten(column, tape.kind(node) >= OBJECT ? JSON_CELL : TEXT_CELL, start);
};

const toJson: Converter = (tape, node, out, column) => {
  const start = out.text.length;
  writeJson(tape, node, out.text);
  out.addWritten(column, JSON_CELL, start);
};

function limitedText(limit: number): Converter {
  return (tape, node, out, column) => {
    const start = out.text.length;
    toText(tape, node, out, column);
    const { bytes, length } = out.text;
    if (length - start <= limit) return undefined;
    let characters = 0;
    for (let at = start; at < length; at++) if ((bytes[at] & 0xc0) !== 0x80) characters++;
    return characters > limit ? 'length' : undefined;
  };
}

function blankAsNull(convert: Converter): Converter {
  return (tape, node, out, column) =>
    isBlank(tape, node) ? out.addNumber(column, NULL_CELL, 0) : convert(tape, node, out, column);
}
