import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { installedPaths, installing, type Installing, rewrite } from '../../e2e/rig/installer.ts';
import { installIdOf, purposeFor } from '../../e2e/rig/purposes.ts';
import { scratch, snapshot, writeFiles } from '../../e2e/rig/scratch.ts';
import { applyPlan } from '../../src-core/changes/apply.ts';
import { Planner } from '../../src-core/changes/plan.ts';
import { writeJournal } from '../../src-core/changes/receipts.ts';
import { recordActivation } from '../../src-core/store/activations.ts';
import { openStore } from '../../src-core/store/store.ts';
import { keepDraft } from '../../src-mcp/evidence/drafts.ts';
import { addProject } from '../../src-mcp/projects/projects.ts';
import { planHostChange } from './change.ts';
import { withStore } from './installer.ts';
import { probeSidecar } from './probe.ts';
import { clearRemains, findRemains } from './retention.ts';
import { findCurrentRuntime } from './runtime.ts';
import { finishInHost, readHostStatuses, verifyHosts } from './status.ts';

/** Installed, with Codex's copy made as Codex would make it. */
function installed(host: string, script?: string) {
  const it = installing(scratch(), script);
  const receipt = it.change('install', host)!;
  const paths = installedPaths(it.place, host);
  if (host === 'codex') fs.cpSync(paths.plugin, paths.cache, { recursive: true });
  return { ...it, paths, receipt };
}

type Setup = (it: Installing) => unknown;
const OURS = 'plugins."qiongli@qiongli-desktop"';
const SERVER = 'plugin:qiongli:qiongli';
const OFF = { enabledPlugins: { 'qiongli@skills-dir': false } };
const asText = (content: string | object) => (typeof content === 'string' ? content : JSON.stringify(content));
const inHome =
  (name: string, content: string | object): Setup =>
  ({ home }) =>
    writeFiles(home, { [name]: asText(content) });
const inProject =
  (name: string, content: string | object): Setup =>
  ({ project }) =>
    writeFiles(project, { [name]: asText(content) });
const edited =
  (edit: (toml: string) => string): Setup =>
  ({ home }) =>
    rewrite(path.join(home, '.codex/config.toml'), edit);
const appended = (tables: string) => edited((toml) => `${toml}\n${tables}\n`);
const trust: Setup = (it) => appended(`[projects."${it.project}"]\ntrust_level = "trusted"`)(it);
const disable = edited((toml) => toml.replace('true', 'false'));
const inChapter: Setup = (it) => {
  writeFiles(it.project, { '.git/HEAD': '' });
  it.project = it.installer.project = writeFiles(path.join(it.project, 'thesis/chapter'), {});
};
const claudeProject =
  (record: object): Setup =>
  (it) =>
    inHome('.claude.json', { projects: { [it.project]: record } })(it);
const both =
  (...setups: Setup[]): Setup =>
  (it) =>
    setups.map((setup) => setup(it));
const fromMarketplace = inHome('.claude/plugins/installed_plugins.json', { plugins: { 'qiongli@m': [{}] } });
const failure =
  (age: number): Setup =>
  (it) => {
    const at = Date.now() + 1000;
    it.machine.now = () => new Date(at + age);
    inHome('.claude/mcp-needs-auth-cache.json', { [SERVER]: { timestamp: at } })(it);
  };

/** What is set up; the code and summary it leads to; the states that then differ from `yes`. */
type Scenario = [name: string, setup: Setup, code: string | undefined, summary: string, states?: object];
const off = { enabled: 'no' };
const unknown = { enabled: 'unknown' };
const unread = { ...unknown, registered: 'unknown' };

