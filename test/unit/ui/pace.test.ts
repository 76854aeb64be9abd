import { expect, test } from 'vitest';
import { paceOf } from '../../../src/ui/results/pace';

const nothing = { bytes: 0, pages: 0, rows: 0, dirty: 0 };

test('the time left follows from the share of bytes read', () => {
  const pace = paceOf({ ...nothing, bytes: 250, totalBytes: 1000 }, 2000);
  expect(pace).toEqual({ share: 0.25, bytesPerSecond: 125, millisecondsLeft: 6000 });
});

test('a fetch is measured in pages, and has no time left while its end is unknown', () => {
  expect(paceOf({ ...nothing, pages: 5, totalPages: 10 }, 1000).millisecondsLeft).toBe(1000);
  expect(paceOf({ ...nothing, bytes: 10, pages: 5 }, 1000)).toEqual({ bytesPerSecond: 10 });
});

test('nothing is foretold from the first moments or from no progress', () => {
  expect(paceOf({ ...nothing, bytes: 1, totalBytes: 10 }, 50)).toEqual({ share: 0.1 });
  expect(paceOf({ ...nothing, totalBytes: 10 }, 5000).millisecondsLeft).toBeUndefined();
});
