import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'smol-toml';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { installedPaths, installing, refusalOf, rewrite } from '../../e2e/rig/installer.ts';
import { installIdOf } from '../../e2e/rig/purposes.ts';
import { scratch, snapshot, writeFiles } from '../../e2e/rig/scratch.ts';
import { version } from '../../src-core/assets.ts';
import { locateBackup } from '../../src-core/changes/receipts.ts';
import { sha256 } from '../../src-core/digest.ts';
import { previewCredentialRemoval } from '../legacy/backend.ts';
import { planCleanup } from '../legacy/cleanup.ts';
import { previewUndo } from '../support/undo.ts';
import { applyHostChange, planHostChange } from './change.ts';
import { findRemains } from './retention.ts';
import { readHostStatuses, verifyHosts } from './status.ts';

const bothHosts = ['codex', 'claude-code'];
const CONFIG = '.codex/config.toml';
const text = (content: string) => (home: string) => writeFiles(home, { [CONFIG]: content });
const linked = (files: Record<string, string>) => (home: string) => {
  writeFiles(path.join(home, 'dotfiles'), files);
  fs.symlinkSync('../dotfiles/codex.toml', path.join(writeFiles(path.join(home, '.codex'), {}), 'config.toml'));
};

describe('install, repair, upgrade and remove leave the home folder byte-identical', () => {
  test.each<[string, (home: string) => unknown]>([
    ['no host folders', () => {}],
    ['no config', (home) => ['.codex', '.claude/skills'].map((name) => writeFiles(path.join(home, name), {}))],
    ['an empty config', text('')],
    ['comments and unknown keys', text('# top\n[mcp_servers.a]\ncommand = "a"\nx_future = 1 # note\n\n# end\n')],
    ['CRLF', text('model = "x"\r\n\r\n[desktop]\r\na = 1\r\n')],
    ['a BOM', text('\uFEFFmodel = "x"\n')],
    ['no final newline', text('model = "x"')],
    ['big integers', text('n = 9223372036854775807\n')],
    ['dotted keys', text('plugins."x@y".enabled = true\nmarketplaces.y.source = "/y"\n')],
    ['an inline plugins table', text('plugins = { "x@y" = { enabled = true } }\n')],
    ['an empty plugins table', text('[plugins]\n[marketplaces]\n')],
    ['a symlink', linked({ 'codex.toml': 'model = "x"\n' })],
    ['a dangling symlink', linked({})],
    ['mode 0600', (home) => fs.chmodSync(path.join(text('model = "x"\n')(home), CONFIG), 0o600)],
    [
      'linked host folders',
      (home) =>
        ['.codex', '.claude'].map((name) =>
          fs.symlinkSync(writeFiles(path.join(home, 'sync', name), {}), path.join(home, name)),
        ),
    ],
  ])('%s', (_name, prepare) => {
    const first = installing();
    const newer = installing(first.place, '# a newer build');
    prepare(first.home);
    const before = snapshot(first.home);
    for (const host of bothHosts) {
      first.change('install', host);
      expect(first.status(host).states).toMatchObject({ installed: { value: 'yes' }, registered: { value: 'yes' } });
      first.change('repair', host);
      newer.change('install', host);
    }
    for (const host of bothHosts) newer.change('remove', host);
    expect(snapshot(first.home)).toEqual(before);
    expect(bothHosts.flatMap(newer.codes)).toEqual([]);
  });
});

test.each(['', '{}', '{"mcpServers": {}}\n', '{\r\n\t"a": 1\r\n}'])(
  'a JSON config holding %j comes back too',
  (json) => {
    const { home, change, status } = installing();
    writeFiles(status('claude-desktop').folder, { 'claude_desktop_config.json': json });
    const before = snapshot(home);
    for (const action of ['install', 'repair', 'remove'] as const)
      expect(change(action, 'claude-desktop')).toBeDefined();
    expect(snapshot(home)).toEqual(before);
  },
);

