import { chmodSync, closeSync, existsSync, mkdirSync, openSync, renameSync, statSync } from 'node:fs';
import path from 'node:path';
import type { DatabaseSync, SQLInputValue, StatementSync } from 'node:sqlite';
import { fileFault } from '../file-faults.ts';
import { explain, faults } from '../errors.ts';
import { dataFolder, type Machine } from '../machine.ts';
import { migrations } from './migrations.ts';

export const storeFault = faults({
  'store-corrupt': (file: string) => ({
    en: [
      `Qiongli's database, ${file}, is damaged.`,
      'Press Repair in the app, or run "qiongli repair codex" or "qiongli repair claude-code". The damaged file is set aside, and your research files, drafts and backups stay. Your projects and settings must then be chosen again.',
    ],
    zh: [
      `穷理的数据库 ${file} 已损坏。`,
      '请在应用中点击“修复”，或运行 "qiongli repair codex" 或 "qiongli repair claude-code"。损坏的文件会被另存，研究文件、草稿和备份都会保留；之后需要重新添加项目并重新设置。',
    ],
  }),
  'store-too-new': (file: string) => ({
    en: [`${file} was written by a newer Qiongli.`, 'Update Qiongli, then start a new conversation in your host.'],
    zh: [`${file} 由更新版本的穷理写入。`, '请更新穷理，然后在宿主中开始新的对话。'],
  }),
  'store-busy': () => ({
    en: ['Another Qiongli process is in the middle of a change.', 'Wait for it to finish and try again.'],
    zh: ['另一个穷理进程正在进行更改。', '请等它完成后重试。'],
  }),
});

const BUSY_TIMEOUT_MS = 15_000;
const SQLITE = { busy: 5, readOnly: 8, corrupt: 11, full: 13, cannotOpen: 14, notADatabase: 26 };

function sqliteCode(error: unknown): number {
  return ((error as { errcode?: number }).errcode ?? 0) & 0xff;
}

/** SQLITE_IOERR_SHMSIZE, which is how a full disk shows while a database is being opened. */
function isOutOfSharedMemory(error: unknown): boolean {
  return (error as { errcode?: number }).errcode === 4874;
}

/** A SQLite file that many processes use at once. */
export class Database {
  readonly #file: string;
  readonly #connection: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();

  constructor(file: string) {
    this.#file = file;
    // Loaded here because a start-up snapshot cannot hold this module.
    const sqlite = process.getBuiltinModule('node:sqlite');
    this.#connection = this.#explainErrors(() => new sqlite.DatabaseSync(file, { timeout: BUSY_TIMEOUT_MS }));
  }

  exec(sql: string): void {
    this.#explainErrors(() => this.#connection.exec(sql));
  }

  get<Row>(sql: string, ...values: SQLInputValue[]): Row | undefined {
    return this.#explainErrors(() => this.#prepare(sql).get(...values) as Row | undefined);
  }

  all<Row>(sql: string, ...values: SQLInputValue[]): Row[] {
    return this.#explainErrors(() => this.#prepare(sql).all(...values) as Row[]);
  }

  /** Returns the number of rows changed. */
  run(sql: string, ...values: SQLInputValue[]): number {
    return this.#explainErrors(() => Number(this.#prepare(sql).run(...values).changes));
  }

  /** Takes the write lock first, so what `work` reads cannot change under it. An inner call joins the outer one. */
  transaction<Result>(work: () => Result): Result {
    if (this.#connection.isTransaction) return work();
    this.exec('BEGIN IMMEDIATE');
    try {
      const result = work();
      this.exec('COMMIT');
      return result;
    } finally {
      if (this.#connection.isTransaction) this.exec('ROLLBACK');
    }
  }

  /** Differs from its last value once this connection or any other has written. */
  version(): string {
    return JSON.stringify(this.get('SELECT data_version, total_changes() FROM pragma_data_version'));
  }

  /** Switching to WAL ignores the busy timeout when several processes open a new file together, so it retries. */
  useWriteAheadLog(): void {
    const deadline = Date.now() + BUSY_TIMEOUT_MS;
    for (;;) {
      try {
        return this.exec('PRAGMA journal_mode = WAL');
      } catch (error) {
        if (explain(error).code !== 'store-busy' || Date.now() > deadline) throw error;
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5 + Math.random() * 45);
      }
    }
  }

  close(): void {
    this.#connection.close();
  }

  #prepare(sql: string): StatementSync {
    const statement = this.#statements.get(sql) ?? this.#connection.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  #explainErrors<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      const code = sqliteCode(error);
      if (code === SQLITE.busy) throw storeFault('store-busy');
      if (code === SQLITE.corrupt || code === SQLITE.notADatabase) throw storeFault('store-corrupt', this.#file);
      if (code === SQLITE.full || isOutOfSharedMemory(error)) throw explain({ code: 'ENOSPC' }, this.#file);
      if (code === SQLITE.readOnly || code === SQLITE.cannotOpen) throw explain({ code: 'EACCES' }, this.#file);
      throw error;
    }
  }
}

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

function migrate(db: Database, file: string): void {
  const stored = (): number => db.get<{ user_version: number }>('PRAGMA user_version')!.user_version;
  if (stored() < migrations.length) {
    db.transaction(() => {
      for (let next = stored(); next < migrations.length; next++) {
        db.exec(`${migrations[next]}; PRAGMA user_version = ${next + 1}`);
      }
    });
  }
  const { minimum } = db.get<{ minimum: number }>('SELECT minimum FROM reader')!;
  if (minimum > migrations.length) throw storeFault('store-too-new', file);
}

/** The log files go first: beside a new database they would be replayed into it. */
export function setDatabaseAside(machine: Machine): void {
  const file = databaseFile(machine);
  const aside = path.join(path.dirname(file), `damaged-${machine.now().getTime()}.db`);
  for (const suffix of ['-wal', '-shm', '']) {
    if (existsSync(file + suffix)) renameSync(file + suffix, aside + suffix);
  }
}

/** A database deleted under a running sidecar leaves log files in use, beside which no new one can be opened. */
function setOrphanedLogAside(machine: Machine): void {
  const file = databaseFile(machine);
  const isOrphaned = (): boolean => existsSync(`${file}-shm`) && !existsSync(file);
  if (!isOrphaned()) return;
  const lock = new Database(`${file}.lock`);
  try {
    lock.exec('PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE');
    if (isOrphaned()) setDatabaseAside(machine);
  } finally {
    lock.close();
  }
}

export function openStore(machine: Machine): Store {
  const folder = dataFolder(machine);
  const file = databaseFile(machine);
  if (!existsSync(file)) {
    if (statSync(folder, { throwIfNoEntry: false })?.isFile()) throw fileFault('not-a-folder', folder);
    mkdirSync(path.dirname(folder), { recursive: true });
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    chmodSync(folder, 0o700);
    setOrphanedLogAside(machine);
    closeSync(openSync(file, 'a', 0o600));
  }
  const db = new Database(file);
  try {
    db.useWriteAheadLog();
    db.exec('PRAGMA synchronous = FULL');
    migrate(db, file);
  } catch (error) {
    db.close();
    throw error;
  }
  return { machine, folder, db, inode: statSync(file).ino };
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
  // Not existsSync, which takes a folder that is closed to this user for an empty one.
  return statSync(databaseFile(machine), { throwIfNoEntry: false }) ? openStore(machine) : emptyStore(machine);
}

export function timeOf(store: Store): string {
  return store.machine.now().toISOString();
}
