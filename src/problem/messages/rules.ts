import type { Caused } from './general';

/** Why a column's type cannot take a value. */
export type Refusal = 'integer' | 'number' | 'range' | 'precision' | 'boolean' | 'length' | 'iso' | 'format';

interface Refused {
  value: string;
  refusal: Refusal;
  format?: string;
  length?: number;
  precision?: number;
  scale?: number;
}

interface FirstDirty extends Caused {
  limit: number;
  source: string;
  position: number;
  table: string | null;
  column: string | null;
}

type Table = { table: string };
type Path = { path: string };
type Column = { column: string };

const number = (count: number) => count.toLocaleString('en');

export const en = {
  valueRefused: ({ value, refusal, format, length, precision, scale = 0 }: Refused) =>
    ({
      integer: `${value} is not a whole number.`,
      number: `${value} is not a number.`,
      range: `${value} is out of range for this type.`,
      precision: `${value} has too many whole digits for decimal(${precision}, ${scale}).`,
      boolean: `${value} is not true, false, 1 or 0.`,
      length: `${value} is longer than ${length} characters.`,
      iso: `${value} is not a valid ISO 8601 date. For other spellings, give the column a format.`,
      format: `${value} is not a valid date in the format ${format}.`,
    })[refusal],
  valueMissing: ({ path }: Path) => `There is no value at ${path}.`,
  objectMissing: ({ path }: Path) => `There is no object at ${path}.`,
  embeddedNotJson: ({ value }: { value: string }) => `The string ${value} should hold JSON, but does not.`,
  emptyKey: () => 'The key is missing, NULL or empty.',
  wouldBeAltered: ({ value, type }: { value: string; type: string }) =>
    `The column is ${type}, which would alter ${value}.`,
  keyNotInteger: ({ column }: Column) =>
    `“${column}” is the table's INTEGER PRIMARY KEY, and takes only whole numbers. Give the recipe's column another name.`,
  constraintBroken: ({ reason }: { reason: string }) => `The table refuses the row: ${reason}.`,
  tooManyDirty: ({ limit, source, position, table, column }: FirstDirty, cause: string) =>
    `${limit === 0 ? 'A dirty row stopped the run' : `More than ${number(limit)} dirty ${limit === 1 ? 'row' : 'rows'} stopped the run`}. ` +
    (table === null
      ? ''
      : `Record ${position}${source && ` of ${source}`}, table “${table}”${column === null ? '' : `, column “${column}”`}: `) +
    `${cause} Correct the ${table === null ? 'line' : 'rule'}, or allow more dirty rows, which are then set aside (maxDirty).`,
  dynamicClash: ({ name, path, table }: Table & Path & { name: string }) =>
    `The key “${name}” at ${path} clashes with a column that “${table}” already has. Give the dynamic columns a prefix, or set clash to overwrite or discard.`,
  tooManyCombinations: ({ table, rows, limit }: Table & { rows: number; limit: number }) =>
    `Combining unrelated arrays would make ${number(rows)} rows of one record in “${table}”, past the limit of ${number(limit)}. Zip the arrays, or make linked tables of them.`,
  unknownColumnVariable: ({ variable, column }: Column & { variable: string }) =>
    `The column “${column}” reads the variable “${variable}”, which has no value. The built-in ones are source, position and loadedAt.`,
  noInput: () => 'The input must be JSON text, a file, or a list of files that is not empty.',
  dirtyTableTaken: ({ table }: Table) => `Dirty rows go to “${table}”, but a table of yours has that name. Rename it.`,
  notOurTable: ({ table }: Table) =>
    `The table “${table}” was not made by a run, so it was left as it is. Choose another name, append or upsert, or replace it anyway (write.force).`,
  wouldEmptyTable: ({ table, rows }: Table & { rows: number }) =>
    `The input gave no rows, so “${table}” keeps the ${number(rows)} that it has. Check the input and the rows path, or replace it anyway, which empties it (write.force).`,
  targetIsView: ({ table }: Table) => `“${table}” is a view, which a run cannot write to. Choose another name.`,
  targetIsTemporary: ({ table }: Table) =>
    `“${table}” is the name of a temporary table or view, which is not saved. Drop it, or choose another name.`,
  otherParent: ({ table, stored, parent }: Table & { stored: string; parent: string }) =>
    `The stored rows of “${table}” belong to “${stored}”, not to “${parent}”. Give this table another name, or rename “${stored}” in SQL.`,
  linkColumnTaken: ({ table, column }: Table & Column) =>
    `The stored table “${table}” has its own column “${column}”, which linking needs. Rename that column, or replace the table.`,
  transactionEnded: ({ table, reason }: Table & { reason: string }) =>
    `A trigger on “${table}” rolled the run back: ${reason}.`,
  neverMatched: ({ table, column, path }: Table & Column & Path) =>
    `${path} matched nothing, for the column “${column}” of “${table}”.`,
  noDynamicKeys: ({ table }: Table) =>
    `No key was found for the dynamic columns of “${table}”, so there is no such table.`,
  tableEmptied: ({ table, rows }: Table & { rows: number }) =>
    `“${table}” is now empty: it had ${number(rows)} before, and the input gave it no rows.`,
  childrenLeft: ({ table, child }: Table & { child: string }) =>
    `“${child}” is not in this recipe, and still holds the children of the rows that “${table}” had before. Drop it if you no longer need it.`,
  notRestored: ({ table, name, reason }: Table & { name: string; reason: string }) =>
    `“${name}” no longer fits “${table}” and was dropped: ${reason}.`,
};

