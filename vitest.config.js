import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const project = (name, testTimeout) => ({
  test: { name, include: [`test/${name}/**/*.test.js`], testTimeout, hookTimeout: testTimeout },
});

export default defineConfig({
  // Most tests wait on other processes, so even two cores keep two busy.
  test: {
    maxWorkers: Math.max(2, availableParallelism() - 1),
    projects: [project('unit', 30_000), project('cli', 120_000), project('e2e', 300_000)],
  },
});
