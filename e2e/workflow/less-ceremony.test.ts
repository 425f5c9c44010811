// What spares a model calls and bytes, and what must not get in its way.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { forms, paper, paperFiles, RECALL, type Cite } from '../rig/paper.ts';
import { scratch, writeFiles } from '../rig/scratch.ts';
import { approving, sidecar } from '../rig/sidecar.ts';
import { bibEntry, writePdf } from '../rig/sources.ts';
import { startedRun, submissionFor } from '../rig/workflow.ts';

const TRUE = 'Sleep raised recall by 21% [@lin2020].';
const CLAIM: Cite = ['Sleep raised', 'sources/lin.pdf#2', RECALL];
const keptIn = ({ error }) => /keptFiles: "(\w+)"/.exec(error.fix)![1];

test('start and submit return the handoffs that next would, with the rules given once', async () => {
  const { model, runId, started } = await startedRun({ tasks: ['A4', 'A3'], mode: 'duo', brief: undefined });
  expect(started.handoffs).toEqual((await model.call('next', { runId })).handoffs);
  expect(started.handoffs.map(({ taskId }) => taskId)).toEqual(['A4', 'A3']);
  expect(started.handoffs[0].inputs).not.toContain('qiongli:brief');
  expect(JSON.stringify(started).match(/Never invent a source/g)).toHaveLength(1);
  const { handoffs } = await model.call('submit', await submissionFor(model, started.handoffs[0]));
  expect(handoffs).toEqual((await model.call('next', { runId, taskId: 'A4' })).handoffs);
  expect(handoffs).toMatchObject([{ role: 'reviewer' }]);
});

test('every refusal keeps the files, and after a review the primary edits its own draft', async () => {
  const { start, read } = await paper();
  const run = await start({ mode: 'duo' });
  const unknown = await run.add(`${TRUE} Naps are good [@ghost].`, [CLAIM]);
  expect(unknown.error.code).toBe('citation-unknown');
  const wrongRole = await run.submit({ keptFiles: keptIn(unknown), verdict: 'pass' });
  expect(wrongRole.error.code).toBe('wrong-role');
  const mend = (old: string, text: string) => ({ files: [{ path: 'paper.md', edits: [{ old, new: text }] }] });
  expect((await run.submit({ keptFiles: keptIn(wrongRole), ...mend(' [@ghost]', '') }, [CLAIM])).state).toBe(
    'in-review',
  );
  await run.submit({ verdict: 'changes-requested', findings: ['Say which naps.'] });
  expect((await run.submit(mend('Naps are', 'Short naps are'), [CLAIM])).state).toBe('in-review');
  await run.review();
  await run.apply();
  expect(read()).toContain(`${TRUE} Short naps are good.\n\nEND`);
});

test('a writing task adds a reference to the bibliography that the manuscript loads, in the same approval', async () => {
  const finding = 'Teenagers slept 43 minutes longer once school began later.';
  const more = { 'sources/new.pdf': await writePdf([`Later School Starts and Teenage Sleep\nM. Ito\n${finding}`]) };
  const { start, read, forms: shown } = await paper(forms.latex, '', more);
  const run = await start({ tasks: ['B4'] });
  expect(run.handoff().outputs).toEqual(['paper/main.tex', 'refs.bib']);
  const entries =
    bibEntry('ito2022', { title: 'Later school starts and teenage sleep', author: 'Ito, M.', year: '2022' }) +
    bibEntry('ghost', { title: 'A paper that nobody has read', author: 'Ghost, A.' });
  const before = read('refs.bib');
  const files = [
    { path: 'paper/main.tex', edits: [{ old: 'END', new: 'Later starts gave 43 minutes \\citep{ito2022}.' }] },
    { path: 'refs.bib', append: entries },
  ];
  expect(await run.submit({ files }, [['Later starts', 'sources/new.pdf#1', finding]])).toMatchObject({
    audit: { traced: 1 },
  });
  await run.apply();
  expect(read('refs.bib')).toBe(before + entries);
  expect(read('evidence/claim-evidence-ledger.csv')).toContain(',ito2022,');
  expect(shown[0]!.match(/Unverified reference in refs\.bib: \w+/g)).toEqual([
    'Unverified reference in refs.bib: ghost',
  ]);
});

test('start suggests the project’s manuscript, and the target travels with the folder', async () => {
  const place = scratch();
  writeFiles(place.project, {
    ...(await paperFiles()),
    'paper/main.tex': forms.latex.wrap('Old words.'),
    'todo.md': 'Buy milk.',
  });
  const model = await sidecar(place, { onForm: approving });
  const target = { output: 'manuscript/manuscript.md', path: 'paper/main.tex' };
  expect(await model.call('start', { tasks: ['F2'], mode: 'solo' })).toMatchObject({ suggestedTargets: [target] });
  const { runId, handoffs } = await model.call('start', { tasks: ['F7'], mode: 'solo' });
  const files = [{ path: target.path, edits: [{ old: 'Old', new: 'New' }] }];
  await model.call('submit', {
    handoffSha256: handoffs[0].handoffSha256,
    role: 'primary',
    summary: 'One word.',
    files,
  });
  await model.call('apply', { runId, taskId: 'F7' });

  const second = scratch();
  fs.cpSync(place.project, second.project, { recursive: true });
  const started = await (await sidecar(second)).call('start', { tasks: ['F2'], mode: 'solo' });
  expect([started.suggestedTargets, started.handoffs[0].outputs[0]]).toEqual([undefined, target.path]);
});

test('a growing log, another task’s file and a link that loops make no submission stale', async () => {
  const { place, model, started } = await startedRun({ tasks: ['I1'] }, { 'analysis/run.log': 'step 1\n' });
  const submission = await submissionFor(model, started.handoffs[0]);
  fs.appendFileSync(path.join(place.project, 'analysis/run.log'), 'step 2\n');
  writeFiles(place.project, { 'ethics_irb.md': 'Mine.' });
  fs.symlinkSync('gap_analysis.md', path.join(place.project, 'gap_analysis.md'));
  expect((await model.call('submit', submission)).state).toBe('awaiting-approval');
});

test('a thesis with 60 included files can be changed in its last one', async () => {
  const names = Array.from(
    { length: 60 },
    (_, at) => `chapters/${'a long name for a section of the thesis '.repeat(5)}${at}`,
  );
  const chapters = Object.fromEntries(names.map((name) => [`paper/${name}.tex`, 'Old words.\n']));
  const { start, read } = await paper(forms.latex, names.map((name) => `\\input{${name}}`).join('\n'), chapters);
  const run = await start();
  const last = `paper/${names.at(-1)}.tex`;
  const files = [{ path: last, edits: [{ old: 'Old words.', new: 'We saw 73 schools.' }] }];
  expect((await run.submit({ files })).error.code).toBe('sentences-untraced');
  await run.submit({ files, untraced: [{ at: 'We saw', reason: 'Counted by hand.' }] });
  await run.apply();
  expect(read(last)).toBe('We saw 73 schools.\n');
});
