/* global importScripts, initSqlJs */
importScripts('sql.js', 'papa.js');

/** Hand-written sql.js: JSON.parse, one prepared statement per table, one transaction. */
onmessage = async ({ data: { file, columns, key, after, isRepeat, scope, plain, setup, task, checksum } }) => {
  const compile = (source) => source && (0, eval)(`${scope}; (${source.replace(/^plain\(/, 'function(')})`);
  self.SQL ??= await initSqlJs({ locateFile: () => 'sql.wasm' });
  const db = (self.db = new self.SQL.Database());
  for (const [table, names] of Object.entries(columns)) db.run(`create table ${table} (${names})`);
  if (key) db.run(`create unique index by_key on t (${key})`);

  const loop = compile(plain);
  async function load() {
    const inserter = (table, names) => {
      const conflict = key ? `on conflict do update set ${names.map((name) => `${name} = excluded.${name}`)}` : '';
      const statement = db.prepare(`insert into ${table} values (${names.map(() => '?')}) ${conflict}`);
      return [table, (row) => statement.run(row)];
    };
    db.run('begin');
    loop(await file.text(), Object.fromEntries(Object.entries(columns).map((entry) => inserter(...entry))));
    db.run(`${after ?? ''}; commit`);
  }

  if (isRepeat || task) await load();
  await compile(setup)?.();
  const start = performance.now();
  await (compile(task) ?? load)();
  const ms = performance.now() - start;
  postMessage({ ms, sums: checksum.map((sql) => db.exec(sql)[0].values) });
  db.close();
};

const settled = (request, event) => new Promise((resolve) => request.addEventListener(event, resolve));

self.store = async (method, ...operands) => {
  const opening = indexedDB.open('plain');
  opening.onupgradeneeded = () => opening.result.createObjectStore('files');
  await settled(opening, 'success');
  const transaction = opening.result.transaction('files', 'readwrite');
  const request = transaction.objectStore('files')[method](...operands);
  await settled(transaction, 'complete');
  return request.result;
};
