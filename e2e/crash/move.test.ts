// The move out of AppData, from a data folder that the first release wrote. e2e/windows covers where the folders are.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, test } from 'vitest';
import { bundle } from '../../scripts/bundle.ts';
import { moveDataFolder } from '../../src-core/store/move.ts';
import { qiongli } from '../rig/executable.ts';
import { releasedExecutable } from '../rig/release.ts';
import { scratch, snapshot, writeFiles } from '../rig/scratch.ts';
import { approving, sidecar } from '../rig/sidecar.ts';
import { fixtureFiles, handoffOf, submissionFor, work } from '../rig/workflow.ts';

/** A running sidecar of the release, with A1 applied, a draft of A2 waiting and C5 not begun. */
async function releasedHistory() {
  const place = scratch();
  writeFiles(place.project, fixtureFiles);
  const old = await sidecar(place, { command: [releasedExecutable()], onForm: approving });
  const { runId } = await old.call('start', { tasks: ['A1', 'A2', 'C5'], mode: 'solo', brief: 'Sleep.' });
  await work(old, runId, {}, 'A1');
  const { receiptId } = await old.call('apply', { runId, taskId: 'A1' });
  await work(old, runId, {}, 'A2');
  const move = { from: place.data, to: path.join(place.root, 'new/qiongli'), privateCopies: [] };
  const moved = { ...place, env: { ...place.env, QIONGLI_HOME: move.to } };
  const askRelease = async (...args) => (await qiongli(place, [...args, '--json'], {}, releasedExecutable())).json;
  return { place, old, runId, receiptId, move, moved, askRelease };
}

/** Every row and trigger of the database, and every draft and backup. */
function historyIn(folder) {
  using db = new DatabaseSync(path.join(folder, 'qiongli.db'), { readOnly: true });
  const schema = db.prepare('SELECT type, name FROM sqlite_schema').all();
  const tables = schema.filter(({ type }) => type === 'table');
  return {
    schema,
    rows: tables.map(({ name }) => db.prepare(`SELECT rowid, * FROM ${String(name)}`).all()),
    files: ['drafts', 'backups'].map((name) => snapshot(path.join(folder, name))),
  };
}

async function expectUsable({ moved, runId, receiptId }) {
  const model = await sidecar(moved, { onForm: approving });
  expect(await model.call('apply', { runId, taskId: 'A2' })).toMatchObject({ state: 'applied' });
  expect((await qiongli(moved, ['receipts', receiptId])).stdout).toContain('Draft 1 of A1.');
}

function checkpoint(file) {
  using db = new DatabaseSync(file);
  db.exec('PRAGMA wal_checkpoint(TRUNCATE)');
}

/** As a host ends it, which leaves the write-ahead log. */
async function kill(model) {
  const closed = new Promise((resolve) => (model.client.onclose = resolve));
  process.kill(model.pid, 'SIGKILL');
  await closed;
}

test('a running old sidecar can write no more, and no old program starts again there', async () => {
  const history = await releasedHistory();
  const { place, old, runId, move, askRelease } = history;
  const submission = await submissionFor(old, await handoffOf(old, runId, 'C5'));
  const before = snapshot(place.project);
  moveDataFolder(move);

  for (const [tool, args] of [
    ['submit', submission],
    ['apply', { runId, taskId: 'A2' }],
    ['start', { tasks: ['A5'], mode: 'solo' }],
  ]) {
    expect((await old.refusal(tool, args)).message, tool).toContain('Qiongli has moved its data. Update Qiongli');
  }
  expect(snapshot(place.project)).toEqual(before);
  expect((await askRelease('runs')).error.code).toBe('store-too-new');
  expect((await askRelease('repair', 'claude-code', '--yes')).error.code).toBe('store-too-new');
  expect((await qiongli(place, ['runs', '--json'])).json.error.code).toBe('store-moved');
  await expectUsable(history);
});

