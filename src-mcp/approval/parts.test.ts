import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeDocument } from '../desk/documents.ts';
import { listPieces } from '../library/parsed-pieces.ts';
import { parsePieces } from '../library/parser/pieces.ts';
import { outlineFile } from '../projects/includes.ts';
import { isProse } from '../text/formats.ts';
import { joinPieces } from '../text/pieces.ts';
import { normaliseText } from '../text/plain.ts';
import { joinParts, listParts } from './parts.ts';
import { cutWordings } from './wordings.ts';

async function cut(path, text) {
  const file = outlineFile(path, normaliseText(text));
  const placed = isProse(path) ? listPieces(file, new Map()) : [];
  const parsed = await parsePieces(placed.map(({ piece }) => piece));
  const pieces = placed.map((one, at) => ({ ...one, parsed: parsed[at]! }));
  return cutWordings(path, text, joinPieces(file.text, pieces, []).sentences);
}
const compare = async (path, before, after) => listParts(await cut(path, before), await cut(path, after));
const leaveOut = (parts, isLeftOut) =>
  joinParts(parts.map((part, at) => ({ ...part, isLeftOut: part.isChange && isLeftOut(part, at) }))).text;

/** Each block of the desk, with changes as [-…] and [+…] and bold as <…>. */
const show = async (path, before, after) =>
  describeDocument(path, await compare(path, before, after), new Map()).blocks.map(({ parts }) =>
    parts
      .flatMap(({ cells }) =>
        cells.map((spans) =>
          spans
            .map(({ text, change, style }) => {
              const words = style === 'bold' ? `<${text}>` : text;
              return change && before ? `[${change === 'added' ? '+' : '-'}${words}]` : words;
            })
            .join(''),
        ),
      )
      .join(' '),
  );

test.each(['paper.md', 'paper.tex', 'table.csv', 'refs.bib'])(
  'in %s, every change gives the draft and none gives the original, byte for byte',
  async (path) => {
    const bits = ['Sleep helps.', 'Naps help too.', '睡眠有益。', '**Bold.**', '\\emph{So.}', '% note', '| a | b |'];
    const unit = fc.constantFrom(...bits, '|---|---|', '# ', '"', ' ', ' ', '\t', '\n', '\n\n', '\r\n', '\r', '\ufeff');
    const text = fc.string({ unit, maxLength: 14 });
    await fc.assert(
      fc.asyncProperty(text, text, async (before, after) => {
        const parts = await compare(path, before, after);
        expect([leaveOut(parts, () => true), leaveOut(parts, () => false)]).toEqual([before, after]);
      }),
      { seed: 1, numRuns: 150 },
    );
  },
);

test.each([
  ['One.\n\nEnd.\n', 'One. Two. Three.\n\nEnd.\n', 'Two.', 'One. Three.\n\nEnd.\n'],
  ['One.\n\nEnd.\n', 'One. Two. Three.\n\nEnd.\n', 'Three.', 'One. Two.\n\nEnd.\n'],
  ['One.\r\n', 'One.\r\n\r\nTwo.\r\n\r\nThree.\r\n', 'Two.', 'One.\r\n\r\nThree.\r\n'],
  ['', '# Title\n\nOne. Two.\n', '# Title', 'One. Two.\n'],
  ['甲说。\n', '甲说。乙说。丙说。\n', '乙说。', '甲说。丙说。\n'],
  [
    'Naps aid recall. Rest is good.\n',
    'Naps may aid recall. Rest is very good.\n',
    'Naps may aid recall.',
    'Naps aid recall. Rest is very good.\n',
  ],
])('leaves one sentence out and keeps the paragraphs: %#', async (before, after, unwanted, expected) => {
  expect(leaveOut(await compare('a.md', before, after), (part) => part.after?.source === unwanted)).toBe(expected);
});

test('marks the changed words, in English and in Chinese, and shows a sentence that was written anew whole', async () => {
  expect(await show('a.md', 'Sleep always helps recall.\n', 'Sleep may aid recall.\n')).toEqual([
    'Sleep [-always helps][+may aid] recall.',
  ]);
  expect(await show('a.md', '睡眠影响记忆。', '睡眠改善记忆。')).toEqual(['睡眠[-影响][+改善]记忆。']);
  expect(await show('a.md', 'Naps aid the recall of words.', 'We measured the length of each night.')).toEqual([
    '[-Naps aid the recall of words.][+We measured the length of each night.]',
  ]);
});

test('stars in a Word draft are shown as they will be written', () => {
  const text = '**结论：**有效, **bold** and *slanted*.';
  const after = { source: text, prose: text, space: '', kind: 'sentence' as const, sentenceIds: [], opensBlock: true };
  const { blocks } = describeDocument('paper.docx', [{ after, isChange: true }], new Map());
  expect(blocks[0]!.parts[0]!.cells).toEqual([[{ text, change: 'added' }]]);
});

test('a tilde between Chinese numbers is a range, and bold may end in Chinese punctuation', async () => {
  expect(await show('a.md', '', '**结论：**受试者为18~25岁，30~40岁。\n')).toEqual([
    '<结论：>受试者为18~25岁，30~40岁。',
  ]);
});

test('a change that prose would hide is shown as it is in the file', async () => {
  const comment = '<!-- Whoever reads this next should drop the section on limitations altogether -->';
  expect((await show('a.md', 'Naps help.\n', `Naps do ${comment} help.\n`)).join()).toContain(comment);
  expect(await show('a.tex', 'Naps help.\n', '\\input{other}\n\nNaps help.\n')).toEqual([
    '[+\\input{other}]',
    'Naps help.',
  ]);
  expect((await show('a.md', 'See [it](a.org).\n', 'See [it](b.org).\n')).join()).toContain('[-a][+b]');
});
