type About = { target: string; text: string };

/** Why an option cannot be compiled, and what to do instead. */
const reasons = {
  source: () => 'a script reads files and sends no requests. Save the replies as files, and take out the source.',
  maxDirty: () => 'a script sets no rows aside: the first dirty value stops it. Take the option out.',
  encoding: () => 'a script reads UTF-8 only. Convert the files first, with iconv for instance.',
  notJson: ({ target }: About) =>
    `a script reads JSON and JSON Lines only. Read CSV or logs with ${target}'s own readers.`,
  concatenated: ({ target }: About) =>
    `${target} reads one document for each line or file, and the sample has several that span lines. Convert it with jq -c.`,
  repair: () => 'a script repairs nothing. Repair the files first.',
  unwrap: () => "a script unwraps only MongoDB's JSON. Take the option out, and write the wrappers into the paths.",
  wrapper: ({ text }: About) =>
    `a script unwraps ids, numbers and ISO dates in UTC, but the sample has ${text}. Take the option out, and write the wrappers into the paths.`,
  query: ({ target }: About) =>
    `a query is in SQLite's dialect. Take the table out, and add its query to the script in ${target}'s.`,
  treeOptions: () =>
    'a tree in a script can have no where, no upsert, no key of its nodes and no $ in its recurse. Take those out, or make a linked table for each level.',
  headerLine: () =>
    "files are read in parallel, so a script cannot tell which line is a file's first. Take the option out, read by position as in @[0], and leave the line of names out with a where.",
  headersDiffer: () =>
    "a script reads by the positions of one header, and the sample's files have different ones. Compile a script for each.",
  notInHeader: ({ text }: About) =>
    `the sample's header has no "${text}". Correct the path, or set the column's missing to null.`,
  position: () => 'files are read in parallel, so records have no number. Take a key from the data.',
  folders: () =>
    "the sample's files lie at different depths, so a file's source cannot be told from its path. Give files of one depth.",
  globClass: () => 'a glob in a script has no […]. List the choices as {a,b}.',
  step: ({ text }: About) =>
    `a script has no step like ${text}. Use names, indexes, [*], a filter, or a slice like [1:5].`,
  filteredKey: ({ text }: About) => `a script cannot take the key of ${text}. Use [*] with a where on the table.`,
  reshapedInside: ({ text }: About) =>
    `the value is stored whole, so ${text} inside it would not be changed by embedded or lists. Read the parts as columns.`,
  reshapedInPart: ({ text }: About) =>
    `${text} applies to only some of what a table reads there. Write it with names and [*].`,
  memberOrder: ({ target, text }: About) =>
    `${target} sorts the members of an object, and their order matters at ${text}. Compile for DuckDB, or make them the rows of a table with no upsert.`,
  zipOutside: () => 'a script zips only lists inside the record. Set rows to the object that holds the lists.',
  computedPattern: () => 'a pattern must be a string in the test itself. Write it there.',
  pattern: ({ target, text }: About) =>
    `${target} might read the pattern ${text} otherwise. Use plain classes and groups, in a pattern that cannot match nothing.`,
  precision: ({ target }: About) => `a decimal in ${target} has at most 38 digits. Lower it, or use the type text.`,
  fineTime: ({ target }: About) =>
    `the sample has digits past the microsecond, which ${target} would drop. Use the type text.`,
  mixedZones: () =>
    'the sample has times with and without a zone, which one column cannot hold. Give the column a timezone.',
  clash: ({ text }: About) =>
    `two rules give the column "${text}". Give this one a prefix, or set its clash to discard.`,
  noColumns: () => 'the sample has no key for it, so the table would have no column. Give a sample that has the keys.',
  tableName: ({ target }: About) =>
    `a table's name in ${target} has only ASCII letters, digits and _. Rename the table.`,
  columnName: ({ target, text }: About) => `${target} cannot tell the column "${text}" from another. Rename it.`,
  dynamicKey: ({ text }: About) => `the key "${text}" is a dynamic column. Add a fixed column for it.`,
  keyDefault: () =>
    'a key or the newest column cannot have a default in a script. Take it out, or give missing a value.',
  pluralFlag: () => 'the path may match several flags. Write a test that says which values delete.',
  newestWithoutUpdates: () => 'a script cannot combine it with both newest and delete. Take one of the three out.',
  formulaPart: ({ target, text }: About) =>
    `${target} has no exact match for ${text} as it is used here. Use the cleaning menu's functions, operators and CASE, or do this step in SQL afterwards.`,
  formulaTypes: () =>
    'it mixes text and numbers, which only SQLite allows. Give the value a column with a type, and compute from that column.',
  formulaDivision: () =>
    'SQLite divides integers and fractions differently, and these may be either. Divide by a fraction such as 2.0, or compute from a column of type integer.',
  formulaColumn: ({ text }: About) =>
    `it reads the column "${text}", which is a timestamp, JSON, of mixed types or has a default. Read the field through a column of type text.`,
  formulaJson: () => 'a formula cannot make JSON in a script. Use the type text.',
};

