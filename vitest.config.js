import { defineConfig } from 'vitest/config';

const project = (name, testTimeout) => ({
  test: { name, include: [`test/${name}/**/*.test.js`], testTimeout, hookTimeout: testTimeout },
});

export default defineConfig({
  test: { projects: [project('unit', 30_000), project('cli', 120_000), project('e2e', 300_000)] },
});
