import assert from 'node:assert/strict';
import { median } from './browser.js';

/** In the page: notes long tasks, and times from the next event of a type until an element's text matches. */
function watch() {
  let droppedAt = 0;
  addEventListener('drop', () => (droppedAt = performance.now()), { capture: true });
  window.longest = window.longestAfterDrop = 0;
  new PerformanceObserver((list) => {
    for (const { startTime, duration } of list.getEntries()) {
      window.longest = Math.max(window.longest, duration);
      if (droppedAt && startTime > droppedAt) window.longestAfterDrop = Math.max(window.longestAfterDrop, duration);
    }
  }).observe({ type: 'longtask' });
  window.timeFrom = (type, selector, pattern) => {
    let start;
    addEventListener(type, ({ timeStamp }) => (start = timeStamp), { capture: true, once: true });
    window.timed = new Promise((resolve) => {
      const isShown = () => pattern.test(document.querySelector(selector)?.textContent ?? '');
      const look = () => (start && isShown() ? resolve(performance.now() - start) : requestAnimationFrame(look));
      look();
    });
    // A screen that never shows it must fail the benchmark, not hang it.
    window.timed = Promise.race([window.timed, new Promise((resolve) => setTimeout(resolve, 120_000))]);
  };
}

const PREVIEW = '[aria-label^="Preview of"]';
const STATUS = '[aria-label="Run status"]';

/** Drags files from the disk over the page, and gives the way to send the drag's next event. */
async function dragOver(page, files) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  const drag = (type) => session.send('Input.dispatchDragEvent', { type, x: 400, y: 300, data });
  for (const type of ['dragEnter', 'dragOver']) await drag(type);
  return drag;
}

/** The longest task of a page that takes a drop and does nothing with it. */
export async function dropOnEmptyPage(page, files) {
  await page.evaluate(watch);
  await page.evaluate(() => {
    for (const type of ['dragover', 'drop']) addEventListener(type, (event) => event.preventDefault());
    window.dropped = new Promise((resolve) => addEventListener('drop', () => setTimeout(resolve, 100)));
  });
  const drag = await dragOver(page, files);
  await drag('drop');
  return page.evaluate(() => window.dropped.then(() => window.longest));
}

/** A person's actions on the screen. Each gives the milliseconds until its effect shows. */
export async function watchScreen(page) {
  const button = (name) => page.getByRole('button', { name, exact: true });
  await page.getByRole('main').getByRole('button').first().waitFor();
  await page.evaluate(watch);

  async function time(act, event, selector, pattern) {
    await page.evaluate((given) => window.timeFrom(...given), [event, selector, pattern]);
    await act();
    return (await page.evaluate(() => window.timed)) ?? assert.fail(`${selector} never matched ${pattern}`);
  }

  return {
    button,
    status: page.locator(STATUS),
    time,
    longestTask: () => page.evaluate(() => window.longest),
    longestTaskAfterDrop: () => page.evaluate(() => window.longestAfterDrop),
    run: () => time(() => button('Run').click(), 'click', STATUS, /Done/),

    async cancel() {
      await button('Run').click();
      return time(() => button('Cancel').click({ force: true }), 'click', STATUS, /cancelled/i);
    },

    /** A recipe that names an `encoding` asks whether that holds for the files, so the time then starts at the answer. */
    async drop(files, encoding) {
      const drag = await dragOver(page, files);
      // A person takes a moment to let go.
      await page.waitForTimeout(300);
      const cell = `${PREVIEW} :is(td, [role=cell], [role=gridcell])`;
      if (!encoding) return time(() => drag('drop'), 'drop', cell, /./);
      await drag('drop');
      const answer = page.getByRole('button', { name: new RegExp(`^Read as ${encoding}`, 'i') });
      return time(() => answer.click(), 'click', cell, /./);
    },

    /** Renames the first column five times, for the median. */
    async edit() {
      await page.getByRole('tab', { name: 'Rules' }).click();
      const rows = button('Show the rows under the rules');
      if ((await rows.getAttribute('aria-pressed')) === 'false') await rows.click();
      const box = page
        .getByRole('group', { name: /^Column / })
        .first()
        .getByRole('textbox', { name: 'Name' });
      const times = [];
      for (const name of ['first', 'second', 'third', 'fourth', 'fifth'])
        times.push(await time(() => box.fill(name), 'input', PREVIEW, new RegExp(name)));
      return median(times);
    },
  };
}
