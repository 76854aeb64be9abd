/** A key that is made in another way than the stored keys were no longer finds their rows, and would add each again. */
import { fail } from '../../problem/problem';
import { columnsReadBy, OWN_VALUE, replaceReferences } from '../../recipe/formula-references';
import type { ColumnRule } from '../../recipe/schema';
import { INTEGER_CELL, TEXT_CELL } from '../../rows/batch';
import type { Upsert } from '../../rows/plan';
import { quoteName } from '../../sql/quote';
import { hashOf } from '../../task/ids';
import type { KeyOrigin } from '../notes';
import { SqlError } from '../statement';
import { rowIdentity } from './alter';
import type { Destination } from './destination';
import { keyAsNumber, keyAsText } from './keys';
import type { TargetColumn } from './target';

/**
 * Compares each key's rule with the one that made the stored keys. It stops at once if they are seen not to fit, and
 * otherwise returns the check to make when the rows are in. A key's `made` changes only once the two are known to fit.
 */
export function checkKeyOrigins(to: Destination, { keys, storedKeys }: Upsert): () => void {
  const checks = to.target.keys.flatMap((key, at) => {
    const index = to.plan.columns.findIndex(({ name }) => name === keys[at]);
    return index < 0 || !key.note ? [] : (checkKey(to, key, index, storedKeys) ?? []);
  });
  return () => checks.forEach((check) => check());
}

function checkKey(to: Destination, key: TargetColumn, index: number, storedKeys: Upsert['storedKeys']) {
  const { database, target, plan, counts } = to;
  const [was, now] = [key.made, originOf(plan.columns, index)];
  const settle = () => void (key.made = now);
  const isSame = was ? was.read === now.read && was.computed === now.computed : !now.computed;
  if (isSame || !target.hadRows || storedKeys === 'keep') return settle();

  const [table, column] = [`${quoteName(target.name)} AS stored`, quoteName(key.name)];
  const stop = (canRemake = false) => fail('keyMadeOtherwise', { table: target.name, column: key.name, canRemake });
  const storedRows = Number(database.value(`SELECT count(*) FROM ${table}`));
  const foundRows = () => counts.updated + counts.unchanged + counts.deleted;

  // If the stored keys had no formula, they are its input, and it can be tried on them.
  const remade = !was || (!was.computed && was.read === now.read) ? remadeKey(plan.columns, index) : undefined;
  const effect = remade === undefined ? undefined : tryOnStored(to, key, remade);
  if (effect?.changes === false) return settle();
  if (effect?.isSafe && storedKeys === 'remake') {
    database.run(`UPDATE ${table} SET ${column} = ${remade} WHERE ${column} IS NOT ${remade}`);
    // Kinds that cannot both be declared have the column surveyed at the end.
    key.kinds |= (1 << INTEGER_CELL) | (1 << TEXT_CELL);
    return settle();
  }
  if (effect && was) return stop(effect.isSafe);

  if (!was) {
    // Nothing tells whether these keys have been through the formula, except a row that is then seen to come twice.
    if (!effect) return settle();
    const [rowid] = rowIdentity(database, target.name);
    const last = database.value(`SELECT max(${rowid}) FROM ${table}`);
    const added = `SELECT ${keyAsText(column)} FROM ${table} WHERE ${rowid} > :last`;
    const doubled = `SELECT 1 FROM ${table} WHERE ${rowid} <= :last AND ${keyAsText(remade as string)} IN (${added})`;
    return () => {
      if (counts.inserted > 0 && database.value(doubled, { last: last as number })) stop(effect.isSafe);
      if (foundRows() >= storedRows) settle();
    };
  }
  return () => {
    // One row that is found shows that a new path has the same keys. A new formula may change just some.
    if (foundRows() >= (was.computed === now.computed ? 1 : storedRows)) settle();
    else if (counts.inserted > 0) stop();
  };
}

/** Columns are known by their rules, so that renaming one changes nothing. */
function originOf(columns: ColumnRule[], index: number): KeyOrigin {
  const { path, variable, take, format, scale, formula, timezone } = columns[index];
  const inputs = new Map(columnsReadBy(columns, index).map((column) => [column, originOf(columns, column)]));
  const order = [...inputs.keys()];
  const nameless = replaceReferences(columns, index, ({ column }) => `?${order.indexOf(column)}`);
  const origins = [...inputs.values()];
  return {
    read: hashOf([path, variable, take, format, scale, ...origins.map(({ read }) => read)]),
    computed: (formula ?? timezone) && hashOf([nameless, timezone, ...origins.map(({ computed }) => computed)]),
  };
}

/** SQL for what the key's formula makes of a stored row, if that can be told. */
function remadeKey(columns: ColumnRule[], index: number): string | undefined {
  const { name, formula, type = 'auto' } = columns[index];
  // In a subquery, `value` may be another.
  if (!formula || /\bselect\b/i.test(formula) || !['auto', 'text', 'integer'].includes(type)) return undefined;
  const sql = replaceReferences(
    columns,
    index,
    ({ column }) => ` stored.${quoteName(column === OWN_VALUE ? name : columns[column].name)} `,
  );
  const result = `(${sql}\n)`;
  return type === 'auto' ? result : `(${type === 'text' ? keyAsText(result) : keyAsNumber(result)})`;
}

/** Whether the formula changes a stored key, and whether every row would still have a key of its own. */
function tryOnStored({ database, target }: Destination, key: TargetColumn, remade: string) {
  const table = `${quoteName(target.name)} AS stored`;
  const has = (where: string) => database.value(`SELECT 1 FROM ${table} WHERE ${where} LIMIT 1`) !== undefined;
  const countKeys = (sql: string) => {
    const all = target.keys.map((each) => (each === key ? keyAsText(sql) : quoteName(each.name)));
    return database.value(`SELECT count(*) FROM (SELECT DISTINCT ${all} FROM ${table})`);
  };
  const stored = quoteName(key.name);
  try {
    if (!has(`${stored} NOT NULL AND ${keyAsText(remade)} IS NOT ${keyAsText(stored)}`)) return { changes: false };
    return { changes: true, isSafe: !has(`ifnull(${remade}, '') = ''`) && countKeys(remade) === countKeys(stored) };
  } catch (error) {
    if (error instanceof SqlError) return undefined;
    throw error;
  }
}
