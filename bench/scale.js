// npm run bench:scale -- [name ...]: growth, gigabytes, limits, paging and the screen's response times.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { serveSite } from '../test/support/servers.js';
import { openBrowser } from './browser.js';
import { gigabytes, growth } from './scale/large.js';
import { limits } from './scale/limits.js';
import { paging } from './scale/paging.js';
import { screen } from './scale/screen.js';

const chosen = process.argv.slice(2);
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'rowsmith-inputs-'));
const site = await serveSite();

/** Gives the work a browser of its own, and prints the cells that it returns as a table's row. */
async function row(work) {
  const browser = await openBrowser(site.url);
  try {
    console.log(`| ${(await work(browser)).join(' | ')} |`);
  } finally {
    await browser.close();
  }
}

function heading(...cells) {
  console.log(`\n| ${cells.join(' | ')} |\n|${cells.map((_, index) => (index ? ' --: |' : ' --- |')).join('')}`);
}

try {
  for (const [name, measure] of Object.entries({ growth, gigabytes, limits, paging, screen })) {
    if (chosen.length === 0 || chosen.includes(name))
      await measure({ file: path.join(folder, 'input.json'), heading, row });
  }
} finally {
  site.close();
  fs.rmSync(folder, { recursive: true, force: true });
}
