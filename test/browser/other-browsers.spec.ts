import { expect, test } from '@playwright/test';
import { gzipSync, strFromU8, unzipSync, zipSync } from 'fflate';
import { serveApi } from '../support/api.js';
import { OTHER_BROWSERS, type Tab } from '../support/other-browsers';
import { serveSite } from '../support/servers.js';

const orders = (count: number) =>
  Array.from({ length: count }, (_, id) => ({ id, city: id % 2 ? 'Oslo' : '北京', items: [{ sku: `A${id}` }] }));

/** What each format's file must hold, once the bytes are text. */
const EXPORTS = {
  csv: /\r\n1,|,1,Oslo/,
  sql: /INSERT INTO "orders"/,
  jsonl: /"city":"北京"/,
  sqlite: /^SQLite format 3[^]*北京/,
  parquet: /^PAR1[^]*PAR1$/,
  xlsx: /北京/,
  zip: /北京/,
};

function stepsIn(tab: Tab) {
  const text = () => tab.evaluate(() => document.body.innerText);
  return {
    sees: (words: string) => expect.poll(text, { timeout: 40_000 }).toContain(words),
    rows: (sql: string) => tab.evaluate(async (query) => (await window.rowsmith.query(query)).rows, sql),
    press: (label: string) =>
      tab.evaluate((wanted) => {
        [...document.querySelectorAll('button')].find(({ innerText }) => innerText.trim() === wanted).click();
      }, label),
    drop: (name: string, bytes: Uint8Array) =>
      tab.evaluate(
        (file) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([Uint8Array.from(atob(file.base64), (c) => c.charCodeAt(0))], file.name));
          const drop = new Event('drop', { bubbles: true, cancelable: true });
          document.querySelector('main').dispatchEvent(Object.assign(drop, { dataTransfer }));
        },
        { name, base64: Buffer.from(bytes).toString('base64') },
      ),
    async exported(options: object): Promise<Buffer> {
      const url = await tab.evaluate(async (request) => {
        const reader = new FileReader();
        reader.readAsDataURL(await window.rowsmith.export(request));
        return new Promise((read) => (reader.onload = () => read(reader.result)));
      }, options);
      return Buffer.from(String(url).split(',').at(-1), 'base64');
    },
  };
}

for (const { name, program, open } of OTHER_BROWSERS) {
  test(`${name} loads a file, keeps it over a reload, fetches a paged API and makes each export`, async () => {
    test.skip(!program && !process.env.CI, `${name} is not installed.`);
    test.slow();
    const site = await serveSite();
    const api = await serveApi(({ query }) => ({
      total: 25,
      data: orders(25).slice(+query.offset, +query.offset + 10),
    }));
    const tab = await open(program);
    const { sees, rows, press, drop, exported } = stepsIn(tab);
    try {
      await tab.goto(site.url);
      await sees('Choose files');
      // Large enough for the extract workers, and packed, so that code is loaded on the way.
      await drop('orders.json.gz', gzipSync(Buffer.from(JSON.stringify(orders(80_000)))));
      await sees('Suggested for 80,000');
      await press('Run');
      await sees('Done: 160,000 rows');
      await tab.evaluate(() => window.rowsmith.saved());

      await tab.goto(`${site.url}?again`);
      await sees('orders.json.gz');
      expect(await rows('select count(*), sum(id) from orders')).toEqual([[80_000, 3_199_960_000]]);
      await press('Run');
      await sees('Done: 160,000 rows');
      await press('Open in Explore');
      await sees('Oslo');

      // A large zip entry is unpacked by the browser's own code, which must notice damage too.
      const zip = zipSync({ 'orders.json': Buffer.from(JSON.stringify(orders(30_000))) });
      await drop('orders.zip', zip);
      await sees('orders.zip');
      await press('Run');
      await sees('Done: 60,000 rows');
      await drop('damaged.zip', zip.with(zip.length >> 1, ~zip[zip.length >> 1]));
      await sees('damaged.zip');
      await sees('is damaged');

      const report = await tab.evaluate(async (url) => {
        await window.rowsmith.reset();
        const recipe = await window.rowsmith.suggest({ source: { url } });
        recipe.tables[0].columns.push({ name: 'loud', path: '@.city', formula: 'upper(value)' });
        return window.rowsmith.run(recipe);
      }, `${api.url}/orders?offset=0&limit=10`);
      expect(report).toMatchObject({ status: 'done', pages: 3 });
      expect(await rows('select count(*), min(loud) from orders')).toEqual([[25, 'OSLO']]);

      for (const [format, contents] of Object.entries(EXPORTS)) {
        const bytes = await exported({ format, ...(!['sqlite', 'zip'].includes(format) && { table: 'orders' }) });
        const parts = ['xlsx', 'zip'].includes(format) ? Object.values(unzipSync(bytes)) : [bytes];
        expect(parts.map((part) => strFromU8(part)).join(''), format).toMatch(contents);
      }
    } finally {
      await tab.close();
      site.close();
      api.close();
    }
  });
}
