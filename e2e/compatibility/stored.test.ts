// Today's build opens what the first release stored.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { executable, qiongli } from '../rig/executable.ts';
import { hostPath, realHosts, runHost } from '../rig/hosts.ts';
import { unpackFixture } from '../rig/release-fixture.ts';
import { releasedExecutable } from '../rig/release.ts';
import { type Scratch, snapshot } from '../rig/scratch.ts';
import { approving, type Sidecar, sidecar } from '../rig/sidecar.ts';
import { inTerminal } from '../rig/terminal.ts';
import { groundedClaim, work } from '../rig/workflow.ts';

const LEDGER = 'evidence/claim-evidence-ledger.csv';
const releasedDraft = (file: string) => `The first release’s ${file}：睡眠与记忆。\n`;
const read = (place: Scratch, file: string) => fs.readFileSync(path.join(place.project, file), 'utf8');

async function receiptsOf(place: Scratch, kind: string) {
  const { receipts } = (await qiongli(place, ['receipts', '--json'])).json;
  return receipts.filter(({ subject }: any) => subject.kind === kind);
}

test('every JSON field that the release reports of its own data is still reported, with the same value', async () => {
  const { place, runs } = unpackFixture();
  const commands = [['runs'], ['project', 'list'], ['receipts'], ['draft', runs.awaitingApproval, 'A3'], ['check']];
  const askAll = async (program: string) =>
    Promise.all(commands.map(async (words) => (await qiongli(place, [...words, '--json'], {}, program)).json));
  // The release's own verdict shows that moving the fixture damaged nothing.
  const { code, json } = await qiongli(place, ['verify', '--json'], {}, releasedExecutable());
  const isDamaged = ({ summary }: any) => ['needs-repair', 'blocked'].includes(summary);
  expect([code, json.hosts.filter(isDamaged)]).toEqual([0, []]);

  const released = await askAll(releasedExecutable());
  expect(released.slice(0, 3).map((answer) => Object.values<any[]>(answer)[0]!.length)).toEqual([4, 1, 4]);
  // The release would have called a claim supported although no sentence of its draft was checked.
  const corrected = structuredClone(released);
  for (const row of corrected[3].draft.ledger.rows)
    Object.assign(row, {
      status: 'needs_review',
      confidence: 'quote checked',
      limitations: expect.stringContaining('earlier Qiongli'),
    });
  expect(await askAll(executable)).toMatchObject(corrected);
  // Today's build has now opened the database, and the release still reads it.
  expect(await askAll(releasedExecutable())).toEqual(released);
});

test('the draft that awaited approval and the one in review are applied as they were written', async () => {
  const { place, runs } = unpackFixture();
  const ledger = read(place, LEDGER);
  const approval = await inTerminal(place, ['approve', runs.awaitingApproval, 'A3'], () => 'y');
  expect(approval).toMatchObject({ code: 0, asked: true });

  const model = await sidecar(place, { onForm: approving });
  expect(await work(model, runs.inReview)).toBe('awaiting-approval');
  expect(await model.call('apply', { runId: runs.inReview, taskId: 'A2' })).toMatchObject({ state: 'applied' });

  for (const file of ['theoretical_framework.md', 'framing/contribution_statement.md'])
    expect(read(place, file)).toBe(releasedDraft(file));
  for (const runId of [runs.applied, runs.inReview, runs.awaitingApproval])
    expect(await model.call('next', { runId })).toMatchObject({ status: 'done' });
  expect(read(place, LEDGER).slice(0, ledger.length)).toBe(ledger);
  expect(read(place, LEDGER).match(/recalled 21% more/g)).toHaveLength(4);
});

