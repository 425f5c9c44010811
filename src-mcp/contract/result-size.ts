// Hosts cut long results, so every list and text is cut to size here first.
import type { QiongliError } from '../../src-core/errors.ts';

/** What a result may spend on text or on a list, leaving room under 16 kB for paths and evidence ids. */
export const RESULT_BYTES = 12_000;

export function countJsonBytes(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}

/** The leading items that fit in `budget` bytes of JSON. */
export function takeWithinBytes<Item>(items: Item[], budget: number): Item[] {
  let spent = 0;
  const tooMany = items.findIndex((item) => (spent += countJsonBytes(item) + 1) > budget);
  return tooMany < 0 ? items : items.slice(0, tooMany);
}

export interface Problems {
  count: number;
  first: QiongliError[];
}

export function summariseProblems(problems: QiongliError[]): Problems | undefined {
  return problems.length > 0 ? { count: problems.length, first: takeWithinBytes(problems, 2000) } : undefined;
}
