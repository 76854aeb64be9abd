interface Named {
  name: string;
}

interface OnLine extends Named {
  line: number;
}

interface InZip extends Named {
  entry: string;
}

interface Quoted {
  text: string;
}

interface PassedOver {
  count: number;
  names: string[];
}

interface Ragged extends OnLine {
  found: number;
  headerLine: number;
  expected: number;
}

interface Gone {
  source: string;
  table: string;
  missing: string[];
  unread: string[];
}

type Moved = Record<'source' | 'column' | 'path' | 'found', string>;
type MovedCells = Record<'source' | 'table' | 'column' | 'row', string> & Record<'width' | 'was', number>;
type Errors = Record<'source' | 'table' | 'name', string> & { count: number };
type Wrapped = Record<'source' | 'value', string> &
  Record<'table' | 'column', string | null> & { dialect: keyof typeof SYSTEMS };

const MOST_QUOTED = 6;
const quoted = (names: string[], comma = ', ') =>
  listed({ count: names.length, names: names.slice(0, MOST_QUOTED).map((name) => `“${name}”`) }, comma);
const file = ({ name }: Named) => name || 'The input';
const at = ({ name, line }: OnLine) => `${name ? `${name}, line` : 'Line'} ${line}`;
const fields = (count: number) => `${count} ${count === 1 ? 'field' : 'fields'}`;
const ragged = (row: Ragged) =>
  `${at(row)}: this row has ${fields(row.found)}, but the header on line ${row.headerLine} has ${row.expected}.`;

const rows = (count: number) => (count === 1 ? 'row' : `${count} rows`);
const listed = ({ count, names }: PassedOver, comma: string) =>
  names.join(comma) + (count > names.length ? `${comma}…` : '');

export const SYSTEMS = { mongodb: 'MongoDB', dynamodb: 'DynamoDB', firestore: 'Firestore', otlp: 'OpenTelemetry' };
const isArchive = (kind: string) => !['Parquet', 'SQLite', 'PDF'].includes(kind);

