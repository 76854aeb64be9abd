import type { Caused } from './general';

interface FirstDirty extends Caused {
  limit: number;
  source: string;
  position: number;
  table: string | null;
  column: string | null;
}

type Table = { table: string };
type Column = { column: string };

const number = (count: number) => count.toLocaleString('en');

export const en = {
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
    `${cause} Correct the ${table === null ? 'input' : 'rule'}, or allow more dirty rows, which are then set aside (maxDirty).`,
  dirtyTableTaken: ({ table }: Table) => `Dirty rows go to “${table}”, but a table of yours has that name. Rename it.`,
  notOurTable: ({ table }: Table) =>
    `The table “${table}” was not made by a run, so it was left as it is. Choose another name, append or upsert, or replace it anyway (write.force).`,
  wouldEmptyTable: ({ table, rows }: Table & { rows: number }) =>
    `The input gave no rows, so “${table}” keeps the ${number(rows)} that it has. Check the input and the rows path, or replace it anyway, which empties it (write.force).`,
  onlyEmptyRows: ({ table, rows, path }: Table & { rows: number; path: string }) =>
    `No column’s path, such as ${path}, matched anything, so “${table}” keeps the rows that it has (${number(rows)}). Check that this is the right input and that its names are spelt as before, or replace the table anyway, which empties its columns (write.force).`,
  onlyDirtyRows: ({ table, rows, dirty }: Table & Caused & { rows: number; dirty: number }, cause: string) =>
    `The input gave only dirty rows (${number(dirty)}), so “${table}” keeps the ${number(rows)} that it has. The first: ${cause} Correct that, or replace the table anyway, which empties it (write.force).`,
  onlyFilteredRows: ({ table, rows, filtered }: Table & { rows: number; filtered: number }) =>
    `The filter of “${table}” turned away every record (${number(filtered)}), so the table keeps the ${number(rows)} that it has. Check the filter (where), or replace the table anyway, which empties it (write.force).`,
  targetIsView: ({ table }: Table) => `“${table}” is a view, which a run cannot write to. Choose another name.`,
  targetIsTemporary: ({ table }: Table) =>
    `“${table}” is the name of a temporary table or view, which is not saved. Drop it, or choose another name.`,
  otherParent: ({ table, stored, parent }: Table & { stored: string; parent: string }) =>
    `The stored rows of “${table}” belong to “${stored}”, not to “${parent}”. Give this table another name, or rename “${stored}” in SQL.`,
  linkColumnTaken: ({ table, column }: Table & Column) =>
    `The stored table “${table}” has its own column “${column}”, which linking needs. Rename that column, or replace the table.`,
  transactionEnded: ({ table, reason }: Table & { reason: string }) =>
    `A trigger on “${table}” rolled the run back: ${reason}.`,
  noDynamicKeys: ({ table }: Table) =>
    `No key was found for the dynamic columns of “${table}”, so there is no such table.`,
  tableEmptied: ({ table, rows }: Table & { rows: number }) =>
    `“${table}” is now empty: it had ${number(rows)} before, and the input gave it no rows.`,
  childrenLeft: ({ table, child }: Table & { child: string }) =>
    `“${child}” is not in this recipe, and still holds the children of the rows that “${table}” had before. Drop it if you no longer need it.`,
  notRestored: ({ table, name, reason }: Table & { name: string; reason: string }) =>
    `“${name}” no longer fits “${table}” and was dropped: ${reason}.`,
  othersTable: ({ table }: Table) =>
    `The table “${table}” was made by another recipe of this project, so it was left as it is. Choose another name, append or upsert, or replace it anyway (write.force).`,
  keyNotStored: ({ table, column }: Table & Column) =>
    `The stored rows of “${table}” have no “${column}”, so none could be found by that key and each would be added again. Choose a key that they have, rename the stored column to “${column}”, or replace the table.`,
  keyRespelt: ({ table, column, type }: Table & Column & { type: string }) =>
    `The type ${type} spells the key “${column}” otherwise than the stored rows of “${table}” have it, so they would not be found and would be added again. Give the column its earlier type, or replace the table.`,
  keyMadeOtherwise: ({ table, column }: Table & Column & { canRemake: boolean }) =>
    `The rule for the key “${column}” is not the one that made the stored keys of “${table}”, so their rows may not be found and would be added again. Restore the rule, replace the table, or say what to do with the stored keys (write.storedKeys).`,
  fixRemakeKeys: () => 'Apply the formula to the stored keys',
  fixKeepKeys: () => 'The stored keys still fit: go on',
  renameTaken: ({ table, from, to }: Table & { from: string; to: string }) =>
    `“${table}” already has a column “${to}”, so the run wrote there, and “${from}” keeps its old values.`,
  needsUpsert: ({ option, table }: Table & { option: string }) =>
    `“${option}” is for a table that is upserted by its own keys, which “${table}” is not.`,
  unknownNewest: ({ table, column }: Table & Column) =>
    `“${table}” has no column “${column}” to tell the newest row by.`,
  newestNeverChanges: ({ column }: Column) =>
    `“${column}” is a key or is never updated, so it cannot tell the newest row. Choose a time or a version that changes.`,
  notWithQuery: ({ option, table }: Table & { option: string }) =>
    `“${table}” is made anew by its query in each run, so it takes no “${option}”.`,
  queryAsParent: ({ table, child }: Table & { child: string }) =>
    `“${table}” is made by a query, so it cannot be the parent of “${child}”.`,
  notOneSelect: () => 'A table’s query must be one SELECT, which only reads.',
  queryFailed: ({ table, reason }: Table & { reason: string }) => `The query of “${table}” failed: ${reason}.`,
  fixSetAside: () => 'Run again and set them aside',
  fixAppend: () => 'Append instead',
  fixReplace: ({ table }: Table) => `Replace “${table}” anyway`,
  fixEmpty: ({ table }: Table) => `Empty “${table}” anyway`,
  fixReplaceInstead: ({ table }: Table) => `Discard the rows of “${table}” and load afresh`,
};

