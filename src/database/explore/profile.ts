import { formatDecimal, parseDecimal, rounded, type Decimal } from '../../rows/decimal';
import { BLOB, FLOAT, INTEGER, NULL, TEXT, type Statement } from '../statement';
import { cellOfBytes, type Cell } from './cells';
import { decimalKeySql, holdsDecimalText } from './compare';
import type { FilteredRelation } from './relation';
import { scan } from './scan';
import { between, eachIndex, Task, type Work } from './steps';
import { indexRange, sortIndexes, ValueList } from './value-list';

export interface ColumnProfile {
  rows: number;
  nulls: number;
  /** Not counting NULL. */
  distinct: number;
  /** The most frequent values, most frequent first. */
  top: { cell: Cell; count: number }[];
  /** Of the finite numbers in the column, if it has any. The mean is rounded for reading, never past the other two. */
  numbers?: { min: ExactNumber; max: ExactNumber; mean: ExactNumber };
  /** Counts in equal steps from `min` to `max`. Present if most values are numbers, and `top` cannot show them all. */
  histogram?: number[];
}

export type ProfileSoFar = { whole: ColumnProfile } | ProfileProgress;

export interface ProfileProgress {
  /** How much of the work is done, from 0 to 1. */
  share: number;
  ofFirstRows?: ColumnProfile;
}

/** A column's distinct numbers in ascending order, how many rows have each, and how many rows that is in all. */
interface Tally {
  numbers: ExactNumber[];
  counts: number[];
  total: number;
}

/** One that a double cannot hold is a bigint, or the digits of a decimal. */
type ExactNumber = number | bigint | string;

const TOP_VALUES = 8;
const BINS = 20;
const SMALL = { rows: 50_000, cells: 2_000_000 };
/** How many digits of a mean are shown, past those that all the values share. */
const MEAN_DIGITS = 7;
/** The first rows are profiled again each time that they have grown so many times, until that share has been read. */
const EARLY = { growth: 8, untilShare: 0.2 };

/** Profiles a column exactly, in steps: it reads the values, sorts them, and counts each group of equal ones. */
export class Profiler {
  readonly #values = new ValueList();
  /** What tells the values apart. For a decimal that is not the value itself, as `1.5` and `'1.50'` are one. */
  readonly #keys: ValueList;
  readonly #hasDecimalText: boolean;
  readonly #holdsBooleans: boolean;
  readonly #task: Task<ColumnProfile>;
  #ofFirstRows?: ColumnProfile;

  constructor(rows: FilteredRelation, at: number) {
    const column = rows.columns[at];
    this.#hasDecimalText = holdsDecimalText(rows, column);
    this.#holdsBooleans = column.hint.booleans;
    this.#keys = this.#hasDecimalText ? new ValueList() : this.#values;
    this.#task = new Task(this.#read(rows, column.sql));
  }

