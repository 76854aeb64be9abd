import type { Caused } from './general';

type Path = { path: string };
type Count = { count: number };
type Change = { at: (string | number)[]; value?: unknown };
type Outcome = { table: string; counts: Record<string, number> };
type DirtyAt = { source: string; position: number; table: string | null; column: string | null };

const number = (count: number) => count.toLocaleString('en');
const option = (at: Change['at']) =>
  at.map((step, index) => (typeof step === 'number' ? `[${step}]` : index ? `.${step}` : step)).join('');
const cell = ({ table, column }: DirtyAt) => [table, column].filter(Boolean).join('.');
/** `inserted` always shows, so that a table which got nothing has a line too. */
const shown = (counts: Outcome['counts']) =>
  Object.entries(counts).filter(([name, count]) => count > 0 || name === 'inserted');

const MOST_LISTED = 12;
const firstFew = (items: string[], comma: string) =>
  [...items.slice(0, MOST_LISTED), ...(items.length > MOST_LISTED ? ['…'] : [])].join(comma);

export const en = {
  cannotRead: ({ path, reason }: Path & { reason: string }) => `Cannot read ${path}: ${reason}.`,
  cannotWrite: ({ path, reason }: Path & { reason: string }) =>
    `Cannot write ${path === '-' ? 'the output' : path}: ${reason}.`,
  notAFile: ({ path }: Path) => `${path} is not a file. Give --db the name of a SQLite file.`,
  emptyFolder: ({ path }: Path) => `The folder ${path} has no files.`,
  fileTooLargeForNode: ({ path }: Path) =>
    `${path} has 4 GiB or more, which this version of Node.js cannot open. Split it, and give all the parts.`,
  databaseInUse: ({ path, journal }: Path & { journal: string }) =>
    `${journal} is not empty, so another program has the database open or did not finish with it. Close that program. If the file stays, open ${path} with sqlite3 and run “PRAGMA journal_mode = DELETE”. Do not remove it by hand: it may hold data.`,
  fileChangedMeanwhile: ({ path }: Path) =>
    `Another program changed ${path} in the meantime, so it was not overwritten. Run the command again.`,
  waitingForFile: ({ path }: Path) => `Waiting for another run that is writing ${path}…`,
  fileUnchanged: ({ path }: Path) => `Nothing was written to ${path}.`,
  exportOverDatabase: ({ path }: Path) => `The export would overwrite its own database, ${path}. Choose another file.`,
  binaryToTerminal: ({ format }: { format: string }) =>
    `The format ${format} is not text. Give --output, or redirect the output to a file.`,
  unusedVariable: ({ name }: { name: string }) =>
    `--var sets “${name}”, which the recipe does not use. Check the name.`,
  secretFromEnvironment: ({ variables }: { variables: string[] }) =>
    `A run takes the recipe’s secrets from the environment: set ${variables.join(', ')}.`,
  cannotServe: ({ port, reason }: { port: number; reason: string }) =>
    `Cannot listen on port ${port} (${reason}). Choose another with --port.`,
  portInUse: ({ port }: { port: number }) =>
    `Port ${port} is in use. Stop the Rowsmith that is running there, or choose another with --port.`,
  siteNotBuilt: ({ path }: Path) => `There is no built site in ${path}. Run “npm run build” first.`,

  commandWarning: (_: Caused, cause: string) => `Warning: ${cause}`,
  fixByEditing: ({ changes }: Caused & { changes: Change[] }, cause: string) =>
    `${cause}: in the recipe, ${changes.map(({ at, value }) => (value === undefined ? `remove ${option(at)}` : `set ${option(at)} to ${JSON.stringify(value)}`)).join(', and ')}`,
  dirtyRowAt: (row: DirtyAt & Caused, cause: string) =>
    `${[row.source, `record ${row.position}`, cell(row)].filter(Boolean).join(', ')}: ${cause}`,
  fieldsUnread: ({ paths }: { paths: string[] }) => `No rule reads these fields: ${firstFew(paths, ', ')}`,
  dirtyRowCount: ({ count }: Count) => `Dirty rows: ${number(count)}`,
  tableOutcome: ({ table, counts }: Outcome) =>
    `${table}: ${shown(counts)
      .map(([name, count]) => `${number(count)} ${name}`)
      .join(', ')}`,
  rowsSoFar: ({ count }: Count) => `${number(count)} rows`,
  pagesSoFar: ({ count }: Count) => `${number(count)} pages`,
};

