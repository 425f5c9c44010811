// Where an entry and a service's record disagree, allowing for the ways in which honest bibliographies spell.
import { formatName, splitName, type Paper, type PersonName } from '../references/paper.ts';
import type { Reference } from '../references/reference.ts';

export interface Difference {
  field: 'doi' | 'title' | 'authors' | 'venue' | 'year' | 'publication';
  entry: string;
  record: string;
}

const GREEK =
  'alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma sigma tau upsilon phi chi psi omega'.split(
    ' ',
  );
const UNACCENTED: Record<string, string> = {
  ß: 'ss',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  ı: 'i',
  æ: 'ae',
  œ: 'oe',
  þ: 'th',
};
const SMALL_WORDS = /^(a|an|the|and|of|for|in|on|to|und|fur|der|de|des|du|la|et)$/;
const PARTICLES = /^(van|von|de[lnr]?|d[aiu]|dos|la|el|al|jr|sr|ii|iii)$/;
const GROUP = /consorti|group|collaborat|team|investigator|committee|network|initiative|project|organi[sz]ation|study/i;
const PREPRINT_VENUE = /rxiv|preprint|ssrn|research square|\bcorr\b|\bosf\b|working paper|discussion paper|submitted/i;
const MOST_SHOWN_NAMES = 12;

function listWords(text: string): string[] {
  const plain = text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}|['’]/gu, '')
    .replace(/[α-ω]/g, (letter) => GREEK[letter.charCodeAt(0) - 'α'.charCodeAt(0)]!)
    .replace(/[ßøłđðıæœþ]/g, (letter) => UNACCENTED[letter]!);
  return plain.match(/\p{sc=Han}|[^\P{L}\p{sc=Han}]+|\p{N}+/gu) ?? [];
}

function listContentWords(text: string): string[] {
  return listWords(text).filter((word) => !SMALL_WORDS.test(word));
}

/** British and American spellings become one. */
function listTitleWords(title: string): string[] {
  return listContentWords(title.replace(/^\W*(retracted|withdrawn)( article)?\s*[:\]]/i, '')).map((word) =>
    word
      .replace(/z/g, 's')
      .replace(/(?<=...)our/g, 'or')
      .replace(/[ao]e/g, 'e')
      .replace(/ll/g, 'l')
      .replace(/(?<=[tb])re(?=s?$)/, 'er')
      .replace(/(?<=gram)me/, '')
      .replace(/(?<=.ag)e(?=ing)|(?<=^ag)e(?=ing)/, ''),
  );
}

