import type { Cursor } from '../../json/reader';
import { ARRAY } from '../../json/tape';
import type { Windows } from '../../json/windows';
import { isTreeStep } from '../../path/steps';
import type { TablePlan } from '../../rows/plan';
import type { StretchTask } from '../worker-pool';
import type { Reading } from './reading';
import { SplitGuesser } from './splits';
import type { Extracted, Stretch } from './stretch';

/** The bytes read past a stretch's last item, so that the scanner can see that the item has ended. */
const WINDOW_SLACK = 64;

/** The items to read, and the tables to take from them. */
export interface List extends Pick<Stretch, 'outer' | 'plan'> {
  windows: Windows;
  tables: number[];
}

export interface StartedStretch {
  from: Cursor;
  windowLength: number;
  /** Where an item seems to end, if the stretch goes to such a place: another can then start there. */
  guessedEnd?: number;
  task: StretchTask;
  extracted: Promise<Extracted>;
}

/** Cuts a list into stretches, and keeps several under way where it can guess where they start. */
export class Schedule {
  /** The stretches under way, in order. The first starts at the cursor; the others may turn out not to start where an item ends. */
  readonly queue: StartedStretch[] = [];
  readonly #reading: Reading;
  readonly #list: List;
  readonly #cursor: Cursor;
  readonly #first: Cursor;
  readonly #leastSize: number;
  #size: number;
  readonly #mayGuess: boolean;
  #guesser?: SplitGuesser;

  constructor(reading: Reading, list: List, cursor: Cursor) {
    const { pool, windowBytes } = reading;
    this.#reading = reading;
    this.#list = list;
    this.#cursor = cursor;
    this.#first = { ...cursor };
    // Each stretch scans the outer document again, so a stretch is never smaller than that.
    this.#leastSize = Math.max(reading.largeBytes, list.outer?.json.length ?? 0);
    this.#size = Math.max(windowBytes, this.#leastSize);
    this.#mayGuess =
      pool.lookahead > 0 && !list.tables.some((table) => needsCounts(list.plan.tables[table], list, cursor));
  }

  /** Makes the queue begin at the cursor, with a window of at least this size, and tops it up. */
  async fill(leastSize = 0): Promise<void> {
    const { queue } = this;
    const { offset, count } = this.#cursor;
    while (queue.length > 0 && queue[0].from.offset < offset) queue.shift()?.task.drop();
    if (this.#mayGuess && count > this.#first.count)
      this.#guesser ??= await SplitGuesser.learn(
        this.#list.windows,
        offset,
        (offset - this.#first.offset) / (count - this.#first.count),
      );

    if (queue.length === 0 && leastSize === 0) queue.push(await this.#startAt(offset));
    else if (queue[0]?.from.offset !== offset)
      queue.unshift(await this.#start(offset, queue[0]?.from.offset, leastSize));
    for (let next; queue.length <= this.#reading.pool.lookahead && (next = queue[queue.length - 1].guessedEnd);) {
      queue.push(await this.#startAt(next));
    }
  }

  /** Call this when a stretch has more than one batch. Only its first is made ahead, so later stretches are cut shorter. */
  shortenAfter({ windowLength }: StartedStretch): void {
    this.#size = Math.max(this.#leastSize, Math.min(this.#size, windowLength >> 1));
  }

  async #startAt(offset: number): Promise<StartedStretch> {
    const left = await this.#list.windows.sizeFrom(offset, 4 * this.#size);
    // The first stretch is short: it may only show what the end of an item looks like, or that the item is large.
    if (this.#cursor.count === 0 && left > this.#size) return this.#start(offset, undefined, this.#reading.largeBytes);
    // Stretches shorten near the end, so that the workers finish together.
    const size = this.#guesser ? Math.ceil(Math.min(this.#size, Math.max(this.#size, left) / 4)) : this.#size;
    const guess = size < left ? await this.#guesser?.soonAfter(offset + size) : undefined;
    return this.#start(offset, guess, guess === undefined ? size : 0);
  }

  async #start(offset: number, guessedEnd: number | undefined, leastSize: number): Promise<StartedStretch> {
    const { windows, outer, plan, tables } = this.#list;
    const { variables, keepsDirtyRows, pool } = this.#reading;
    const size = Math.max(leastSize, guessedEnd === undefined ? 0 : guessedEnd - offset + WINDOW_SLACK);
    const window = await windows.read(offset, size, outer?.json.length);
    const from = { ...this.#cursor, offset };
    const settings = this.#reading.settingsOf(tables);
    const task = pool.start(
      {
        window,
        cursor: from,
        until: guessedEnd ?? Infinity,
        outer,
        plan,
        variables,
        keepsDirtyRows,
        tables: settings,
      },
      await this.#reading.tools(),
    );
    return { from, windowLength: window.length, guessedEnd, task, extracted: nextBatch(task) };
  }
}

/** A batch may never be awaited, and its failure must then not count as unhandled. */
export function nextBatch(task: StretchTask): Promise<Extracted> {
  const extracted = task.next();
  extracted.catch(() => {});
  return extracted;
}

/** A stretch that starts at a guess cannot know how many items came before it. */
function needsCounts({ rows, columns }: TablePlan, { outer }: List, { within }: Cursor): boolean {
  const picks = outer && rows[outer.keys.length].selectors[0];
  if (picks?.kind === 'slice' && (picks.start ?? 0) > 1) return true;
  const itemDepth = within === ARRAY && outer ? outer.keys.length + 1 : -1;
  return columns.some(
    ({ variable, take, steps }) =>
      variable === 'position' || (take === 'key' && steps?.filter((step) => !isTreeStep(step)).length === itemDepth),
  );
}
