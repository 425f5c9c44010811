import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { canary, chatServer, completion, replaying, request, saying, settings } from '../rig/chat-server.ts';
import { scratch } from '../rig/scratch.ts';
import { BudgetLedger } from './ledger.ts';
import { completeWithinBudget } from './metering.ts';

const plenty = { tokens: 1e9, ms: 1e9, microCost: 1e9 };
const nothing = { tokens: 0, ms: 0, microCost: 0 };
const { tokens } = replaying([]).adapter.bound(request);
const hold = { tokens, ms: 30_000, microCost: tokens * 2 };
const http = (status: number) => new Response('', { status });
const ledgerFile = () => path.join(scratch().root, 'ledger.db');

function openLedger(file: string, limit = {}, account = 'test') {
  const ledger = new BudgetLedger(file, { ...plenty, ...limit }, account);
  onTestFinished(() => ledger[Symbol.dispose]());
  return ledger;
}

function metered(answers: object[], { limit = {}, timeoutMs = 30_000, ...policy }: any = {}) {
  const file = ledgerFile();
  const model = replaying(answers, { timeoutMs });
  const meter = {
    adapter: model.adapter,
    ledger: openLedger(file, limit),
    price: 2,
    attempts: 2,
    backoffMs: 1,
    ...policy,
  };
  const call = (signal?: AbortSignal) => completeWithinBudget(meter, request, signal);
  // Through a second connection, which sees only what was committed.
  return { ...model, call, totals: () => openLedger(file).totals() };
}

describe('a call', () => {
  test('is reserved from its bytes before it is sent, and settled at the observed usage', async () => {
    let during;
    const { call, totals, sent } = metered([async () => ((during = totals()), Response.json(saying('Hi.')))], {
      attempts: 1,
    });
    await call();
    expect(tokens).toBe(Buffer.byteLength(sent[0].init.body as string) + 100);
    expect(during).toEqual({ settled: nothing, held: hold });
    expect(totals()).toMatchObject({ settled: { tokens: 42, microCost: 84 }, held: nothing });
  });

  test('is charged when malformed, with cost rounded up', async () => {
    const { call, totals } = metered([completion({ content: 'The' }, 'length')], { price: 0.01 });
    expect((await call()).reply.kind).toBe('malformed');
    expect(totals()).toMatchObject({ settled: { tokens: 42, microCost: 1 }, held: nothing });
  });

  test('that overruns its hold is charged in full, and stops the next', async () => {
    const usage = { prompt_tokens: 9000, completion_tokens: 1 };
    const { call, totals } = metered([{ ...saying('Hi.'), usage }], { limit: { tokens: 5000 } });
    await call();
    expect(totals().settled.tokens).toBe(9001);
    await expect(call()).rejects.toMatchObject({ code: 'budget-exhausted' });
  });

  test.each([
    ['missing usage', { ...saying('Hi.'), usage: undefined }, undefined, 30_000],
    ['a time-out', () => new Promise(() => {}), 'model-timeout', 20],
    ['a broken connection', () => Promise.reject(new Error('reset')), 'model-unreachable', 30_000],
    ['a 400', http(400), 'model-refused', 30_000],
    ['a redirect', http(307), 'model-redirected', 30_000],
  ])('keeps its whole hold after %s, and is not retried', async (_, answer, code, timeoutMs) => {
    const { call, totals, sent } = metered([answer], { timeoutMs });
    expect((await call().catch((error) => error)).code).toBe(code);
    expect(sent).toHaveLength(1);
    expect(totals()).toEqual({ settled: nothing, held: { ...hold, ms: timeoutMs } });
  });

  test.each(['tokens', 'ms', 'microCost'] as const)('is not sent when the budget is one short of %s', async (unit) => {
    const short = metered([], { attempts: 1, limit: { [unit]: hold[unit] - 1 } });
    await expect(short.call()).rejects.toMatchObject({ code: 'budget-exhausted' });
    expect([short.sent, short.totals()]).toEqual([[], { settled: nothing, held: nothing }]);
    expect((await metered([saying('Hi.')], { attempts: 1, limit: hold }).call()).reply.kind).toBe('text');
  });

  test.each(['tokens', 'ms'] as const)('at a zero price still uses up %s', async (unit) => {
    const { call, totals } = metered([saying('Hi.')], {
      price: 0,
      attempts: 1,
      limit: { microCost: 0, [unit]: hold[unit] },
    });
    await call();
    expect(totals().settled).toMatchObject({ tokens: 42, microCost: 0 });
    await expect(call()).rejects.toMatchObject({ code: 'budget-exhausted' });
  });

  test('holds nothing when it is already aborted, or the key is gone', async () => {
    const { call, totals, env } = metered([]);
    await expect(call(AbortSignal.abort())).rejects.toMatchObject({ code: 'interrupted' });
    delete env.MODEL_KEY;
    await expect(call()).rejects.toMatchObject({ code: 'model_unavailable' });
    expect(totals().held).toEqual(nothing);
  });
});

