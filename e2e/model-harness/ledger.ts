import { Database } from '../../src-core/store/database.ts';
import { harnessFault } from './faults.ts';

/** Whole numbers. Cost is in millionths of the currency that the price is given in. */
export interface Amount {
  tokens: number;
  ms: number;
  microCost: number;
}

export interface Totals {
  /** What servers reported and the clock measured. */
  settled: Amount;
  /** Reserved for attempts whose usage is unknown. */
  held: Amount;
}

const UNITS = { tokens: 'tokens', ms: 'ms', microCost: 'millionths of cost' };

/** One row for each attempt, in a SQLite file. A hold that is never settled counts against the limit for good. */
export class BudgetLedger {
  readonly #db: Database;
  readonly #limit: Amount;
  readonly #account: string;

  /** The limit covers the whole file, whoever wrote it; `account` labels the rows written here. */
  constructor(file: string, limit: Amount, account: string) {
    this.#limit = limit;
    this.#account = account;
    this.#db = new Database(file);
    this.#db.exec(`
      PRAGMA synchronous = FULL;
      CREATE TABLE IF NOT EXISTS attempts_v1 (
        id INTEGER PRIMARY KEY,
        account TEXT NOT NULL,
        state TEXT NOT NULL CHECK (state IN ('held', 'settled')),
        tokens INTEGER NOT NULL CHECK (tokens >= 0),
        ms INTEGER NOT NULL CHECK (ms >= 0),
        micro_cost INTEGER NOT NULL CHECK (micro_cost >= 0)
      ) STRICT`);
  }

  /** Holds every amount or none, and returns their ids once they are on disk. */
  reserve(amounts: Amount[]): number[] {
    return this.#db.transaction(() => {
      const charged = this.#sum('TRUE');
      for (const unit of ['tokens', 'ms', 'microCost'] as const) {
        const needed = amounts.reduce((sum, amount) => sum + amount[unit], 0);
        const left = Math.max(0, this.#limit[unit] - charged[unit]);
        if (needed > left) throw harnessFault('budget-exhausted', UNITS[unit], needed, left);
      }
      const insert = `INSERT INTO attempts_v1 VALUES (NULL, ?, 'held', ?, ?, ?) RETURNING id`;
      return amounts.map(
        ({ tokens, ms, microCost }) => this.#db.get<{ id: number }>(insert, this.#account, tokens, ms, microCost)!.id,
      );
    });
  }

  /** Replaces a hold with what was observed, even when that is more. Settling again changes nothing. */
  settle(id: number, { tokens, ms, microCost }: Amount): void {
    const update = `UPDATE attempts_v1 SET state = 'settled', tokens = ?, ms = ?, micro_cost = ?`;
    this.#db.run(`${update} WHERE id = ? AND state = 'held'`, tokens, ms, microCost, id);
  }

  /** This account's share of the file. */
  totals(): Totals {
    const inState = (state: string): Amount => this.#sum('account = ? AND state = ?', this.#account, state);
    return { settled: inState('settled'), held: inState('held') };
  }

  [Symbol.dispose](): void {
    this.#db.close();
  }

  #sum(where: string, ...values: string[]): Amount {
    const columns = 'TOTAL(tokens) AS tokens, TOTAL(ms) AS ms, TOTAL(micro_cost) AS microCost';
    return { ...this.#db.get<Amount>(`SELECT ${columns} FROM attempts_v1 WHERE ${where}`, ...values)! };
  }
}