test('killed at any step, the move loses nothing and ends when it is run again', async () => {
  const { place, old, move } = await releasedHistory();
  await kill(old);
  const original = path.join(place.root, 'original');
  fs.cpSync(move.from, original, { recursive: true });
  const wanted = historyIn(move.from);
  const victim = path.join(place.root, 'victim.cjs');
  await bundle('e2e/crash/move-victim.ts', victim);

  let step = 0;
  for (; ; step++) {
    for (const folder of [move.from, move.to]) fs.rmSync(folder, { recursive: true, force: true });
    fs.cpSync(original, move.from, { recursive: true });
    const { signal, status } = spawnSync(process.execPath, [victim, `${step}`, JSON.stringify(move)]);
    // Never two databases that can be written, and never half of a history under the new one.
    const minimum = () => historyIn(move.from).rows[0][0].minimum;
    if (fs.existsSync(path.join(move.to, 'qiongli.db'))) {
      expect(minimum(), `step ${step}`).toBeGreaterThan(1000);
      expect(historyIn(move.to), `step ${step}`).toEqual(wanted);
    }
    moveDataFolder(move);
    expect(historyIn(move.to), `step ${step}`).toEqual(wanted);
    expect(minimum(), `step ${step}`).toBeGreaterThan(1000);
    if (!signal) {
      expect(status).toBe(0);
      break;
    }
  }
  expect(step).toBeGreaterThan(30);
});

test('a change that was cut short is left for the new place alone to roll back', async () => {
  const { move } = await releasedHistory();
  function onReceipts(folder, sql) {
    using db = new DatabaseSync(path.join(folder, 'qiongli.db'));
    return db.prepare(sql).all();
  }
  onReceipts(move.from, 'UPDATE receipts SET done = 0');
  moveDataFolder(move);
  const unfinished = [move.from, move.to].map((folder) => onReceipts(folder, 'SELECT id FROM receipts WHERE NOT done'));
  expect(unfinished.map(({ length }) => length)).toEqual([0, 1]);
});

test("a packaged host's private drafts and write-ahead log are taken along", async () => {
  const history = await releasedHistory();
  const { place, old, move } = history;
  await kill(old);
  const hidden = writeFiles(path.join(place.root, 'Packages/Claude/LocalCache/Local/qiongli'), {});
  for (const name of ['drafts', 'backups', 'qiongli.db-wal', 'qiongli.db-shm']) {
    fs.renameSync(path.join(move.from, name), path.join(hidden, name));
  }
  moveDataFolder({ ...move, privateCopies: [hidden] });
  await expectUsable(history);
});

test('a private log that is older than the database is left alone', async () => {
  const { place, old, runId, move, moved } = await releasedHistory();
  const hidden = writeFiles(path.join(place.root, 'private'), {
    'qiongli.db-wal': fs.readFileSync(path.join(move.from, 'qiongli.db-wal')),
  });
  await old.call('control', { runId, action: 'pause' });
  await kill(old);
  checkpoint(path.join(move.from, 'qiongli.db'));
  moveDataFolder({ ...move, privateCopies: [hidden] });
  expect((await qiongli(moved, ['runs', '--json'])).json.runs).toMatchObject([{ status: 'paused' }]);
  expect(fs.readdirSync(hidden)).toEqual(['qiongli.db-wal']);
});

test('a database too damaged to open moves as it is, and the old place is closed all the same', async () => {
  const { old, move, askRelease } = await releasedHistory();
  await kill(old);
  const file = path.join(move.from, 'qiongli.db');
  checkpoint(file);
  const damaged = fs.readFileSync(file).fill(0, 0, 4096);
  fs.writeFileSync(file, damaged);
  moveDataFolder(move);
  expect(fs.readFileSync(path.join(move.to, 'qiongli.db')).equals(damaged)).toBe(true);
  expect((await askRelease('repair', 'claude-code', '--yes')).error.code).toBe('store-too-new');
});

test('the old history replaces neither a newer one nor a deleted one', async () => {
  const { move, moved, askRelease } = await releasedHistory();
  await qiongli(moved, ['project', 'add', moved.project]);
  moveDataFolder(move);
  expect((await qiongli(moved, ['runs', '--json'])).json.runs).toEqual([]);
  expect((await askRelease('runs')).runs).toHaveLength(1);

  for (const isFirstTime of [true, false]) {
    fs.rmSync(move.to, { recursive: true });
    moveDataFolder(move);
    expect(fs.existsSync(path.join(move.to, 'qiongli.db'))).toBe(isFirstTime);
  }
});
