import { defineConfig } from '@playwright/test';
import { launchOptions } from './test/support/chrome.js';

/** Chrome would load its address bar's own pages for each test, which takes as long as loading the app. */
const NO_ADDRESS_BAR = '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup';

export default defineConfig({
  testDir: 'test/browser',
  timeout: 90_000,
  expect: { timeout: 15_000 },
  workers: 2,
  reporter: 'list',
  use: {
    launchOptions: { ...launchOptions, args: [...launchOptions.args, NO_ADDRESS_BAR] },
    locale: 'en-US',
    viewport: { width: 1280, height: 800 },
    // Storing the offline copy is a third of a short test's time, so a test that needs it asks for it.
    serviceWorkers: 'block',
  },
});
