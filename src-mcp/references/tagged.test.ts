import { expect, test } from 'vitest';
import { parseExport } from './exports.ts';
import { listReferenceFaults } from './faults.ts';

function read(text: string, path = 'a.ris') {
  const list = parseExport(text.replaceAll('|', '\n'));
  return {
    titles: list.references.map(({ title }) => title).join(),
    messages: listReferenceFaults(path, list).map(({ error }) => error.message),
  };
}

test.each([
  ['a bare ER', 'TY  - JOUR|TI  - A|ER||TY  - JOUR|TI  - B|ER'],
  ['an empty type', 'TY  - JOUR|TI  - A|ER  - ||TY  -|TI  - B|ER  - '],
  ['two types', 'TY  - BOOK|TY  - JOUR|TI  - A|ER  - |TY  - BOOK|TI  - B|TY  - JOUR|ER  - '],
  ['the type last', 'TI  - A|TY  - JOUR|ER  - ||TI  - B|TY  - JOUR|ER  - '],
  ['odd spacing', 'TY - JOUR|TI- A|ER-|TY\t-\tJOUR|  TI   - B|ER -|'],
  ['no space after the dash', 'TY  -JOUR|TI  -A|ER  -|TY  -JOUR|TI  -B|ER  -'],
  ['two files joined', 'TY  - JOUR|TI  - A|ER  - \ufeffTY  - JOUR|TI  - B|ER  - '],
  ['a blank line after every line', 'TY  - JOUR||TI  - A||TI  - 甲||ER  - ||TY  - JOUR||TI  - B||ER  - '],
  ['lines between records', '1.|TY  - JOUR|TI  - A|ER  - |ER  - |Link: x||2.|TY  - JOUR|TI  - B|ER  - |NL  - x'],
  [
    'an abstract on receptors',
    'TY  - JOUR|AB  - In|ER-positive and|ER negative|TI  - A|ER  - |TY  - JOUR|PMID- 1|TI  - B|ER  - ',
  ],
  ['PubMed records before it', 'PMID- 1|TI  - A||TY  - JOUR|TI  - B|ER  - '],
])('RIS loads with %s', (_, text) => {
  expect(read(text)).toEqual({ titles: 'A,B', messages: [] });
});

test.each([
  ['TI  - A|AU  - Ames, I|ER  - ', 'A', ['gives its type']],
  ['TY  - JOUR|TI  - A|ER  - |TI  - B|ER  - ', 'A,B', ['line 4 .* gives its type']],
  ['TY  - JOUR|AU  - Ames|TY  - JOUR|TI  - B|ER  - ', ',B', ['line 1 .* no ER line']],
  ['TI  - A|TY  - JOUR||TI  - B|TY  - JOUR|ER  - ', 'A,B', ['line 1 .* no ER line']],
  ['PMID- 1|TI  - A||PMID- 2', 'A,', ['no title']],
  ['<html>Please sign in</html>', '', ['gave no record']],
])('%s is reported', (text, titles, patterns) => {
  expect(read(text)).toEqual({ titles, messages: patterns.map((pattern) => expect.stringMatching(pattern)) });
});

test('notes are no export, and an empty export is no fault', () => {
  expect(read('TI - an idea|PT J is away|RT this|%T is a code', 'notes.txt')).toEqual({ titles: '', messages: [] });
  expect(read('|')).toEqual({ titles: '', messages: [] });
});

test.each([
  ['EndNote', '%0 Journal Article|%A 张三|%A 李四|%T 螺类|%D 2020|%P 7-12|%R 10.1234/a|'],
  ['RefWorks', 'RT Journal Article|SR 1|A1 张三;李四;|T1 螺类|YR 2020|OP 7-12|DO 10.1234/a|'],
  [
    'NoteExpress',
    '{Reference Type}: Thesis|{Title}: 螺类|{Author}: 张三;李四|{Year}: 2020|{Pages}: 7-12|{DOI}: 10.1234/a|',
  ],
  [
    'E-Study',
    'DataType: 1|Title-题名: 螺类|Author-作者: 张三;李四;|PubTime-出版时间: 2020-01-18 16:54|Page-页码: 7-12|DOI-DOI: 10.1234/a|',
  ],
  [
    'a custom export of CNKI',
    'SrcDatabase-来源库: 期刊|Title-题名: 螺类|Author-作者: 张三|Year-年: 2020|Page-页码: 7-12|DOI: 10.1234/a|',
  ],
  ['Web of Science', 'FN Clarivate|VR 1.0|PT J|AU 张三|   Li, Si|TI 螺类|PY 2020|BP 7|EP 12|DI 10.1234/a|ER||EF|'],
])('%s loads, with or without a blank line between records', (_, record) => {
  const reference = { title: '螺类', author: '张三', year: '2020', pages: '7-12', doi: '10.1234/a' };
  expect(parseExport(`${record}${record}|${record}`.replaceAll('|', '\n'))).toMatchObject({
    references: [reference, reference, reference],
    brokenLines: [],
  });
});
