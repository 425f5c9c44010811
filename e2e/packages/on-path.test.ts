import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { previewPlan } from '../../src-core/changes/preview.ts';
import { applyPathChange, readPathStatus, planPathChange } from '../../src-main/install/on-path.ts';
import { qiongli } from '../rig/executable.ts';
import { rewrite } from '../rig/installer.ts';
import { scratch, snapshot, writeFiles } from '../rig/scratch.ts';

const bash = { SHELL: '/bin/bash', PATH: '/nowhere' };

/** An installer whose executable is a few bytes, for cases that never start it. */
function smallInstaller(env: object, platform = process.platform) {
  const place = scratch();
  const executable = path.join(writeFiles(place.root, { executable: 'one' }), 'executable');
  const installer = { executable, machine: { ...place.machine, platform, env: { ...place.env, ...env } } };
  const change = (action: 'add' | 'remove') => applyPathChange(installer, planPathChange(installer, action).plan);
  return { place, installer, change };
}

function withProgram(folder: string) {
  fs.chmodSync(path.join(writeFiles(folder, { qiongli: '' }), 'qiongli'), 0o755);
  return folder;
}

test('after a preview and a yes, a new shell finds qiongli; undo takes it all back', async () => {
  const place = scratch();
  expect((await qiongli(place, ['path', 'add', '--dry-run'], bash)).stdout).toContain('+export PATH=');
  expect((await qiongli(place, ['path', 'add', '--json'], bash)).json.error.code).toBe('confirmation-required');
  expect(snapshot(place.home)).toEqual({});

  const { receipts } = (await qiongli(place, ['path', 'add', '--yes', '--json'], bash)).json;
  const script = '. ~/.bashrc; qiongli path --json';
  const seen = execFileSync('/bin/bash', ['-c', script], { env: { ...place.env, ...bash }, encoding: 'utf8' });
  expect(JSON.parse(seen)).toMatchObject({ state: 'current', problems: [] });
  expect((await qiongli(place, ['path', 'add', '--json'], bash)).json.receipts).toEqual([]);
  expect((await qiongli(place, ['undo', receipts[0].id, '--yes'])).code).toBe(0);
  expect(snapshot(place.home)).toEqual({});
});

test.each([undefined, '', 'alias a=b', 'alias a=b\n', '# 注释\r\n\r\n'])('add then remove restores %j', (profile) => {
  const { place, change } = smallInstaller({ SHELL: '/bin/zsh' });
  writeFiles(place.home, profile === undefined ? {} : { '.zshrc': profile });
  const before = snapshot(place.home);
  change('add');
  expect(fs.readFileSync(path.join(place.home, '.zshrc'), 'utf8')).toMatch(/^export PATH=/m);
  change('remove');
  expect(snapshot(place.home)).toEqual(before);
});

test('reports a qiongli that comes earlier on the PATH, and not one that comes later', () => {
  const { place, installer, change } = smallInstaller({});
  const [early, late] = ['early', 'late'].map((name) => withProgram(path.join(place.root, name)));
  const notProgram = writeFiles(path.join(place.root, 'notes'), { qiongli: '' });
  installer.machine.env = { ...place.env, PATH: `${notProgram}:${early}:${place.home}/.local/bin/:${late}` };
  const shadowed = [{ code: 'path-shadowed', message: expect.stringContaining(`${early}/qiongli`) }];
  expect(planPathChange(installer, 'add').problems).toMatchObject(shadowed);
  expect(change('add')!.changes.filter(({ owned }) => owned)).toEqual([]);
  expect(readPathStatus(installer).problems).toMatchObject(shadowed);

  fs.rmSync(`${early}/qiongli`);
  fs.symlinkSync(readPathStatus(installer).file, `${early}/qiongli`);
  expect(readPathStatus(installer).problems).toEqual([]);
});

test('its profile line outranks another qiongli, until it is commented out', () => {
  const { place, installer, change } = smallInstaller(bash);
  installer.machine.env = { ...place.env, ...bash, PATH: withProgram(path.join(place.root, 'other')) };
  expect(planPathChange(installer, 'add').problems).toEqual([]);
  change('add');
  const options = { env: installer.machine.env, encoding: 'utf8' } as const;
  const found = execFileSync('/bin/bash', ['-c', '. ~/.bashrc; type -p qiongli'], options).trim();
  expect(readPathStatus(installer)).toEqual({ state: 'current', file: found, problems: [] });

  rewrite(path.join(place.home, '.bashrc'), (text) => `# ${text}`);
  expect(readPathStatus(installer).problems.map(({ code }) => code)).toEqual(['path-shadowed', 'path-folder-unlisted']);
});

test('a profile that it never edited cannot block removal', () => {
  const { place, installer, change } = smallInstaller({});
  writeFiles(place.home, { '.bashrc': Buffer.from('# café\n', 'latin1') });
  installer.machine.env = { ...place.env, ...bash, PATH: `${place.home}/.local/bin` };
  const before = snapshot(place.home);
  change('add');
  change('remove');
  expect(snapshot(place.home)).toEqual(before);
});

test('on Windows it plans a batch file and no profile line, even from Git Bash', () => {
  const { place, installer } = smallInstaller(bash, 'win32');
  expect(previewPlan(planPathChange(installer, 'add', { dryRun: true }).plan)).toMatchObject([
    {
      path: path.join(place.home, 'AppData/Local/Microsoft/WindowsApps/qiongli.cmd'),
      after: expect.stringMatching(/^@"%~dp0.*qiongli\.exe" %\*\r\n$/),
    },
  ]);
});

test("leaves another program's launcher alone", () => {
  const { place, installer, change } = smallInstaller(bash);
  writeFiles(place.home, { '.local/bin/qiongli': '#!/usr/bin/python3' });
  const before = snapshot(place.home);
  expect(readPathStatus(installer).state).toBe('taken');
  expect(() => change('add')).toThrow('another program');
  expect(change('remove')).toBeUndefined();
  expect(snapshot(place.home)).toEqual(before);
});

test('says so when it cannot set up the shell', () => {
  const { installer, change } = smallInstaller({ SHELL: '/usr/bin/fish' });
  change('add');
  expect(readPathStatus(installer).problems).toMatchObject([{ code: 'path-folder-unlisted' }]);
});

test('follows an upgrade', () => {
  const { installer, change } = smallInstaller(bash);
  change('add');
  fs.writeFileSync(installer.executable, 'a later build');
  expect(readPathStatus(installer).state).toBe('outdated');
  change('add');
  expect(fs.readFileSync(readPathStatus(installer).file, 'utf8')).toBe('a later build');
});
