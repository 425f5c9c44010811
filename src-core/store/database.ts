import { statSync, truncateSync } from 'node:fs';
import type { DatabaseSync, SQLInputValue, StatementSync } from 'node:sqlite';
import { explain } from '../errors.ts';
import { storeFault } from './faults.ts';

const BUSY_TIMEOUT_MS = 15_000;
const SQLITE = {
  error: 1,
  busy: 5,
  readOnly: 8,
  corrupt: 11,
  full: 13,
  cannotOpen: 14,
  constraint: 19,
  notADatabase: 26,
};

function readSqliteCode(error: unknown): number {
  return ((error as { errcode?: number }).errcode ?? 0) & 0xff;
}

/** SQLITE_IOERR_SHMSIZE, which is how a full disk shows while a database is being opened. */
function isOutOfSharedMemory(error: unknown): boolean {
  return (error as { errcode?: number }).errcode === 4874;
}

/** The file is damaged, or its tables are not the ones that a fixed statement expects. */
export function isDamage(error: unknown): boolean {
  return explain(error).code === 'store-corrupt' || readSqliteCode(error) === SQLITE.error;
}

/** A row broke a rule of its table, such as a missing value or a missing parent. */
export function isRejectedRow(error: unknown): boolean {
  return readSqliteCode(error) === SQLITE.constraint;
}

/** A SQLite file that many processes use at once. */
export class Database {
  readonly #file: string;
  readonly #connection: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();
  /** Told of each committed transaction, and just before the connection closes. */
  observer?: { committed(): void; closing(): void };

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
      this.observer?.committed();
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
    this.observer?.closing();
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
      const code = readSqliteCode(error);
      if (code === SQLITE.busy) throw storeFault('store-busy');
      if (code === SQLITE.corrupt || code === SQLITE.notADatabase) throw storeFault('store-corrupt', this.#file);
      if (code === SQLITE.full || isOutOfSharedMemory(error)) throw explain({ code: 'ENOSPC' }, this.#file);
      if (code === SQLITE.readOnly || code === SQLITE.cannotOpen) throw explain({ code: 'EACCES' }, this.#file);
      throw error;
    }
  }
}

const heldLocks = new Set<string>();

/** Runs `work` while no other process holds the lock `file`. The system frees it if its holder dies. Calls may nest. */
export function withFileLock<Result>(file: string, work: () => Result): Result {
  if (heldLocks.has(file)) return work();
  // The file is meant to be empty. Anything in it is damage, which would otherwise block even a repair.
  if (statSync(file, { throwIfNoEntry: false })?.size) truncateSync(file);
  const lock = new Database(file);
  try {
    lock.exec('PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE');
    heldLocks.add(file);
    return work();
  } finally {
    heldLocks.delete(file);
    lock.close();
  }
}
