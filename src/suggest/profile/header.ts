import { ARRAY, INTEGER, isString, NULL, type Tape } from '../../json/tape';
import { jsonOf, textOf } from '../../json/text';
import { childStep, WILDCARD, type Step } from '../../path/steps';
import { MAX_COLUMNS } from '../../recipe/names';
import { keysFor, likenessTo } from '../../rows/header';
import { firstRule, type Rule } from '../rule';
import type { Structure } from '../structure';
import { COLUMN_NAME, LABELS_NAME, NULL_WORD } from '../vocabulary';

const SAMPLE_ROWS = 20;
const LONGEST_NAME = 200;

/** A string, a year, or whether there is some other value that is not null. */
type Cell = string | number | boolean;

const YEAR = /^(19|20)\d\d$/;

/** The top of an array of arrays, whose first row may be a header. */
export interface FirstRows {
  top: string[];
  below: Cell[][];
  /** The names of all the arrays, once one has begun with others than `top`, as a later export may. */
  all?: string[];
}

/** Takes note of an array's element. Returns null once the arrays are known to have no header in common. */
export function noteRow(seen: FirstRows | undefined, tape: Tape, node: number, index: number): FirstRows | null {
  if (index > 0 && seen && (seen.all || seen.below.length >= SAMPLE_ROWS)) return seen;
  if (tape.kind(node) !== ARRAY || tape.childCount(node) >= MAX_COLUMNS - 1) return null;
  const cells = tape.children(node).map((cell): Cell => {
    if (tape.kind(cell) === INTEGER && YEAR.test(jsonOf(tape, cell))) return Number(jsonOf(tape, cell));
    const isShort = isString(tape.kind(cell)) && tape.end(cell) - tape.start(cell) <= LONGEST_NAME;
    return isShort ? textOf(tape, cell) : tape.kind(cell) !== NULL;
  });
  const titles = titlesOf(cells);
  if (index > 0) {
    // The header may come again, where exports were joined.
    if (seen && !(titles && likenessTo(seen.top, titles))) seen.below.push(cells);
    return seen ?? null;
  }
  if (!titles) return null;
  if (!seen) return { top: titles, below: [] };
  if (JSON.stringify(titles) === JSON.stringify(seen.top)) return seen;
  const shared = new Set(titles.filter((title) => title && seen.top.includes(title))).size;
  const isAlike = 2 * shared >= Math.min(titles.length, seen.top.length);
  return isAlike ? { ...seen, all: [...new Set([...(seen.all ?? keysFor(seen.top)), ...keysFor(titles)])] } : null;
}

/** The cells as names, if each is a string or null, or one of a series of years. */
function titlesOf(cells: Cell[]): string[] | undefined {
  const years = cells.filter((cell) => typeof cell === 'number');
  const step = years[1] - years[0];
  const isSeries = years.every((year, at) => step !== 0 && year === years[0] + at * step);
  return cells.includes(true) || !isSeries ? undefined : cells.map((cell) => String(cell || ''));
}

interface Evidence {
  top: string[];
  /** Whether some name passes a test that none of the cells beneath it pass. */
  standsOut(test: (cell: Cell) => boolean): boolean;
}

const isText = (cell: Cell) => typeof cell === 'string';
const isUsualName = (cell: Cell) => isText(cell) && COLUMN_NAME.test(cell);
const isLowerCase = (cell: Cell) => isText(cell) && /^\p{Ll}[\p{L}\p{N}_ ]*$/u.test(cell);

/** The signs that a first row is a header. */
// prettier-ignore
export const HEADER_RULES: Rule<Evidence>[] = [
  {
    name: 'text above numbers',
    example: () => [['day', 'rain mm'], ['Mon', 4]],
    applies: ({ standsOut }) => standsOut(isText),
  },
  {
    name: 'words above codes or addresses',
    example: () => [['NAME', 'POP'], ['Utah', '3271616']],
    applies: ({ standsOut }) => standsOut((cell) => isText(cell) && !/\d|@/.test(cell)),
  },
  {
    name: 'lower case above proper names',
    example: () => [['name', 'city'], ['Bob', 'Oslo']],
    applies: ({ top, standsOut }) => top.filter(Boolean).every(isLowerCase) && standsOut(isLowerCase),
  },
  {
    name: 'usual names of columns above other words',
    example: () => [['Name', 'City'], ['Bob', 'Oslo']],
    applies: ({ top, standsOut }) => 2 * top.filter(isUsualName).length > top.length && standsOut(isUsualName),
  },
];

