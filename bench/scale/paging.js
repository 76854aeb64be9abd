import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { serveApi } from '../../test/support/api.js';
import { median } from '../browser.js';
import { customer } from '../records.js';

const [PAGES, ROWS, DELAY_MS] = [122, 200, 50];

export async function paging({ heading, row }) {
  heading('Source', 'Sequential loop, ms', 'Rowsmith, ms', 'Ratio');
  const page = (number) => ({
    totalPages: PAGES,
    content: Array.from({ length: ROWS }, (_, at) => customer(number * ROWS + at)),
  });
  const pages = Array.from({ length: PAGES }, (_, number) => JSON.stringify(page(number)));
  const api = await serveApi(({ query }) => sleep(DELAY_MS, new Response(pages[query.page])));
  const recipe = {
    version: 1,
    source: {
      url: api.url,
      query: { page: '${page}' },
      paging: { kind: 'page', start: 0, totalPages: '$.totalPages' },
    },
    tables: [
      {
        name: 't',
        rows: '$.content[*]',
        columns: Object.keys(customer(0)).map((name) => ({ name, path: `@.${name}` })),
      },
    ],
  };

  // It only fetches and parses, which flatters it.
  async function sequential({ url, count }) {
    for (let number = 0; number < count; number++) await (await fetch(`${url}/?page=${number}`)).json();
  }

  await row(async (browser) => {
    const [plain, ours] = [[], []];
    while (ours.length < 3) {
      plain.push((await browser.time(sequential, { url: api.url, count: PAGES })).ms);
      const { ms, result } = await browser.time((recipe) => window.rowsmith.run(recipe), recipe);
      assert.equal(result.tables.t.inserted, PAGES * ROWS);
      ours.push(ms);
    }
    const times = [median(plain), median(ours)];
    return [
      `${PAGES} pages of ${ROWS} rows, ${DELAY_MS} ms a page`,
      ...times.map(Math.round),
      `${(times[0] / times[1]).toFixed(1)}x`,
    ];
  }).finally(api.close);
}
