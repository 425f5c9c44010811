import path from 'node:path';
import { expect, test } from 'vitest';
import { scratch, writeFiles } from '../../e2e/rig/scratch.ts';
import type { Machine } from '../../src-core/machine.ts';
import { claudeCode } from './claude-code.ts';
import { checkPolicy, locatePolicies } from './claude-settings.ts';
import { readCodexConfig } from './codex-config.ts';
import { codex } from './codex.ts';

const now = () => new Date();
const windows: Machine = { home: "C:\\Users\\O'Neil", platform: 'win32', env: {}, now };
const mac: Machine = { home: '/Users/a', platform: 'darwin', env: { CODEX_HOME: '/Volumes/x/codex/' }, now };

test('host folders on Windows and macOS', () => {
  expect([codex.folder(windows), claudeCode.folder(windows), locatePolicies(windows)]).toEqual([
    "C:\\Users\\O'Neil\\.codex",
    "C:\\Users\\O'Neil\\.claude",
    'C:\\Program Files\\ClaudeCode',
  ]);
  expect([codex.folder(mac), claudeCode.folder(mac)]).toEqual(['/Volumes/x/codex', '/Users/a/.claude']);
});

const WSL = '[desktop]\nrunCodexInWindowsSubsystemForLinux = true';

test.each([
  [windows, { 'config.toml': WSL }, ['codex-runs-in-wsl']],
  [mac, { 'config.toml': WSL }, []],
  [windows, { 'managed_config.toml': 'features.plugins = false' }, ['policy-blocks-plugin']],
  [windows, { 'managed_config.toml': 'model = "x"' }, []],
])('Codex on $platform with %j', (machine, files, codes) => {
  const folder = writeFiles(scratch().home, files);
  const { conditions } = readCodexConfig({ machine, folder, projects: [], server: { command: '', args: [], env: {} } });
  expect(conditions.map(({ cause }) => cause.code)).toEqual(codes);
});

test('Codex for Windows trusts a folder that it stored in lower case', () => {
  const { home, root } = scratch();
  const projects = [path.join(root, 'My Paper')];
  const folder = writeFiles(home, {
    'config.toml': `[projects.'${projects[0]!.toLowerCase()}']\ntrust_level = "trusted"`,
  });
  const trustedOn = (machine) =>
    readCodexConfig({ machine, folder, projects, server: { command: '', args: [], env: {} } }).trusted;
  expect([trustedOn(windows), trustedOn(mac)]).toEqual([projects, []]);
});

const skills = { source: 'skills-dir' };
const server = { serverName: 'plugin:qiongli:qiongli' };

test.each<[object | string, string | undefined, Record<string, object>?]>([
  [{}, undefined],
  [{ enabledPlugins: { 'qiongli@skills-dir': true } }, 'policy-blocks-plugin'],
  [{ strictKnownMarketplaces: [] }, 'policy-blocks-plugin'],
  [{ allowedMarketplaces: [{ source: 'github' }] }, 'policy-blocks-plugin'],
  [{ strictKnownMarketplaces: [skills] }, undefined],
  [{ strictKnownMarketplaces: [] }, undefined, { 'managed-settings.d/1.json': { strictKnownMarketplaces: [skills] } }],
  [{}, 'policy-blocks-plugin', { 'managed-settings.d/1.json': { blockedMarketplaces: [skills] } }],
  [{ strictPluginOnlyCustomization: true }, 'policy-blocks-plugin'],
  [{ allowedMcpServers: [] }, 'policy-blocks-server'],
  [{ allowedMcpServers: [server] }, undefined],
  [{ deniedMcpServers: [server] }, 'policy-blocks-server'],
  [{}, 'policy-blocks-server', { 'managed-mcp.json': { mcpServers: {} } }],
  [{ allowManagedPermissionRulesOnly: true }, 'policy-sets-permissions'],
  [{ disableSideloadFlags: true }, undefined],
  ['{"a":', 'policy-unreadable'],
])("Claude Code's managed policy %j gives %s", (settings, code, others = {}) => {
  const files = Object.entries({ 'managed-settings.json': settings, ...others }).map(([name, content]) => [
    name,
    typeof content === 'string' ? content : JSON.stringify(content),
  ]);
  const folder = writeFiles(path.join(scratch().root, 'policy'), Object.fromEntries(files));
  expect(checkPolicy(folder).map(({ cause }) => cause.code)).toEqual(code ? [code] : []);
});
