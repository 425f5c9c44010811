// What the user wrote in Qiongli's files in a host, or in Codex's copy of them, is never deleted unseen.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { qiongli } from '../rig/executable.ts';
import { hostPath } from '../rig/hosts.ts';
import { installedPaths, installing, rewrite } from '../rig/installer.ts';
import { type Scratch, scratch, writeFiles } from '../rig/scratch.ts';
import { findKeptEdits } from '../../src-main/install/retention.ts';

const EDITED = 'skills/peer-review/SKILL.md';
const ADDED = 'skills/mine/SKILL.md';
const run = (place: Scratch, line: string) => qiongli(place, line.split(' '), { PATH: hostPath(place) });
const statusOfCodex = async (place: Scratch) => (await run(place, 'status codex --json')).json.hosts[0];
const isInBackup = (place: Scratch, words: string) =>
  fs.globSync(path.join(place.data, 'backups/*/*')).some((file) => fs.readFileSync(file).includes(words));

async function installedInCodex() {
  const place = scratch();
  writeFiles(place.home, { '.codex/config.toml': '# mine\n' });
  expect((await run(place, 'install codex --yes --activate')).code).toBe(0);
  return { place, ...installedPaths(place, 'codex') };
}

test("repair shows and keeps a skill edited in Codex's copy, and one added there", async () => {
  const { place, cache } = await installedInCodex();
  writeFiles(cache, { [ADDED]: 'My own skill.\n' });
  expect(await statusOfCodex(place)).toMatchObject({ problems: [], notices: [{ code: 'copy-edited' }] });
  fs.appendFileSync(path.join(cache, EDITED), 'My own line.\n');

  const preview = await run(place, 'repair codex --activate');
  for (const shown of [path.join(cache, EDITED), '-My own line.', path.join(cache, ADDED), '-My own skill.'])
    expect(preview.stdout).toContain(shown);
  const { code, json } = await run(place, 'repair codex --activate --yes --json');
  expect([code, json.hosts[0].problems, json.hosts[0].notices]).toEqual([0, [], []]);
  expect(fs.existsSync(cache)).toBe(false);
  const { stdout } = await run(place, `receipts ${json.receipts[0].id}`);
  expect(stdout).toMatch(/-My own skill\..*-My own line\./s);
});

test('Finish in Codex is withheld while it would delete an edit made after the repair', async () => {
  const { place, cache } = await installedInCodex();
  await run(place, 'repair codex --yes');
  expect((await statusOfCodex(place)).summary).toBe('one-step-left');
  writeFiles(cache, { [ADDED]: 'My own skill.\n' });
  const status = await statusOfCodex(place);
  expect([status.summary, status.finish, status.problems[0].code]).toEqual(['needs-repair', undefined, 'copy-edited']);
  await run(place, 'install codex --yes --activate');
  expect(fs.existsSync(path.join(cache, ADDED))).toBe(true);

  expect((await run(place, 'repair codex --yes --activate --json')).json.hosts[0].problems).toEqual([]);
  expect(isInBackup(place, 'My own skill.')).toBe(true);
});

test('an edit that Codex copied from the install is kept once, and one repair is enough', async () => {
  const { place, cache, skill } = await installedInCodex();
  for (const file of [skill, path.join(cache, EDITED)]) fs.appendFileSync(file, 'My own line.\n');
  expect((await run(place, 'repair codex --yes --activate --json')).json.hosts[0].problems).toEqual([]);
  const { edits } = (await run(place, 'delete-edits --dry-run --json')).json;
  expect(edits.map((edit: any) => edit.path)).toEqual([skill]);
});

test('Clear names and spares an edit from an earlier repair, which only delete-edits deletes', async () => {
  const place = scratch();
  await run(place, 'install claude-code --yes');
  const { skill } = installedPaths(place, 'claude-code');
  fs.appendFileSync(skill, 'My own line.\n');
  await run(place, 'repair claude-code --yes');
  const { stdout } = await run(place, 'remove claude-code --yes --clear');
  expect(stdout).toContain(skill);
  expect(fs.readdirSync(path.join(place.data, 'backups'))).toHaveLength(1);

  expect(await run(place, 'delete-edits')).toMatchObject({ code: 1, stdout: expect.stringContaining(skill) });
  expect(isInBackup(place, 'My own line.')).toBe(true);
  expect((await run(place, 'delete-edits --yes')).code).toBe(0);
  expect(fs.readdirSync(path.join(place.data, 'backups'))).toEqual([]);
});

test("in a host's own settings, only a change to Qiongli's entries is an edit", () => {
  const { place, home, installer, change } = installing();
  writeFiles(home, { '.codex/config.toml': '# mine\n' });
  change('install', 'codex');
  const { config } = installedPaths(place, 'codex');
  fs.appendFileSync(config, '\n[other]\nkey = 1\n');
  change('remove', 'codex');
  change('install', 'codex');
  expect(findKeptEdits(installer)).toEqual([]);
  rewrite(config, (toml) => toml.replace('enabled = true', 'enabled = true\nnote = "why I keep this"'));
  change('remove', 'codex');
  expect(findKeptEdits(installer)).toMatchObject([{ path: config }]);
});