/** Either may lack the subtitle. */
export function isSameTitle(one: string, other: string): boolean {
  const spell = (title: string): string => listTitleWords(title).join('');
  const startsWith = (long: string, short: string): boolean =>
    [...long.matchAll(/[:?.：]|\s[-–—(]|—|$/g)].some(({ index }) => spell(long.slice(0, index)) === spell(short));
  return spell(one) !== '' && spell(other) !== '' && (startsWith(one, other) || startsWith(other, one));
}

/** The share of their words that two titles have in common. */
export function measureLikeness(one: string, other: string): number {
  const first = new Set(listTitleWords(one));
  const second = new Set(listTitleWords(other));
  return (2 * first.intersection(second).size) / (first.size + second.size || 1);
}

export function isInOtherScript(text: string): boolean {
  return /[\p{sc=Han}\p{sc=Hangul}\p{sc=Cyrillic}\p{sc=Arabic}\p{sc=Katakana}\p{sc=Hiragana}\p{sc=Thai}]/u.test(text);
}

/** "JA" in "Smith JA" is two initials. Müller is also written Mueller. */
function listNameWords(name: string): string[] {
  const spaced = /\p{Ll}/u.test(name)
    ? name.replace(/(?<!\p{L})\p{Lu}{2,3}(?!\p{L})/gu, (all) => Array.from(all).join(' '))
    : name;
  return listWords(spaced).map((word) => word.replace(/([aou])e/g, '$1'));
}

/** One's family name is in the other's name, in whichever place, and what remains does not contradict it. */
function isSamePerson(one: PersonName, other: PersonName): boolean {
  const first = listNameWords(formatName(one));
  const second = listNameWords(formatName(other));
  if (first.join('') === second.join('')) return true;
  const families = [one, other].map(({ family }) => listNameWords(family));
  const isSameFamily = families[0]!.join('') === families[1]!.join('');
  const shared = families
    .flat()
    .filter(
      (word) =>
        isSameFamily || (word.length > 1 && !PARTICLES.test(word) && first.includes(word) && second.includes(word)),
    );
  if (shared.length === 0) return false;
  const listRest = (words: string[]): string[] =>
    words.filter((word) => !shared.includes(word) && !PARTICLES.test(word));
  // "Chris" and "Steve" are short for longer names, and "Andrew" is not "Anna".
  const fits = (word: string): boolean =>
    listRest(second).some((its) => its.startsWith(word.slice(0, 3)) || word.startsWith(its.slice(0, 3)));
  return listRest(first).length === 0 || listRest(second).length === 0 || listRest(first).some(fits);
}

/** A format whose authors are not all read gives the first, and says that there may be others. */
function readAuthors({ details, author }: Reference): { names: PersonName[]; isCut: boolean } {
  const written = details?.authors ?? [author ?? '', 'others'];
  const others = /(?:^others|,?\s*\bet\.? al\.?|^\.{3}|^…)$/i;
  const names = written.map((name) => name.replace(others, '')).filter(Boolean);
  return { names: names.map(splitName), isCut: written.some((name) => others.test(name)) };
}

export function sharesAuthor(entry: Reference, { authors }: Paper): boolean {
  return readAuthors(entry).names.some((name) => authors.some((author) => isSamePerson(name, author)));
}

function authorsDiffer(entry: Reference, { authors }: Paper): boolean {
  const { names, isCut } = readAuthors(entry);
  const isPerson = (name: PersonName): boolean => !GROUP.test(formatName(name));
  const people = authors.filter(isPerson);
  const scripts = [names, people].map((some) => isInOtherScript(some.map(formatName).join()));
  if (people.length === 0 || scripts[0] !== scripts[1]) return false;
  if (names.length === 0) return !isCut;
  const named = names.filter(isPerson);
  const lacks = (some: PersonName[], name: PersonName): boolean => !some.some((one) => isSamePerson(one, name));
  // OpenAlex lists no more than a hundred.
  if (authors.length !== 100 && named.some((name) => lacks(authors, name))) return true;
  if (named.length === 0) return false;
  return isCut ? lacks(names, people[0]!) : named.length < people.length || people.some((one) => lacks(names, one));
}

/** A word's beginning, or a contraction of few letters, as "Natl" is of "National". */
function abbreviates(short: string, long: string): boolean {
  return long.startsWith(short) || (short.length <= 5 && hasLettersInOrder(short, long));
}

function hasLettersInOrder(short: string, long: string): boolean {
  let at = 0;
  return short[0] === long[0] && Array.from(short).every((letter) => (at = long.indexOf(letter, at) + 1) > 0);
}

/** Whole, and without a place or a subtitle. */
function listVenueForms(venue: string): string[][] {
  const plain = venue.replace(/(of the )?united states of america|\bU\.? ?S\.? ?A\b\.?/i, '');
  return [plain, plain.replace(/\(.*?\)/g, ''), plain.split(/[:(]| [-–] /)[0]!].map((form) =>
    listWords(form).filter(
      (word, at, all) =>
        !/^(series|ser|section|part)$/.test(word) &&
        (!SMALL_WORDS.test(word) || (word === 'a' && at === all.length - 1)),
    ),
  );
}

function isSameJournal(one: string, other: string): boolean {
  const isShortFor = (short: string[], long: string[]): boolean =>
    short.join('') === long.join('') ||
    short.join('') === long.map((word) => word[0]).join('') ||
    (short.length === long.length &&
      short.every((word, at) => abbreviates(word, long[at]!) || abbreviates(long[at]!, word)));
  return listVenueForms(one).some((first) =>
    listVenueForms(other).some((second) => isShortFor(first, second) || isShortFor(second, first)),
  );
}

/** The names of proceedings and books vary so much that one word or acronym in common is enough. */
function mayBeSameCollection(one: string, other: string): boolean {
  const listTelling = (name: string): string[] =>
    listContentWords(name).filter((word) => !/^(proc|conf|international|annual|\d|th$|st$|nd$|rd$)/.test(word));
  const holdsAcronym = (name: string, long: string): boolean =>
    (name.match(/(?<!\p{L})\p{Lu}\p{L}+\p{Lu}/gu) ?? []).some((acronym) =>
      listWords(long).some((_, at, words) =>
        hasLettersInOrder(listWords(acronym).join('').slice(0, 8), words.slice(at).join('')),
      ),
    );
  const sharesWord = listTelling(one).some((word) =>
    listTelling(other).some((its) => its.startsWith(word) || word.startsWith(its)),
  );
  return sharesWord || holdsAcronym(one, other) || holdsAcronym(other, one);
}

export function claimsPublication({ details }: Reference): boolean {
  return !!details?.venue && !PREPRINT_VENUE.test(details.venue);
}

export function listDifferences(entry: Reference, paper: Paper): Difference[] {
  const differences: Difference[] = [];
  if (entry.title && paper.title && !isSameTitle(entry.title, paper.title))
    differences.push({ field: 'title', entry: entry.title, record: paper.title });
  if (authorsDiffer(entry, paper)) {
    const show = (names: PersonName[]): string =>
      names.slice(0, MOST_SHOWN_NAMES).map(formatName).join('; ') +
      (names.length > MOST_SHOWN_NAMES ? `; … (${names.length})` : '');
    differences.push({ field: 'authors', entry: show(readAuthors(entry).names), record: show(paper.authors) });
  }
  const venue = entry.details?.venue ?? '';
  const venues = [paper.venue ?? [], paper.otherVenueNames ?? []].flat();
  const isSameVenue = (name: string): boolean =>
    isSameJournal(venue, name) ||
    isInOtherScript(venue) !== isInOtherScript(name) ||
    (entry.details?.kind !== 'article' && mayBeSameCollection(venue, name));
  if (claimsPublication(entry) && !venues.some(isSameVenue)) {
    if (paper.kind === 'preprint')
      differences.push({ field: 'publication', entry: venue, record: paper.venue ?? 'preprint' });
    else if (paper.venue) differences.push({ field: 'venue', entry: venue, record: paper.venue });
  }
  const years = [paper.year ?? [], paper.otherYears ?? []].flat();
  if (entry.year && years.length > 0 && years.every((year) => Math.abs(year - Number(entry.year)) > 1))
    differences.push({ field: 'year', entry: entry.year, record: String(years[0]) });
  return differences;
}
