import { expect, type Page } from '@playwright/test';
import { button, rowsOf, tab } from './screen';

export const SHOP = `
  CREATE TABLE orders(id INTEGER PRIMARY KEY, city TEXT, total REAL, extra TEXT);
  CREATE TABLE items(order_id INTEGER REFERENCES orders, sku TEXT);
  INSERT INTO orders VALUES (1, 'Oslo', 30.5, '{"b":12345678901234567890123,"1":1.50}'), (2, '北京', 10, NULL),
    (3, 'Oslo', 20, '=1+1');
  INSERT INTO items VALUES (1, 'pen'), (2, 'ink'), (1, 'pad')`;

export const sqlEditor = (page: Page) => page.getByRole('textbox', { name: 'SQL', exact: true });

export async function explore(page: Page, setUp: string): Promise<void> {
  await rowsOf(page, setUp);
  await tab(page, 'Explore').click();
}

export async function runSql(page: Page, sql: string): Promise<void> {
  await button(page, 'SQL editor').click();
  await sqlEditor(page).fill(sql);
  await button(page, 'Run SQL').click();
}

/** The cells on show in the grid's column of that place, from 0. */
export const cellsOf = (page: Page, column: number) =>
  page.getByRole('gridcell').and(page.locator(`[aria-colindex="${column + 2}"]`));

export const selectedCells = (page: Page) => page.getByRole('gridcell', { selected: true });

export async function expectRowCount(page: Page, count: number): Promise<void> {
  await expect(page.getByRole('grid')).toHaveAttribute('aria-rowcount', String(count + 1));
}

export const numbersUpTo = (last: number) =>
  `WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM s WHERE n < ${last}) SELECT n FROM s`;

export const ENDLESS = 'WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM s) SELECT max(n) FROM s';
