import { expect } from '@playwright/test';
import { median } from '../browser.js';
import { LOADS } from '../loads.js';
import { writeInput } from '../records.js';

const LONG = { timeout: 300_000 };

/** In the page: notes long tasks, and times from the next event of a type until the preview and the page pass a test. */
function watch() {
  window.longest = 0;
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) window.longest = Math.max(window.longest, duration);
  }).observe({ type: 'longtask' });
  window.timeFrom = (type, test) => {
    let start;
    addEventListener(type, ({ timeStamp }) => (start = timeStamp), { capture: true, once: true });
    window.timed = new Promise((resolve) => {
      const look = () => (start && test() ? resolve(performance.now() - start) : requestAnimationFrame(look));
      look();
    });
  };
  window.previewText = () => document.querySelector('[aria-label^="Preview of"]')?.textContent ?? '';
}

export async function screen({ file, heading, row }) {
  heading('Input', 'Drop to tree and preview, ms', 'Edit to preview, ms', 'Cancel, ms', 'Run, s', 'Longest task, ms');
  for (const [name, bytes] of [
    ['array', 1e4],
    ['array', 1e8],
    ['wide', 1e8],
    ['linked', 1e8],
    ['envelope', 1e9],
  ]) {
    writeInput(file, bytes, LOADS[name].record, LOADS[name].layout);
    await row(async ({ page }) => [`${name}, ${bytes / 1e6} MB`, ...(await walkThrough(page, file, bytes >= 1e8))]);
  }
}

async function walkThrough(page, file, isLong) {
  const button = (name) => page.getByRole('button', { name, exact: true });
  const status = page.getByRole('region', { name: 'Run status' });
  const timed = async () => Math.round(await page.evaluate(() => window.timed));
  await button('Choose files').waitFor();
  await page.evaluate(watch);

  const session = await page.context().newCDPSession(page);
  const drag = { x: 400, y: 300, data: { items: [], files: [file], dragOperationsMask: 1 } };
  for (const type of ['dragEnter', 'dragOver']) await session.send('Input.dispatchDragEvent', { type, ...drag });
  // A person takes a moment to let go.
  await page.waitForTimeout(300);
  await page.evaluate(() =>
    window.timeFrom('drop', () => window.previewText() && document.querySelector('[role=treeitem]')),
  );
  await session.send('Input.dispatchDragEvent', { type: 'drop', ...drag });
  const drop = await timed();

  await button('Dry run').click();
  await expect(status).toContainText('nothing was written', { ...LONG, ignoreCase: true });
  await page.evaluate(() => window.rowsmith.saved());
  const edits = [];
  for (const name of ['first', 'second', 'third', 'fourth', 'fifth']) {
    const box = page
      .getByRole('group', { name: /^Column / })
      .first()
      .getByRole('textbox', { name: 'Name' });
    await page.evaluate((name) => window.timeFrom('input', () => window.previewText().includes(name)), name);
    await box.fill(name);
    edits.push(await timed());
  }

  let cancel = '–';
  if (isLong) {
    await button('Run').click();
    await page.evaluate(() =>
      window.timeFrom('click', () =>
        /cancelled/i.test(document.querySelector('[aria-label="Run status"]').textContent),
      ),
    );
    await button('Cancel').click({ force: true });
    cancel = await timed();
  }
  await page.evaluate(() =>
    window.timeFrom('click', () => document.querySelector('[aria-label="Run status"]')?.textContent.includes('Done:')),
  );
  await button('Run').click();
  const run = ((await timed()) / 1000).toFixed(2);

  await page.getByRole('tab', { name: 'Explore' }).click();
  await page.getByRole('gridcell').first().waitFor();
  await button('Export').first().click();
  await Promise.all([page.waitForEvent('download'), page.getByRole('menuitem', { name: /^CSV/ }).click()]);
  return [drop, median(edits), cancel, run, Math.round(await page.evaluate(() => window.longest)) || 'under 50'];
}
