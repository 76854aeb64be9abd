import { TYPE_OPTIONS } from '../check-column';
import { foldName } from '../names';
import type { ColumnRule, ColumnType, DynamicRule, TableRule, WriteRule } from '../schema';
import { unlessEmpty, withOptions } from './change';
import { columnNames, type Names } from './names';

/** A column to be filled in by hand. */
export function addBlankColumn(table: TableRule): TableRule {
  return addColumns(table, [{ name: freeColumnNames(table).claim('column'), path: '@' }]);
}

export function addColumns(table: TableRule, columns: ColumnRule[]): TableRule {
  return columns.length === 0 ? table : { ...table, columns: [...(table.columns ?? []), ...columns] };
}

export function freeColumnNames({ columns = [] }: TableRule): Names {
  return columnNames(columns.map(({ name }) => name));
}

/** A key follows its column's new name, and options that a new type does not take are dropped. */
export function changeColumn(table: TableRule, index: number, options: Partial<ColumnRule>): TableRule {
  const { columns = [] } = table;
  const old = columns[index];
  const column = withOptions(old, 'type' in options ? { ...unfitOptions(options.type), ...options } : options);
  const changed = { ...table, columns: columns.with(index, column) };
  if (!isKey(table, old.name)) return changed;
  return changeWrite(changed, { keys: table.write?.keys?.map((key) => (sameName(key, old.name) ? column.name : key)) });
}

export function moveColumn(table: TableRule, from: number, to: number): TableRule {
  const { columns = [] } = table;
  if (from === to || to < 0 || to >= columns.length) return table;
  return { ...table, columns: columns.toSpliced(from, 1).toSpliced(to, 0, columns[from]) };
}

export function removeColumn(table: TableRule, index: number): TableRule {
  const { columns = [] } = table;
  const { name } = columns[index];
  const without = { ...table, columns: columns.toSpliced(index, 1) };
  return isKey(table, name) ? withoutKey(without, name) : without;
}

export function isKey({ write }: TableRule, column: string): boolean {
  return write?.mode === 'upsert' && (write.keys ?? []).some((key) => sameName(key, column));
}

/** Marking a key turns upsert on. Unmarking the last one leaves it on: `replace` would empty the table. */
export function toggleKey(table: TableRule, column: string): TableRule {
  if (isKey(table, column)) return withoutKey(table, column);
  const keys = table.write?.mode === 'upsert' ? (table.write.keys ?? []) : [];
  return changeWrite(table, { mode: 'upsert', keys: [...keys, column] });
}

export function changeWrite(table: TableRule, options: Partial<WriteRule>): TableRule {
  const write = withOptions(table.write ?? {}, options);
  return withOptions(table, { write: Object.keys(write).length > 0 ? write : undefined });
}

export function setWriteMode(table: TableRule, mode: WriteRule['mode'], likelyKey?: string): TableRule {
  if (mode === 'upsert') return changeWrite(table, { mode, keys: likelyKey ? [likelyKey] : [], force: undefined });
  return withOptions(table, { write: mode === 'append' ? { mode } : undefined });
}

export function addDynamic(table: TableRule, rule: DynamicRule): TableRule {
  return { ...table, dynamic: [...(table.dynamic ?? []), rule] };
}

export function changeDynamic(table: TableRule, index: number, options: Partial<DynamicRule>): TableRule {
  const { dynamic = [] } = table;
  return { ...table, dynamic: dynamic.with(index, withOptions(dynamic[index], options)) };
}

export function removeDynamic(table: TableRule, index: number): TableRule {
  return withOptions(table, { dynamic: unlessEmpty(table.dynamic?.toSpliced(index, 1)) });
}

export function takesOption(type: ColumnType | undefined, option: keyof typeof TYPE_OPTIONS): boolean {
  return TYPE_OPTIONS[option].some((taker) => taker === type);
}

export function sameName(name: string, other: string): boolean {
  return foldName(name) === foldName(other);
}

function withoutKey(table: TableRule, column: string): TableRule {
  return changeWrite(table, { keys: table.write?.keys?.filter((key) => !sameName(key, column)) });
}

function unfitOptions(type: ColumnType | undefined): Partial<ColumnRule> {
  const options = Object.keys(TYPE_OPTIONS) as (keyof typeof TYPE_OPTIONS)[];
  return Object.fromEntries(options.filter((option) => !takesOption(type, option)).map((unfit) => [unfit, undefined]));
}
