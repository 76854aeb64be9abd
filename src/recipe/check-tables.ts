import { sharedLength, startsWith } from '../path/format';
import { globMatcher } from '../path/glob';
import { parsePath, parseTest } from '../path/parse';
import { isPlural, type Path } from '../path/steps';
import { problem, problemOf, type Mistake, type Problem } from '../problem/problem';
import { checkColumn } from './check-column';
import { checkWrite } from './check-write';
import { ancestorsOf, linkColumns, parentOf } from './links';
import { DIRTY_TABLE, foldName, MAX_COLUMNS } from './names';
import { expandingPaths, fullSteps, isAggregate, rowsSteps } from './rows-path';
import type { DynamicRule, Recipe, TableRule } from './schema';

type At = Mistake['at'];

export function checkTables(recipe: Recipe): Mistake[] {
  const { tables } = recipe;
  if (tables.length === 0) return [{ at: ['tables'], problem: problem('noTables') }];
  const badPaths = tables.map(checkPaths);
  const pathsParse = badPaths.every((mistakes) => mistakes.length === 0);
  return [
    ...checkNames(tables, ['tables'], (name) => name === DIRTY_TABLE || name.startsWith('sqlite_')),
    ...tables.flatMap((table, index) =>
      [
        ...badPaths[index],
        ...checkColumns(recipe, table),
        ...checkWrite(recipe, table),
        ...(pathsParse ? checkParent(recipe, table) : []),
      ].map((mistake) => ({ ...mistake, at: ['tables', index, ...mistake.at] })),
    ),
  ];
}

/** `check` is given the path if it parses and has the root that it must have. */
export function checkPath(
  path: string | undefined,
  at: At,
  root?: '$' | '@',
  check?: (steps: Path['steps'], path: string) => Problem | false,
): Mistake[] {
  return checkText(path, at, (text) => {
    const parsed = parsePath(text);
    if (root && parsed.root !== root)
      return problem('badPath', { path: text, at: 1, fault: root === '$' ? 'dollar' : 'at' });
    return check?.(parsed.steps, text);
  });
}

/** The mistake that `check` returns or throws about an option, if the option is set. */
function checkText(text: string | undefined, at: At, check: (text: string) => Problem | false | undefined): Mistake[] {
  try {
    const found = text !== undefined && check(text);
    return found ? [{ at, problem: found }] : [];
  } catch (error) {
    return [{ at, problem: problemOf(error) }];
  }
}

function checkPaths({ rows, header, where, files, recurse, columns = [], dynamic = [] }: TableRule): Mistake[] {
  return [
    ...checkPath(rows, ['rows'], '$'),
    ...checkPath(typeof header === 'string' ? header : undefined, ['header'], '$'),
    ...checkText(where, ['where'], (test) => void parseTest(test)),
    ...checkText(files, ['files'], (glob) => !globMatcher(glob) && problem('badGlob', { glob })),
    ...checkPath(
      recurse,
      ['recurse'],
      '@',
      (steps, path) =>
        (steps.length === 0 || steps.some(({ descends }) => descends)) && problem('badRecurse', { path }),
    ),
    ...columns.flatMap(({ path, take = 'value' }, index) => [
      ...checkPath(path, ['columns', index, 'path']),
      ...checkText(
        take,
        ['columns', index, 'take'],
        () => path === undefined && isAggregate(columns[index]) && problem('takeNeedsPath', { take }),
      ),
    ]),
    ...dynamic.flatMap((rule, index) => checkDynamic(rule, ['dynamic', index])),
  ];
}

function checkDynamic(rule: DynamicRule, at: At): Mistake[] {
  const isHalfPair = (rule.key === undefined) !== (rule.value === undefined);
  return [
    ...checkPath(rule.path, [...at, 'path']),
    ...(isHalfPair
      ? [{ at: [...at, rule.key === undefined ? 'key' : 'value'], problem: problem('pairNeedsBoth') }]
      : []),
    ...(['key', 'value'] as const).flatMap((part) =>
      checkPath(
        rule[part],
        [...at, part],
        '@',
        (steps, path) => steps.some(isPlural) && problem('pairPartPlural', { path }),
      ),
    ),
  ];
}

function checkNames(named: { name: string }[], list: At, isReserved: (folded: string) => boolean): Mistake[] {
  const seen = new Set<string>();
  return named.flatMap(({ name }, index) => {
    const at = [...list, index, 'name'];
    const folded = foldName(name);
    if (seen.has(folded)) return [{ at, problem: problem('nameTwice', { name }) }];
    seen.add(folded);
    if (name.includes('\0') || !name.isWellFormed()) return [{ at, problem: problem('nameUnwritable', { name }) }];
    return isReserved(folded) ? [{ at, problem: problem('nameReserved', { name }) }] : [];
  });
}

function checkColumns(recipe: Recipe, table: TableRule): Mistake[] {
  const { name, columns = [], dynamic = [] } = table;
  if (table.query !== undefined) return [];
  const links = linkColumns(recipe, table);
  const count = links.length + columns.length;
  if (count + dynamic.length === 0) return [{ at: ['columns'], problem: problem('noColumns', { table: name }) }];
  if (count > MAX_COLUMNS)
    return [{ at: ['columns'], problem: problem('tooManyColumns', { table: name, limit: MAX_COLUMNS }) }];
  return [
    ...checkNames(columns, ['columns'], (folded) => links.includes(folded)),
    ...columns.flatMap((column, index) =>
      checkColumn(column).map(([option, problem]) => ({ at: ['columns', index, option], problem })),
    ),
  ];
}

function checkParent(recipe: Recipe, table: TableRule): Mistake[] {
  if (table.parent === undefined) return [];
  const found = (found: Problem) => [{ at: ['parent'], problem: found }];
  const names = { table: table.name, parent: table.parent };
  const parent = parentOf(recipe, table);
  const ancestors = ancestorsOf(recipe, table);
  if (!parent || ancestors.includes(table)) return found(problem('unknownParent', names));

  const parentRows = rowsSteps(parent);
  if (!startsWith(rowsSteps(table), parentRows)) return found(problem('rowsOutsideParent', names));
  const multiplying = expandingPaths(parent).find((path) => {
    const steps = fullSteps(path, parentRows);
    return steps.slice(sharedLength(steps, parentRows)).some(isPlural);
  });
  if (multiplying !== undefined) return found(problem('parentMultiplies', { ...names, path: multiplying }));
  const mode = table.write?.mode;
  const differs = mode !== undefined && mode !== (ancestors.at(-1)?.write?.mode ?? 'replace');
  return differs ? [{ at: ['write', 'mode'], problem: problem('childMode', names) }] : [];
}
