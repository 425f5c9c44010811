import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { wordDiff } from './word-diff.ts';

const marked = (before, after) =>
  wordDiff(before, after)
    .map(({ kind, text }) => ({ same: text, far: '…', added: `[+${text}]`, removed: `[-${text}]` })[kind])
    .join('');

test('marks the changed words, in English and in Chinese', () => {
  expect(marked('Sleep always helps recall.\n', 'Sleep may aid recall.\n')).toBe(
    'Sleep [-always helps][+may aid] recall.\n',
  );
  expect(marked('睡眠影响记忆。', '睡眠改善记忆。')).toBe('睡眠[-影响][+改善]记忆。');
});

test('folds what is far from a change', () => {
  const lines = 'abcdefghijklm'.split('').join('\n');
  expect(marked(lines, lines.replace('g', 'x'))).toBe('…e\nf\n[-g][+x]\nh\ni\n…');
});

test('hides nothing of either text', async () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'bc', ' ', '\n', '\r\n', '记忆', '.'), maxLength: 60 });
  const without = (pieces, left) => pieces.flatMap(({ kind, text }) => (kind === left ? [] : text)).join('');
  await fc.assert(
    fc.property(text, text, (before, after) => {
      const pieces = wordDiff(before, after);
      expect([without(pieces, 'added'), without(pieces, 'removed')]).toEqual([before, after]);
    }),
    { seed: 1 },
  );
});

test('shows a complete rewrite of a long text whole', () => {
  const long = (word) => Array.from({ length: 5000 }, (_, at) => `${word}${at}\n`).join('');
  expect(wordDiff(long('old'), long('new')).map(({ kind }) => kind)).toEqual(['removed', 'added']);
});

test('shows a passage that was written anew whole, not in shreds', () => {
  const before = 'Naps aid the recall of words.\n';
  const after = 'We measured the length of each night in hours.\n';
  expect(marked(before, after)).toBe(`[-${before}][+${after}]`);
});

test.each([1, 2])('still marks single words when one line in %i of a thesis is corrected', (every) => {
  const thesis = (word) =>
    Array.from({ length: 2000 }, (_, at) => `Line ${at} has ${at % every ? 'no' : word} error in it.\n`).join('');
  const added = wordDiff(thesis('teh'), thesis('the')).filter(({ kind }) => kind === 'added');
  expect(added.map(({ text }) => text)).toEqual(Array(2000 / every).fill('the'));
});
