import { isDigit } from '../../json/tokens';

const DATE_LENGTH = 10;
export const DAY_MS = 86_400_000;
const SECONDS_END = 19;
const [HYPHEN, COLON, POINT, SPACE, T, Z] = [...'-:. TZ'].map((character) => character.charCodeAt(0));
const DAYS_IN_MONTH = [0, 31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
const DAYS_IN_400_YEARS = 146_097;

/** Which of `2024-03-04`, `2024-03-04T02:00:00.000` and `…Z` a text is, if it is one that every target takes. */
export function timeShape(bytes: Uint8Array, start: number, end: number): 'date' | 'local' | 'utc' | undefined {
  if (end - start < DATE_LENGTH || !isDate(bytes, start)) return undefined;
  if (end - start === DATE_LENGTH) return 'date';
  if (end - start < SECONDS_END || !isClock(bytes, start)) return undefined;
  const isUtc = bytes[end - 1] === Z;
  const [point, last] = [start + SECONDS_END, isUtc ? end - 1 : end];
  if (point < last) {
    if (bytes[point] !== POINT || last - point < 2 || last - point > 7) return undefined;
    for (let at = point + 1; at < last; at++) if (!isDigit(bytes[at])) return undefined;
  }
  return isUtc ? 'utc' : 'local';
}

/** For a text that has a `timeShape`: its whole seconds, as milliseconds since 1970. */
export function wholeMilliseconds(bytes: Uint8Array, start: number, end: number): number {
  // Date.UTC takes the years 0 to 99 for 1900 to 1999; the calendar repeats after 400 years.
  const later = Date.UTC(yearAt(bytes, start) + 400, pair(bytes, start + 5) - 1, pair(bytes, start + 8));
  const day = later - DAYS_IN_400_YEARS * DAY_MS;
  if (end - start === DATE_LENGTH) return day;
  return day + ((pair(bytes, start + 11) * 60 + pair(bytes, start + 14)) * 60 + pair(bytes, start + 17)) * 1000;
}

/** The fraction of its second. */
export function microseconds(bytes: Uint8Array, start: number, end: number): number {
  let fraction = 0;
  for (let at = start + SECONDS_END + 1; at <= start + SECONDS_END + 6; at++) {
    fraction = fraction * 10 + (at < end && isDigit(bytes[at]) ? bytes[at] - 0x30 : 0);
  }
  return fraction;
}

function isDate(bytes: Uint8Array, start: number): boolean {
  const [year, month, day] = [yearAt(bytes, start), pair(bytes, start + 5), pair(bytes, start + 8)];
  if (bytes[start + 4] !== HYPHEN || bytes[start + 7] !== HYPHEN) return false;
  if (year < 1 || year > 9999 || month > 12 || day < 1 || day > DAYS_IN_MONTH[month]) return false;
  return month !== 2 || day < 29 || (year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0));
}

function isClock(bytes: Uint8Array, start: number): boolean {
  if (bytes[start + 10] !== T && bytes[start + 10] !== SPACE) return false;
  if (bytes[start + 13] !== COLON || bytes[start + 16] !== COLON) return false;
  return pair(bytes, start + 11) < 24 && pair(bytes, start + 14) < 60 && pair(bytes, start + 17) < 60;
}

function yearAt(bytes: Uint8Array, start: number): number {
  return pair(bytes, start) * 100 + pair(bytes, start + 2);
}

/** Two digits' value, or one too large for any part of a time. */
function pair(bytes: Uint8Array, at: number): number {
  return isDigit(bytes[at]) && isDigit(bytes[at + 1]) ? (bytes[at] - 0x30) * 10 + bytes[at + 1] - 0x30 : 10_000;
}
