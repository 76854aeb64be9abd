/** The typed wrappers of each system, by the name of their one member. */
import { decodeText } from '../../json/byte-writer';
import { ARRAY, INTEGER, isNumber, isString, OBJECT, STRING, TRUE, FALSE, type Tape } from '../../json/tape';
import { textOf, writeJson } from '../../json/text';
import {
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  COLON,
  COMMA,
  DOT,
  endOfFraction,
  endOfInteger,
  OPEN_ARRAY,
  OPEN_OBJECT,
  QUOTE,
} from '../../json/tokens';
import type { InputOptions } from '../../recipe/input-options';
import type { Dialect, PlainWriter, Rule } from './plain-writer';

export type DialectName = NonNullable<InputOptions['unwrap']>;

/** The wrapped value as it is, if it is of the right kind. */
const kept =
  (isRight: (kind: number) => boolean): Rule =>
  ({ tape, out }, node) => {
    if (!isRight(tape.kind(node))) return false;
    writeJson(tape, node, out);
    return true;
  };

const string = kept(isString);
const boolean = kept((kind) => kind === TRUE || kind === FALSE);
const object = kept((kind) => kind === OBJECT);

const nothing: Rule = ({ tape, out }, node) => {
  if (tape.kind(node) >= OBJECT) return false;
  out.text('null');
  return true;
};

/** The digits are copied, never parsed. JSON has no number for NaN or Infinity, so those stay strings. */
const number: Rule = ({ tape, out }, node) => {
  const kind = tape.kind(node);
  if (!isNumber(kind) && !isString(kind)) return false;
  const { bytes } = tape.source;
  const wholeEnd = endOfInteger(bytes, tape.source.view, tape.start(node));
  if (wholeEnd >= 0 && endOfFraction(bytes, tape.source.view, wholeEnd) === tape.end(node)) {
    out.copy(tape.source, tape.start(node), tape.end(node));
    return true;
  }
  const text = textOf(tape, node);
  const [, sign, whole, fraction, exponent = ''] =
    /^([+-]?)(?=\.?\d)0*(\d*)(?:\.(\d*))?(e[+-]?\d+)?$/i.exec(text) ?? [];
  if (sign !== undefined) out.text(`${sign.replace('+', '')}${whole || 0}${fraction ? `.${fraction}` : ''}${exponent}`);
  else if (/^-?(NaN|Infinity)$/.test(text)) writeJson(tape, node, out);
  else return false;
  return true;
};

const DATE_TIME = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(?:\.(\d+))?(Z|[+-]\d\d):?(\d\d)?$/;
const SECONDS_LENGTH = '2024-03-04T10:00:00'.length;

/** An RFC 3339 time, in UTC and with at least milliseconds. */
const time: Rule = ({ tape, out }, node) => {
  if (tape.kind(node) !== STRING) return false;
  const { bytes } = tape.source;
  const [start, end] = [tape.start(node), tape.end(node)];
  const fractionStart = start + SECONDS_LENGTH;
  const isUtc = bytes[end - 1] === 0x5a && bytes[start + 10] === 0x54;
  if (isUtc && (end === fractionStart + 1 || (bytes[fractionStart] === DOT && end > fractionStart + 4))) {
    out.copy(tape.source, start - 1, end - 1);
    out.text(end === fractionStart + 1 ? '.000Z"' : 'Z"');
    return true;
  }
  const [, local, fraction = '', zone, zoneMinutes = '00'] = DATE_TIME.exec(decodeText(bytes, start, end)) ?? [];
  const seconds = zone === 'Z' ? local : new Date(`${local}${zone}:${zoneMinutes}`).toJSON()?.slice(0, -5);
  if (!local || !seconds) return false;
  out.text(`"${seconds}.${fraction.padEnd(3, '0')}Z"`);
  return true;
};

const LAST_DATE_MS = 8.64e15;

/** MongoDB writes a date as text, as milliseconds, or as milliseconds in a wrapper of their own. */
const mongoDate: Rule = (writer, node) => {
  const { tape, out } = writer;
  if (isString(tape.kind(node))) return time(writer, node);
  const milliseconds = tape.kind(node) === INTEGER ? node : onlyMember(tape, node, '$numberLong');
  const digits = milliseconds ? textOf(tape, milliseconds) : '';
  if (!/^-?\d+$/.test(digits) || Math.abs(Number(digits)) > LAST_DATE_MS) return false;
  out.byte(QUOTE);
  out.text(new Date(Number(digits)).toISOString());
  out.byte(QUOTE);
  return true;
};

/** The base64 text, or for subtype 4 the UUID as it is usually spelled. */
const mongoBinary: Rule = (writer, node) => {
  const { tape, out } = writer;
  const [base64, subtype] = [memberNamed(tape, node, 'base64'), memberNamed(tape, node, 'subType')];
  if (!base64 || !subtype || tape.kind(subtype) >= OBJECT || tape.childCount(node) !== 2) return false;
  const isUuid = Number(textOf(tape, subtype)) === 4 && /^[a-z\d+/]{22}==$/i.test(textOf(tape, base64));
  if (!isUuid) return string(writer, base64);
  const hex = [...atob(textOf(tape, base64))].map((byte) => byte.charCodeAt(0).toString(16).padStart(2, '0')).join('');
  out.text(`"${hex.replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')}"`);
  return true;
};

