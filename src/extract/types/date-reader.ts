import { decodeText } from '../../json/byte-writer';
import { COLON, DOT, isDigit, isSpace, MINUS, COMMA, ZERO } from '../../json/tokens';
import { leastDigits, MONTHS, WEEKDAYS, type MaskPart } from '../../recipe/date-mask';
import { Moment } from './moment';

const NUMBER_FIELDS = { M: 'month', d: 'day', H: 'hour', h: 'hour', m: 'minute', s: 'second' } as const;
const [SPACE, PLUS, T, Z] = [' ', '+', 't', 'z'].map((sign) => sign.charCodeAt(0));

/** Reads the text of a date into `moment`, straight from its bytes. A field that is not there reads as NaN. */
export class DateReader {
  readonly moment = new Moment();
  #bytes: Uint8Array = new Uint8Array();
  #at = 0;
  #end = 0;

  start(bytes: Uint8Array, start: number, end: number): void {
    while (start < end && isSpace(bytes[start])) start++;
    while (start < end && isSpace(bytes[end - 1])) end--;
    this.#bytes = bytes;
    this.#at = start;
    this.#end = end;
    this.moment.clear();
  }

  /** ISO 8601's calendar dates and times, with or without separators. */
  readIso(): boolean {
    const { moment } = this;
    moment.year = this.#number(4, 4);
    const isExtended = this.#take(MINUS);
    moment.month = this.#number(2, 2);
    if (isExtended && !this.#take(MINUS)) return false;
    moment.day = this.#number(2, 2);
    if (this.#at === this.#end) return moment.isValid();

    if (!this.#takeLetter(T) && !this.#take(SPACE)) return false;
    moment.hour = this.#number(2, 2);
    if (this.#startsField()) moment.minute = this.#number(2, 2);
    if (this.#startsField()) {
      moment.second = this.#number(2, 2);
      if ((this.#take(DOT) || this.#take(COMMA)) && !this.#fraction(1, Infinity)) return false;
    }
    this.#take(SPACE);
    return (this.#at === this.#end || this.#offset()) && this.#at === this.#end && moment.isValid();
  }

  readMask(mask: MaskPart[]): boolean {
    const { moment } = this;
    let halfDay = -1;
    for (let index = 0; index < mask.length; index++) {
      const part = mask[index];
      if ('literal' in part) {
        if (!part.literal.every((byte) => this.#take(byte))) return false;
        continue;
      }
      const { letter, length } = part;
      const least = leastDigits(mask, index, length);
      let isRead = true;
      if (letter === 'y') moment.year = length === 4 ? this.#number(4, 4) : 1969 + ((this.#number(2, 2) + 31) % 100);
      else if (letter === 'M' && length > 2) moment.month = this.#word(MONTHS) + 1;
      else if (letter === 'E') isRead = this.#word(WEEKDAYS) >= 0;
      else if (letter === 'a') isRead = (halfDay = this.#word(['am', 'pm'])) >= 0;
      else if (letter === 'S') isRead = this.#fraction(least, length);
      else if (letter === 'X' || letter === 'Z') isRead = this.#offset();
      else moment[NUMBER_FIELDS[letter]] = this.#number(least, 2);
      if (!isRead) return false;
    }
    if (halfDay >= 0) moment.hour = moment.hour >= 1 && moment.hour <= 12 ? (moment.hour % 12) + 12 * halfDay : NaN;
    return this.#at === this.#end && moment.isValid();
  }

  #take(byte: number): boolean {
    const isThere = this.#at < this.#end && this.#bytes[this.#at] === byte;
    if (isThere) this.#at++;
    return isThere;
  }

  #takeLetter(lowerCase: number): boolean {
    return this.#take(lowerCase - 0x20) || this.#take(lowerCase);
  }

  #atDigit(): boolean {
    return this.#at < this.#end && isDigit(this.#bytes[this.#at]);
  }

  #startsField(): boolean {
    return this.#take(COLON) || this.#atDigit();
  }

  #number(least: number, most: number): number {
    let value = 0;
    let count = 0;
    for (; count < most && this.#atDigit(); count++) value = value * 10 + this.#bytes[this.#at++] - ZERO;
    return count < least ? NaN : value;
  }

  #fraction(least: number, most: number): boolean {
    const start = this.#at;
    const first = this.#number(0, Math.min(3, most));
    const finerStart = this.#at;
    this.moment.millisecond = first * [0, 100, 10, 1][finerStart - start];
    let finerEnd = finerStart;
    while (this.#at - start < most && this.#atDigit()) if (this.#bytes[this.#at++] !== ZERO) finerEnd = this.#at;
    if (finerEnd > finerStart) this.moment.finer = decodeText(this.#bytes, finerStart, finerEnd);
    return this.#at - start >= least;
  }

  #offset(): boolean {
    this.moment.offset = 0;
    if (this.#takeLetter(Z)) return true;
    const sign = this.#take(PLUS) ? 1 : this.#take(MINUS) ? -1 : 0;
    if (sign === 0) return this.#word(['utc', 'gmt']) >= 0;
    const hours = this.#number(2, 2);
    const minutes = this.#startsField() ? this.#number(2, 2) : 0;
    this.moment.offset = sign * (hours * 60 + minutes);
    return hours < 24 && minutes < 60;
  }

  /** The index of the English word that is next, whole or cut to three letters; -1 if there is none. */
  #word(words: string[]): number {
    const start = this.#at;
    while (this.#at < this.#end && /[a-z]/i.test(String.fromCharCode(this.#bytes[this.#at]))) this.#at++;
    const found = decodeText(this.#bytes, start, this.#at).toLowerCase();
    return words.findIndex((word) => found === word || found === word.slice(0, 3));
  }
}
