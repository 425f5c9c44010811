import { expect, test } from 'vitest';
import { decodeLigatures } from './page-text.ts';

test('a ligature code inside a word is its letters, and the same code in a formula is left alone', () => {
  const text = 'modi\x1ced \x1ductuation e\x1bect, with \x1b2 and x\x1c\r\n';
  expect(decodeLigatures({ text }).map((one) => one.text)).toEqual(['fi', 'fl', 'ff']);
});
