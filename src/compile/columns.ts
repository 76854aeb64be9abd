import { columnsReadBy, OWN_VALUE } from '../recipe/formula-references';
import type { Variables } from '../json/input';
import { childStep, isPlural, isTreeStep, keyOfStep } from '../path/steps';
import { dynamicName, foldName } from '../recipe/names';
import type { ColumnPlan, DynamicPlan, TablePlan } from '../rows/plan';
import { constantNode } from './conditions';
import type { Conversion } from './converter';
import { nodeOf, translate, type TypedSql } from './formula';
import { parseFormula } from './formula-syntax';
import { EXPECT_KEYS, isNull, reject } from './nodes';
import { pathText, type Paths, type Steps } from './paths';
import { subjectOf, type Query } from './query';
import type { ColumnSample, TableSample } from './sample';
import { when, type Helper, type Option, type Sql } from './sql';
import { autoTypeOf, convertNode, hasValues, isAuto, typeOf, withConstants } from './types';

/** A column of an output table. */
export interface OutputColumn {
  name: string;
  value: string;
  /** For a column that a row may leave unset, if that matters: whether this row sets it. */
  isSet?: string;
  conversion: Conversion;
}

export interface ColumnSetting {
  sql: Sql;
  paths: Paths;
  query: Query;
  table: TablePlan;
  sample: TableSample;
  variables: Variables;
  /** The row's `source`. */
  source(at: Option): string;
  /** Fails unless the members on this path may be taken in any order. */
  requireOrder(steps: Steps, at: Option): void;
  /** For a table with `delete`: whether the row deletes, and the columns that are read even then. */
  deletion?: { isDeleted: string; read: Set<number> };
}

const REQUIRED: Helper = {
  name: 'required',
  comment: 'Fails if a value is missing.',
  parameters: { v: 'node', col: 'text' },
  returns: 'node',
  body: (sql, v, col) => `coalesce(${v}, ${sql.error(col, `' is missing'`)})`,
};

const PAIR_KEY: Helper = {
  name: 'pair_key',
  comment: "The text of a pair's key.",
  parameters: { v: 'node', path: 'text' },
  returns: 'text',
  body(sql, v, path) {
    const { is, textOf } = sql.dialect;
    const isWrong = `${isNull(sql, v)} OR ${is(v, 'array')} OR ${is(v, 'object')}`;
    return when(isWrong, reject(sql, v, path, 'a key'), textOf(v));
  },
};

/** A table's fixed columns, and then its dynamic ones. */
export function outputColumnsOf(setting: ColumnSetting): OutputColumn[] {
  const fixed: OutputColumn[] = [];
  const { columns } = setting.table;
  const named = new Set(columns.flatMap(({ formula }, index) => (formula ? columnsReadBy(columns, index) : [])));
  columns.forEach((rule, index) => {
    const cell = fixedCell(setting, index, fixed);
    fixed.push(named.has(index) ? { ...cell, value: setting.query.bind(rule.name, 'value', cell.value) } : cell);
  });
  return [...fixed, ...dynamicCells(setting)];
}

function conversionOf({ sql, table }: ColumnSetting, rule: ColumnPlan, sample: ColumnSample, at: Option): Conversion {
  return { rule, sample, at, label: sql.dialect.text(`${table.name}.${rule.name}`) };
}

