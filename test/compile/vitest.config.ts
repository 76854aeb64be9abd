import { defineConfig } from 'vitest/config';

// Apart from the unit tests, since Spark takes a core and a gigabyte for minutes.
export default defineConfig({
  test: { include: ['test/compile/*.test.ts'], maxWorkers: 2, testTimeout: 180_000, hookTimeout: 180_000 },
});
