import { FLAG_OFF } from '../extract/delete-flag';
import type { Usage } from '../extract/shapes';
import { withFormulaInputs } from '../recipe/formula-references';
import type { Variables } from '../json/input';
import { startsWith } from '../path/format';
import { isPlural, isTreeStep, type Expression } from '../path/steps';
import { DEPTH_COLUMN, ID_COLUMN, PARENT_ID_COLUMN, TREE_PARENT_COLUMN } from '../recipe/names';
import type { Plan, TablePlan, Upsert } from '../rows/plan';
import { outputColumnsOf, type OutputColumn, type ColumnSetting } from './columns';
import type { FileLayout, OutputTable } from './dialect';
import { checkHeader, skipHeaderRows, type ExpectedHeader } from './header';
import { pathText, type Paths, type Steps } from './paths';
import { globPattern } from './patterns';
import { Query, selectOf, type QueryProjection } from './query';
import type { Sample } from './sample';
import { cases, commentOf, indent, Identifiers, when, type Option, type Sql } from './sql';
import { addTree, SPARE_LEVELS } from './tree';
import { typeOf } from './types';
import { mergedRows } from './upsert';

/** What the tables of one script share. */
export interface ScriptSetting {
  sql: Sql;
  paths: Paths;
  plan: Plan;
  sample: Sample;
  variables: Variables;
  layout: FileLayout;
  /** By table. */
  usages: Usage[];
  headers: (ExpectedHeader | undefined)[];
  projections: QueryProjection[];
  /** The view of documents, and the names of views, steps and work tables. */
  documents: string;
  relationNames: Identifiers;
}

/** A table that lasts only while the script runs. */
export interface WorkTable {
  name: string;
  statement: string;
}

/**
 * One table's statements. A table that has linked tables or merges its rows is first written to a work table, where each
 * row gets its id and carries what the linked tables read. So each document is read once for all of them.
 */
export class TableScript {
  readonly output: OutputTable;
  readonly #script: ScriptSetting;
  readonly #table: TablePlan;
  readonly #at: Option;
  readonly #parent: TableScript | undefined;
  readonly #query: Query;
  readonly #columnNames: Identifiers;
  readonly #cells: OutputColumn[];
  readonly #work: string | undefined;
  readonly #merged: string | undefined;
  /** A row's id in the work table. */
  readonly #id: string;
  readonly #hasChildren: boolean;
  readonly #lists: { has: string; winner: string }[] = [];
  /** Under an upsert: the column of the parent's merged table that says whose children stay. */
  readonly #winner: string | undefined;
  /** The column that has the parent's id. */
  readonly #parentId: string | undefined;
  #isDeleted: string | undefined;
  #tree: ReturnType<typeof addTree> | undefined;

