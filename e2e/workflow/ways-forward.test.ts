// Every run says how it stands, and has a way forward.
import { expect, test } from 'vitest';
import { qiongli } from '../rig/executable.ts';
import { releasedExecutable } from '../rig/release.ts';
import { approving } from '../rig/sidecar.ts';
import { handoffOf, startedRun, submissionFor, work } from '../rig/workflow.ts';

const findStanding = async (place) => (await qiongli(place, ['runs', '--json'])).json.runs[0].standing;

test('a run behind a rejected task is stopped, and can go ahead without it', async () => {
  const { place, model, runId, states } = await startedRun({ tasks: ['A1', 'A2'] }, {}, { onForm: approving });
  expect(await findStanding(place)).toBe('under-way');
  expect((await qiongli(place, ['go-ahead', runId, 'A2', '--json'])).json.error.code).toBe('not-waiting-for-you');
  await qiongli(place, ['reject', runId, 'A1']);
  expect((await model.call('status')).runs).toMatchObject([{ status: 'active', standing: 'stopped' }]);
  const { stdout } = await qiongli(place, ['runs']);
  expect(stdout).toContain(`To bring it back: qiongli bring-back ${runId} A1`);
  expect(stdout).toContain(`To start it without A1: qiongli go-ahead ${runId} A2`);

  await model.call('control', { runId, action: 'resume' });
  expect(await states()).toEqual({ A1: 'rejected', A2: 'waiting' });
  const { run } = (await qiongli(place, ['go-ahead', runId, 'A2', '--json'])).json;
  expect(run.tasks[1]).toMatchObject({ state: 'drafting', gaps: { all: ['A1'] } });
  await work(model, runId);
  expect(await findStanding(place)).toBe('waiting-for-you');
  await model.call('apply', { runId, taskId: 'A2' });
  expect(await findStanding(place)).toBe('partly-approved');
});

test('a finished draft that was cancelled comes back for approval, also for the released sidecar', async () => {
  const options = { onForm: approving, command: [releasedExecutable()] };
  const { place, model, runId, states, read } = await startedRun({ tasks: ['A1', 'A2'] }, {}, options);
  await work(model, runId);
  await model.call('control', { runId, action: 'cancel' });
  expect((await qiongli(place, ['runs'])).stdout).toContain(`qiongli bring-back ${runId}`);
  expect(await qiongli(place, ['bring-back', runId])).toMatchObject({ code: 0 });
  expect(await states()).toEqual({ A1: 'awaiting-approval', A2: 'waiting' });
  await model.call('apply', { runId, taskId: 'A1' });
  expect(read('framing/research_question.md')).toBe('Draft 1 of A1.\n');
  expect((await qiongli(place, ['bring-back', runId, '--json'])).json.error.code).toBe('nothing-to-bring-back');
});

test('a B1 that was cancelled between two steps goes on with the next', async () => {
  const { place, model, runId } = await startedRun({ tasks: ['B1'] }, {}, { onForm: approving });
  await work(model, runId);
  await model.call('apply', { runId, taskId: 'B1' });
  const late = await submissionFor(model, await handoffOf(model, runId));
  await model.call('control', { runId, action: 'cancel' });
  expect((await model.call('next', { runId })).waitingFor[0].reason).toContain('bring-back');
  await qiongli(place, ['bring-back', runId]);
  expect((await model.refusal('submit', late)).code).toBe('stale-checkpoint');
  expect(await handoffOf(model, runId)).toMatchObject({ step: 'search-strings', role: 'worker' });
});

test('a refusal names tools to a model, and none to a person', async () => {
  const { place, model } = await startedRun();
  expect((await model.refusal('next', { runId: 'run-0' })).fix).toContain('status tool');
  expect((await qiongli(place, ['draft', 'run-0', 'A1'])).stderr).toMatch(/^(?!.*tool).*run-unknown/s);
});