describe.each(bothHosts)('%s', (host) => {
  test('planning and status write nothing, not even a data folder', () => {
    const { root, plan, status } = installing();
    const before = snapshot(root);
    expect(plan('install', host).preview.files.length).toBeGreaterThan(0);
    expect(plan('remove', host).preview.files).toEqual([]);
    expect(status(host).summary).toBe('not-detected');
    expect(snapshot(root)).toEqual(before);
  });

  test('a second install and a second removal do nothing; a repair always changes the install id', () => {
    const { change } = installing();
    const first = installIdOf(change('install', host));
    expect(change('install', host)).toBeUndefined();
    expect(installIdOf(change('repair', host))).not.toBe(first);
    expect(change('remove', host)).toBeDefined();
    expect(change('remove', host)).toBeUndefined();
  });

  test("repair previews the user's edit, keeps it in the backup, and leaves their own files", () => {
    const { place, installer, plan, change, codes } = installing();
    change('install', host);
    const { skill, plugin } = installedPaths(place, host);
    fs.writeFileSync(skill, 'my edit\n');
    writeFiles(plugin, { 'skills/mine/SKILL.md': 'mine' });
    const repair = plan('repair', host);
    expect(repair.preview.edited).toEqual([skill]);
    expect(repair.preview.files).toContainEqual(expect.objectContaining({ path: skill, before: 'my edit\n' }));
    const backup = locateBackup(place.open(), applyHostChange(installer, repair)!.id);
    expect(fs.readFileSync(path.join(backup, sha256('my edit\n')), 'utf8')).toBe('my edit\n');

    change('remove', host);
    expect(Object.keys(snapshot(plugin)).sort()).toEqual(['skills', 'skills/mine', 'skills/mine/SKILL.md']);
    expect(codes(host)).toEqual([]);
    expect(change('install', host)).toBeDefined();
  });

  test('an upgrade deletes a file that only the older version had, and nothing that a marker names outside', () => {
    const { place, root: top, change } = installing();
    change('install', host);
    const { marker, root } = installedPaths(place, host);
    writeFiles(root, { 'old/SKILL.md': 'old' });
    const outside = path.join(writeFiles(top, { 'thesis.md': 'old' }), 'thesis.md');
    const listed = ['old/SKILL.md', path.relative(root, outside)].map((name) => `"${name}": "${sha256('old')}",`);
    rewrite(marker, (json) => json.replace('"files": {', `$&${listed.join('')}`));
    change('install', host);
    expect([path.join(root, 'old'), outside].map(fs.existsSync)).toEqual([false, true]);
  });

  test.each(['lost', 'overwritten', 'damaged inside'])('repair and remove work with the database %s', (damage) => {
    const { place, home, data, plan, change, codes } = installing();
    writeFiles(home, { [CONFIG]: 'model = "x"\n', '.claude/skills/other/SKILL.md': 'x' });
    const before = snapshot(home);
    const database = path.join(data, 'qiongli.db');
    function harm() {
      if (damage === 'lost') fs.rmSync(database);
      else fs.writeFileSync(database, fs.readFileSync(database).fill(7, damage === 'overwritten' ? 0 : 3 * 4096));
    }
    change('install', host);
    harm();
    expect(codes(host)).toContain(damage === 'lost' ? 'store-missing' : 'store-corrupt');
    if (damage !== 'lost') expect(refusalOf(() => plan('install', host)).code).toBe('store-corrupt');
    const damaged = damage === 'lost' ? [] : [fs.readFileSync(database)];
    fs.rmSync(installedPaths(place, host).skill);
    change('repair', host);
    expect(codes(host)).toEqual(host === 'codex' ? ['codex-cache-missing'] : []);
    const aside = fs.readdirSync(data).filter((name) => /^damaged-\d+\.db$/.test(name));
    expect(aside.map((name) => sha256(fs.readFileSync(path.join(data, name))))).toEqual(damaged.map(sha256));
    harm();
    change('remove', host);
    expect(snapshot(home)).toEqual(before);
  });

  test.each(['repair', 'remove'] as const)('%s works after the whole data folder was deleted', (action) => {
    const { data, change, codes, status } = installing();
    change('install', host);
    fs.rmSync(data, { recursive: true });
    expect(codes(host)).toEqual([host === 'codex' ? 'plugin-missing' : 'runtime-missing']);
    change(action, host);
    expect(status(host).summary).toMatch(action === 'remove' ? /^not-/ : /^(ready|one-step-left)$/);
  });

  test('a removal ends the need for repair when the user has deleted the files', () => {
    const { place, change, status } = installing();
    change('install', host);
    const { root, config } = installedPaths(place, host);
    for (const gone of [root, config]) fs.rmSync(gone, { recursive: true, force: true });
    expect(status(host).summary).toBe('needs-repair');
    expect(change('remove', host)).toBeDefined();
    expect(status(host).problems).toEqual([]);
    expect(change('remove', host)).toBeUndefined();
  });

  test('an older program leaves a newer install as it is, unless asked to repair it', () => {
    const { place, change } = installing();
    change('install', host);
    const other = installing(place, '# another build');
    const claim = (version: string) =>
      rewrite(installedPaths(place, host).marker, (json) => JSON.stringify({ ...JSON.parse(json), version }));
    claim('99.0.0');
    expect(other.change('install', host)).toBeUndefined();
    expect(other.change('repair', host)).toBeDefined();
    claim(`${version}-beta.1`);
    expect(change('install', host)!.action).toBe('upgrade');
  });

  test.each(['the host folder, leaving a link', 'the home folder'])('repair and remove follow a move of %s', (what) => {
    const { root, env, machine, installer, change, codes, status } = installing();
    delete env.QIONGLI_HOME;
    change('install', host);
    const from = what === 'the home folder' ? machine.home : status(host).folder;
    const to = path.join(root, 'moved');
    fs.renameSync(from, to);
    if (from === machine.home) machine.home = to;
    else fs.symlinkSync(to, from);
    expect(codes(host)).not.toContain('data-folder-differs');
    change('repair', host);
    expect(status(host).summary).toMatch(/^(ready|one-step-left)$/);
    change('remove', host);
    expect(status(host)).toMatchObject({ summary: 'not-installed', notices: [] });
    expect(findRemains(installer)!.runtimes).toHaveLength(1);
  });

  test('a relocated host folder is used, and the usual one is left alone', () => {
    const { env, home, change, status } = installing();
    const variable = host === 'codex' ? 'CODEX_HOME' : 'CLAUDE_CONFIG_DIR';
    env[variable] = path.join(home, 'alt');
    change('install', host);
    expect(fs.readdirSync(home)).toEqual(['alt']);
    delete env[variable];
    expect(status(host)).toMatchObject({ summary: 'not-detected', notices: [{ code: 'installed-elsewhere' }] });
  });

  test('a picked folder is remembered, and removal from it leaves another folder working', () => {
    const { home, installer, change, status } = installing();
    change('install', host);
    const usual = { ...installer, folder: status(host).folder };
    const picked = { ...installer, folder: path.join(home, 'picked') };
    applyHostChange(picked, planHostChange(picked, 'install', host));
    expect(status(host)).toMatchObject({ folder: picked.folder, states: { installed: { value: 'yes' } } });
    change('remove', host);
    expect(fs.existsSync(picked.folder)).toBe(false);
    expect(readHostStatuses(usual, { host }).hosts[0]!.states.installed.value).toBe('yes');
    applyHostChange(usual, planHostChange(usual, 'install', host));
    expect(status(host).folder).toBe(usual.folder);
  });
});

