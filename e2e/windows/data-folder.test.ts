import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { qiongli } from '../rig/executable.ts';
import { hostPath } from '../rig/hosts.ts';
import { releasedExecutable } from '../rig/release.ts';
import { writeFiles } from '../rig/scratch.ts';
import { approving, sidecar } from '../rig/sidecar.ts';
import { windowsProfile } from '../rig/windows-profile.ts';
import { fixtureFiles, work } from '../rig/workflow.ts';

async function releasedDraft(place, env = {}) {
  writeFiles(place.project, fixtureFiles);
  const old = await sidecar(place, { command: [releasedExecutable()], env, onForm: approving });
  const { runId } = await old.call('start', { tasks: ['A1'], mode: 'solo', brief: 'Sleep.' });
  await work(old, runId);
  return { old, task: { runId, taskId: 'A1' } };
}

test('a fresh install writes nothing under AppData', async () => {
  const place = windowsProfile();
  expect(await qiongli(place, ['install', 'claude-code', '--yes'])).toMatchObject({ code: 0 });
  expect(fs.readdirSync(place.env.LOCALAPPDATA)).toEqual(['Temp']);
  expect(fs.existsSync(path.join(place.data, 'qiongli.db'))).toBe(true);
});

test("the release's data moves out of AppData under its running sidecar, and its hosts and command follow", async () => {
  const place = windowsProfile();
  const hosts = ['codex', 'claude-code'];
  const env = { PATH: hostPath(place) };
  for (const args of [
    ['install', ...hosts, '--activate'],
    ['path', 'add'],
  ]) {
    expect(await qiongli(place, [...args, '--yes'], env, releasedExecutable())).toMatchObject({ code: 0 });
  }
  const { old, task } = await releasedDraft(place);
  async function problemsOf(host) {
    return (await qiongli(place, ['verify', host, '--json'])).json.hosts[0].problems.map(({ code }) => code);
  }

  for (const host of hosts) expect(await problemsOf(host)).toContain('data-folder-moved');
  expect((await old.refusal('apply', task)).message).toContain('Qiongli has moved its data');
  expect((await qiongli(place, ['runs', '--json'], {}, releasedExecutable())).json.error.code).toBe('store-too-new');

  expect(await qiongli(place, ['repair', ...hosts, '--yes', '--activate'], env)).toMatchObject({ code: 0 });
  for (const host of hosts) expect(await problemsOf(host)).toEqual([]);
  expect(await qiongli(place, ['path', 'add', '--yes'])).toMatchObject({ code: 0 });
  expect(await (await sidecar(place, { onForm: approving })).call('apply', task)).toMatchObject({ state: 'applied' });
});

test("a history that exists only in a packaged host's private copy moves too", async () => {
  const place = windowsProfile();
  const hidden = path.join(place.env.LOCALAPPDATA, 'Packages/Claude_pzs8sxrjxfjjc/LocalCache/Local/qiongli');
  const { task } = await releasedDraft(place, { QIONGLI_HOME: hidden });
  expect(await (await sidecar(place, { onForm: approving })).call('apply', task)).toMatchObject({ state: 'applied' });
});
