// What a query means, and where in a text it is best answered.
import { textFault } from './faults.ts';
import { replaceLookAlikes } from './look-alikes.ts';
import { findBreakBefore } from './passage.ts';

/** Scripts in which spaces do not mark off words. A Korean noun is written together with its particle. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/gu;
/** Accents, and the vowel points of Hebrew and Arabic. SQLite drops accents from Latin letters only. */
const ACCENT = /[[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]&&\p{M}]/gv;
const BROKEN_WORD = /(?<=\p{L})[-\u00ad]\n(?=\p{L})/gu;
const TOKEN = new RegExp(
  String.raw`${UNSPACED.source}|(?:[[\p{L}\p{N}\p{M}]--${UNSPACED.source}]|-\n(?=\p{L}))+`,
  'gv',
);
const MAX_TERMS = 32;
const HIT_LENGTH = 600;

/** Words that must stand together. */
export type Term = string[];

/** The text and the query both pass through this, so that they spell a word alike. */
function toPlainLetters(text: string): string {
  return replaceLookAlikes(text).normalize('NFKD').replace(ACCENT, '').replaceAll('戶', '户').normalize();
}

/**
 * The text as it is indexed. Chinese has no spaces, so each character is a word and a word is a phrase.
 * A word broken over two lines is indexed joined, and again in halves at the end in case the hyphen was its own.
 */
export function toSearchable(text: string): string {
  const halves: string[] = [];
  for (let at = text.indexOf('-\n'); at >= 0; at = text.indexOf('-\n', at + 1)) {
    halves.push(text.slice(findBreakBefore(text, at), at), /^\S*/.exec(text.slice(at + 2, at + 40))![0]);
  }
  const joined = halves.length > 0 ? `${text.replace(BROKEN_WORD, '')}\n${halves.join(' ')}` : text;
  return toPlainLetters(joined).replaceAll('\u00ad', '').replace(UNSPACED, ' $& ');
}

function toPlainWord(word: string): string {
  return (/^\w+$/.test(word) ? word : toPlainLetters(word).replaceAll('-\n', '')).toLowerCase();
}

function splitWords(text: string): string[] {
  return (toPlainLetters(text).match(TOKEN) ?? []).map(toPlainWord);
}

/**
 * `all` is what was asked for: each word and each quoted phrase. `some` is the wider net, in which a run of
 * Chinese becomes its two-character words. Nothing in a query is an operator.
 */
export function parseQuery(query: string): { all: Term[]; some: Term[] } {
  const pieces = [...query.matchAll(/["“”「]([^"“”」]*)["“”」]|[^\s"“”「」，、；]+/g)]
    .map(([piece, phrase]) => ({
      words: splitWords(piece),
      isLoose: phrase === undefined && piece.search(UNSPACED) >= 0,
    }))
    .filter(({ words }) => words.length > 0)
    .slice(0, MAX_TERMS);
  if (pieces.length === 0) throw textFault('query-empty');
  const some = pieces.flatMap(({ words, isLoose }) =>
    isLoose && words.length > 2 ? words.slice(1).map((word, index) => [words[index]!, word]) : [words],
  );
  return { all: pieces.map(({ words }) => words), some: some.slice(0, MAX_TERMS) };
}

export function buildMatchExpression(terms: Term[], operator: 'AND' | 'OR'): string {
  return terms.map((words) => `"${words.join(' ')}"`).join(` ${operator} `);
}

/** The index matches by stem, so a word with the same beginning counts for something. */
function scoreLikeness(word: string | undefined, wanted: string): number {
  if (word === wanted) return 1;
  if (word === undefined || word[0] !== wanted[0]) return 0;
  const stem = Math.max(3, Math.min(word.length, wanted.length) - 3);
  return word.length >= stem && word.startsWith(wanted.slice(0, stem)) ? 0.4 : 0;
}

/** The stretch of `text`, about a paragraph long, that holds most of the terms. */
export function findBestRange(text: string, terms: Term[]): { start: number; end: number } {
  if (text.length <= HIT_LENGTH) return { start: 0, end: text.length };
  const tokens = [...text.matchAll(TOKEN)];
  const words = tokens.map(([word]) => toPlainWord(word));
  const found: { term: number; score: number; start: number; end: number }[] = [];
  words.forEach((_, at) =>
    terms.forEach((wanted, term) => {
      const score = wanted.reduce((sofar, word, next) => sofar && sofar * scoreLikeness(words[at + next], word), 1);
      if (score > 0)
        found.push({ term, score, start: tokens[at]!.index, end: tokens[at + wanted.length]?.index ?? text.length });
    }),
  );
  let best = { score: 0, start: 0, end: 0 };
  for (const [index, first] of found.entries()) {
    const scores = terms.map(() => 0);
    let end = first.end;
    for (let next = index; found[next] && found[next]!.start < first.start + HIT_LENGTH * 0.6; next++) {
      const { term, score } = found[next]!;
      if (score > scores[term]!) [scores[term], end] = [score, Math.max(end, found[next]!.end)];
    }
    const score = scores.reduce((sum, one) => sum + one);
    if (score > best.score) best = { score, start: first.start, end };
  }
  const start = findBreakBefore(text, Math.min(best.start, (best.start + best.end - HIT_LENGTH) >> 1));
  return {
    start,
    end: Math.max(
      findBreakBefore(text, start + HIT_LENGTH),
      findBreakBefore(text, Math.min(best.end, start + 2 * HIT_LENGTH)),
    ),
  };
}