export const en = {
  filesPassedOver: (files: PassedOver) =>
    `Passed over ${files.count === 1 ? '1 file that is' : `${files.count.toLocaleString('en')} files that are`} not JSON or CSV: ${listed(files, ', ')}`,
  noDataFiles: (files: PassedOver) =>
    `None of these files is JSON or CSV: ${listed(files, ', ')}. If they are tables or logs under other names, set the format.`,
  officeDocument: (input: Named) =>
    `${file(input)} is a spreadsheet or another office document, which Rowsmith does not read. Save each sheet as CSV.`,
  unreadableKind: (input: Named & { kind: string }) =>
    `${file(input)} is in ${input.kind} format, which cannot be read here. ${isArchive(input.kind) ? 'Unpack it first.' : 'Export its data as JSON or CSV.'}`,
  zipDamaged: (input: Named) => `${file(input)} is a damaged or incomplete zip file. Download or pack it again.`,
  zipEmpty: (input: Named) => `${file(input)} is a zip with no files in it. Check the export that made it.`,
  zipEntryDamaged: (zip: InZip) =>
    `${zip.entry} in ${zip.name || 'the zip'} is damaged. Download or pack the zip again.`,
  zipEntryEncrypted: (zip: InZip) =>
    `${zip.entry} in ${zip.name || 'the zip'} is encrypted. Unpack the zip with its password, and load the folder.`,
  zipEntryTwice: (zip: InZip) =>
    `${file(zip)} holds two files named ${zip.entry}. Unpack it, keep the right one, and load the folder.`,
  zipMethodUnknown: (zip: InZip & { method: number }) =>
    `${zip.entry} in ${zip.name || 'the zip'} is packed by a method other than Deflate (number ${zip.method}). Unpack the zip, and load the folder.`,
  zipTooLarge: (zip: { entry: string; gigabytes: number }) =>
    `With ${zip.entry}, the zip unpacks to more than the limit of ${zip.gigabytes} GB. Unpack it, and load its files in parts.`,
  zipTooDeep: (input: Named & { limit: number }) =>
    `${file(input)} is a zip inside ${input.limit} others, which is past the limit. Unpack it first.`,
  logLineTooLong: (input: Named & { megabytes: number }) =>
    `${file(input)} has a line longer than the limit of ${input.megabytes} MB. Check that it is a log.`,
  insideScript: (input: Named) =>
    `${file(input)} is not plain JSON: it starts with a piece of JavaScript. Repair takes that off (set “repair” to true).`,
  drawnTable: (input: Named) =>
    `${file(input)} is a table as psql or mysql draws it on screen, where padding and line breaks cannot be told from the values. Export it with psql --csv or mysql --batch, or with psql -At if each row is JSON.`,
  repairCutShort: (input: Named) =>
    `${file(input)} ends in the middle of a value, and repair does not make up the rest. It may have been cut short: get a whole copy.`,
  repairNothingWhole: (input: Named) => `${file(input)} was cut short before its first record ended. Get a whole copy.`,
  csvBadSyntax: () =>
    'csv.quote must be one character, and csv.separator must hold no quote or line break. In JSON, a tab is "\\t" with one backslash.',
  csvSwallowedRows: (row: OnLine) =>
    `${at(row)}: a value starts with a quote, and the rows after it would become part of that value. Set csv.quote to false if quotes are ordinary characters in this file, or to true if they are not.`,
  csvHeaderLikeRecord: (row: OnLine & Quoted) =>
    `${at(row)}: “${row.text}” stands where the header should be, but looks like a record. Check csv.skip, or set csv.header to say which it is.`,
  csvLastRowLikeTotals: (row: OnLine & Quoted) =>
    `${at(row)}: “${row.text}” was read as a record, but looks like a totals row or a note. Leave it out with csv.totals or csv.skipLast, or set csv.totals to false to keep it.`,
  csvHeaderReordered: (row: OnLine & Quoted) =>
    `${at(row)}: “${row.text}” is the header again with other columns or in another order, as where two exports were joined. Load them as separate files.`,
  csvShiftedRow: (row: OnLine & Quoted) =>
    `${at(row)}: “${row.text}” runs past the named columns, as if a value held the separator. Put quotes around that value, or set csv.ragged to “dirty” to set such rows aside, or to “keep” if they are right.`,
  csvRowSetAside: () => 'The row’s fields do not fit the header.',
  csvTotalsRow: (row: OnLine & Quoted) =>
    `${at(row)}: “${row.text}” looks like a totals row, which would double every sum, or a note. Set csv.totals to true to leave it out, or to false if it is a record.`,
  csvUnitsRow: (row: OnLine & Quoted) =>
    `${at(row)}: “${row.text}” looks like a row of units. Set csv.units to true to leave it out, or to false if it is a record.`,
  csvSkippedRowLikeRecord: (row: OnLine & Quoted) =>
    `${at(row)}: “${row.text}” would be left out by csv.skipLast, but looks like a record. Lower csv.skipLast, or set csv.skipRecords to true if it is none.`,
  csvHeaderAssumed: ({ text }: Quoted) => `The first row, “${text}”, is taken as the header.`,
  csvLastRowMayBeTotals: ({ text }: Quoted) =>
    `The last row, “${text}”, is read as a record, but may be a totals row or a note.`,
  suggestedTable: () => 'The text is read as a table.',
  suggestedLog: () => 'Each line is read as a log line: a prefix, and the JSON that ends it.',
  suggestedUnwrap: ({ dialect }: { dialect: keyof typeof SYSTEMS }) =>
    `The typed wrappers of ${SYSTEMS[dialect]} are read as plain values.`,
  suggestedCsvSkip: (title: Quoted & { rows: number }) =>
    `The title “${title.text}” is skipped (the first ${rows(title.rows)}).`,
  suggestedCsvUnits: ({ text }: Quoted) => `The row of units “${text}” is skipped.`,
  suggestedCsvTotals: ({ text }: Quoted) => `“${text}” is skipped, as a totals row or a note.`,
  suggestedCsvNoHeader: ({ text }: Quoted) => `There is no header: “${text}” is read as a record.`,
  suggestedCsvNoQuote: () => 'Quotes are read as ordinary characters.',
  notInHeader: (gone: Gone) =>
    `The header of ${gone.source || 'the input'} has no ${quoted(gone.missing)}, which “${gone.table}” reads. ${gone.unread.length > 0 ? `No rule reads its ${quoted(gone.unread)}. ` : ''}If a column was renamed, change the path. If it is gone, remove the rule or set its “missing”.`,
  fieldRenamed: (gone: Gone) =>
    `No record of ${gone.source || 'the input'} has ${quoted(gone.missing)}, which “${gone.table}” reads and found last time. They have ${quoted(gone.unread)}, which no rule reads. If a field was renamed, change the path. If it is gone, set the column’s “missing”.`,
  fieldPartlyRenamed: (gone: Gone) =>
    `Records of ${gone.source || 'the input'} lack ${quoted(gone.missing)}, which “${gone.table}” reads, and have the new ${quoted(gone.unread)}, which no rule reads. If a field was renamed, read both names. If they are different fields, set the column’s “missing”.`,
  cellsMoved: ({ source, table, column, width, was, row }: MovedCells) =>
    `${source || 'The input'} has rows such as “${row}”, ${width === was ? 'with their values in another order than' : `with ${fields(width)} where there were ${was}`} before. “${table}” reads by position, so the column “${column}” may get another’s values. Correct the paths, and load rows of each layout apart. If no column has moved, set the table’s “header” to false for one run.`,
  nameRespelt: (gone: Gone) =>
    `${gone.source || 'The input'} has the new ${quoted(gone.unread)}, which no rule reads, where “${gone.table}” goes by ${quoted(gone.missing)}. If it is the same field, change the name in the rules. If not, give it a column.`,
  errorsAmongRecords: (errors: Errors) =>
    `${errors.source || 'The input'} has ${errors.count === 1 ? 'a record' : `${errors.count} records`} with “${errors.name}” and none of the values that “${errors.table}” reads, as where a request failed. Get a whole copy, or leave such records out with “where”.`,
  headerArrived: ({ source, table, row }: Pick<MovedCells, 'source' | 'table' | 'row'>) =>
    `${source || 'The input'} starts with “${row}”, which looks like a header, but “${table}” would read it as a record. Leave it out with “where”. If it is a record, set the table’s “header” to false for one run.`,
  fixSkipErrors: () => 'Load the other records',
  fixSkipHeader: () => 'Leave out the header',
  fixFollowCells: () => 'Read the columns from their new positions',
  nowPlainValue: ({ source, table, column, path }: Omit<Moved, 'found'> & { table: string }) =>
    `${source || 'The input'} has a plain value at ${path}, where the column “${column}” of “${table}” found an object or a list last time. If it is JSON text, add the path to “embedded”. Otherwise give it a column, and set “missing” on this one.`,
  fixOpenText: ({ path }: Pick<Moved, 'path'>) => `Read the text at ${path} as JSON`,
  fixAddColumn: ({ path }: Pick<Moved, 'path'>) => `Add a column for ${path}`,
  errorInFile: ({ source, text }: { source: string; text: string }) =>
    `${source || 'The input'} has an error message in place of records: ${text}.`,
  listNotThere: ({ source, path, found }: Omit<Moved, 'column'>) =>
    `${source || 'The input'} gave no records: it has nothing at ${path}, and no rule reads its ${found}.`,
  headerMissing: (gone: Gone) =>
    `${gone.source || 'The input'} has rows for “${gone.table}”, but no names where the table’s “header” says. Check that path.`,
  columnMoved: ({ source, column, path, found }: Moved) =>
    `The column “${column}” reads ${path}, where the header of ${source || 'the input'} has “${found}”. It has “${column}” in another place. Set the table’s “header”, and read the columns by name.`,
  wrappedValue: ({ source, table, column, value, dialect }: Wrapped) =>
    `${source || 'The input'} has ${value} for the column “${column}” of “${table}”, a typed wrapper of ${SYSTEMS[dialect]}. Set “unwrap” to read the value in it, or “keepWrappers” to keep it as it is.`,
  fixReadRenamed: ({ missing, unread }: Pick<Gone, 'missing' | 'unread'>) =>
    `Read ${quoted(unread)} for ${quoted(missing)}`,
  fixLeaveEmpty: ({ missing }: Pick<Gone, 'missing'>) => `Load NULL for ${quoted(missing)}`,
  fixReadByName: () => 'Read the columns by name',
  fixReadByPosition: () => 'Keep reading by position',
  fixUnwrap: ({ dialect }: Pick<Wrapped, 'dialect'>) => `Read the wrappers of ${SYSTEMS[dialect]} as plain values`,
  fixKeepWrappers: () => 'Keep wrappers as they are',
  fixRepair: () => 'Repair each file as it is read',
  fixCsvSkip: (skip: { rows: number }) =>
    skip.rows ? `Skip the first ${rows(skip.rows)}` : 'Skip no rows at the start',
  fixCsvSkipLast: (skip: { rows: number }) => (skip.rows ? `Skip the last ${rows(skip.rows)}` : 'Keep the last rows'),
  fixCsvSkipRecords: () => 'Skip the last rows even if they look like records',
  fixCsvTotals: () => 'Leave out totals rows',
  fixReadAsRecord: () => 'Read it as a record',
  fixCsvSetAside: () => 'Treat rows that do not fit as dirty',
  fixCsvKeepRagged: () => 'Read such rows as they stand',
  fixCsvUnits: () => 'Leave out the row of units',
  fixCsvNoHeader: () => 'Read the first row as a record',
  fixCsvNoQuote: () => 'Read quotes as ordinary characters',
  decodedTooLarge: (input: Named & { gigabytes: number }) =>
    `${file(input)} is larger than the limit of ${input.gigabytes} GB once unpacked and decoded. Split it, and append the parts.`,
  noRoomToDecode: (input: Named) =>
    `${file(input)} cannot be unpacked or decoded: there is no room left. Free some disk space, or split the file.`,
  gzipDamaged: (input: Named) => `${file(input)} is a damaged or incomplete gzip file. Download or pack it again.`,
  encodingUnsupported: (input: Named & { encoding: string }) =>
    `${file(input)} cannot be read in the encoding “${input.encoding}”, which browsers do not know. Save it as UTF-8, or name an encoding such as gbk, shift_jis or windows-1252.`,
  bytesNotInEncoding: (input: OnLine & { encoding: string }) =>
    `${at(input)}: these bytes are not valid ${input.encoding}. Set the recipe’s encoding to the one that the file was saved in (such as gbk or windows-1252), or save it as UTF-8.`,
  csvNotText: (input: Named) =>
    `${file(input)} has NUL characters in its header: it is not text, or is UTF-16 without a byte order mark. Save it as CSV in UTF-8, or set the encoding to utf-16le.`,
  csvNoRows: (input: Named) => `${file(input)} is empty: it has no header and no rows. Check the export that made it.`,
  csvHeaderMostlyEmpty: (row: OnLine) =>
    `${at(row)}: the header leaves most columns without a name. If this line is a title or a row of group names, skip it (csv.skip); otherwise name the columns.`,
  csvTooManyFields: (row: Ragged) =>
    `${ragged(row)} Put quotes around a value that holds the separator, or skip any title rows above the real header (csv.skip).`,
  csvTooFewFields: (row: Ragged) =>
    `${ragged(row)} Add the missing separators, put quotes around a value that holds a line break, or skip a footer (csv.skipLast).`,
  csvStrayQuote: (row: OnLine) =>
    `${at(row)}: a quoted field goes on after its closing quote. Inside a quoted field, write each quote twice ("").`,
  csvUnclosedQuote: (row: OnLine) =>
    `${at(row)}: a quoted field is never closed. Add the closing quote, or check whether the file was cut short.`,
  csvRowTooLong: (row: OnLine & { megabytes: number }) =>
    `${at(row)}: this row is longer than the limit of ${row.megabytes} MB. Check for a quote that is never closed.`,
  repairTooLarge: (input: Named & { megabytes: number }) =>
    `${file(input)} has a line or value too long to repair: the limit is ${input.megabytes} MB. Correct it in a text editor, or export it again.`,
  beyondRepair: (input: Named & { line?: number }) =>
    `${file(input)} is too far from JSON to be repaired${input.line ? `, on or after line ${input.line}` : ''}. Correct it in a text editor, or export it again.`,
};

