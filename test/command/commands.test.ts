import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { api } from '../support/test-api';
import { newFolder, recipeOf } from './folder';

const numbers = (length) => Array.from({ length }, (_, n) => ({ n, note: `the record with the number ${n}` }));

test('suggest, run and export take files, folders and standard input', async () => {
  const { call, write, select, list } = newFolder({
    'in/b/2.json': [{ n: 2 }],
    'in/a.json': [{ n: 1 }],
    'in/notes.txt': 'Not data',
  });
  const suggested = await call('suggest in/a.json');
  expect(JSON.parse(suggested.out).tables).toMatchObject([{ columns: [{ name: 'n' }] }]);
  write(
    'r',
    recipeOf({
      columns: [
        { name: 'n', path: '@.n' },
        { name: 'file', variable: 'source' },
      ],
    }),
  );
  const ran = await call('run r in - --db db --json', { input: '[{"n":9007199254740993}]' });
  expect([ran.code, ran.err]).toEqual([
    0,
    'Warning: Passed over 1 file that is not JSON or CSV: notes.txt\nt: 3 inserted\n',
  ]);
  expect(JSON.parse(ran.out)).toMatchObject({ status: 'done', documents: 3, tables: { t: { inserted: 3 } } });
  expect(await select("select n || ' ' || coalesce(file, '') from t")).toEqual([
    '1 a.json',
    '2 b/2.json',
    '9007199254740993 ',
  ]);
  expect(list()).toEqual(['db', 'in', 'r']);
});

test('a large file goes through the worker threads, formulas and all, and a reader may stop early', async () => {
  const columns = [
    { name: 'n', path: '@.n' },
    { name: 'note', path: '@.note', formula: 'upper(value)' },
  ];
  const { call, select, start } = newFolder({ r: recipeOf({ columns }), 'in.json': numbers(120_000) });
  expect((await call('run r in.json --db db')).err).toBe('t: 120,000 inserted\n');
  expect(
    await select("select count(*) from t where n = rowid - 1 and note = 'THE RECORD WITH THE NUMBER ' || n"),
  ).toEqual(['120000']);
  const child = start('export --db db --format jsonl --table t');
  child.stdout.once('data', () => child.stdout.destroy());
  expect(await Promise.all([text(child.stderr), once(child, 'close')])).toEqual(['', [0, null]]);
});

test('a large packed CSV is converted on disk, and leaves nothing there', async () => {
  const { at, call, select, list } = newFolder({ r: recipeOf({ rows: '$' }) });
  fs.writeFileSync(
    at('in.csv.gz'),
    gzipSync(['n,note', ...numbers(200_000).map(({ n, note }) => `${n},${note}`)].join('\n')),
  );
  expect((await call('run r in.csv.gz --db db')).err).toBe('No rule reads these fields: $.note\nt: 200,000 inserted\n');
  expect([await select('select count(*) from t where n = rowid - 1'), list()]).toEqual([
    ['200000'],
    ['db', 'in.csv.gz', 'r'],
  ]);
});

test('a request becomes a recipe without its token, which a run takes from the environment', async () => {
  const { url, calls } = await api(
    ({ query }) => ({ total: 5, items: numbers(5).slice(query.page * 2 - 2, query.page * 2) }),
    {},
  );
  const { call, write, select } = newFolder();
  const suggested = await call([
    'suggest',
    '--curl',
    `curl '${url}/orders?page=1' -H 'Authorization: Bearer hunter22' -b a=b`,
  ]);
  expect(suggested.err).toMatch(/ROWSMITH_SECRET_TOKEN, ROWSMITH_SECRET_COOKIE/);
  expect(suggested.out + suggested.err).not.toMatch(/hunter22|relay/);
  write('r', suggested.out);
  expect(await call('run r --db db')).toMatchObject({ code: 1, err: expect.stringMatching(/set ROWSMITH_SECRET_/) });
  await call('run r --db db', { env: { ROWSMITH_SECRET_TOKEN: 'another1', ROWSMITH_SECRET_COOKIE: 'c=d' } });
  expect(calls.at(-1).headers).toMatchObject({ authorization: 'Bearer another1', cookie: 'c=d' });
  expect(await select(`select count(*) from ${JSON.parse(suggested.out).tables[0].name}`)).toEqual(['5']);
});

