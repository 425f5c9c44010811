import { expect, test } from 'vitest';
import { lettersAndDigits } from '../text/plain.ts';
import { readFirstPage } from './first-page.ts';

const TIDE = 'Tide pools and their snails';
const REPLY = 'A reply on the growth of shore snails';
const ENTRIES = [
  { key: 'ames', author: 'Ames', title: TIDE, doi: '10.5555/tide.1' },
  { key: 'lund', author: 'Lund', title: REPLY, doi: '10.5555/tide.9' },
  { key: 'book', author: 'Berg', title: 'The handbook of shore life', doi: '10.5555/shore' },
  { key: 'chapter', author: 'Holm', title: 'Feeding of limpets in winter', doi: '10.5555/shore' },
].map((entry) => ({ ...entry, start: 0, line: 1 }));

function findKey(page: string) {
  const { entries } = readFirstPage(page.replaceAll('|', '\n'), {
    byTitle: (title) => ENTRIES.filter((entry) => lettersAndDigits(entry.title) === title),
    byDoi: (doi) => ENTRIES.filter((entry) => entry.doi === doi),
  });
  return entries.length === 1 ? entries[0]!.key : undefined;
}

test.each([
  [
    'lund',
    `${REPLY}|Bo Lund|Comment on: Ames I. https://doi.org/10.5555/tide.1|This article: https://doi.org/10.5555/tide.9`,
  ],
  ['lund', `${REPLY}|Bo Lund|Ames I. ${TIDE}.|doi:10.5555/tide.1`],
  ['lund', `Comment on|${TIDE}|${REPLY}|Bo Lund`],
  ['ames', 'Shore Biology (2020) 12:1-9|https://doi.org/10.5555/tide.1|潮间带的螺类'],
  ['ames', `${TIDE}|Ida Ames|bioRxiv preprint doi: https://doi.org/10.1101/2020.1`],
  ['ames', `RESEARCH ARTICLE ${TIDE}|doi:10.5555/tide.1|Data: doi:10.5061/dryad.1`],
  ['ames', `${TIDE}|You may also like|${REPLY}|Bo Lund`],
  ['chapter', 'The handbook of shore life|Feeding of limpets in winter|Eva Holm|doi:10.5555/shore'],
])('%s is the work of %s', (key, page) => {
  expect(findKey(page)).toBe(key);
});

test.each([
  'Snails revisited|Comment on: Ames I. https://doi.org/10.5555/tide.1',
  `Correction to:|${TIDE}|Ida Ames|https://doi.org/10.5555/tide.77`,
  `Correction to: ${TIDE}|Shore Biology 12, 1-9|https://doi.org/10.5555/tide.1`,
  'Snails revisited|The original article can be found online at|https://doi.org/10.5555/tide.1',
  'Snails revisited|We could not repeat what was reported in doi:10.5555/tide.1 last year.',
  `Snails revisited|References|Ames I. ${TIDE}.|doi:10.5555/tide.1`,
  `Snails revisited|1. Ames I. ${TIDE}. doi:10.5555/tide.1`,
  `Snails revisited|Bo Berg|Ames, I. (2020). ${TIDE}. Shore Biology, 12.|https://doi.org/10.5555/tide.1`,
  `${TIDE}|Another Author|doi:10.9999/other`,
  'Crab migration along the coast|Per Dahl|doi:10.5555/shore',
  'The handbook of shore life|Crab migration along the coast|Per Dahl|doi:10.5555/shore_7',
])('no entry is the work of %s', (page) => {
  expect(findKey(page)).toBeUndefined();
});