describe('refusals name the file, and change nothing', () => {
  const MANIFEST = '.claude/skills/qiongli/.claude-plugin/plugin.json';
  test.each<[string, string, string | Buffer, string]>([
    ['codex', CONFIG, 'model = "x\n', 'file-unparsable'],
    ['codex', CONFIG, '[a]\n[a]\n', 'file-unparsable'],
    ['codex', CONFIG, Buffer.from('\uFEFFmodel = "x"\n', 'utf16le'), 'not-utf8'],
    ['codex', CONFIG, 'plugins = 3\n', 'key-not-editable'],
    ['codex', CONFIG, '[marketplaces.qiongli-desktop]\nsource = "/theirs"\n', 'config-entry-conflict'],
    ['codex', CONFIG, '[marketplaces."qiongli-desktop"]\nsource = "/theirs"\n', 'config-entry-conflict'],
    ['claude-code', MANIFEST, '{"name":"qiongli"}', 'plugin-conflict'],
    ['claude-code', '.claude/skills/qiongli/SKILL.md', 'my own skill', 'plugin-conflict'],
    ['claude-code', '.claude/skills/qiongli', 'a file', 'not-a-folder'],
  ])('%s with %s holding %j', (host, file, content, code) => {
    const { root, home, change } = installing();
    writeFiles(home, { [file]: content });
    const before = snapshot(root);
    for (const action of ['install', 'repair'] as const) {
      const refusal = refusalOf(() => change(action, host));
      expect(refusal.code).toBe(code);
      expect(refusal.message).toContain(path.join(home, file.split('/').slice(0, 3).join('/')));
    }
    expect(snapshot(root)).toEqual(before);
  });

  test("someone else's plugin that replaced ours is not removed, despite our receipt", () => {
    const { home, change, codes } = installing();
    change('install', 'claude-code');
    fs.rmSync(path.join(home, '.claude/skills/qiongli'), { recursive: true });
    writeFiles(home, { [MANIFEST]: '{"name":"qiongli"}' });
    expect(codes('claude-code')).toEqual(['plugin-conflict']);
    expect(refusalOf(() => change('remove', 'claude-code')).code).toBe('plugin-conflict');
  });

  test("root neither writes in someone else's home nor starts their copy of the program", async () => {
    const { home, installer, change, open } = installing();
    const { id } = change('install', 'claude-code')!;
    if (process.getuid!() === 0) fs.chownSync(home, 1000, 1000);
    const asRoot = vi.spyOn(process, 'getuid').mockReturnValue(0);
    onTestFinished(() => asRoot.mockRestore());
    const attempts = [
      () => change('install', 'codex'),
      () => previewUndo(open(), id),
      () => planCleanup(open()),
      () => previewCredentialRemoval(installer.machine),
    ];
    for (const attempt of attempts) expect(refusalOf(attempt).code).toBe('wrong-user');
    expect((await verifyHosts(installer, { host: 'claude-code' })).hosts).toMatchObject([
      { problems: [], notices: [{ code: 'wrong-user' }], states: { mcpReady: { value: 'unknown' } } },
    ]);
  });

  test('a data folder that is a file is named', () => {
    const { data, change } = installing();
    fs.writeFileSync(data, '');
    expect(refusalOf(() => change('install', 'claude-code')).code).toBe('not-a-folder');
  });

  test('a host that rewrites its config between preview and apply loses nothing', () => {
    const { home, installer, plan, change } = installing();
    text('model = "x"\n')(home);
    const stale = plan('install', 'codex');
    const rewritten = snapshot(text('model = "y"\n')(home));
    expect(refusalOf(() => applyHostChange(installer, stale)).code).toBe('plan-stale');
    expect(snapshot(home)).toEqual(rewritten);
    change('install', 'codex');
    expect(parse(fs.readFileSync(path.join(home, CONFIG), 'utf8')).model).toBe('y');
  });
});

