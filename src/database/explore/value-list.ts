/**
 * Sorting millions of values. SQLite's own sort gives no row and no sign of life until it has sorted all, which takes
 * seconds, so the values are copied out and sorted here, in steps, with the first ones first.
 */
import { ByteWriter, decodeText } from '../../json/byte-writer';
import { BLOB, FLOAT, INTEGER, NULL, TEXT, type Statement } from '../statement';
import type { Work } from './steps';

/** SQLite puts NULL first, then numbers, text and blobs. */
const RANKS = { [NULL]: 0, [INTEGER]: 1, [FLOAT]: 1, [TEXT]: 2, [BLOB]: 3 } as Record<number, number>;
/** So many bytes, and a count of them, fit exactly in a double. */
const BYTES_PER_DIGIT = 6;
const MOVES_PER_STEP = 500_000;

/** SQLite's values, held in typed arrays with no object for any. */
export class ValueList {
  length = 0;
  #types = new Uint8Array(256);
  /** A number as the nearest double, or where the bytes of a text or a blob start. */
  #numbers = new Float64Array(256);
  /** How far a 64-bit integer is from that double, or how many bytes there are. */
  #extras = new Int32Array(256);
  readonly #bytes = new ByteWriter();

  add(row: Statement, column: number): void {
    if (this.length === this.#types.length) this.#grow();
    const index = this.length++;
    const type = (this.#types[index] = row.type(column));
    if (type === TEXT || type === BLOB) {
      const bytes = row.bytes(column);
      this.#numbers[index] = this.#bytes.length;
      this.#extras[index] = bytes.length;
      this.#bytes.append(bytes);
    } else if (type !== NULL) {
      const number = (this.#numbers[index] = row.number(column));
      if (isWide(type, number)) this.#extras[index] = Number((row.value(column) as bigint) - BigInt(number));
    }
  }

  type(index: number): number {
    return this.#types[index];
  }

  /** For an integer or a float. */
  number(index: number): number | bigint {
    const number = this.#numbers[index];
    return isWide(this.#types[index], number) ? BigInt(number) + BigInt(this.#extras[index]) : number;
  }

  /** For a text or a blob. */
  bytes(index: number): Uint8Array {
    return this.#bytes.bytes.subarray(this.#numbers[index], this.#numbers[index] + this.#extras[index]);
  }

  text(index: number): string {
    return decodeText(this.bytes(index));
  }

  /**
   * A value is spelt as a series of doubles, its digits, which compare as SQLite compares the values under BINARY: the
   * rank of its type, and then a number's double and remainder, or its bytes six at a time. NaN is past the last digit.
   */
  digit(index: number, depth: number): number {
    const type = this.#types[index];
    if (depth === 0) return RANKS[type];
    if (type === NULL) return NaN;
    if (type === INTEGER || type === FLOAT) {
      return depth === 1 ? this.#numbers[index] : depth === 2 ? this.#extras[index] : NaN;
    }
    const passed = (depth - 1) * BYTES_PER_DIGIT;
    const count = Math.min(BYTES_PER_DIGIT, this.#extras[index] - passed);
    if (count < 0) return NaN;
    const { bytes } = this.#bytes;
    const start = this.#numbers[index] + passed;
    let digit = 0;
    for (let at = 0; at < BYTES_PER_DIGIT; at++) digit = digit * 256 + (at < count ? bytes[start + at] : 0);
    // The count tells a text that has ended from one that goes on with NULs.
    return digit * 8 + count;
  }

  #grow(): void {
    this.#types = doubled(this.#types, Uint8Array);
    this.#numbers = doubled(this.#numbers, Float64Array);
    this.#extras = doubled(this.#extras, Int32Array);
  }
}

interface Sorting {
  descending?: boolean;
  /** Sorting ends once this many indexes are in their places. */
  wanted?: number;
  /** Called, from first to last, with each stretch of the indexes whose values are equal, once it is in its place. */
  onGroup(start: number, end: number): void;
}

/**
 * Puts indexes into `values` in the order of their values. It is Bentley and Sedgewick's multikey quicksort: a range is
 * split by one digit into less, equal and greater, and the equal part goes on to the next digit.
 */
export function* sortIndexes(values: ValueList, indexes: Uint32Array, sorting: Sorting): Work {
  const { descending, wanted = Infinity, onGroup } = sorting;
  const sign = descending ? -1 : 1;
  /** The digit that is being compared, for each entry of `indexes`. */
  const digits = new Float64Array(indexes.length);
  /** Three numbers for each range that waits: its end, its depth, and 1 if its digits are yet to be read. */
  const ranges = [indexes.length, 0, 1];
  /** All before here is sorted, and the next range starts here. */
  let start = 0;

  function sortSome(): void {
    for (let moves = 0; moves < MOVES_PER_STEP && ranges.length > 0 && start < wanted;) {
      const isUnread = ranges.pop();
      const depth = ranges.pop() as number;
      const end = ranges.pop() as number;
      moves += end - start + 10;
      if (isUnread && end - start > 1) {
        for (let at = start; at < end; at++) digits[at] = sign * values.digit(indexes[at], depth);
      }
      if (end - start <= 1 || Number.isNaN(digits[start])) {
        if (end > start) onGroup(start, end);
        start = end;
      } else split(end, depth);
    }
  }

  function split(end: number, depth: number): void {
    // A pivot from a scattered place keeps rows that are already in some order from being the worst case.
    const pivot = digits[start + ((Math.imul(start ^ (end << 7), 0x9e3779b1) >>> 1) % (end - start))];
    let less = start;
    let greater = end;
    for (let at = start; at < greater;) {
      if (digits[at] < pivot) swap(at++, less++);
      else if (digits[at] > pivot) swap(at, --greater);
      else at++;
    }
    if (greater < end) ranges.push(end, depth, 0);
    ranges.push(greater, depth + 1, 1);
    if (less > start) ranges.push(less, depth, 0);
  }

  function swap(one: number, other: number): void {
    const digit = digits[one];
    const index = indexes[one];
    digits[one] = digits[other];
    indexes[one] = indexes[other];
    digits[other] = digit;
    indexes[other] = index;
  }

  for (sortSome(); ranges.length > 0 && start < wanted; sortSome()) yield start / indexes.length;
}

/** The indexes in `before`, and then those from `start` to just under `end`. */
export function indexRange(start: number, end: number, before: Uint32Array = new Uint32Array()): Uint32Array {
  const indexes = new Uint32Array(before.length + end - start);
  indexes.set(before);
  for (let at = before.length, index = start; index < end;) indexes[at++] = index++;
  return indexes;
}

function isWide(type: number, number: number): boolean {
  return type === INTEGER && Math.abs(number) > Number.MAX_SAFE_INTEGER;
}

function doubled<List extends Uint8Array | Int32Array | Float64Array>(list: List, Kind: new (length: number) => List) {
  const longer = new Kind(list.length * 2);
  longer.set(list);
  return longer;
}
