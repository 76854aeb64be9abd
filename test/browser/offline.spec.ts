import fs from 'node:fs';
import { gzipSync } from 'node:zlib';
import { serveSite } from '../support/servers.js';
import { expect, test } from './fixtures';
import { expectStatus, listRecipe, setUp } from './project-steps';
import { paste, rowsOf, run, tab } from './screen';

test.use({ serviceWorkers: 'allow' });

const untilCached = () => navigator.serviceWorker.ready.then(() => {});

test('journey 5: run, close the tab, go offline, reopen: the project, its input and its tables are there', async ({
  page,
  context,
}) => {
  const host = await serveSite();
  await page.goto(host.url);
  await paste(page, '{"cities":[{"name":"Oslo"},{"name":"北京"}]}');
  await run(page);
  await expectStatus(page, 'Saved');
  await page.evaluate(untilCached);
  await page.close();
  host.close();

  const reopened = await context.newPage();
  await reopened.goto(`${host.url}?from=bookmark`);
  await expect(reopened.getByRole('textbox', { name: 'JSON input' })).toContainText('Oslo');
  expect(await rowsOf(reopened, 'select name from cities')).toEqual([['Oslo'], ['北京']]);
  await run(reopened);
});

test('an update neither reloads the open page nor takes its files away', async ({ page, context }, { outputDir }) => {
  fs.cpSync('dist', outputDir, { recursive: true });
  const host = await serveSite(outputDir);
  await page.goto(host.url);
  await page.evaluate(untilCached);
  await page.evaluate(() => (window.isSamePage = true));

  const nextVersion = fs.readFileSync('dist/sw.js', 'utf8').replace(/url:"index.html",revision:"/, '$&next');
  fs.writeFileSync(`${outputDir}/sw.js`, nextVersion.replace(/\{url:"assets\/.*?\},/g, ''));
  fs.writeFileSync(`${outputDir}/index.html`, '<title>Next version</title>');
  fs.rmSync(`${outputDir}/assets`, { recursive: true });
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await expect(page.getByText('A new version of Rowsmith is ready')).toBeVisible();
  await setUp(page, listRecipe(), '[1]');
  await run(page);
  expect(await page.evaluate(() => window.isSamePage)).toBe(true);

  await page.close();
  await expect(async () => {
    const next = await context.newPage();
    // Now and then Chromium never answers a visit that starts just as it changes from one worker to the next.
    const title = next.goto(host.url, { timeout: 5000 }).then(() => next.title());
    expect(await title.finally(() => next.close())).toBe('Next version');
  }).toPass();
  host.close();
});

test('the page can be installed', async ({ app, context }) => {
  const devtools = await context.newCDPSession(app);
  const { errors, data, url } = await devtools.send('Page.getAppManifest');
  const { display, start_url: start, icons } = JSON.parse(data);
  expect([errors, display, new URL(start, url).href]).toEqual([[], 'standalone', app.url()]);
  for (const { src } of icons) await expect(await app.request.get(new URL(src, url).href)).toBeOK();
});

test('no other host is asked for anything, and the page keeps to a policy that bars inline scripts', async ({
  page,
  context,
  site,
}) => {
  const elsewhere: string[] = [];
  context.on('request', (request) => request.url().includes(new URL(site).origin) || elsewhere.push(request.url()));
  await page.addInitScript(() => {
    window.violations = [];
    addEventListener('securitypolicyviolation', ({ blockedURI }) => window.violations.push(blockedURI));
  });
  await page.goto(site);
  await paste(page, '[{"<img src=x onerror=alert(1)>":"<script>alert(2)</script>"}]');
  await run(page);
  await tab(page, 'Explore').click();
  await expect(page.getByText('<script>alert(2)</script>').filter({ visible: true }).first()).toBeVisible();
  await page.evaluate(() => {
    document.head.append(Object.assign(document.createElement('script'), { text: 'window.ran = true' }));
    setTimeout('window.ran = true');
  });
  await expect.poll(() => page.evaluate(() => window.violations)).toEqual(['inline', 'eval']);
  expect([await page.evaluate(() => window.ran), elsewhere]).toEqual([undefined, []]);
});

test.describe('without the offline cache, which fetches the rest', () => {
  test.use({ serviceWorkers: 'block' });

  test('the first screen needs under 200 kB of gzipped JavaScript, its worker included', async ({
    page,
    context,
    site,
  }) => {
    const scripts = new Set<string>();
    context.on('request', (request) => request.url().endsWith('.js') && scripts.add(request.url().slice(site.length)));
    await page.goto(site);
    await expectStatus(page, 'Saved');
    const sizes = [...scripts].map((path) => gzipSync(fs.readFileSync(`dist/${path}`)).length);
    expect([...scripts].join()).toContain('database.worker');
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(200_000);
  });
});
