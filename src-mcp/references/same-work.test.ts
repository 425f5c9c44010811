import { expect, test } from 'vitest';
import { parseBibtex } from './bibtex.ts';
import { mayBeOneWork } from './same-work.ts';

function compare(type: string, ...fields: string[]) {
  const text = fields.map((own) => `@${type}{k, title={Shore life}, author={Ames, I}, year=2020, ${own}}`).join('\n');
  const [one, other] = parseBibtex(text).references;
  return mayBeOneWork(one!, other!);
}
const DOI = 'doi={10.5555/shore}';

test.each([
  ['chapters with the DOI of their book', 'incollection', `${DOI}, title={Limpets}`, `${DOI}, title={Crabs}`],
  ['chapters under the title of their book', 'inbook', `${DOI}, pages={1--20}`, `${DOI}, pages={21--40}`],
  ['numbered chapters', 'inbook', 'chapter=3', 'chapter=5'],
  ['abstracts with one DOI', 'article', `${DOI}, title={Limpets}`, `${DOI}, title={Crabs}, author={Lund, B}`],
  ['volumes', 'book', 'volume={I}', 'volume=2'],
  ['volumes named in the title', 'book', `${DOI}, title={Shores, Vol. I}`, `${DOI}, title={Shores, Vol. II}`],
  ['editions', 'book', 'edition={Second}', 'edition={第3版}'],
  ['a first and a later edition', 'book', DOI, `${DOI}, edition={2nd}, year=2024`],
  ['instalments', 'article', 'pages={11--20}', 'pages={95--99}'],
])('%s are different works', (_, type, one, other) => {
  expect(compare(type, one, other)).toBe(false);
});

test.each([
  ['an edition spelled two ways', 'book', 'edition={2nd}', 'edition={Second edition}'],
  ['an entry with fewer fields', 'incollection', `${DOI}, volume=2, pages={5--9}`, DOI],
  ['an article before and after its issue', 'article', 'volume=0, pages={1--9}', 'volume=12, pages={41--49}'],
  ['a translated title', 'article', DOI, `${DOI}, title={海岸生物}`],
])('%s is one work', (_, type, one, other) => {
  expect(compare(type, one, other)).toBe(true);
});
