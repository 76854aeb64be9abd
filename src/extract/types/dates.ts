import { ByteWriter } from '../../json/byte-writer';
import { doubleOf } from '../../json/numbers';
import { INTEGER, isString, STRING, type Tape } from '../../json/tape';
import { textOf, writeText } from '../../json/text';
import { isInstantFormat, UNIX_FORMATS } from '../../recipe/check-column';
import { parseMask } from '../../recipe/date-mask';
import type { ColumnRule } from '../../recipe/schema';
import { TEXT_CELL } from '../../rows/batch';
import type { Converter } from '../batch-builder';
import { DateReader } from './date-reader';
import { formatDecimal, wholeDigits } from '../../rows/decimal';
import { Zone, type Moment } from './moment';
import { decimalOf } from './numeric';

const MOST_DECIMALS = 30;

export function dateConverter({ type, format, timezone }: ColumnRule): Converter {
  const reader = new DateReader();
  const { moment } = reader;
  const zone = timezone === undefined ? undefined : Zone.named(timezone);
  const unixPower = UNIX_FORMATS.get(format ?? '');
  const mask = format === undefined || isInstantFormat(format) ? undefined : parseMask(format);
  const isDotNet = format === 'dotnet';
  const unescaped = new ByteWriter();

  function read(tape: Tape, node: number): boolean {
    const kind = tape.kind(node);
    if (unixPower !== undefined) return readUnix(tape, node, unixPower, moment);
    if (isDotNet) return isString(kind) && readDotNet(textOf(tape, node), moment);
    if (kind === STRING || (kind === INTEGER && mask)) {
      reader.start(tape.source.bytes, tape.start(node), tape.end(node));
    } else if (isString(kind)) {
      unescaped.length = 0;
      writeText(tape, node, unescaped);
      reader.start(unescaped.bytes, 0, unescaped.length);
    } else return false;
    return mask ? reader.readMask(mask) : reader.readIso();
  }

  return (tape, node, out, column) => {
    if (!read(tape, node)) return format === undefined ? 'iso' : 'format';
    if (type === 'timestamp') {
      moment.offset ??= zone?.offsetOf(moment);
      moment.moveTo(moment.offset === undefined ? undefined : 0);
    } else if (zone && moment.offset !== undefined) {
      moment.moveTo(zone.offsetOf(moment));
    }
    if (!moment.isValid()) return 'range';
    const start = out.text.length;
    moment.write(out.text, type === 'timestamp');
    return out.addWritten(column, TEXT_CELL, start);
  };
}

/** The number counts from 1970 in UTC. An offset after it only tells where the writer was. */
function readDotNet(text: string, moment: Moment): boolean {
  const milliseconds = /^\\?\/Date\((-?\d{1,15})([+-]\d{4})?\)\\?\/$/.exec(text.trim())?.[1];
  moment.clear();
  moment.offset = 0;
  moment.reading = Number(milliseconds);
  return moment.isValid();
}

/** `power` of ten turns the number into milliseconds. */
function readUnix(tape: Tape, node: number, power: number, moment: Moment): boolean {
  moment.clear();
  moment.offset = 0;
  if (tape.kind(node) === INTEGER && power >= 0) {
    moment.reading = doubleOf(tape, node) * 10 ** power;
    return moment.isValid();
  }
  const written = decimalOf(tape, node);
  if (!written || wholeDigits(written) > MOST_DECIMALS || written.exponent < -MOST_DECIMALS) return false;
  const decimals = Math.max(0, -written.exponent - power);
  const ticks = BigInt(formatDecimal({ ...written, exponent: written.exponent + power + decimals }, 0));
  const perMillisecond = 10n ** BigInt(decimals);
  const rest = ((ticks % perMillisecond) + perMillisecond) % perMillisecond;
  moment.reading = Number((ticks - rest) / perMillisecond);
  moment.finer = rest === 0n ? '' : String(rest).padStart(decimals, '0');
  return moment.isValid();
}
