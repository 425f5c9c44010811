// Folders move, and nothing that Qiongli keeps about them is left behind.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { executable, qiongli } from '../rig/executable.ts';
import { releasedExecutable } from '../rig/release.ts';
import { scratch, writeFiles, type Scratch } from '../rig/scratch.ts';
import { approving, sidecar } from '../rig/sidecar.ts';
import { FINDING, fixtureFiles, handoffOf, startedRun, submissionFor, work } from '../rig/workflow.ts';

const QUESTION = 'framing/research_question.md';

function moveProject(place: Scratch) {
  const project = path.join(place.root, 'moved');
  fs.renameSync(place.project, project);
  return { ...place, project };
}

async function approve(model, runId, taskId, more = {}) {
  await work(model, runId, more, taskId);
  return (await model.call('apply', { runId, taskId })).receiptId;
}

const listProjects = async (place) => (await qiongli(place, ['project', 'list', '--json'])).json.projects;

test.each([
  ['this', () => executable],
  ['the released', releasedExecutable],
])('a moved project is joined with the double that %s sidecar began', async (_name, findProgram) => {
  const { place, model, runId, started } = await startedRun({ tasks: ['A1', 'A2'] }, {}, { onForm: approving });
  const first = await approve(model, runId, 'A1');
  const earlier = await submissionFor(model, await handoffOf(model, runId));
  const after = moveProject(place);
  const there = await sidecar(after, { onForm: approving, command: [findProgram()] });
  const double = await there.call('start', { tasks: ['A3', 'A5'], mode: 'solo', brief: 'A "naïve" 想法\n' });
  const second = await approve(there, double.runId, 'A3');
  const zotero = writeFiles(path.join(place.root, 'Zotero'), {});
  await qiongli(after, ['project', 'add', '--source', zotero]);
  const voided = await submissionFor(there, await handoffOf(there, double.runId));

  expect(await qiongli(after, ['project', 'move', place.project, after.project])).toMatchObject({ code: 0 });
  expect(await listProjects(after)).toMatchObject([
    { id: started.projectId, root: after.project, sourceFolders: [{ name: 'Zotero', root: zotero }] },
  ]);
  const { db } = place.open();
  const tables = db.all<{ name: string }>("SELECT name FROM sqlite_schema WHERE type = 'table'");
  expect(
    tables.filter(({ name }) => JSON.stringify(db.all(`SELECT * FROM ${name}`)).includes(double.projectId)),
  ).toEqual([]);
  expect(db.all('SELECT task_id FROM applied_tasks')).toHaveLength(2);

  expect((await there.refusal('submit', voided)).code).toBe('handoff-unknown');
  expect(await work(there, double.runId)).toBe('awaiting-approval');
  const current = await sidecar(after);
  expect(await current.call('submit', earlier)).toMatchObject({ state: 'awaiting-approval' });
  expect((await current.call('status')).runs).toHaveLength(2);
  for (const receipt of [second, first])
    expect(await qiongli(after, ['undo', receipt, '--yes'])).toMatchObject({ code: 0 });
  expect(fs.readdirSync(after.project)).toEqual(['sources']);
});

test('two projects that both have their files are not joined', async () => {
  const { place, started } = await startedRun();
  const other = writeFiles(path.join(place.root, 'other'), fixtureFiles);
  await qiongli(place, ['project', 'add', other]);
  const { json } = await qiongli(place, ['project', 'move', started.projectId, other, '--json']);
  expect(json.error.code).toBe('project-exists');
  expect(await listProjects(place)).toHaveLength(2);
});

test.each([false, true])(
  'after a move, Forget and adding again, a change can be undone (edited: %s)',
  async (isEdited) => {
    const { place, model, runId, started } = await startedRun({}, {}, { onForm: approving });
    const receipt = await approve(model, runId, 'A1');
    const after = moveProject(place);
    await qiongli(after, ['project', 'forget', started.projectId, '--yes']);
    if (isEdited) fs.appendFileSync(path.join(after.project, 'evidence/claim-evidence-ledger.csv'), 'mine,A row\r\n');
    await qiongli(after, ['project', 'add']);
    const undo = () => qiongli(after, ['undo', receipt, '--yes', '--json']);
    if (isEdited) {
      const [, from] = /qiongli project move "(.+)" <new folder>/.exec((await undo()).json.error.fix)!;
      expect(await qiongli(after, ['project', 'move', from, after.project])).toMatchObject({ code: 0 });
    }
    expect(await undo()).toMatchObject({ code: 0 });
    expect(fs.existsSync(path.join(after.project, QUESTION))).toBe(false);
    expect(await listProjects(after)).toMatchObject([{ root: after.project }]);
  },
);

/** A project whose ledger quotes a file in the source folder `@storage`, which then moves. */
async function movedSources() {
  const place = scratch();
  const storage = writeFiles(path.join(place.root, 'storage'), { 'K1/study.md': FINDING });
  await qiongli(place, ['project', 'add', '--source', storage]);
  const model = await sidecar(place, { onForm: approving });
  async function quote(taskId, file) {
    const { runId, handoffs } = await model.call('start', { tasks: [taskId], mode: 'solo' });
    const { handoffSha256, role, outputs } = handoffs[0];
    const { evidenceId } = await model.call('read', { handoffSha256, path: file });
    const claims = [{ text: 'Sleep helps.', evidenceId, quote: FINDING }];
    const files = [{ path: outputs[0], content: 'Sleep helps.\n' }];
    await model.call('submit', { handoffSha256, role, summary: 'Drafted.', claims, files });
    await model.call('apply', { runId, taskId });
  }
  await quote('A1', '@storage/K1/study.md');
  const moved = path.join(writeFiles(path.join(place.root, 'disk'), {}), 'storage');
  fs.renameSync(storage, moved);
  const check = async () => (await qiongli(place, ['check', '--json'])).json.findings.map(({ code }) => code);
  const project = async (...args) => (await qiongli(place, ['project', ...args, '--json'])).json;
  expect(await check()).toEqual(['quote-source-unreadable']);
  return { place, moved, quote, check, project };
}

test('a source folder that is granted again keeps its name, and an unrelated one does not take it', async () => {
  const { place, moved, check, project } = await movedSources();
  const unrelated = writeFiles(path.join(place.root, 'other/storage'), { 'notes.md': '' });
  await project('grant', '.', unrelated);
  expect((await project('grant', '.', moved)).project.sourceFolders).toEqual([
    { name: 'storage-2', root: unrelated },
    { name: 'storage', root: moved },
  ]);
  expect(await check()).toEqual([]);
});

test('quotes under both names of a source folder hold once its new place is given', async () => {
  const { place, moved, quote, check, project } = await movedSources();
  await qiongli(place, ['project', 'grant', '.', moved], {}, releasedExecutable());
  await quote('A2', '@storage-2/K1/study.md');
  expect((await project('move-source', '.', '@nothing', moved)).error.code).toBe('source-folder-unknown');
  expect((await project('move-source', '.', '@storage', moved)).project.sourceFolders).toEqual([
    { name: 'storage', root: moved, aliases: ['storage-2'] },
  ]);
  expect(await check()).toEqual([]);
});