// prettier-ignore
const scenarios: Record<string, Scenario[]> = {
  codex: [
    ['nothing', () => {}, undefined, 'ready'],
    ['disabled', disable, 'plugin-disabled', 'switched-off', off],
    ['no enabled key', edited((toml) => toml.replace('enabled = true', '')), undefined, 'ready'],
    ['disabled by default', edited((toml) => toml.replace('enabled = true', '[plugins._default]\nenabled = false')), 'plugin-disabled', 'switched-off', off],
    ['plugins off', appended('[features]\nplugins = false'), 'plugins-switched-off', 'switched-off', off],
    ['server off', appended(`[${OURS}.mcp_servers.qiongli]\nenabled = false`), 'server-disabled', 'switched-off', off],
    ['a server of the same name', appended('[mcp_servers.qiongli]\ncommand = "x"'), 'server-shadowed', 'blocked'],
    ['the same, quoted', appended('["mcp_servers"."qiongli"]\ncommand = "x"'), 'server-shadowed', 'blocked'],
    ['a second marketplace', appended('[plugins."qiongli@other"]'), 'plugin-duplicated', 'blocked'],
    ['the same, disabled', appended('[plugins."qiongli@other"]\nenabled = false'), undefined, 'ready'],
    ['a syntax error', appended('[a'), 'file-unparsable', 'blocked', unread],
    ['a duplicate table', appended(`[${OURS}]`), 'file-unparsable', 'blocked', unread],
    ['a quoted switch', edited((toml) => toml.replace('true', '"true"')), 'host-config-invalid', 'blocked', unread],
    ['off in a trusted project', both(trust, inProject('.codex/config.toml', `${OURS}.enabled = false`)), 'disabled-in-project', 'switched-off', off],
    ['on in a trusted project alone', both(disable, trust, inProject('.codex/config.toml', `${OURS}.enabled = true`)), 'plugin-disabled', 'ready'],
    ['on in an untrusted project alone', both(disable, inProject('.codex/config.toml', `${OURS}.enabled = true`)), 'plugin-disabled', 'switched-off', off],
    ['plugins on in a trusted project alone', both(appended('[features]\nplugins = false'), trust, inProject('.codex/config.toml', 'features.plugins = true')), 'plugins-switched-off', 'ready'],
    ['off at the Git root, on below it', both(trust, inChapter, inProject('../../.codex/config.toml', `${OURS}.enabled = false`), inProject('../.codex/config.toml', `${OURS}.enabled = true`)), undefined, 'ready'],
    ['off between the Git root and the project', both(trust, inChapter, inProject('../.codex/config.toml', `${OURS}.enabled = false`)), 'disabled-in-project', 'switched-off', off],
    ["a trusted project's server of the same name", both(trust, inProject('.codex/config.toml', 'mcp_servers.qiongli.command = "x"')), 'server-shadowed', 'blocked'],
    ["a trusted project's syntax error", both(trust, inProject('.codex/config.toml', '[a')), 'file-unparsable', 'blocked', unknown],
    ['off in an untrusted project', inProject('.codex/config.toml', `${OURS}.enabled = false`), undefined, 'ready'],
    ['an old Codex', inHome('.codex/models_cache.json', { client_version: '0.99.0' }), 'host-older-than-tested', 'ready'],
    ['a new Codex', inHome('.codex/models_cache.json', { client_version: '0.1000.0' }), undefined, 'ready'],
  ],
  'claude-code': [
    ['nothing', () => {}, undefined, 'ready'],
    ['disabled', inHome('.claude/settings.json', OFF), 'plugin-disabled', 'switched-off', off],
    ['disabled, with a BOM', inHome('.claude/settings.json', `\uFEFF${asText(OFF)}\r\n`), 'plugin-disabled', 'switched-off', off],
    ['empty settings', inHome('.claude/settings.json', ''), undefined, 'ready'],
    ['a trailing comma', inHome('.claude/settings.json', '{"model":"x",}'), 'file-unparsable', 'blocked', unknown],
    ['a wrong type', inHome('.claude/settings.json', { enabledPlugins: { 'a@b': 'yes' } }), 'host-config-invalid', 'blocked', unknown],
    ['a broken state file', inHome('.claude.json', '{"a'), 'file-unparsable', 'blocked', unknown],
    ['off in the project', inProject('.claude/settings.json', OFF), 'disabled-in-project', 'switched-off', off],
    ['on again locally', both(inProject('.claude/settings.json', OFF), inProject('.claude/settings.local.json', { enabledPlugins: { 'qiongli@skills-dir': true } })), undefined, 'ready'],
    ['on in the project alone', both(inHome('.claude/settings.json', OFF), inProject('.claude/settings.json', { enabledPlugins: { 'qiongli@skills-dir': true } })), 'plugin-disabled', 'ready'],
    ['server off in the project', claudeProject({ disabledMcpServers: [SERVER] }), 'server-disabled-in-project', 'switched-off', off],
    ['server denied', inHome('.claude/settings.json', { deniedMcpServers: [{ serverName: SERVER }] }), 'server-denied', 'switched-off', off],
    ['tools denied', inHome('.claude/settings.json', { permissions: { deny: ['mcp__plugin_qiongli_qiongli__*'] } }), 'tools-denied', 'switched-off', off],
    ['the same command by hand', (it) => inHome('.claude.json', { mcpServers: { q: { command: findCurrentRuntime(it.installer), args: ['mcp'] } } })(it), 'server-replaced', 'blocked'],
    ['a server of the same name', inHome('.claude.json', { mcpServers: { qiongli: { url: 'x' } } }), 'server-same-name', 'ready'],
    ['a sibling', inHome('.claude/skills/qiongli.bak/.claude-plugin/plugin.json', { name: 'qiongli' }), 'plugin-sibling', 'blocked', { registered: 'no' }],
    ['a hidden sibling', inHome('.claude/skills/.bak/.claude-plugin/plugin.json', { name: 'qiongli' }), undefined, 'ready'],
    ['a marketplace plugin', fromMarketplace, 'plugin-shadowed', 'blocked', { registered: 'no' }],
    ['the same, its marketplace gone', both(fromMarketplace, inHome('.claude/plugins/known_marketplaces.json', { m: { installLocation: '/gone/m' } })), undefined, 'ready'],
    ['a failure 16 minutes ago', failure(16 * 60_000), undefined, 'ready'],
    ['an old Claude Code', inHome('.claude.json', { lastReleaseNotesSeen: '2.1.99' }), 'host-older-than-tested', 'ready'],
  ],
};

