import { expect, test } from 'vitest';
import { parseBibtex } from './bibtex.ts';
import { listReferenceFaults } from './faults.ts';

test.each([
  '@article{k, title = {A {B}, c}}',
  '@ARTICLE ( k ,\n  TITLE = "A {B}, c" ,\n)',
  '@string{a = "A "}\n@preamble{"\\def\\x{}"}\n@book{k, month = jan, year = 2020, title = a # {B} # ", c"}',
  '% @book{old, title = {Old}}\n@book{k, % why\n  % note = {x},\n  title\u00a0=\u00a0{A B,\n    c},,\n}\n@Comment{jabref-meta: x;}',
  '@book{k, abstract = {US$5, 50% of me@example.org, \\} and @misc{x}}, note = "M{\\"u}ller {"}", title = {A \\emph{B}, c}}',
])('reads %s', (text) => {
  expect(parseBibtex(text)).toMatchObject({ references: [{ key: 'k', title: 'A B, c' }], brokenLines: [] });
});

test.each([
  'title = {Open,\n}',
  'title = {A} year = 2020}',
  'title {A}}',
  'title = }',
  'title = "Open}',
  'title = {A},',
])('an entry with %s is reported, keeps its key and spares the next', (rest) => {
  expect(parseBibtex(`\n@book{张:2020/a, ${rest}\n@book{next, title = {Next}}`)).toMatchObject({
    references: [{ key: '张:2020/a' }, { key: 'next', title: 'Next' }],
    brokenLines: [2],
  });
});

test.each([
  ['@article{van Dam2020,\n title = {A}}', 'has a space', 1],
  ['@article{k\n title = {A}}', 'comma is missing', 1],
  ['@article{k, title = {A}， year = 2020}', 'comma is missing', 1],
  ['@article{k, title = {A,\n}', 'never closed', 1],
  ['@article k, title = {A}}', 'malformed', 0],
  ['＠article{k, title = {A}}', 'malformed', 0],
  ['TY  - JOUR\nTI  - A\nER  - ', 'gave no record', 0],
])('the message for %j says "%s"', (text, words, count) => {
  const list = parseBibtex(text);
  expect(listReferenceFaults('a.bib', list).map(({ error }) => error.message)).toEqual([
    expect.stringContaining(words),
  ]);
  expect(list.references).toHaveLength(count);
});

test.each(['@article{\n author = {张三},\n title = {螺}}', '@article{,title={螺}}', '@ article{title="螺"}'])(
  '%j is read without a key',
  (text) => {
    expect(parseBibtex(text)).toMatchObject({ references: [{ key: undefined, title: '螺' }], brokenLines: [] });
  },
);

test.each(['', '% Encoding: UTF-8\n', '@Comment{jabref-meta:\nx;}', '@string{a = "A"}'])(
  '%j is an empty bibliography',
  (text) => {
    expect(listReferenceFaults('a.bib', parseBibtex(text))).toEqual([]);
  },
);
