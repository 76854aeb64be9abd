import { expect, test } from 'vitest';
import { withChanges } from '../../../../src/recipe/edit/fix';
import { importCurl } from '../../../../src/rest/curl/import';
import { confirmSecret, notASecret } from '../../../../src/rest/secrets/not-secret';
import { separateSecrets, withoutSecrets } from '../../../../src/storage/without-secrets';
import { api } from '../../../support/test-api';
import { fetched, newService } from '../fetching';

const ADDRESS = '0xdAC17F958D2ee523a2206206994597C13D831ec7';
const saved = (source) => withoutSecrets({ version: 1, source, tables: [] }).source;

test.each([
  'token=USDT',
  'key=PLAT-2',
  'session=2025-spring',
  `token=${ADDRESS}`,
  'base_token=WETH-9',
  'sign=capricornus',
])('?%s is kept out of the recipe and the log, and its data comes as sent', async (entry) => {
  const data = { r: [{ ...Object.fromEntries(new URLSearchParams(entry)), self: `/x?${entry}` }] };
  const { url } = await api(() => data);
  const { source, secrets } = importCurl(`${url}/?${entry}`);
  const { texts, log, warned } = await fetched(saved(source), { secrets });
  expect([JSON.parse(texts[0]), warned]).toEqual([data, []]);
  expect(JSON.stringify([source, log])).not.toContain(entry.split('=')[1]);
});

test.each(['9f8b2c41d7e04a6b8c35a1f0e2d94b77', 'hunter22', 'kQzXwPmRtYvBnLsD'])(
  'a reply that repeats ?token=%s stops the run, until the person says what it is',
  async (value) => {
    const { url } = await api(({ query }) => ({ r: [{ id: query.token }] }));
    const { source, secrets } = importCurl(`${url}/?token=${value}`);
    const keeping = { secrets, service: newService(), key: 'k' };
    const { error, texts } = await fetched(source, keeping);
    expect([error.code, texts, JSON.stringify(error).includes(value)]).toEqual(['guessInReply', [], false]);
    const after = ({ changes }) => saved(withChanges({ version: 1, source, tables: [] }, changes).source);
    expect(await fetched(after(error.fix.or), keeping)).toMatchObject({ ids: [value], warned: [] });
    // The page that was kept as it came is masked too.
    expect(await fetched(after(error.fix), keeping)).toMatchObject({ ids: ['***'], log: [{ reused: true }] });
  },
);

test('a key that comes back only in a link is masked, and so is any sure or confirmed secret', async () => {
  const { url } = await api(({ target, query }) => ({ r: [], self: target, sent: query.echo && query }));
  const textOf = async ({ source, secrets }) => (await fetched(source, { secrets })).texts[0];
  expect(await textOf(importCurl(`${url}/?token=${ADDRESS}`))).not.toContain(ADDRESS);
  expect(await textOf(importCurl(`${url}/?echo=1&api_key=hunter22`))).not.toContain('hunter22');
  const { source, secrets } = importCurl(`${url}/?echo=1&token=hunter22`);
  expect(await textOf({ source: confirmSecret(source, 'token'), secrets })).not.toContain('hunter22');
});

test.each([
  "'https://api.test/?token=a%2B%26'",
  "'https://api.test/?token=a%2B%26&token=a%2B%26'",
  `api.test -d '{"token":"a\\"\${b}"}'`,
  'api.test -d token=a%2B%26',
  "api.test -H 'X-Session: spring'",
])('"not a secret" writes the value back, and holds when saved: %s', (request) => {
  const { source, secrets } = importCurl(`curl ${request}`);
  const [[name, value]] = Object.entries<string>(secrets);
  const plain = notASecret(source, name, value);
  expect(JSON.stringify(plain)).not.toMatch(/secret\.|guessed/);
  expect(saved(plain)).toEqual(plain);
  expect(separateSecrets({ version: 1, source: { ...plain, notSecret: [] }, tables: [] }).secrets).toEqual(secrets);
});

test('"not a secret" frees no token', () => {
  const { source } = importCurl('curl api.test --oauth2-bearer abc -b a=1');
  expect([notASecret(source, 'token', 'abc'), notASecret(source, 'cookie', 'a=1')]).toEqual([source, source]);
  expect(saved({ url: 'https://api.test/?token=ghp_12345678', notSecret: ['token'] }).url).not.toContain('ghp_');
});

test('a variable with a credential’s name is a guess too', () => {
  const source = { url: 'https://api.test/${token}' };
  const recipe = { version: 1, source, variables: { token: 'USDT' }, tables: [] };
  expect(withoutSecrets(recipe).source.guessedSecrets).toEqual(['token']);
  expect(withoutSecrets({ ...recipe, source: { ...source, notSecret: ['token'] } }).variables).toEqual(
    recipe.variables,
  );
});
