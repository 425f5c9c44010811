import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { expectNoModelClient } from '../rig/artifact.ts';
import { qiongli } from '../rig/executable.ts';
import { scratch, snapshot, writeFiles } from '../rig/scratch.ts';
import { sidecar } from '../rig/sidecar.ts';

const mcpb = path.join(import.meta.dirname, '../../node_modules/.bin/mcpb');

test('install adds one key whose server offers the skills as prompts, and remove restores the bytes', async () => {
  const place = scratch();
  const config = '.config/Claude/claude_desktop_config.json';
  writeFiles(place.home, { [config]: '{\n  "mcpServers": {\n    "other": { "command": "other" }\n  }\n}\n' });
  const before = snapshot(place.home);
  expect((await qiongli(place, ['install', 'claude-desktop', '--yes'])).code).toBe(0);
  const verify = async () => (await qiongli(place, ['verify', 'claude-desktop', '--json'])).json.hosts[0];
  expect(await verify()).toMatchObject({
    qualifiedWith: null,
    problems: [],
    states: { installed: { value: 'yes' }, mcpReady: { value: 'yes' }, active: { value: 'no' } },
  });

  const { command, env } = JSON.parse(fs.readFileSync(path.join(place.home, config), 'utf8')).mcpServers.qiongli;
  const { client } = await sidecar(place, { command: [command], env, cwd: '/' });
  expect((await client.listPrompts()).prompts.map(({ name }) => name)).toContain('literature-review');
  expect(JSON.stringify(await client.getPrompt({ name: 'literature-review' }))).toContain('submit');
  expect((await verify()).states.active.value).toBe('yes');

  expect((await qiongli(place, ['remove', 'claude-desktop', '--yes'])).code).toBe(0);
  expect(snapshot(place.home)).toEqual(before);
});

test('the preview says to quit Claude Desktop, and the status says when its Code tab has Qiongli twice', async () => {
  const place = scratch();
  expect((await qiongli(place, ['install', 'claude-desktop', '--dry-run'])).stdout).toContain('Quit it first');
  async function noticesAfterInstalling(host) {
    await qiongli(place, ['install', host, '--yes']);
    return (await qiongli(place, ['status', 'claude-desktop', '--json'])).json.hosts[0].notices.map(({ code }) => code);
  }
  expect(await noticesAfterInstalling('claude-desktop')).toEqual([]);
  expect(await noticesAfterInstalling('claude-code')).toEqual(['desktop-lists-twice']);
});

test("someone else's server named qiongli is refused", async () => {
  const place = scratch();
  writeFiles(place.home, { '.config/Claude/claude_desktop_config.json': '{"mcpServers":{"qiongli":{"command":"x"}}}' });
  const before = snapshot(place.home);
  const { code, json } = await qiongli(place, ['install', 'claude-desktop', '--yes', '--json']);
  expect([code, json.error.message]).toEqual([1, expect.stringContaining('claude_desktop_config.json')]);
  expect(snapshot(place.home)).toEqual(before);
});

test("the extension passes Anthropic's validator, and its command serves the tools", async () => {
  const place = scratch();
  const file = path.join(place.project, 'qiongli.mcpb');
  const folder = path.join(place.root, 'unpacked');
  fs.writeFileSync(file, 'mine');
  expect((await qiongli(place, ['export', 'mcpb', '--out', file, '--json'])).json.error.code).toBe('bundle-exists');
  expect(fs.readFileSync(file, 'utf8')).toBe('mine');
  expect((await qiongli(place, ['export', 'mcpb', '--out', file, '--replace'])).code).toBe(0);

  const run = (...args: string[]) => execFileSync(process.execPath, [mcpb, ...args], { env: place.env }).toString();
  run('unpack', file, folder);
  expectNoModelClient(folder);
  expect(run('validate', path.join(folder, 'manifest.json'))).toContain('passes');
  const { command, env } = JSON.parse(fs.readFileSync(path.join(folder, 'manifest.json'), 'utf8')).server.mcp_config;
  const { call, client } = await sidecar(place, { command: [command.replace('${__dirname}', folder)], env });
  expect(await call('status')).toHaveProperty('version');
  expect((await client.listPrompts()).prompts).not.toHaveLength(0);
});