function fixedCell(setting: ColumnSetting, index: number, earlier: OutputColumn[]): OutputColumn {
  const { sql, table, sample, deletion } = setting;
  const rule = table.columns[index];
  const { name, missing, formula } = rule;
  const at = ['tables', table.recipeIndex, 'columns', index];
  const hasPath = rule.steps !== undefined;
  const fallbacks = hasPath && typeof missing === 'object' ? [missing.value] : [];
  const mayBeUnset = hasPath && missing === 'unset';
  const defaults = mayBeUnset && rule.default != null ? [rule.default] : [];
  const held = withConstants(sample.columns[index], [...(formula ? [] : fallbacks), ...defaults]);
  const conversion = conversionOf(setting, rule, held, at);
  const { label } = conversion;

  const tellsSet = mayBeUnset && (table.mode.kind === 'upsert' || defaults.length > 0 || formula !== undefined);
  const found = foundNode(setting, rule, at, tellsSet || missing === 'dirty' || fallbacks.length > 0);
  let node = fallbacks.length > 0 ? `coalesce(${found}, ${constantNode(sql, fallbacks[0])})` : found;
  // A record that deletes has nothing that can be wrong.
  if (deletion && !deletion.read.has(index)) node = when(deletion.isDeleted, constantNode(sql, null), node);
  if (hasPath && missing === 'dirty') node = sql.call(REQUIRED, node, label);

  function read(column: number): TypedSql {
    if (column !== OWN_VALUE) return valueOfCell(sql, earlier[column], [...at, 'formula']);
    const given = withConstants(sample.inputs[index], fallbacks);
    const own = setting.query.bind(name, 'given', sql.call(WITHOUT_NULL, node));
    return { sql: own, type: 'node', sampled: hasValues(given) ? autoTypeOf(given) : undefined };
  }

  let value: string;
  if (formula === undefined) value = convertNode(sql, node, conversion);
  else {
    const option = [...at, 'formula'];
    if (rule.type === 'json') sql.refuse(option, 'formulaJson');
    const term = parseFormula(table.columns, index, (text) => sql.refuse(option, 'formulaPart', { text }));
    const result = translate(term, { sql, read, label, at: option });
    const type = typeOf(conversion);
    const fits = result.type === type && (type === 'integer' || (type === 'text' && rule.length === undefined));
    const isSkipped = [
      ...(deletion && !deletion.read.has(index) ? [deletion.isDeleted] : []),
      ...(tellsSet ? [`${found} IS NULL`] : []),
    ];
    const computed = fits
      ? type === 'integer'
        ? sql.cast(result.sql, type)
        : result.sql
      : resultNode(sql, result, type);
    const kept = isSkipped.length > 0 ? when(`NOT (${isSkipped.join(' OR ')})`, computed) : computed;
    value = fits ? kept : convertNode(sql, setting.query.bind(name, 'result', kept), conversion);
  }
  if (defaults.length > 0)
    value = when(`${found} IS NULL`, convertNode(sql, constantNode(sql, rule.default), conversion), value);
  return { name, value, conversion, isSet: tellsSet ? `${found} IS NOT NULL` : undefined };
}

const WITHOUT_NULL: Helper = {
  name: 'without_null',
  comment: "JSON's null as SQL's NULL.",
  parameters: { v: 'node' },
  returns: 'node',
  body: (sql, v) => when(`NOT ${isNull(sql, v)}`, v),
};

/** A formula's result as a node. To SQLite a boolean is an integer, and a whole double is written with no point. */
function resultNode(sql: Sql, result: TypedSql, type: string | undefined): string {
  const { is, jsonOf, constant } = sql.dialect;
  if (result.type === 'node') {
    const asInteger = constant(when(`${jsonOf(result.sql)} = 'true'`, `'1'`, `'0'`));
    return when(is(result.sql, 'boolean'), asInteger, result.sql);
  }
  const isDouble = result.type === 'real' || result.type === 'number';
  if (!isDouble || type === 'real') return nodeOf(sql, result);
  const isWhole = `${result.sql} = round(${result.sql}) AND abs(${result.sql}) <= ${Number.MAX_SAFE_INTEGER}`;
  const inexact =
    type === 'integer' ? sql.error(`'A formula gave no integer: '`, sql.cast(result.sql, 'text')) : nodeOf(sql, result);
  const whole = sql.dialect.toNode(sql.cast(result.sql, 'integer'));
  return when(`${result.sql} IS NULL OR ${isWhole}`, whole, inexact);
}

/** An earlier column, as a formula sees it. */
function valueOfCell(sql: Sql, { name, value, conversion }: OutputColumn, at: Option): TypedSql {
  const { rule, sample } = conversion;
  const type = typeOf(conversion);
  // An unset column is NULL to a formula, whatever its default.
  const hasDefault = rule.missing === 'unset' && rule.default != null;
  if (hasDefault || type === 'timestamp' || type === 'json' || type === 'mixed')
    sql.refuse(at, 'formulaColumn', { text: name });
  if (isAuto(rule) && !hasValues(sample)) return { sql: sql.dialect.toNode(value), type: 'node' };
  if (type === 'boolean') return { sql: value, type: 'test' };
  if (type === 'date') return { sql: sql.cast(value, 'text'), type: 'text' };
  if (type === 'decimal') return { sql: sql.cast(sql.cast(value, 'text'), 'real'), type: 'real' };
  return { sql: value, type: type === 'real' && isAuto(rule) ? 'number' : (type as 'integer' | 'real' | 'text') };
}

