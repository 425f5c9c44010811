import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { parseCsv } from '../../src-core/changes/formats/csv.ts';
import { changeSettings } from '../../src-core/store/settings.ts';
import { executable, qiongli } from '../rig/executable.ts';
import { snapshot, writeFiles } from '../rig/scratch.ts';
import { approving, sidecar } from '../rig/sidecar.ts';
import { inTerminal } from '../rig/terminal.ts';
import { FINDING, groundedClaim, handoffOf, startedRun, submissionFor, work } from '../rig/workflow.ts';

const QUESTION = 'framing/research_question.md';
const LEDGER = 'evidence/claim-evidence-ledger.csv';

async function awaitingApproval(files = {}, options = {}, more = {}) {
  const run = await startedRun({}, files, options);
  expect(await work(run.model, run.runId, more)).toBe('awaiting-approval');
  return { ...run, task: { runId: run.runId, taskId: 'A1' } };
}

test('the form lists the files and cautions, and accepting it writes them with a receipt', async () => {
  const forms = [];
  const onForm = (form) => (forms.push(form), approving());
  const { place, model, task, read } = await awaitingApproval({}, { onForm }, { gaps: ['No source covers naps.'] });
  const { state, receiptId } = await model.call('apply', task);
  expect(state).toBe('applied');
  expect(forms[0].requestedSchema.required).toEqual(['approve']);
  for (const part of [`Create ${QUESTION} (+1 −0 lines)`, LEDGER, 'No reviewer', 'No source covers naps.'])
    expect(forms[0].message).toContain(part);
  expect(read(QUESTION)).toBe('Draft 1 of A1.\n');
  expect(parseCsv(read(LEDGER), '').rows).toMatchObject([
    {
      cells: {
        source_location: `sources/sleep study.md: "${FINDING}"`,
        artifact_path: QUESTION,
        status: 'needs_review',
      },
    },
  ]);
  expect((await qiongli(place, ['receipts', '--json'])).json.receipts).toMatchObject([
    { id: receiptId, facts: { channel: 'elicitation' } },
  ]);

  expect(await model.call('apply', task)).toEqual({ state: 'applied' });
  expect(forms).toHaveLength(1);
});

test('a Chinese run is asked about in Chinese, with what a passing reviewer still found', async () => {
  const forms = [];
  const onForm = (form) => (forms.push(form), { action: 'decline' });
  const { place, model, runId } = await startedRun({ mode: 'duo', language: '简体中文' }, {}, { onForm });
  await work(model, runId);
  await work(model, runId, { findings: ['范围偏宽。'], conflicts: ['两项研究不一致。'] });
  await model.call('apply', { runId, taskId: 'A1' });
  for (const part of ['A1 (研究问题)', `新建 ${QUESTION}`, '评审意见：范围偏宽。', '两项研究不一致。'])
    expect(forms[0].message).toContain(part);
  changeSettings(place.open(), { language: 'en' });
  await model.call('apply', { runId, taskId: 'A1' });
  expect(forms[1].message).toContain(`Create ${QUESTION}`);
});

test('what a model invented in one task does not vouch for itself in the next', async () => {
  const invented = 'Ghost et al. (2020)';
  const own = 'Lin et al. (2019)';
  const files = { [QUESTION]: `See ${own}.\n` };
  const { place, model, runId } = await startedRun({ tasks: ['A1', 'A2'] }, files, { onForm: approving });
  const sentence = `Both ${own} and ${invented} agree with this`;
  await work(model, runId, { files: [{ path: QUESTION, content: sentence }] });
  await model.call('apply', { runId, taskId: 'A1' });
  const { handoffSha256, outputs } = await handoffOf(model, runId);
  await model.call('read', { handoffSha256, path: QUESTION });
  await work(model, runId, { files: [{ path: outputs[0], content: `The question says "${sentence}".` }] });
  const { draft } = (await qiongli(place, ['draft', runId, 'A2', '--json'])).json;
  expect(draft.unverified).toMatchObject([{ kind: 'reference', text: 'Ghost et al. 2020' }]);
});

