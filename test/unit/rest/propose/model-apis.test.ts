import { afterAll, describe, expect, test } from 'vitest';
import { describe as inWords } from '../../../../src/problem/describe';
import { problemOf } from '../../../../src/problem/problem';
import { importCurl } from '../../../../src/rest/curl/import';
import { pagingRowOf } from '../../../../src/rest/types';
import { serveApi } from '../../../support/api.js';
import { newService } from '../fetching';
import { models as usualModels, type Model } from './model-apis';
import { unusualModels } from './unusual-apis';

const MANY = 57;
const models = (total: number) => ({ ...usualModels(total), ...unusualModels(total) });
let model: Model;
const server = await serveApi(({ headers, target, query, body }) => {
  const fields = body.startsWith('{') ? JSON.parse(body) : Object.fromEntries(new URLSearchParams(body));
  return model.answer({ url: new URL(`http://${headers.host}${target}`), query, headers, body: fields });
});
afterAll(server.close);

const service = newService();

function serve(name: string, total: number) {
  model = models(total)[name];
  server.calls.length = 0;
  const { source, secrets } = importCurl(`curl -g ${server.url}${model.request}`);
  return { recipe: { source }, secrets };
}

async function expectWhole({ error, warnings, inputs }, total: number) {
  const problems = [error, ...warnings].filter((found) => found && found.code !== 'mayBeMore');
  if (problems.length > 0) expect.fail(inWords(problems[0]));
  const text = (await Promise.all(inputs.map(({ bytes }) => bytes.text())))
    .join()
    .replace(/"next_openid":"[^"]*"/g, '');
  const marks = Array.from({ length: total }, (_, index) => `m-${index}`);
  expect(text.match(/m-\w+/g)?.sort()).toEqual(marks.sort());
}

const discovered = (request) =>
  service
    .discover(request)
    .catch((error) => ({ source: undefined, state: { error: problemOf(error), warnings: [], inputs: [] } }));

describe.each(Object.entries(models(0)))('%s', (name, { stops, isMute }) => {
  test(stops ? 'stops' : 'is fetched whole, by paging that at most 12 requests found', async () => {
    const request = serve(name, MANY);
    await service.findPaging(request);
    expect(server.calls.length).toBeLessThanOrEqual(12);
    const { source, state } = await discovered(request);
    if (stops) return expect(['pagingUnknown', 'incompleteFetch']).toContain(state.error?.code);
    await expectWhole(state, MANY);
    expect(state.warnings).toEqual([]);

    // Later, the list ends just at the end of a page, or has shrunk to one.
    for (const total of [20, 7]) {
      serve(name, total);
      await expectWhole(await service.fetch({ ...request, recipe: { source } }), total);
    }
  });

  test('is whole while it fits one page, and is not loaded in part in silence when it has grown', async () => {
    const request = serve(name, 7);
    const { source, state } = await discovered(request);
    await expectWhole(state, 7);

    serve(name, MANY);
    const grown = await service.fetch({ ...request, recipe: { source } });
    const sign = grown.error ?? (isMute && grown.warnings[0]);
    if (stops) return expect(sign).toBeDefined();
    if (!sign) return expectWhole(grown, MANY);
    const { proposal } = await service.findPaging({ ...request, recipe: { source }, row: pagingRowOf(sign) });
    await expectWhole(await service.fetch({ ...request, recipe: { source: proposal.source } }), MANY);
  });
});
