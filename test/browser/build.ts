import { expect, type Page } from '@playwright/test';
import { button, paste } from './screen';

export const treeNode = (page: Page, key: string) =>
  page.getByRole('treeitem').filter({ has: page.getByText(key, { exact: true }) });
export const columnRule = (page: Page, name: string) =>
  page.getByRole('group', { name: `Column ${name}`, exact: true });
export const columnRules = (page: Page) => page.getByRole('group', { name: /^Column / });
export const tableTabs = (page: Page) => page.getByRole('tablist', { name: 'Tables of the recipe' }).getByRole('tab');

/** Clicks an object or array in the tree, and takes one of its choices. */
export async function choose(page: Page, key: string, choice: string): Promise<void> {
  await treeNode(page, key).click();
  await page.getByRole('menuitem', { name: choice }).click();
}

/** Pastes the value as JSON, and declines the suggested rules. */
export async function startFromNothing(page: Page, value: unknown): Promise<void> {
  await paste(page, JSON.stringify(value));
  await button(page, 'Start from nothing').click();
}

export async function expectColumns(page: Page, names: string[]): Promise<void> {
  const boxes = columnRules(page).getByRole('textbox', { name: 'Name' });
  await expect.poll(() => boxes.evaluateAll((all) => all.map((box) => (box as HTMLInputElement).value))).toEqual(names);
}
