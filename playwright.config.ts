import { defineConfig } from '@playwright/test';
import { launchOptions } from './test/support/chrome.js';

export default defineConfig({
  testDir: 'test/browser',
  timeout: 90_000,
  expect: { timeout: 15_000 },
  workers: 2,
  reporter: 'list',
  use: { launchOptions, locale: 'en-US', viewport: { width: 1280, height: 800 } },
});
