import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parse } from 'smol-toml';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { bundle } from '../../scripts/bundle.ts';
import { listReceipts, listUnfinishedChanges } from '../../src-core/changes/receipts.ts';
import { explain } from '../../src-core/errors.ts';
import { salvageInto } from '../../src-core/store/rebuild.ts';
import type { Store } from '../../src-core/store/store.ts';
import { withStoreOrEmpty } from '../../src-main/install/installer.ts';
import { listRunIds, loadRun } from '../../src-mcp/runs/runs.ts';
import { scratch, snapshot, writeFiles, type Scratch } from '../rig/scratch.ts';
import { sidecar } from '../rig/sidecar.ts';
import { fixtureFiles, fixtureWorkflow } from '../rig/workflow.ts';
import { perform, prepareApply, type Operation } from './operations.ts';
import { watchWrites } from './write-steps.ts';

const CONFIG = '# mine\nmodel = "x"\n\n[mcp_servers.other]\ncommand = "other"\n';
// A kill loses nothing that the system has accepted, so waiting for a disk would prove no more.
if (fs.existsSync('/dev/shm')) vi.stubEnv('TMPDIR', '/dev/shm');
const built = fs.mkdtempSync(path.join(os.tmpdir(), 'qiongli-victim-'));
const blob = path.join(built, 'victim.blob');

beforeAll(async () => {
  await bundle('e2e/crash/victim.ts', path.join(built, 'victim.cjs'));
  execFileSync(process.execPath, [
    '--no-warnings',
    '--snapshot-blob',
    blob,
    '--build-snapshot',
    path.join(built, 'victim.cjs'),
  ]);
  writeFiles(built, { old: 'a stand-in runtime', new: 'a newer stand-in runtime' });
});
afterAll(() => fs.rmSync(built, { recursive: true }));

async function kill(place: Scratch, operation: Operation, step: number) {
  const env = { ...place.env, OPERATION: JSON.stringify(operation), STEP: String(step) };
  const child = spawn(process.execPath, ['--no-warnings', '--snapshot-blob', blob], { env, stdio: 'inherit' });
  expect(await once(child, 'exit')).toEqual([null, 'SIGKILL']);
}

/** A full disk stays full, so the rollback fails too. A refusal happens once. Returns the code that was reported. */
function fail(place: Scratch, operation: Operation, step: number, code: 'ENOSPC' | 'EACCES') {
  let at = 0;
  const stop = watchWrites(({ name, begin }, run) => {
    if (at++ < step || (at > step + 1 && code === 'EACCES')) return run();
    if (code === 'ENOSPC' && at === step + 1) begin();
    const sqliteCode = code === 'ENOSPC' ? 13 : 8;
    throw Object.assign(new Error(code), name.split(' ')[0]!.endsWith('Sync') ? { code } : { errcode: sqliteCode });
  });
  try {
    perform(place.machine, operation);
    return undefined;
  } catch (error) {
    return explain(error).code;
  } finally {
    stop();
  }
}

/** Lists the write steps, and shows that the list is whole: no file but SQLite's own changes between two of them. */
function stepsOf(place: Scratch, operation: Operation) {
  const files = () => Object.entries(snapshot(place.root)).filter(([name]) => !/\.db\b|changes\.lock/.test(name));
  const steps: string[] = [];
  let last = files();
  const stop = watchWrites(({ name }, run) => {
    steps.push(files().join() === last.join() ? name : 'UNWATCHED');
    try {
      return run();
    } finally {
      last = files();
    }
  });
  try {
    perform(place.machine, operation);
  } finally {
    stop();
  }
  expect(steps).not.toContain('UNWATCHED');
  expect(files()).toEqual(last);
  return steps;
}

function entriesUnder(folder: string) {
  const entries = fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true, withFileTypes: true }) : [];
  return entries.map((entry) => {
    const file = path.join(entry.parentPath, entry.name);
    return [file, `${fs.lstatSync(file).mode} ${entry.isFile() ? fs.readFileSync(file, 'utf8') : ''}`] as const;
  });
}

