import { expect, test } from 'vitest';
import { eachRows } from '../../../src/run/source-sql';
import { withStatus } from '../../support/api.js';
import { databaseOf, emptyDatabase } from '../../support/database';
import { api } from '../../support/test-api';
import { byPage, fetched, listOf, newService, records, TABLE } from './fetching';

const appended = (more = {}) => ({ tables: [{ ...TABLE, write: { mode: 'append' }, ...more }] });

test('each row makes a request, in order, and a skipped status is a warning', async () => {
  const { url } = await api(({ path }) => (path === '/gone' ? withStatus(404) : { r: records(path) }));
  const database = databaseOf(
    `create table u (id); insert into u values ('a/b'), ('gone'), (9007199254740993), ('a/b')`,
  );
  const { ids, warned, inputs } = await fetched(
    { url: `${url}/\${id}`, each: 'select id from u; -- all', skipStatus: [404] },
    { database },
  );
  expect([ids, warned]).toEqual([['/a%2Fb', '/9007199254740993', '/a%2Fb'], ['skippedStatus']]);
  expect(inputs[1].variables).toEqual({ id: 9007199254740993n });
});

test('paging starts anew for each row', async () => {
  const { url } = await api(listOf(1, 1));
  expect(await fetched({ ...byPage(url), each: 'values (1), (2)' })).toMatchObject({
    status: 'complete',
    ids: [0, 0],
    warned: [],
  });
  expect((await fetched({ ...byPage(url), each: 'select 1 where 0' })).warned).toEqual(['eachHasNoRows']);
});

test('a table or column that the recipe has yet to create is empty, and is not left behind', async () => {
  const { url, calls } = await api(() => ({ r: [] }));
  const since = (column) => ({ url: `${url}/?since=\${since}&a=1`, each: `select max(${column}) as since from T` });
  const [none, old] = [emptyDatabase(), databaseOf('create table t (other)')];
  await fetched(since('id'), { database: none, recipe: appended() });
  await fetched(since('t.seen'), { database: none, recipe: appended({ columns: [], dynamic: [{ path: '@' }] }) });
  await fetched(since('id'), { database: old, recipe: appended() });
  await fetched(since('id'), { database: databaseOf('create table t as select 7 as id'), recipe: appended() });
  expect(calls.map(({ target }) => target)).toEqual(['/?a=1', '/?a=1', '/?a=1', '/?since=7&a=1']);
  expect([none.value('select count(*) from sqlite_schema'), old.run('select * from t').columns]).toEqual([
    0,
    ['other'],
  ]);
});

test('a table that the recipe replaces cannot be read, however it is reached', async () => {
  const { url } = await api(() => ({ r: [] }));
  const stored = databaseOf('create table t (id, b); create index i on t (id); create view v as select * from t');
  for (const [database, each] of [
    [stored, 'select max(id) from main.t'],
    [stored, 'select * from v'],
    [emptyDatabase(), 'select id from t'],
  ]) {
    expect((await fetched({ url, each }, { database })).code).toBe('eachReadsReplaced');
  }
  expect((await fetched({ url, each: `with t as (select 1) select 't' from t` }, { database: stored })).status).toBe(
    'complete',
  );
});

test('neither `each` nor a loop can change the database', async () => {
  const { url } = await api(() => ({ r: [] }));
  const database = databaseOf('create table u as select 1 as id');
  for (const each of ['delete from u returning id', 'select 1; commit; delete from u', 'pragma user_version = 1']) {
    expect((await fetched({ url, each }, { database })).code).toBe('eachFailed');
  }
  await fetched({ url, each: 'select 1); commit; delete from u; select (1' }, { database });
  await fetched(
    { url: `${url}/\${n}`, paging: { kind: 'loop', while: '0)); delete from u; --', next: { n: '1' } } },
    { database },
  );
  expect([database.value('select count(*) from u'), database.rollBack()]).toEqual([1, false]);
});

test('comments may follow the query, and a ruled one before a second statement does not hang', async () => {
  const { url } = await api(() => ({ r: [] }));
  expect((await fetched({ url, each: 'select 1; /* all */ ;' })).status).toBe('complete');
  expect((await fetched({ url, each: `select 1;\n${'-'.repeat(120)}\nselect 2` })).code).toBe('eachFailed');
});

test('with no paging, a reply that lacks the list gives a warning, unless it passed `success`', async () => {
  const { url } = await api(({ path }) => (path === '/2' ? { msg: 'expired' } : { r: records(path) }));
  const source = { url: `${url}/\${n}`, each: 'select 1 as n union select 2' };
  expect(await fetched(source)).toMatchObject({ ids: ['/1'], warned: ['mayBeAnError'] });
  expect((await fetched({ ...source, success: '!$.error' })).warned).toEqual([]);
});

test('lists that stop at one length stop the run, and their paging is found', async () => {
  const { url } = await api(({ query: { n, page = 1 } }) => listOf(+n, 12)({ query: { p: page } }));
  const sourceOf = (...lengths) => ({ url, query: { n: '${column1}' }, each: `values (${lengths.join('), (')})` });
  for (const whole of [sourceOf(12, 12, 12), sourceOf(2, 9, 7, 9), sourceOf(8, 8, 9, 9, 9)]) {
    expect((await fetched(whole)).warned).toEqual([]);
  }
  const recipe = { source: sourceOf(2, 30, 7, 14, 25) };
  expect((await fetched(recipe.source)).error).toMatchObject({ code: 'moreNotFetched', details: { row: 1 } });
  const { source } = await newService().discover({ recipe, each: eachRows(emptyDatabase(), recipe) });
  expect((await fetched(source)).ids).toHaveLength(78);
});
