// From what the sources said to a sentence's marks. Code never judges meaning: it says what it compared.
import type { AuditedSentence, Mark } from '../contract/audit.ts';
import { findFormat } from '../text/formats.ts';
import type { DataNumber } from '../text/manuscript.ts';
import { followsNegation, hasNegation } from '../text/negation.ts';
import { joinSentence } from '../text/source-sentence.ts';
import { isTableFile } from '../text/table-rows.ts';
import { BRIEF, type Comparison } from './comparison.ts';
import { digestFacts, listLikenesses, needsEvidence, type CitedWork } from './sentences.ts';
import type { NumberTest } from './source.ts';

/** What an uncited sentence may rest on without a claim. */
export interface Grounds {
  /** Where a number stands, if it does: in what the researcher wrote down, or in the manuscript. */
  findNumber(number: DataNumber, test: NumberTest): 'stated' | 'repeated' | undefined;
  isQuotable(quotation: string): boolean;
}

type Supports = Comparison['supports'];

const MOST_COMPARED = 400;

function createMark(code: Mark['code'], subject: string, compared = ''): Mark {
  const clip = (text: string): string =>
    text.length > MOST_COMPARED ? `${text.slice(0, MOST_COMPARED).toWellFormed()}…` : text;
  return { code, subject: clip(subject), compared: clip(compared) };
}

function listPaths(items: { path: string }[]): string {
  return [...new Set(items.map(({ path }) => path))].join(', ');
}

function listSupportsFrom({ supports, files }: Comparison, work: CitedWork): Supports {
  return supports.filter(({ sentence }) => files.get(work)!.some(({ path }) => path === sentence.path));
}

/** True for a passage of a paper that the sentence does not cite. The researcher's own results are no such thing. */
export function isFromOtherWork(comparison: Comparison, path: string): boolean {
  const isCited = [...comparison.files.values()].flat().some((file) => file.path === path);
  return comparison.files.size > 0 && !isCited && !isTableFile(path) && !path.startsWith('qiongli:');
}

/** Each key gets only the first of these that applies. */
function markWork(comparison: Comparison, work: CitedWork, isClaimed: boolean): Mark[] {
  const files = comparison.files.get(work)!;
  if (files.length === 0) return [createMark('no-source', work.label)];
  const isCovered =
    listSupportsFrom(comparison, work).length > 0 || files.some(({ path }) => comparison.tables.includes(path));
  if (isCovered || !isClaimed) return [];
  const others = comparison.supports
    .map(({ sentence }) => sentence)
    .filter(({ path }) => isFromOtherWork(comparison, path) && findFormat(path) !== 'bibtex');
  return [
    others.length > 0
      ? createMark('wrong-source', work.label, listPaths(others))
      : createMark('no-evidence', work.label, listPaths(files)),
  ];
}

/** "123–5" ends on page 125. */
function expandRange([first, last]: [string, string]): [string, string] {
  const isShortened = /^\d+$/.test(first + last) && last.length < first.length;
  return [first, isShortened ? first.slice(0, -last.length) + last : last];
}

function isInRange(page: string, [first, last]: [string, string]): boolean {
  const isNamed = [first, last].some((end) => end.toLowerCase() === page.toLowerCase());
  return isNamed || (Number(page) >= Number(first) && Number(page) <= Number(last));
}

/** Undefined when the work's printed pages are unknown, so that nothing could be compared. */
function markLocator(comparison: Comparison, work: CitedWork, locator: [string, string][]): Mark[] | undefined {
  const files = comparison.files.get(work)!;
  if (files.length === 0) return [];
  const numbered = files
    .map(({ printedPages = [] }) => printedPages.filter((page) => page !== undefined))
    .filter((pages) => pages.length > 0);
  if (numbered.length === 0) return undefined;
  const ranges = locator.map(expandRange);
  const subject = `${work.label}, p. ${ranges.map(([first, last]) => (first === last ? first : `${first}–${last}`)).join(', ')}`;
  const has = (page: string): boolean =>
    numbered.some(
      (pages) => pages.some((one) => isInRange(one, [page, page])) || isInRange(page, [pages[0]!, pages.at(-1)!]),
    );
  const hasPages = ranges.flat().every(has);
  const supports = listSupportsFrom(comparison, work);
  const quoted = supports.flatMap(({ sentence }) => sentence.printedPage ?? []);
  if (quoted.length > 0) {
    const isRight = hasPages && quoted.some((page) => ranges.some((range) => isInRange(page, range)));
    return isRight ? [] : [createMark('wrong-page', subject, `p. ${[...new Set(quoted)].join(', ')}`)];
  }
  if (!hasPages) return [createMark('wrong-page', subject, `pp. ${numbered[0]![0]}–${numbered[0]!.at(-1)}`)];
  return supports.length > 0 ? undefined : [];
}

function markClipping({ sentence, supports }: Comparison): Mark[] {
  if (hasNegation(sentence.text)) return [];
  const clipped = supports.filter(({ sentence: { before, quote, isRow } }) => !isRow && followsNegation(before, quote));
  // A quotation may stand in a work more than once, and one plain use is enough.
  const isUsedPlainly = supports.some((support) => support.isQuotation && !clipped.includes(support));
  const first = clipped.find(({ isQuotation }) => !isQuotation || !isUsedPlainly)?.sentence;
  return first ? [createMark('quote-clipped', first.quote, joinSentence(first))] : [];
}

/** In Title Case, as the name of a study or a section is. */
function isTitle(quotation: string): boolean {
  const words = quotation.match(/\p{sc=Latin}{5,}/gu) ?? [];
  return words.length >= 2 && words.every((word) => /^\p{Lu}\p{Ll}/u.test(word));
}