const COUNTS_ZH: Record<string, string> = {
  inserted: '插入',
  updated: '更新',
  unchanged: '未变',
  replaced: '覆盖',
  deleted: '删除',
  filtered: '过滤',
  skipped: '跳过',
};

export const zh: typeof en = {
  cannotRead: ({ path, reason }) => `无法读取 ${path}：${reason}。`,
  cannotWrite: ({ path, reason }) => `无法写入${path === '-' ? '输出' : ` ${path}`}：${reason}。`,
  notAFile: ({ path }) => `${path} 不是文件。请为 --db 指定 SQLite 文件名。`,
  emptyFolder: ({ path }) => `文件夹 ${path} 中没有文件。`,
  fileTooLargeForNode: ({ path }) => `${path} 达到 4 GiB，此版本的 Node.js 无法打开。请拆分后把各部分一并提供。`,
  databaseInUse: ({ path, journal }) =>
    `${journal} 不为空，说明有其他程序正在使用该数据库，或没有正常结束。请关闭该程序。若此文件仍在，请用 sqlite3 打开 ${path} 并执行“PRAGMA journal_mode = DELETE”。不要手动删除它，其中可能有数据。`,
  fileChangedMeanwhile: ({ path }) => `${path} 在此期间被其他程序修改，因此没有覆盖。请重新执行命令。`,
  waitingForFile: ({ path }) => `另一次运行正在写入 ${path}，等待中…`,
  fileUnchanged: ({ path }) => `没有向 ${path} 写入任何内容。`,
  exportOverDatabase: ({ path }) => `导出会覆盖数据库 ${path} 本身。请换一个文件。`,
  binaryToTerminal: ({ format }) => `${format} 格式不是文本。请指定 --output，或把输出重定向到文件。`,
  unusedVariable: ({ name }) => `--var 设置了“${name}”，但解析方案没有用到它。请检查名称。`,
  secretFromEnvironment: ({ variables }) => `运行时从环境变量读取密钥：请设置 ${variables.join('、')}。`,
  cannotServe: ({ port, reason }) => `无法监听端口 ${port}（${reason}）。请用 --port 另选一个。`,
  portInUse: ({ port }) => `端口 ${port} 已被占用。请停止在该端口运行的 Rowsmith，或用 --port 另选一个。`,
  siteNotBuilt: ({ path }) => `${path} 中没有构建好的站点。请先执行“npm run build”。`,

  commandWarning: (_, cause) => `警告：${cause}`,
  fixByEditing: ({ changes }, cause) =>
    `${cause}：请在解析方案中${changes.map(({ at, value }) => (value === undefined ? `删除 ${option(at)}` : `把 ${option(at)} 设为 ${JSON.stringify(value)}`)).join('，并')}`,
  dirtyRowAt: (row, cause) =>
    `${[row.source, `第 ${row.position} 条记录`, cell(row)].filter(Boolean).join('，')}：${cause}`,
  fieldsUnread: ({ paths }) => `以下字段没有规则读取：${firstFew(paths, '、')}`,
  dirtyRowCount: ({ count }) => `脏数据：${number(count)} 行`,
  tableOutcome: ({ table, counts }) =>
    `${table}：${shown(counts)
      .map(([name, count]) => `${COUNTS_ZH[name] ?? name} ${number(count)} 行`)
      .join('，')}`,
  rowsSoFar: ({ count }) => `${number(count)} 行`,
  pagesSoFar: ({ count }) => `${number(count)} 页`,
};
