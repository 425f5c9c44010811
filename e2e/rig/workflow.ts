// A scripted model that uses only what the tools return. It plays through a real host or a plain MCP client.
import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { scratch, writeFiles } from './scratch.ts';
import { sidecar } from './sidecar.ts';

interface Caller {
  call(tool: string, args?: object): Promise<any>;
}

export const FINDING = 'Students who slept after studying recalled 21% more words than those who stayed awake.';
const REQUEST = 'Say which students the question is about.';
export const fixtureFiles = { 'sources/sleep study.md': `# A made-up study\n\nForty students took part. ${FINDING}\n` };

export async function handoffOf(model: Caller, runId: string, taskId?: string) {
  const { handoffs } = await model.call('next', { runId, taskId });
  expect(handoffs).not.toHaveLength(0);
  return handoffs[0];
}

/** A claim on the fixture's source, found by searching for it. */
export async function groundedClaim(model: Caller, { handoffSha256 }: any) {
  const { hits } = await model.call('search', { handoffSha256, query: 'recalled', folder: 'sources' });
  const { evidenceId, text } = await model.call('read', { handoffSha256, path: hits[0].path });
  return { text: 'Sleep after study helps recall.', evidenceId, quote: /Students who.*awake\./.exec(text)![0] };
}

/** Arguments for `submit` that answer any handoff of a project that holds the fixture. */
export async function submissionFor(model: Caller, handoff: any, more: object = {}) {
  const { handoffSha256, role, outputs, attempt, candidateKind } = handoff;
  const path = outputs[0].endsWith('/') ? `${outputs[0]}draft.md` : outputs[0];
  if (candidateKind === 'files' && handoff.inputs.includes(path)) await model.call('read', { handoffSha256, path });
  const work =
    candidateKind === 'files'
      ? { files: [{ path, content: `Draft ${attempt} of ${handoff.taskId}.\n` }] }
      : { verdict: 'pass' };
  return {
    handoffSha256,
    role,
    summary: `The ${role}'s work.`,
    claims: [await groundedClaim(model, handoff)],
    ...work,
    ...more,
  };
}

/** Does the next open assignment, and returns the task's state. */
export async function work(model: Caller, runId: string, more: object = {}, taskId?: string) {
  const handoff = await handoffOf(model, runId, taskId);
  return (await model.call('submit', await submissionFor(model, handoff, more))).state;
}

export async function startDuo(model: Caller) {
  const { runId } = await model.call('start', {
    tasks: ['A1'],
    mode: 'duo',
    brief: 'I want to study sleep and memory.',
  });
  return runId as string;
}

export async function draftQuestion(model: Caller, runId: string, attempt: number) {
  const handoff = await handoffOf(model, runId);
  const { handoffSha256, inputs, outputs } = handoff;
  expect(handoff).toMatchObject({ runId, taskId: 'A1', role: 'primary', attempt });
  if (attempt > 1) {
    const findings = await model.call('read', {
      handoffSha256,
      path: inputs.find((path: string) => path.endsWith('findings')),
    });
    expect(findings.text).toContain(REQUEST);
  }
  const content = `# Question\n\nDoes sleep after study improve recall${attempt > 1 ? ' in undergraduates' : ''}?\n`;
  const submission = await submissionFor(model, handoff, { files: [{ path: outputs[0], content }] });
  expect(await model.call('submit', submission)).toMatchObject({ state: 'in-review' });
}

/** Passes the draft only once it names its population. */
export async function reviewQuestion(model: Caller, runId: string) {
  const { handoffSha256, role, inputs, outputs } = await handoffOf(model, runId);
  expect(role).toBe('reviewer');
  const { evidenceId, text } = await model.call('read', {
    handoffSha256,
    path: inputs.find((path: string) => path.endsWith(outputs[0])),
  });
  const judgement = text.includes('undergraduates')
    ? { verdict: 'pass' }
    : { verdict: 'changes-requested', findings: [REQUEST] };
  const claims = [{ text: 'The draft asks one question.', evidenceId, quote: /Does.*\?/.exec(text)![0] }];
  return (await model.call('submit', { handoffSha256, role, summary: 'Reviewed.', claims, ...judgement })).state;
}

export const APPROVED_QUESTION = '# Question\n\nDoes sleep after study improve recall in undergraduates?\n';

/** A duo run of A1 with one round of requested changes, up to and including `apply`. Needs `fixtureFiles` in the project. */
export async function fixtureWorkflow(model: Caller) {
  const runId = await startDuo(model);
  await draftQuestion(model, runId, 1);
  expect(await reviewQuestion(model, runId)).toBe('drafting');
  await draftQuestion(model, runId, 2);
  expect(await reviewQuestion(model, runId)).toBe('awaiting-approval');
  return { runId, applied: await model.call('apply', { runId, taskId: 'A1' }) };
}

/** A scratch project that holds the fixture and `files`, with a run started in it. */
export async function startedRun(
  request: object = {},
  files: Record<string, string> = {},
  options: Parameters<typeof sidecar>[1] = {},
) {
  const place = scratch();
  writeFiles(place.project, { ...fixtureFiles, ...files });
  const model = await sidecar(place, options);
  const started = await model.call('start', {
    tasks: ['A1'],
    mode: 'solo',
    brief: 'I want to study sleep and memory.',
    ...request,
  });
  const runId: string = started.runId;
  const states = async () => {
    const { runs } = await model.call('status');
    return Object.fromEntries(
      runs.find((run: any) => run.runId === runId).tasks.map((task: any) => [task.taskId, task.state]),
    );
  };
  const read = (file: string) => fs.readFileSync(path.join(place.project, file), 'utf8');
  return { place, model, runId, started, states, read };
}
