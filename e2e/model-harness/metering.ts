import { setTimeout as sleep } from 'node:timers/promises';
import { explain } from '../../src-core/errors.ts';
import type { ModelAdapter, ModelRequest } from './adapter.ts';
import { harnessFault } from './faults.ts';
import type { Amount, BudgetLedger } from './ledger.ts';
import type { Completion } from './reply.ts';

export interface Meter {
  adapter: ModelAdapter;
  ledger: BudgetLedger;
  /** For a million tokens, input and output alike. */
  price: number;
  /** Two allows one retry after a 429 or 5xx. */
  attempts: 1 | 2;
  backoffMs: number;
}

function priceUsage({ price }: Meter, tokens: number, ms: number): Amount {
  return { tokens, ms: Math.ceil(ms), microCost: Math.ceil(tokens * price) };
}

/** Reserves every attempt before the first is sent. An attempt that was sent keeps its hold unless it reports usage. */
export async function completeWithinBudget(
  meter: Meter,
  request: ModelRequest,
  signal?: AbortSignal,
): Promise<Completion> {
  const { adapter, ledger, backoffMs } = meter;
  if (signal?.aborted) throw harnessFault('interrupted');
  adapter.requireKey();
  const { tokens, ms } = adapter.bound(request);
  const waits = [0, backoffMs].slice(0, meter.attempts);
  const [first, retry] = ledger.reserve(waits.map((wait) => priceUsage(meter, tokens, wait + ms)));

  async function attempt(hold: number, since: number): Promise<Completion> {
    const completion = await adapter.complete(request, signal);
    if (completion.usage) ledger.settle(hold, priceUsage(meter, completion.usage.total, performance.now() - since));
    return completion;
  }

  function releaseRetry(waitedMs: number): void {
    if (retry !== undefined) ledger.settle(retry, priceUsage(meter, 0, waitedMs));
  }

  try {
    const completion = await attempt(first!, performance.now());
    releaseRetry(0);
    return completion;
  } catch (error) {
    if (retry === undefined || explain(error).code !== 'model-busy') {
      releaseRetry(0);
      throw error;
    }
  }
  const since = performance.now();
  await sleep(backoffMs, undefined, { signal }).catch(() => {
    releaseRetry(performance.now() - since);
    throw harnessFault('interrupted');
  });
  return attempt(retry, since);
}
