import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { snapshot, writeFiles } from '../rig/scratch.ts';
import { approving, sidecar } from '../rig/sidecar.ts';
import { groundedClaim, handoffOf, startedRun, submissionFor, work } from '../rig/workflow.ts';

const QUESTION = 'framing/research_question.md';
const file = (name) => ({ files: [{ path: name, content: 'x' }] });
const claiming = (good, change) => ({ claims: [{ ...good.claims[0], ...change }] });
const afterControl =
  (action) =>
  async ({ model, runId }) => {
    await model.call('control', { runId, action });
  };

/** Each case returns what to change in a good submission, and the field or file that the message must name. */
const submissions = [
  ['unknown-field', 'approved', () => ({ approved: true })],
  ['unknown-field', 'claims[0].page', ({ good }) => claiming(good, { page: 3 })],
  ['value-too-large', 'summary', () => ({ summary: 'x'.repeat(4001) })],
  ['value-too-large', 'files[0].content', () => ({ files: [{ path: QUESTION, content: 'x'.repeat(500_001) }] })],
  ['invalid-argument', 'claims', ({ good }) => ({ claims: JSON.stringify(good.claims) })],
  ['invalid-argument', 'only with handoffSha256', ({ good }) => claiming(good, { evidenceId: undefined })],
  [
    'invalid-argument',
    'keptFiles',
    ({ db }) => ({ files: undefined, keptFiles: JSON.parse(db.get('SELECT document FROM runs').document).brief }),
  ],
  ['invalid-argument', 'files', () => ({ files: undefined })],
  ['invalid-argument', 'files[0]', () => ({ files: [{ path: QUESTION }] })],
  ['invalid-argument', 'summary', () => ({ summary: 'half \ud83d' })],
  ['handoff-unknown', 'handoffSha256', () => ({ handoffSha256: 'f'.repeat(64) })],
  ['wrong-role', 'role', () => ({ role: 'reviewer', verdict: 'pass', files: undefined })],
  ['wrong-role', 'verdict', () => ({ verdict: 'pass' })],
  ['evidence-unknown', 'claims[0].evidenceId', ({ good }) => claiming(good, { evidenceId: 'ev-000000000000' })],
  [
    'evidence-other-run',
    'claims[0].evidenceId',
    async ({ model }) => {
      const other = await model.call('start', { tasks: ['A2'], mode: 'solo' });
      return { claims: [await groundedClaim(model, await handoffOf(model, other.runId))] };
    },
  ],
  [
    'evidence-stale',
    'sources/sleep study.md',
    ({ place }) => void writeFiles(place.project, { 'sources/sleep study.md': 'Retracted.' }),
  ],
  [
    'quote-not-found',
    'recalled 21% more',
    ({ good }) => claiming(good, { quote: good.claims[0].quote.replace('21', '31') }),
  ],
  ['quote-too-short', 'claims[0].quote', ({ good }) => claiming(good, { quote: 'Forty students' })],
  ['outside-outputs', 'manuscript/manuscript.md', () => file('manuscript/manuscript.md')],
  ['outside-outputs', 'section.tex', () => file('section.tex')],
  ['outside-outputs', 'ledger', () => file('evidence/claim-evidence-ledger.csv')],
  ['duplicate-file', 'files[1]', ({ good }) => ({ files: [...good.files, ...good.files] })],
  ['path-outside', 'files[0].path', () => file('framing/../../escape.md')],
  ['path-absolute', 'files[0].path', ({ place }) => file(path.join(place.project, QUESTION))],
  ['path-secret', '.git/config', () => file('.git/config')],
  ['link-outside', QUESTION, ({ place }) => fs.symlinkSync(place.home, path.join(place.project, 'framing'))],
  ['revision-changed', QUESTION, ({ place }) => void writeFiles(place.project, { [QUESTION]: 'Mine.' })],
  ['stale-checkpoint', 'handoffSha256', afterControl('recover')],
  ['run-paused', 'paused', afterControl('pause')],
  ['run-ended', 'cancelled', afterControl('cancel')],
  [
    'non-canonical-document',
    'checkpoint',
    ({ db }) => void db.run(`UPDATE runs SET document = replace(document, '":', '": ')`),
  ],
  [
    'non-canonical-document',
    'handoff',
    ({ db }) => void db.run(`UPDATE handoffs SET document = json_set(document, '$.extra', 1)`),
  ],
  [
    'document-too-new',
    'checkpoint',
    ({ db }) => void db.run(`UPDATE runs SET document = json_set(document, '$.version', 99)`),
  ],
];

test.each(submissions)('submit is refused with %s (%s), and nothing changes', async (code, named, spoil) => {
  const { place, model, runId } = await startedRun();
  const { db } = place.open();
  const good = await submissionFor(model, await handoffOf(model, runId));
  const change = await spoil({ place, model, runId, good, db });
  const state = () => [db.all('SELECT * FROM runs'), snapshot(place.project), snapshot(place.home)];
  const before = state();

  const error = await model.refusal('submit', { ...good, ...change });
  expect(error).toMatchObject({ code, message: expect.stringContaining(named) });
  expect(JSON.stringify(error)).not.toContain(place.root);
  expect(state()).toEqual(before);
});