export const zh: typeof en = {
  wouldBeAltered: ({ value, type }) => `该字段的类型是 ${type}，写入会改变 ${value}。`,
  keyNotInteger: ({ column }) =>
    `“${column}”是此表的 INTEGER PRIMARY KEY，只接受整数。请给解析方案中的这个字段换一个名称。`,
  constraintBroken: ({ reason }) => `该行不满足表的约束：${reason}。`,
  tooManyDirty: ({ limit, source, position, table, column }, cause) =>
    `${limit === 0 ? '出现脏数据' : `脏数据超过 ${number(limit)} 行`}，运行已停止。` +
    (table === null
      ? ''
      : `${source && `${source} `}第 ${position} 条记录，表“${table}”${column === null ? '' : `，字段“${column}”`}：`) +
    `${cause}请修正${table === null ? '输入' : '规则'}，或调高脏数据上限，将这些行另存（maxDirty）。`,
  dirtyTableTaken: ({ table }) => `脏数据要写入“${table}”，但已有同名的自建表，请先重命名。`,
  notOurTable: ({ table }) =>
    `表“${table}”不是由运行创建的，因此未被覆盖。请换一个表名，改用追加或插入/更新，或选择仍然覆盖（write.force）。`,
  wouldEmptyTable: ({ table, rows }) =>
    `输入没有产生任何行，“${table}”保留原有的 ${number(rows)} 行。请检查输入和行路径，或选择仍然覆盖以清空此表（write.force）。`,
  onlyEmptyRows: ({ table, rows, path }) =>
    `所有字段的路径（如 ${path}）都没有匹配到值，“${table}”保留原有的 ${number(rows)} 行。请检查输入是否正确、名称是否与之前一致，或选择仍然覆盖以清空各字段（write.force）。`,
  onlyDirtyRows: ({ table, rows, dirty }, cause) =>
    `输入只产生了脏数据（${number(dirty)} 行），“${table}”保留原有的 ${number(rows)} 行。第一行的原因：${cause}请修正，或选择仍然覆盖以清空此表（write.force）。`,
  onlyFilteredRows: ({ table, rows, filtered }) =>
    `“${table}”的筛选条件排除了全部 ${number(filtered)} 条记录，此表保留原有的 ${number(rows)} 行。请检查筛选条件（where），或选择仍然覆盖以清空此表（write.force）。`,
  targetIsView: ({ table }) => `“${table}”是视图，无法写入。请换一个表名。`,
  targetIsTemporary: ({ table }) => `“${table}”是临时表或临时视图的名称，其内容不会保存。请删除它，或换一个表名。`,
  otherParent: ({ table, stored, parent }) =>
    `“${table}”已有的行属于“${stored}”，而不属于“${parent}”。请给此表换一个名称，或用 SQL 重命名“${stored}”。`,
  linkColumnTaken: ({ table, column }) =>
    `已有的表“${table}”自带字段“${column}”，而关联表需要这个名称。请重命名该字段，或覆盖此表。`,
  transactionEnded: ({ table, reason }) => `“${table}”上的触发器回滚了本次运行：${reason}。`,
  noDynamicKeys: ({ table }) => `“${table}”的动态字段没有找到任何键，因此未创建此表。`,
  tableEmptied: ({ table, rows }) => `“${table}”现在是空表：原有 ${number(rows)} 行，本次输入没有产生行。`,
  childrenLeft: ({ table, child }) =>
    `“${child}”不在此解析方案中，仍保存着“${table}”旧数据的子行。如不再需要，请删除它。`,
  notRestored: ({ table, name, reason }) => `“${name}”已不适用于“${table}”，已被删除：${reason}。`,
  othersTable: ({ table }) =>
    `表“${table}”由本项目的另一个解析方案创建，因此未被覆盖。请换一个表名，改用追加或插入/更新，或选择仍然覆盖（write.force）。`,
  keyNotStored: ({ table, column }) =>
    `“${table}”已有的行没有“${column}”，按此键找不到任何行，所有行都会被重复写入。请改用已有的键，把已有字段重命名为“${column}”，或覆盖此表。`,
  keyRespelt: ({ table, column, type }) =>
    `键“${column}”在 ${type} 类型下的写法与“${table}”已有的行不同，这些行将无法找到，会被重复写入。请改回原来的类型，或覆盖此表。`,
  keyMadeOtherwise: ({ table, column }) =>
    `关键字段“${column}”的规则与生成“${table}”已存键值时的不同，已有的行可能找不到而被重复添加。请恢复原规则、替换该表，或指定如何处理已存的键值（write.storedKeys）。`,
  fixRemakeKeys: () => '对已存的键值应用公式',
  fixKeepKeys: () => '已存的键值仍然适用，继续',
  renameTaken: ({ table, from, to }) => `“${table}”已有字段“${to}”，本次运行写入了该字段，“${from}”保留旧值。`,
  needsUpsert: ({ option, table }) => `“${option}”只适用于按自身的键插入/更新的表，而“${table}”不是。`,
  unknownNewest: ({ table, column }) => `“${table}”没有字段“${column}”，无法据此判断哪一行最新。`,
  newestNeverChanges: ({ column }) => `“${column}”是键或从不更新，无法据此判断哪一行最新。请选择会变化的时间或版本号。`,
  notWithQuery: ({ option, table }) => `“${table}”每次运行都由查询重新生成，不能设置“${option}”。`,
  queryAsParent: ({ table, child }) => `“${table}”由查询生成，不能作为“${child}”的父表。`,
  notOneSelect: () => '表的查询必须是一条只读的 SELECT 语句。',
  queryFailed: ({ table, reason }) => `“${table}”的查询失败：${reason}。`,
  fixSetAside: () => '另存脏数据并运行',
  fixAppend: () => '改为追加',
  fixReplace: ({ table }) => `仍然覆盖“${table}”`,
  fixEmpty: ({ table }) => `仍然清空“${table}”`,
  fixReplaceInstead: ({ table }) => `丢弃“${table}”已有的行并重新加载`,
};
