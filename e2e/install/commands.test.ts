import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { version } from '../../src-core/assets.ts';
import { qiongli } from '../rig/executable.ts';
import { installedPaths } from '../rig/installer.ts';
import { scratch, snapshot, writeFiles } from '../rig/scratch.ts';
import { sidecar } from '../rig/sidecar.ts';
import { inTerminal } from '../rig/terminal.ts';

const CONFIG = '.codex/config.toml';

test('looking, a dry run, a usage error and a change with no terminal write nothing', async () => {
  const place = scratch();
  writeFiles(place.home, { [CONFIG]: 'token = "CANARY"\n' });
  const before = snapshot(place.root);
  const expected: [string, number, object][] = [
    ['status', 0, { checked: { home: place.home } }],
    ['verify', 0, { hosts: expect.arrayContaining([expect.objectContaining({ id: 'codex', problems: [] })]) }],
    ['verify codex', 1, { hosts: [{ problems: [{ code: 'not-installed' }] }] }],
    ['install codex --dry-run --yes', 0, { receipts: [], previews: [{ host: 'codex', action: 'install' }] }],
    ['install codex', 1, { error: { code: 'confirmation-required' } }],
    ['remove codex', 0, { receipts: [] }],
    ['--version', 0, { version }],
    ['install --help', 0, { help: expect.stringContaining('--dry-run') }],
    ['project', 2, { error: { code: 'usage', message: 'name a command' } }],
    ['install codex --yes --folder=', 2, { error: { code: 'usage', message: '--folder is empty' } }],
    ['install', 2, { error: { code: 'usage' } }],
    ['install cursor --yes', 2, { error: { code: 'usage' } }],
    ['install codex claude-code --yes --folder x', 2, { error: { code: 'usage' } }],
  ];
  for (const [line, code, json] of expected) {
    const result = await qiongli(place, [...line.split(' '), '--json']);
    expect(result, line).toMatchObject({ code, json });
    expect(result.stdout + result.stderr).not.toContain('CANARY');
  }
  expect(snapshot(place.root)).toEqual(before);
});

test('a refusal for one host leaves every host as it was', async () => {
  const place = scratch();
  writeFiles(place.home, { [CONFIG]: 'a = 1\nb = \n' });
  const before = snapshot(place.root);
  const { code, stderr } = await qiongli(place, ['install', 'claude-code', 'codex', '--yes']);
  expect(code).toBe(1);
  expect(stderr).toContain(`${path.join(place.home, CONFIG)} cannot be read at line 2`);
  expect(snapshot(place.root)).toEqual(before);
});

test('at a terminal: no changes nothing, a preview gone stale is refused, and yes installs', async () => {
  const place = scratch();
  const args = ['install', 'codex'];
  expect((await inTerminal(place, args, () => 'n')).code).toBe(1);
  expect(snapshot(place.home)).toEqual({});

  const stale = await inTerminal(place, args, () => (writeFiles(place.home, { [CONFIG]: 'a = 1\n' }), 'y'));
  expect(stale).toMatchObject({ code: 1, shown: expect.stringContaining('[plan-stale]') });
  expect(fs.readFileSync(path.join(place.home, CONFIG), 'utf8')).toBe('a = 1\n');

  const done = await inTerminal(place, args, (shown) => (shown.includes('+enabled = true') ? 'y' : 'n'));
  expect(done).toMatchObject({ code: 0, shown: expect.stringContaining('Codex: one step left.') });
});

test('installers that run at once all succeed, and removal gives back the home folder', async () => {
  const place = scratch();
  const before = snapshot(writeFiles(place.home, { [CONFIG]: '# mine\r\nmodel = "x"' }));
  const orders = ['codex claude-code', 'claude-code codex', 'codex', 'claude-code'];
  const results = await Promise.all(
    orders.map((hosts) => qiongli(place, ['install', ...hosts.split(' '), '--yes', '--json'])),
  );
  expect(results.map(({ json }) => json.error)).toEqual(orders.map(() => undefined));
  const { json } = await qiongli(place, ['verify', '--json']);
  expect(json.hosts.slice(0, 2)).toMatchObject([{ summary: 'one-step-left' }, { summary: 'ready' }]);
  expect(json.hosts.flatMap((host: any) => host.problems)).toMatchObject([{ code: 'codex-cache-missing' }]);

  const open = await sidecar(place, { command: [installedPaths(place, 'codex').runtime] });
  const removal = await qiongli(place, ['remove', 'codex', 'claude-code', '--yes']);
  expect(removal.stdout).toContain('--clear');
  expect(await open.call('status')).toHaveProperty('version');
  expect(snapshot(place.home)).toEqual(before);
  await qiongli(place, ['remove', 'codex', '--yes', '--clear']);
  expect(fs.readdirSync(path.join(place.data, 'runtime'))).toEqual([]);
});

test('what could not be finished or mended is said, with exit status 1 and the receipt', async () => {
  const place = scratch();
  const folder = writeFiles(path.join(place.root, 'elsewhere'), {
    'config.toml': '[mcp_servers.qiongli]\nurl = "x"\n',
  });
  expect(await qiongli(place, ['install', 'codex', '--folder', folder, '--yes', '--activate', '--json'])).toMatchObject(
    {
      code: 1,
      json: { receipts: [{ action: 'install' }], error: { code: 'finish-unavailable' } },
    },
  );
  const repair = await qiongli(place, ['repair', 'codex', '--yes']);
  expect(repair).toMatchObject({ code: 1, stdout: expect.stringMatching(/Repaired .*\[server-shadowed\]/s) });
  expect(snapshot(place.home)).toEqual({});
});

test('a removal says where it looked, and clearing spares the edit that it promises to keep', async () => {
  const place = scratch();
  const relocated = { CLAUDE_CONFIG_DIR: path.join(place.home, 'alt') };
  await qiongli(place, ['install', 'claude-code', '--yes'], relocated);
  const { stdout } = await qiongli(place, ['remove', 'claude-code', '--yes']);
  expect(stdout).toMatch(/nothing of Qiongli's to remove in .*\.claude.*\[installed-elsewhere\]/s);

  writeFiles(place.home, { 'alt/skills/qiongli/skills/peer-review/SKILL.md': 'my edit\n' });
  const { json } = await qiongli(place, ['remove', 'claude-code', '--yes', '--clear', '--json'], relocated);
  expect(fs.readdirSync(path.join(place.data, 'backups'))).toEqual([json.receipts[0].id]);
  expect((await qiongli(place, ['receipts', json.receipts[0].id])).stdout).toContain('-my edit');
});

test('--activate asks only while Codex has a step left', async () => {
  const place = scratch();
  await qiongli(place, ['install', 'codex', '--yes']);
  const again = () => qiongli(place, ['install', 'codex', '--activate']);
  expect(await again()).toMatchObject({ code: 1, stdout: expect.stringContaining('then run "codex plugin add') });
  const { plugin, cache } = installedPaths(place, 'codex');
  fs.cpSync(plugin, cache, { recursive: true });
  expect(await again()).toMatchObject({ code: 0, stdout: expect.not.stringContaining('then run') });
});