/** The names that the first row gives the columns, as a CSV's would, if it reads differently from the rows below. */
export function headerOf({ top, below, all = keysFor(top) }: FirstRows): string[] | undefined {
  const isName = (cell: string) => cell.trim() !== '' && !NULL_WORD.test(cell);
  // A row that is mostly gaps is a title, or a record.
  const isMostlyNames = 2 * top.filter(isName).length > top.length - Number(top[0] === '');
  if (all.length >= MAX_COLUMNS - 1 || !isMostlyNames || all.some((name) => name.includes('\0'))) return undefined;

  const columns = top.map((_, index) => below.map((row) => row[index]).filter(Boolean));
  const isValue = (name: string, cells: Cell[]) =>
    cells.includes(name) || (YEAR.test(name) && cells.length > 0 && cells.every((cell) => typeof cell === 'number'));
  if (top.some((name, index) => isValue(name, columns[index]))) return undefined;
  const standsOut = (test: (cell: Cell) => boolean) =>
    top.some((name, index) => isName(name) && test(name) && columns[index].length > 0 && !columns[index].some(test));
  return firstRule(HEADER_RULES, { top, standsOut }) && all;
}

/** Column names that are listed near the rows, and the steps to them from the object that holds the rows. */
export interface Labels {
  names: string[];
  steps: Step[];
  /** Each input has the same names in the same order. */
  isFixed: boolean;
}

/** `"columns": ["a", "b"]` or `"fields": [{"name": "a"}, …]`, among the members of `owner`. */
export function labelsBeside(owner: Pick<Structure, 'members'> | undefined, row: Structure): Labels | undefined {
  const width = row.length?.most ?? 0;
  const fitting = membersNear(owner).flatMap(([keys, { elements, length, count }]) => {
    if (!elements || length?.most !== width) return [];
    const [member, { labels = [] } = {}] =
      [[undefined, elements] as const, ...(elements.members ?? [])].find(([, each]) => each.labels) ?? [];
    const names = [...new Set(labels)];
    const isNamed = LABELS_NAME.test(keys[keys.length - 1]);
    const isFixed = labels.length === width * count && labels.every((label, at) => label === labels[at % width]);
    const isOnceInEach = (name: string) => labels.filter((label) => label === name).length <= count;
    const isAlike = isNamed && labels.length === elements.count && names.length <= 2 * width;
    if (names.length < width || !(isFixed || (isAlike && names.every(isOnceInEach)))) return [];
    const steps = [...keys.map(childStep), WILDCARD, ...(member === undefined ? [] : [childStep(member)])];
    return [{ names, steps, isFixed, isNamed }];
  });
  return (
    fitting.find(({ isNamed }) => isNamed) ?? (fitting.length === 1 && width !== row.count ? fitting[0] : undefined)
  );
}

/** An object's members, and then those further in that are named like a list of columns: `schema.fields`. */
function membersNear(object: Pick<Structure, 'members'> | undefined): [string[], Structure][] {
  const members = [...(object?.members ?? [])];
  const inner = members.flatMap(([name, member]) =>
    membersNear(member)
      .filter(([keys]) => LABELS_NAME.test(keys[keys.length - 1]))
      .map(([keys, place]): [string[], Structure] => [[name, ...keys], place]),
  );
  return [...members.map(([name, member]): [string[], Structure] => [[name], member]), ...inner];
}

/** For `Structure.named`. What a position holds is known only if no header was counted with it. */
export function placesNamed(names: string[], { count }: Structure, positions?: Structure[]): Map<string, Structure> {
  return new Map(names.map((name, index) => [name, positions?.[index] ?? { count, kinds: { string: count } }]));
}
