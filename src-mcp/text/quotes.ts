import { findBreakBefore } from './passage.ts';

/** Stands for a hyphen at a line end, which may or may not belong to the word. */
const BREAK = '\u00ad';
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}`;
const WORD = String.raw`[[\p{L}\p{N}\p{M}]--[${UNSPACED}]]`;
const HAN_NUMERAL = '[〇零一二两三四五六七八九十百千万亿]';
const NUMERAL = String.raw`[\p{N}${HAN_NUMERAL}]`;
const DASH = String.raw`[\p{Pd}−]`;
const JOINER = String.raw`(?:[\-‐‑–\u00ad](?:[ \t]*\r?\n\s*)?|['’])`;
const IN_A_NUMBER = String.raw`(?:[.,．·:\/]|${DASH}\n?)`;
const isWord = new RegExp(WORD, 'v');
const UNIT = /(?<=\p{L}\p{M}*)[-‐\u00ad][ \t]*\r?\n\s*(?=\p{L})|[\s\u0085]+|``|''|-{2,3}|——|./gsu;

/** One typeset unit in its plain form. Raised and lowered digits and fractions stay: 10² is not 102. */
function toPlainForm(unit: string): string {
  if (unit.length === 1 && unit > ' ' && unit < '\u007f' && unit !== '`') return unit;
  if (/^[\s\u0085]/.test(unit)) return ' ';
  if (unit.includes('\n')) return BREAK;
  if (/^\p{Cf}/u.test(unit)) return '';
  if (/^(``|''|[“”„‟«»「」])/.test(unit)) return '"';
  if (/^[`‘’‚‛ʼ′『』]/.test(unit)) return "'";
  if (/^[\p{Pd}−]/u.test(unit)) return '-';
  return /^[\p{No}\p{Lm}\p{Sk}]/u.test(unit) ? unit : unit.normalize('NFKD');
}

/** The text without its typesetting, and the range that each character of it came from. */
function foldText(text: string): { folded: string; starts: number[]; ends: number[] } {
  const characters: string[] = [];
  const starts: number[] = [];
  const ends: number[] = [];
  let isSpaced = false;
  for (const { 0: unit, index } of text.matchAll(UNIT)) {
    let form = toPlainForm(unit);
    if (form === ' ') isSpaced = true;
    if (form === ' ' || form === '') continue;
    // A long dash is no minus sign, though between two numbers it makes a range as a short one does.
    if (/^(—|---)/.test(unit) && /^\D?(—+|---)\s?\.?\d/.test(text.slice(Math.max(0, index - 1), index + 6))) form = '—';
    // A space counts only where it parts two words or two numbers: "a typical", "1, 200".
    if (isSpaced) {
      const before = characters.slice(-2).join('');
      const partsWords = isWord.test(before.slice(-1)) && isWord.test(form[0]!);
      if (partsWords || /^\d[.,]\d/.test(before + form)) form = ` ${form}`;
    }
    isSpaced = false;
    for (const character of form.split('')) {
      characters.push(character);
      starts.push(index);
      ends.push(index + unit.length);
    }
  }
  return { folded: characters.join(''), starts, ends };
}

/** Matches at a place in the text where a quote must not begin or end. */
const INSIDE_WORD_OR_NUMBER = new RegExp(
  [
    String.raw`(?<=${WORD}\u00ad?)(?=\u00ad?${WORD})`,
    String.raw`(?<=${WORD})(?=${JOINER}${WORD})|(?<=${WORD}${JOINER})(?=${WORD})`,
    String.raw`(?<=${NUMERAL})(?=${NUMERAL}|\s?[%％‰]|${IN_A_NUMBER}\p{N})|(?<=\p{N}${IN_A_NUMBER})(?=\p{N})`,
    String.raw`(?<=${HAN_NUMERAL})(?=[\n点]${HAN_NUMERAL})|(?<=${HAN_NUMERAL}[\n点])(?=${HAN_NUMERAL})`,
    String.raw`(?<=[+＋\-–－]|[−±<>＜＞≤≥≠≈∼]\s?)(?=\p{Sc}?\.?\p{N})`,
    String.raw`(?<=\d)(?=\s?×\s?10|\s(?:[万亿]|thousand|[mb]illion|per ?cent))`,
    String.raw`(?<=\d)(?=[ \u00a0\u2009\u202f]\d{3}\b)|(?<=\b\d{1,3}[ \u00a0\u2009\u202f])(?=\d{3}\b)`,
    String.raw`(?<=(?<!\p{L})\.)(?=\p{N})`,
    String.raw`(?<=(?:[不未无非没负]|没有)\s?)(?=\s?\p{sc=Han})`,
  ].join('|'),
  'vy',
);

function cutsWord(text: string, at: number): boolean {
  INSIDE_WORD_OR_NUMBER.lastIndex = at;
  return INSIDE_WORD_OR_NUMBER.test(text);
}

/** Where `wanted` ends if it starts at `from`. A line-end hyphen on either side is a hyphen or nothing. */
function findMatchEnd(folded: string, from: number, wanted: string): number | undefined {
  let at = from;
  for (let next = 0; next < wanted.length;) {
    const has = folded[at];
    const wants = wanted[next];
    if (has === wants || (has === BREAK && wants === '-') || (has === '-' && wants === BREAK)) {
      at++;
      next++;
    } else if (has === BREAK) at++;
    else if (wants === BREAK) next++;
    else return undefined;
  }
  return at;
}

type Range = { start: number; end: number };

/** For looking up many quotes in one text, each at or after an offset. */
export function createQuoteFinder(text: string): (quote: string, after?: number) => Range | undefined {
  const { folded, starts, ends } = foldText(text);
  return (quote, after = 0) => {
    const wanted = foldText(quote).folded;
    if (!wanted) return undefined;
    for (let from = folded.indexOf(wanted[0]!); from >= 0; from = folded.indexOf(wanted[0]!, from + 1)) {
      const to = findMatchEnd(folded, from, wanted);
      if (to === undefined || starts[from]! < after) continue;
      const start = starts[from]!;
      const end = ends[to - 1]!;
      // One character, such as é or ﬀ, can fold to two.
      const isPartial = starts[to] === starts[to - 1] || (starts[from - 1] === start && folded[from - 1] !== ' ');
      if (!isPartial && !cutsWord(text, start) && !cutsWord(text, end)) return { start, end };
    }
    return undefined;
  };
}

/** Where `quote` stands in `text`, forgiving typesetting and nothing else. */
export function findQuote(text: string, quote: string): Range | undefined {
  return createQuoteFinder(text)(quote);
}

const GRAM = 4;
const MARGIN = 40;
const LONGEST_SHOWN = 600;

/** The stretch of `text` that shares most with `quote`, to show what the source really says. */
export function findNearestPassage(text: string, quote: string): string {
  const wanted = foldText(quote).folded.slice(0, LONGEST_SHOWN);
  const { folded, starts, ends } = foldText(text);
  const grams = new Set(Array.from({ length: wanted.length }, (_, at) => wanted.slice(at, at + GRAM)));
  const shared = (at: number): number => Number(at >= 0 && grams.has(folded.slice(at, at + GRAM)));
  let score = 0;
  let best = 0;
  let last = wanted.length;
  for (let at = 0; at < folded.length; at++) {
    score += shared(at) - shared(at - wanted.length);
    if (score > best) [best, last] = [score, at + GRAM];
  }
  const start = findBreakBefore(text, (starts[last - wanted.length] ?? 0) - MARGIN);
  const end = findBreakBefore(text, (ends[last] ?? text.length) + MARGIN);
  return text.slice(start, end).replace(/\s+/g, ' ').trim();
}