/** Reads the database, or what a repair would rebuild of it, so that no step of a rebuild may lose a record. */
function withRecords<Result>(place: Scratch, read: (store: Store) => Result) {
  return withStoreOrEmpty(place.machine, (store, failure) => {
    if (failure) salvageInto(store.db, place.machine);
    return read(store);
  });
}

/** All that the user and the host can see. An install id made since `known` differs in each run, as do digests of it. */
function stateOf(place: Scratch, known?: string) {
  const files = [place.home, place.project, path.join(place.data, 'marketplaces')].flatMap(entriesUnder);
  const records = withRecords(place, (store) => ({
    receipts: listReceipts(store).map(({ action, undoneBy }) => `${action}${undoneBy ? ', undone' : ''}`),
    unfinished: listUnfinishedChanges(store).length,
    tasks: listRunIds(store).flatMap((id) => loadRun(store, id).tasks.map(({ state }) => state)),
  }));
  const steady = (text: string) =>
    text.replace(/in-[\da-f]{12}/g, (id) => (!known || known.includes(id) ? id : 'new id')).replace(/[\da-f]{64}/g, '');
  return { files: Object.fromEntries(files.map(([file, text]) => [file, steady(text)])), ...records };
}

/** What must hold at every instant, recovered or not. */
function expectHostCanStart(place: Scratch, label: string) {
  for (const [file] of [place.home, path.join(place.data, 'marketplaces')].flatMap(entriesUnder)) {
    if (file.endsWith('config.toml')) expect(parse(fs.readFileSync(file, 'utf8')), label).toMatchObject(parse(CONFIG));
    if (!file.endsWith('.json')) continue;
    const command = JSON.parse(fs.readFileSync(file, 'utf8')).mcpServers?.qiongli?.command;
    if (command) expect(fs.readFileSync(command, 'utf8'), label).toMatch(/^a (newer )?stand-in runtime$/);
  }
}

function expectNoOrphanedBackups(place: Scratch, known: string, label: string) {
  const folder = path.join(place.data, 'backups');
  const ids = withStoreOrEmpty(place.machine, (store) => listReceipts(store).map(({ id }) => id));
  const found = fs.existsSync(folder) ? fs.readdirSync(folder) : [];
  expect(
    found.filter((id) => !ids.includes(id) && !known.includes(id)),
    label,
  ).toEqual([]);
}

/** Returns a way to put the scratch folder back as it is now. */
function saved(place: Scratch) {
  const copy = path.join(fs.mkdtempSync(path.join(built, 'saved-')), 'root');
  fs.cpSync(place.root, copy, { recursive: true });
  return () => {
    fs.rmSync(place.root, { recursive: true });
    fs.cpSync(copy, place.root, { recursive: true });
  };
}

function recover(place: Scratch) {
  if (withStoreOrEmpty(place.machine, listUnfinishedChanges).length > 0) perform(place.machine, { action: 'recover' });
}

async function breakAtEveryStep(place: Scratch, operation: Operation) {
  const reset = saved(place);
  reset();
  const before = stateOf(place);
  const known = JSON.stringify([before, Object.keys(snapshot(place.root))]);
  const steps = stepsOf(place, operation);
  const after = stateOf(place, known);
  expect(after.files).not.toEqual(before.files);

  for (const [step, name] of steps.entries()) {
    for (const how of ['kill', 'ENOSPC', 'EACCES'] as const) {
      const label = `${how} at step ${step}, ${name}`;
      reset();
      const reported = how === 'kill' ? await kill(place, operation, step) : fail(place, operation, step, how);
      if (reported) expect(reported, label).toBe(how === 'ENOSPC' ? 'disk-full' : 'permission-denied');
      expectHostCanStart(place, label);
      // A change that was refused once has tidied up after itself.
      if (how !== 'EACCES' || operation.action === 'recover') recover(place);
      const state = stateOf(place, known);
      const isDone =
        operation.action === 'recover' ||
        (how === 'kill' ? state.receipts.join() === after.receipts.join() : !reported);
      expect(state, label).toEqual(isDone ? after : before);
      expectNoOrphanedBackups(place, known, label);
      // What is outside the journal, such as half a runtime or half a database, must not be in the way of a retry.
      if (how === 'kill' && !isDone && step <= steps.findIndex((other) => other.includes('backups'))) {
        perform(place.machine, operation);
        expect(stateOf(place, known), `${label}, then again`).toEqual(after);
      }
    }
  }
  return steps.length;
}

