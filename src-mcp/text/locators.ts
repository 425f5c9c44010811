import type { Citation, PageRange, Span } from './manuscript.ts';

const PAGE = String.raw`(?:[A-Za-z]?\d+|[ivxlc]+\b)`;
const RANGE = String.raw`(${PAGE})(?:\s*[-–—~]+\s*(${PAGE}))?`;
/** The number in "p. 3, 2nd column" is no page. */
const LIST = String.raw`${RANGE}(?:\s*(?:,|，|、|and|&)\s*${RANGE}(?!\d|\s?(?!ff?\b|and\b)[A-Za-z%]))*`;
/** A number with no label is a page, as in BibLaTeX and Pandoc. */
const PAGES = new RegExp(
  String.raw`(?:(?<!\p{L})(?:[pP]p?\.\s*|pp?\s+|[pP]ages?\s+|S\.\s*)|第\s*(?=[^章节]*页))(?<labelled>${LIST})|^(?=[\divx])(?<bare>${LIST})(?=\s*(?:ff?\.?|页)?\s*(?:$|[,;]))`,
  'u',
);

export function findPages(locator: string): PageRange[] {
  // "12f." is that page and the next. "12ff." has no end to check.
  if (/\d\s?ff\b/.test(locator)) return [];
  const spelledOut = locator.replace(/(\d+)\s?f\b\.?/, (_, page: string) => `${page}-${Number(page) + 1}`);
  const { labelled, bare } = PAGES.exec(spelledOut)?.groups ?? {};
  const ranges = (labelled ?? bare ?? '').replaceAll('and', ',').matchAll(new RegExp(RANGE, 'g'));
  return [...ranges].map(([, first, last]) => [first!, last ?? first!]);
}

/** `note` is what the writer put after the key. */
export function createCitation(key: string, { start, end }: Span, note = ''): Citation {
  const locator = note
    .replace(/\s+/g, ' ')
    .replace(/^[ ,，:：]+/, '')
    .trim();
  return { key, start, end, ...(locator && { locator }), pages: findPages(locator) };
}

export function describeCitation({ key, locator }: Citation, prefix = ''): string {
  return `${prefix.trim()} ${key}${locator ? `, ${locator}` : ''}`.trim();
}
