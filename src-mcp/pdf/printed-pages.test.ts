import { expect, test } from 'vitest';
import { choosePrintedPages, listNumberings } from './printed-pages.ts';

const BODY = 'One line\nand another\nand a third\nand 7\nand a fifth\nand a sixth\nand the last';
const withFooters = (...footers: string[]) => footers.map((footer) => `${BODY}\n${footer}`);

test.each<[string, string[], string[], string | undefined, (string | undefined)[] | undefined]>([
  ['labels', withFooters('', '', ''), ['iv', '1', '2'], undefined, ['iv', '1', '2']],
  ['footers, and an opening page without one', withFooters('', '102', '103'), [], '101--3', ['101', '102', '103']],
  ['headers on alternate sides', [`88 LIN\n${BODY}`, `Sleep 89\n${BODY}`], [], undefined, ['88', '89']],
  ['Chinese footers', withFooters('· ４５ ·', '· ４６ ·'), [], '45-46', ['45', '46']],
  ['"Page 1 of 2"', withFooters('Page 1 of 2', 'Page 2 of 2'), [], 'e1234', ['1', '2']],
  ['footers over labels that only count', withFooters('57', '58'), ['1', '2'], undefined, ['57', '58']],
  ['the range of the entry', withFooters('', ''), [], 'S12–S13', ['S12', 'S13']],
  ['nothing, when the lengths differ', withFooters('', ''), [], '12--14', undefined],
  ['nothing, for a preprint', withFooters('1', '2'), [], '101--102', undefined],
  ['nothing, from a year on every page', withFooters('May 2020', 'May 2020'), [], undefined, undefined],
  ['nothing, from two tables', withFooters('', 'Table 1', 'Table 2', '', '', ''), [], undefined, undefined],
])('printed pages come from %s', (_, pages, labels, range, expected) => {
  expect(choosePrintedPages(listNumberings(labels, pages), pages.length, range)).toEqual(expected);
});

test('plates have no number, and the numbers go on after them', () => {
  const pages = withFooters(...'1 2 3 4 5 6 - - 7 8 9 10 11'.split(' '));
  const printed = choosePrintedPages(listNumberings([], pages), pages.length)!;
  expect([printed[5], printed[6], printed[8], printed[12]]).toEqual(['6', undefined, '7', '11']);
});
