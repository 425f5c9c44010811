import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { qiongli } from '../rig/executable.ts';
import { scratch, snapshot, writeFiles } from '../rig/scratch.ts';
import { approving, sidecar } from '../rig/sidecar.ts';
import { inTerminal } from '../rig/terminal.ts';
import { fixtureFiles, fixtureWorkflow } from '../rig/workflow.ts';

async function appliedTask() {
  const place = scratch();
  writeFiles(place.project, fixtureFiles);
  const before = snapshot(place.project);
  const model = await sidecar(place, { onForm: approving });
  await fixtureWorkflow(model);
  const listed = await qiongli(place, ['receipts', '--json']);
  const taskState = async () => (await model.call('status')).runs[0].tasks[0].state;
  return { place, before, listed, id: listed.json.receipts[0].id as string, taskState };
}

test('an artifact is undone and brought back, and its task follows', async () => {
  const { place, before, listed, id, taskState } = await appliedTask();
  const after = snapshot(place.project);
  expect(listed.stdout).toContain('framing/research_question.md');
  expect(listed.stdout).not.toMatch(/论文|sleep/i);
  expect((await qiongli(place, ['undo', id, '--dry-run'])).stdout).toContain('-Does sleep after study');
  expect((await qiongli(place, ['undo', id, '--json'])).json.error.code).toBe('confirmation-required');
  expect(snapshot(place.project)).toEqual(after);

  const [undo] = (await qiongli(place, ['undo', id, '--yes', '--json'])).json.receipts;
  expect([snapshot(place.project), await taskState()]).toEqual([before, 'awaiting-approval']);
  expect((await inTerminal(place, ['undo', undo.id], () => 'y')).code).toBe(0);
  expect([snapshot(place.project), await taskState()]).toEqual([after, 'applied']);
});

test('an edit made while the question is open is not lost', async () => {
  const { place, id } = await appliedTask();
  const file = path.join(place.project, 'framing/research_question.md');
  const { code, shown } = await inTerminal(place, ['undo', id], () => (fs.writeFileSync(file, 'mine'), 'y'));
  expect([code, fs.readFileSync(file, 'utf8')]).toEqual([1, 'mine']);
  expect(shown).toContain('undo-conflict');
});

test("a project's backups go only on request, and its files stay", async () => {
  const { place, id } = await appliedTask();
  const files = snapshot(place.project);
  const backups = () => fs.readdirSync(path.join(place.data, 'backups'));
  expect((await qiongli(place, ['delete-backups', '.'])).code).toBe(1);
  expect(backups()).toEqual([id]);
  expect((await qiongli(place, ['delete-backups', '.', '--yes'])).code).toBe(0);
  expect([backups(), snapshot(place.project)]).toEqual([[], files]);
  expect((await qiongli(place, ['receipts', id])).stdout).toContain('no longer kept');
});

test("an install is undone around the host's later edit", async () => {
  const place = scratch();
  const config = path.join(
    writeFiles(path.join(place.home, '.codex'), { 'config.toml': 'model = "x"\n' }),
    'config.toml',
  );
  const [{ id }] = (await qiongli(place, ['install', 'codex', '--yes', '--json'])).json.receipts;
  fs.writeFileSync(config, `later = 1\n${fs.readFileSync(config, 'utf8')}`);
  expect((await qiongli(place, ['undo', id, '--yes'])).code).toBe(0);
  expect(fs.readFileSync(config, 'utf8')).toBe('later = 1\nmodel = "x"\n');
  expect((await qiongli(place, ['status', 'codex', '--json'])).json.hosts[0].states.installed.value).toBe('no');
});

test('an edit that repair set aside can be found again', async () => {
  const place = scratch();
  await qiongli(place, ['install', 'claude-code', '--yes']);
  writeFiles(place.home, { '.claude/skills/qiongli/agents/worker.md': 'my edit' });
  const [{ id }] = (await qiongli(place, ['repair', 'claude-code', '--yes', '--json'])).json.receipts;
  const copy = /worker\.md: (.*)/.exec((await qiongli(place, ['receipts', id])).stdout)![1]!;
  expect(fs.readFileSync(copy, 'utf8')).toBe('my edit');
});

test('a removal is not undone once its runtime is gone', async () => {
  const place = scratch();
  await qiongli(place, ['install', 'claude-code', '--yes']);
  const [{ id }] = (await qiongli(place, ['remove', 'claude-code', '--yes', '--json'])).json.receipts;
  fs.rmSync(path.join(place.data, 'runtime'), { recursive: true });
  expect((await qiongli(place, ['undo', id, '--yes', '--json'])).json.error.code).toBe('undo-runtime-gone');
});