test('a relative XDG_DATA_HOME is ignored, so that hosts get an absolute command', () => {
  const { place, env, home, change } = installing();
  delete env.QIONGLI_HOME;
  env.XDG_DATA_HOME = '~/data';
  change('install', 'claude-code');
  expect(installedPaths(place, 'claude-code').runtime).toContain(path.join(home, '.local/share/qiongli'));
});

describe("Codex's config", () => {
  test('previews show our tables and none of the rest', () => {
    const { home, plan, change } = installing();
    text('[mcp_servers.a.env]\nTOKEN = "CANARY"\n')(home);
    const previews = [plan('install', 'codex').preview];
    change('install', 'codex');
    previews.push(plan('remove', 'codex').preview);
    for (const preview of previews) expect(JSON.stringify(preview)).toMatch(/^(?!.*CANARY).*marketplaces\.qiongli/);
  });

  test('may be reformatted and added to; an upgrade and a removal then touch only what is ours', () => {
    const { place, home, change, codes } = installing();
    text('# mine\nmodel = "x"\n')(home);
    change('install', 'codex');
    const { config } = installedPaths(place, 'codex');
    const allowed = '[plugins."qiongli@qiongli-desktop".mcp_servers.qiongli.tools.apply]\napproval_mode = "approve"\n';
    rewrite(config, (toml) =>
      `${toml}\n${allowed}`
        .replace('# mine\n', '')
        .replace('\n[plugins', 'last_updated = "today"\n\n[desktop]\na = 1\n\n[plugins')
        .replaceAll('\n', '\r\n'),
    );
    const reformatted = fs.readFileSync(config, 'utf8');
    expect(codes('codex')).toEqual(['codex-cache-missing']);
    installing(place, '# a newer build').change('install', 'codex');
    expect(fs.readFileSync(config, 'utf8')).toBe(reformatted);
    change('remove', 'codex');
    expect(fs.readFileSync(config, 'utf8')).toBe('model = "x"\r\n\r\n[desktop]\r\na = 1\r\n');
  });

  test('that Qiongli created stays once the user has written in it', () => {
    const { home, change } = installing();
    change('install', 'codex');
    rewrite(path.join(home, CONFIG), (toml) => `# mine\n${toml}`);
    change('remove', 'codex');
    expect(fs.readFileSync(path.join(home, CONFIG), 'utf8')).toBe('# mine\n');
  });

  test('gets a path with backslashes and quotes as it is', () => {
    const place = scratch();
    place.env.QIONGLI_HOME = path.join(place.root, 'C:\\Users\\O\'Neil "q" 论文');
    installing(place).change('install', 'codex');
    const { marketplaces } = parse(fs.readFileSync(path.join(place.home, CONFIG), 'utf8')) as any;
    expect(fs.readdirSync(marketplaces['qiongli-desktop'].source)).toContain('.agents');
  });
});
