// Moves the data that Qiongli 3.0.0 kept under AppData. Every step can be cut short and done again, and nothing of the
// user's is deleted: the old database is frozen, all is copied, and the new database takes its name last.
import fs from 'node:fs';
import path from 'node:path';
import { syncFolder } from '../sync-folder.ts';
import { errnoOf } from '../errors.ts';
import { retryWhileInUse } from '../open-files.ts';
import { dataFolder, formerDataFolder, localAppData, type Machine } from '../machine.ts';
import { Database, isDamage, withFileLock } from './database.ts';
import { MOVED_AWAY } from './migrations.ts';
import { isFrozen, migrate, renameDatabaseFile } from './store.ts';

const DATABASE = 'qiongli.db';
const STAGED_DATABASE = 'moving.db';
/** Written last, into the old folder. After it, deleting the new folder does not bring the old history back. */
const NOTICE = 'MOVED.txt';
/** What a database refers to, and what the user may have edited. The rest is made again when it is needed. */
const COPIED = /^(drafts|backups|marketplaces|logs|snapshot\.db|damaged-.*)$/;
/** An old program that is already running does not look at `reader.minimum` again, and shows this instead. */
const REFUSAL = 'Qiongli has moved its data. Update Qiongli in this host, then start a new conversation.';

export interface Move {
  from: string;
  to: string;
  /** Where Windows put the files that a packaged (MSIX) host's sidecar created in `from`. */
  privateCopies: string[];
}

function withDatabase<Result>(file: string, work: (db: Database) => Result): Result {
  const db = new Database(file);
  try {
    db.exec('PRAGMA synchronous = FULL');
    return work(db);
  } finally {
    db.close();
  }
}

/** Undefined if the database is too damaged for `work`. */
function unlessDamaged<Result>(file: string, work: (db: Database) => Result): Result | undefined {
  try {
    return withDatabase(file, work);
  } catch (error) {
    if (!isDamage(error)) throw error;
    return undefined;
  }
}

/** No old program can open the database after this, and one that has it open can no longer write. */
function freeze(db: Database): true {
  db.transaction(() => {
    if (isFrozen(db)) return;
    db.run('UPDATE reader SET minimum = minimum + ?', MOVED_AWAY);
    const tables = db.all<{ name: string }>(
      "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('reader', 'sqlite_sequence')",
    );
    for (const { name } of tables) {
      for (const write of ['INSERT', 'UPDATE', 'DELETE']) {
        // Unfinished receipts are deleted when the move ends.
        const condition = name === 'receipts' && write === 'DELETE' ? 'WHEN OLD.done' : '';
        db.exec(`CREATE TRIGGER moved_${name}_${write} BEFORE ${write} ON ${name} ${condition}
          BEGIN SELECT RAISE(ABORT, '${REFUSAL}'); END`);
      }
    }
  });
  return true;
}

function thaw(db: Database): void {
  db.run('UPDATE reader SET minimum = minimum - ?1 WHERE minimum > ?1', MOVED_AWAY);
  const triggers = db.all<{ name: string }>(
    "SELECT name FROM sqlite_schema WHERE type = 'trigger' AND name GLOB 'moved_*'",
  );
  db.transaction(() => triggers.forEach(({ name }) => db.exec(`DROP TRIGGER ${name}`)));
}

/** Does nothing if the file has gone, as an old sidecar's temporary files and expired drafts do. */
function copyFile(from: string, to: string): void {
  let bytes: Buffer;
  try {
    bytes = fs.readFileSync(from);
  } catch (error) {
    if (errnoOf(error) === 'ENOENT') return;
    throw error;
  }
  fs.mkdirSync(path.dirname(to), { recursive: true, mode: 0o700 });
  fs.writeFileSync(to, bytes, { mode: fs.statSync(from, { throwIfNoEntry: false })?.mode, flush: true });
}

function copyFiles(from: string, to: string): void {
  for (const top of fs.readdirSync(from, { withFileTypes: true }).filter(({ name }) => COPIED.test(name))) {
    const place = path.join(from, top.name);
    const entries = top.isFile() ? [top] : fs.readdirSync(place, { withFileTypes: true, recursive: true });
    for (const entry of entries.filter((each) => each.isFile())) {
      const file = path.join(entry.parentPath, entry.name);
      copyFile(file, path.join(to, path.relative(from, file)));
    }
  }
}

/** Byte for byte, so that a repair can salvage as much from the copy of a damaged database as from the original. */
function stageDatabase({ from, to }: Move, log: string): string {
  const staged = path.join(to, STAGED_DATABASE);
  for (const suffix of ['-shm', '-wal', '-journal']) fs.rmSync(staged + suffix, { force: true });
  // The log first: if the last old program closes meanwhile, what the log held is then in the database.
  copyFile(log, `${staged}-wal`);
  copyFile(path.join(from, DATABASE), staged);
  return staged;
}

