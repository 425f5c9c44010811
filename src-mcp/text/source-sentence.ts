// A quote is judged, and shown to the person, as part of the whole sentence or row that it came from.
import type { SourceSentence } from '../contract/audit.ts';
import type { Span } from './manuscript.ts';
import { findBreakBefore } from './passage.ts';
import { cutSentences } from './sentences.ts';
import { findDelimiter, findLineAt, splitCells } from './table-rows.ts';

export type SentenceParts = Omit<SourceSentence, 'path' | 'page' | 'printedPage'>;

const REACH = 1200;
const CONTEXT_CHARACTERS = 200;

/** On one line. A hyphen at a line end goes, unless `elsewhere` spells the word with it. */
export function unwrapLines(text: string, elsewhere: string): string {
  return text
    .replace(/(\p{L}+)[-‐\u00ad][ \t]*\n\s*(\p{L}+)/gu, (_, first: string, second: string) =>
      elsewhere.includes(`${first}-${second}`) || /^\p{Lu}/u.test(second) ? `${first}-${second}` : first + second,
    )
    .replace(/(?<=[\p{sc=Han}，。；：、])\n(?=[\p{sc=Han}，。；：、])/gu, '')
    .replace(/\s+/g, ' ');
}

/** A line of a table in a PDF, Word or Markdown file. */
function looksLikeRow(line: string): boolean {
  const words = line.trim().split(/\s+/);
  const numbers = words.filter((word) => /^[-−+<>([]*\.?\d[\d.,e%*)\]+−-]*$/.test(word)).length;
  return /\||\t.*\t/.test(line) || (numbers >= 2 && numbers >= words.length / 2);
}

function findSentenceAround(text: string, quote: Span): Span {
  const from = findBreakBefore(text, quote.start - REACH);
  const near = text.slice(from, findBreakBefore(text, quote.end + REACH));
  // A sentence may begin with a name in lower case, such as a program's, which shows when it also begins a line.
  const capitalised = near.replace(/(?<=\p{Ll}{4}\.\n)[a-z]/gu, (letter) => letter.toUpperCase());
  const touched = cutSentences(capitalised).filter(
    ({ start, end }) => from + end > quote.start && from + start < quote.end,
  );
  return {
    start: Math.min(quote.start, from + (touched[0]?.start ?? Infinity)),
    end: Math.max(quote.end, from + (touched.at(-1)?.end ?? -Infinity)),
  };
}

/** `typed` is the quote as it was given, which shows whether a broken word has a hyphen of its own. */
export function cutSourceSentence(text: string, quote: Span, typed = ''): SentenceParts {
  const line = findLineAt(text, quote);
  const isRow = line.end - line.start < REACH && text.slice(line.start, line.end).split('\n').every(looksLikeRow);
  const { start, end } = isRow ? line : findSentenceAround(text, quote);
  const nearby = `${typed} ${text.slice(Math.max(0, start - 4 * REACH), end + 4 * REACH)}`;
  const cut = (from: number, to: number): string => unwrapLines(text.slice(from, to), nearby);
  return {
    start,
    end,
    lead: cut(findBreakBefore(text, start - CONTEXT_CHARACTERS), start).trim(),
    before: cut(start, quote.start),
    quote: cut(quote.start, quote.end),
    after: cut(quote.end, end),
    trail: cut(end, Math.max(end, findBreakBefore(text, end + CONTEXT_CHARACTERS))).trim(),
    isRow,
  };
}

/** The whole rows that a quote of a CSV file touches, with the file's header as their context. */
export function cutTableRow(text: string, quote: Span): SentenceParts & { cells: string[] } {
  const delimiter = findDelimiter(text);
  const { start, end } = findLineAt(text, quote);
  const show = (lines: string): string => lines.replaceAll('\t', ' | ').replace(/\s+/g, ' ').trim();
  const header = /^.*[,;\t].*/m.exec(text.slice(0, Math.min(start, 5000)))?.[0] ?? '';
  const rows = text.slice(start, end);
  const cells = rows.split('\n').flatMap((row) => splitCells(row, delimiter));
  return { start, end, lead: show(header), before: '', quote: show(rows), after: '', trail: '', isRow: true, cells };
}

export function joinSentence({ before, quote, after }: Pick<SentenceParts, 'before' | 'quote' | 'after'>): string {
  return before + quote + after;
}
