import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { executable, qiongli } from '../rig/executable.ts';
import { hostCommand, hostPath, type RealHost, realHosts, runHost } from '../rig/hosts.ts';
import { type InstalledPaths, installedPaths, rewrite } from '../rig/installer.ts';
import { type Scratch, scratch, writeFiles } from '../rig/scratch.ts';

async function change(place: Scratch, action: string, host: RealHost) {
  const { code, json } = await qiongli(place, [action, host, '--yes', '--activate', '--json'], {
    PATH: hostPath(place),
  });
  expect({ code, error: json.error, problems: json.hosts[0].problems }).toEqual({ code: 0, problems: [] });
}

async function verified(place: Scratch, host: RealHost) {
  const { code, json } = await qiongli(place, ['verify', host, '--json']);
  const { problems, states, notices } = json.hosts[0];
  expect(code).toBe(problems.length > 0 ? 1 : 0);
  return { states, notices, codes: problems.map((problem: any) => problem.code) };
}

async function expectLoaded(place: Scratch, host: RealHost) {
  await runHost(place, host, 'Help with my paper', async (model) => {
    expect(model.firstRequest).toContain('qiongli:peer-review');
    expect(await model.call('status')).toHaveProperty('version');
  });
}

test('both hosts load an install whose source has gone, and only then is it active', async () => {
  const place = scratch();
  const mounted = path.join(writeFiles(path.join(place.root, 'mount'), {}), 'qiongli');
  fs.copyFileSync(executable, mounted);
  execFileSync(mounted, ['install', ...realHosts, '--yes', '--activate'], {
    cwd: place.project,
    env: { ...place.env, PATH: hostPath(place) },
  });
  fs.rmSync(path.dirname(mounted), { recursive: true });

  for (const host of realHosts) {
    expect(await verified(place, host)).toMatchObject({
      codes: [],
      states: { installed: { value: 'yes' }, mcpReady: { value: 'yes' }, active: { value: 'no' } },
    });
    expect(fs.readFileSync(installedPaths(place, host).entry, 'utf8')).not.toContain('${');
    await expectLoaded(place, host);
    expect((await verified(place, host)).states.active).toMatchObject({ value: 'yes', at: expect.any(String) });
  }
  const validation = ['plugin', 'validate', '--strict', installedPaths(place, 'claude-code').plugin];
  expect((await hostCommand(place, 'claude-code', validation)).code).toBe(0);

  expect((await qiongli(place, ['remove', ...realHosts, '--yes'])).code).toBe(0);
  for (const host of realHosts) {
    const { result } = await runHost(place, host, 'Hello', async (model) => model.firstRequest);
    expect(result).not.toContain('qiongli:peer-review');
  }
  expect((await hostCommand(place, 'codex', ['plugin', 'list'])).code).toBe(0);
  expect(fs.readdirSync(path.join(place.home, '.codex/plugins/cache'))).toEqual([]);
});

type Damage = [code: string, harm: (paths: InstalledPaths, place: Scratch) => unknown];
const remove = (place: string) => fs.rmSync(place, { recursive: true });

const anyHost: Damage[] = [
  ['file-missing', ({ manifest }) => remove(manifest)],
  ['file-edited', ({ entry }) => rewrite(entry, (json) => json.replace('"mcp"', '"other"'))],
  ['file-has-bom', ({ skill }) => rewrite(skill, (text) => `\uFEFF${text}`)],
  [
    'file-linked',
    ({ skill }, { root }) => {
      fs.renameSync(skill, path.join(root, 'SKILL.md'));
      fs.symlinkSync(path.join(root, 'SKILL.md'), skill);
    },
  ],
  ['marker-missing', ({ marker }) => remove(marker)],
  ['plugin-missing', ({ root }) => remove(root)],
  ['runtime-not-executable', ({ runtime }) => fs.chmodSync(runtime, 0o644)],
  ['runtime-damaged', ({ runtime }) => fs.writeFileSync(runtime, 'rot', { flag: 'r+' })],
  ['runtime-missing', ({ runtime }) => remove(runtime)],
  [
    'store-corrupt',
    (_paths, { data }) => {
      for (const name of fs.readdirSync(data).filter((name) => name.startsWith('qiongli.db')))
        remove(path.join(data, name));
      fs.writeFileSync(path.join(data, 'qiongli.db'), 'rot'.repeat(2000));
    },
  ],
];

