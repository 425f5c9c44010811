// What hosts' desktop apps, and the disks of macOS and Windows, do differently from a terminal on Linux.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { writePdf } from '../../scripts/bench/pdf-writer.ts';
import { readLog } from '../../src-core/log.ts';
import { applyTool } from '../../src-mcp/server/apply-tool.ts';
import { DEFAULT_CAPABILITIES } from '../../src-mcp/server/capabilities.ts';
import { Session } from '../../src-mcp/server/session.ts';
import { executable, qiongli } from '../rig/executable.ts';
import { scratch, snapshot, writeFiles } from '../rig/scratch.ts';
import { approving, sidecar } from '../rig/sidecar.ts';
import { fixtureFiles, handoffOf, startedRun, submissionFor, work } from '../rig/workflow.ts';

const QUESTION = 'framing/research_question.md';
const patiently = { timeout: 30_000 };

describe('a form that nobody has answered', () => {
  /** Calls `apply` in this process, where the clock can be moved on. */
  async function applyUnanswered() {
    const run = await startedRun();
    await work(run.model, run.runId);
    const session = new Session(run.place.machine, run.place.project, DEFAULT_CAPABILITIES);
    onTestFinished(() => void vi.useRealTimers());
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const shown = Promise.withResolvers();
    const answered = Promise.withResolvers();
    const host = { progress() {}, ask: () => (shown.resolve(), answered.promise) };
    const returned = vi.fn();
    void applyTool.call({ runId: run.runId, taskId: 'A1' }, session, host).then(returned);
    await shown.promise;
    await vi.advanceTimersByTimeAsync(50_000);
    vi.useRealTimers();
    await vi.waitFor(() => expect(returned).toHaveBeenCalled(), patiently);
    const approveLate = () => answered.resolve(approving());
    return { ...run, result: returned.mock.calls[0][0], approveLate };
  }

  test('holds apply for at most 50 seconds, and a later yes still writes the draft', async () => {
    const { result, approveLate, states, read } = await applyUnanswered();
    expect(result).toMatchObject({ state: 'awaiting-approval', formOpen: true });
    expect(result.note).toContain('"Open Qiongli, the draft is waiting."');
    expect(await states()).toEqual({ A1: 'awaiting-approval' });
    approveLate();
    await expect.poll(states, patiently).toEqual({ A1: 'applied' });
    expect(read(QUESTION)).toBe('Draft 1 of A1.\n');
  });

  test('approves no later draft than the one that it showed', async () => {
    const { place, model, runId, approveLate, states } = await applyUnanswered();
    await model.call('control', { runId, action: 'send-back', taskId: 'A1', note: 'Narrower, please.' });
    await work(model, runId);
    const before = snapshot(place.project);
    approveLate();
    await expect.poll(() => readLog(place.machine).at(-1), patiently).toMatchObject({ code: 'draft-replaced' });
    expect(await states()).toEqual({ A1: 'awaiting-approval' });
    expect(snapshot(place.project)).toEqual(before);
  });
});

