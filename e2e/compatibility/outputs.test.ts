// Projects and their targets rely on the paths that each task of the first release could write.
import { expect, test } from 'vitest';
import { catalogue } from '../../src-mcp/catalogue/catalogue.ts';
import { releasedExecutable } from '../rig/release.ts';
import { scratch } from '../rig/scratch.ts';
import { sidecar } from '../rig/sidecar.ts';

test('every output of the first release is still an output of its task', async () => {
  const released = await sidecar(scratch(), { command: [releasedExecutable()] });
  const outputs = new Map(catalogue.map(({ id, creates, revises }) => [id, [...creates, ...revises]]));
  let compared = 0;
  for (const stage of 'ABCDEFGHIJKLM') {
    for (const task of (await released.call('list_tasks', { stage })).tasks) {
      expect(outputs.get(task.taskId), task.taskId).toEqual(expect.arrayContaining(task.outputs));
      compared++;
    }
  }
  expect(compared).toBe(76);
});