describe.each(['codex', 'claude-code'])('%s', (host) => {
  const change = (action: 'install' | 'repair' | 'remove', build = 'old') => ({
    action,
    host,
    executable: path.join(built, build),
  });

  function home({ installed }: { installed: boolean }) {
    const place = scratch();
    writeFiles(place.home, { '.codex/config.toml': CONFIG, '.claude/settings.json': '{}' });
    if (installed) perform(place.machine, change('install'));
    return place;
  }

  test('install', async () => {
    expect(await breakAtEveryStep(home({ installed: false }), change('install'))).toBeGreaterThan(50);
  });

  test('upgrade', async () => {
    expect(await breakAtEveryStep(home({ installed: true }), change('install', 'new'))).toBeGreaterThan(20);
  });

  test('repair, with a corrupt database', async () => {
    const place = home({ installed: true });
    const [edited, deleted] = entriesUnder(place.root).filter(([file]) => file.endsWith('SKILL.md'));
    fs.writeFileSync(edited![0], 'my edit');
    fs.rmSync(path.dirname(deleted![0]), { recursive: true });
    writeFiles(place.root, { 'home/.codex/config.toml': CONFIG, 'data/qiongli.db': 'garbage'.repeat(999) });
    expect(await breakAtEveryStep(place, change('repair'))).toBeGreaterThan(20);
  });

  test('remove', async () => {
    const place = home({ installed: true });
    writeFiles(place.home, { '.codex/plugins/cache/qiongli-desktop/qiongli/3.0.0/copy.md': '' });
    expect(await breakAtEveryStep(place, change('remove'))).toBeGreaterThan(50);
  });

  test('undo of an upgrade', async () => {
    const place = home({ installed: true });
    perform(place.machine, change('install', 'new'));
    expect(await breakAtEveryStep(place, { action: 'undo' })).toBeGreaterThan(20);
  });
});

describe('a project', () => {
  async function awaitingApproval() {
    const place = scratch();
    writeFiles(place.project, { ...fixtureFiles, 'framing/research_question.md': 'My own first try.\n' });
    const model = await sidecar(place);
    await fixtureWorkflow(model);
    await model.client.close();
    return place;
  }

  test('artifact apply', async () => {
    const place = await awaitingApproval();
    expect(await breakAtEveryStep(place, await prepareApply(place.machine))).toBeGreaterThan(15);
  });

  test('undo of an artifact', async () => {
    const place = await awaitingApproval();
    perform(place.machine, await prepareApply(place.machine));
    expect(await breakAtEveryStep(place, { action: 'undo' })).toBeGreaterThan(15);
  });

  test('recovery itself, after a kill just before the commit', async () => {
    const place = await awaitingApproval();
    perform(place.machine, await prepareApply(place.machine));
    const reset = saved(place);
    const applied = snapshot(place.project);
    const steps = stepsOf(place, { action: 'undo' });
    reset();
    await kill(place, { action: 'undo' }, steps.lastIndexOf('exec COMMIT'));
    expect(await breakAtEveryStep(place, { action: 'recover' })).toBeGreaterThan(10);
    expect(snapshot(place.project)).toEqual(applied);
  });
});
