import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { run } from '../../e2e/rig/sources.ts';
import {
  commented,
  comment,
  deleted,
  equation,
  field,
  inserted,
  note,
  noteCall,
  p,
  packParts,
  readWithPandoc,
  styled,
  table,
  tag,
  wordParts,
  zotero,
} from '../../e2e/rig/word.ts';
import { readWordDocument } from './document.ts';
import { trackChanges } from './tracking.ts';

const CITATION = zotero('(Lin, 2020)', 'Lin', 2020, 'Sleep and recall');
const PAPER = wordParts(
  [
    styled('1', 'Results'),
    p(
      run('Students who sle'),
      run('pt', '<w:i/>'),
      run(' recalled more words '),
      CITATION,
      run('. It lasted.'),
      noteCall(1),
    ),
    p(
      run('The effect was '),
      deleted('huge'),
      inserted('rather large'),
      run(' in '),
      commented(1, run('both groups')),
      run('.'),
    ),
    p(
      run('We fitted '),
      equation('y=a+b'),
      run(' to '),
      tag('w:hyperlink w:anchor="data"', run('the open data')),
      run('.'),
    ),
    p(run('See '), field('REF _Ref1', 'Table 1'), run(' for means.')),
    table(['Group', 'Mean'], ['Sleep', '12.5'], ['Wake', '']),
    p(run('睡眠有助于记忆巩固。')),
    p(run('We end here.')),
  ].join(''),
  { footnotes: note(1, run(' For a week or so.')), comments: comment(1, 'Prof. Wu', 'Which?') },
);

function track(parts: Record<string, string>, ...edits: string[][]) {
  const document = readWordDocument(parts);
  const wanted = edits.reduce((text, [old, fresh]) => {
    expect(text).toContain(old);
    return text.replace(old!, fresh!);
  }, document.text);
  return trackChanges(document, wanted, 'Model', '2025-01-01T00:00:00Z').parts;
}

/** The model's changes in order, as -deleted and +inserted, with ¶ for a paragraph's mark. */
function listMarked(parts: Record<string, string>) {
  const changes = Object.values(parts)
    .join('')
    .matchAll(/<w:(ins|del) [^>]*"Model"[^>]*?(?:\/>|>(.*?)<\/w:\1>)/g);
  const shown = (xml = '¶') => xml.replace(/<w:delInstrText.*?<\/w:delInstrText>|<[^>]*>/g, '');
  return [...changes]
    .filter(([, , xml]) => shown(xml))
    .map(([, name, xml]) => (name === 'ins' ? '+' : '-') + shown(xml));
}

const EDITS: [name: string, old: string, fresh: string, marked: string[]][] = [
  ['one word', 'recalled more words', 'recalled fewer words', ['-more', '+fewer']],
  ['across runs', 'who slept recalled', 'who napped recalled', ['-sle', '-pt', '+napped']],
  ['after a field', '(Lin, 2020).', '(Lin, 2020) & <others>.', ['+ &amp; &lt;others&gt;']],
  ['before a field', 'See Table 1', 'See also Table 1', ['+also ']],
  ['a whole field', 'words (Lin, 2020).', 'words.', ['- ', '-(Lin, 2020)']],
  ['inside another’s insertion', 'rather large', 'rather too large', ['+too ']],
  ['deleting from another’s insertion', 'rather large', 'large', ['-rather ']],
  ['commented words', 'both groups', 'all groups', ['-both', '+all']],
  ['beside an equation', 'fitted y=a+b to', 'used y=a+b on', ['-fitted', '+used', '-to', '+on']],
  ['in a link', 'the open data', 'the shared data', ['-open', '+shared']],
  ['a cell', '12.5', '12.7', ['-12.5', '+12.7']],
  ['an empty cell', 'Wake |  |', 'Wake | 9.1 |', ['+9.1']],
  ['a footnote', 'a week', 'a month', ['-week', '+month']],
  ['Chinese', '有助于记忆', '有助于长期记忆', ['+长期']],
  ['a new paragraph', 'groups.', 'arms.\n\nIt is new.', ['-groups', '+arms', '+¶', '+It is new.']],
  ['a section', 'We fitted', '## Model\n\nIt is linear.\n\nWe fitted', ['+¶', '+Model', '+¶', '+It is linear.']],
  ['a paragraph before a table', 'means.', 'means.\n\nThey differ.', ['+¶', '+They differ.']],
  ['a last paragraph', 'end here.', 'end here.\n\nOr here.', ['+¶', '+Or here.']],
  ['a split', 'large in', 'large\n\nin', ['+¶', '- ']],
  ['a join', 'groups.\n\nWe fitted', 'groups. We fitted', ['-¶', '+ ']],
  ['a paragraph less', '睡眠有助于记忆巩固。\n\n', '', ['-¶', '-睡眠有助于记忆巩固。']],
];

