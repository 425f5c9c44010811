import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { expect, test } from 'vitest';

test('the troubleshooting page lists every problem code in its current wording', () => {
  const script = path.join(import.meta.dirname, '../../scripts/troubleshooting.ts');
  const { status, stderr } = spawnSync(process.execPath, [script, '--check'], { encoding: 'utf8' });
  expect(status, stderr).toBe(0);
});
