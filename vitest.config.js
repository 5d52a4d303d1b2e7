import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

/** `npm test` tries each flow once. These are the variants, and what needs programs that only .ci/run installs. */
const SLOW = 'test/**/*.slow.test.js';
const E2E = 'test/e2e/**/*.test.js';

const project = (name, include, testTimeout, exclude = []) => ({
  test: {
    name,
    include: [include],
    exclude: ['test/fixtures/**', ...exclude],
    testTimeout,
    hookTimeout: testTimeout,
  },
});

export default defineConfig({
  // Most tests wait on other processes, so even two cores keep two busy.
  test: {
    maxWorkers: Math.max(2, availableParallelism() - 1),
    projects: [
      project('main', 'test/**/*.test.js', 120_000, [SLOW, E2E]),
      project('slow', SLOW, 300_000),
      project('e2e', E2E, 300_000),
    ],
  },
});
