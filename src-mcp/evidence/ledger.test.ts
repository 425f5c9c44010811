import { expect, test } from 'vitest';
import { formatLocation, parseLocation } from './ledger.ts';

test('a ledger location reads back, also as a spreadsheet-safe cell', () => {
  const location = { path: '@storage/A, B: 论文.pdf', page: 12, quote: 'He said: "no", p. 3: "twice"' };
  expect(parseLocation(`'${formatLocation(location)}`)).toEqual(location);
  expect(parseLocation(formatLocation({ path: 'a.md', quote: 'one\ntwo' }))).toEqual({
    path: 'a.md',
    quote: 'one two',
  });
  expect(parseLocation('page 3')).toBeUndefined();
});
