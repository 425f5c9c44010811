import { replaceLookAlikes } from './look-alikes.ts';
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
/** Characters that are their own plain form, taken many at a time for speed. */
const PLAIN_RUN =
  /(?:[!-&(-,.-_a-~а-ик-я\u4e00-\u6235\u6237-\u9fff]|(?<=[A-Za-z\dа-ик-я]) (?=[A-Za-z\dа-ик-я])){1,200}/;
const TYPESET_UNIT = /(?<=\p{L}\p{M}*)[-‐\u00ad][ \t]*\r?\n\s*(?=\p{L})|[\s\u0085]+|``|''|-{2,3}|——|./su;
const UNIT = new RegExp(`(${PLAIN_RUN.source})|${TYPESET_UNIT.source}`, 'suy');
const BLOCK_LENGTH = 1000;

type Range = { start: number; end: number };

/** The plain form of a range of the text. In a plain run, each character stands for itself. */
type Unit = Range & { form: string; isPlainRun: boolean };

interface FoldedText {
  text: string;
  /** The text without its typesetting. */
  folded: string;
  /** Places from which folding can start again. An offset for every character would take gigabytes. */
  blocks: { inText: number; inFolded: number }[];
}

/** One typeset unit in its plain form. Raised and lowered digits and fractions stay: 10² is not 102. */
function toPlainForm(unit: string): string {
  if (/^[\s\u0085]/.test(unit)) return ' ';
  if (unit.includes('\n')) return BREAK;
  // One radical stands for both forms of this character.
  if (unit === '戶') return '户';
  if (/^\p{Cf}/u.test(unit)) return '';
  if (/^(``|''|[“”„‟«»「」])/.test(unit)) return '"';
  if (/^[`‘’‚‛ʼ′『』]/.test(unit)) return "'";
  if (/^[\p{Pd}−]/u.test(unit)) return '-';
  return /^[\p{No}\p{Lm}\p{Sk}]/u.test(unit) ? unit : replaceLookAlikes(unit).normalize('NFKD');
}

/** The first unit at or after `from` that leaves something. `before` is the last two folded characters. */
function foldNextUnit(text: string, from: number, before: string): Unit | undefined {
  let isSpaced = false;
  UNIT.lastIndex = from;
  for (let match; (match = UNIT.exec(text));) {
    const { 0: unit, 1: plainRun, index } = match;
    let form = plainRun ?? toPlainForm(unit);
    if (form === ' ') isSpaced = true;
    if (form === ' ' || form === '') continue;
    // A long dash is no minus sign, though between two numbers it makes a range as a short one does.
    if (/^(—|---)/.test(unit) && /^\D?(—+|---)\s?\.?\d/.test(text.slice(Math.max(0, index - 1), index + 6))) form = '—';
    // A space counts only where it parts two words or two numbers: "a typical", "1, 200".
    if (isSpaced) {
      const partsWords = isWord.test(before.slice(-1)) && isWord.test(form[0]!);
      if (partsWords || /^\d[.,]\d/.test(before + form[0])) form = ` ${form}`;
    }
    return { form, start: index, end: index + unit.length, isPlainRun: plainRun !== undefined };
  }
  return undefined;
}

function foldText(text: string): FoldedText {
  const blocks: FoldedText['blocks'] = [];
  const foldedBlocks: string[] = [];
  let before = '';
  for (let inText = 0, inFolded = 0; inText < text.length; inFolded += foldedBlocks.at(-1)!.length) {
    blocks.push({ inText, inFolded });
    const forms: string[] = [];
    for (const end = Math.min(text.length, inText + BLOCK_LENGTH); inText < end;) {
      const { form, end: next } = foldNextUnit(text, inText, before) ?? { form: '', end: text.length };
      forms.push(form);
      before = (form.length > 1 ? form : before + form).slice(-2);
      inText = next;
    }
    foldedBlocks.push(forms.join(''));
  }
  return { text, folded: foldedBlocks.join(''), blocks };
}

let lastSource: WeakRef<FoldedText> | undefined;

/** One source is usually asked for many quotes in a row, so the last one is kept while memory allows. */
function foldSource(text: string): FoldedText {
  const known = lastSource?.deref();
  const source = known?.text === text ? known : foldText(text);
  lastSource = new WeakRef(source);
  return source;
}

/** The range of the text that one folded character came from. A space belongs to the character after it. */
function findOrigin({ text, folded, blocks }: FoldedText, offset: number): Range | undefined {
  if (offset < 0 || offset >= folded.length) return undefined;
  let { inText, inFolded } = blocks.findLast((block) => block.inFolded <= offset)!;
  for (;;) {
    const unit = foldNextUnit(text, inText, folded.slice(Math.max(0, inFolded - 2), inFolded))!;
    inText = unit.end;
    inFolded += unit.form.length;
    if (inFolded <= offset) continue;
    if (!unit.isPlainRun) return unit;
    const start = inText - (inFolded - offset) + Number(folded[offset] === ' ');
    return { start, end: start + 1 };
  }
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

/** Finds the places worth comparing: the first characters of `wanted`, with any line-end hyphens between them. */
function createOpeningPattern(wanted: string): RegExp {
  const opening = /^[^-\u00ad]{1,16}|^./s.exec(wanted)![0];
  const escaped = opening.split('').map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return new RegExp(escaped.join(`${BREAK}*`), 'g');
}

/** For looking up many quotes in one text, each at or after an offset. The text is folded at the first of them. */
export function createQuoteFinder(text: string): (quote: string, after?: number) => Range | undefined {
  let source: FoldedText | undefined;
  return (quote, after = 0) => {
    const wanted = foldText(quote).folded;
    if (!wanted) return undefined;
    source ??= foldSource(text);
    const { folded, blocks } = source;
    const opening = createOpeningPattern(wanted);
    opening.lastIndex = blocks.findLast(({ inText }) => inText <= after)?.inFolded ?? 0;
    for (let match; (match = opening.exec(folded));) {
      const from = match.index;
      opening.lastIndex = from + 1;
      const to = findMatchEnd(folded, from, wanted);
      if (to === undefined) continue;
      const { start } = findOrigin(source, from)!;
      if (start < after || cutsWord(text, start)) continue;
      const last = findOrigin(source, to - 1)!;
      // One character, such as é or ﬀ, can fold to two.
      const isPartial =
        findOrigin(source, to)?.start === last.start ||
        (findOrigin(source, from - 1)?.start === start && folded[from - 1] !== ' ');
      if (!isPartial && !cutsWord(text, last.end)) return { start, end: last.end };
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

/** Sixteen bits of the gram at `at`. They rule out most places without making a string. */
function hashGram(text: string, at: number): number {
  let hash = 0;
  for (let next = at; next < at + GRAM && next < text.length; next++) hash = hash * 31 + text.charCodeAt(next);
  return hash & 0xffff;
}

/** The stretch of `text` that shares most with `quote`, to show what the source really says. */
export function findNearestPassage(text: string, quote: string): string {
  const wanted = foldText(quote).folded.slice(0, LONGEST_SHOWN);
  const source = foldSource(text);
  const { folded } = source;
  const grams = new Set(Array.from({ length: wanted.length }, (_, at) => wanted.slice(at, at + GRAM)));
  const hashes = new Uint8Array(2 ** 16);
  for (const gram of grams) hashes[hashGram(gram, 0)] = 1;
  // For each of the latest places, as many as the quote is long, whether its gram is in the quote.
  const recent = new Uint8Array(wanted.length || 1);
  let score = 0;
  let best = 0;
  let last = wanted.length;
  for (let at = 0; at < folded.length; at++) {
    const shared = hashes[hashGram(folded, at)] && grams.has(folded.slice(at, at + GRAM)) ? 1 : 0;
    score += shared - recent[at % recent.length]!;
    recent[at % recent.length] = shared;
    if (score <= best) continue;
    best = score;
    last = at + GRAM;
  }
  const start = findBreakBefore(text, (findOrigin(source, last - wanted.length)?.start ?? 0) - MARGIN);
  const end = findBreakBefore(text, (findOrigin(source, last)?.end ?? text.length) + MARGIN);
  return text.slice(start, end).replace(/\s+/g, ' ').trim();
}
