import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { scratch, writeFiles } from '../e2e/rig/scratch.ts';
import { log, MAX_LOG_BYTES, OLD_LOGS_KEPT, readLog } from './log.ts';

test('keeps codes, ids and numbers, and nothing that could be text, a path or a key', () => {
  const { machine, data } = scratch();
  fs.mkdirSync(data);
  const error = new Error('CANARY in a message');
  const facts = {
    error,
    receipt: 'rc-0123456789ab',
    count: 2,
    host: '/home/CANARY',
    tool: 'sk-1f3a9CANARY',
    note: 'CANARY',
  };
  log(machine, 'change-refused', facts);
  expect(fs.readFileSync(path.join(data, 'logs/qiongli.log'), 'utf8')).not.toContain('CANARY');
  fs.appendFileSync(path.join(data, 'logs/qiongli.log'), 'CANARY from another program\n');
  expect(readLog(machine)).toMatchObject([
    { event: 'change-refused', code: 'unexpected', receipt: facts.receipt, count: 2 },
  ]);
});

test('creates no data folder, and never fails its caller', () => {
  const { machine, data } = scratch();
  log(machine, 'started');
  expect(fs.existsSync(data)).toBe(false);
  writeFiles(data, { logs: 'a file in the way' });
  expect(() => log(machine, 'started')).not.toThrow();
});

test('is bounded, and keeps the newest lines in order', () => {
  const { machine, data } = scratch();
  fs.mkdirSync(data);
  const written = 20_000;
  for (let count = 1; count <= written; count++) log(machine, 'started', { count });
  const sizes = fs.readdirSync(path.join(data, 'logs')).map((name) => fs.statSync(path.join(data, 'logs', name)).size);
  expect(sizes).toHaveLength(OLD_LOGS_KEPT + 1);
  expect(Math.max(...sizes)).toBeLessThan(MAX_LOG_BYTES + 200);
  const counts = readLog(machine).map(({ count }) => count);
  expect(counts).toEqual(counts.map((_, at) => written - counts.length + 1 + at));
});

test('loses no line when several processes write and start a new file at once', async () => {
  const { machine, data, env } = scratch();
  fs.mkdirSync(data);
  const script = `import { log } from './log.ts'; import { thisMachine } from './machine.ts';
    for (let count = 0; count < 1200; count++) log(thisMachine(), 'started', { count });`;
  const write = () =>
    promisify(execFile)(process.execPath, ['--input-type=module', '-e', script], { env, cwd: import.meta.dirname });
  await Promise.all([write(), write(), write(), write()]);
  expect(fs.readdirSync(path.join(data, 'logs')).length).toBeGreaterThan(1);
  expect(readLog(machine)).toHaveLength(4 * 1200);
});
