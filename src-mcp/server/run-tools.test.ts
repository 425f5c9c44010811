// A model that does as a refusal of `submit` says is accepted at its next call.
import { expect, test } from 'vitest';
import { scratch, writeFiles } from '../../e2e/rig/scratch.ts';
import { readCandidate } from '../evidence/drafts.ts';
import { loadRun } from '../runs/runs.ts';
import { currentStep } from '../runs/transitions.ts';
import { DEFAULT_CAPABILITIES } from './capabilities.ts';
import { startTool, submitTool } from './run-tools.ts';
import { Session } from './session.ts';

const PLAN = 'data/cleaning_plan.md';
const first = { old: 'one', new: 'ONE' };
const second = { old: 'two', new: 'TWO' };
const MENDED = { [PLAN]: 'ONE TWO six six\n' };

async function startTask() {
  const place = scratch();
  writeFiles(place.project, { [PLAN]: 'one two six six\n' });
  const session = new Session(place.machine, place.project, DEFAULT_CAPABILITIES);
  const { runId, handoffs }: any = await startTool.call({ tasks: ['I3'], mode: 'solo' }, session, {} as any);
  const { handoffSha256 } = handoffs[0];
  const submit = (work: object) =>
    submitTool.call({ handoffSha256, role: 'primary', summary: 'Done.', ...work }, session, {} as any);
  async function refuse(work: object) {
    const { code, fix }: any = await submit(work).catch((error) => error);
    return { code, fix, keptFiles: /keptFiles: "(\w+)"/.exec(fix)?.[1] };
  }
  function readFiles() {
    const { draft } = currentStep(loadRun(session.store, runId).tasks[0]!).candidate!;
    return Object.fromEntries(readCandidate(session.store, runId, draft).files.map(({ path, after }) => [path, after]));
  }
  return { submit, refuse, readFiles };
}

test.each([
  ['edit-not-found', 'tow'],
  ['edit-ambiguous', 'six'],
])('after %s, the corrected edit joins the others', async (code, old) => {
  const { submit, refuse, readFiles } = await startTask();
  const refusal = await refuse({ files: [{ path: PLAN, edits: [{ old, new: 'TWO' }, first] }] });
  expect(refusal).toMatchObject({ code, fix: expect.stringContaining('All but that edit') });
  await submit({ keptFiles: refusal.keptFiles, files: [{ path: `qiongli:draft/${PLAN}`, edits: [second] }] });
  expect(readFiles()).toEqual(MENDED);
});

test.each([
  ['outside-outputs', 'notes.md'],
  ['name-unportable', 'analysis/CON.md'],
  ['duplicate-file', PLAN],
])('after %s, the other files are kept without that one', async (code, path) => {
  const { submit, refuse, readFiles } = await startTask();
  const refusal = await refuse({
    files: [
      { path: PLAN, edits: [first, second] },
      { path, append: 'Notes' },
    ],
  });
  expect(refusal).toMatchObject({ code, fix: expect.stringContaining('All but that file') });
  await submit({ keptFiles: refusal.keptFiles, files: [{ path: 'analysis/notes.md', content: 'Notes' }] });
  expect(readFiles()).toEqual({ ...MENDED, 'analysis/notes.md': 'Notes' });
});

test.each([
  ['value-too-large', { summary: 'x'.repeat(4001) }],
  ['unknown-field', { page: 3 }],
  ['invalid-argument', { claims: '[]' }],
])('%s in another argument keeps the files', async (code, mistake) => {
  const { submit, refuse, readFiles } = await startTask();
  const refusal = await refuse({ files: [{ path: PLAN, edits: [first, second] }], ...mistake });
  expect(refusal.code).toBe(code);
  await submit({ keptFiles: refusal.keptFiles });
  expect(readFiles()).toEqual(MENDED);
});

test.each([
  ['edit-not-found', { files: [{ path: PLAN, edits: [{ old: 'tow', new: 'TWO' }] }] }],
  ['unknown-field', { files: [{ path: PLAN, text: 'x' }] }],
  ['unknown-field', { files: [{ path: PLAN, edits: [first] }], handoffSha256: 'f'.repeat(64), page: 3 }],
])('%s offers nothing when nothing usable was sent', async (code, work) => {
  const { refuse } = await startTask();
  expect(await refuse(work)).toMatchObject({ code, keptFiles: undefined });
});

test('an unknown field inside a list is answered with the fields of that list', async () => {
  const { refuse } = await startTask();
  const { fix } = await refuse({ files: [{ path: PLAN, edits: [{ ...first, with: 'x' }] }] });
  expect(fix).toMatch(/files\[0\]\.edits\[0\] takes: old, new\b/);
});