const damages: Record<RealHost, Damage[]> = {
  'claude-code': anyHost,
  codex: [
    ...anyHost,
    ['config-entry-missing', ({ config }) => fs.writeFileSync(config, '# a copy from before the install\n')],
    ['config-entry-edited', ({ config }) => rewrite(config, (toml) => toml.replace('marketplaces/', 'moved/'))],
    ['codex-cache-missing', ({ cache }) => remove(cache)],
    ['codex-cache-stale', ({ cache }) => fs.renameSync(cache, path.join(cache, '../2.9.0'))],
    ['codex-cache-empty', ({ cache }) => fs.readdirSync(cache).map((name) => remove(path.join(cache, name)))],
    ['codex-cache-differs', ({ cache }) => writeFiles(cache, { 'skills/peer-review/SKILL.md': 'old' })],
    [
      'file-has-bom',
      ({ root }) => rewrite(path.join(root, '.agents/plugins/marketplace.json'), (json) => `\uFEFF${json}`),
    ],
    [
      'codex-cache-missing',
      ({ cache }, { root }) => {
        fs.renameSync(cache, path.join(root, 'linked'));
        fs.symlinkSync(path.join(root, 'linked'), cache);
      },
    ],
    ['codex-cache-stray', ({ cache }) => fs.cpSync(cache, `${cache}.bak`, { recursive: true })],
    ['codex-cache-stray', ({ cache }) => writeFiles(path.join(cache, '../local'), { 'notes.txt': '' })],
  ],
};

describe.each(realHosts)('%s', (host) => {
  // One home for all, since a fresh install for each would double the time.
  test('loads Qiongli again at once after each damage is named and repaired', { timeout: 900_000 }, async () => {
    const place = scratch();
    await change(place, 'install', host);
    for (const [code, harm] of damages[host]) {
      harm(installedPaths(place, host), place);
      expect((await verified(place, host)).codes).toContain(code);
      await change(place, 'repair', host);
      await expectLoaded(place, host).catch((cause) => Promise.reject(new Error(`After ${code}`, { cause })));
    }
  });

  test("keeps the user's choice to disable Qiongli through a repair", async () => {
    const place = scratch();
    await change(place, 'install', host);
    if (host === 'codex') rewrite(installedPaths(place, host).config, (toml) => toml.replace('true', 'false'));
    else await hostCommand(place, host, ['plugin', 'disable', 'qiongli@skills-dir']);
    await change(place, 'repair', host);
    expect(await verified(place, host)).toMatchObject({
      codes: [],
      notices: [{ code: 'plugin-disabled' }],
      states: { enabled: { value: 'no' } },
    });
    const { result } = await runHost(place, host, 'Hello', async (model) => model.firstRequest);
    expect(result).not.toContain('qiongli:peer-review');
  });

  test('keeps an open session working through an upgrade, and the next one gets the new build', async () => {
    const place = scratch();
    await change(place, 'install', host);
    const older = installedPaths(place, host).runtime;
    const newer = path.join(place.root, 'qiongli');
    fs.copyFileSync(executable, newer);
    fs.appendFileSync(newer, 'a later build');
    await runHost(place, host, 'Help with my paper', async (model) => {
      await model.call('status');
      execFileSync(newer, ['install', host, '--yes', '--activate'], { env: { ...place.env, PATH: hostPath(place) } });
      expect(await model.call('status')).toHaveProperty('version');
    });
    expect(installedPaths(place, host).runtime).not.toBe(older);
    expect((await verified(place, host)).states.active.value).toBe('no');
    remove(older);
    await expectLoaded(place, host);
  });
});

test('a failure that Claude Code remembers is named, and repair makes it try again at once', async () => {
  const place = scratch();
  await change(place, 'install', 'claude-code');
  const { runtime } = installedPaths(place, 'claude-code');
  fs.renameSync(runtime, `${runtime}.quarantined`);
  await runHost(place, 'claude-code', 'Hello', async () => {});
  fs.renameSync(`${runtime}.quarantined`, runtime);
  expect((await verified(place, 'claude-code')).codes).toEqual(['failure-remembered']);
  await expect(expectLoaded(place, 'claude-code')).rejects.toThrow(/status/);
  await change(place, 'repair', 'claude-code');
  await expectLoaded(place, 'claude-code');
});
