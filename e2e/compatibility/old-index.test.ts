// The first release keeps its extracted text in an index of its own.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { qiongli } from '../rig/executable.ts';
import { releasedExecutable } from '../rig/release.ts';
import { scratch, writeFiles } from '../rig/scratch.ts';
import { sidecar } from '../rig/sidecar.ts';

async function indexWithRelease() {
  const place = scratch();
  writeFiles(place.project, { 'notes.md': 'A xylophone.' });
  await qiongli(place, ['project', 'add', place.project, '--yes']);
  const released = await sidecar(place, { command: [releasedExecutable()] });
  await released.call('search', { query: 'xylophone' });
  await (await sidecar(place)).call('search', { query: 'xylophone' });
  const listIndexFiles = () => fs.readdirSync(place.data).filter((name) => name.startsWith('index-'));
  return { place, released, listIndexFiles };
}

test('the old index stays while its sidecar runs, and goes afterwards', async () => {
  const { place, released, listIndexFiles } = await indexWithRelease();
  expect(listIndexFiles()).toContain('index-1.db');
  process.kill(released.pid, 'SIGKILL');
  await released.client.close();
  await (await sidecar(place)).call('search', { query: 'xylophone' });
  expect(listIndexFiles().filter((name) => name.startsWith('index-1'))).toEqual([]);
});

test('forgetting a project erases its text from both indexes', async () => {
  const { place, listIndexFiles } = await indexWithRelease();
  expect((await qiongli(place, ['project', 'forget', place.project, '--yes'])).code).toBe(0);
  const holders = listIndexFiles().filter((name) => fs.readFileSync(path.join(place.data, name)).includes('ylophon'));
  expect(holders).toEqual([]);
});