/** A list or map whose children are wrappers in their turn. */
const container =
  (kind: number): Rule =>
  (writer, node) => {
    const { tape } = writer;
    if (tape.kind(node) !== kind) return false;
    for (let child = tape.first(node); child !== 0; child = tape.next(child)) {
      if (tape.kind(child) !== OBJECT) return false;
    }
    writer.writeChildren(node);
    return true;
  };

const setOf =
  (element: Rule): Rule =>
  (writer, node) => {
    const { tape, out } = writer;
    if (tape.kind(node) !== ARRAY) return false;
    out.byte(OPEN_ARRAY);
    for (let child = tape.first(node); child !== 0; child = tape.next(child)) {
      if (!element(writer, child)) return false;
      if (tape.next(child) !== 0) out.byte(COMMA);
    }
    out.byte(CLOSE_ARRAY);
    return true;
  };

/** Protocol buffers put a list or map in a message of one member, which they leave out if it is empty. */
const inMessage =
  (name: string, rule: Rule, empty: string): Rule =>
  (writer, node) => {
    const { tape, out } = writer;
    if (tape.kind(node) !== OBJECT) return false;
    if (tape.first(node) !== 0) return rule(writer, onlyMember(tape, node, name));
    out.text(empty);
    return true;
  };

/** `[{ "key": "a", "value": … }]` as an object. A list with a key twice stays as it is, as an object would lose a value. */
const keyValueList: Rule = (writer, node) => {
  const { tape, out } = writer;
  if (tape.kind(node) !== ARRAY) return false;
  const pairs = tape.children(node).map((pair) => {
    const [key, value] = [memberNamed(tape, pair, 'key'), memberNamed(tape, pair, 'value')];
    return { key, value, isSound: isString(tape.kind(key)) && tape.childCount(pair) === (value ? 2 : 1) };
  });
  if (!pairs.every(({ isSound }) => isSound)) return false;
  if (new Set(pairs.map(({ key }) => textOf(tape, key))).size < pairs.length) return false;
  out.byte(OPEN_OBJECT);
  pairs.forEach(({ key, value }, index) => {
    if (index > 0) out.byte(COMMA);
    writeJson(tape, key, out);
    out.byte(COLON);
    if (value) writer.write(value);
    else out.text('null');
  });
  out.byte(CLOSE_OBJECT);
  return true;
};

function memberNamed(tape: Tape, node: number, name: string): number {
  let child = tape.first(node);
  while (child !== 0 && tape.keyOf(child) !== name) child = tape.next(child);
  return child;
}

function onlyMember(tape: Tape, node: number, name: string): number {
  const child = tape.first(node);
  return child !== 0 && tape.next(child) === 0 && tape.keyOf(child) === name ? child : 0;
}

function holdsOnlyWrappers(writer: PlainWriter, node: number): boolean {
  const children = writer.tape.children(node);
  return children.length > 0 && children.every((child) => writer.writeWrapped(child));
}

export const DIALECTS: Record<DialectName, Dialect> = {
  mongodb: {
    rules: {
      $oid: string,
      $uuid: string,
      $symbol: string,
      $code: string,
      $numberInt: number,
      $numberLong: number,
      $numberDouble: number,
      $numberDecimal: number,
      $date: mongoDate,
      $binary: mongoBinary,
      $timestamp: object,
      $regularExpression: object,
      $undefined: nothing,
    },
    isTypical: (writer, node) => writer.writeWrapped(node),
  },
  dynamodb: {
    rules: {
      S: string,
      B: string,
      N: number,
      BOOL: boolean,
      NULL: nothing,
      M: container(OBJECT),
      L: container(ARRAY),
      SS: setOf(string),
      BS: setOf(string),
      NS: setOf(number),
    },
    // A lone `{"size": {"S": "small"}}` could be anybody's data.
    isTypical: (writer, node) =>
      (writer.tape.childCount(node) > 1 || /^(Item|Keys|NewImage)$/.test(String(writer.tape.keyOf(node)))) &&
      holdsOnlyWrappers(writer, node),
  },
  firestore: {
    rules: {
      stringValue: string,
      bytesValue: string,
      referenceValue: string,
      integerValue: number,
      doubleValue: number,
      booleanValue: boolean,
      nullValue: nothing,
      timestampValue: time,
      geoPointValue: object,
      arrayValue: inMessage('values', container(ARRAY), '[]'),
      mapValue: inMessage('fields', container(OBJECT), '{}'),
    },
    isTypical: (writer, node) => writer.tape.keyOf(node) === 'fields' && holdsOnlyWrappers(writer, node),
  },
  otlp: {
    rules: {
      stringValue: string,
      bytesValue: string,
      intValue: number,
      doubleValue: number,
      boolValue: boolean,
      arrayValue: inMessage('values', container(ARRAY), '[]'),
      kvlistValue: inMessage('values', keyValueList, '{}'),
    },
    nullWhenEmpty: ['value', 'body'],
    isTypical: (writer, node) => /^(value|body)$/.test(String(writer.tape.keyOf(node))) && writer.writeWrapped(node),
  },
};
