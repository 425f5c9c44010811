import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { qiongli } from '../rig/executable.ts';
import { hostPath, realHosts, runHost } from '../rig/hosts.ts';
import { scratch, snapshot, writeFiles } from '../rig/scratch.ts';
import { approving } from '../rig/sidecar.ts';
import { inTerminal } from '../rig/terminal.ts';
import {
  APPROVED_QUESTION,
  draftQuestion,
  fixtureFiles,
  fixtureWorkflow,
  reviewQuestion,
  startDuo,
} from '../rig/workflow.ts';

const PROMPT = 'Use Qiongli to frame my research question.';

async function installed(...hosts) {
  const place = scratch();
  writeFiles(place.project, fixtureFiles);
  const activate = hosts.includes('codex') ? ['--activate'] : [];
  expect(await qiongli(place, ['install', ...hosts, '--yes', ...activate], { PATH: hostPath(place) })).toMatchObject({
    code: 0,
  });
  const question = () => fs.readFileSync(path.join(place.project, 'framing/research_question.md'), 'utf8');
  const draft = async (runId) => (await qiongli(place, ['draft', runId, 'A1', '--json'])).json.draft;
  return { place, question, draft };
}

/** The traced calls of every sidecar and of everything it started, from one `strace -ff` file per thread. */
function sidecarCalls(folder) {
  const traces = new Map(
    fs
      .readdirSync(folder)
      .map((name) => [path.extname(name).slice(1), fs.readFileSync(path.join(folder, name), 'utf8')]),
  );
  const started = /^execve\("[^"]*\/qiongli", \[[^\]]*"mcp"\].*\n/m;
  const ours = new Map(
    [...traces].filter(([, trace]) => started.test(trace)).map(([id, trace]) => [id, trace.split(started)[1]]),
  );
  for (const trace of ours.values()) {
    for (const [, child] of trace.matchAll(/^(?:clone3?|v?fork)\(.* = (\d+)$/gm))
      ours.set(child, traces.get(child) ?? '');
  }
  return { ours: [...ours.values()].join(''), all: [...traces.values()].join('') };
}

describe.each(realHosts)('the real %s', (host) => {
  test('completes a duo run with one round of changes, while Qiongli connects to nothing and starts only its parser', async () => {
    const { place, question, draft } = await installed(host);
    const traces = writeFiles(path.join(place.root, 'traces'), {});
    const before = snapshot(place.project);
    const wrap = [
      '/usr/bin/strace',
      '-ff',
      '--seccomp-bpf',
      '-s',
      '300',
      '-e',
      'trace=process,connect,sendto,sendmsg',
      '-o',
      path.join(traces, 'thread'),
    ];
    const { result } = await runHost(place, host, PROMPT, fixtureWorkflow, { wrap });

    // Headless hosts turn the form down, which must keep the draft and write nothing.
    expect(result.applied).toMatchObject({ state: 'awaiting-approval' });
    expect(snapshot(place.project)).toEqual(before);
    expect(await draft(result.runId)).toMatchObject({
      attempt: 2,
      drafted: { host },
      claims: [{ basis: 'source', path: 'sources/sleep study.md' }],
      reviews: [{ role: 'reviewer', verdict: 'pass', by: 'same-host' }],
    });
    expect(await inTerminal(place, ['approve', result.runId, 'A1'], () => 'y')).toMatchObject({ code: 0 });
    expect(question()).toBe(APPROVED_QUESTION);

    const { ours, all } = sidecarCalls(traces);
    expect(all).toMatch(/^connect\(.*AF_INET/m);
    expect(ours).toMatch(/^clone/m);
    expect(ours).not.toMatch(/^connect\(|AF_INET/m);
    const isOwnParser = (call) => /^execve\("[^"]*\/qiongli", \["[^"]*", "parse"\]/.test(call);
    expect(ours.match(/^execve\(.*/gm)?.filter((call) => !isOwnParser(call))).toEqual([]);
  });

  test('hands the review to native subagents', async () => {
    const { place } = await installed(host);
    const { result } = await runHost(place, host, PROMPT, async (model) => {
      const runId = await startDuo(model);
      const states = [];
      for (const attempt of [1, 2]) {
        await draftQuestion(model, runId, attempt);
        states.push(await model.subagent('reviewer', (child) => reviewQuestion(child, runId)));
      }
      return states;
    });
    expect(result).toEqual(['drafting', 'awaiting-approval']);
  });
});

test('a run is drafted in Codex, then reviewed and approved in Claude Code', async () => {
  const { place, question, draft } = await installed(...realHosts);
  const inHost = async (host, script, options) => (await runHost(place, host, PROMPT, script, options)).result;
  const openRun = async (model) => (await model.call('status')).runs[0].runId;

  await inHost('codex', async (model) => draftQuestion(model, await startDuo(model), 1));
  expect(await inHost('claude-code', async (model) => reviewQuestion(model, await openRun(model)))).toBe('drafting');
  await inHost('codex', async (model) => draftQuestion(model, await openRun(model), 2));
  const finish = async (model) => {
    const runId = await openRun(model);
    await reviewQuestion(model, runId);
    expect(await model.call('apply', { runId, taskId: 'A1' })).toMatchObject({ state: 'applied' });
    return runId;
  };
  const runId = await inHost('claude-code', finish, { onElicitation: approving });

  expect(question()).toBe(APPROVED_QUESTION);
  expect(await draft(runId)).toMatchObject({
    drafted: { host: 'codex' },
    reviews: [{ host: 'claude-code', by: 'another-host' }],
  });
});