describe.each(Object.keys(scenarios))("%s: what is not Qiongli's is named, and repair leaves it alone", (host) => {
  test.each(scenarios[host]!)('%s', (_name, setup, code, summary, states) => {
    const it = installed(host);
    setup(it);
    const before = snapshot(it.root);
    const status = it.status(host);
    expect(snapshot(it.root)).toEqual(before);
    expect([...status.problems, ...status.notices].map((found) => found.code)).toEqual(code ? [code] : []);
    expect(status.problems).toHaveLength(summary === 'blocked' ? 1 : 0);
    expect(status.summary).toBe(summary);
    const { installed: ours, registered, enabled } = status.states;
    const values = { installed: ours.value, registered: registered.value, enabled: enabled.value };
    expect(values).toEqual({ installed: 'yes', registered: 'yes', enabled: 'yes', ...states });

    if (host === 'codex' && code === 'file-unparsable') return;
    const touched = it.change('repair', host)!.changes.map((change) => change.path);
    expect(touched.filter((file) => !file.startsWith(it.paths.root))).toEqual([]);
  });
});

test("an earlier version's server is named, with its clean-up", () => {
  const it = installed('codex');
  appended('[mcp_servers.qiongli]\ncommand = "qiongli"\nargs = ["mcp", "serve", "--transport", "stdio"]')(it);
  expect(it.codes('codex')).toEqual(['server-shadowed', 'legacy-server']);
});

test('a relocated Claude Code keeps its state file inside its folder', () => {
  const it = installing();
  it.env.CLAUDE_CONFIG_DIR = path.join(it.home, 'alt');
  it.change('install', 'claude-code');
  claudeProject({ hasTrustDialogAccepted: true })(it);
  expect(it.status('claude-code').states.trusted.value).toBe('no');
  fs.renameSync(path.join(it.home, '.claude.json'), path.join(it.home, 'alt/.claude.json'));
  expect(it.status('claude-code').states.trusted.value).toBe('yes');
});

test.each([
  ['codex', [], 'no'],
  ['codex', ['.git'], 'yes'],
  ['claude-code', [], 'yes'],
  ['claude-code', ['chapter/.git'], 'no'],
])("%s's trust in a project reaches a subfolder, given %j: %s", (host, repositories, value) => {
  const it = installed(host);
  (host === 'codex' ? trust : claudeProject({ hasTrustDialogAccepted: true }))(it);
  for (const name of ['chapter', ...repositories]) writeFiles(path.join(it.project, name), {});
  expect(it.status(host).states.trusted.value).toBe('yes');
  it.installer.project = path.join(it.project, 'chapter');
  expect(it.status(host).states.trusted.value).toBe(value);
});

test('a listed project that switches Qiongli off is mentioned from anywhere', () => {
  const it = installed('claude-code');
  addProject(it.open(), it.project);
  inProject('.claude/settings.json', OFF)(it);
  it.installer.project = undefined;
  expect(it.status('claude-code')).toMatchObject({
    summary: 'ready',
    states: { enabled: { value: 'yes' }, trusted: { value: 'unknown' } },
    notices: [{ code: 'disabled-in-project' }],
  });
});

