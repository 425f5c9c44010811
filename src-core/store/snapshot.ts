// A recent copy of the database, from which a rebuild takes what the database itself can no longer give.
import fs from 'node:fs';
import path from 'node:path';
import { retryWhileInUse } from '../open-files.ts';
import { log } from '../log.ts';
import { dataFolder, type Machine } from '../machine.ts';
import { Database, withFileLock } from './database.ts';
import { storeFault } from './faults.ts';
import { hasGarbledText } from './integrity.ts';

/** The `application_id` of a database that the snapshot was taken from: "QNGL". */
const SNAPSHOT_MARK = 0x514e474c;
const LEAST_DELAY_MS = 1000;
/** A larger database takes longer to copy, so it is copied less often: every 5 seconds for each megabyte. */
const BYTES_PER_DELAY_MS = 200;

export function locateSnapshot(machine: Machine): string {
  return path.join(dataFolder(machine), 'snapshot.db');
}

/** Held while the snapshot or the database file is replaced. Qiongli 3.0.0 takes it too, to move log files aside. */
export function withSnapshotLock<Result>(machine: Machine, work: () => Result): Result {
  return withFileLock(path.join(dataFolder(machine), 'qiongli.db.lock'), work);
}

function isMarked(db: Database): boolean {
  return db.get<{ application_id: number }>('PRAGMA application_id')!.application_id === SNAPSHOT_MARK;
}

/** The snapshot is of another database. Qiongli 3.0.0 starts an empty one when it finds the database deleted. */
export function isStranger(machine: Machine, db: Database): boolean {
  return fs.existsSync(locateSnapshot(machine)) && !isMarked(db);
}

/** Throws, and leaves the last snapshot, if the database is damaged. Hold the snapshot lock. */
export function takeSnapshot(machine: Machine, db: Database): void {
  if (!isMarked(db)) db.exec(`PRAGMA application_id = ${SNAPSHOT_MARK}`);
  const staged = `${locateSnapshot(machine)}.new`;
  try {
    fs.rmSync(`${staged}-journal`, { force: true });
    fs.writeFileSync(staged, '', { mode: 0o600 });
    db.run('VACUUM INTO ?', staged);
    const copy = new Database(staged);
    try {
      if (hasGarbledText(copy)) throw storeFault('store-corrupt', staged);
      // Restoring the journal of a change that has since finished would roll that change back.
      copy.exec('DELETE FROM receipts WHERE NOT done');
    } finally {
      copy.close();
    }
    retryWhileInUse(() => fs.renameSync(staged, locateSnapshot(machine)));
  } finally {
    fs.rmSync(staged, { force: true });
  }
}

const dueAtExit = new Set<() => void>();

function takeDueSnapshots(): void {
  for (const take of dueAtExit) take();
}

/**
 * Takes a snapshot shortly after this connection commits a change, or sooner if it closes or the program ends.
 * `isDueNow` is for a database that has just been upgraded, and may never have had one.
 */
export function keepSnapshots(machine: Machine, db: Database, isDetached: () => boolean, isDueNow: boolean): void {
  const countChanges = (): number => db.get<{ count: number }>('SELECT total_changes() AS count')!.count;
  let changesCopied = isDueNow ? undefined : countChanges();
  let timer: NodeJS.Timeout | undefined;

  function takeIfDue(): void {
    if (!dueAtExit.delete(takeIfDue)) return;
    clearTimeout(timer);
    try {
      if (!isDetached()) withSnapshotLock(machine, () => isDetached() || takeSnapshot(machine, db));
      changesCopied = countChanges();
    } catch (error) {
      // The change itself is made, and the next one tries again.
      log(machine, 'snapshot-failed', { error });
    }
  }

  function schedule(): void {
    if (dueAtExit.has(takeIfDue) || countChanges() === changesCopied) return;
    if (!process.listeners('exit').includes(takeDueSnapshots)) process.on('exit', takeDueSnapshots);
    dueAtExit.add(takeIfDue);
    const { bytes } = db.get<{ bytes: number }>(
      'SELECT page_count * page_size AS bytes FROM pragma_page_count, pragma_page_size',
    )!;
    timer = setTimeout(takeIfDue, Math.max(LEAST_DELAY_MS, bytes / BYTES_PER_DELAY_MS)).unref();
  }

  db.observer = { committed: schedule, closing: takeIfDue };
  if (isDueNow) schedule();
}
