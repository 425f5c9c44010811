import { expect, test } from 'vitest';
import { formatLocation, parseLocation } from './ledger-location.ts';
import { jsonBytes, pageOf, RESULT_BYTES } from './passage.ts';

test.each([
  ['lines', 'A line of words.\n'],
  ['one long line', 'word '],
  ['Chinese', '睡眠有助于记忆，'],
  ['escapes', '"\\\u0001'],
  ['emoji with no break', '😀'],
])('pages of %s fit a result and add up to the text', (_, unit) => {
  const text = unit.repeat(9000);
  const pages = [pageOf(text)];
  while (pages.at(-1)!.next) pages.push(pageOf(text, pages.at(-1)!.next));
  expect(pages.length).toBeGreaterThan(1);
  expect(pages.map((page) => page.text).join('')).toBe(text);
  expect(pages.every((page) => jsonBytes(page.text) <= RESULT_BYTES && page.text.isWellFormed())).toBe(true);
});

test('an offset inside a word cannot make its tail quotable', () => {
  expect(pageOf('an insignificant effect', 5).text).toBe('insignificant effect');
  expect(pageOf('an in-\nsignificant effect', 7).text).toBe('in-\nsignificant effect');
});

test('a ledger location reads back, also as a spreadsheet-safe cell', () => {
  const location = { path: '@storage/A, B: 论文.pdf', page: 12, quote: 'He said: "no", p. 3: "twice"' };
  expect(parseLocation(`'${formatLocation(location)}`)).toEqual(location);
  expect(parseLocation(formatLocation({ path: 'a.md', quote: 'one\ntwo' }))).toEqual({
    path: 'a.md',
    quote: 'one two',
  });
  expect(parseLocation('page 3')).toBeUndefined();
});
