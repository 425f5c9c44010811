import { chmodSync, closeSync, existsSync, mkdirSync, openSync, readdirSync, renameSync, statSync } from 'node:fs';
import path from 'node:path';
import { fileFault } from '../file-faults.ts';
import { mayBeInUse, retryWhileInUse } from '../open-files.ts';
import { dataFolder, type Machine } from '../machine.ts';
import { Database } from './database.ts';
import { storeFault } from './faults.ts';
import { migrations, MOVED_AWAY } from './migrations.ts';
import { isStranger, keepSnapshots, locateSnapshot, withSnapshotLock } from './snapshot.ts';

/** Qiongli's durable state on one machine. */
export interface Store {
  machine: Machine;
  folder: string;
  db: Database;
  /** Which file was opened. */
  inode?: number;
}

export function databaseFile(machine: Machine): string {
  return path.join(dataFolder(machine), 'qiongli.db');
}

/** Its data has moved, or is moving, to another folder. */
export function isFrozen(db: Database): boolean {
  const hasReader = db.get("SELECT 1 FROM sqlite_schema WHERE name = 'reader'");
  return !!hasReader && !!db.get('SELECT 1 FROM reader WHERE minimum BETWEEN ?1 AND 2 * ?1', MOVED_AWAY);
}

/** True if it upgraded the database of an earlier Qiongli. */
export function migrate(db: Database, file: string): boolean {
  // Before any migration, which a database that has moved would refuse.
  if (isFrozen(db)) throw storeFault('store-moved', file);
  const stored = (): number => db.get<{ user_version: number }>('PRAGMA user_version')!.user_version;
  const found = stored();
  if (found < migrations.length) {
    db.transaction(() => {
      for (let next = stored(); next < migrations.length; next++) {
        db.exec(`${migrations[next]}; PRAGMA user_version = ${next + 1}`);
      }
    });
  }
  const { minimum } = db.get<{ minimum: number }>('SELECT minimum FROM reader')!;
  if (minimum > migrations.length) throw storeFault('store-too-new', file);
  return found > 0 && found < migrations.length;
}

export function renameDatabaseFile(from: string, to: string): void {
  try {
    retryWhileInUse(() => renameSync(from, to));
  } catch (error) {
    throw mayBeInUse(error) ? storeFault('store-in-use', from) : error;
  }
}

/** A program that finds no database beside `-shm` waits for the lock, so that file goes last. Hold the snapshot lock. */
export function setDatabaseAside(machine: Machine): void {
  const file = databaseFile(machine);
  const aside = path.join(path.dirname(file), `damaged-${machine.now().getTime()}.db`);
  for (const suffix of ['', '-wal', '-shm']) {
    if (existsSync(file + suffix)) renameDatabaseFile(file + suffix, aside + suffix);
  }
}

/** A database deleted under a running sidecar leaves log files in use, beside which no new one can be opened. */
function setOrphanedLogAside(machine: Machine): void {
  const file = databaseFile(machine);
  const isOrphaned = (): boolean => existsSync(`${file}-shm`) && !existsSync(file);
  if (isOrphaned()) withSnapshotLock(machine, () => isOrphaned() && setDatabaseAside(machine));
}

/** The folders under `drafts` or `backups`, which are named by the ids of runs or receipts. */
export function listKeptIds(machine: Machine, kind: 'drafts' | 'backups'): string[] {
  const folder = path.join(dataFolder(machine), kind);
  const entries = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  return entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
}

/** Starting afresh after a database was deleted would hide the user's work and reset the approval setting. */
function refuseIfDeleted(machine: Machine): void {
  const file = databaseFile(machine);
  const hasContent = (): boolean => existsSync(file) && (statSync(file).size > 0 || statSync(file).isDirectory());
  if (hasContent()) return;
  const hadOne =
    existsSync(locateSnapshot(machine)) ||
    [...listKeptIds(machine, 'drafts'), ...listKeptIds(machine, 'backups')].length > 0;
  // Another process may have made the first database, and used it, since the look above.
  if (hadOne && !hasContent()) throw storeFault('store-missing', file);
}

export function openStore(machine: Machine): Store {
  const folder = dataFolder(machine);
  const file = databaseFile(machine);
  refuseIfDeleted(machine);
  if (!existsSync(file)) {
    if (statSync(folder, { throwIfNoEntry: false })?.isFile()) throw fileFault('not-a-folder', folder);
    mkdirSync(path.dirname(folder), { recursive: true });
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    chmodSync(folder, 0o700);
    setOrphanedLogAside(machine);
    closeSync(openSync(file, 'a', 0o600));
  }
  const db = new Database(file);
  let isUpgraded: boolean;
  try {
    db.useWriteAheadLog();
    db.exec('PRAGMA synchronous = FULL');
    isUpgraded = migrate(db, file);
    if (isStranger(machine, db)) throw storeFault('store-missing', file);
  } catch (error) {
    db.close();
    throw error;
  }
  const store = { machine, folder, db, inode: statSync(file).ino };
  keepSnapshots(machine, db, () => isDetached(store), isUpgraded);
  return store;
}

/** The database was deleted or set aside since it was opened, so nobody else would see what is written to it. */
export function isDetached({ machine, inode }: Store): boolean {
  return inode !== statSync(databaseFile(machine), { throwIfNoEntry: false })?.ino;
}

/** An empty store in memory. */
export function emptyStore(machine: Machine): Store {
  const db = new Database(':memory:');
  migrate(db, ':memory:');
  return { machine, folder: dataFolder(machine), db };
}

/** For commands that only look: where Qiongli has no state yet, none is created. */
export function peekStore(machine: Machine): Store {
  refuseIfDeleted(machine);
  // Not existsSync, which takes a folder that is closed to this user for an empty one.
  return statSync(databaseFile(machine), { throwIfNoEntry: false }) ? openStore(machine) : emptyStore(machine);
}

export function timeOf(store: Store): string {
  return store.machine.now().toISOString();
}
