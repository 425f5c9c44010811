import path from 'node:path';
import { expect, test } from 'vitest';
import { scratch, writeFiles } from '../../e2e/rig/scratch.ts';
import { claudeDesktop } from './claude-desktop.ts';

const now = () => new Date();
const packaged = (name: string) => `Packages/${name}/LocalCache/Roaming/Claude`;

test.each([
  ['darwin', '/Users/a', {}, '/Users/a/Library/Application Support/Claude'],
  ['win32', 'C:\\Users\\a', {}, 'C:\\Users\\a\\AppData\\Roaming\\Claude'],
  ['win32', 'C:\\Users\\a', { APPDATA: 'D:\\Roaming' }, 'D:\\Roaming\\Claude'],
  ['linux', '/home/a', {}, '/home/a/.config/Claude'],
] as const)('finds the classic folder on %s', (platform, home, env, folder) => {
  expect(claudeDesktop.folder({ platform, home, env, now })).toBe(folder);
});

test('prefers the settings inside an MSIX package, and reports those of a second one', () => {
  const { root } = scratch();
  const machine = { platform: 'win32', home: root, env: { LOCALAPPDATA: root, APPDATA: 'D:\\Roaming' }, now } as const;
  const conditions = () => {
    const server = { command: 'qiongli.exe', args: [], env: {} };
    return claudeDesktop.read!({ machine, folder: claudeDesktop.folder(machine), server, projects: [] }).conditions;
  };
  writeFiles(root, { [`${packaged('Claude_a')}/logs/main.log`]: '' });
  expect(claudeDesktop.folder(machine)).toBe('D:\\Roaming\\Claude');

  writeFiles(root, { [`${packaged('Claude_a')}/claude_desktop_config.json`]: '{}' });
  expect(claudeDesktop.folder(machine)).toBe(path.join(root, packaged('Claude_a')));
  expect(conditions()).toEqual([]);

  writeFiles(root, { [`${packaged('Claude_b')}/claude_desktop_config.json`]: '{}' });
  expect(conditions()).toMatchObject([
    { cause: { message: expect.stringContaining('Claude_b') }, setsUnknown: ['registered'] },
  ]);
});
