import { expect, test } from 'vitest';
import { findMistakes, optionName } from '../../../src/recipe/validate';

const url = 'https://example.com/?p=${page}';
const page = { kind: 'page', start: 0 };
const mistakes = (source, rows = '$.r[*]') =>
  findMistakes({
    version: 1,
    source: { url, ...source },
    tables: [{ name: 't', rows, columns: [{ name: 'a', path: '@' }] }],
  }).map(({ at, problem }) => `${optionName(at)} ${problem.code}`);

test.each([
  [{ url: 'example.com/api' }, 'url badUrl'],
  [{ url: 'https://me:pw@example.com' }, 'url passwordInUrl'],
  [{ headers: { 'a b': '' } }, 'headers.a b badHeaderName'],
  [{ origins: ['https://example.com/api'] }, 'origins[0] notAnOrigin'],
  [{ success: '$.code = 0' }, 'success badPath'],
  [{ auth: { kind: 'bearer', token: 'abc' } }, 'auth.token secretWrittenOut'],
  [{ auth: { kind: 'bearer', token: '${token}' } }, 'auth.token secretWrittenOut'],
  [{ auth: { kind: 'basic', username: 'me', password: 'abc' } }, 'auth.password secretWrittenOut'],
  [{ auth: { kind: 'basic', username: 'sk_live_1' } }, 'auth.username secretWrittenOut'],
  [{ auth: { kind: 'apiKey', in: 'query', name: 'k', value: 'abc' } }, 'auth.value secretWrittenOut'],
  [
    { auth: { kind: 'oauth2', tokenUrl: url, clientId: 'me', clientSecret: 'abc' } },
    'auth.clientSecret secretWrittenOut',
  ],
  [{ paging: { kind: 'page' } }, 'paging.start optionRequired'],
  [{ paging: { ...page, total: 'total' } }, 'paging.total badPath'],
  [{ paging: { kind: 'offset' } }, 'paging.kind pagingUnused'],
  [{ paging: { kind: 'loop', while: ':reply', next: { page: '1' } } }, 'paging.while replyInWhile'],
])('%j is a mistake', (source, mistake) => {
  expect(mistakes(source)).toEqual([`source.${mistake}`]);
});

test('paging needs `items` just where the rows lead to no list', () => {
  expect(mistakes({ paging: page })).toEqual([]);
  expect(mistakes({ paging: page }, '$.r')).toEqual(['source.paging.items itemsRequired']);
  expect(mistakes({ paging: { ...page, items: '$.r' } }, '$')).toEqual([]);
});