test.each(EDITS)('an edit is marked no larger than it is: %s', (_name, old, fresh, marked) => {
  const parts = track(PAPER, [old, fresh]);
  expect(listMarked(parts)).toEqual(marked);
  expect(readWithPandoc(packParts(parts), 'reject')).toBe(readWithPandoc(packParts(PAPER), 'reject'));
});

test('accepted, the edits give the intended text, with the formatting, fields and notes that it had', () => {
  const chosen = [1, 2, 5, 7, 8, 9, 10, 11, 12, 13, 16, 17].map((at) => EDITS[at]!.slice(1, 3) as string[]);
  const parts = track(PAPER, ...chosen, ['We used', '## Model\n\nIt is linear.\n\nWe used']);
  expect(readWithPandoc(packParts(parts), 'accept').replace(/ +/g, ' ').replace(/-{3,}/g, '-').split(/\n+/)).toEqual([
    '# Results',
    'Students who napped recalled more words (Lin, 2020) & \\<others\\>. It lasted.[^1]',
    'The effect was rather too large in all groups.',
    '## Model',
    'It is linear.',
    'We used *y* = *a* + *b* on [the shared data](#data).'.replace(/ ([=+]) /g, (_, sign) =>
      sign === '=' ? '\u2004=\u2004' : '\u2005+\u2005',
    ),
    'See Table 1 for means.',
    'They differ.',
    '| | |',
    '|-|-|',
    '| Group | Mean |',
    '| Sleep | 12.7 |',
    '| Wake | 9.1 |',
    '睡眠有助于长期记忆巩固。',
    'We end here.',
    'Or here.',
    '[^1]: For a month or so.',
  ]);
  const xml = parts['word/document.xml']!;
  expect(xml).toContain(CITATION);
  expect(xml).toMatch(/"Prof\. Wu"[^>]*><w:r><w:rPr><\/w:rPr><w:delText[^>]*>huge</);
  const ids = xml.match(/<w:(?:ins|del) w:id="\d+"/g)!.map((one) => one.slice(6));
  expect(new Set(ids).size).toBe(ids.length);
});

test.each([
  ['field', '(Lin, 2020)', '(Lin, 2021)'],
  ['field', '(Lin, 2020)', '(Lin, 2020; Wu, 2019)'],
  ['field', 'Table 1', 'Table 2'],
  ['field', '(Lin, 2020). It lasted.[^1]', 'It lasted.[^1] (Lin, 2020)'],
  ['equation', 'y=a+b', 'y=a+c'],
  ['equation', 'fitted y=a+b', 'fitted it'],
  ['note', 'lasted.[^1]', 'lasted.'],
  ['note', 'end here.', 'end here.[^2]'],
  ['table', 'Sleep | 12.5 | \n', ''],
  ['table', 'Wake |', 'Nap | 3 | \nWake |'],
  ['markup', 'end here.', 'end here [@lin].'],
  ['markup', 'We end here.', '# We end here.'],
])('an unsafe edit is refused for its %s: %j to %j', (obstacle, old, fresh) => {
  expect(() => track(PAPER, [old, fresh])).toThrow(expect.objectContaining({ obstacle }));
});

test('text in a text box, the end of a section and the paragraph of a picture are refused', () => {
  const box = tag('w:r', tag('w:pict', tag('w:txbxContent', p(run('Boxed words')))));
  const parts = wordParts(p(run('One.'), box) + p(tag('w:pPr', '<w:sectPr/>'), run('Two.')) + p(run('Three.')));
  const refusal = expect.objectContaining({ obstacle: 'layout' });
  expect(() => track(parts, ['Boxed', 'Framed'])).toThrow(refusal);
  expect(() => track(parts, ['Two.\n\n', 'Two. '])).toThrow(refusal);
  const figure = wordParts(p(run('One.')) + p(tag('w:r', '<w:drawing/>')) + p(run('Figure 1')));
  expect(() => track(figure, ['\n\n\n\n', '\n\n'])).toThrow(refusal);
});

