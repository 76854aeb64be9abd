import type { ExportJob } from '../job';
import type { SqlDialect, Script } from './dialect';
import { writeInserts } from './inserts';
import { fractionalColumnsOf, quotedList, type ScriptColumn, type ScriptTable } from './target';
import { checkUpsert, planUpsert, type UpsertTable } from './upsert-plan';

/**
 * Loads the rows into temporary tables and merges from there. Unlike ON CONFLICT, that needs no unique index in the
 * target, and it lets a linked row find its parent under whatever `_id` that has there.
 */
export async function upsertScript(job: ExportJob, dialect: SqlDialect, targets: ScriptTable[]): Promise<Script> {
  const tables = planUpsert(targets);
  const rows: Blob[] = [];
  for (const table of tables) {
    rows.push(await writeInserts(job, dialect, table, table.stage));
    checkUpsert(job, table, dialect.isTyped);
  }
  const guards = dialect.isTyped ? tables.flatMap(fractionGuard) : [];
  return [
    ...tables.flatMap(createTemporaries),
    ...guards.map(({ create }) => create),
    ...dialect.begin,
    ...rows,
    ...guards.map(({ check }) => check),
    ...tables.flatMap((table) => (table.link ? [] : mergeByKeys(dialect, table))),
    ...tables
      .toReversed()
      .flatMap((table) => (table.link ? `DELETE FROM ${table.quoted} WHERE ${isReplaced(table.link)}` : [])),
    ...tables.flatMap((table) => (table.link ? insertChildren(table, table.link) : [])),
    'COMMIT',
    ...tables.flatMap(({ stage, ids, id }) => (id ? [stage, ids] : [stage])).map((name) => `DROP TABLE ${name}`),
    ...guards.map(({ drop }) => drop),
  ];
}

type Link = NonNullable<UpsertTable['link']>;

/** The stage takes its types from the target. If two rows there have one key, `ours` stops the script. */
function createTemporaries({ quoted, columns, stage, ids, id }: UpsertTable): string[] {
  return [
    `CREATE TEMPORARY TABLE ${stage} AS SELECT ${quotedList(columns)} FROM ${quoted} LIMIT 0`,
    ...(id ? [`CREATE TEMPORARY TABLE ${ids} (ours BIGINT PRIMARY KEY, theirs BIGINT UNIQUE)`] : []),
  ];
}

/** Stops the script, naming the column, if the stage has rounded away all of a column's fractions. */
function fractionGuard(table: UpsertTable): { create: string; check: string; drop: string }[] {
  const names = fractionalColumnsOf(table).map(({ quoted }) => quoted);
  if (names.length === 0) return [];
  const guard = `${table.stage}_must_keep_fractions`;
  // As text, since the target's column may be of any type.
  const tests = names.map(
    (name) => `MAX(CASE WHEN CONCAT(${name}) LIKE '%.%' OR CONCAT(${name}) LIKE '%e-%' THEN 1 END)`,
  );
  return [
    {
      create: `CREATE TEMPORARY TABLE ${guard} (${names.map((name) => `${name} SMALLINT NOT NULL`).join(', ')})`,
      check: `INSERT INTO ${guard} SELECT ${tests.join(', ')} FROM ${table.stage}`,
      drop: `DROP TABLE ${guard}`,
    },
  ];
}

function mergeByKeys(dialect: SqlDialect, table: UpsertTable): string[] {
  const { quoted, columns, stage, ids, id, keys } = table;
  const match = keys.map(dialect.sameKey).join(' AND ');
  const updated = columns.filter((column) => column !== id && !keys.includes(column)).map((column) => column.quoted);
  const unmatched = `LEFT JOIN ${quoted} AS t ON ${match}`;
  const numbering = (id: ScriptColumn) =>
    `INSERT INTO ${ids} SELECT s.${id.quoted}, COALESCE(t.${id.quoted}, ${nextId(table, id, `PARTITION BY t.${id.quoted} `)})
  FROM ${stage} AS s ${unmatched}`;
  const update = updated.length > 0 ? [dialect.update(quoted, stage, updated, match)] : [];
  const insert = `${insertStaged(table)} ${unmatched} WHERE t.${keys[0].quoted} IS NULL${topFirst(table)}`;
  return [
    ...(id ? [numbering(id), ...renumberTree(table)] : []),
    // A row of a tree may move under a new one, which must be there first.
    ...(table.tree ? [insert, ...update] : [...update, insert]),
  ];
}

/** Tests whether a child belongs, through any number of parents, to a row that the script brings. */
function isReplaced({ parent, column }: Link): string {
  const { quoted, ids, id, link } = parent;
  const parents = link ? `SELECT ${id?.quoted} FROM ${quoted} WHERE ${isReplaced(link)}` : `SELECT theirs FROM ${ids}`;
  return `${column.quoted} IN (${parents})`;
}

function insertChildren(table: UpsertTable, { parent, column }: Link): string[] {
  const { stage, ids, id } = table;
  return [
    ...(id ? [`INSERT INTO ${ids} SELECT s.${id.quoted}, ${nextId(table, id)} FROM ${stage} AS s`] : []),
    ...renumberTree(table),
    `${insertStaged(table)} JOIN ${parent.ids} AS p ON p.ours = s.${column.quoted}${topFirst(table)}`,
  ];
}

/** Makes each staged row of a tree name its parent by the `_id` that the parent has in the target. */
function renumberTree({ tree, stage, ids }: UpsertTable): string[] {
  const parent = tree?.parent.quoted;
  return parent ? [`UPDATE ${stage} SET ${parent} = (SELECT theirs FROM ${ids} WHERE ours = ${parent})`] : [];
}

/** MySQL checks a foreign key after each row, so a tree's parents must be inserted before their children. */
function topFirst({ tree }: UpsertTable): string {
  return tree?.depth ? ` ORDER BY s.${tree.depth.quoted}` : '';
}

/** Numbers new rows on from the target's highest `_id`. */
function nextId({ quoted }: UpsertTable, id: ScriptColumn, partition = ''): string {
  return `(SELECT COALESCE(MAX(${id.quoted}), 0) FROM ${quoted}) + ROW_NUMBER() OVER (${partition}ORDER BY s.${id.quoted})`;
}

/** Copies the stage, called `s`, with the target's own `_id`s. A child's caller joins its parent's as `p`. */
function insertStaged({ quoted, columns, stage, ids, id, link }: UpsertTable): string {
  const values = columns.map((column) =>
    column === id ? 'i.theirs' : column === link?.column ? 'p.theirs' : `s.${column.quoted}`,
  );
  const ownIds = id ? ` JOIN ${ids} AS i ON i.ours = s.${id.quoted}` : '';
  return `INSERT INTO ${quoted} (${quotedList(columns)})\n  SELECT ${values.join(', ')}\n  FROM ${stage} AS s${ownIds}`;
}
