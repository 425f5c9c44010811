// A manuscript's sentences as the audit knows them: where each stands, how it is recognised, and what it cites.
import { sha256 } from '../../src-core/digest.ts';
import type { FiledReference } from '../library/manuscript-references.ts';
import type { Manuscript } from '../library/manuscripts.ts';
import type { Sentence } from '../text/manuscript.ts';
import { isAuthor } from '../text/mentions.ts';
import { lettersAndDigits } from '../text/plain.ts';

export interface PlacedSentence extends Sentence {
  path: string;
  /** The same wherever the sentence moves. */
  id: string;
  /** Its citations, locators, numbers and quotations, which a rewording keeps. */
  facts: string[];
  works: CitedWork[];
  /** Its words in the file, with their markup. */
  markup: string;
  /** Of a caption, its table's first row. */
  header?: string;
}

export interface CitedWork {
  /** Its key, or the author and year as they are typed. */
  label: string;
  /** An author and year may match several entries. */
  keys: string[];
  entries: FiledReference[];
  /** The page ranges of each of its citations that gives some. */
  locators: [string, string][][];
}

function digestBriefly(text: string): string {
  return sha256(text).slice(0, 12);
}

export function digestSentence({ text }: Sentence): string {
  return digestBriefly(text);
}

export function digestFacts({ kind, facts }: PlacedSentence): string {
  return digestBriefly([kind, ...facts].join('\n'));
}

export function needsEvidence({ works, numbers, quotations }: PlacedSentence): boolean {
  return works.length + numbers.length + quotations.length > 0;
}

/** In a table's row a number's place is a fact too. */
function listFacts({ kind, citations, mentions, numbers, quotations }: Sentence): string[] {
  return [
    ...citations.map(({ key, locator = '' }) => `cites ${key} ${locator.replace(/^pp?\.|\s/g, '')}`),
    ...mentions.map(({ name, year, pages }) => `names ${name} ${year} ${pages.join()}`),
    ...numbers.map(
      ({ text, bound = '' }, at) =>
        `number ${kind === 'row' ? at : ''} ${bound}${text.replace(/[\s,%％]/g, '').replace('−', '-')}`,
    ),
    ...quotations.map((quotation) => `quotes ${lettersAndDigits(quotation)}`),
  ].sort();
}

/** A typed author and year is a citation if it matches an entry. A work that is cited twice is listed once. */
function listCitedWorks(
  { citations, mentions }: Sentence,
  byKey: Map<string | undefined, FiledReference>,
  byYear: Map<string | undefined, FiledReference[]>,
): CitedWork[] {
  const typed = mentions.flatMap(({ text, name, year, pages }): CitedWork[] => {
    const entries = (byYear.get(year) ?? []).filter(({ author = '' }) => isAuthor(name, author));
    return entries.length > 0
      ? [{ label: text, keys: entries.flatMap(({ key }) => key ?? []), entries, locators: [pages] }]
      : [];
  });
  const works: CitedWork[] = [];
  for (const work of [
    ...citations.map(({ key, pages }) => ({
      label: key,
      keys: [key],
      entries: byKey.has(key) ? [byKey.get(key)!] : [],
      locators: [pages],
    })),
    ...typed,
  ]) {
    const same = works.find(({ keys }) => keys.some((key) => work.keys.includes(key)));
    if (same) same.locators = [...same.locators, ...work.locators];
    else works.push({ ...work });
  }
  return works.map((work) => ({ ...work, locators: work.locators.filter((pages) => pages.length > 0) }));
}

export function placeSentences({
  documents,
  references,
}: Pick<Manuscript, 'documents' | 'references'>): PlacedSentence[] {
  const byKey = new Map(
    references.flatMap((one) => [one.key, ...(one.aliases ?? [])].map((key) => [key, one] as const)),
  );
  const byYear = Map.groupBy(references, ({ year }) => year);
  return documents.flatMap(({ path, text, sentences }) =>
    sentences.map((sentence) => ({
      ...sentence,
      path,
      id: digestSentence(sentence),
      facts: listFacts(sentence),
      header:
        sentence.kind === 'caption'
          ? sentences.find(({ kind, block }) => kind === 'row' && block === sentence.block)?.text
          : undefined,
      works: listCitedWorks(sentence, byKey, byYear),
      markup: text.slice(sentence.start, sentence.end),
    })),
  );
}

export function isSameBlock(one: PlacedSentence, other: PlacedSentence): boolean {
  return one.block === other.block && one.path === other.path;
}

/** The rows that a claim covers when it is bound to this sentence: a caption, or the header of a table without one. */
export function listCoveredRows(sentence: PlacedSentence, all: PlacedSentence[]): PlacedSentence[] {
  if (sentence.kind !== 'caption' && sentence.kind !== 'row') return [];
  const rows = all.filter((other) => other.kind === 'row' && isSameBlock(sentence, other));
  return sentence.kind === 'caption' || (sentence === rows[0] && !needsEvidence(sentence))
    ? rows.filter(needsEvidence)
    : [];
}

/**
 * Digests by which a ledger row still finds its sentence after an edit by hand: one of its words without their
 * numbers, and for a caption one of its table's header.
 */
export function listLikenesses({ text, header }: PlacedSentence): string[] {
  return [text.replace(/[-−]?[\d.,]*\d/g, '#'), ...(header ? [`header ${header}`] : [])].map(digestBriefly);
}