test("what is in the way in another Codex project is a note, and that project's problem", () => {
  const it = installed('codex');
  addProject(it.open(), it.project);
  both(trust, inProject('.codex/config.toml', '[a'))(it);
  expect(it.codes('codex')).toEqual(['file-unparsable']);
  it.installer.project = it.home;
  expect(it.status('codex')).toMatchObject({ summary: 'ready', problems: [], notices: [{ code: 'file-unparsable' }] });
});

test("Codex's step is shown for a project that switches Qiongli on, but is not taken against the user's choice", async () => {
  const it = installing();
  it.change('install', 'codex');
  both(disable, trust, inProject('.codex/config.toml', `${OURS}.enabled = true`))(it);
  expect(it.status('codex').summary).toBe('one-step-left');
  await expect(finishInHost(it.installer, 'codex')).resolves.toBeUndefined();
});

test('active is about this install alone', () => {
  const { open, receipt, status, change } = installed('claude-code');
  recordActivation(open(), 'codex', installIdOf(receipt));
  expect(status('claude-code').states.active.value).toBe('no');
  recordActivation(open(), 'claude-code', installIdOf(receipt));
  expect(status('claude-code')).toMatchObject({ summary: 'active', states: { active: { at: expect.any(String) } } });
  change('repair', 'claude-code');
  expect(status('claude-code').states.active.value).toBe('no');
});

test('an interrupted change is reported, and recovered by the next change but not by a dry run', () => {
  const { open, installer, plan, change, codes } = installed('claude-code');
  writeJournal(open(), plan('repair', 'claude-code').plan, 'rc-cut', new Date().toISOString());
  planHostChange(installer, 'install', 'claude-code', { dryRun: true });
  expect([codes('claude-code'), codes('codex')]).toEqual([['change-interrupted'], []]);
  change('install', 'claude-code');
  expect(codes('claude-code')).toEqual([]);
});

test('a folder in the place of a file is for the user to move', () => {
  const { paths, status } = installed('claude-code');
  fs.rmSync(paths.skill);
  fs.mkdirSync(paths.skill);
  expect(status('claude-code')).toMatchObject({ summary: 'blocked', problems: [{ code: 'not-a-file' }] });
});

test.each(['codex', 'claude-code'])('%s using another data folder is named, and repair moves it', (host) => {
  const { env, root, change, codes, status } = installed(host);
  env.QIONGLI_HOME = path.join(root, 'other');
  expect(codes(host)).toEqual(['data-folder-differs']);
  expect(status(host).states.installed.value).not.toBe('no');
  change('repair', host);
  expect(codes(host)).toEqual(host === 'codex' ? ['codex-cache-stale'] : []);
});

test("a shared runtime's damage comes with each host's own command", () => {
  const { paths, change, status } = installed('codex');
  change('install', 'claude-code');
  fs.rmSync(paths.runtime);
  for (const host of ['codex', 'claude-code'])
    expect(status(host).problems[0]!.fix).toContain(`"qiongli repair ${host}"`);
});

test('a database that cannot be opened is one problem, and hides no other', () => {
  const { data, paths, codes, change } = installed('claude-code');
  fs.rmSync(path.join(data, 'qiongli.db'));
  fs.mkdirSync(path.join(data, 'qiongli.db'));
  fs.rmSync(paths.skill);
  expect(codes('claude-code')).toEqual(['file-missing', 'permission-denied']);
  expect(() => change('repair', 'claude-code')).toThrow(/not allowed/);
});

test('a garbled receipt is a damaged database, which repair rebuilds', async () => {
  const { machine, installer, change, codes } = installed('claude-code');
  withStore(openStore(machine), ({ db }) => db.run('UPDATE receipts SET document = substr(document, 2)'));
  expect((await verifyHosts(installer, { host: 'claude-code' })).hosts[0]!.problems[0]!.code).toBe('store-corrupt');
  change('repair', 'claude-code');
  expect(codes('claude-code')).toEqual([]);
});

