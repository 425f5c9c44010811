import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { qiongli } from '../rig/executable.ts';
import { snapshot, writeFiles } from '../rig/scratch.ts';
import { approving } from '../rig/sidecar.ts';
import { handoffOf, startedRun, submissionFor, work } from '../rig/workflow.ts';

const ris = (...titles) =>
  titles.map((title) => `TY  - JOUR\r\nPY  - 2020\r\n${title && `TI  - ${title}\r\n`}ER  - \r\n`).join('\r\n');
const results = (...rows) => ({
  files: [
    {
      path: 'search_results.csv',
      content: `record_id,title,source_file\n${rows.map((row, at) => `R${at},${row}\n`).join('')}`,
    },
  ],
});

/** A run whose helpers act on its one task. */
async function longTask(taskId, files = {}, request = {}) {
  const run = await startedRun({ tasks: [taskId], ...request }, files, { onForm: approving });
  const { model, runId, place } = run;
  async function finishStep(more = {}) {
    while ((await handoffOf(model, runId)).role === 'worker') await work(model, runId);
    await work(model, runId, more);
    return (await model.call('apply', { runId, taskId })).receiptId;
  }
  const refused = async (more) =>
    model.refusal('submit', await submissionFor(model, await handoffOf(model, runId), more));
  const undo = async (receiptId) => (await qiongli(place, ['undo', receiptId, '--yes', '--json'])).json.receipts[0].id;
  return { ...run, finishStep, refused, undo };
}

/** B3, whose second step waits for exports. */
async function waitingForExports(files = {}) {
  const run = await longTask('B3', files);
  await run.finishStep();
  return run;
}

test.each([
  ['scopus.RIS', ris('Naps and recall', '午睡与记忆')],
  ['searches/2026/savedrecs.txt', `\ufeff${ris('Naps and recall', '午睡与记忆')}`],
  ['pubmed.nbib', 'PMID- 1\nTI  - Naps and\n      recall.\n\nPMID- 2\nTI  - 午睡与记忆\n'],
  ['zotero.json', JSON.stringify(['Naps and recall', '午睡与记忆'].map((title) => ({ type: 'book', title, DOI: '' })))],
  ['wos.bib', '@article{a, title={Naps and {Recall}}}\n@article{b, title={午睡与记忆}}\n'],
])('an export saved as %s ends the wait, and each of its records needs a row', async (name, content) => {
  const { place, model, runId, refused } = await waitingForExports();
  writeFiles(place.project, { 'notes.txt': 'Not an export.', 'data.json': '[]', 'bibliography.bib': '@book{own,}' });
  expect(await model.call('next', { runId })).toMatchObject({ handoffs: [], waitingFor: [{ state: 'waiting' }] });

  writeFiles(place.project, { [name]: content });
  expect(await handoffOf(model, runId)).toMatchObject({ attempt: 1, inputs: expect.arrayContaining([name]) });
  expect(await refused(results('NAPS AND RECALL'))).toMatchObject({
    code: 'records-unaccounted',
    message: expect.stringContaining(`(1): "午睡与记忆" (${name}, line`),
  });
  expect(await work(model, runId, results('NAPS AND RECALL', '午睡与记忆'))).toBe('awaiting-approval');
});

test('a second batch counts, whether it comes while the model drafts or while the draft waits', async () => {
  const { place, model, runId, refused, states } = await waitingForExports();
  writeFiles(place.project, { 'one.ris': ris('First') });
  await handoffOf(model, runId);
  writeFiles(place.project, { 'two.txt': ris('First', '') });
  expect((await handoffOf(model, runId)).inputs).toContain('two.txt');
  expect((await refused(results('First'))).message).toMatch(/\(2\): "First" .*one with no title \(two.txt, line 6\)/);
  await work(model, runId, results('First', 'First', ''));

  // File times lag the clock by up to a kernel tick, so a file written at once could seem older than the draft.
  await sleep(50);
  writeFiles(place.project, { 'three.ris': ris('Late') });
  expect(await model.refusal('apply', { runId, taskId: 'B3' })).toMatchObject({ code: 'output-changed' });
  expect(await states()).toEqual({ B3: 'drafting' });
  expect(await work(model, runId, results('First', 'First', '', 'Late'))).toBe('awaiting-approval');
  expect(await model.call('apply', { runId, taskId: 'B3' })).toMatchObject({ state: 'applied' });
});

