import { execSync } from 'node:child_process';
import { installedChrome } from './chrome.js';

if (!installedChrome) execSync('npx playwright install chromium', { stdio: 'inherit' });