test.each(['drafts', 'backups'])(
  'verify says where the %s of a lost database are, and nothing deletes them',
  async (kind) => {
    const { machine, installer, project, data, change } = installed('claude-code');
    const notices = async () => (await verifyHosts(installer, { host: 'claude-code' })).hosts[0]!.notices;
    function loseDatabase() {
      for (const name of ['qiongli.db', 'snapshot.db']) fs.rmSync(path.join(data, name));
      change('repair', 'claude-code');
    }
    loseDatabase();
    expect(await notices()).toEqual([]);
    withStore(openStore(machine), (store) => {
      if (kind === 'drafts') return keepDraft(store, 'run-1', 'mine');
      const planner = new Planner();
      planner.file(path.join(project, 'paper.md'), 'mine');
      return applyPlan(store, planner.plan(purposeFor({ kind: 'project', id: addProject(store, project).id })));
    });
    const kept = snapshot(path.join(data, kind));
    loseDatabase();
    expect(await notices()).toMatchObject([{ code: 'work-unlisted', message: expect.stringContaining(data) }]);
    change('remove', 'claude-code');
    clearRemains(installer, findRemains(installer)!);
    expect(snapshot(path.join(data, kind))).toMatchObject(kept);
  },
);

test('a data folder whose path Claude Code would expand is named', () => {
  const { env, root, change, codes } = installing();
  env.QIONGLI_HOME = path.join(root, '${HOME}');
  change('install', 'claude-code');
  expect(codes('claude-code')).toEqual(['path-expanded']);
});

test('the report says whose home was checked, and is worded in Chinese on request', () => {
  const { installer, home, data, paths } = installed('claude-code');
  fs.rmSync(paths.skill);
  const { checked, hosts } = readHostStatuses(installer, { host: 'claude-code', language: 'zh' });
  expect(checked).toMatchObject({ user: expect.stringMatching(/./), home, data });
  const { states, problems } = hosts[0]!;
  for (const words of [...Object.values(states).map(({ basis }) => basis), problems[0]!.fix]) {
    expect(words).toMatch(/。$/);
  }
});

describe('verify starts the sidecar', () => {
  const answer = (id: string, result: string) => `read _; echo '{"jsonrpc":"2.0","id":"${id}","result":${result}}'`;
  test.each([
    ['exit 3', 'sidecar-failed'],
    ['#!/no/such/loader', 'sidecar-failed'],
    ['#!/dev/null\n', 'sidecar-blocked'],
    ['kill -9 $$', 'sidecar-blocked'],
    ['echo Welcome; read _', 'sidecar-noisy'],
    [`${answer('start', '{}')}; ${answer('tools', '{"tools":[]}')}; read _`, 'sidecar-without-tools'],
  ])('%s', async (script, code) => {
    const { installer, status } = installed('claude-code', script);
    expect(status('claude-code').states.mcpReady.value).toBe('unknown');
    expect((await verifyHosts(installer, { host: 'claude-code' })).hosts[0]).toMatchObject({
      problems: [{ code }],
      states: { installed: { value: 'yes' }, mcpReady: { value: 'no' } },
    });
  });

  test('and gives up on one that hangs', async () => {
    const { machine, installer } = installing(scratch(), 'read _; read _');
    const cause = await probeSidecar(machine, { command: installer.executable, args: [], env: {} }, 200);
    expect(cause?.code).toBe('sidecar-hangs');
  });

  test('but never a command that someone else put in the entry', async () => {
    const { place, installer, paths } = installed('claude-code');
    const other = installing(place, `: > '${place.root}/ran'`).installer.executable;
    rewrite(paths.entry, (json) => json.replace(paths.runtime, other));
    const { hosts } = await verifyHosts(installer, { host: 'claude-code' });
    expect(hosts[0]).toMatchObject({ problems: [{ code: 'file-edited' }], states: { mcpReady: { value: 'unknown' } } });
    expect(fs.existsSync(path.join(place.root, 'ran'))).toBe(false);
  });
});

describe('Finish in Codex', () => {
  test('offers the link where no codex can be run', async () => {
    const { installer, change, status } = installing();
    change('install', 'codex');
    expect(status('codex').finish).toEqual({
      command: 'codex plugin add qiongli@qiongli-desktop',
      canRun: false,
      link: 'codex://plugins/install/qiongli?marketplace=qiongli-desktop',
    });
    await expect(finishInHost(installer, 'codex')).rejects.toMatchObject({ code: 'finish-unavailable' });
  });

  test('reports a failure without what the program printed', async () => {
    const { env, root, installer, change } = installing();
    change('install', 'codex');
    env.PATH = writeFiles(path.join(root, 'bin'), { codex: '#!/bin/sh\necho CANARY >&2; exit $#\n' });
    fs.chmodSync(path.join(env.PATH, 'codex'), 0o755);
    await expect(finishInHost(installer, 'codex')).rejects.toMatchObject({
      message: '"codex plugin add qiongli@qiongli-desktop" failed (3).',
    });
  });
});
