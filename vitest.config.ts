import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vitest/config';

const PROJECT_STATE = 'test/unit/project/**/*.test.ts';
const testTimeout = 60_000;

export default defineConfig({
  test: {
    maxWorkers: '100%',
    projects: [
      { test: { name: 'engine', include: ['test/unit/**/*.test.ts'], exclude: [PROJECT_STATE], testTimeout } },
      {
        // Svelte's state and effects do nothing in its server build, so these tests get the browser's, under Node.
        plugins: [svelte()],
        resolve: { conditions: ['browser'] },
        test: {
          name: 'project',
          include: [PROJECT_STATE],
          environment: './test/support/client-environment.ts',
          testTimeout,
        },
      },
    ],
  },
});
