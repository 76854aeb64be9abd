import { expect, type Page } from '@playwright/test';
import { button, dropFiles, paste } from './screen';

/** A recipe that puts each element of an array in column `v`. */
export const listRecipe = (name = 't', mode = 'replace') => ({
  version: 1,
  tables: [{ name, rows: '$[*]', columns: [{ name: 'v', path: '@' }], write: { mode } }],
});

export const projectMenu = (page: Page) => page.getByRole('button', { name: /^Project: / });

export async function choose(page: Page, menu: 'Project' | 'Recipe', item: string | RegExp): Promise<void> {
  await (menu === 'Project' ? projectMenu(page) : button(page.getByRole('banner'), menu)).click();
  await page.getByRole('menuitem', { name: item }).click();
}

export async function expectStatus(page: Page, status: string): Promise<void> {
  await expect(page.getByRole('banner').getByText(status, { exact: true })).toBeVisible();
}

export async function answerName(page: Page, name: string): Promise<void> {
  await page.getByRole('dialog').getByRole('textbox', { name: 'Name' }).fill(name);
  await page.keyboard.press('Enter');
}

/** Opens a recipe file, and pastes the input for it. */
export async function setUp(page: Page, recipe: object, input: string): Promise<void> {
  await openRecipe(page, recipe);
  await page.getByRole('tab', { name: 'Paste' }).click();
  await paste(page, input);
}

export async function openRecipe(page: Page, recipe: object): Promise<void> {
  await expect(projectMenu(page)).toBeVisible();
  await dropFiles(page, { name: 'list.json', content: JSON.stringify(recipe) });
  await expect(page.getByText('Recipe opened.')).toBeVisible();
}
