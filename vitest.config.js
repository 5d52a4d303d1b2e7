import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

/** These need programs that only .ci/run installs. */
const HEAVY = ['test/toolchains/**', 'test/e2e/**'];

const project = (name, folder, testTimeout, exclude = []) => ({
  test: {
    name,
    include: [`${folder}/**/*.test.js`],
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
      project('main', 'test', 120_000, HEAVY),
      project('toolchains', 'test/toolchains', 300_000),
      project('e2e', 'test/e2e', 300_000),
    ],
  },
});
