import type { QiongliError } from '../../src-core/errors.ts';
import { sourceFault } from './faults.ts';

/** A stretch of one source, as the read tools return it and as evidence records it. */
export interface Passage {
  path: string;
  /** SHA-256 of the file's bytes. */
  digest: string;
  page?: number;
  /** Offsets in the extracted text of the page, or of the whole file where it has no pages. */
  start: number;
  end: number;
  text: string;
  citationKey?: string;
}

/** What a result may spend on text or on a list, leaving room under 16 kB for paths and evidence ids. */
export const RESULT_BYTES = 12_000;
const LONGEST_WORD = 200;

export function jsonBytes(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}

/** The leading items that fit in `budget` bytes of JSON. */
export function fitting<Item>(items: Item[], budget: number): Item[] {
  let spent = 0;
  const tooMany = items.findIndex((item) => (spent += jsonBytes(item) + 1) > budget);
  return tooMany < 0 ? items : items.slice(0, tooMany);
}

export interface Problems {
  count: number;
  first: QiongliError[];
}

export function summarise(problems: QiongliError[]): Problems | undefined {
  return problems.length > 0 ? { count: problems.length, first: fitting(problems, 2000) } : undefined;
}

/**
 * The last place at or before `offset` where a passage may begin or end. A cut inside a word or a number
 * would make "significant" quotable from "insignificant".
 */
export function breakBefore(text: string, offset: number): number {
  if (offset >= text.length) return text.length;
  for (let at = offset; at > offset - LONGEST_WORD; at--) {
    if (at <= 0) return 0;
    if (/[\s。，；！？]/.test(text[at - 1]!) && text[at - 2] !== '-') return at;
  }
  return text.codePointAt(offset - 1)! > 0xffff ? offset - 1 : offset;
}

/** As much of `text` from `offset` as one result holds, in whole lines where it can. `next` continues it. */
export function pageOf(text: string, offset = 0): { start: number; end: number; text: string; next?: number } {
  if (offset > text.length) throw sourceFault('offset-past-end', text.length);
  const start = breakBefore(text, offset);
  let end = Math.min(text.length, start + RESULT_BYTES);
  for (let bytes; (bytes = jsonBytes(text.slice(start, end))) > RESULT_BYTES;) {
    end = start + Math.floor((end - start) * Math.min(0.95, RESULT_BYTES / bytes));
  }
  if (end === text.length) return { start, end, text: text.slice(start) };
  const lineStart = text.lastIndexOf('\n', end - 1) + 1;
  end = breakBefore(text, lineStart > (start + end) / 2 ? lineStart : end);
  return { start, end, text: text.slice(start, end), next: end };
}