  constructor(script: ScriptSetting, index: number, parent?: TableScript) {
    const { sql, paths, plan, sample, variables, relationNames } = script;
    const table = plan.tables[index];
    const isUpsert = table.mode.kind === 'upsert';
    this.#script = script;
    this.#table = table;
    this.#at = ['tables', table.recipeIndex];
    this.#parent = parent;
    this.#hasChildren = table.links.includes(ID_COLUMN);
    // Where these are real tables, their names must not be ones that the user may have.
    const stem = sql.dialect.drafts ? `rowsmith ${table.name}` : table.name;
    this.#work = this.#hasChildren || isUpsert ? relationNames.claim(stem, 'work') : undefined;
    this.#merged = this.#hasChildren && isUpsert ? relationNames.claim(stem, 'merged') : undefined;
    this.output = {
      name: table.name,
      isReplaced: table.mode.kind === 'replace',
      draft: sql.dialect.drafts ? relationNames.claim(stem, 'draft') : sql.dialect.name(table.name),
    };

    // A query sees the columns of its parent's work table, so the tables of a line share their names.
    this.#columnNames = parent ? parent.#columnNames : new Identifiers(columnNamesIn(script));
    this.#id = sql.dialect.newId ? this.#columnNames.claim(table.name, 'id') : 'rowid + 1';
    const parentId = parent && this.#columnNames.claim(parent.#table.name, 'row');
    this.#parentId = parentId;
    this.#query = new Query({
      sql,
      paths,
      usage: script.usages[index],
      projection: script.projections[index],
      columnNames: this.#columnNames,
      stepName: (role) => relationNames.claim(table.name, role),
      from: parent && parentId ? parent.#asSource(parentId) : script.documents,
      parent: parent && parent.#query,
      readsElements: script.layout === 'elements',
    });
    this.#winner = parent && parent.#addChild(table);

    const deletion = this.#addRows();
    this.#cells = outputColumnsOf({
      sql,
      paths,
      query: this.#query,
      table,
      sample: sample.tables[index],
      variables,
      deletion,
      source: (at) => this.#source(at),
      requireOrder: (steps, at) => this.#requireOrder(steps, at),
    });
    if (table.mode.kind === 'upsert') this.#requireKeys(table.mode);
    this.#refuseNames();
  }

  /** Call this when all the tables have been made, since a work table carries what its linked tables asked for. */
  statements(): { work: WorkTable[]; output: string } {
    const { name, createOutput, createWorkTable, newId } = this.#script.sql.dialect;
    const { mode, rows } = this.#table;
    const title = commentOf(`${this.#table.name}: a row for each match of ${pathText(rows)}`);
    const output = (select: string) => `${title}\n${createOutput(this.output)}\n${this.#kept(select)}`;
    const values = [
      ...(this.#parentId ? [`${this.#parentId} AS ${PARENT_ID_COLUMN}`] : []),
      ...this.#cells.map((cell) => `${cell.value} AS ${name(cell.name)}`),
    ];
    if (this.#work === undefined) return { work: [], output: output(this.#query.select(values)) };

    // These two add to what the work table carries, so they come before it is written.
    const merged = mode.kind === 'upsert' && this.#mergedRows(this.#work, mode);
    const rest = [...this.#linkColumns(), ...this.#cells.map((cell) => name(cell.name))];
    const carried = [...this.#query.carried].map(([value, column]) => `${value} AS ${column}`);
    const select = this.#query.select([...(newId ? [`${newId} AS ${this.#id}`] : []), ...values, ...carried]);
    const statement = `${title}, with what later steps need\n${createWorkTable(this.#work)}\n${select}`;
    const work = [{ name: this.#work, statement }];
    if (!merged) return { work, output: output(selectOf([`${this.#id} AS ${ID_COLUMN}`, ...rest], this.#work)) };
    if (this.#merged === undefined) return { work, output: output(merged) };

    const comment = commentOf(`${this.#table.name}: a row for each key, and the records whose lists it keeps`);
    work.push({ name: this.#merged, statement: `${comment}\n${createWorkTable(this.#merged)}\n${merged}` });
    return { work, output: output(selectOf([ID_COLUMN, ...rest], this.#merged)) };
  }

  /** The link columns after `_id`, from the work table. */
  #linkColumns(): string[] {
    const links = this.#parentId ? [PARENT_ID_COLUMN] : [];
    if (!this.#tree) return links;
    const rowsBack = this.#query.carry(this.#tree.rowsBack, 'rows back');
    const depth = this.#script.sql.cast(this.#query.carry(this.#tree.depth, 'depth'), 'integer');
    return [...links, `${this.#id} - ${rowsBack} AS ${TREE_PARENT_COLUMN}`, `${depth} AS ${DEPTH_COLUMN}`];
  }

  #mergedRows(work: string, mode: Upsert): string {
    const { sql } = this.#script;
    const { name, tuple, orderColumns } = sql.dialect;
    const query = this.#query;
    const order = [...orderColumns.map((column) => query.carry(column, column)), this.#id];
    return mergedRows(sql, {
      table: work,
      mode,
      id: this.#id,
      order: order.length > 1 ? tuple(order) : this.#id,
      isDeleted: this.#isDeleted && query.carry(this.#isDeleted, 'deleted'),
      cells: this.#cells.map((cell) => ({
        ...cell,
        value: name(cell.name),
        isSet: cell.isSet && query.carry(cell.isSet, `${cell.name} is set`),
      })),
      lists: this.#lists,
      claim: (role) => this.#columnNames.claim(this.#table.name, role),
    });
  }

  /** The work table as a linked table reads it. */
  #asSource(idColumn: string): string {
    const isKept = this.#isDeleted ? ` WHERE NOT ${this.#query.carry(this.#isDeleted, 'deleted')}` : '';
    return `(SELECT ${this.#id} AS ${idColumn}, * FROM ${this.#work}${isKept})`;
  }

  /** An upsert replaces a row's children only with those of a record that has their list. */
  #addChild({ rows, name }: TablePlan): string | undefined {
    if (this.#merged === undefined) return undefined;
    const end = rows.findIndex((step, at) => at >= this.#table.rows.length && isPlural(step));
    const list = this.#query.node(end < 0 ? rows : rows.slice(0, end), true);
    const winner = this.#columnNames.claim(name, 'record');
    this.#lists.push({ has: this.#query.carry(`${list} IS NOT NULL`, `has ${name}`), winner });
    return winner;
  }

  /** Under an upsert, leaves out the rows whose parent's record was replaced or deleted. */
  #kept(select: string): string {
    const parent = this.#parent;
    if (!parent || this.#table.mode.kind !== 'sync') return select;
    const { name } = this.#script.sql.dialect;
    const columns = [
      ...(this.#hasChildren ? [`child.${ID_COLUMN}`] : []),
      `parent.${ID_COLUMN} AS ${PARENT_ID_COLUMN}`,
      ...this.#cells.map((cell) => `child.${name(cell.name)}`),
    ];
    const [parents, link] = this.#winner ? [parent.#merged, this.#winner] : [parent.output.draft, ID_COLUMN];
    const join = `JOIN ${parents} AS parent ON parent.${link} = child.${PARENT_ID_COLUMN}`;
    return selectOf(columns, `(\n${indent(select)}\n) AS child\n${join}`);
  }

  /** Adds the steps that make the table's rows. */
  #addRows(): ColumnSetting['deletion'] {
    const { sql, plan, headers } = this.#script;
    const { rows, loops, zip, mode, columns, headerRow } = this.#table;
    const query = this.#query;
    const own = loops.filter((loop) => !(this.#parent && startsWith(this.#parent.#table.rows, loop)));
    const depthOf = (loop: Steps) => loop.filter(isPlural).length;
    const [ofRows, ofColumns] = [true, false].map((is) => own.filter((loop) => startsWith(rows, loop) === is));
    if (zip && ofColumns.some((loop) => depthOf(loop) <= depthOf(rows)))
      sql.refuse([...this.#at, 'combine'], 'zipOutside');
    const explode = (together: Steps[], keepsEmpty: boolean) => {
      const at = keepsEmpty ? this.#optionWith(together[0]) : [...this.#at, 'rows'];
      const isOrdered = mode.kind === 'upsert' || together.length > 1;
      if (isOrdered) for (const loop of together) this.#requireOrder(loop, at);
      query.explode(together, keepsEmpty, { at, isOrdered });
    };

    this.#addFileFilter();
    const addLoop = (loop: Steps) => (isTreeStep(loop[loop.length - 1]) ? this.#addTree(loop) : explode([loop], false));
    const header = headers[plan.tables.indexOf(this.#table)];
    const holder = header?.holder ?? rows;
    ofRows.filter((loop) => loop.length <= holder.length).forEach(addLoop);
    const endHeaderCheck = header && checkHeader(sql, query, this.#table, header, [...this.#at, 'header']);
    ofRows.filter((loop) => loop.length > holder.length).forEach(addLoop);
    endHeaderCheck?.();
    if (headerRow) skipHeaderRows(sql, query, this.#table, headerRow);
    if (rows.length > 0 && !isPlural(rows[rows.length - 1])) {
      query.checkShapes(rows);
      query.filter('found', `${query.node(rows, true)} IS NOT NULL`, true);
    }
    this.#addWhere();
    let deletion: ColumnSetting['deletion'];
    if (mode.kind === 'upsert' && mode.delete) {
      const test = this.#deletes(mode.delete);
      query.unchecked = this.#isDeleted = query.bind('is', 'deleted', test);
      const kept = columns.flatMap(({ name }, index) => ([...mode.keys, mode.newest].includes(name) ? index : []));
      deletion = { isDeleted: this.#isDeleted, read: withFormulaInputs(columns, kept) };
    }
    const depths = [...new Set(ofColumns.map(depthOf))].sort((one, other) => one - other);
    const groups = zip
      ? depths.map((depth) => ofColumns.filter((loop) => depthOf(loop) === depth))
      : ofColumns.map((loop) => [loop]);
    for (const group of groups) explode(group, true);
    return deletion;
  }

  /** A bare path passes for a flag that is off too, which a run takes for dirty: see `deleteFlagCheck`. */
  #deletes(test: Expression): string {
    const { sql } = this.#script;
    const at = [...this.#at, 'write', 'delete'];
    const passes = this.#query.test(this.#table.rows, test, at);
    if (test.kind !== 'query') return passes;
    const { root, steps } = test.path;
    if (steps.some(isPlural)) sql.refuse(at, 'pluralFlag');
    const flag = sql.dialect.jsonOf(this.#query.node([...(root === '@' ? this.#table.rows : []), ...steps], true));
    const error = sql.error(sql.dialect.text(`${this.#table.name}: a record would be deleted, but its flag is `), flag);
    return cases([[sql.matches(flag, String.raw`(?i)^(${FLAG_OFF})\z`), error]], passes);
  }

  #addTree(rows: Steps): void {
    const { sql, paths, plan, sample } = this.#script;
    const levels = sample.tables[plan.tables.indexOf(this.#table)].depth + 1 + SPARE_LEVELS;
    const walk = this.#query.walk({ at: [...this.#at, 'recurse'] });
    this.#tree = addTree(sql, paths, this.#query, { rows, recurse: this.#table.recurse as Steps, levels, walk });
  }

  /** The path of the first column or dynamic rule that goes through a loop. */
  #optionWith(loop: Steps): Option {
    const { columns, dynamic } = this.#table;
    const indexIn = (rules: { steps?: Steps }[]) => rules.findIndex(({ steps = [] }) => startsWith(steps, loop));
    const place = indexIn(columns) >= 0 ? ['columns', indexIn(columns)] : ['dynamic', indexIn(dynamic)];
    return [...this.#at, ...place, 'path'];
  }

  #readsFile({ files, recipeIndex }: TablePlan): string {
    const { sql } = this.#script;
    const at = ['tables', recipeIndex, 'files'];
    const tests = files.map((glob) => sql.matches(this.#source(at), globPattern(glob) ?? sql.refuse(at, 'globClass')));
    return tests.join(' AND ') || 'true';
  }

  #addFileFilter(): void {
    const { sql, plan } = this.#script;
    if (this.#table.files.length === 0) return;
    const isRead = this.#readsFile(this.#table);
    const reports =
      this.#table === plan.tables[0] &&
      plan.unmatched === 'dirty' &&
      plan.tables.every(({ files }) => files.length > 0);
    if (!reports) return this.#query.filter('files', isRead);
    const others = plan.tables.slice(1).map((table): [string, string] => [this.#readsFile(table), 'false']);
    this.#query.filter(
      'files',
      cases([[isRead, 'true'], ...others], sql.error(`'No table takes the file '`, this.#query.file())),
    );
  }

  #addWhere(): void {
    const { sql, plan } = this.#script;
    const { where, rows, parent, files } = this.#table;
    if (!where) return;
    const takes = (table: TablePlan) =>
      table.where ? this.#query.test(rows, table.where, ['tables', table.recipeIndex, 'where']) : 'true';
    const group = plan.tables.filter((table) => table.parent === parent && pathText(table.rows) === pathText(rows));
    // If the group's first table reads every file, it is enough that it reports a record that none takes.
    const reports = plan.unmatched === 'dirty' && (group[0] === this.#table || group[0].files.length > 0);
    if (!reports) return this.#query.filter('wanted', takes(this.#table));
    const others = group
      .filter((table) => table !== this.#table)
      .map((table): [string, string] => {
        const sharesFiles = table.files.every((glob) => files.includes(glob));
        return [sharesFiles ? takes(table) : `${this.#readsFile(table)} AND ${takes(table)}`, 'false'];
      });
    const error = sql.error(sql.dialect.text(`No table takes a record at ${pathText(rows)}`));
    this.#query.filter('wanted', cases([[takes(this.#table), 'true'], ...others], error));
  }

  /** As much of the end of the file's path as the sample's names have. */
  #source(at: Option): string {
    const { sql, sample } = this.#script;
    const depths = new Set(sample.files.map((name) => name.split('/').length - 1));
    if (depths.size > 1) sql.refuse(at, 'folders');
    const [depth] = depths;
    return sql.extract(this.#query.file(), `${depth ? `(?:[^/]+/){${depth}}` : ''}[^/]+\\z`, 0);
  }

  #requireOrder(steps: Steps, at: Option): void {
    const { sql, sample } = this.#script;
    const keyed = steps.map((_, end) => pathText(steps.slice(0, end + 1))).find((path) => sample.keyed.has(path));
    if (keyed && !sql.dialect.keepsMemberOrder) sql.refuse(at, 'memberOrder', { text: keyed });
  }

  #requireKeys({ keys, newest, updates, delete: deletes }: Upsert): void {
    const { sql } = this.#script;
    const at = [...this.#at, 'write'];
    if (newest !== undefined && !updates && deletes) sql.refuse([...at, 'updates'], 'newestWithoutUpdates');
    for (const cell of this.#cells) {
      const { rule, label } = cell.conversion;
      const isKey = keys.includes(cell.name);
      if ((isKey || cell.name === newest) && rule.missing === 'unset' && rule.default != null)
        sql.refuse([...cell.conversion.at, 'default'], 'keyDefault', { isRemovable: true });
      if (!isKey) continue;
      const type = typeOf(cell.conversion);
      const value = this.#query.bind(cell.name, 'key', cell.value);
      const isThere = type === 'text' || type === 'mixed' ? `${value} <> ''` : `${value} IS NOT NULL`;
      cell.value = when(isThere, value, sql.error(label, `' is a key, and is empty'`));
    }
  }

  #refuseNames(): void {
    const { sql } = this.#script;
    const { isTableName, foldName, newId } = sql.dialect;
    if (!isTableName(this.#table.name)) sql.refuse([...this.#at, 'name'], 'tableName');
    const taken = new Set(this.#work && !newId ? ['rowid'] : []);
    for (const { name, conversion } of this.#cells) {
      if (taken.has(foldName(name))) sql.refuse(conversion.at, 'columnName', { text: name });
      taken.add(foldName(name));
    }
    if (this.#cells.length === 0 && this.#table.links.length === 0) sql.refuse([...this.#at, 'dynamic'], 'noColumns');
  }
}

/** The names that the script's own columns must keep clear of. */
function columnNamesIn({ plan, sample }: ScriptSetting): string[] {
  return plan.tables.flatMap(({ columns, dynamic }, index) => [
    ...columns.map(({ name }) => name),
    ...sample.tables[index].keys.map(({ rule, key }) => (dynamic[rule].prefix ?? '') + key),
  ]);
}