test('a letter may quote the manuscript as it is being revised, but the manuscript cannot vouch for itself', async () => {
  const MANUSCRIPT = 'manuscript/manuscript.md';
  const LETTER = 'revision/response_letter.md';
  const revised = 'Sleep is associated with better recall.';
  const untrue = 'We have now run a second experiment.';
  const invented = 'nobody ever wrote these exact words';
  const { place, model, runId } = await startedRun({ tasks: ['H2'] }, { [MANUSCRIPT]: 'Sleep improves recall.\n' });
  const files = [
    { path: MANUSCRIPT, edits: [{ old: 'Sleep improves recall.', new: `${revised} They say "${invented}".` }] },
    { path: LETTER, content: `> ${revised}\n\nAlso:\n\n> ${untrue}\n` },
  ];
  await work(model, runId, { files });
  expect((await qiongli(place, ['draft', runId, 'H2', '--json'])).json.draft.unverified).toMatchObject([
    { path: MANUSCRIPT, text: invented },
    { path: LETTER, text: untrue },
  ]);
});

test.each([
  ['has no forms', undefined],
  ['declines', () => ({ action: 'decline' })],
  ['cancels', () => ({ action: 'cancel' })],
  ['accepts with no answer', () => ({ action: 'accept' })],
  ['accepts with a no', () => ({ action: 'accept', content: { approve: false } })],
])('when the host %s, nothing is written and the draft is kept', async (_name, onForm) => {
  const { place, model, task, states } = await awaitingApproval({}, { onForm });
  const before = snapshot(place.project);
  expect(await model.call('apply', task)).toMatchObject({
    state: 'awaiting-approval',
    link: `qiongli://review/${task.runId}/A1`,
    command: `QIONGLI_HOME=${place.data} ${fs.realpathSync(executable)} approve ${task.runId} A1`,
  });
  expect(snapshot(place.project)).toEqual(before);
  expect(await states()).toEqual({ A1: 'awaiting-approval' });
});

test('qiongli approve needs a yes at a terminal, and shows model text as text', async () => {
  const { place, task, read } = await awaitingApproval({}, {}, { summary: 'Harmless\u001b[2J' });
  const approve = ['approve', task.runId, 'A1'];
  const before = snapshot(place.project);
  expect((await qiongli(place, [...approve, '--json'])).json.error.code).toBe('confirmation-required');
  expect(await qiongli(place, [...approve, '--yes'])).toMatchObject({ code: 2 });
  expect(await inTerminal(place, approve, () => '')).toMatchObject({ code: 1, asked: true });
  expect(snapshot(place.project)).toEqual(before);

  const { code, shown } = await inTerminal(place, approve, () => 'y');
  expect(code).toBe(0);
  for (const part of ['+Draft 1 of A1.', FINDING, 'Harmless\\u{1b}[2J']) expect(shown).toContain(part);
  expect(read(QUESTION)).toBe('Draft 1 of A1.\n');
});

test('a setting limits approval to the app', async () => {
  const { place, model, task } = await awaitingApproval({}, { onForm: approving });
  changeSettings(place.open(), { approveOnlyInApp: true });
  expect(await model.call('apply', task)).toMatchObject({ state: 'awaiting-approval' });
  expect(await inTerminal(place, ['approve', task.runId, 'A1'], () => 'y')).toMatchObject({ code: 1, asked: false });
});

test('a yes is for the draft that was shown, not a later one', async () => {
  const { place, model, runId } = await awaitingApproval();
  const { code, shown } = await inTerminal(place, ['approve', runId, 'A1'], async () => {
    await qiongli(place, ['send-back', runId, 'A1', '--note', 'Again.']);
    await work(model, runId);
    return 'y';
  });
  expect([code, shown]).toEqual([1, expect.stringContaining('draft-replaced')]);
  expect(fs.existsSync(path.join(place.project, QUESTION))).toBe(false);
});

