// Several pages of a PDF in one result.
import { countJsonBytes, RESULT_BYTES } from '../contract/result-size.ts';
import { cutPage, type Passage } from './passage.ts';

/** A page is not begun with less room than this. */
const LEAST_BYTES = 1000;

export type PageText = Omit<Passage, 'start' | 'end'> & { page: number };

function formatHeading({ page, printedPage, start }: Pick<Passage, 'page' | 'printedPage' | 'start'>): string {
  return `[Page ${page}${printedPage ? `, printed as ${printedPage}` : ''}${start > 0 ? ', continued' : ''}]\n`;
}

export function joinPages(passages: Passage[]): string {
  return passages.map((passage) => formatHeading(passage) + passage.text).join('\n\n');
}

/** As much of `pages` as one result holds, from `offset` in the first. `next` is where the rest begins. */
export function cutPageRange(
  pages: Iterable<PageText>,
  offset = 0,
): { passages: Passage[]; next?: { page: number; offset: number } } {
  const passages: Passage[] = [];
  let room = RESULT_BYTES;
  for (const page of pages) {
    if (room < LEAST_BYTES) return { passages, next: { page: page.page, offset: 0 } };
    const { next, ...range } = cutPage(page.text, passages.length === 0 ? offset : 0, room);
    const passage = { ...page, ...range };
    passages.push(passage);
    if (next) return { passages, next: { page: page.page, offset: next } };
    room -= countJsonBytes(joinPages([passage])) + 2;
  }
  return { passages };
}
