import { expect, test } from 'vitest';
import { scratch, writeFiles } from '../../e2e/rig/scratch.ts';
import { bibEntry, fromWindows } from '../../e2e/rig/sources.ts';
import { loadRecords } from '../library/records.ts';
import { findProjectAt } from '../projects/projects.ts';
import { auditReferences } from './citations.ts';
import { prepareShown, wasQuoted } from './shown.ts';

function setUp(files: Record<string, string>) {
  const place = scratch();
  const store = place.open();
  return [store, findProjectAt(store, writeFiles(place.project, files))] as const;
}

test('a key that the candidate adds to the bibliography is known, and its entry stands only on what was read', async () => {
  const real = { title: 'Naps in the Afternoon', author: 'Okafor, N.', doi: '10.1234/naps' };
  const before = bibEntry('kept', { title: 'Mine' }) + bibEntry('dropped', { title: 'Old' });
  const after = [
    bibEntry('kept', { title: 'Mine' }),
    bibEntry('read', real),
    bibEntry('wrongDoi', { ...real, doi: '10.1234/other' }),
    bibEntry('wrongAuthor', { ...real, author: 'Smith, J.' }),
    bibEntry('invented', { title: 'Naps at Dawn' }),
    '@article{broken, title = {',
  ].join('');
  const files = [
    { path: 'refs.bib', before: fromWindows(before), after: fromWindows(after) },
    { path: 'paper.md', before: '', after: '[@kept; @read; @invented; @dropped]' },
  ];
  const audit = await auditReferences(...setUp({ 'refs.bib': before }), files, [
    'Okafor N. Naps in the after-\nnoon. doi:10.1234/naps',
  ]);
  expect(audit.unknownKeys).toEqual([{ path: 'paper.md', key: 'dropped' }]);
  expect(audit.unverified.map(({ kind, text }) => `${kind} ${text.split(':')[0]}`)).toEqual(
    ['wrongDoi', 'wrongAuthor', 'invented', 'broken'].map((key) => `reference ${key}`),
  );
});

test('a \\bibitem is a bibliography entry too', async () => {
  const after =
    '\\cite{a}\n\\begin{thebibliography}{9}\n\\bibitem[A]{a} A. Ghost, \\emph{Nothing}.\n\\end{thebibliography}';
  expect(await auditReferences(...setUp({}), [{ path: 'main.tex', before: '', after }], [])).toEqual({
    unknownKeys: [],
    unverified: [{ kind: 'reference', path: 'main.tex', text: 'a: A. Ghost, Nothing.' }],
  });
});

test('every kind of export gives the same record, and other files none', async () => {
  const exports = {
    'a.txt': '1.\nTY  - JOUR\nAU  - Lin, A.\nTI  – Sleep and\nmemory\nPY  - 2020/01//\nDO  - 10.1234/X\nER  - \n',
    'a.nbib':
      '\nPMID- 1\nDP  - 2020 Jan\nTI  - Sleep and\n      memory\nLID - S01 [pii]\nLID - 10.1234/x [doi]\nFAU - Lin, A\nAU  - Lin A\n',
    'a.bib':
      '@string{s = "Sleep"}\n@Article{k, Title = s # " and {memory}", Author = {A. Lin}, Date = {2020-01}, DOI = {10.1234/x}}',
    'a.json':
      '[\n{"type":"book","title":"Sleep and <i>memory</i>","author":[{"family":"Lin"}],"issued":{"date-parts":[["2020"]]},"DOI":"10.1234/x"}]',
  };
  const others = { 'notes.txt': 'Notes', 'data.json': '[{"type":"trial","n":3}]', 'a.csv': 'title\nSleep' };
  const project = setUp({ ...exports, ...others });
  for (const name of Object.keys(exports)) {
    expect(await loadRecords(...project, name), name).toMatchObject([
      { title: 'Sleep and memory', author: 'Lin', year: '2020', doi: '10.1234/x', line: 2 },
    ]);
  }
  for (const name of Object.keys(others)) expect(await loadRecords(...project, name)).toEqual([]);
});

async function marks(path: string, after: string, readTexts: string[], files = {}) {
  const { unverified } = await auditReferences(...setUp(files), [{ path, before: '', after }], readTexts);
  return unverified.map(({ text }) => text);
}

test('an entry cannot be pieced together from parts of words, of DOIs or of several records', async () => {
  const record = (author: string, title: string, doi: string) =>
    `TY  - JOUR\nAU  - ${author}\nTI  - ${title}\nDO  - ${doi}\nER  - \n`;
  const title = 'Applications of naps';
  const read = record('Müller, A.', title, '10.1234/56') + record('Wu, B.', 'Sleep', '10.1234/78');
  const entries = [
    bibEntry('sound', { title, author: 'M{\\"u}ller, A.', doi: '10.1234/56' }),
    bibEntry('inWord', { title, author: 'Li, A.' }),
    bibEntry('shortDoi', { title, doi: '10.1234/5' }),
    bibEntry('mixed', { title, author: 'Wu, B.' }),
    bibEntry('oneWord', { title: 'Naps' }),
  ];
  const marked = await marks('refs.bib', entries.join(''), [read]);
  expect(marked.map((text) => text.split(':')[0])).toEqual(['inWord', 'shortDoi', 'mixed', 'oneWord']);
});

test('a quotation cannot be pieced together from several passages, or out of order', () => {
  const read = ['Naps did little to help the young, and did not help the old.', 'Pills cure colds.'];
  const sound = ['Naps did … help the young', 'the young … did not help'];
  const invented = ['Naps did not … cure colds', 'help the old … Naps did', '[all of this is inserted]'];
  expect([...sound, ...invented].filter((words) => !wasQuoted(prepareShown(read), words))).toEqual(invented);
});

test('an author and year typed as prose must be in the bibliography or in what was read', async () => {
  const files = {
    'refs.bib':
      bibEntry('a', { author: 'van der Berg, J.', year: '2020' }) + bibEntry('b', { author: '张, 三', year: '2018' }),
  };
  const text =
    'See van der Berg (2020) and others (Okafor, 2017; Berg, 2021; Ghost et al., 2019). 张三（2018）与李四（2018）';
  expect(await marks('a.md', text, ['See Okafor 2017.'], files)).toEqual([
    'Berg, 2021',
    'Ghost et al., 2019',
    '李四 2018',
  ]);
});
