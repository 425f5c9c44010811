// The rig fails any result of 16 kB or more.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { addProject } from '../../src-mcp/projects/projects.ts';
import { writeFiles } from '../rig/scratch.ts';
import { approving } from '../rig/sidecar.ts';
import { handoffOf, startedRun, submissionFor, work } from '../rig/workflow.ts';

const numbered = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const longName = (at) => `${'论文'.repeat(30)}/${'章节'.repeat(17)}${at}`;

/** Follows `nextOffset`, or another such field, to the end. */
async function paged(model, tool, args, list, [field, next] = ['offset', 'nextOffset']) {
  const items = [];
  for (let offset = 0; offset !== undefined;) {
    const page = await model.call(tool, { ...args, [field]: offset });
    items.push(...page[list]);
    offset = page[next];
  }
  return items;
}

test('runs of every task with long targets, among many projects, are paged and lose nothing', async () => {
  const { place, model, runId: first } = await startedRun();
  const { tasks } = await model.call('list_tasks');
  const outputs = new Set();
  for (const stage of new Set(tasks.map(({ taskId }) => taskId[0])))
    for (const task of (await model.call('list_tasks', { stage })).tasks)
      task.outputs.forEach((one) => outputs.add(one));
  const targets = [...outputs].map((output, at) => ({ output, path: longName(at) }));
  writeFiles(
    place.project,
    Object.fromEntries(targets.map(({ output, path: own }) => [output.endsWith('/') ? `${own}/a` : own, 'Mine.'])),
  );

  const runIds = [first];
  for (const some of [targets.slice(0, 60), targets.slice(60), [], []]) {
    const request = { tasks: tasks.map(({ taskId }) => taskId), mode: 'triad', targets: some };
    runIds.unshift((await model.call('start', request)).runId);
  }
  const store = place.open();
  for (const name of numbered(60, longName)) addProject(store, writeFiles(path.join(place.root, name), {}));
  expect((await paged(model, 'status', {}, 'runs')).map(({ runId }) => runId)).toEqual(runIds);
  expect(await paged(model, 'status', {}, 'projects', ['projectOffset', 'nextProjectOffset'])).toHaveLength(61);
  await model.call('list_tasks');

  for (const { taskId } of tasks) {
    const { runId } = await model.call('start', { tasks: [taskId], mode: 'solo' });
    expect(await paged(model, 'next', { runId }, 'handoffs')).not.toHaveLength(0);
  }
  const open = (await model.call('status', { offset: tasks.length })).runs[0].tasks.filter(
    ({ state }) => state === 'drafting',
  );
  const handoffs = await paged(model, 'next', { runId: runIds[0] }, 'handoffs');
  expect(new Set(handoffs.map(({ taskId }) => taskId)).size).toBe(open.length);
});

test('a thesis of many long-named files fits in a handoff and in a refusal', async () => {
  const chapters = numbered(45, (at) => `${longName(at)}.tex`);
  const { model, runId } = await startedRun(
    { tasks: ['F3'], targets: [{ output: 'manuscript/manuscript.md', path: 'main.tex' }] },
    {
      'main.tex': chapters.map((name) => `\\input{${name}}\n`).join(''),
      ...Object.fromEntries(chapters.map((name) => [name, 'Mine.'])),
    },
  );
  const handoff = await handoffOf(model, runId);
  expect(handoff.outputs).toEqual(expect.arrayContaining(['main.tex', chapters[0]]));
  const stray = await submissionFor(model, handoff, { files: [{ path: 'stray.md', content: '' }] });
  expect(await model.refusal('submit', stray)).toMatchObject({ code: 'outside-outputs' });
});

test('60 files with 200 edits each are reviewed and applied', async () => {
  const names = numbered(60, (at) => `notes/${longName(at)}.md`);
  const lines = (word) => numbered(2000, (at) => `${at % 10 ? 'Kept' : word} ${at}.\r\n`).join('');
  const { place, model, runId } = await startedRun(
    { tasks: ['B2'], mode: 'duo' },
    Object.fromEntries(names.map((name) => [name, lines('Old')])),
    { onForm: approving },
  );
  const edits = numbered(200, (at) => ({ old: `Old ${at * 10}.\n`, new: `New ${at * 10}.\n` }));
  await work(model, runId, { files: names.map((name) => ({ path: name, edits })) });
  await model.call('read', { handoffSha256: (await handoffOf(model, runId)).handoffSha256, path: 'qiongli:draft' });
  await work(model, runId);
  await model.call('apply', { runId, taskId: 'B2' });
  expect(fs.readFileSync(path.join(place.project, names[59]), 'utf8')).toBe(lines('New'));
});

test('a request of 20 MB is refused, and the sidecar goes on', async () => {
  const { model, runId } = await startedRun();
  const handoff = await handoffOf(model, runId);
  const files = [{ path: handoff.outputs[0], content: 'word '.repeat(4e6) }];
  expect(await model.refusal('submit', await submissionFor(model, handoff, { files }))).toMatchObject({
    code: 'value-too-large',
    message: expect.stringContaining('10 MB'),
  });
  expect(await work(model, runId)).toBe('awaiting-approval');
});
