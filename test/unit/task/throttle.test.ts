import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { throttle } from '../../../src/task/pacing';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test('the first call acts at once, and those that follow are made up for with one', () => {
  const act = vi.fn();
  const { soon } = throttle(act, 50);
  for (let call = 0; call < 3; call++) soon();
  expect(act).toHaveBeenCalledTimes(1);
  vi.advanceTimersByTime(500);
  expect(act).toHaveBeenCalledTimes(2);
});

test.each([
  ['stop', 1],
  ['now', 2],
] as const)('%s takes the place of a waiting call', (way, times) => {
  const act = vi.fn();
  const throttled = throttle(act, 50);
  throttled.soon();
  throttled.soon();
  throttled[way]();
  vi.advanceTimersByTime(500);
  expect(act).toHaveBeenCalledTimes(times);
});
