import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratch } from '../../e2e/rig/scratch.ts';
import { Supervisor } from './supervisor.ts';

test('a sidecar that cannot start is reported, and tried again less and less often', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] });
  onTestFinished(() => void vi.useRealTimers());
  let reported = Promise.withResolvers<void>();
  const supervisor = new Supervisor(path.join(scratch().root, 'missing'), () => reported.resolve());
  onTestFinished(() => supervisor.end());
  await supervisor.start();
  expect(supervisor.health).toMatchObject({ state: 'stopped', problem: { code: 'app-sidecar-failed' } });

  const waits: number[] = [];
  for (let tries = 0; tries < 8; tries++) {
    const failedAt = Date.now();
    reported = Promise.withResolvers();
    const start = vi.spyOn(supervisor, 'start');
    for (let seconds = 0; seconds < 99 && start.mock.calls.length === 0; seconds++) vi.advanceTimersByTime(1000);
    start.mockRestore();
    waits.push((Date.now() - failedAt) / 1000);
    await reported.promise;
  }
  expect(waits).toEqual([1, 2, 4, 8, 16, 32, 60, 60]);
});
