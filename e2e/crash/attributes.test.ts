// A file keeps its access list, its extended attributes and its hard links when Qiongli changes it.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { applyPlan, recoverChanges } from '../../src-core/changes/apply.ts';
import { Planner } from '../../src-core/changes/plan.ts';
import { executable, qiongli } from '../rig/executable.ts';
import { installedPaths } from '../rig/installer.ts';
import { purposeFor } from '../rig/purposes.ts';
import { scratch, writeFiles } from '../rig/scratch.ts';
import { inTerminal } from '../rig/terminal.ts';
import { startedRun, work } from '../rig/workflow.ts';
import { watchWrites } from './write-steps.ts';

afterEach(() => vi.restoreAllMocks());

const read = (file: string) => fs.readFileSync(file, 'utf8');
const modeOf = (file: string) => fs.statSync(file).mode & 0o777;
/** The access list is one of the attributes. */
const attributesOf = (file: string) =>
  execFileSync('getfattr', ['--dump', '--match=-', '--absolute-names', file], { encoding: 'utf8' });

/** One co-author may write, and the file's group may not, although its mode then reads 660. */
function tagAndShare(file: string) {
  execFileSync('setfacl', ['--set', 'u::rw,u:4242:rw,g::-,o::-', file]);
  execFileSync('setfattr', ['--name=user.xdg.tags', '--value=thesis', file]);
  const attributes = attributesOf(file);
  expect(attributes).toMatch(/system\.posix_acl_access.*user\.xdg\.tags/s);
  return attributes;
}

test('an approval says that the file has another name, and keeps all three, as does its undo', async () => {
  const { place, model, runId } = await startedRun({}, { 'framing/research_question.md': 'Mine.\n' });
  const file = path.join(place.project, 'framing/research_question.md');
  const otherName = path.join(place.home, 'question.md');
  const attributes = tagAndShare(file);
  fs.linkSync(file, otherName);
  await work(model, runId);

  const { shown } = await inTerminal(place, ['approve', runId, 'A1'], () => 'y');
  expect(shown).toMatch(/research_question\.md is hard-linked.*\[y\/N\]/s);
  expect([read(file), read(otherName), attributesOf(file)]).toEqual(['Draft 1 of A1.\n', read(file), attributes]);

  const [{ id }] = (await qiongli(place, ['receipts', '--json'])).json.receipts;
  const { files } = (await qiongli(place, ['undo', id, '--dry-run', '--json'])).json;
  expect(Object.fromEntries(files.map((file: any) => [path.basename(file.path), file.caution.code]))).toEqual({
    'claim-evidence-ledger.csv': 'attributes-not-backed-up',
    'qiongli-record.csv': 'attributes-not-backed-up',
    'research_question.md': 'file-has-other-names',
  });
  await qiongli(place, ['undo', id, '--yes']);
  expect([read(file), read(otherName), attributesOf(file)]).toEqual(['Mine.\n', 'Mine.\n', attributes]);
  expect(fs.readdirSync(path.dirname(file))).toEqual(['research_question.md']);
});

test('a read-only file of ours cannot keep them: the preview says so, and its group gains nothing', async () => {
  const place = scratch();
  await qiongli(place, ['install', 'claude-code', '--yes']);
  const { entry } = installedPaths(place, 'claude-code');
  execFileSync('setfacl', ['--set', 'u::r,u:4242:rw,g::-,o::-', entry]);
  // In a user namespace of its own, even root is held to file modes.
  const repair = (flag: string) =>
    spawnSync('unshare', ['--user', executable, 'repair', 'claude-code', flag], { env: place.env, encoding: 'utf8' });
  expect(repair('--dry-run').stdout).toContain(`${entry} is read-only`);
  expect([repair('--yes').status, modeOf(entry)]).toEqual([0, 0o400]);
});

/** A tagged file with a second name, and a way to rewrite it that stops for good at one write step. */
function taggedFile() {
  const place = scratch();
  const store = place.open();
  const file = path.join(writeFiles(place.project, { 'paper.md': 'The old text.\n' }), 'paper.md');
  const otherName = path.join(place.home, 'paper.md');
  const attributes = tagAndShare(file);
  fs.linkSync(file, otherName);

  /** Returns the name of the step at which it stopped, if it did. */
  function rewriteUntil(isLast: (step: number, name: string) => boolean) {
    const planner = new Planner();
    planner.file(file, 'The new text.\n');
    let step = 0;
    let stoppedAt: string | undefined;
    const stop = watchWrites(({ name, begin }, run) => {
      if (!stoppedAt && !isLast(step++, name)) return run();
      if (!stoppedAt) begin();
      stoppedAt ??= name;
      throw Object.assign(new Error('no space'), { code: 'ENOSPC' });
    });
    try {
      applyPlan(store, planner.plan(purposeFor({ kind: 'chore', id: 'test' })));
    } catch (error) {
      if (!stoppedAt) throw error;
    } finally {
      stop();
    }
    return stoppedAt;
  }
  return { store, file, otherName, attributes, rewriteUntil };
}

test.each(['with', 'without'])('a change cut short at any step keeps them, on a drive %s hard links', (having) => {
  const { store, file, otherName, attributes, rewriteUntil } = taggedFile();
  if (having === 'without') vi.spyOn(fs, 'linkSync').mockThrow(Object.assign(new Error(), { code: 'EPERM' }));
  const stops = [];
  for (let last = 0; read(file) === 'The old text.\n'; last++) {
    const label = rewriteUntil((step) => step === last);
    stops.push(label);
    if (having === 'with' || fs.existsSync(file)) {
      expect(read(file), label).toMatch(/^The (old|new) text\.\n$/);
      expect(attributesOf(file) === attributes || modeOf(file) === 0o600, label).toBe(true);
    }
    recoverChanges(store);
    expect([read(otherName), attributesOf(file)], label).toEqual([read(file), attributes]);
    expect(fs.readdirSync(path.dirname(file)), label).toEqual(['paper.md']);
  }
  expect(stops).toContainEqual(expect.stringMatching(/^writeFileSync .*\.held$/));
});

test.each(['file', 'otherName'] as const)('what is written to the %s after such a crash is kept', (name) => {
  const tagged = taggedFile();
  tagged.rewriteUntil((_step, step) => step.startsWith('truncateSync'));
  fs.writeFileSync(tagged[name], 'Written since.\n');
  recoverChanges(tagged.store);
  expect(read(tagged[name])).toBe('Written since.\n');
});