describe('a file that the researcher edits is never overwritten', () => {
  test('at submit, even with a fresh token', async () => {
    const { place, model, runId } = await startedRun({}, { [QUESTION]: 'Mine.\n' });
    const submission = await submissionFor(model, await handoffOf(model, runId));
    writeFiles(place.project, { [QUESTION]: 'Mine, edited.\n' });
    expect(await model.refusal('submit', submission)).toMatchObject({
      code: 'revision-changed',
      message: expect.stringContaining(QUESTION),
    });
    const { handoffSha256 } = await handoffOf(model, runId);
    expect(await model.refusal('submit', { ...submission, handoffSha256 })).toMatchObject({ code: 'output-changed' });
    expect(await work(model, runId)).toBe('awaiting-approval');
  });

  test('when the model never read it', async () => {
    const { model, runId } = await startedRun({}, { [QUESTION]: 'Mine.\n' });
    const submission = await submissionFor(model, { ...(await handoffOf(model, runId)), inputs: [] });
    expect(await model.refusal('submit', submission)).toMatchObject({ code: 'output-unread' });
  });

  test.each([
    ['edited', { [QUESTION]: 'Mine.\n' }],
    ['created', {}],
  ])('at apply, when it was %s while the form was open', async (_name, files) => {
    const { place, model, task, read } = await awaitingApproval(files);
    const editing = await sidecar(place, {
      onForm: () => (writeFiles(place.project, { [QUESTION]: 'Mine, edited.\n' }), approving()),
    });
    expect(await editing.refusal('apply', task)).toMatchObject({ code: 'output-changed' });
    expect(read(QUESTION)).toBe('Mine, edited.\n');
    expect(await handoffOf(model, task.runId)).toMatchObject({
      role: 'primary',
      attempt: 1,
      inputs: expect.arrayContaining(['qiongli:draft']),
    });
  });
});

test.each([
  [
    ['A3', 'A4'],
    ['A3', 'A4'],
  ],
  [
    ['A3', 'A4'],
    ['A4', 'A3'],
  ],
  [
    ['A4', 'A3'],
    ['A3', 'A4'],
  ],
  [
    ['A4', 'A3'],
    ['A4', 'A3'],
  ],
])('two tasks are applied as %j and undone as %j', async (applied, undone) => {
  const { place, model, runId, states, read } = await startedRun({ tasks: ['A3', 'A4'] }, {}, { onForm: approving });
  const before = snapshot(place.project);
  for (const taskId of applied) await work(model, runId, {}, taskId);
  const receipts = {};
  for (const taskId of applied) receipts[taskId] = (await model.call('apply', { runId, taskId })).receiptId;
  const rows = () => parseCsv(read(LEDGER), '').rows.length;
  expect(rows()).toBe(2);

  expect(await qiongli(place, ['undo', receipts[undone[0]], '--yes'])).toMatchObject({ code: 0 });
  expect([rows(), await states()]).toEqual([1, { [undone[0]]: 'awaiting-approval', [undone[1]]: 'applied' }]);
  const last = await qiongli(place, ['undo', receipts[undone[1]], '--yes', '--json']);
  expect(snapshot(place.project)).toEqual(before);

  await qiongli(place, ['undo', last.json.receipts[0].id, '--yes']);
  expect([rows(), await states()]).toEqual([1, { [undone[0]]: 'awaiting-approval', [undone[1]]: 'applied' }]);
});

test('the ledger keeps the researcher’s rows, stays inert in a spreadsheet, and labels generated text', async () => {
  const own =
    '\ufeffclaim_id,claim_text,claim_type,evidence_type,source_id,source_location,artifact_path,confidence,limitations,status\r\nC1,"Mine, 保留",,,,,,,,\r\n';
  const { model, runId, read } = await startedRun({ tasks: ['A1', 'A2'] }, { [LEDGER]: own }, { onForm: approving });
  const quote = 'A sentence that only a model wrote.';
  const claims = [
    { ...(await groundedClaim(model, await handoffOf(model, runId))), text: '=HYPERLINK("http://example.invalid")' },
  ];
  await work(model, runId, { claims, files: [{ path: QUESTION, content: quote }] });
  await model.call('apply', { runId, taskId: 'A1' });
  const { evidenceId } = await model.call('read', {
    handoffSha256: (await handoffOf(model, runId)).handoffSha256,
    path: QUESTION,
  });
  await work(model, runId, { claims: [{ text: 'Second-hand.', evidenceId, quote }] });
  await model.call('apply', { runId, taskId: 'A2' });

  expect(read(LEDGER).startsWith(own)).toBe(true);
  expect(parseCsv(read(LEDGER), '').rows.slice(1)).toMatchObject([
    { cells: { claim_text: `'${claims[0].text}`, status: 'needs_review' } },
    { cells: { evidence_type: 'generated', status: 'needs_evidence' } },
  ]);
});
