export const en = {
  tableGone: ({ table }: { table: string }) => `The table "${table}" no longer exists.`,
  listingExpired: () => 'The database has changed since these rows were listed. Open them again.',
  resultGone: () => 'This result is no longer held. Run its SQL again.',
  tooLargeToSort: ({ megabytes }: { megabytes: number }) =>
    `A view or a result can be sorted here up to ${megabytes} MB. Filter it first, or use ORDER BY in the SQL editor.`,
  tooLargeToCopy: ({ cells, megabytes }: { cells: number; megabytes: number }) =>
    `Up to ${cells.toLocaleString('en')} cells and ${megabytes} MB can be copied at once. Select fewer, or use Export.`,
};

export const zh: typeof en = {
  tableGone: ({ table }) => `表“${table}”已不存在。`,
  listingExpired: () => '列出这些行之后数据库已变更，请重新打开。',
  resultGone: () => '此结果已不再保留，请重新运行其 SQL。',
  tooLargeToSort: ({ megabytes }) =>
    `视图或查询结果最多可在此排序 ${megabytes} MB。请先筛选，或在 SQL 编辑器中使用 ORDER BY。`,
  tooLargeToCopy: ({ cells, megabytes }) =>
    `一次最多可复制 ${cells.toLocaleString('zh')} 个单元格、${megabytes} MB。请缩小选区，或使用导出。`,
};
