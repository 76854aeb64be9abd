import { test as base, expect } from '@playwright/test';
import { serveSite } from '../support/servers.js';

/** `site` is the URL of the built site; `app` is a page that has it open, and fails the test if it throws. */
export const test = base.extend({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await serveSite();
      await use(server.url);
      server.close();
    },
    { scope: 'worker' },
  ],
  app: async ({ page, site }, use) => {
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    // Svelte only warns of state that has stopped updating.
    page.on('console', (message) => message.text().includes('svelte.dev/e/') && errors.push(message.text()));
    await page.goto(site);
    await use(page);
    expect(errors).toEqual([]);
  },
});

export { expect };