test('other tools refuse what they do not offer', async () => {
  const { place, model, runId } = await startedRun({}, { '.env': 'KEY=1', '.git/config': '[core]' });
  fs.symlinkSync(writeFiles(place.home, { 'private.md': 'Mine.' }), path.join(place.project, 'link'));
  const { handoffSha256 } = await handoffOf(model, runId);
  const target = (output, own) => ({ tasks: ['B4'], mode: 'solo', targets: [{ output, path: own }] });
  const calls = [
    ['tool-not-offered', 'approve', { runId, taskId: 'A1' }],
    ['unknown-field', 'apply', { runId, taskId: 'A1', approve: true }],
    ['not-awaiting-approval', 'apply', { runId, taskId: 'A1' }],
    ['invalid-argument', 'control', { runId, action: 'send-back' }],
    ['task-not-in-run', 'next', { runId, taskId: 'A2' }],
    ['run-unknown', 'next', { runId: '../run' }],
    ['task-unknown', 'start', { tasks: ['Z9'], mode: 'solo' }],
    ['target-invalid', 'start', target('nothing.md', 'paper.tex')],
    ['target-invalid', 'start', target('manuscript/manuscript.md', 'paper.docx')],
    ['path-secret', 'start', target('manuscript/manuscript.md', '.env')],
    ['project-unknown', 'list_files', { projectId: place.home.slice(0, 60) }],
    ['path-secret', 'read', { handoffSha256, path: '.env' }],
    ['path-secret', 'read', { handoffSha256, path: 'sources/../.git/config' }],
    ['path-outside', 'read', { handoffSha256, path: '../home/private.md' }],
    ['link-outside', 'read', { handoffSha256, path: 'link/private.md' }],
    ['input-unknown', 'read', { path: 'qiongli:brief' }],
    ['input-unknown', 'read', { handoffSha256, path: 'qiongli:draft' }],
  ];
  for (const [code, tool, args] of calls) expect(await model.refusal(tool, args), tool).toMatchObject({ code });
  expect((await model.call('status')).runs).toHaveLength(1);
});

test('resending an accepted submission is harmless, and a different one is stale', async () => {
  const { place, model, runId } = await startedRun({ mode: 'duo' });
  const good = await submissionFor(model, await handoffOf(model, runId));
  const accepted = await model.call('submit', good);
  const { db } = place.open();
  const before = db.all('SELECT * FROM runs');
  expect(await model.call('submit', good)).toEqual(accepted);
  expect(await model.refusal('submit', { ...good, summary: 'Another.' })).toMatchObject({ code: 'stale-checkpoint' });
  expect(db.all('SELECT * FROM runs')).toEqual(before);
});

test('a draft is evidence for its reviewer, and for nobody else', async () => {
  const { model, runId } = await startedRun({ mode: 'duo' });
  const quote = 'Does sleep after study improve recall?';
  await work(model, runId, { files: [{ path: QUESTION, content: quote }] });
  const draft = `qiongli:draft/${QUESTION}`;
  const { evidenceId } = await model.call('read', {
    handoffSha256: (await handoffOf(model, runId)).handoffSha256,
    path: draft,
  });
  const claims = [{ text: 'It asks this.', evidenceId, quote }];
  expect(await work(model, runId, { claims, verdict: 'changes-requested', findings: ['Narrow it.'] })).toBe('drafting');

  const handoff = await handoffOf(model, runId);
  expect(await model.call('read', { handoffSha256: handoff.handoffSha256, path: draft })).toEqual({
    path: draft,
    text: quote,
  });
  expect(await model.refusal('submit', await submissionFor(model, handoff, { claims }))).toMatchObject({
    code: 'evidence-is-draft',
  });
});

test('one refusal names every bad claim, and the evidence that does hold a quote', async () => {
  const { model, runId } = await startedRun();
  const handoff = await handoffOf(model, runId);
  const good = await groundedClaim(model, handoff);
  const brief = await model.call('read', {
    handoffSha256: handoff.handoffSha256,
    path: 'qiongli:brief',
    projectId: '',
  });
  const claims = [
    { ...good, evidenceId: brief.evidenceId, quote: good.quote.replace('21', '２１') },
    good,
    { ...good, evidenceId: 'sources/sleep study.md' },
    ...Array(5).fill({ ...good, quote: 'Forty students' }),
  ];
  const { message, fix } = await model.refusal('submit', await submissionFor(model, handoff, { claims }));
  const holder = `The quote is in ${good.evidenceId} (sources/sleep study.md).`;
  expect(message.split('\n').slice(0, 3)).toEqual([
    '7 claims are refused, at the indexes 0, 2, 3, 4, 5, 6, 7.',
    expect.stringContaining(holder),
    expect.stringContaining(holder),
  ]);
  expect(fix).toMatch(/^claims\[0\], claims\[2\]: Cite .*\nclaims\[3\], claims\[4\], claims\[5\]: Take in/);
});

test('files need not be sent again after a claim is refused, and are checked again all the same', async () => {
  const { place, model, runId, read } = await startedRun({}, {}, { onForm: approving });
  const good = await submissionFor(model, await handoffOf(model, runId));
  const { fix } = await model.refusal('submit', { ...good, ...claiming(good, { quote: 'Forty students' }) });
  const again = { ...good, files: undefined, keptFiles: /keptFiles: "(\w+)"/.exec(fix)[1] };

  writeFiles(place.project, { [QUESTION]: 'Mine.\n' });
  const token = async () => ({ handoffSha256: (await handoffOf(model, runId)).handoffSha256 });
  expect(await model.refusal('submit', { ...again, ...(await token()) })).toMatchObject({ code: 'output-unread' });
  fs.rmSync(path.join(place.project, QUESTION));
  await (await sidecar(place)).call('submit', { ...again, ...(await token()) });
  await model.call('apply', { runId, taskId: 'A1' });
  expect(read(QUESTION)).toBe(good.files[0].content);
});
