// What `check`, `read` and `search` say of files that are easy to misread.
import { expect, test } from 'vitest';
import { LEDGER } from '../../src-mcp/evidence/ledger.ts';
import { qiongli } from '../rig/executable.ts';
import { scratch, writeFiles } from '../rig/scratch.ts';
import { bibEntry, projectWith, run, writeDocx, writePdf } from '../rig/sources.ts';

async function check(files: Record<string, string | Uint8Array>) {
  const place = scratch();
  writeFiles(place.project, files);
  const { findings, checked } = (await qiongli(place, ['check', '--json'])).json;
  return { findings: findings.map(({ path, line, code }: any) => `${path}:${line} ${code}`), checked };
}

test('an earlier quote is an alarm only where the file was misread', async () => {
  const paragraphs = [
    run('Each rat received 50 ') + run('m', '<w:rFonts w:ascii="Symbol"/>') + run('g a day.'),
    run('It did ') + run('not ', '<w:vanish/>') + run('help.'),
    run('The CO') + run('2', '<w:vertAlign w:val="subscript"/>') + run(' level fell.'),
  ];
  const quotes = [
    'received 50 mg a day',
    'It did not help',
    'received 50 μg a day',
    'The CO2 level fell',
    'The CO₂ level fell',
  ];
  const rows = quotes.map((quote, at) => `QL-${at},Claim ${at},source,"a.docx: ""${quote}"""`);
  const { findings } = await check({
    'a.docx': writeDocx(paragraphs.map((runs) => `<w:p>${runs}</w:p>`).join('')),
    [LEDGER]: ['claim_id,claim_text,evidence_type,source_location', ...rows].join('\n'),
  });
  expect(findings).toEqual([`${LEDGER}:2 quote-changed`, `${LEDGER}:3 quote-changed`]);
});

test.each([
  ['paper.md', '[@ames2020]'],
  ['paper.md', '---\nbibliography: refs.bib\n---\n[@ames2020]'],
  ['main.tex', '\\cite{ames2020}\\bibliography{refs}'],
])('a bibliography in another encoding is one finding, beside %s with %j', async (path, text) => {
  const { findings } = await check({
    'refs.bib': Buffer.from(bibEntry('ames2020', { author: 'Åmes, Ida' }), 'latin1'),
    [path]: text,
  });
  expect(findings).toEqual(['refs.bib:1 not-utf8']);
});

test('exports are counted whatever their extension, and one that gives no record is a finding', async () => {
  const chapter = (key: string, title: string) => `@incollection{${key}, title = {${title}}, doi = {10.5555/shore}}\n`;
  const { findings, checked } = await check({
    'cnki.txt': '%0 Journal Article\n%A 张三\n%T 螺类\n\n%0 Thesis\n%A 李四\n%T 蟹类\n',
    'cnki-bibtex.txt': '@article{\nauthor = {张三},\ntitle = {螺类},\n}',
    'cnki.net': '{Reference Type}: Thesis\n{Title}: 蟹类\n',
    'book.bib': chapter('a', 'Limpets') + chapter('b', 'Crabs'),
    'login.ris': '<html>Please sign in</html>',
  });
  expect([findings, checked.references]).toEqual([['login.ris:1 references-unread'], 6]);
});

test('pages that are pictures are named by read, search and list_files', async () => {
  const picture = { picture: new Uint8Array(256) };
  const { model } = await projectWith({ 'a.pdf': await writePdf(['A cover.', picture, picture, 'The end.', picture]) });
  expect((await model.call('read', { path: 'a.pdf' })).note).toContain(
    'pictures, such as scans, whose words cannot be read: 2-3, 5.',
  );
  expect((await model.call('read', { path: 'a.pdf', page: 2 })).note).toContain('This page is a picture');
  const named = { path: 'a.pdf', picturePages: '2-3, 5' };
  expect(await model.call('search', { query: 'snails' })).toMatchObject({
    hits: [],
    partlySearched: { count: 1, first: [named] },
  });
  expect((await model.call('list_files')).files).toMatchObject([named]);
});