test('new text does not take on a symbol font, raised text or a heading’s style', () => {
  const greek = run('m', '<w:rFonts w:ascii="Symbol" w:hAnsi="Symbol"/>');
  const body = p(run('A dose of 5 ', '<w:sz w:val="20"/>'), greek, run('2', '<w:vertAlign w:val="superscript"/>'));
  const parts = track(wordParts(body + styled('1', 'End')), ['μ²', 'μ² or more'], ['End', 'End\n\nLast words.']);
  expect(parts['word/document.xml']).toContain('<w:rPr><w:sz w:val="20"/></w:rPr><w:t xml:space="preserve"> or more');
  expect(readWithPandoc(packParts(parts), 'accept')).toMatch(/ or more\n\n# End\n\nLast words\.$/);
});

test('a change within a span bears that span’s author, and the others the model’s', () => {
  const wanted = 'A far longer start. It is good. It ends.\n\nNew.';
  const start = wanted.indexOf('It is');
  const spans = [{ start, end: start + 'It is good.'.length, author: 'Me' }];
  const saved = readWordDocument(wordParts(p(run('A start. It is very bad. It soon ends.'))));
  const xml = trackChanges(saved, wanted, 'Model', '2025-01-01T00:00:00Z', spans).parts['word/document.xml']!;
  const signed = [...xml.matchAll(/<w:(ins|del) [^>]*w:author="(\w+)"[^>]*[^/]>(.*?)<\/w:\1>/g)];
  expect(signed.map(([, kind, author, runs]) => `${author} ${kind} ${runs!.replace(/<.*?>/g, '').trim()}`)).toEqual([
    'Model ins far longer',
    'Me del very bad',
    'Me ins good',
    'Model del soon',
    'Model ins New.',
  ]);
});

test('random edits of random paragraphs: rejected they give the original, and accepted the intended text', async () => {
  const word = fc.constantFrom('sleep', 'aids', 'recall', 'in', '21', 'of', 'adults', '记忆', 'naïve');
  const words = fc.array(word, { maxLength: 3 });
  const kind = fc.constantFrom('plain', 'plain', 'split', 'bold', 'theirs', 'struck', 'field', 'link');
  const stretch = fc.record({ kind, old: word, before: words, isDropped: fc.boolean() });
  const paragraph = fc.record({
    stretches: fc.array(stretch, { minLength: 1, maxLength: 6 }),
    fate: fc.constantFrom('edited', 'edited', 'edited', 'kept', 'dropped', 'followed'),
    isCell: fc.boolean(),
  });
  const write = ({ kind: how, old }: { kind: string; old: string }, at: number) =>
    ({
      plain: run(`${old} `),
      split: run(old.slice(0, 1)) + run(`${old.slice(1)} `),
      bold: run(old, '<w:b/>') + run(' '),
      theirs: inserted(`${old} `),
      struck: deleted('gone ') + run(`${old} `),
      field: field('REF x', `(F${at})`) + run(' '),
      link: tag('w:hyperlink w:anchor="x"', run(old)) + run(' '),
    })[how]!;
  const toWords = (text: string) =>
    text
      .split('\n')
      .map((line) => line.replace(/[|\s]+|-{3,}/g, ' ').trim())
      .filter(Boolean);

  // Pandoc takes long to start, so each document holds many cases.
  const property = fc.property(fc.array(paragraph, { minLength: 40, maxLength: 40 }), (paragraphs) => {
    let body = '';
    let wanted = '';
    for (const [index, { stretches, fate, isCell }] of paragraphs.entries()) {
      const xml = p(...stretches.map((one, at) => write(one, index * 10 + at)), run(`end${index}.`));
      const texts = stretches.map(({ kind: how, old, before, isDropped }, at) => {
        const own = how === 'field' ? [`(F${index * 10 + at})`] : isDropped && fate !== 'kept' ? [] : [old];
        return [...(fate === 'kept' ? [] : before), ...own];
      });
      const text = [...texts.flat(), `end${index}.`].join(' ');
      body += (isCell ? table(['x']).replace(p(run('x')), xml) : xml) + p(run(`Between${index}`));
      if (isCell) wanted += `${text} | \n`;
      else if (fate !== 'dropped') wanted += `${text}\n\n${fate === 'followed' ? 'A new paragraph.\n\n' : ''}`;
      wanted += `Between${index}\n\n`;
    }
    const original = wordParts(body);
    const result = packParts(trackChanges(readWordDocument(original), wanted, 'Model', '2025-01-01T00:00:00Z').parts);
    expect(toWords(readWithPandoc(result, 'accept', 'plain'))).toEqual(toWords(wanted));
    expect(readWithPandoc(result, 'reject')).toBe(readWithPandoc(packParts(original), 'reject'));
  });
  await fc.assert(property, { seed: 17, numRuns: 5, endOnFailure: true });
});
