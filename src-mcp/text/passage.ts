import { countJsonBytes, RESULT_BYTES } from '../contract/result-size.ts';
import { textFault } from './faults.ts';

/** A stretch of one source, as the read tools return it and as evidence records it. */
export interface Passage {
  path: string;
  /** SHA-256 of the file's bytes. */
  digest: string;
  page?: number;
  /** The number printed on that page, which a citation gives. */
  printedPage?: string;
  /** Offsets in the extracted text of the page, or of the whole file where it has no pages. */
  start: number;
  end: number;
  text: string;
  citationKey?: string;
}

const LONGEST_WORD = 200;
/** The share of a result that is given up to end it with a whole line. */
const MOST_LEFT_UNUSED = 0.1;

/**
 * The last place at or before `offset` where a passage may begin or end. A cut inside a word or a number
 * would make "significant" quotable from "insignificant".
 */
export function findBreakBefore(text: string, offset: number): number {
  if (offset >= text.length) return text.length;
  for (let at = offset; at > offset - LONGEST_WORD; at--) {
    if (at <= 0) return 0;
    if (/[\s。，；！？]/.test(text[at - 1]!) && text[at - 2] !== '-') return at;
  }
  return text.codePointAt(offset - 1)! > 0xffff ? offset - 1 : offset;
}

/** As much of `text` from `offset` as one result holds, in whole lines where it can. `next` continues it. */
export function cutPage(
  text: string,
  offset = 0,
  room = RESULT_BYTES,
): { start: number; end: number; text: string; next?: number } {
  if (offset > text.length) throw textFault('offset-past-end', text.length);
  const start = findBreakBefore(text, offset);
  let end = Math.min(text.length, start + room);
  for (let bytes; (bytes = countJsonBytes(text.slice(start, end))) > room;) {
    end = start + Math.floor((end - start) * Math.min(0.99, room / bytes));
  }
  if (end === text.length) return { start, end, text: text.slice(start) };
  const lineStart = text.lastIndexOf('\n', end - 1) + 1;
  end = findBreakBefore(text, lineStart > end - (end - start) * MOST_LEFT_UNUSED ? lineStart : end);
  return { start, end, text: text.slice(start, end), next: end };
}
