import path from 'node:path';
import { deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { scratch, writeFiles } from '../../../e2e/rig/scratch.ts';
import { writePdf } from '../../../scripts/bench/pdf-writer.ts';
import { parsePdf } from './pdf.ts';

const put = (x: number, y: number, text: string | number) => `BT /Times 11 Tf ${x} ${y} Td (${text}) Tj ET`;
const picture = (height: number, y = 0) => `q 595 0 0 ${height} 0 ${y} cm /Picture Do Q`;
const draw = (...operators: string[]) => ({
  picture: new Uint8Array(256),
  content: deflateSync(Buffer.from(operators.join('\n'), 'latin1')),
});

async function parse(...pages: Parameters<typeof writePdf>[0]) {
  const { project } = scratch();
  writeFiles(project, { 'a.pdf': await writePdf(pages) });
  return parsePdf(path.join(project, 'a.pdf'));
}

const PROSE = Array.from({ length: 5 }, () => [
  'snails kept in the shaded pools grew faster than those kept in',
  'open water, and their mean shell length after one season was',
  '31 mm in the sheltered bay, where 1 or 2 or 3 were signifi-',
  'cantly larger than any other snail that we had measured, as',
]).flat();
const row = (at: number) => 760 - at * 24;
const prose = PROSE.map((line, at) => put(72, row(at), line));
const number = (x: number, step = 1) => PROSE.map((_, at) => ((at + 41) % step ? '' : put(x, row(at), at + 41)));
const interleave = (one: string[], other: string[]) => one.flatMap((first, at) => [first, other[at]!]);

test.each([
  ['on the left', interleave(number(40), prose)],
  ['on the right', interleave(prose, number(400))],
  ['on every fifth line', interleave(number(40, 5), prose)],
  ['drawn after the text', [...prose, ...number(40)]],
  [
    'that a journal adds at its own spacing',
    [...Array.from({ length: 60 }, (_, at) => put(10, 780 - at * 12, at + 1)), ...prose],
  ],
])('line numbers %s are left out', async (_, operators) => {
  const { pages, earlierPages } = await parse(draw(...operators));
  expect(pages![0]!.trim()).toBe(PROSE.join('\n'));
  expect(earlierPages![1]).toContain('45');
});

test.each([
  [
    'a table',
    [1, 2, 3, 4].flatMap((at) => [
      put(40, row(at), at),
      put(72, row(at), 'those given the usual care'),
      put(240, row(at), 'were followed up'),
    ]),
  ],
  [
    'a questionnaire',
    [1, 2, 3, 4].flatMap((at) => [
      put(40, row(at), at),
      put(72, row(at), 'I often find it hard to fall asleep after a day at work'),
    ]),
  ],
  [
    'a list of references',
    [1, 2, 3, 4].flatMap((at) => [
      put(40, row(at * 2), at),
      put(72, row(at * 2), `Ames I. ${PROSE[0]}`),
      put(72, row(at * 2 + 1), 'open water.'),
    ]),
  ],
  [
    'a list inside the text',
    [
      ...prose.slice(0, 2),
      ...[1, 2, 3, 4].flatMap((at) => [put(72, row(at + 1), at), put(90, row(at + 1), PROSE[0]!)]),
    ],
  ],
])('the numbers of %s stay', async (_, operators) => {
  const { pages } = await parse(draw(...operators));
  expect(pages![0]!.match(/^\d/gm)).toEqual(['1', '2', '3', '4']);
});

test.each([
  [
    'before its letter',
    'BT /Times 11 Tf 72 700 Td [(Pe) -83 (\x98) 416 (na and Fran) -55 (\xb8) 388 (cois)] TJ ET',
    'Peña and François',
  ],
  ['after its letter', 'BT /Times 11 Tf 72 700 Td [(voila) 388 (`) -55 ( tout)] TJ ET', 'voilà tout'],
  [
    'raised, on its own',
    'BT /Times 11 Tf 72 700 Td (R) Tj 8.3 0.1 Td (\xa8) Tj -1 -0.1 Td (onkk) Tj 23 0.1 Td (\xa8) Tj -1 -0.1 Td (o in all) Tj ET',
    'Rönkkö in all',
  ],
  ['on a capital, last of all', `${put(72, 700, 'Etienne said')} ${put(73.5, 702.5, '\xb4')}`, 'Étienne said'],
  ['on no letter', put(72, 700, 'y ~ x^2, `code` and it\xb4s'), 'y ~ x^2, `code` and it´s'],
])('an accent drawn %s', async (_, operators, text) => {
  expect((await parse(draw(operators))).pages).toEqual([text]);
});

test('radicals are read as the characters that they look like', async () => {
  expect((await parse('⻄部农村居⺠的⼈⼝')).pages).toEqual(['西部农村居民的人口']);
});

const stamp = (page: number) => put(72, 20, `Downloaded from the library on 3 May 2024, page ${page}`);

test('a scan with a stamp on every page has no text', async () => {
  const scan = await parse(draw(picture(842), stamp(1)), draw(picture(300), picture(300, 300), stamp(2)));
  expect(scan).toEqual({ problem: 'pdf-scanned' });
});

test('pages that are pictures are told from short, blank and recognised ones', async () => {
  const { picturePages } = await parse(
    draw(picture(60), put(72, 700, 'A cover with a logo')),
    draw(picture(842), stamp(2)),
    draw(picture(842)),
    '',
    draw(picture(842), '3 Tr', ...prose.slice(0, 6)),
  );
  expect(picturePages).toEqual([2, 3]);
});