export const zh: typeof en = {
  valueRefused: ({ value, refusal, format, length, precision, scale = 0 }) =>
    ({
      integer: `${value} 不是整数。`,
      number: `${value} 不是数字。`,
      range: `${value} 超出此类型的范围。`,
      precision: `${value} 的整数位数超出 decimal(${precision}, ${scale})。`,
      boolean: `${value} 不是 true、false、1 或 0。`,
      length: `${value} 超过 ${length} 个字符。`,
      iso: `${value} 不是有效的 ISO 8601 日期。其他写法请为字段指定格式。`,
      format: `${value} 不是 ${format} 格式的有效日期。`,
    })[refusal],
  valueMissing: ({ path }) => `${path} 处没有值。`,
  objectMissing: ({ path }) => `${path} 处没有对象。`,
  embeddedNotJson: ({ value }) => `字符串 ${value} 的内容不是 JSON。`,
  emptyKey: () => '关键字段缺失、为 NULL 或为空。',
  wouldBeAltered: ({ value, type }) => `该字段的类型是 ${type}，写入会改变 ${value}。`,
  keyNotInteger: ({ column }) =>
    `“${column}”是此表的 INTEGER PRIMARY KEY，只接受整数。请给解析方案中的这个字段换一个名称。`,
  constraintBroken: ({ reason }) => `该行不满足表的约束：${reason}。`,
  tooManyDirty: ({ limit, source, position, table, column }, cause) =>
    `${limit === 0 ? '出现脏数据' : `脏数据超过 ${number(limit)} 行`}，运行已停止。` +
    (table === null
      ? ''
      : `${source && `${source} `}第 ${position} 条记录，表“${table}”${column === null ? '' : `，字段“${column}”`}：`) +
    `${cause}请修正${table === null ? '该行' : '规则'}，或调高脏数据上限，将这些行另存（maxDirty）。`,
  dynamicClash: ({ name, path, table }) =>
    `${path} 中的键“${name}”与“${table}”已有的字段同名。请为动态字段设置前缀，或把同名处理（clash）设为覆盖或丢弃。`,
  tooManyCombinations: ({ table, rows, limit }) =>
    `组合互不相关的数组会使“${table}”的一条记录产生 ${number(rows)} 行，超过 ${number(limit)} 行的上限。请按位置配对，或改用关联表。`,
  unknownColumnVariable: ({ variable, column }) =>
    `字段“${column}”引用的变量“${variable}”没有值。内置变量有 source、position 和 loadedAt。`,
  noInput: () => '输入必须是 JSON 文本、文件或非空的文件列表。',
  dirtyTableTaken: ({ table }) => `脏数据要写入“${table}”，但已有同名的自建表，请先重命名。`,
  notOurTable: ({ table }) =>
    `表“${table}”不是由运行创建的，因此未被覆盖。请换一个表名，改用追加或插入/更新，或选择仍然覆盖（write.force）。`,
  wouldEmptyTable: ({ table, rows }) =>
    `输入没有产生任何行，“${table}”保留原有的 ${number(rows)} 行。请检查输入和行路径，或选择仍然覆盖以清空此表（write.force）。`,
  targetIsView: ({ table }) => `“${table}”是视图，无法写入。请换一个表名。`,
  targetIsTemporary: ({ table }) => `“${table}”是临时表或临时视图的名称，其内容不会保存。请删除它，或换一个表名。`,
  otherParent: ({ table, stored, parent }) =>
    `“${table}”已有的行属于“${stored}”，而不属于“${parent}”。请给此表换一个名称，或用 SQL 重命名“${stored}”。`,
  linkColumnTaken: ({ table, column }) =>
    `已有的表“${table}”自带字段“${column}”，而关联表需要这个名称。请重命名该字段，或覆盖此表。`,
  transactionEnded: ({ table, reason }) => `“${table}”上的触发器回滚了本次运行：${reason}。`,
  neverMatched: ({ table, column, path }) => `“${table}”的字段“${column}”的路径 ${path} 没有匹配到任何值。`,
  noDynamicKeys: ({ table }) => `“${table}”的动态字段没有找到任何键，因此未创建此表。`,
  tableEmptied: ({ table, rows }) => `“${table}”现在是空表：原有 ${number(rows)} 行，本次输入没有产生行。`,
  childrenLeft: ({ table, child }) =>
    `“${child}”不在此解析方案中，仍保存着“${table}”旧数据的子行。如不再需要，请删除它。`,
  notRestored: ({ table, name, reason }) => `“${name}”已不适用于“${table}”，已被删除：${reason}。`,
};
