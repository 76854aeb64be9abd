import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Database } from '../../../src/database/database';
import { imageOfBlob } from '../../../src/database/segmented-file';
import type { Recipe } from '../../../src/recipe/schema';
import { bytesOf } from '../../../src/storage/contents';
import { projectFile, readProjectFile } from '../../../src/storage/project-file';
import { isRecipeFile, readRecipeFile, recipeFile } from '../../../src/storage/recipe-file';
import { readRecipeLink, recipeLink } from '../../../src/storage/recipe-link';
import { separateSecrets } from '../../../src/storage/without-secrets';
import { newJob } from '../../../src/storage/work';
import { sqlite } from '../../support/database';

const SITE = 'https://example.com/tools/';
const VERSION_1 = fs.readFileSync(new URL('version-1.rowsmith', import.meta.url));
const recipe: Recipe = { version: 1, tables: [{ name: '城市', columns: [{ name: 'v', path: '$[*]' }] }] };

const file = (...parts: BlobPart[]) => new File(parts, 'a');
const codeOf = (promise: Promise<unknown>) => promise.catch((error) => error.problem.code);
const throughLink = async (link: string) => readRecipeLink(link.split('#recipe=')[1]);

test('a project file of version 1 opens, and is written again byte for byte', async () => {
  const copy = await readProjectFile(file(VERSION_1));
  const [pasted, dropped] = copy.contents.work.jobs;
  expect([copy.name, copy.contents.queries]).toEqual(['Cities', ['select * from cities']]);
  expect([pasted.input.text, pasted.recipe.tables[0].name]).toEqual(['["Oslo","北京"]', 'cities']);
  expect([dropped.input.files[0].name, await dropped.input.files[0].text()]).toEqual(['more.json', '["Lima"]']);
  const database = new Database(sqlite, await imageOfBlob(copy.database));
  expect(database.run('SELECT name FROM cities').rows).toEqual([['Oslo'], ['北京']]);
  expect(Buffer.from(await (await projectFile(copy)).arrayBuffer())).toEqual(VERSION_1);
});

test('a project file that is cut short anywhere, newer or something else is refused by name', async () => {
  const cut = fc.integer({ min: 18, max: VERSION_1.length - 1 });
  const refused = fc.asyncProperty(cut, async (size) => {
    expect(await codeOf(readProjectFile(file(VERSION_1.subarray(0, size))))).toBe('damagedProjectFile');
  });
  await fc.assert(refused, { seed: 1, examples: [[18], [VERSION_1.length - 1]] });
  expect(await codeOf(readProjectFile(file('Rowsmith project 3 whatever follows')))).toBe('newerFormat');
  expect(await codeOf(readProjectFile(file('{}')))).toBe('notAProjectFile');
});

test('a long text keeps a character that lies across two slices', async () => {
  const text = `a${'😀'.repeat(1 << 20)}`;
  expect((await (await bytesOf(text)).text()) === text).toBe(true);
});

test('a recipe comes back from its file and from its link, finished or not', async () => {
  for (const given of [recipe, { version: 1, tables: [{ name: '' }] } as Recipe]) {
    const saved = file(recipeFile(given, SITE));
    expect(JSON.parse(await saved.text()).$schema).toBe(`${SITE}recipe.schema.json`);
    expect(await isRecipeFile(saved)).toBe(true);
    expect(await readRecipeFile(saved)).toEqual(given);
    expect(await throughLink(recipeLink(given, SITE))).toEqual(given);
  }
});

test('data is not taken for a recipe, nor is a malformed recipe opened', async () => {
  for (const text of ['null', '["tables"]', '{"version":1,"tables":[{"name":"a","seats":4}]}', '{"tables":[']) {
    expect(await isRecipeFile(file(text))).toBe(false);
  }
  expect(await codeOf(readRecipeFile(file('{"version":1,"tables":[{"name":"t","columns":5}]}')))).toBe('badRecipe');
  expect(await codeOf(readRecipeFile(file('{"version":2,"tables":[]}')))).toBe('newerFormat');
  expect(await codeOf(throughLink(recipeLink(recipe, SITE).slice(0, -9)))).toBe('brokenLink');
});

test('a key typed straight into a request is in no file and no link', async () => {
  const leaky: Recipe = {
    ...recipe,
    variables: { size: 5, api_token: 'hunter1' },
    source: {
      url: 'https://api.example.com/v1?api_key=hunter2&size=${size}',
      query: { access_token: 'hunter3', token: '${api_token}' },
      headers: { 'X-API-Key': 'hunter4', Cookie: 'id=hunter5' },
      body: '{"password": "hunter6"}',
      auth: { kind: 'bearer', token: 'hunter7' },
    },
  };
  const job = { ...newJob(), recipe: leaky };
  const contents = { work: { jobs: [job], activeJob: job.id }, queries: [], savedQueries: [] };
  for (const text of [
    await recipeFile(leaky, SITE).text(),
    JSON.stringify(await throughLink(recipeLink(leaky, SITE))),
    await (await projectFile({ name: '', contents, database: new Blob([]) })).text(),
  ]) {
    expect(text).toContain('https://api.example.com/v1');
    expect(text).not.toContain('hunter');
  }
});

test('two credentials that go by one name stay two secrets', () => {
  const { recipe: separated, secrets } = separateSecrets({
    ...recipe,
    variables: { token: 'for-the-query' },
    source: { url: 'https://api.example.com', query: { t: '${token}' }, auth: { kind: 'bearer', token: 'for-auth' } },
  });
  const filled = JSON.stringify(separated.source).replace(/\$\{secret\.(\w+)\}/g, (_, name) => secrets[name]);
  expect(JSON.parse(filled)).toMatchObject({ query: { t: 'for-the-query' }, auth: { token: 'for-auth' } });
});

test('a command typed into the URL field is not saved', async () => {
  const recipe = { version: 1, tables: [], source: { url: "curl api.test -H 'X-Api-Key: key-5512" } };
  expect(await recipeFile(recipe, 'https://site.test/').text()).not.toContain('key-5512');
});
