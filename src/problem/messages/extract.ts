type Table = { table: string };
type Path = { path: string };
type Column = { column: string };

const number = (count: number) => count.toLocaleString('en');

export const en = {
  valueMissing: ({ path }: Path) => `There is no value at ${path}.`,
  objectMissing: ({ path }: Path) => `There is no object at ${path}.`,
  embeddedNotJson: ({ value }: { value: string }) => `The string ${value} should hold JSON, but does not.`,
  listExpected: ({ path }: Path) =>
    `There is one object at ${path}, where a list of them is expected. If it stands for a list of one, add ${path} to “lists”.`,
  readAsList: ({ path }: Path) => `Read a lone value at ${path} as a list of one`,
  objectExpected: ({ path, member }: Path & { member: string }) =>
    `There is a list of objects with “${member}” at ${path}, where one object is expected. To read them all, put [*] after ${path} in the paths, and add it to “lists”.`,
  recordUnmatched: () =>
    'No table’s “where” takes this record. Add a table for it, or let unmatched records be passed over.',
  fileUnmatched: ({ file }: { file: string }) =>
    `No table’s “files” takes ${file || 'this input'}. Add a table for it, or let unmatched files be passed over.`,
  listOutgrown: ({ path, table }: Table & Path) =>
    `The list at ${path} has more than one element, and the flat table “${table}” has columns for the first only. Keep the whole list in a column, or make a linked table of it.`,
  keepListAsText: ({ path }: Path) => `Keep all of ${path} as JSON text`,
  headersDiffer: ({ source, table, names, others }: Table & { source: string; names: string[]; others: string[] }) =>
    `${source || 'The input'} has two headers for “${table}”: “${names.join(', ')}” and “${others.join(', ')}”. Put the rows of each in a file of their own.`,
  ignoreUnmatched: () => 'Pass over what no table takes',
  pairWithoutKey: ({ path, key }: Path & { key: string }) =>
    `A pair at ${path} has no text or number at ${key} to name its column.`,
  pairKeyTwice: ({ name, path, table }: Table & Path & { name: string }) =>
    `The key “${name}” at ${path} comes twice in one record of “${table}”, a clash. Set clash to overwrite or discard, or make a linked table of the pairs.`,
  keepFirstValue: () => 'Keep the first value and discard the other',
  parentDirty: () => 'The row is left out because its parent row is dirty.',
  deleteFlagOff: ({ path, value }: Path & { value: string }) =>
    `${path} is ${value}, yet the test ${path} would delete the row, since a bare path asks only whether a value is there. Compare it, as in ${path} == true.`,
  keepFlagOff: ({ value }: { value: string }) => `Keep the rows that have ${value}`,
  emptyKey: () => 'The key is missing, NULL or empty.',
  dynamicClash: ({ name, path, table }: Table & Path & { name: string }) =>
    `The key “${name}” at ${path} clashes with a column that “${table}” already has. Give the dynamic columns a prefix, or set clash to overwrite or discard.`,
  tooManyCombinations: ({ table, rows, limit }: Table & { rows: number; limit: number }) =>
    `Combining unrelated arrays would make ${number(rows)} rows of one record in “${table}”, past the limit of ${number(limit)}. Zip the arrays, or make linked tables of them.`,
  unknownColumnVariable: ({ variable, column }: Column & { variable: string }) =>
    `The column “${column}” reads the variable “${variable}”, which has no value. The built-in ones are source, position and loadedAt.`,
  neverMatched: ({ table, column, path }: Table & Column & Path) =>
    `${path} matched nothing, for the column “${column}” of “${table}”.`,
};

export const zh: typeof en = {
  valueMissing: ({ path }) => `${path} 处没有值。`,
  objectMissing: ({ path }) => `${path} 处没有对象。`,
  embeddedNotJson: ({ value }) => `字符串 ${value} 的内容不是 JSON。`,
  listExpected: ({ path }) =>
    `${path} 处应为对象列表，实际只有一个对象。如果它表示只含一项的列表，请把 ${path} 加入“lists”。`,
  readAsList: ({ path }) => `把 ${path} 处的单个值当作只含一项的列表`,
  objectExpected: ({ path, member }) =>
    `${path} 处应为一个对象，实际是含“${member}”的对象列表。要读取全部，请在路径的 ${path} 之后加上 [*]，并把它加入“lists”。`,
  recordUnmatched: () => '这条记录不符合任何表的“where”条件。请为它添加一个表，或跳过不匹配的记录。',
  fileUnmatched: ({ file }) =>
    `${file && `${file}：`}这个文件不符合任何表的“files”。请为它添加一个表，或跳过不匹配的文件。`,
  listOutgrown: ({ path, table }) =>
    `${path} 处的列表不止一项，而平铺表“${table}”只有第一项的字段。请把整个列表存入一个字段，或为它建立关联表。`,
  keepListAsText: ({ path }) => `把 ${path} 整体存为 JSON 文本`,
  headersDiffer: ({ source, table, names, others }) =>
    `${source ? `${source} ` : '输入'}中“${table}”有两个不同的表头：“${names.join('、')}”和“${others.join('、')}”。请把各自的行放入单独的文件。`,
  ignoreUnmatched: () => '跳过不属于任何表的内容',
  pairWithoutKey: ({ path, key }) => `${path} 处有一个键值对的 ${key} 不是文本或数字，无法用作字段名。`,
  pairKeyTwice: ({ name, path, table }) =>
    `${path} 中的键“${name}”在“${table}”的一条记录里出现了两次。请把同名处理（clash）设为覆盖或丢弃，或把这些键值对放入关联表。`,
  keepFirstValue: () => '保留第一个值，丢弃其余的',
  parentDirty: () => '父行是脏数据，此行随之不写入。',
  deleteFlagOff: ({ path, value }) =>
    `${path} 为 ${value}，但条件 ${path} 仍会删除此行，因为单独的路径只判断值是否存在。请写成比较，如 ${path} == true。`,
  keepFlagOff: ({ value }) => `保留值为 ${value} 的行`,
  emptyKey: () => '关键字段缺失、为 NULL 或为空。',
  dynamicClash: ({ name, path, table }) =>
    `${path} 中的键“${name}”与“${table}”已有的字段同名。请为动态字段设置前缀，或把同名处理（clash）设为覆盖或丢弃。`,
  tooManyCombinations: ({ table, rows, limit }) =>
    `组合互不相关的数组会使“${table}”的一条记录产生 ${number(rows)} 行，超过 ${number(limit)} 行的上限。请按位置配对，或改用关联表。`,
  unknownColumnVariable: ({ variable, column }) =>
    `字段“${column}”引用的变量“${variable}”没有值。内置变量有 source、position 和 loadedAt。`,
  neverMatched: ({ table, column, path }) => `“${table}”的字段“${column}”的路径 ${path} 没有匹配到任何值。`,
};
