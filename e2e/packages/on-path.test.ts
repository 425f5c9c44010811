import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { applyPathChange, pathStatus, planPathChange } from '../../src-main/install/on-path.ts';
import { qiongli } from '../rig/executable.ts';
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
  const [early, late] = ['early', 'late'].map((name) => writeFiles(path.join(place.root, name), { qiongli: '' }));
  installer.machine.env = { ...place.env, PATH: `${early}:${place.home}/.local/bin/:${late}` };
  const shadowed = [{ code: 'path-shadowed', message: expect.stringContaining(`${early}/qiongli`) }];
  expect(planPathChange(installer, 'add').problems).toMatchObject(shadowed);
  expect(change('add')!.changes.filter(({ owned }) => owned)).toEqual([]);
  expect(pathStatus(installer).problems).toMatchObject(shadowed);
});

test("leaves another program's launcher alone", () => {
  const { place, installer, change } = smallInstaller(bash);
  writeFiles(place.home, { '.local/bin/qiongli': '#!/usr/bin/python3' });
  const before = snapshot(place.home);
  expect(pathStatus(installer).state).toBe('taken');
  expect(() => change('add')).toThrow('another program');
  expect(change('remove')).toBeUndefined();
  expect(snapshot(place.home)).toEqual(before);
});

test('says so when it cannot set up the shell', () => {
  const { installer, change } = smallInstaller({ SHELL: '/usr/bin/fish' });
  change('add');
  expect(pathStatus(installer).problems).toMatchObject([{ code: 'path-folder-unlisted' }]);
});

test('follows an upgrade', () => {
  const { installer, change } = smallInstaller(bash);
  change('add');
  fs.writeFileSync(installer.executable, 'a later build');
  expect(pathStatus(installer).state).toBe('outdated');
  change('add');
  expect(fs.readFileSync(pathStatus(installer).file, 'utf8')).toBe('a later build');
});
