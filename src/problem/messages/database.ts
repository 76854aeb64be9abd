export const en = {
  sql: ({ reason }: { reason: string }) => `SQLite: ${reason}`,
  noStatement: () => 'There is no SQL statement to run.',
  openTransaction: () =>
    'The transaction was left open, so it was rolled back. Put BEGIN and COMMIT in the same script.',
  notADatabase: () => 'This is not a SQLite database file.',
  damagedDatabase: ({ reason }: { reason: string }) => `This SQLite file is damaged and cannot be opened (${reason}).`,
  databaseFull: ({ gigabytes }: { gigabytes: number }) =>
    `This would pass the limit of ${gigabytes} GB for a database. Take fewer columns or rows, or drop tables that you no longer need.`,
};

export const zh: typeof en = {
  sql: ({ reason }) => `SQLite：${reason}`,
  noStatement: () => '没有可执行的 SQL 语句。',
  openTransaction: () => '事务未结束，已回滚。请把 BEGIN 和 COMMIT 写在同一段脚本中。',
  notADatabase: () => '这不是 SQLite 数据库文件。',
  damagedDatabase: ({ reason }) => `此 SQLite 文件已损坏，无法打开（${reason}）。`,
  databaseFull: ({ gigabytes }) => `数据库将超过 ${gigabytes} GB 的上限。请减少字段或行数，或删除不再需要的表。`,
};