describe('the retry', () => {
  test.each([429, 500, 503])(
    'after %i repeats the request at the same address and keeps the first hold',
    async (status) => {
      const { call, totals, sent } = metered([http(status), saying('Hi.')]);
      expect((await call()).reply.kind).toBe('text');
      expect([sent[1].url, sent[1].init.body]).toEqual([sent[0].url, sent[0].init.body]);
      expect(totals()).toMatchObject({ settled: { tokens: 42 }, held: hold });
    },
  );

  test.each([1, 2])('stops at the %i attempts reserved', async (attempts) => {
    const { call, totals, sent } = metered([http(429), http(429), saying('Hi.')], { attempts });
    await expect(call()).rejects.toMatchObject({ code: 'model-busy' });
    expect([sent.length, totals().held.tokens]).toEqual([attempts, attempts * tokens]);
  });

  test('needs room for both attempts and the back-off before the first is sent', async () => {
    const { call, totals, sent } = metered([], { backoffMs: 1000, limit: { ms: 60_999 } });
    await expect(call()).rejects.toMatchObject({ code: 'budget-exhausted' });
    expect([sent, totals().held]).toEqual([[], nothing]);
  });

  test('has its own deadline, which starts after the back-off', async () => {
    const { call, sent } = metered([http(503), () => new Promise(() => {})], { timeoutMs: 500, backoffMs: 600 });
    await expect(call()).rejects.toMatchObject({ code: 'model-timeout' });
    expect(sent.map(({ init }) => init.signal!.aborted)).toEqual([false, true]);
  });

  test('is never sent when the back-off is aborted, and only the wait is charged for it', async () => {
    const { call, totals, sent } = metered([http(429)], { backoffMs: 3_600_000 });
    await expect(call(AbortSignal.timeout(200))).rejects.toMatchObject({ code: 'interrupted' });
    expect(sent).toHaveLength(1);
    expect(totals()).toMatchObject({ settled: { tokens: 0 }, held: hold });
    expect(totals().settled.ms).toBeGreaterThan(0);
  });
});

describe('the ledger', () => {
  test('settles a hold once, and shares its limit between accounts', () => {
    const file = ledgerFile();
    const [mine, theirs] = ['mine', 'theirs'].map((account) => openLedger(file, { tokens }, account));
    const [id] = mine.reserve([hold]);
    mine.settle(id, { ...nothing, tokens: 1 });
    mine.settle(id, nothing);
    expect([mine.totals().settled.tokens, theirs.totals().settled.tokens]).toEqual([1, 0]);
    expect(() => theirs.reserve([hold])).toThrow(`has ${tokens - 1} left`);
  });

  test('keeps the hold of a process killed between reserve and settle', async () => {
    const file = ledgerFile();
    const { baseUrl } = await chatServer(() => new Promise(() => child.kill('SIGKILL')));
    const script = `
      import { ModelAdapter } from './adapter.ts';
      import { BudgetLedger } from './ledger.ts';
      import { completeWithinBudget } from './metering.ts';
      const [settings, file, limit, request] = JSON.parse(process.argv[1]);
      const adapter = new ModelAdapter(settings, process.env, fetch);
      await completeWithinBudget({ adapter, ledger: new BudgetLedger(file, limit, 'test'), price: 2, attempts: 1 }, request);`;
    const facts = JSON.stringify([{ ...settings, baseUrl }, file, plenty, request]);
    const child = spawn(process.execPath, ['--input-type=module', '-e', script, facts], {
      cwd: import.meta.dirname,
      env: { MODEL_KEY: canary },
    });
    expect(await once(child, 'exit')).toEqual([null, 'SIGKILL']);
    const ledger = openLedger(file, hold);
    expect(ledger.totals()).toEqual({ settled: nothing, held: hold });
    expect(() => ledger.reserve([{ ...nothing, tokens: 1 }])).toThrow('has 0 left');
  });
});
