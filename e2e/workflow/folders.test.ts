// A project as the researcher keeps it: moved, linked, opened in a spreadsheet, and edited at any time.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { parseCsv } from '../../src-core/changes/formats/csv.ts';
import { Planner } from '../../src-core/changes/plan.ts';
import { writeBackups } from '../../src-core/changes/backups.ts';
import { writeJournal } from '../../src-core/changes/receipts.ts';
import { qiongli } from '../rig/executable.ts';
import { purposeFor } from '../rig/purposes.ts';
import { writeFiles } from '../rig/scratch.ts';
import { approving, sidecar } from '../rig/sidecar.ts';
import { handoffOf, startedRun, submissionFor, work } from '../rig/workflow.ts';

const QUESTION = 'framing/research_question.md';
const LEDGER = 'evidence/claim-evidence-ledger.csv';

test('a moved project says so, and its run goes on once the new place is known', async () => {
  const { place, model, runId, started } = await startedRun();
  await work(model, runId);
  const elsewhere = await sidecar(place, { cwd: writeFiles(path.join(place.root, 'other'), {}) });
  expect(await elsewhere.refusal('next', { runId })).toMatchObject({ code: 'run-elsewhere' });

  const moved = path.join(place.root, 'moved');
  fs.renameSync(place.project, moved);
  const after = { ...place, project: moved };
  const there = await sidecar(after, { onForm: approving });
  expect(await there.refusal('next', { runId })).toMatchObject({ code: 'project-missing' });
  await there.call('start', { tasks: ['A2'], mode: 'solo' });
  await qiongli(after, ['project', 'forget', moved, '--yes']);
  expect(await qiongli(after, ['project', 'move', started.projectId, moved])).toMatchObject({ code: 0 });
  await there.call('apply', { runId, taskId: 'A1' });
  expect(fs.readFileSync(path.join(moved, QUESTION), 'utf8')).toBe('Draft 1 of A1.\n');
});

test('an output that is a link stays one, and what was written through it counts as generated', async () => {
  const { place, model, runId, read } = await startedRun(
    { tasks: ['A1', 'A2'] },
    { 'docs/q.md': '' },
    { onForm: approving },
  );
  fs.symlinkSync(
    '../docs/q.md',
    path.join(writeFiles(path.join(place.project, 'framing'), {}), 'research_question.md'),
  );
  const quote = 'A sentence that only a model wrote.';
  await work(model, runId, { files: [{ path: QUESTION, content: quote }] });
  await model.call('apply', { runId, taskId: 'A1' });
  expect([read('docs/q.md'), fs.readlinkSync(path.join(place.project, QUESTION))]).toEqual([quote, '../docs/q.md']);

  const { handoffSha256 } = await handoffOf(model, runId);
  const { evidenceId } = await model.call('read', { handoffSha256, path: QUESTION });
  await work(model, runId, { claims: [{ text: 'Second-hand.', evidenceId, quote }] });
  expect((await qiongli(place, ['draft', runId, 'A2', '--json'])).json.draft.claims).toMatchObject([
    { basis: 'generated' },
  ]);
});

test('whole content needs all of the file read as it now is, not only its first page', async () => {
  const long = 'A line of the researcher’s own.\n'.repeat(500);
  const { place, model, runId } = await startedRun({}, { [QUESTION]: long });
  const readOn = async (offset) =>
    model.call('read', { handoffSha256: (await handoffOf(model, runId)).handoffSha256, path: QUESTION, offset });
  const { offset } = (await readOn(0)).next;
  await readOn(offset);
  writeFiles(place.project, { [QUESTION]: `${long}A new last line.\n` });

  const submission = await submissionFor(model, await handoffOf(model, runId));
  expect(await model.refusal('submit', submission)).toMatchObject({
    code: 'output-unread',
    message: expect.stringContaining(`offset ${offset}`),
  });
  await readOn(offset);
  await model.call('submit', submission);
});

test('a write that a crash cut short is not taken for the researcher’s edit', async () => {
  const { place, model, runId, started, read } = await startedRun({}, { [QUESTION]: 'Mine.\n' }, { onForm: approving });
  await work(model, runId);
  const store = place.open();
  const planner = new Planner();
  planner.file(path.join(place.project, QUESTION), 'Draft 1 of A1.\n');
  const plan = planner.plan(purposeFor({ kind: 'project', id: started.projectId }));
  writeBackups(store, plan, writeJournal(store, plan, 'rc-cut', new Date().toISOString()));
  writeFiles(place.project, { [QUESTION]: 'Draft 1 of A1.\n' });

  expect((await model.call('next', { runId })).waitingFor).toMatchObject([{ state: 'awaiting-approval' }]);
  expect(await model.call('apply', { runId, taskId: 'A1' })).toMatchObject({ state: 'applied' });
  expect(parseCsv(read(LEDGER), '').rows).toHaveLength(1);
});

test('a ledger that cannot take the rows is named before anyone is asked, and the draft is kept', async () => {
  const forms = [];
  const { place, model, runId, states } = await startedRun({}, {}, { onForm: (form) => forms.push(form) });
  await work(model, runId);
  for (const [code, ledger] of [
    ['not-utf8', Buffer.from('claim_id,claim_text\nC1,café\n', 'latin1')],
    ['file-unparsable', 'claim_id,claim_text\n'],
  ]) {
    writeFiles(place.project, { [LEDGER]: ledger });
    const error = await model.refusal('apply', { runId, taskId: 'A1' });
    expect(error).toMatchObject({ code, message: expect.stringMatching(`^${LEDGER}`) });
  }
  expect([forms, await states()]).toEqual([[], { A1: 'awaiting-approval' }]);
});
