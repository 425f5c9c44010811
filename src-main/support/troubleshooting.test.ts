import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';

test('the troubleshooting page lists every problem code in its current wording', () => {
  const script = path.join(import.meta.dirname, '../../scripts/troubleshooting.ts');
  const { status, stderr } = spawnSync(process.execPath, [script, '--check'], { encoding: 'utf8' });
  expect(status, stderr).toBe(0);
});

test('no problem that a person can meet is worded for a model', () => {
  const page = fs.readFileSync(path.join(import.meta.dirname, '../../docs/troubleshooting.md'), 'utf8');
  const entries = page.split('\n').filter((line) => line.includes('**Fix:**'));
  const forModel =
    /\b(list\\_(files|tasks)|find\\_papers|(project|run|task|evidence)Id|handoff|the (researcher|primary)|(next|status|control|read|search|submit|apply) tool|call (next|apply|submit|control))|"(next|page|offset|cursor|query)"/i;
  expect(entries.length).toBeGreaterThan(100);
  expect(entries.filter((entry) => forModel.test(entry))).toEqual([]);
});