function markQuotations(
  { sentence, files, foundQuotations }: Comparison,
  isQuotable: (quotation: string) => boolean,
): Mark[] {
  // It may be from the work that cannot be read, which has its own mark.
  if ([...files.values()].some((texts) => texts.length === 0)) return [];
  return sentence.quotations
    .filter(
      (quotation) =>
        !foundQuotations.has(quotation) && !(files.size === 0 && (isTitle(quotation) || isQuotable(quotation))),
    )
    .map((quotation) => createMark('quotation-unmatched', quotation, listPaths([...files.values()].flat())));
}

function markNumber(comparison: Comparison, number: DataNumber): Mark[] {
  const { supports, tables, files } = comparison;
  const having = supports.filter(({ quantities }) => comparison.tests.get(number)!(quantities));
  if (having.length > 0) {
    // A token quote from the cited work must not carry another work's number.
    const isBorrowed = having.every(
      ({ citationKey, sentence }) => citationKey && isFromOtherWork(comparison, sentence.path),
    );
    const isOwnQuoted = [...files.keys()].every((work) => listSupportsFrom(comparison, work).length > 0);
    return isBorrowed && isOwnQuoted ? [createMark('wrong-source', number.text, having[0]!.sentence.path)] : [];
  }
  if (supports.length + tables.length === 0) return files.size > 0 ? [] : [createMark('no-evidence', number.text)];
  const compared = [...new Set(supports.map(({ sentence }) => `“${joinSentence(sentence)}” (${sentence.path})`))].join(
    '; ',
  );
  return [createMark('number-unmatched', number.text, compared || tables.join(', '))];
}

function describeSentence(comparison: Comparison, marks: Mark[], state: AuditedSentence['state']): AuditedSentence {
  const { sentence, supports, nearest } = comparison;
  const { id, path, line, start, end, text, works } = sentence;
  const pageMarks = works.flatMap((work) =>
    work.locators.map((locator) => ({ work, found: markLocator(comparison, work, locator) })),
  );
  const all = [...marks, ...pageMarks.flatMap(({ found }) => found ?? [])];
  const sources = supports.length > 0 ? supports.map((support) => support.sentence) : nearest;
  return {
    id,
    signature: digestFacts(sentence),
    likenesses: listLikenesses(sentence),
    path,
    line,
    start,
    end,
    text,
    needsEvidence: needsEvidence(sentence),
    state: all.length > 0 ? 'marked' : state,
    marks: all,
    freeNumbers: [],
    uncheckedPages: pageMarks.filter(({ found }) => !found).map(({ work }) => work.label),
    sources: [...new Map(sources.map((source) => [source.path + joinSentence(source), source])).values()],
  };
}

/** A sentence about the researcher's own work may cite a method beside numbers that are theirs. */
const OWN_WORK = /^(?:\S+ ){0,3}?(?:we|our)\b(?! (?:note|follow|know|see|agree))|^(?:我们|本研究|本文)/i;

/** For a sentence that must answer for itself: one of a draft, or one that the ledger has claims for. */
export function markSentence(given: Comparison, grounds: Grounds): AuditedSentence {
  const { sentence, tables, tests, modelWritten } = given;
  // A quote of the brief only repeats the researcher's word, for which no claim is needed.
  const comparison = { ...given, supports: given.supports.filter((one) => one.sentence.path !== BRIEF) };
  const mayBeOwn = tables.length === 0 && (sentence.works.length === 0 || OWN_WORK.test(sentence.text));
  const free = new Map<DataNumber, 'stated' | 'repeated'>();
  const numberMarks = sentence.numbers.flatMap((number) => {
    const marks = markNumber(comparison, number);
    const ground = mayBeOwn && marks.length > 0 ? grounds.findNumber(number, tests.get(number)!) : undefined;
    if (ground) free.set(number, ground);
    return ground ? [] : marks;
  });
  const marks = [
    ...sentence.works.flatMap((work) => markWork(comparison, work, true)),
    ...numberMarks,
    ...markQuotations(comparison, (quotation) => grounds.isQuotable(quotation)),
    ...markClipping(comparison),
  ].map((mark): Mark =>
    mark.code === 'no-evidence' && modelWritten[0] ? { ...mark, compared: modelWritten[0], cause: 'model-text' } : mark,
  );
  // A claim that bears out none of its numbers does not make a sentence traced.
  const isOwnWord = sentence.works.length === 0 && free.size > 0 && free.size === sentence.numbers.length;
  const state = !isOwnWord ? 'traced' : [...free.values()].includes('stated') ? 'stated' : 'repeated';
  return { ...describeSentence(given, marks, state), freeNumbers: [...free.keys()].map(({ text }) => text) };
}

/** For the researcher's own sentence with no claim, which is compared with the whole text of what it cites. */
export function markUnclaimed(comparison: Comparison): AuditedSentence {
  const { sentence, files, foundNumbers } = comparison;
  const texts = [...files.values()];
  const isAllRead = texts.length > 0 && texts.every((some) => some.some((file) => !file.isPartlyScanned));
  const marks = [
    ...sentence.works.flatMap((work) => markWork(comparison, work, false)),
    ...sentence.numbers
      .filter((number) => isAllRead && !foundNumbers.has(number))
      .map(({ text }) => createMark('number-unmatched', text, listPaths(texts.flat()))),
    ...(isAllRead ? markQuotations(comparison, () => true) : []),
  ];
  return describeSentence(comparison, marks, 'unchecked');
}
