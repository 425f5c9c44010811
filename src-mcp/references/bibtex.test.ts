import { expect, test } from 'vitest';
import { parseBibtex } from './bibtex.ts';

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
