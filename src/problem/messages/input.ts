interface Named {
  name: string;
}

interface OnLine extends Named {
  line: number;
}

interface Ragged extends OnLine {
  found: number;
  headerLine: number;
  expected: number;
}

const file = ({ name }: Named) => name || 'The input';
const at = ({ name, line }: OnLine) => `${name ? `${name}, line` : 'Line'} ${line}`;
const fields = (count: number) => `${count} ${count === 1 ? 'field' : 'fields'}`;
const ragged = (row: Ragged) =>
  `${at(row)}: this row has ${fields(row.found)}, but the header on line ${row.headerLine} has ${row.expected}.`;

export const en = {
  decodedTooLarge: (input: Named & { gigabytes: number }) =>
    `${file(input)} is larger than the limit of ${input.gigabytes} GB once unpacked and decoded. Split it, and append the parts.`,
  noRoomToDecode: (input: Named) =>
    `${file(input)} cannot be unpacked or decoded: the browser has no room left. Free some disk space, or split the file.`,
  notGzip: (input: Named) =>
    `${file(input)} is not a gzip file. If it has been unpacked already, take “.gz” off its name.`,
  gzipDamaged: (input: Named) => `${file(input)} is a damaged or incomplete gzip file. Download or pack it again.`,
  encodingUnsupported: (input: Named & { encoding: string }) =>
    `${file(input)} cannot be read in the encoding “${input.encoding}”, which browsers do not know. Save it as UTF-8, or name an encoding such as gbk, shift_jis or windows-1252.`,
  bytesNotInEncoding: (input: OnLine & { encoding: string }) =>
    `${at(input)}: these bytes are not valid ${input.encoding}. Set the recipe’s encoding to the one that the file was saved in (such as gbk or windows-1252), or save it as UTF-8.`,
  csvNotText: (input: Named) =>
    `${file(input)} has NUL characters in its header: it is not text, or is UTF-16 without a byte order mark. Save it as CSV in UTF-8, or set the encoding to utf-16le.`,
  csvNoRows: (input: Named) => `${file(input)} is empty: it has no header and no rows. Check the export that made it.`,
  csvHeaderMostlyEmpty: (row: OnLine) =>
    `${at(row)}: the header leaves most columns without a name. If this line is a title or a row of group names, delete it; otherwise name the columns.`,
  csvTooManyFields: (row: Ragged) =>
    `${ragged(row)} Put quotes around a value that holds the separator, and delete any title lines above the real header.`,
  csvTooFewFields: (row: Ragged) =>
    `${ragged(row)} Add the missing separators, put quotes around a value that holds a line break, or delete the line if it is not data.`,
  csvStrayQuote: (row: OnLine) =>
    `${at(row)}: a quoted field goes on after its closing quote. Inside a quoted field, write each quote twice ("").`,
  csvUnclosedQuote: (row: OnLine) =>
    `${at(row)}: a quoted field is never closed. Add the closing quote, or check whether the file was cut short.`,
  csvRowTooLong: (row: OnLine & { megabytes: number }) =>
    `${at(row)}: this row is longer than the limit of ${row.megabytes} MB. Check for a quote that is never closed.`,
  repairTooLarge: (input: Named & { megabytes: number }) =>
    `${file(input)} is too large to repair: the limit is ${input.megabytes} MB. Correct it in a text editor, or export it again.`,
  beyondRepair: (input: Named) =>
    `${file(input)} is too far from JSON to be repaired. Correct it at the place shown, or export it again.`,
};

const fileZh = ({ name }: Named) => (name ? `${name} ` : '输入');
const atZh = ({ name, line }: OnLine) => `${name} 第 ${line} 行`.trimStart();
const raggedZh = (row: Ragged) =>
  `${atZh(row)}：此行有 ${row.found} 个字段，而第 ${row.headerLine} 行的表头有 ${row.expected} 个。`;

export const zh: typeof en = {
  decodedTooLarge: (input) => `${fileZh(input)}解压、解码后超过 ${input.gigabytes} GB 的上限。请拆分后分批追加。`,
  noRoomToDecode: (input) => `${fileZh(input)}无法解压或解码：浏览器空间不足。请释放磁盘空间，或拆分文件。`,
  notGzip: (input) => `${fileZh(input)}不是 gzip 文件。如果已经解压，请去掉文件名中的“.gz”。`,
  gzipDamaged: (input) => `${fileZh(input)}是已损坏或不完整的 gzip 文件。请重新下载或压缩。`,
  encodingUnsupported: (input) =>
    `${fileZh(input)}无法按“${input.encoding}”读取：浏览器不支持该编码。请另存为 UTF-8，或指定 gbk、shift_jis、windows-1252 等编码。`,
  bytesNotInEncoding: (input) =>
    `${atZh(input)}：这些字节不是有效的 ${input.encoding}。请将解析方案的编码设为文件保存时所用的编码（如 gbk、windows-1252），或另存为 UTF-8。`,
  csvNotText: (input) =>
    `${fileZh(input)}的表头含有 NUL 字符：它不是文本，或是没有字节顺序标记的 UTF-16。请另存为 UTF-8 的 CSV，或将编码设为 utf-16le。`,
  csvNoRows: (input) => `${fileZh(input)}是空的：没有表头，也没有数据。请检查生成它的导出过程。`,
  csvHeaderMostlyEmpty: (row) =>
    `${atZh(row)}：表头中多数字段没有名称。如果此行是标题或分组名，请删除；否则请补上字段名。`,
  csvTooManyFields: (row) => `${raggedZh(row)}请给含分隔符的值加上引号，并删除表头上方的标题行。`,
  csvTooFewFields: (row) => `${raggedZh(row)}请补上缺少的分隔符，给含换行的值加上引号；如果此行不是数据，请删除。`,
  csvStrayQuote: (row) => `${atZh(row)}：带引号的字段在结束引号之后还有内容。字段内的引号需写两次（""）。`,
  csvUnclosedQuote: (row) => `${atZh(row)}：带引号的字段没有结束引号。请补上引号，或检查文件是否被截断。`,
  csvRowTooLong: (row) => `${atZh(row)}：此行超过 ${row.megabytes} MB 的上限。请检查是否有未闭合的引号。`,
  repairTooLarge: (input) =>
    `${fileZh(input)}太大，无法修复：上限为 ${input.megabytes} MB。请在文本编辑器中修改，或重新导出。`,
  beyondRepair: (input) => `${fileZh(input)}与 JSON 相差太远，无法修复。请在提示的位置修改，或重新导出。`,
};
