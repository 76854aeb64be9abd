import type { Cell } from '../../../database/explore/cells';
import type { Chart } from '../../../database/explore/chart';

type AxisKind = 'number' | 'time' | 'category';

const ISO_TIME = /^\d{4}-\d\d(-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?)?)?$/;
const KEY_NAME = /(^|[_\s])(id|ID|Id)$|[a-z]I[dD]$/;

/** A first chart for some rows: a line over time, else bars by category, else one number against another. */
export function defaultChart(names: string[], sample: Cell[][]): Chart {
  const columns = names.map((name, index) => {
    const cells = sample.map((row) => row[index]).filter((cell) => cell !== null);
    return {
      index,
      kind: axisKind(cells),
      isKey: KEY_NAME.test(name),
      distinct: new Set(cells).size,
      filled: cells.length,
    };
  });
  // Ids and constants say little, so they are used only when nothing else is left.
  const telling = columns.filter(({ isKey, distinct }) => !isKey && distinct > 1);
  const ofKind = (wanted: AxisKind) => (telling.length > 1 ? telling : columns).filter(({ kind }) => kind === wanted);
  const [[time], numbers, categories] = [ofKind('time'), ofKind('number'), ofKind('category')];
  const category = categories.find(({ distinct, filled }) => distinct < filled / 2) ?? categories[0];
  const measure = 'sum';

  if (time) return { kind: 'line', x: time.index, y: numbers[0]?.index, measure };
  if (category) return { kind: 'bar', x: category.index, y: numbers[0]?.index, measure };
  if (numbers.length < 2) return { kind: 'bar', x: numbers[0]?.index ?? 0, measure };
  return {
    kind: isRising(sample, numbers[0].index) ? 'line' : 'scatter',
    x: numbers[0].index,
    y: numbers[1].index,
    measure,
  };
}

export function axisKind(cells: Cell[]): AxisKind {
  if (cells.length === 0) return 'category';
  if (cells.every((cell) => typeof cell === 'bigint' || Number.isFinite(cell))) return 'number';
  return cells.every((cell) => typeof cell === 'string' && !Number.isNaN(timeOf(cell))) ? 'time' : 'category';
}

/** A time with no zone is drawn as written, whatever the machine's zone. */
export function timeOf(text: string): number {
  const [whole, , clock, , , zone] = ISO_TIME.exec(text) ?? [];
  return whole ? Date.parse(whole.replace(' ', 'T') + (clock && !zone ? 'Z' : '')) : NaN;
}

function isRising(sample: Cell[][], column: number): boolean {
  return sample.every((row, at) => at === 0 || Number(row[column]) > Number(sample[at - 1][column]));
}