test('an export from before the run counts once it is read, also beside a new one', async () => {
  const { place, model, runId, refused } = await waitingForExports({ 'old/early.ris': ris('Early', 'Earlier') });
  expect((await model.call('next', { runId })).handoffs).toEqual([]);
  await model.call('control', { runId, action: 'resume' });
  await model.call('read', { handoffSha256: (await handoffOf(model, runId)).handoffSha256, path: 'old/early.ris' });
  expect((await refused(results('Early'))).message).toContain('"Earlier"');
  writeFiles(place.project, { 'new.ris': ris('New') });
  expect((await refused(results('New', 'Early,early.ris'))).message).toContain('"Earlier"');
});

test('the researcher is told when their export is in a format whose records were not counted', async () => {
  const { place, model, runId } = await waitingForExports();
  writeFiles(place.project, { 'scopus.csv': 'Title,Year\n午睡与记忆,2021\n' });
  await model.call('control', { runId, action: 'resume' });
  await work(model, runId, results());
  expect((await qiongli(place, ['draft', runId, 'B3'])).stdout).toContain('not checked that search_results.csv');
});

test('screening accounts for a table that a spreadsheet saved, in the researcher’s own folder', async () => {
  const { place, model, runId, finishStep, refused } = await longTask(
    'B1',
    {},
    { targets: [{ output: 'screening/', path: '筛选' }] },
  );
  await finishStep();
  await finishStep();
  await model.call('control', { runId, action: 'resume' });
  const twice = { files: [{ path: 'search_results.csv', content: 'record_id,title\nR1,One\nR1,Two\n' }] };
  expect((await refused(twice)).message).toContain('repeated values of record_id (1): "R1"');
  await finishStep(results('One'));
  writeFiles(place.project, {
    'search_results.csv': '\ufeffRecord ID;Title;Status\r\nR1;One;Unique\r\nR2;One;duplicate\r\nR3;Two;保留\r\n;;\r\n',
  });
  const screened = (ids) => ({ files: [{ path: '筛选/title_abstract.csv', content: `record_id\n${ids}\n\n` }] });
  while ((await handoffOf(model, runId)).role === 'worker') await work(model, runId);
  expect((await refused(screened('R1'))).message).toContain('leaves out records of search_results.csv (1): "R3"');
  expect((await refused(screened('R1\nR3\nR9'))).message).toContain('not in search_results.csv (1): "R9"');
  expect((await refused(screened('R1\nR3\nR3'))).message).toContain('repeated, or not in search_results.csv (1): "R3"');
  expect(await work(model, runId, screened('R1\nR3'))).toBe('awaiting-approval');
});

test('steps are undone in any order, and approved again from the first', async () => {
  const { place, model, runId, finishStep, undo, read } = await longTask('B1');
  const step = async () => (await model.call('status')).runs[0].tasks[0];
  const before = snapshot(place.project);
  const first = await finishStep();
  const second = await finishStep();
  await undo(first);
  const secondUndone = await undo(second);
  expect(snapshot(place.project)).toEqual(before);
  expect(await step()).toMatchObject({ state: 'awaiting-approval', step: '1 of 7' });

  await undo(secondUndone);
  expect(await step()).toMatchObject({ state: 'awaiting-approval', step: '1 of 7' });
  await model.call('apply', { runId, taskId: 'B1' });
  expect(read('protocol.md')).toBe('Draft 1 of B1.\n');
  expect(await step()).toMatchObject({ state: 'waiting', step: '3 of 7' });
});

test('undoing an undo brings back the draft that was approved, not a later one that nobody reviewed', async () => {
  const { place, model, runId, undo, read } = await longTask('A1', {}, { mode: 'duo' });
  await work(model, runId);
  await work(model, runId);
  const undone = await undo((await model.call('apply', { runId, taskId: 'A1' })).receiptId);
  await qiongli(place, ['send-back', runId, 'A1', '--note', 'Try again.']);
  expect(await work(model, runId)).toBe('in-review');
  await undo(await undo(undone));
  await model.call('apply', { runId, taskId: 'A1' });
  expect(read('framing/research_question.md')).toBe('Draft 1 of A1.\n');
});

test('a step that this version lacks holds up no other task, and its draft can still be approved', async () => {
  const { place, model, runId, states } = await startedRun({ tasks: ['A3', 'A4', 'A5'] }, {}, { onForm: approving });
  await work(model, runId, {}, 'A3');
  const rename = `json_set(document, '$.tasks[0].steps[0].id', 'gone', '$.tasks[1].steps[0].id', 'gone')`;
  place.open().db.run(`UPDATE runs SET document = ${rename}`);

  expect(await model.call('next', { runId })).toMatchObject({
    handoffs: [{ taskId: 'A5' }],
    waitingFor: [{ taskId: 'A3' }, { taskId: 'A4', reason: expect.stringContaining('Another version') }],
  });
  await model.call('apply', { runId, taskId: 'A3' });
  expect(await states()).toEqual({ A3: 'applied', A4: 'drafting', A5: 'drafting' });
});
