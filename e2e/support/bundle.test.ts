import fs from 'node:fs';
import path from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { qiongli } from '../rig/executable.ts';
import { scratch, writeFiles, type Scratch } from '../rig/scratch.ts';
import { approving, sidecar } from '../rig/sidecar.ts';
import { inTerminal } from '../rig/terminal.ts';
import { fixtureFiles, fixtureWorkflow } from '../rig/workflow.ts';
import { writeEarlierVersions } from './earlier-versions.ts';

const OUT = ['support-bundle', '--out', 'support.zip'];

function unzipped(place: Scratch) {
  const entries = Object.entries(unzipSync(fs.readFileSync(path.join(place.project, 'support.zip'))));
  return Object.fromEntries(entries.map(([name, bytes]) => [name, strFromU8(bytes)]));
}

test('holds what was shown: states, problems, receipts and the log, and nothing private', async () => {
  const place = scratch();
  Object.assign(place.env, { OPENAI_API_KEY: 'CANARY-environment', USER: 'CANARY-user' });
  writeEarlierVersions(place.home);
  writeFiles(place.project, fixtureFiles);
  await qiongli(place, ['install', 'codex', 'claude-code', '--yes']);
  await fixtureWorkflow(await sidecar(place, { onForm: approving }));
  writeFiles(place.home, { '.claude/settings.json': '{\n"CANARY-key": CANARY-value}' });
  const logged = fs.readFileSync(path.join(place.data, 'logs/qiongli.log'), 'utf8');
  fs.appendFileSync(path.join(place.data, 'logs/qiongli.log'), 'CANARY from another program\n');

  const { code, stdout } = await qiongli(place, OUT);
  const files = unzipped(place);
  expect(code).toBe(0);
  for (const text of Object.values(files)) expect(stdout).toContain(text);
  const claude = JSON.parse(files['hosts.json']!).hosts.find(({ id }: any) => id === 'claude-code');
  expect(claude.states.installed).toBe('yes');
  expect(claude.problems).toContainEqual(
    expect.objectContaining({ code: 'file-unparsable', file: 'settings.json', at: 'line 2, column 15' }),
  );
  expect(files['receipts.jsonl']).toMatch(/"action":"apply".*\n.*"action":"install"/);
  expect(files['log.jsonl']).toContain('change-applied');
  expect(files['earlier-versions.json']).toContain('referenced');
  const everything = [logged, ...Object.values(files)].join();
  expect(everything).not.toMatch(/CANARY|qsr1_|sleep|research_question|论文/i);
  expect(everything).not.toContain(path.basename(place.root));
});

test('works with a corrupt database, and says so', async () => {
  const place = scratch();
  await qiongli(place, ['install', 'claude-code', '--yes']);
  for (const suffix of ['-wal', '-shm']) fs.rmSync(path.join(place.data, `qiongli.db${suffix}`), { force: true });
  writeFiles(place.data, { 'qiongli.db': 'garbage'.repeat(999) });
  expect((await qiongli(place, [...OUT, '--json'])).code).toBe(0);
  expect(unzipped(place)).toMatchObject({
    'receipts.jsonl': '{"error":"store-corrupt"}\n',
    'hosts.json': expect.stringContaining('store-corrupt'),
    'log.jsonl': expect.stringContaining('change-applied'),
  });
});

test('is saved only after a yes, and replaces a file only when told to', async () => {
  const place = scratch();
  const declined = await inTerminal(place, OUT, () => 'n');
  expect(declined.shown).toMatch(/--- about\.json[^]*Save this as/);
  await qiongli(place, [...OUT, '--dry-run']);
  expect([fs.readdirSync(place.project), fs.existsSync(place.data)]).toEqual([[], false]);

  writeFiles(place.project, { 'support.zip': 'mine' });
  expect((await qiongli(place, [...OUT, '--yes', '--json'])).json.error.code).toBe('bundle-exists');
  expect(fs.readFileSync(path.join(place.project, 'support.zip'), 'utf8')).toBe('mine');
  await qiongli(place, [...OUT, '--replace']);
  expect(unzipped(place)).toHaveProperty(['about.json']);
  const misplaced = await qiongli(place, ['support-bundle', '--out', 'nowhere/support.zip', '--json']);
  expect(misplaced.json.error.code).toBe('bundle-place-invalid');
});
