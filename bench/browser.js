import { chromium } from '@playwright/test';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { launchOptions } from '../test/support/chrome.js';

const SETTLING_MS = 2500;

/** A fresh Chromium with its profile on disk, as a person's is, and a page at `url`. */
export async function openBrowser(url) {
  const profile = fs.mkdtempSync(path.join(os.tmpdir(), 'rowsmith-bench-'));
  const context = await chromium.launchPersistentContext(profile, launchOptions);
  context.setDefaultTimeout(600_000);
  const page = await context.newPage();

  async function load() {
    await page.goto(url);
    if (url.endsWith('/')) await page.evaluate(() => window.rowsmith.query('select 1'));
  }
  await load();
  // Starting the browser, and storing the offline copy on a first visit, keep both cores busy for a moment.
  await page.waitForTimeout(SETTLING_MS);

  return {
    page,
    load,
    /** Leaves a file from disk in `window.staged`. */
    async stage(file) {
      const picker = await page.evaluateHandle(() => Object.assign(document.createElement('input'), { type: 'file' }));
      await picker.evaluate((input) => document.body.append(input));
      await picker.setInputFiles(file);
      await picker.evaluate((input) => ((window.staged = input.files[0]), input.remove()));
    },
    /** Runs a function in the page, and gives its result and its time there. */
    time: (work, argument) =>
      page.evaluate(`(async () => {
        const start = performance.now();
        const result = await (${work})(${JSON.stringify(argument)});
        return { ms: performance.now() - start, result };
      })()`),
    async close() {
      await context.close();
      fs.rmSync(profile, { recursive: true, force: true });
    },
  };
}

export const median = (values) => values.toSorted((one, other) => one - other)[values.length >> 1];
