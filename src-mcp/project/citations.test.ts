import { expect, test } from 'vitest';
import { scratch, writeFiles } from '../../e2e/rig/scratch.ts';
import { bibEntry, fromWindows } from '../../e2e/rig/sources.ts';
import { auditCandidate } from './citations.ts';
import { projectAt } from './projects.ts';
import { recordsOf } from './records.ts';

function setUp(files: Record<string, string>) {
  const place = scratch();
  const store = place.open();
  return [store, projectAt(store, writeFiles(place.project, files))] as const;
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
  const audit = await auditCandidate(...setUp({ 'refs.bib': before }), files, [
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
  expect(await auditCandidate(...setUp({}), [{ path: 'main.tex', before: '', after }], [])).toEqual({
    unknownKeys: [],
    unverified: [{ kind: 'reference', path: 'main.tex', text: 'a: A. Ghost, Nothing.' }],
  });
});

test('every kind of export gives the same record, and other files none', async () => {
  const exports = {
    'a.txt': '1.\nTY  - JOUR\nAU  - Lin, A.\nTI  - Sleep and\nmemory\nPY  - 2020/01//\nDO  - 10.1234/X\nER  - \n',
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
    expect(await recordsOf(...project, name), name).toMatchObject([
      { title: 'Sleep and memory', author: 'Lin', year: '2020', doi: '10.1234/x', line: 2 },
    ]);
  }
  for (const name of Object.keys(others)) expect(await recordsOf(...project, name)).toEqual([]);
});
