import type { Database } from '../database/database';
import { ensureColumns } from '../database/write/alter';
import { quoteName } from '../sql/quote';
import { tokensOf } from '../sql/lexer';
import { SqlError } from '../database/statement';
import { withStatement } from '../database/query';
import { fail, failWithFix, problem } from '../problem/problem';
import { linkColumns, topOf, writeModeOf } from '../recipe/links';
import { foldName } from '../recipe/names';
import type { Recipe, TableRule } from '../recipe/schema';
import { incrementalWrite } from '../rest/each';
import type { EachRows, RunQuery, QueryRows, SourceRecipe } from '../rest/types';

const MOST_ROWS = 1_000_000;

/** The rows of the source's `each`. The tables and columns that the recipe has yet to create stand there, empty. */
export function eachRows(database: Database, { source, tables = [] }: SourceRecipe): EachRows | undefined {
  if (source?.each === undefined) return undefined;
  const recipe: Recipe = { version: 1, tables };
  const tokens = tokensOf(source.each);
  // Only a query can stand in a subquery.
  const select = `SELECT * FROM (${source.each.slice(0, tokens.at(-1)?.to)}\n)`;
  database.run('BEGIN');
  try {
    for (const table of tables) {
      ensureColumns(database, table.name, [
        ...linkColumns(recipe, table),
        ...(table.columns ?? []).map(({ name }) => name),
      ]);
    }
    const missingTable = tables.length === 0 ? standInFor(database, select, recipe) : undefined;
    const read = tablesReadBy(database, recipe, select);
    const own = recipe.tables.filter((table) => read.has(foldName(table.name)));
    const replaced = !missingTable && own.find((table) => writeModeOf(recipe, table) === 'replace');
    if (replaced) refuseReplaced(recipe, replaced);

    const found = readRows(database, select);
    // With no rows from it, the name is more likely mistyped than that of the table to come.
    if (missingTable && found.rows.length === 0) fail('eachFailed', { reason: `no such table: ${missingTable}` });
    const words = tokens.map(({ text }) => text.toLowerCase());
    const isWatermark = found.rows.length <= 1 && (takesExtreme(words) || (own.length > 0 && takesLatest(words)));
    return { ...found, isWatermark: isWatermark || missingTable !== undefined, missingTable };
  } catch (error) {
    if (error instanceof SqlError) fail('eachFailed', { reason: error.reason });
    throw error;
  } finally {
    database.rollBack();
  }
}

/** A recipe with no tables yet may make the one that the query lacks. It is added to the recipe, with any columns. */
function standInFor(database: Database, select: string, recipe: Recipe): string | undefined {
  try {
    readRows(database, `EXPLAIN ${select}`);
    return undefined;
  } catch (error) {
    const name = error instanceof SqlError && /^no such table: (?:main\.)?(.+)/.exec(error.reason)?.[1];
    if (!name) throw error;
    recipe.tables = [{ name, dynamic: [{ path: '@.*' }] }];
    ensureColumns(database, name, []);
    return name;
  }
}

function refuseReplaced(recipe: Recipe, read: TableRule): never {
  const top = topOf(recipe, read);
  const [table, write] = [top.name, incrementalWrite(top)];
  const label = write.keys
    ? problem('upsertInstead', { table, key: write.keys[0] })
    : problem('appendInstead', { table });
  const changes = [{ at: ['tables', recipe.tables.indexOf(top), 'write'], value: write }];
  return failWithFix(problem('eachReadsReplaced', { table: read.name }), { label, changes });
}

/** `select max(updated) …`, also inside a call or, where the query has no FROM of its own, a subquery. */
function takesExtreme(words: string[]): boolean {
  const open: boolean[] = [];
  const outer = words.filter((word, at) => {
    if (word === '(') open.push(words[at + 1] === 'select');
    return word === ')' ? !open.pop() : !open.includes(true);
  });
  const results = outer.includes('from') ? outer.slice(0, outer.indexOf('from')) : words;
  const isExtreme = (word: string, at: number) => /^(max|min)$/.test(word) && results[at + 1] === '(';
  return results.some(isExtreme) && !outer.includes('group') && !outer.includes('over');
}

/** `… order by updated desc limit 1`. */
function takesLatest(words: string[]): boolean {
  return words.join(' ').includes(' desc limit 1');
}

/** Only the first statement is prepared, so nothing can follow the SELECT. */
export function readRows(database: Database, ...[select, parameters = {}]: Parameters<RunQuery>): QueryRows {
  return withStatement(database, select, (statement) => {
    const rows = [];
    for (statement.bind(parameters); statement.step();) {
      if (rows.push(statement.row()) > MOST_ROWS) fail('eachTooManyRows', { limit: MOST_ROWS });
    }
    return { columns: statement.columnNames(), rows };
  });
}

/** From the compiled program, so that views, indexes and aliases hide nothing. */
function tablesReadBy(database: Database, recipe: Recipe, select: string): Set<string> {
  const opened = explain(database, recipe, select).filter(
    ([, opcode, , , schema]) => schema === 0 && /^(OpenRead|ReopenIdx)$/.test(String(opcode)),
  );
  const owners = opened.map(([, , , rootPage]) =>
    database.value('SELECT tbl_name FROM sqlite_schema WHERE rootpage = ?', [rootPage]),
  );
  return new Set(owners.map((name) => foldName(String(name))));
}

/** Only data names a dynamic column, so one that the query asks for is added to the tables that could come to have it. */
function explain(database: Database, recipe: Recipe, select: string): QueryRows['rows'] {
  try {
    return readRows(database, `EXPLAIN ${select}`).rows;
  } catch (error) {
    const column = error instanceof SqlError && /^no such column: (?:[^.]+\.)?"?([^"]+)/.exec(error.reason)?.[1];
    const mayGain = ({ name, dynamic = [] }: TableRule) =>
      dynamic.length > 0 && !database.value(`SELECT 1 FROM ${quoteName(name)} LIMIT 1`);
    if (!column || !recipe.tables.filter(mayGain).some((table) => ensureColumns(database, table.name, [column])))
      throw error;
    return explain(database, recipe, select);
  }
}
