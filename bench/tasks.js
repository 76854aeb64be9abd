/* global db, SQL, Papa, store -- `plain` functions run in plain-worker.js. */
const exported = (format, more) => ({
  options: { format, table: 't', ...more },
  ours: (options) => window.rowsmith.export(options),
});
const copy = (format) => `copy t to '$OUT' (format ${format})`;

/** What is timed after the `array` load. `ours` runs in the page. */
export const TASKS = {
  // Beside the plain load, since sql.js suggests nothing.
  suggest: { ours: () => window.rowsmith.suggest({ input: window.staged }), isBesideLoad: true },
  'export CSV': {
    ...exported('csv'),
    plain() {
      const [{ columns, values }] = db.exec('select * from t');
      return new Blob([Papa.unparse({ fields: columns, data: values })]);
    },
    duckdb: copy('csv'),
  },
  'export SQL': {
    ...exported('sql', { dialect: 'postgres' }),
    plain() {
      const literal = (value) => (typeof value === 'string' ? `'${value.replaceAll("'", "''")}'` : String(value));
      return new Blob([
        db
          .exec('select * from t')[0]
          .values.map((row) => `(${row.map(literal)})`)
          .join(',\n'),
      ]);
    },
  },
  'export JSON Lines': {
    ...exported('jsonl'),
    plain() {
      const [{ columns, values }] = db.exec('select * from t');
      return new Blob([
        values
          .map((row) => JSON.stringify(Object.fromEntries(row.map((value, at) => [columns[at], value]))))
          .join('\n'),
      ]);
    },
    duckdb: copy('json'),
  },
  'export Parquet': { ...exported('parquet'), duckdb: copy('parquet') },
  'export xlsx': exported('xlsx'),
  'export SQLite': { ...exported('sqlite', { table: undefined }), plain: () => new Blob([db.export()]) },
  save: { ours: () => window.rowsmith.saved(), startsUnsaved: true, plain: () => store('put', db.export(), 'file') },
  // Ours includes loading the page.
  reopen: {
    reloads: true,
    ours: () => window.rowsmith.query('select count(*) from t'),
    plainSetup: () => store('put', db.export(), 'file'),
    plain: async () => new SQL.Database(await store('get', 'file')).exec('select count(*) from t'),
  },
};
