import { expect, test } from 'vitest';
import { rewriteFile } from './candidate-files.ts';

const edited = (before, old, replacement) =>
  rewriteFile(before, { path: 'a', edits: [{ old, new: replacement }] }, 'files[0]');

test.each([
  ['LF', 'a\nb\nc\n', 'a\nb', 'x\ny', 'x\ny\nc\n'],
  ['CRLF and a BOM', '\ufeffa\r\nb\r\nc', 'b\nc', 'x\ny', '\ufeffa\r\nx\r\ny'],
  ['mixed line ends', 'a\r\nb\nc\r\nd\r\n', 'c', 'x\ny', 'a\r\nb\nx\r\ny\r\nd\r\n'],
  ['text that means something to a pattern', 'cost: $1 (.*)', '(.*)', "$& $' \\1", "cost: $1 $& $' \\1"],
])('an edit changes no other byte: %s', (_name, before, old, replacement, after) => {
  expect(edited(before, old, replacement)).toBe(after);
});

test('an edit must match exactly once, overlaps included', () => {
  expect(() => edited('aaa', 'aa', 'b')).toThrow('files[0].edits[0].old is in the file more than once');
  expect(() => edited('aaa', 'b', 'c')).toThrow('files[0].edits[0].old is not in the file');
});

test('whole content takes the line ends and BOM of the file it replaces', () => {
  expect(rewriteFile('\ufeffold\r\n', { path: 'a', content: 'new\nlines\n' }, '')).toBe('\ufeffnew\r\nlines\r\n');
});
