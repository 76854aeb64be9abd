import { expect, test, vi } from 'vitest';
import { createLatest } from '../../../src/task/pacing';

test('of the tasks given while one runs, only the last is run', async () => {
  const whenFree = createLatest();
  const ran: number[] = [];
  for (const task of [1, 2, 3, 4]) whenFree(async () => void ran.push(task));
  await vi.waitFor(() => expect(ran).toEqual([1, 4]));
});
