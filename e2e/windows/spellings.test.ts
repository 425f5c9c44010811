// Windows has many names for one folder.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { qiongli } from '../rig/executable.ts';
import { releasedExecutable } from '../rig/release.ts';
import { writeFiles } from '../rig/scratch.ts';
import { approving, sidecar } from '../rig/sidecar.ts';
import { windowsProfile } from '../rig/windows-profile.ts';
import { fixtureFiles, work } from '../rig/workflow.ts';

/** Wine has no working `subst`, but its drive C: is a folder on another of its drives. */
function onSecondDrive(folder) {
  const wine = process.env.WINECONFIGDIR?.replace('\\??\\', '');
  if (wine) return path.join(wine, 'drive_c', folder.slice('C:'.length));
  execFileSync('subst', ['Q:', path.dirname(folder)]);
  onTestFinished(() => void execFileSync('subst', ['Q:', '/D']));
  return path.join('Q:\\', path.basename(folder));
}

describe.each([
  ['a small drive letter', (folder) => folder.replace(/^./, (letter) => letter.toLowerCase())],
  ['a second drive letter', onSecondDrive],
])('a folder named with %s', (_name, respell) => {
  function paper() {
    const place = windowsProfile();
    place.env.QIONGLI_HOME = place.data;
    const folder = writeFiles(path.join(place.home, 'A Long Paper Title'), fixtureFiles);
    return { place, folder, respelled: respell(folder) };
  }

  test('is the same project, and its files can be read', async () => {
    const { place, folder, respelled } = paper();
    const { projectId } = await (await sidecar(place, { cwd: folder })).call('start', { tasks: ['A1'], mode: 'solo' });
    const model = await sidecar(place, { cwd: respelled });
    expect((await model.call('status')).projects).toMatchObject([{ projectId }]);
    expect((await model.call('read', { path: 'sources/sleep study.md' })).text).toContain('Forty students');
  });

  test('keeps its run if the first release stored it so', async () => {
    const { place, folder, respelled } = paper();
    const released = await sidecar(place, { cwd: respelled, command: [releasedExecutable()] });
    const { runId } = await released.call('start', { tasks: ['A1'], mode: 'solo' });
    const model = await sidecar(place, { cwd: folder, onForm: approving });
    await work(model, runId);
    const { receiptId } = await model.call('apply', { runId, taskId: 'A1' });
    const question = path.join(folder, 'framing/research_question.md');
    expect(fs.existsSync(question)).toBe(true);
    expect(await qiongli(place, ['undo', receiptId, '--yes'])).toMatchObject({ code: 0 });
    expect(fs.existsSync(question)).toBe(false);
  });
});
