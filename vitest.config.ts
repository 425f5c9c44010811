import { defineConfig } from 'vitest/config';

const timeouts = { testTimeout: 300_000, hookTimeout: 600_000 };
const e2e = { name: 'e2e', include: ['e2e/**/*.test.ts'], exclude: ['e2e/windows/**'], ...timeouts };
// One file at a time: without network namespaces, every host's scripted model listens on the same port.
const windows = { name: 'windows', include: ['e2e/windows/*.test.ts'], fileParallelism: false, ...timeouts };

export default defineConfig({
  test: {
    // An end-to-end test starts several processes, so more than two at once only makes each slower.
    maxWorkers: 2,
    projects: [
      { test: { name: 'unit', include: ['{src-*,scripts}/**/*.test.ts'], testTimeout: 60_000 } },
      { test: process.platform === 'win32' ? windows : e2e },
    ],
  },
});
