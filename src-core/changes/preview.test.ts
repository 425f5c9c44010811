import { expect, test } from 'vitest';
import { diffLines } from './preview.ts';

const rows = Array.from({ length: 50_000 }, (_, at) => `row ${at}`);

test('a small change to a long text shows only its surroundings', () => {
  const before = rows.join('\n');
  const lines = diffLines({ before, after: before.replace('row 777\n', 'new\n') });
  expect(lines.slice(5, 7)).toEqual(['-row 777', '+new']);
  expect(lines).toHaveLength(11);
});

test('a long table sorted anew is shown as replaced', () => {
  const sorted = rows.toReversed();
  expect(diffLines({ before: `${rows.join('\n')}\n`, after: sorted.join('\n') })).toEqual([
    '@@ -1,50000 +1,50000 @@',
    ...rows.map((row) => `-${row}`),
    ...sorted.map((row) => `+${row}`),
  ]);
});
