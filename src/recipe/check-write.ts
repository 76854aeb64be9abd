import { problem, problemOf, type Mistake, type Problem } from '../problem/problem';
import { parseTest } from '../path/parse';
import { selectFault } from '../sql/select';
import { parentOf } from './links';
import { foldName } from './names';
import type { Recipe, TableRule } from './schema';

/** The options that say which records give a table's rows. A `query` takes the place of them all. */
const RECORD_OPTIONS = [
  'rows',
  'header',
  'where',
  'files',
  'recurse',
  'parent',
  'combine',
  'columns',
  'dynamic',
] as const;

/** Mistakes in a table's `write` and `query`, each located from the table. */
export function checkWrite(recipe: Recipe, table: TableRule): Mistake[] {
  if (table.query !== undefined) return checkQuery(recipe, table, table.query);
  const { name, write = {}, parent } = table;
  if (parent === undefined && write.mode === 'upsert') return checkUpsert(table);
  return (['newest', 'delete'] as const)
    .filter((option) => write[option] !== undefined)
    .map((option) => ({ at: ['write', option], problem: problem('needsUpsert', { option, table: name }) }));
}

function checkUpsert({ name: table, write = {}, columns = [], dynamic = [] }: TableRule): Mistake[] {
  const { keys = [], newest } = write;
  const mistakes: Mistake[] = [];
  const add = (option: string, found: Problem) => mistakes.push({ at: ['write', option], problem: found });
  const ruleOf = (name: string) => columns.find((column) => foldName(column.name) === foldName(name));

  if (keys.length === 0) add('keys', problem('noKeys', { table }));
  for (const key of keys) if (!ruleOf(key) && dynamic.length === 0) add('keys', problem('unknownKey', { key, table }));
  if (newest !== undefined) {
    const rule = ruleOf(newest);
    if (!rule) add('newest', problem('unknownNewest', { column: newest, table }));
    else if (rule.update === false || keys.some((key) => ruleOf(key) === rule))
      add('newest', problem('newestNeverChanges', { column: newest }));
  }
  try {
    if (write.delete !== undefined) parseTest(write.delete);
  } catch (error) {
    add('delete', problemOf(error));
  }
  return mistakes;
}

function checkQuery(recipe: Recipe, table: TableRule, query: string): Mistake[] {
  const { name, write = {} } = table;
  const isSet = (value: unknown) => value !== undefined && !(Array.isArray(value) && value.length === 0);
  const misplaced = [
    ...RECORD_OPTIONS.filter((option) => isSet(table[option])).map((option) => [option]),
    ...(['keys', 'newest', 'delete'] as const).filter((option) => isSet(write[option])).map((key) => ['write', key]),
    ...((write.mode ?? 'replace') === 'replace' ? [] : [['write', 'mode']]),
  ];
  const child = recipe.tables.find((other) => other !== table && parentOf(recipe, other) === table);
  const fault = selectFault(query);
  return [
    ...misplaced.map((at) => ({ at, problem: problem('notWithQuery', { option: at.join('.'), table: name }) })),
    ...(child ? [{ at: ['query'], problem: problem('queryAsParent', { table: name, child: child.name }) }] : []),
    ...(fault ? [{ at: ['query'], problem: fault }] : []),
  ];
}
