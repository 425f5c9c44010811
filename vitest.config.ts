import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    // An end-to-end test starts several processes, so more than two at once only makes each slower.
    maxWorkers: 2,
    projects: [
      { test: { name: 'unit', include: ['{src-*,scripts}/**/*.test.ts'], testTimeout: 60_000 } },
      { test: { name: 'e2e', include: ['e2e/**/*.test.ts'], testTimeout: 300_000, hookTimeout: 600_000 } },
    ],
  },
});
