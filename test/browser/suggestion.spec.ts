import type { Page } from '@playwright/test';
import { columnRule, expectColumns, tableTabs } from './build';
import { expect, test } from './fixtures';
import { button, dropFiles, expectAccessible, paste, rowsOf, run } from './screen';

const ORDERS = [
  { id: 1, buyer: 'Ann', items: [{ sku: 'a' }, { sku: 'b' }] },
  { id: 2, buyer: 'Bo', items: [{ sku: 'c' }] },
  { id: 3, buyer: 'Cy', items: [] },
];

test('a dropped file becomes linked tables with one click', async ({ app }) => {
  await dropFiles(app, { name: 'week.json', content: JSON.stringify({ orders: ORDERS }) });
  await expect(app.getByText('Suggested for 3 records at $.orders[*]')).toBeVisible();
  await expect(tableTabs(app)).toHaveText(['orders', 'order_items']);
  await expect(button(app, 'Upsert by id')).toBeVisible();
  await expect(button(app, 'Other records')).toBeHidden();
  await expectAccessible(app);
  await run(app);
  const joined = 'select buyer || sku from orders join order_items on _parent_id = orders._id';
  expect(await rowsOf(app, joined)).toEqual([['Anna'], ['Annb'], ['Boc']]);
});

test('the id is offered as the upsert key, and other arrays as the records', async ({ app }) => {
  await paste(app, JSON.stringify({ orders: ORDERS, notices: [{ text: 'x' }, { text: 'y' }] }));
  await button(app, 'Upsert by id').click();
  await expect(button(columnRule(app, 'id'), 'Upsert key')).toHaveAttribute('aria-pressed', 'true');
  await button(app, 'Other records').click();
  await app.getByRole('menuitem', { name: '$.notices[*]' }).click();
  await expectColumns(app, ['text']);
});

test('the records that were chosen stay when the input changes', async ({ app }) => {
  await paste(app, JSON.stringify({ orders: ORDERS, notices: [{ text: 'x' }, { text: 'y' }] }));
  await button(app, 'Other records').click();
  await app.getByRole('menuitem', { name: '$.notices[*]' }).click();
  await expectColumns(app, ['text']);
  await paste(app, JSON.stringify({ orders: ORDERS, notices: [{ text: 'z', level: 1 }] }));
  await expect(app.getByText('no rule reads: $.notices[*].level')).toBeVisible();
  await expectColumns(app, ['text']);
});

test('new fields are offered, but not those that were left out', async ({ app }) => {
  await paste(app, '[{"id":1,"secret":"s"}]');
  await button(app, 'Remove the column secret').click();
  await paste(app, '[{"id":2,"secret":"s","email":"e"}]');
  await expect(app.getByText('This input has 1 new field that no rule reads: $[*].email')).toBeVisible();
  await button(app, 'Add it').click();
  await expectColumns(app, ['id', 'email']);

  await paste(app, '[{"id":3,"phone":"p"}]');
  await button(app, 'Leave out').click();
  await paste(app, '[{"id":4,"phone":"p","fax":"f"}]');
  await expect(app.getByText('This input has 1 new field that no rule reads: $[*].fax')).toBeVisible();
});

for (const edits of [false, true]) {
  test(`a run pressed while the input is being read keeps a late key${edits ? ', after an edit too' : ''}`, async ({
    app,
  }) => {
    await expect(button(app, 'Choose files')).toBeVisible();
    // Pressed from within the page, in the very frame that shows the early suggestion.
    const pressed = app.waitForFunction((editsFirst) => {
      if (!document.body.textContent?.includes('Reading the rest')) return false;
      const write = [...document.querySelectorAll('select')].find(({ value }) => value === 'replace');
      if (write && editsFirst) {
        write.value = 'append';
        write.dispatchEvent(new Event('change', { bubbles: true }));
      }
      [...document.querySelectorAll('button')].find(({ textContent }) => textContent?.trim() === 'Run')?.click();
      return true;
    }, edits);
    await Promise.all([pressed, dropLongFile(app)]);
    await expect(app.getByText('Done:')).toBeVisible({ timeout: 60_000 });
    expect(await rowsOf(app, 'select max(late) from long')).toEqual([['yes']]);
    await expect(app.getByRole('combobox', { name: 'Write' })).toHaveValue(edits ? 'append' : 'replace');
  });
}

async function dropLongFile(page: Page): Promise<void> {
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    const lines = `{"n":1,"pad":"${'x'.repeat(200)}"}\n`.repeat(200_000);
    transfer.items.add(new File([lines, '{"n":2,"late":"yes"}\n'], 'long.jsonl'));
    return transfer;
  });
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
}