test('--var keeps the type of the recipe’s own value', async () => {
  const { url, calls } = await api(() => []);
  const source = { url, method: 'POST', body: '[${size},${code},${all}]' };
  const { call } = newFolder({ r: recipeOf({}, { source, variables: { size: 1, all: false } }) });
  await call('run r --db db --var size=9007199254740993 --var code=12 --var all=true');
  expect(calls[0].body).toBe('[9007199254740993,"12",true]');
});

test('no recipe is suggested for input that is cut short', async () => {
  const { call } = newFolder({ 'in.json': '[{"n":1},' });
  expect(await call('suggest in.json')).toEqual({ code: 1, out: '', err: expect.stringMatching(/in\.json, line 1/) });
});

test('a failure is worded in the locale’s language, and reported as JSON too', async () => {
  const { call, list } = newFolder({ r: recipeOf(), 'in.json': '[{"n":1},' });
  const { code, out, err } = await call('run r in.json --db db --json', { env: { LC_ALL: 'zh_CN.UTF-8' } });
  const { status, error } = JSON.parse(out);
  expect([code, status, list()]).toEqual([1, 'failed', ['in.json', 'r']]);
  expect(error.message).toMatch(/in\.json.*第 1 行/);
  expect(err).toContain(error.message);
});

test.each([
  ['frob', 2, /unknown command/],
  ['suggest', 2, /files or --curl/],
  ['run r', 2, /--db/],
  ['run r in.json --db db --var sinse=1', 2, /“sinse”/],
  ['export --db db --format csv', 2, /table/],
  ['--port x', 2, /--port takes/],
  ['--relay https://*.a.test', 2, /--relay takes one origin/],
  ['--relay https://a.test/v1', 2, /just the origin/],
  ['run r none.json --db db', 1, /^Cannot read none.json: no such file or directory\./],
  ['run in.json in.json --db db', 1, /recipe/],
  ['run r in.json --db in.json', 1, /SQLite/],
  ['run r in.json --db none/db', 1, /^Cannot write none\/db/],
  ['export --db db --format sql', 1, /^Cannot read db/],
])('%s exits with %d', async (args, code, message) => {
  const { call, list } = newFolder({ r: recipeOf(), 'in.json': [{ n: 1 }] });
  expect(await call(args)).toEqual({ code, out: '', err: expect.stringMatching(message) });
  expect(list()).toEqual(['in.json', 'r']);
});

test('the packed command runs with no other package', async () => {
  const { cwd, at, call } = newFolder({ r: recipeOf(), 'in.json': numbers(100_000), 'source/package.json': {} });
  // A copy without scripts, so that packing builds nothing.
  const { scripts, ...manifest } = JSON.parse(fs.readFileSync('package.json', 'utf8'));
  fs.writeFileSync(at('source/package.json'), JSON.stringify(manifest));
  fs.cpSync('dist-cli', at('source/dist-cli'), { recursive: true });
  const npm = (...args) => execFileSync('npm', [...args, '--offline', '--silent'], { cwd, encoding: 'utf8' }).trim();
  npm('install', '--prefix', 'installed', '--no-audit', at(npm('pack', './source')));
  const bin = at('installed/node_modules/.bin/rowsmith');
  expect(execFileSync(bin, ['run', '--help'], { encoding: 'utf8' })).toMatch(/Examples:/);
  expect((await call('run r in.json --db db', { bin })).err).toBe(
    'No rule reads these fields: $[*].note\nt: 100,000 inserted\n',
  );
});
