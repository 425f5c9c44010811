// What a text presents as somebody's exact words.
import type { Span } from './manuscript.ts';
import { anyOf } from './patterns.ts';

const QUOTATION = anyOf(
  'dgu',
  // A quotation that goes on in the next paragraph is not closed in this one.
  /“((?:[^“”"]|“[^“”]*”|"[^“”"]*"(?=[^“”]*”))+)(?:[”"]|$)/,
  /„([^„“”]+)[“”]|「([^「」]+)」|『([^『』]+)』|«([^«»]+)»|(?<![A-Za-z\d\\=])"(?=\S)([^"]+)"/,
  /(?<![A-Za-z\d\\'’)\ue000])['‘](?=\p{L})((?:[^'‘’]|(?<=[A-Za-z])['’](?=[a-z]))+)(?<!\s)['’](?![A-Za-z])/u,
);
/** Fewer words than this in quotation marks are a term or a label. Two Chinese characters count as a word. */
const QUOTATION_WORDS = 5;

/** The words inside each pair of quotation marks in a paragraph. */
export function findQuotedSpans(paragraph: string): Span[] {
  return [...paragraph.matchAll(QUOTATION)].map(({ indices }) => {
    const [start, end] = indices!.findLast(Boolean)!;
    return { start, end };
  });
}

export function isLongEnoughToQuote(words: string): boolean {
  const chinese = words.match(/\p{sc=Han}/gu) ?? [];
  const others = words.match(/(?!\p{sc=Han})[\p{L}\p{N}][^\s\p{sc=Han}]*/gu) ?? [];
  return chinese.length / 2 + others.length >= QUOTATION_WORDS;
}