describe('a git worktree', () => {
  async function runWithWorktree(paper = '.') {
    const place = scratch();
    const repository = place.project;
    const project = writeFiles(path.join(repository, paper), { 'sources/notes.md': 'Not committed.' });
    const worktree = path.join(repository, '.claude/worktrees/quiet-otter');
    const git = (...args) =>
      execFileSync('git', args, { cwd: repository, env: { ...place.env, PATH: process.env.PATH }, stdio: 'pipe' });
    git('init');
    git('-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', 'commit', '--allow-empty', '-m', 'Start');
    git('worktree', 'add', worktree);
    const inProject = await sidecar(place, { cwd: project });
    const { runId, projectId } = await inProject.call('start', { tasks: ['A1'], mode: 'solo', brief: 'Sleep.' });
    return { place, project, worktree, runId, projectId, inProject };
  }

  test.each(['.', 'papers/sleep'])('serves the known project at %s, and says where text goes', async (paper) => {
    const { place, project, worktree, runId, projectId, inProject } = await runWithWorktree(paper);
    writeFiles(project, fixtureFiles);
    const forms = [];
    const cwd = writeFiles(path.join(worktree, paper), {});
    const model = await sidecar(place, { cwd, onForm: (form) => (forms.push(form), approving()) });
    const status = await model.call('status');
    expect(status).toMatchObject({ projects: [{ projectId, here: true }], runs: [{ runId }] });
    expect(status.worktree).toContain('not to this worktree');
    expect(await inProject.call('status')).not.toHaveProperty('worktree');

    await work(model, runId);
    expect(await model.call('apply', { runId, taskId: 'A1' })).toMatchObject({
      state: 'applied',
      worktree: status.worktree,
    });
    expect(forms[0].message).toContain("the project's own folder, not to this session's git worktree");
    expect([project, cwd].map((folder) => fs.existsSync(path.join(folder, QUESTION)))).toEqual([true, false]);
  });

  test('that was added as a project stays its own', async () => {
    const { place, worktree, projectId } = await runWithWorktree();
    await qiongli(place, ['project', 'add', worktree]);
    const { projects } = await (await sidecar(place, { cwd: worktree })).call('status');
    expect(projects).toMatchObject([{ name: 'quiet-otter', here: true }]);
    expect(projects[0].projectId).not.toBe(projectId);
  });

  test('that git does not know, such as a copy of one, is a folder like any other', async () => {
    const { place, worktree } = await runWithWorktree();
    const copy = writeFiles(path.join(place.root, 'copy'), { '.git': fs.readFileSync(path.join(worktree, '.git')) });
    const status = await (await sidecar(place, { cwd: copy })).call('status');
    expect(status).toMatchObject({ projects: [{ name: 'copy' }], runs: [] });
  });
});

test('a client that Qiongli does not know gets a large result as text too', async () => {
  const place = scratch();
  writeFiles(place.project, { 'long.md': 'A sentence of a long text. '.repeat(400) });
  const read = async (env) =>
    (await sidecar(place, { env })).client.callTool({ name: 'read', arguments: { path: 'long.md' } });
  const { content, structuredContent } = await read({});
  expect(JSON.parse(content[0].text)).toEqual(structuredContent);
  expect((await read({ QIONGLI_HOST: 'codex' })).content).toEqual([{ type: 'text', text: 'See structuredContent.' }]);
});

test('apply, which can replace text, is the one tool that is declared destructive', async () => {
  const { tools } = await (await sidecar(scratch())).client.listTools();
  expect(tools.filter(({ annotations }) => annotations.destructiveHint).map(({ name }) => name)).toEqual(['apply']);
});

test('a new file needs a name that works on every system, and an existing one keeps its name', async () => {
  const targets = [{ output: QUESTION, path: 'notes: old/question.tex' }];
  const { model, runId } = await startedRun({ targets }, { 'notes: old/question.tex': 'Mine.\n' });
  const handoff = await handoffOf(model, runId);
  const submission = await submissionFor(model, handoff);
  const withSection = (name) => ({
    ...submission,
    files: [
      { path: 'notes: old/question.tex', content: `\\input{${name}}\n` },
      { path: `notes: old/${name}`, content: 'A section.\n' },
    ],
  });
  const names = [
    'CON.tex',
    'lpt1/a.tex',
    'nul .tex',
    'a:b?.tex',
    'a|b.tex',
    'draft /a.tex',
    'draft./a.tex',
    'a\u202Efdp.tex',
  ];
  for (const name of names) {
    expect(await model.refusal('submit', withSection(name)), name).toMatchObject({ code: 'name-unportable' });
  }
  expect(await model.call('submit', withSection('结论-console.tex'))).toMatchObject({ state: 'awaiting-approval' });
});

test('a PDF is read by an executable in a folder with a Chinese name', async () => {
  const place = scratch();
  writeFiles(place.project, { 'paper.pdf': await writePdf(['Naps help too.']) });
  const copy = path.join(writeFiles(path.join(place.root, '张三'), {}), 'qiongli');
  fs.copyFileSync(executable, copy);
  const model = await sidecar(place, { command: [copy] });
  expect(await model.call('read', { path: 'paper.pdf' })).toMatchObject({ text: 'Naps help too.' });
});
