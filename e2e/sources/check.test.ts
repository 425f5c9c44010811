import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { qiongli } from '../rig/executable.ts';
import { scratch, snapshot, writeFiles } from '../rig/scratch.ts';
import { bibEntry, fromWindows, writeDocx } from '../rig/sources.ts';

const LEDGER = 'evidence/claim-evidence-ledger.csv';
const title = 'Sleep and the memory of words';

async function findings(files: Record<string, string | Uint8Array>) {
  const place = scratch();
  writeFiles(place.project, files);
  const { code, json } = await qiongli(place, ['check', '--json']);
  expect(code).toBe(json.findings.length > 0 ? 1 : 0);
  return json.findings.map(({ path, line, code }: any) => `${path}:${line} ${code}`);
}

test('check names file and line, on a folder it has never seen, and writes nothing anywhere', async () => {
  const place = scratch();
  writeFiles(place.root, {
    'thesis/refs.bib': bibEntry('lin', { title }),
    'thesis/章节/一.md': fromWindows('# One\n\nKnown [@lin].\nUnknown [@ghost].\n'),
    'thesis/CLAUDE.md': 'See @README',
    'thesis/README.md': 'With thanks to @someone',
    'thesis/old.docx': writeDocx('<w:p>'),
  });
  const before = snapshot(place.root);
  const { code, stdout } = await qiongli(place, ['check', '../thesis']);
  expect(code).toBe(1);
  expect(stdout).toMatch(/^章节\/一\.md:4: The citation key "ghost"/);
  expect(stdout).toContain(
    'not checked: old.docx\nChecked 2 citations in 1 document, 1 reference and 0 ledger quotes: 1 finding.',
  );
  expect(snapshot(place.root)).toEqual(before);
  expect(await qiongli(place, ['check', 'nowhere', '--json'])).toMatchObject({
    code: 1,
    json: { error: { code: 'folder-missing' } },
  });
});

test('duplicates are found by key, DOI and title, but a second export of the library is none', async () => {
  const entries = [
    `@book{a, title={${title}}, year=2020, doi={10.1234/a}}`,
    '@book{a, title={Another work altogether}}',
    '@book{b, title={Typed differently}, doi={https://doi.org/10.1234/A}}',
    `@book{c, title={${title.toUpperCase()}.}, year=2020}`,
    `@book{edition, title={${title}}, year=2024}`,
    '@book{intro1, title={Introduction}, year=2020}',
    '@book{intro2, title={Introduction}, year=2020}',
    '@book{broken, title=}',
    '@book{review1, title={A review of one book}, author={Lin, A.}, year=2021, ids={alias}}',
    '@book{review2, title={A review of one book}, author={B. Wu}, year=2021}',
  ];
  const csl = (id: string) => JSON.stringify([{ id, type: 'book', DOI: '10.1234/a' }]);
  expect(
    await findings({
      'a.bib': entries.join('\n'),
      'copy.json': csl('a'),
      'other.json': csl('z'),
      'minimal.json': JSON.stringify([{ id: 'minimal', type: 'book', title: 'Little else' }]),
      'main.tex': '\\cite{a,z,broken,alias,minimal}',
    }),
  ).toEqual([
    'a.bib:2 key-duplicate',
    'a.bib:3 reference-duplicate',
    'a.bib:4 reference-duplicate',
    'a.bib:8 reference-broken',
    'other.json:1 reference-duplicate',
  ]);
});

test.each([',', ';'])('ledger quotes are looked up again, in a ledger saved with "%s"', async (separator) => {
  const rows = [
    ['claim_id', 'claim_text', 'evidence_type', 'source_location'],
    ['QL-1', 'Still there', 'source', 'notes.md: "Recall rose, by 21%."'],
    ['QL-2', 'On two\nlines', 'source', 'notes.md: "Forty students took part."'],
    ['QL-3', 'Gone', 'source', '\'@storage/gone.pdf, p. 2: "Anything"'],
    ['QL-4', 'From the brief', 'brief', 'qiongli:brief: "Anything"'],
    ['QL-5', 'Typed over', 'source', 'page 3'],
    ['mine', 'The researcher’s own row', 'source', 'page 3'],
  ];
  const ledger = rows.map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(separator)).join('\n');
  expect(
    await findings({ [LEDGER]: fromWindows(ledger), 'notes.md': 'Fifty students took part. Recall rose,\nby 21%.' }),
  ).toEqual([`${LEDGER}:3 quote-changed`, `${LEDGER}:5 quote-source-unreadable`, `${LEDGER}:7 ledger-malformed`]);
});

test('a ledger whose header is in words is read by check as it is by apply', async () => {
  const header = 'Claim Id,Claim Text,Evidence Type,Source Location';
  const row = (id: string, quote: string) => `${id},A claim,source,"pilot.md: ""${quote}"""`;
  const ledger = [header, row('QL-1', 'Attendance rose by 4.2 points'), row('QL-2', 'Attendance fell')].join('\n');
  expect(await findings({ [LEDGER]: ledger, 'pilot.md': 'Attendance rose by 4.2 points.' })).toEqual([
    `${LEDGER}:3 quote-changed`,
  ]);
});

test('what could not be reached is named when it may explain an unknown key, and a manuscript always', async () => {
  const place = scratch();
  writeFiles(place.root, { 'elsewhere/refs.bib': bibEntry('lin', { title }), 'elsewhere/two.tex': '\\cite{ghost}' });
  writeFiles(place.project, { 'main.tex': '\\input{two}', 'export.json': Buffer.from('Müller', 'latin1') });
  fs.symlinkSync('../elsewhere/two.tex', path.join(place.project, 'two.tex'));
  fs.symlinkSync('../elsewhere', path.join(place.project, 'shared'));
  const codes = async () =>
    (await qiongli(place, ['check', '--json'])).json.findings.map((one: any) => `${one.path} ${one.code}`);
  expect(await codes()).toEqual(['two.tex link-outside']);
  writeFiles(place.project, { 'main.tex': '\\cite{lin}' });
  expect(await codes()).toEqual([
    'export.json not-utf8',
    'main.tex citation-unknown',
    'shared link-outside',
    'two.tex link-outside',
  ]);
});

test('a file that cannot be read is a finding, never a pass', async () => {
  const latin1 = Buffer.from('Müller', 'latin1');
  expect(
    await findings({ 'a.bib': latin1, 'main.tex': latin1, [LEDGER]: 'claim_id,source_location\nQL-1,"open' }),
  ).toEqual(['a.bib:1 not-utf8', `${LEDGER}:2 ledger-malformed`, 'main.tex:1 not-utf8']);
});