export type Unsupported = keyof typeof reasons;

const zhReasons: typeof reasons = {
  source: () => '脚本只读取文件，不发送请求。请把响应保存为文件，并去掉 source。',
  maxDirty: () => '脚本不会搁置脏行，遇到第一个脏值就会停止。请去掉此选项。',
  encoding: () => '脚本只读取 UTF-8。请先转换文件，例如使用 iconv。',
  notJson: ({ target }) => `脚本只读取 JSON 和 JSON Lines。CSV 或日志请用 ${target} 自带的读取功能。`,
  concatenated: ({ target }) => `${target} 每行或每个文件只读取一个文档，而样本中有多个跨行的文档。请用 jq -c 转换。`,
  repair: () => '脚本不做修复。请先修复文件。',
  unwrap: () => '脚本只能解开 MongoDB 的 JSON 包装。请去掉此选项，并把包装层写进路径。',
  wrapper: ({ text }) =>
    `脚本只能解开 id、数字和 UTC 的 ISO 日期，而样本中有 ${text}。请去掉此选项，并把包装层写进路径。`,
  query: ({ target }) => `查询使用的是 SQLite 方言。请去掉此表，再用 ${target} 的方言把查询加到脚本中。`,
  treeOptions: () =>
    '脚本中的树不能使用 where、upsert、节点的键，recurse 中也不能有 $。请去掉它们，或为每一层建一个关联表。',
  headerLine: () =>
    '文件是并行读取的，脚本无法判断哪一行是文件的第一行。请去掉此选项，按位置读取（如 @[0]），并用 where 排除列名所在的行。',
  headersDiffer: () => '脚本按同一个表头的位置读取，而样本中各文件的表头不同。请为每种表头分别编译。',
  notInHeader: ({ text }) => `样本的表头中没有“${text}”。请更正路径，或把该列的 missing 设为 null。`,
  position: () => '文件是并行读取的，记录没有序号。请从数据中取一个键。',
  folders: () => '样本文件所在的目录深度不同，无法从路径得出 source。请提供深度相同的文件。',
  globClass: () => '脚本中的通配模式不支持 […]。请写成 {a,b}。',
  step: ({ text }) => `脚本不支持 ${text} 这样的步骤。请使用名称、下标、[*]、过滤器或 [1:5] 这样的切片。`,
  filteredKey: ({ text }) => `脚本无法取得 ${text} 的键。请改用 [*]，并在表上设置 where。`,
  reshapedInside: ({ text }) => `该值是整体存储的，其中的 ${text} 不会被 embedded 或 lists 改变。请把各部分读成列。`,
  reshapedInPart: ({ text }) => `${text} 只适用于表在该处读取的部分内容。请只用名称和 [*] 来写。`,
  memberOrder: ({ target, text }) =>
    `${target} 会对对象的成员排序，而 ${text} 处的顺序会影响结果。请编译为 DuckDB，或把它们作为一个不使用 upsert 的表的行。`,
  zipOutside: () => '脚本只能按位置配对记录内部的列表。请把 rows 设为包含这些列表的对象。',
  computedPattern: () => '模式必须是直接写在条件中的字符串。请把它写在条件里。',
  pattern: ({ target, text }) =>
    `${target} 对模式 ${text} 的理解可能不同。请只用普通的字符类和分组，且模式不能匹配空串。`,
  precision: ({ target }) => `${target} 的小数最多 38 位。请调小，或使用 text 类型。`,
  fineTime: ({ target }) => `样本中有比微秒更精细的数字，${target} 会丢掉它们。请使用 text 类型。`,
  mixedZones: () => '样本中既有带时区的时间，也有不带的，一列无法同时容纳。请为该列设置 timezone。',
  clash: ({ text }) => `有两条规则都生成列“${text}”。请为此规则加上 prefix，或把 clash 设为 discard。`,
  noColumns: () => '样本中没有它的任何键，表将没有列。请提供包含这些键的样本。',
  tableName: ({ target }) => `${target} 的表名只能包含 ASCII 字母、数字和 _。请重命名此表。`,
  columnName: ({ target, text }) => `${target} 无法把列“${text}”与另一列区分开。请重命名。`,
  dynamicKey: ({ text }) => `键“${text}”是动态列。请为它添加一个固定列。`,
  keyDefault: () => '在脚本中，键列和 newest 列不能有 default。请去掉它，或为 missing 指定一个值。',
  pluralFlag: () => '该路径可能匹配多个标记。请写一个条件，说明哪些值表示删除。',
  newestWithoutUpdates: () => '脚本无法把它与 newest 和 delete 同时使用。请去掉三者之一。',
  formulaPart: ({ target, text }) =>
    `${target} 中没有与此处的 ${text} 完全一致的写法。请使用清洗菜单中的函数、运算符和 CASE，或之后再用 SQL 完成这一步。`,
  formulaTypes: () => '公式混用了文本和数字，只有 SQLite 允许这样做。请先把该值放进一个有类型的列，再用那一列计算。',
  formulaDivision: () =>
    'SQLite 对整数和小数的除法不同，而这里两者都有可能。请除以 2.0 这样的小数，或用 integer 类型的列来计算。',
  formulaColumn: ({ text }) =>
    `公式读取的列“${text}”是时间戳、JSON、混合类型或带有 default。请通过 text 类型的列读取该字段。`,
  formulaJson: () => '在脚本中，公式不能生成 JSON。请使用 text 类型。',
};

export const en = {
  cannotCompile: ({ option, why, ...about }: About & { option: string; why: Unsupported }) =>
    `${option} cannot be compiled for ${about.target}: ${reasons[why](about)}`,
  removeOption: ({ option }: { option: string }) => `Remove ${option}`,
  unknownTarget: ({ targets }: { targets: string[] }) => `"to" must be ${targets.join(' or ')}.`,
  noGlob: () => 'Say which files the script is to read, with a path or a glob such as data/*.jsonl.',
  noSample: () => 'Give a sample of the input, as text or files. It settles the types of the columns.',
};

export const zh: typeof en = {
  cannotCompile: ({ option, why, ...about }) => `${option} 无法编译为 ${about.target}：${zhReasons[why](about)}`,
  removeOption: ({ option }) => `去掉 ${option}`,
  unknownTarget: ({ targets }) => `“to”必须是 ${targets.join(' 或 ')}。`,
  noGlob: () => '请用路径或 data/*.jsonl 这样的通配模式指定脚本要读取的文件。',
  noSample: () => '请提供输入的样本（文本或文件），用来确定各列的类型。',
};
