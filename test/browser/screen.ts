import fs from 'node:fs';
import { createRequire } from 'node:module';
import { expect, type Locator, type Page } from '@playwright/test';

export interface TestFile {
  name: string;
  content: string | Buffer;
}

const axeSource = fs.readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

export const button = (within: Page | Locator, name: string) => within.getByRole('button', { name, exact: true });
export const tab = (page: Page, name: string | RegExp) => page.getByRole('tab', { name, exact: true });
export const runStatus = (page: Page) => page.getByRole('region', { name: 'Run status' });
export const previewGrid = (page: Page) => page.getByRole('table', { name: /^Preview of/ });

/** Pastes over whatever the start screen or the Paste tab holds. */
export async function paste(page: Page, text: string): Promise<void> {
  const box = page.getByRole('textbox', { name: /^JSON( input|, a URL)/ });
  await box.press('ControlOrMeta+a');
  await box.evaluate((element, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', pasted);
    element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

export async function dropFiles(page: Page, ...files: TestFile[]): Promise<void> {
  const encoded = files.map(({ name, content }) => ({ name, base64: Buffer.from(content).toString('base64') }));
  await page.getByRole('main').getByRole('button').first().waitFor();
  const dataTransfer = await page.evaluateHandle((given) => {
    const transfer = new DataTransfer();
    for (const { name, base64 } of given) {
      transfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
    }
    return transfer;
  }, encoded);
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
}

/** Presses a button that opens the file chooser, and chooses the files. */
export async function chooseFiles(page: Page, buttonName: string, ...files: TestFile[]): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, buttonName).click()]);
  await chooser.setFiles(files.map(({ name, content }) => ({ name, mimeType: '', buffer: Buffer.from(content) })));
}

export async function downloaded(page: Page, act: () => Promise<void>): Promise<TestFile> {
  const [download] = await Promise.all([page.waitForEvent('download'), act()]);
  return { name: download.suggestedFilename(), content: fs.readFileSync(await download.path()) };
}

/** Presses Run and waits for it to succeed. */
export async function run(page: Page): Promise<void> {
  await button(page, 'Run').click();
  await expect(runStatus(page)).toContainText('Done:');
}

export function rowsOf(page: Page, sql: string): Promise<unknown[][]> {
  return page.evaluate(async (text) => (await window.rowsmith.query(text)).rows, sql);
}

export async function expectAccessible(page: Page): Promise<void> {
  await page.evaluate(axeSource);
  const violations = await page.evaluate(async () =>
    (await window.axe.run()).violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
  );
  expect(violations).toEqual([]);
}
