// True entries in other spellings, and entries with one fault each, made from papers that are known to be right.
import { parseBibtex } from '../../src-mcp/references/bibtex.ts';
import { writeBibtexEntry } from '../../src-mcp/references/entries.ts';
import type { Paper } from '../../src-mcp/references/paper.ts';
import type { Reference } from '../../src-mcp/references/reference.ts';

type Change = (paper: Paper, other: Paper) => Partial<Paper>;

const toInitials = (given = ''): string[] => given.match(/\p{Lu}/gu) ?? [];
const unaccent = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '');

const SPELLINGS: Record<string, Change> = {
  'as recorded': () => ({}),
  initials: ({ authors }) => ({ authors: authors.map((one) => ({ ...one, given: toInitials(one.given).join('. ') })) }),
  'name order': ({ authors }) => ({
    authors: authors.map(({ family, given }) => ({ family: `${given ?? ''} ${family}` })),
  }),
  Vancouver: ({ authors }) => ({
    authors: authors.map((one) => ({ family: `${one.family} ${toInitials(one.given).join('')}` })),
  }),
  accents: ({ authors }) => ({ authors: authors.map((one) => ({ ...one, family: unaccent(one.family) })) }),
  'and others': ({ authors }) => ({ authors: [authors[0]!, { family: 'others' }] }),
  abbreviation: ({ venue }) => ({
    venue: venue!.replace(/\b(of|the|and) /gi, '').replace(/(\p{L}{4})\p{L}{3,}/gu, '$1.'),
  }),
  'year off by one': ({ year }) => ({ year: year! + 1 }),
  capitals: ({ title }) => ({ title: title.toUpperCase() }),
};
const FAULTS: Record<string, Change> = {
  'another work’s DOI': (_, other) => ({ doi: other.doi }),
  'invented DOI': ({ doi }) => ({ doi: `${doi}99x` }),
  'wrong author': ({ authors }) => ({ authors: authors.with(-1, { family: 'Quillfeather', given: 'Z.' }) }),
  'missing author': ({ authors }) => ({ authors: authors.slice(0, -1) }),
  'changed title': ({ title }) => ({ title: title.replace(/\p{L}{4,}/u, 'Revisiting') }),
  'changed venue': () => ({ kind: 'article', venue: 'Quarterly Review of Things' }),
  'changed year': ({ year }) => ({ year: year! - 3 }),
  'invented work': () => ({
    title: 'Lunar phases govern the yield of committees',
    doi: undefined,
    kind: 'article',
    venue: 'Nature',
  }),
};

export interface SeededEntry {
  change: string;
  isFault: boolean;
  entry: Reference;
}

/** Every change to every paper, which needs a DOI, a venue, a year and an author. */
export function seedEntries(papers: Paper[]): SeededEntry[] {
  return papers.flatMap((paper, at) =>
    Object.entries({ ...SPELLINGS, ...FAULTS }).map(([change, apply]) => {
      const changed = { ...paper, ...apply(paper, papers.at(at - 1)!), key: 'seeded' };
      return { change, isFault: change in FAULTS, entry: parseBibtex(writeBibtexEntry(changed), true).references[0]! };
    }),
  );
}
