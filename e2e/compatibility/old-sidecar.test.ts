// A host may keep a sidecar of the first release running beside today's, on the same database.
import fs from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, test } from 'vitest';
import { thisMachine } from '../../src-core/machine.ts';
import { openStore } from '../../src-core/store/store.ts';
import { loadReview } from '../../src-mcp/approval/review.ts';
import { reviseDraft } from '../../src-mcp/approval/revise.ts';
import { executable, qiongli } from '../rig/executable.ts';
import { releasedExecutable } from '../rig/release.ts';
import { scratch, writeFiles } from '../rig/scratch.ts';
import { approving, sidecar } from '../rig/sidecar.ts';
import {
  APPROVED_QUESTION,
  draftQuestion,
  fixtureFiles,
  handoffOf,
  reviewQuestion,
  startDuo,
  submissionFor,
  work,
} from '../rig/workflow.ts';

/** A run that the release began, with a sidecar of each build open on it. */
async function runBegunByRelease() {
  const place = scratch();
  writeFiles(place.project, fixtureFiles);
  const released = await sidecar(place, { command: [releasedExecutable()], onForm: approving });
  const runId = await startDuo(released);
  const current = await sidecar(place, { onForm: approving });
  return { place, runId, sidecars: { released, current } };
}

test.each([
  ['current', 'released'],
  ['released', 'current'],
] as const)('the %s sidecar advances a run of the release, and the %s one finishes it', async (first, last) => {
  const { place, runId, sidecars } = await runBegunByRelease();
  await draftQuestion(sidecars[first], runId, 1);
  expect(await reviewQuestion(sidecars[first], runId)).toBe('drafting');
  await draftQuestion(sidecars[first], runId, 2);
  expect(await reviewQuestion(sidecars[last], runId)).toBe('awaiting-approval');
  expect(await sidecars[last].call('apply', { runId, taskId: 'A1' })).toMatchObject({ state: 'applied' });

  const question = path.join(place.project, 'framing/research_question.md');
  expect(fs.readFileSync(question, 'utf8')).toBe(APPROVED_QUESTION);
  expect(await sidecars[first].call('next', { runId })).toMatchObject({ status: 'done' });
  using db = new DatabaseSync(path.join(place.data, 'qiongli.db'));
  expect(db.prepare("SELECT document ->> 'version' AS version FROM runs").all()).toEqual([{ version: 1 }]);

  // Each build can undo the receipt that the other wrote.
  const program = first === 'current' ? executable : releasedExecutable();
  const { receipts } = (await qiongli(place, ['receipts', '--json'], {}, program)).json;
  expect(await qiongli(place, ['undo', receipts[0].id, '--yes'], {}, program)).toMatchObject({ code: 0 });
  expect(fs.existsSync(question)).toBe(false);
});

test('the form writes the researcher’s edit of such a draft, and the release reads the run and undoes it', async () => {
  const { place, runId, sidecars } = await runBegunByRelease();
  await draftQuestion(sidecars.released, runId, 1);
  await work(sidecars.released, runId);
  const store = openStore({ ...thisMachine(), home: place.home, env: place.env, parser: [executable, 'parse'] });
  const shown = { runId, taskId: 'A1', digest: (await loadReview(store, runId, 'A1')).digest };
  await reviseDraft(store, shown, { file: 0, part: 2, take: { wording: 'Do naps help?' } });
  store.db.close();

  await sidecars.current.call('apply', { runId, taskId: 'A1' });
  const question = path.join(place.project, 'framing/research_question.md');
  expect(fs.readFileSync(question, 'utf8')).toBe('# Question\n\nDo naps help?\n');
  expect(await sidecars.released.call('next', { runId })).toMatchObject({ status: 'done' });
  const { receipts } = (await qiongli(place, ['receipts', '--json'], {}, releasedExecutable())).json;
  expect(await qiongli(place, ['undo', receipts[0].id, '--yes'], {}, releasedExecutable())).toMatchObject({ code: 0 });
  expect(fs.existsSync(question)).toBe(false);
});

test('a handoff and its evidence from one build are accepted by the other', async () => {
  const { runId, sidecars } = await runBegunByRelease();
  const { released, current } = sidecars;
  const draft = await submissionFor(released, await handoffOf(released, runId));
  expect(await current.call('submit', draft)).toMatchObject({ state: 'in-review' });
  const review = await submissionFor(current, await handoffOf(current, runId));
  expect(await released.call('submit', review)).toMatchObject({ state: 'awaiting-approval' });
});

test('to the released sidecar a newer run is too new, never damaged, and it goes on serving its own', async () => {
  const { runId, sidecars } = await runBegunByRelease();
  const { released, current } = sidecars;
  const newer = await current.call('start', { tasks: ['A2'], mode: 'duo', strict: true });
  const draft = await submissionFor(current, newer.handoffs[0]);
  const calls = [
    ['next', { runId: newer.runId }],
    ['read', { handoffSha256: draft.handoffSha256, path: 'qiongli:brief' }],
    ['submit', draft],
    ['apply', { runId: newer.runId, taskId: 'A2' }],
  ] as const;
  for (const [tool, args] of calls) expect((await released.refusal(tool, args)).code, tool).toBe('document-too-new');
  await current.call('submit', draft);

  expect((await released.call('status')).runs).toMatchObject([{ runId }]);
  await released.call('list_tasks');
  await draftQuestion(released, runId, 1);
  expect(await reviewQuestion(released, runId)).toBe('drafting');
  await startDuo(released);
});
