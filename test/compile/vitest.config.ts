import { defineConfig } from 'vitest/config';

// Apart from the unit tests, since a Spark session takes a core and a gigabyte. Two run side by side.
export default defineConfig({
  test: { include: ['test/compile/*.test.ts'], maxWorkers: 2, testTimeout: 180_000, hookTimeout: 180_000 },
});