/** Answers any handoff of B1, for a review of one made-up record. */
async function answerReviewHandoff(place: Scratch, model: Sidecar, handoff: any) {
  const { handoffSha256, role, step, outputs, candidateKind } = handoff;
  const table = step === 'screening' ? 'title_abstract.csv' : 'full_text.csv';
  const file = outputs[0].endsWith('/') ? outputs[0] + table : outputs[0];
  if (fs.existsSync(path.join(place.project, file))) await model.call('read', { handoffSha256, path: file });
  const content = file.endsWith('.csv')
    ? 'record_id,title,status,decision\nR001,A made-up study,unique,include\n'
    : `Written at the step ${step}.\n`;
  const answer = candidateKind === 'files' ? { files: [{ path: file, content }] } : { verdict: 'pass' };
  const claims = [await groundedClaim(model, handoff)];
  return model.call('submit', { handoffSha256, role, summary: 'Done.', claims, ...answer });
}

test('the B1 goes on from a handoff that the release gave out, to its last step', async () => {
  const { place, runs, unsentSubmission } = unpackFixture();
  const runId = runs.midway;
  const model = await sidecar(place, { onForm: approving });
  await model.call('submit', unsentSubmission);
  const [merge] = (await model.call('next', { runId })).handoffs;
  const workerResults = merge.inputs.filter((input: string) => input.startsWith('qiongli:worker/'));
  expect(workerResults).toHaveLength(2);
  for (const input of workerResults) {
    const { text } = await model.call('read', { handoffSha256: merge.handoffSha256, path: input });
    expect(text).toContain(releasedDraft('search_strategy.md'));
  }

  const appliedSteps = [];
  for (let next = await model.call('next', { runId }); next.status !== 'done';) {
    const [handoff] = next.handoffs;
    if (!handoff) await model.call('control', { runId, action: 'resume' });
    else if ((await answerReviewHandoff(place, model, handoff)).state === 'awaiting-approval') {
      await model.call('apply', { runId, taskId: 'B1' });
      appliedSteps.push(handoff.step);
    }
    next = await model.call('next', { runId });
  }
  expect(appliedSteps).toEqual(['search-strings', 'import', 'screening', 'full-text', 'extraction', 'synthesis']);
  expect(read(place, 'protocol.md')).toBe(releasedDraft('protocol.md'));
  expect(read(place, 'synthesis_matrix.md')).toBe('Written at the step synthesis.\n');
});

test("the release's receipts are undone: a task under a later one, and both installs", async () => {
  const { place } = unpackFixture();
  const undo = async ({ id }: any) => expect(await qiongli(place, ['undo', id, '--yes'])).toMatchObject({ code: 0 });
  await undo((await receiptsOf(place, 'project')).at(-1));
  expect(Object.keys(snapshot(place.project))).not.toContain('framing/research_question.md');
  expect(read(place, 'protocol.md')).toBe(releasedDraft('protocol.md'));
  expect(read(place, LEDGER).match(/recalled 21% more/g)).toHaveLength(1);

  for (const receipt of await receiptsOf(place, 'host')) await undo(receipt);
  const config = fs.readFileSync(path.join(place.home, '.codex/config.toml'), 'utf8');
  expect(config).toBe('# My own settings\nfile_opener = "none"\n');
  expect(fs.readdirSync(path.join(place.home, '.claude'))).toEqual(['settings.json']);
});

test('both installs are upgraded, and each real host then finds the open runs', async () => {
  const { place, runs } = unpackFixture();
  const project = snapshot(place.project);
  const command = ['install', ...realHosts, '--yes', '--activate', '--json'];
  const { previews } = (await qiongli(place, [...command, '--dry-run'])).json;
  expect(previews.map(({ edited }: any) => edited)).toEqual([[], []]);
  const { code, json } = await qiongli(place, command, { PATH: hostPath(place) });
  expect([code, json.receipts.map(({ action }: any) => action)]).toEqual([0, ['upgrade', 'upgrade']]);

  for (const host of realHosts) {
    const { result } = await runHost(place, host, 'Where were we?', (model) => model.call('status'));
    const open = [runs.midway, runs.inReview, runs.awaitingApproval];
    expect(result.runs.map(({ runId }: any) => runId)).toEqual(expect.arrayContaining(open));
    expect(await qiongli(place, ['verify', host, '--json'])).toMatchObject({
      code: 0,
      json: { hosts: [{ summary: 'active', problems: [] }] },
    });
  }
  expect(snapshot(place.project)).toEqual(project);
});