/** What the column's path or variable gives. */
function foundNode(setting: ColumnSetting, rule: ColumnPlan, at: Option, isExact: boolean): string {
  const { sql, paths, query, variables } = setting;
  const { dialect } = sql;
  const { steps, gather = [], variable, take = 'value' } = rule;
  if (steps === undefined) {
    if (variable === undefined) return sql.cast('NULL', 'node');
    if (Object.hasOwn(variables, variable)) return constantNode(sql, variables[variable]);
    if (variable === 'position') sql.refuse([...at, 'variable'], 'position');
    return dialect.toNode(variable === 'source' ? setting.source([...at, 'variable']) : dialect.now.value);
  }
  const option = [...at, 'path'];
  const plural = gather.findIndex(isPlural);
  query.checkShapes([...steps, ...gather.slice(0, Math.max(0, plural))]);
  if (take === 'key') return keyOf(setting, steps, option);
  if (take !== 'count') paths.refuseReshapesInside([...steps, ...gather], option);
  if (take === 'value') return query.node(steps, isExact);

  const isOrdered = take !== 'count';
  if (isOrdered) setting.requireOrder([...steps, ...gather], option);
  const list = query.bind(rule.name, 'matches', query.gather(steps, gather, query.walk({ at: option, isOrdered })));
  if (take === 'first') {
    const notNull = sql.filter(list, (node) => `NOT ${dialect.is(node, 'null')}`);
    return `coalesce(${dialect.at(notNull, '1')}, ${dialect.at(list, '1')})`;
  }
  const node = dialect.toNode(take === 'count' ? sql.size(list) : list);
  // No match is a count of 0 and an empty list, unless the column says what to do without a value.
  return rule.missing === undefined ? node : when(`${sql.size(list)} > 0`, node);
}

function keyOf({ sql, query }: ColumnSetting, steps: Steps, at: Option): string {
  if (steps.length === 0) return sql.cast('NULL', 'node');
  if (isTreeStep(steps[steps.length - 1])) sql.refuse(at, 'treeOptions');
  const key = keyOfStep(steps[steps.length - 1]);
  if (key === undefined) return query.key(steps);
  if (typeof key === 'number' && key < 0) sql.refuse(at, 'filteredKey', { text: `[${key}]` });
  return when(`${query.node(steps, true)} IS NOT NULL`, constantNode(sql, key));
}

/** A column for each key in the sample. Any other key fails the script. */
function dynamicCells(setting: ColumnSetting): OutputColumn[] {
  const { sql, table, sample, query, deletion } = setting;
  const atOf = (rule: number) => ['tables', table.recipeIndex, 'dynamic', rule];
  const nameOf = ({ rule, key }: TableSample['keys'][number]) => (table.dynamic[rule].prefix ?? '') + key;
  const isFixed = (name: string) => table.columns.some((column) => column.name === name);
  const readers = table.dynamic.map((rule, index) => {
    const keys = sample.keys.filter((each) => each.rule === index).map(({ key }) => key);
    const passed = keysOfFixedColumns(setting, rule, keys, atOf(index));
    return (rule.pairs ? pairReader : memberReader)(setting, rule, [...new Set([...keys, ...passed])], atOf(index));
  });

  const taken = new Set([...table.links, ...table.columns.map(({ name }) => name)].map(foldName));
  return [...new Set(sample.keys.map(nameOf))]
    .filter((name) => !isFixed(name))
    .map((wanted) => {
      const sources = sample.keys.filter((each) => nameOf(each) === wanted).sort((one, other) => one.rule - other.rule);
      const name = dynamicName(wanted, taken);
      taken.add(foldName(name));
      const { type = 'text' } = table.dynamic[sources[0].rule];
      const tellsSet = table.mode.kind === 'upsert';
      const nodes = sources.map(({ rule, key }) => readers[rule](key, tellsSet || sources.length > 1));
      const found = nodes.reduce((earlier, later, index) => {
        const { clash = 'error', type: laterType = 'text' } = table.dynamic[sources[index].rule];
        if (laterType !== type) sql.refuse([...atOf(sources[index].rule), 'type'], 'clash', { text: wanted });
        const error = sql.error(sql.dialect.text(`${table.name}.${name} is given twice`));
        if (clash === 'error') query.check(when(`${earlier} IS NOT NULL AND ${later} IS NOT NULL`, error, 'true'));
        return clash === 'overwrite' ? `coalesce(${later}, ${earlier})` : `coalesce(${earlier}, ${later})`;
      });
      const kinds = sources.reduce((all, source) => all | source.kinds, 0);
      const conversion = conversionOf(setting, { name, type }, { kinds }, atOf(sources[0].rule));
      const value = convertNode(sql, deletion ? when(`NOT ${deletion.isDeleted}`, found) : found, conversion);
      return { name, value, conversion, isSet: tellsSet ? `${found} IS NOT NULL` : undefined };
    });
}