/**
 * A packaged host's sidecar shared the database but kept its write-ahead log, and so its latest work, in private. That
 * log continues the database only if nothing else has written to it since.
 */
function adoptPrivateLog(move: Move): void {
  const database = path.join(move.from, DATABASE);
  const writtenAt = (file: string): number => {
    const stat = fs.statSync(file, { throwIfNoEntry: false });
    return stat?.size ? stat.mtimeMs : 0;
  };
  const [log] = move.privateCopies
    .filter((folder) => !fs.existsSync(path.join(folder, DATABASE)))
    .map((folder) => path.join(folder, `${DATABASE}-wal`))
    .sort((one, other) => writtenAt(other) - writtenAt(one));
  if (!log || writtenAt(log) < writtenAt(database) || writtenAt(`${database}-wal`) > 0) return;
  const verdict = unlessDamaged(stageDatabase(move, log), (db) =>
    db.get<{ quick_check: string }>('PRAGMA quick_check(1)'),
  );
  if (verdict?.quick_check === 'ok') renameDatabaseFile(log, `${database}-wal`);
}

/** Replaces a database that was too damaged to freeze, once it is copied. An old repair would start an empty one there. */
function leaveFrozenStandIn(database: string): void {
  const standIn = `${database}.new`;
  fs.writeFileSync(standIn, '');
  withDatabase(standIn, (db) => {
    migrate(db, standIn);
    freeze(db);
  });
  for (const suffix of ['-shm', '-wal']) fs.rmSync(database + suffix, { force: true });
  renameDatabaseFile(standIn, database);
}

function copyHistory(move: Move): void {
  const { from, to, privateCopies } = move;
  const database = path.join(from, DATABASE);
  adoptPrivateLog(move);
  const wasFrozen = unlessDamaged(database, freeze);
  for (const folder of [...privateCopies, from]) copyFiles(folder, to);
  const staged = stageDatabase(move, `${database}-wal`);
  if (wasFrozen) unlessDamaged(staged, thaw);
  for (const suffix of ['-wal', ''].filter((each) => fs.existsSync(staged + each))) {
    retryWhileInUse(() => fs.renameSync(staged + suffix, path.join(to, DATABASE + suffix)));
  }
  syncFolder(to);
  if (!wasFrozen) leaveFrozenStandIn(database);
}

export function hasMovedAway(folder: string): boolean {
  return fs.existsSync(path.join(folder, NOTICE));
}

/** Leaves alone a history that an old program began after the new folder had its own. */
export function moveDataFolder(move: Move): void {
  const { from, to } = move;
  const database = path.join(from, DATABASE);
  if (hasMovedAway(from)) return;
  fs.mkdirSync(path.dirname(to), { recursive: true });
  fs.mkdirSync(to, { recursive: true, mode: 0o700 });
  // Old programs take this lock too, so none is halfway through changing a file.
  withFileLock(path.join(from, 'changes.lock'), () => {
    if (hasMovedAway(from)) return;
    if (!fs.existsSync(path.join(to, DATABASE))) copyHistory(move);
    if (!unlessDamaged(database, isFrozen)) return;
    // The new place rolls these back. An old sidecar that did so again could undo a later approval.
    unlessDamaged(database, (db) => db.run('DELETE FROM receipts WHERE NOT done'));
    const notice = `Qiongli's data is now in:\r\n穷理的数据已移至：\r\n${to}\r\n`;
    fs.writeFileSync(path.join(from, NOTICE), notice, { flush: true });
  });
}

/** Call before anything opens the store. A user who named the data folder keeps it. */
export function moveFormerData(machine: Machine): void {
  const former = formerDataFolder(machine);
  if (!former || machine.env.QIONGLI_HOME || hasMovedAway(former)) return;
  const packages = path.join(localAppData(machine), 'Packages');
  const privateCopies = (fs.existsSync(packages) ? fs.readdirSync(packages) : [])
    .map((name) => path.join(packages, name, 'LocalCache', 'Local', 'qiongli'))
    .filter((folder) => fs.existsSync(folder));
  // Someone who used only Claude Desktop's extension has the whole history in its private copy.
  const from = [former, ...privateCopies].find((folder) => fs.existsSync(path.join(folder, DATABASE)));
  if (!from) return;
  moveDataFolder({ from, to: dataFolder(machine), privateCopies: privateCopies.filter((folder) => folder !== from) });
}
