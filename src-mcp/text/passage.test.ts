import { expect, test } from 'vitest';
import { countJsonBytes, RESULT_BYTES } from '../contract/result-size.ts';
import { cutPage } from './passage.ts';

test.each([
  ['lines', 'A line of words.\n'],
  ['one long line', 'word '],
  ['Chinese', '睡眠有助于记忆，'],
  ['escapes', '"\\\u0001'],
  ['emoji with no break', '😀'],
])('pages of %s fit a result and add up to the text', (_, unit) => {
  const text = unit.repeat(9000);
  const pages = [cutPage(text)];
  while (pages.at(-1)!.next) pages.push(cutPage(text, pages.at(-1)!.next));
  expect(pages.length).toBeGreaterThan(1);
  expect(pages.map((page) => page.text).join('')).toBe(text);
  expect(pages.every((page) => countJsonBytes(page.text) <= RESULT_BYTES && page.text.isWellFormed())).toBe(true);
});

test('an offset inside a word cannot make its tail quotable', () => {
  expect(cutPage('an insignificant effect', 5).text).toBe('insignificant effect');
  expect(cutPage('an in-\nsignificant effect', 7).text).toBe('in-\nsignificant effect');
});
