import { nameFrom, Names } from '../../recipe/edit/names';
import { foldName, MAX_COLUMNS } from '../../recipe/names';
import type { Database } from '../database';
import { quoteName } from '../../sql/quote';
import { prepareErrorOf } from './locate-error';
import { tableRelation } from './relation';
import type { Link } from './tables';

const LINE_LENGTH = 90;

/** Each child row beside its parent, written as a person would write it. */
export function joinQuery(database: Database, link: Link): string {
  const [parent, child] = [link.parent, link.child].map((table) =>
    tableRelation(database, table).columns.map(({ name }) => name),
  );
  const spell = (name: string) => (canStandBare(database, name) ? name : quoteName(name));
  const parentNames = new Set(parent.map(foldName));
  const taken = new Names([...parent, ...child], (name) => name);

  const childColumns = child
    .filter((_, index) => !link.childColumns.includes(index))
    .slice(0, MAX_COLUMNS - parent.length)
    .map((name) => {
      if (!parentNames.has(foldName(name))) return `child.${spell(name)}`;
      const alias = taken.claim(nameFrom([link.child, name]));
      return `child.${spell(name)} AS ${spell(alias)}`;
    });
  const matches = link.childColumns.map(
    (column, place) => `child.${spell(child[column])} = parent.${spell(parent[link.parentColumns[place]])}`,
  );
  return [
    `SELECT ${inLines(['parent.*', ...childColumns])}`,
    `FROM ${spell(link.parent)} AS parent`,
    `JOIN ${spell(link.child)} AS child ON ${matches.join(' AND ')};`,
  ].join('\n');
}

/** SQLite itself knows best which words are reserved. */
function canStandBare(database: Database, name: string): boolean {
  const trial = `WITH ${name}(${name}) AS (SELECT 1) SELECT ${name}.${name} AS ${name} FROM ${name}`;
  return /^[\p{L}_][\p{L}\p{N}_]*$/u.test(name) && prepareErrorOf(database, trial) === undefined;
}

function inLines(items: string[]): string {
  const lines = [items[0]];
  for (const item of items.slice(1)) {
    if (lines[lines.length - 1].length + item.length > LINE_LENGTH) lines.push(item);
    else lines[lines.length - 1] += `, ${item}`;
  }
  return lines.join(',\n       ');
}