/** The keys whose names fixed columns have, and which a run passes over. It refuses those in the sample that clash. */
function keysOfFixedColumns({ sql, table }: ColumnSetting, rule: DynamicPlan, sampled: string[], at: Option): string[] {
  const { prefix = '', steps, pairs, clash } = rule;
  return table.columns.flatMap((column) => {
    if (!column.name.startsWith(prefix)) return [];
    const key = column.name.slice(prefix.length);
    const readsIt =
      !pairs &&
      (column.take ?? 'value') === 'value' &&
      pathText(column.steps ?? []) === pathText([...steps, childStep(key)]);
    if (readsIt || clash === 'discard') return [key];
    return sampled.includes(key) ? sql.refuse([...at, 'clash'], 'clash', { text: column.name }) : [];
  });
}

/** Gives the node for a key of a dynamic rule. */
type KeyReader = (key: string, isExact: boolean) => string;

function memberReader({ sql, paths, query }: ColumnSetting, rule: DynamicPlan, keys: string[], at: Option): KeyReader {
  const { is, text, keysOf } = sql.dialect;
  query.checkShapes(rule.steps);
  const [node, path] = [query.node(rule.steps), text(rule.path)];
  query.check(sql.call(EXPECT_KEYS, keysOf(node), sql.texts(keys), path));
  if (rule.missing === 'dirty') query.check(when(is(node, 'object'), 'true', sql.error(path, `' is not an object'`)));
  return (key, isExact) => {
    const steps = [...rule.steps, childStep(key)];
    paths.refuseReshapesInside(steps, [...at, 'path']);
    return query.node(steps, isExact);
  };
}

function pairReader(setting: ColumnSetting, rule: DynamicPlan, known: string[], at: Option): KeyReader {
  const { sql, paths, query } = setting;
  const { text, functions, at: elementAt } = sql.dialect;
  const { gather, key, value } = rule.pairs as NonNullable<DynamicPlan['pairs']>;
  const { clash = 'error', missing } = rule;
  const [steps, path, option] = [[...rule.steps, ...gather], text(rule.path), [...at, 'path']];
  const walk = query.walk({ at: option, isOrdered: clash !== 'error' });
  if (walk.isOrdered) setting.requireOrder(steps, option);
  paths.refuseReshapesInside([...steps, ...value], option);
  query.checkShapes(rule.steps);

  const subject = subjectOf(steps);
  const gathered = query.gather(rule.steps, gather, walk);
  const pairs = query.bind(subject, 'pairs', clash === 'overwrite' ? `${functions.reverse}(${gathered})` : gathered);
  const part = (node: string, rest: Steps) => paths.descend({ node, steps }, rest, walk).node;
  const keys = query.bind(
    subject,
    'keys',
    sql.map(pairs, (pair) => sql.call(PAIR_KEY, part(pair, key), path)),
  );
  const values = query.bind(
    subject,
    'values',
    sql.map(pairs, (pair) => `coalesce(${part(pair, value)}, ${constantNode(sql, null)})`),
  );
  query.check(sql.call(EXPECT_KEYS, keys, sql.texts(known), path));
  if (missing === 'dirty') query.check(when(`${sql.size(keys)} > 0`, 'true', sql.error(path, `' is missing'`)));
  if (clash === 'error')
    query.check(
      when(`${sql.size(`array_distinct(${keys})`)} = ${sql.size(keys)}`, 'true', sql.error(path, `' has a key twice'`)),
    );
  return (name) => elementAt(values, `CAST(nullif(array_position(${keys}, ${text(name)}), 0) AS INTEGER)`);
}
