import { defineConfig } from '@playwright/test';
import { launchOptions, onPath } from './test/support/chrome.js';

/** Chrome would load its address bar's own pages for each test, which takes as long as loading the app. */
const NO_ADDRESS_BAR = '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup';

/** The same engine without a browser's windows, which Playwright's own install uses too. It takes a fifth less time. */
const headlessShell = process.env.CHROME_PATH ? undefined : onPath(['chromium-headless-shell']);

export default defineConfig({
  testDir: 'test/browser',
  timeout: 90_000,
  expect: { timeout: 15_000 },
  workers: 2,
  reporter: 'list',
  use: {
    launchOptions: {
      executablePath: headlessShell ?? launchOptions.executablePath,
      args: [...launchOptions.args, NO_ADDRESS_BAR],
    },
    locale: 'en-US',
    viewport: { width: 1280, height: 800 },
    // Storing the offline copy is a third of a short test's time, so a test that needs it asks for it.
    serviceWorkers: 'block',
  },
});