  advance(milliseconds: number): ProfileSoFar {
    this.#task.advance(milliseconds);
    const { outcome, share } = this.#task;
    return outcome ? { whole: outcome.result } : { share, ofFirstRows: this.#ofFirstRows };
  }

  *#read(rows: FilteredRelation, cell: string): Work<ColumnProfile> {
    const add = (row: Statement) => {
      this.#values.add(row, 0);
      if (this.#hasDecimalText) this.#keys.add(row, 1);
    };
    for (const share of scan(rows, this.#hasDecimalText ? [cell, decimalKeySql(cell)] : [cell], add)) {
      if (share < EARLY.untilShare && this.#values.length > EARLY.growth * (this.#ofFirstRows?.rows ?? 0)) {
        this.#ofFirstRows = yield* between(share / 2, share / 2, this.#summarize());
      }
      yield share / 2;
    }
    return yield* between(0.5, 1, this.#summarize());
  }

  /** The profile of the values that have been read. */
  *#summarize(): Work<ColumnProfile> {
    const values = this.#values;
    const indexes = indexRange(0, values.length);
    const profile: ColumnProfile = { rows: values.length, nulls: 0, distinct: 0, top: [] };
    const { top } = profile;
    const tally: Tally = { numbers: [], counts: [], total: 0 };

    const onGroup = (start: number, end: number) => {
      const index = indexes[start];
      const count = end - start;
      if (values.type(index) === NULL) return void (profile.nulls = count);
      profile.distinct++;
      const number = this.#numberAt(index);
      if (number !== undefined) {
        tally.numbers.push(number);
        tally.counts.push(count);
        tally.total += count;
      }
      if (top.length < TOP_VALUES || count > top[TOP_VALUES - 1].count) {
        top.push({ cell: this.#cellAt(index), count });
        top.sort((one, other) => other.count - one.count).splice(TOP_VALUES);
      }
    };
    yield* between(0, 0.8, sortIndexes(this.#keys, indexes, { onGroup }));

    const { numbers, total } = tally;
    if (numbers.length === 0 || this.#holdsBooleans) return profile;
    const areDoubles = numbers.every((number) => typeof number === 'number');
    const mean = areDoubles ? meanOfDoubles(tally) : yield* between(0.8, 0.9, exactMean(tally));
    profile.numbers = { min: numbers[0], max: numbers[numbers.length - 1], mean };
    if (numbers.length > TOP_VALUES && total * 2 > profile.rows - profile.nulls) {
      profile.histogram = yield* between(0.9, 1, histogramOf(tally));
    }
    return profile;
  }

  /** Undefined if the value is no finite number. */
  #numberAt(index: number): ExactNumber | undefined {
    const values = this.#values;
    const type = values.type(index);
    if (type === TEXT && this.#hasDecimalText) return /^-?\d+(\.\d+)?$/.exec(values.text(index))?.[0];
    const isFinite = type === INTEGER || (type === FLOAT && Number.isFinite(values.number(index)));
    return isFinite ? values.number(index) : undefined;
  }

  #cellAt(index: number): Cell {
    const type = this.#values.type(index);
    return type === TEXT || type === BLOB ? cellOfBytes(type, this.#values.bytes(index)) : this.#values.number(index);
  }
}

export function isSmall({ database, from, columns, rowid }: FilteredRelation): boolean {
  const mostRows = Math.min(SMALL.rows, Math.floor(SMALL.cells / columns.length));
  return rowid !== undefined && !database.value(`SELECT 1 FROM ${from} LIMIT 1 OFFSET ${mostRows}`);
}

function meanOfDoubles({ numbers, counts, total }: Tally): number {
  const [min, max] = [Number(numbers[0]), Number(numbers[numbers.length - 1])];
  // Summing distances from the middle keeps the digits in which values such as Unix times differ.
  const middle = min / 2 + max / 2;
  const mean = middle + counts.reduce((sum, count, at) => sum + (Number(numbers[at]) - middle) * (count / total), 0);
  const wholeDigits = Math.ceil(Math.log10(Math.abs(mean)));
  const sharedDigits = Math.floor(Math.log10(Math.abs(mean) / (max - min)));
  const digits = Math.min(15, Math.max(MEAN_DIGITS, wholeDigits + 1, MEAN_DIGITS + (sharedDigits || 0)));
  return Math.min(max, Math.max(min, Number(mean.toPrecision(digits))));
}

/** For values that a double cannot hold. The mean has two more decimal places than they have. */
function* exactMean({ numbers, counts, total }: Tally): Work<string> {
  /** The sum is in units of the last of these places. */
  let [sum, places] = [0n, 0];
  yield* eachIndex(numbers.length, (at) => {
    const number = numbers[at];
    if (typeof number === 'bigint' && places === 0) return void (sum += number * BigInt(counts[at]));
    const decimal = parseDecimal(String(number)) as Decimal;
    for (; places < -decimal.exponent; places++) sum *= 10n;
    sum += BigInt(formatDecimal(decimal, places).replace('.', '')) * BigInt(counts[at]);
  });
  // A third place, to round by.
  const mean = rounded(parseDecimal(`${(sum * 1000n) / BigInt(total)}e-${places + 3}`) as Decimal, places + 2);
  return formatDecimal(mean, Math.max(0, -mean.exponent));
}

function* histogramOf({ numbers, counts }: Tally): Work<number[]> {
  const [min] = numbers;
  // Ids that lie close together would all be one double.
  const areIds = numbers.every((number) => typeof number === 'bigint');
  const distance = (number: ExactNumber) =>
    areIds ? Number(BigInt(number) - BigInt(min)) : Number(number) / 2 - Number(min) / 2;
  const span = distance(numbers[numbers.length - 1]);
  const histogram = new Array<number>(BINS).fill(0);
  yield* eachIndex(numbers.length, (at) => {
    histogram[Math.min(BINS - 1, Math.floor((distance(numbers[at]) / span) * BINS) || 0)] += counts[at];
  });
  return histogram;
}