const fileZh = ({ name }: Named) => (name ? `${name} ` : '输入');
const atZh = ({ name, line }: OnLine) => `${name} 第 ${line} 行`.trimStart();
const raggedZh = (row: Ragged) =>
  `${atZh(row)}：此行有 ${row.found} 个字段，而第 ${row.headerLine} 行的表头有 ${row.expected} 个。`;

export const zh: typeof en = {
  filesPassedOver: (files) => `已略过 ${files.count} 个不是 JSON 或 CSV 的文件：${listed(files, '、')}`,
  noDataFiles: (files) =>
    `这些文件都不是 JSON 或 CSV：${listed(files, '、')}。如果它们是其他扩展名的表格或日志，请设置格式。`,
  officeDocument: (input) => `${fileZh(input)}是电子表格或其他办公文档，Rowsmith 无法读取。请将各工作表另存为 CSV。`,
  unreadableKind: (input) =>
    `${fileZh(input)}是 ${input.kind} 格式，无法在此读取。${isArchive(input.kind) ? '请先解压。' : '请将其数据导出为 JSON 或 CSV。'}`,
  zipDamaged: (input) => `${fileZh(input)}是已损坏或不完整的 zip 文件。请重新下载或压缩。`,
  zipEmpty: (input) => `${fileZh(input)}是不含任何文件的 zip。请检查生成它的导出过程。`,
  zipEntryDamaged: (zip) => `${fileZh(zip)}中的 ${zip.entry} 已损坏。请重新下载或压缩。`,
  zipEntryEncrypted: (zip) => `${fileZh(zip)}中的 ${zip.entry} 已加密。请用密码解压后加载文件夹。`,
  zipEntryTwice: (zip) => `${fileZh(zip)}中有两个名为 ${zip.entry} 的文件。请解压并保留正确的那个，再加载文件夹。`,
  zipMethodUnknown: (zip) =>
    `${fileZh(zip)}中的 ${zip.entry} 使用了 Deflate 以外的压缩方法（编号 ${zip.method}）。请解压后加载文件夹。`,
  zipTooLarge: (zip) => `加上 ${zip.entry}，此 zip 解压后超过 ${zip.gigabytes} GB 的上限。请解压后分批加载。`,
  zipTooDeep: (input) => `${fileZh(input)}是嵌套在 ${input.limit} 层 zip 中的 zip，超过了上限。请先解压。`,
  logLineTooLong: (input) => `${fileZh(input)}中有一行超过 ${input.megabytes} MB 的上限。请确认它是日志。`,
  insideScript: (input) =>
    `${fileZh(input)}不是纯 JSON：开头是一段 JavaScript。修复可以将其去掉（将“repair”设为 true）。`,
  drawnTable: (input) =>
    `${fileZh(input)}是 psql 或 mysql 在屏幕上绘制的表格，其中的填充和换行无法与值区分。请用 psql --csv 或 mysql --batch 导出；如果每行是 JSON，请用 psql -At。`,
  repairCutShort: (input) =>
    `${fileZh(input)}在某个值的中间结束，修复不会补造其余部分。它可能被截断，请获取完整的内容。`,
  repairNothingWhole: (input) => `${fileZh(input)}在第一条记录结束前就被截断了。请获取完整的内容。`,
  csvBadSyntax: () =>
    'csv.quote 须为单个字符，csv.separator 不能含引号或换行。在 JSON 中，制表符写作 "\\t"（一个反斜杠）。',
  csvSwallowedRows: (row) =>
    `${atZh(row)}：某个值以引号开头，其后的行会被并入该值。如果引号在此文件中只是普通字符，请将 csv.quote 设为 false；否则设为 true。`,
  csvHeaderLikeRecord: (row) =>
    `${atZh(row)}：“${row.text}”位于表头的位置，但看起来是一条记录。请检查 csv.skip，或用 csv.header 指明。`,
  csvLastRowLikeTotals: (row) =>
    `${atZh(row)}：“${row.text}”被读作记录，但看起来是合计行或备注。可用 csv.totals 或 csv.skipLast 将其跳过；将 csv.totals 设为 false 则保留。`,
  csvHeaderReordered: (row) =>
    `${atZh(row)}：“${row.text}”是列或顺序不同的表头，可能是两份导出被拼接在一起。请分成单独的文件加载。`,
  csvShiftedRow: (row) =>
    `${atZh(row)}：“${row.text}”超出了有名称的列，可能是某个值含有分隔符。请给该值加上引号；或将 csv.ragged 设为“dirty”以搁置此类行，若这些行无误则设为“keep”。`,
  csvRowSetAside: () => '此行的字段与表头不符。',
  csvTotalsRow: (row) =>
    `${atZh(row)}：“${row.text}”看起来是合计行（会使求和结果翻倍）或备注。将 csv.totals 设为 true 可将其跳过；如果它是记录，请设为 false。`,
  csvUnitsRow: (row) =>
    `${atZh(row)}：“${row.text}”看起来是单位行。将 csv.units 设为 true 可将其跳过；如果它是记录，请设为 false。`,
  csvSkippedRowLikeRecord: (row) =>
    `${atZh(row)}：“${row.text}”会被 csv.skipLast 跳过，但看起来是一条记录。请减小 csv.skipLast；如果它不是记录，请将 csv.skipRecords 设为 true。`,
  csvHeaderAssumed: ({ text }) => `第一行“${text}”被当作表头。`,
  csvLastRowMayBeTotals: ({ text }) => `最后一行“${text}”被读作记录，但可能是合计行或备注。`,
  suggestedTable: () => '文本按表格读取。',
  suggestedLog: () => '每行按日志读取：前缀，以及行尾的 JSON。',
  suggestedUnwrap: ({ dialect }) => `${SYSTEMS[dialect]} 的类型包装按普通值读取。`,
  suggestedCsvSkip: (title) => `已跳过标题“${title.text}”（前 ${title.rows} 行）。`,
  suggestedCsvUnits: ({ text }) => `已跳过单位行“${text}”。`,
  suggestedCsvTotals: ({ text }) => `已跳过合计行或备注“${text}”。`,
  suggestedCsvNoHeader: ({ text }) => `没有表头：“${text}”被读作记录。`,
  suggestedCsvNoQuote: () => '引号按普通字符读取。',
  notInHeader: (gone) =>
    `${gone.source ? `${gone.source} ` : '输入'}的表头中没有“${gone.table}”要读取的${quoted(gone.missing, '、')}。${gone.unread.length > 0 ? `其中的${quoted(gone.unread, '、')}没有规则读取。` : ''}如果字段已改名，请修改路径；如果已删除，请移除该规则或设置它的“missing”。`,
  fieldRenamed: (gone) =>
    `${gone.source ? `${gone.source} ` : '输入'}的记录都没有${quoted(gone.missing, '、')}，而“${gone.table}”上次读到了。这些记录有${quoted(gone.unread, '、')}，但没有规则读取。如果字段已改名，请修改路径；如果已删除，请设置该字段的“missing”。`,
  fieldPartlyRenamed: (gone) =>
    `${gone.source ? `${gone.source} ` : '输入'}中有记录缺少“${gone.table}”要读取的${quoted(gone.missing, '、')}，却有新的${quoted(gone.unread, '、')}，而没有规则读取。如果字段已改名，请同时读取两个名称；如果是不同的字段，请设置该字段的“missing”。`,
  cellsMoved: ({ source, table, column, width, was, row }) =>
    `${source ? `${source} ` : '输入'}中的行（如“${row}”）${width === was ? '的值的顺序与之前不同' : `有 ${width} 个字段，而之前是 ${was} 个`}。“${table}”按位置读取，字段“${column}”可能读到其他列的值。请更正路径，并分开加载不同布局的行。如果没有列移动，请在本次运行中把表的“header”设为 false。`,
  nameRespelt: (gone) =>
    `${gone.source ? `${gone.source} ` : '输入'}中有新的${quoted(gone.unread, '、')}，没有规则读取，而“${gone.table}”在该处使用${quoted(gone.missing, '、')}。如果是同一个字段，请修改规则中的名称；否则请为其添加字段。`,
  errorsAmongRecords: ({ source, table, name, count }) =>
    `${source ? `${source} ` : '输入'}中有 ${count} 条记录含有“${name}”，却没有“${table}”要读取的任何值，可能是请求失败所致。请获取完整的数据，或用“where”排除此类记录。`,
  headerArrived: ({ source, table, row }) =>
    `${source ? `${source} ` : '输入'}以“${row}”开头，这像是表头，但“${table}”会将其读作记录。请用“where”排除它；如果它确是记录，请在本次运行中把表的“header”设为 false。`,
  fixSkipErrors: () => '加载其余记录',
  fixSkipHeader: () => '排除表头',
  fixFollowCells: () => '从新的位置读取字段',
  nowPlainValue: ({ source, table, column, path }) =>
    `${source ? `${source} ` : '输入'}的 ${path} 处有普通值，而“${table}”的字段“${column}”上次在此读到的是对象或列表。如果是 JSON 文本，请把该路径加入“embedded”；否则请为其添加字段，并设置此字段的“missing”。`,
  fixOpenText: ({ path }) => `把 ${path} 处的文本按 JSON 读取`,
  fixAddColumn: ({ path }) => `为 ${path} 添加字段`,
  errorInFile: ({ source, text }) => `${source ? `${source} ` : '输入'}中是错误信息，而不是记录：${text}。`,
  listNotThere: ({ source, path, found }) =>
    `${source ? `${source} ` : '输入'}没有产生任何记录：${path} 处没有内容，而其中的 ${found} 没有规则读取。`,
  headerMissing: (gone) =>
    `${gone.source ? `${gone.source} ` : '输入'}中有“${gone.table}”的行，但表的“header”所指的位置没有字段名。请检查该路径。`,
  columnMoved: ({ source, column, path, found }) =>
    `字段“${column}”读取 ${path}，而${source ? ` ${source} ` : '输入'}的表头在该位置是“${found}”，“${column}”在别的位置。请设置表的“header”，按名称读取字段。`,
  wrappedValue: ({ source, table, column, value, dialect }) =>
    `${source ? `${source} ` : '输入'}中“${table}”的字段“${column}”的值为 ${value}，这是 ${SYSTEMS[dialect]} 的类型包装。设置“unwrap”可读取其中的值，设置“keepWrappers”则原样保留。`,
  fixReadRenamed: ({ missing, unread }) => `改从${quoted(unread, '、')}读取${quoted(missing, '、')}`,
  fixLeaveEmpty: ({ missing }) => `将${quoted(missing, '、')}写为 NULL`,
  fixReadByName: () => '按名称读取字段',
  fixReadByPosition: () => '仍按位置读取',
  fixUnwrap: ({ dialect }) => `将 ${SYSTEMS[dialect]} 的类型包装按普通值读取`,
  fixKeepWrappers: () => '原样保留类型包装',
  fixRepair: () => '读取时修复每个文件',
  fixReadAsRecord: () => '将其读作记录',
  fixCsvSetAside: () => '将不符的行视为脏数据',
  fixCsvKeepRagged: () => '按原样读取此类行',
  fixCsvSkip: (skip) => (skip.rows ? `跳过前 ${skip.rows} 行` : '开头不跳过任何行'),
  fixCsvSkipLast: (skip) => (skip.rows ? `跳过最后 ${skip.rows} 行` : '保留最后几行'),
  fixCsvSkipRecords: () => '即使末尾的行像记录也跳过',
  fixCsvTotals: () => '跳过合计行',
  fixCsvUnits: () => '跳过单位行',
  fixCsvNoHeader: () => '将第一行读作记录',
  fixCsvNoQuote: () => '将引号读作普通字符',
  decodedTooLarge: (input) => `${fileZh(input)}解压、解码后超过 ${input.gigabytes} GB 的上限。请拆分后分批追加。`,
  noRoomToDecode: (input) => `${fileZh(input)}无法解压或解码：存储空间不足。请释放磁盘空间，或拆分文件。`,
  gzipDamaged: (input) => `${fileZh(input)}是已损坏或不完整的 gzip 文件。请重新下载或压缩。`,
  encodingUnsupported: (input) =>
    `${fileZh(input)}无法按“${input.encoding}”读取：浏览器不支持该编码。请另存为 UTF-8，或指定 gbk、shift_jis、windows-1252 等编码。`,
  bytesNotInEncoding: (input) =>
    `${atZh(input)}：这些字节不是有效的 ${input.encoding}。请将解析方案的编码设为文件保存时所用的编码（如 gbk、windows-1252），或另存为 UTF-8。`,
  csvNotText: (input) =>
    `${fileZh(input)}的表头含有 NUL 字符：它不是文本，或是没有字节顺序标记的 UTF-16。请另存为 UTF-8 的 CSV，或将编码设为 utf-16le。`,
  csvNoRows: (input) => `${fileZh(input)}是空的：没有表头，也没有数据。请检查生成它的导出过程。`,
  csvHeaderMostlyEmpty: (row) =>
    `${atZh(row)}：表头中多数字段没有名称。如果此行是标题或分组名，请跳过（csv.skip）；否则请补上字段名。`,
  csvTooManyFields: (row) => `${raggedZh(row)}请给含分隔符的值加上引号，或跳过表头上方的标题行（csv.skip）。`,
  csvTooFewFields: (row) =>
    `${raggedZh(row)}请补上缺少的分隔符，给含换行的值加上引号；如果此行是表尾，请跳过（csv.skipLast）。`,
  csvStrayQuote: (row) => `${atZh(row)}：带引号的字段在结束引号之后还有内容。字段内的引号需写两次（""）。`,
  csvUnclosedQuote: (row) => `${atZh(row)}：带引号的字段没有结束引号。请补上引号，或检查文件是否被截断。`,
  csvRowTooLong: (row) => `${atZh(row)}：此行超过 ${row.megabytes} MB 的上限。请检查是否有未闭合的引号。`,
  repairTooLarge: (input) =>
    `${fileZh(input)}中有过长的行或值，无法修复：上限为 ${input.megabytes} MB。请在文本编辑器中修改，或重新导出。`,
  beyondRepair: (input) =>
    `${fileZh(input)}${input.line ? `从第 ${input.line} 行起` : ''}与 JSON 相差太远，无法修复。请在文本编辑器中修改，或重新导出。`,
};
