// From the blocks that any format's reader gives to sentences, with their citations, quotations and numbers.
import type { Citation, Sentence, Span } from './manuscript.ts';
import { findMentions } from './mentions.ts';
import { findDataNumbers, MASK, maskMaths } from './numbers.ts';
import { findQuotedSpans, isLongEnoughToQuote } from './quotations.ts';
import { cutSentences } from './sentences.ts';

/** A footnote's name, or its offset if it is written where it is called. */
export type NoteLabel = string | number;

/** A stretch of a block as a reader sees it, and where it is in the file. */
export interface TextRun extends Span {
  /** A `literal` is code, an address or a cross-reference. A `display` is an equation or code set apart. */
  role: 'words' | 'maths' | 'literal' | 'display' | 'citation' | 'note';
  text: string;
  citations?: Citation[];
  /** The citation is part of the sentence's grammar, as in "@lin shows". */
  isNarrative?: boolean;
  label?: NoteLabel;
}

export interface Block {
  kind: 'paragraph' | 'quotation' | 'heading' | 'caption' | 'header' | 'row';
  runs: TextRun[];
  /** Blocks with one number belong together, as a table's caption and rows do. */
  group: number;
  /** The footnote that this block is part of. */
  note?: NoteLabel;
}

/** A sentence before the pieces of its document are joined. */
export interface LooseSentence extends Omit<Sentence, 'line'> {
  note?: NoteLabel;
  calls?: NoteLabel[];
  /** It has citations, and no words but such as "see". */
  isOnlyCitation?: true;
}

export const DISPLAY = '[…]';
const KINDS = {
  paragraph: 'sentence',
  quotation: 'sentence',
  heading: 'heading',
  caption: 'caption',
  header: 'row',
  row: 'row',
} as const;
const TYPED_SOURCE = /^[(（][^()（）]*(?:\d{4}|\bpp?\. ?\d|\d ?页)[^()（）]{0,20}(?<!\.)[)）][.。]?\s*(?:$|\p{Lu})/u;
const CITING_WORDS = /\b(?:see|also|cf|e\.g|and|for example|sources?|from|in|pp?)\b|参见|参阅|详见|见|来源/gi;

/** A run at its place in the block's text. */
interface PlacedRun {
  run: TextRun;
  at: number;
  text: string;
}

/** Joins the runs with single spaces. Spaces are given their own runs, so that the others keep exact offsets. */
function placeRuns(runs: TextRun[]): PlacedRun[] {
  const placed: PlacedRun[] = [];
  let at = 0;
  let last = ' ';
  function place(run: TextRun, text: string): void {
    // A line break between Chinese characters is no space.
    const gap = placed.at(-1);
    if (gap?.text === ' ' && gap.run.text.includes('\n') && /^[\p{sc=Han}，。；、]{2}/u.test(last + text))
      at -= placed.pop()!.text.length;
    placed.push({ run, at, text });
    at += text.length;
    if (text.trim()) last = text.at(-1)!;
  }
  function placeSpace(run: TextRun): void {
    if (at > 0 && placed.findLast(({ text }) => text)?.text !== ' ') place({ ...run, role: 'words' }, ' ');
  }
  for (const run of runs) {
    if (run.role === 'words') {
      const isExact = run.text.length === run.end - run.start;
      for (const { 0: text, index } of run.text.matchAll(/[ \t\n\u00a0]+|[^ \t\n\u00a0]+(?: [^ \t\n\u00a0]+)*/g)) {
        const start = isExact ? run.start + index : run.start;
        const part: TextRun = { role: 'words', text, start, end: isExact ? start + text.length : run.end };
        if (/^[ \t\n\u00a0]/.test(text)) placeSpace(part);
        else place(part, text);
      }
    } else {
      if (run.role === 'display') placeSpace(run);
      place(run, run.text.replace(/\s+/g, ' ').trim());
      if (run.role === 'display') placeSpace(run);
    }
  }
  return placed;
}

function sliceRuns(placed: PlacedRun[], { start, end }: Span): PlacedRun[] {
  return placed
    .filter(({ at, text }) => (text ? at < end && at + text.length > start : at > start && at <= end))
    .map(({ run, at, text }) => {
      const from = Math.max(0, start - at);
      const part = text.slice(from, end - at);
      const isExact = run.role === 'words' && text.length === run.end - run.start;
      const span = isExact && { start: run.start + from, end: run.start + from + part.length };
      return { run: { ...run, ...span }, at: at + from, text: part };
    });
}

/** The text for cutting into sentences: non-words are masked, and a citation after a full stop is blanked so that it joins that sentence. */
function maskForCutting(placed: PlacedRun[], text: string): string {
  const parts: string[] = [];
  let isAfterStop = false;
  for (const { run, at, text: own } of placed) {
    const next = text.slice(at + own.length, at + own.length + 2).trim();
    const isFollowedByWords = /^[\p{Ll},'’]/u.test(next) || (!!run.isNarrative && next !== '');
    const isTrailing = run.role === 'citation' && isAfterStop && (text[at - 1] !== ' ' || !isFollowedByWords);
    const opensChinese = !!run.isNarrative && /^\p{sc=Han}/u.test(next);
    if (run.role === 'words') parts.push(own);
    else if (isTrailing && !opensChinese) parts.push(' '.repeat(own.length));
    else if (run.role === 'display' && /^[\p{Lu}[]/u.test(next)) parts.push(`${MASK.repeat(own.length - 1)}。`);
    else if (run.role === 'maths' && /[^.]\.$/.test(own)) parts.push(`${MASK.repeat(own.length - 1)}.`);
    else parts.push(MASK.repeat(own.length));
    if (parts.at(-1)!.trim())
      isAfterStop =
        /[.!?。！？]["'”’」』)）]*$/.test(parts.at(-1)!.slice(-4)) || (isAfterStop && /^["'”’)]+$/.test(own));
  }
  return parts.join('');
}

function joinRuns(placed: PlacedRun[], show: (one: PlacedRun) => string): string {
  return placed.map(show).join('').replace(/ {2,}/g, ' ').trim();
}

function readQuotation(placed: PlacedRun[]): string[] {
  const words = joinRuns(placed, ({ run, text }) => (run.role === 'citation' ? '\0' : text));
  const quotation = words.replace(/ ?\0/g, '').trim();
  const prose = joinRuns(placed, ({ run, text }) => (run.role === 'words' ? text : ' '));
  return isLongEnoughToQuote(prose) ? [quotation] : [];
}

/** Displays at either end of a sentence are not part of it. */
function trimRuns(placed: PlacedRun[]): PlacedRun[] {
  const isShown = ({ run, text }: PlacedRun): boolean => run.role !== 'display' && text.trim() !== '';
  const kept = placed.slice(Math.max(0, placed.findIndex(isShown)), placed.findLastIndex(isShown) + 1);
  const last = kept.at(-1);
  return last ? sliceRuns(kept, { start: kept[0]!.at, end: last.at + last.text.trimEnd().length }) : [];
}

function readSentence(block: Block, runs: PlacedRun[], quotations: string[]): LooseSentence[] {
  const placed = trimRuns(runs);
  const text = joinRuns(placed, (one) => one.text);
  if (!/[\p{L}\p{N}]/u.test(text)) return [];
  const words = joinRuns(placed, (one) => (one.run.role === 'words' ? one.text : one.text && MASK));
  const numeric = joinRuns(placed, ({ run, text }) => {
    if (run.role === 'maths') return maskMaths(text);
    return run.role === 'words' ? text : text && (run.role === 'citation' ? ` ${MASK} ` : MASK);
  });
  const citations = placed.flatMap(({ run }) => run.citations ?? []);
  const calls = runs.flatMap(({ run }) => run.label ?? []);
  const mentions = findMentions(words);
  const rest = mentions.length > 0 ? words.replace(/^[(（][^()（）]*[)）]/, '') : words;
  const isOnlyCitation = citations.length + mentions.length > 0 && !/\p{L}/u.test(rest.replace(CITING_WORDS, ''));
  return [
    {
      kind: KINDS[block.kind],
      start: placed[0]!.run.start,
      end: placed.at(-1)!.run.end,
      text,
      block: block.group,
      citations,
      mentions,
      quotations,
      numbers: block.kind === 'heading' || block.kind === 'header' ? [] : findDataNumbers(numeric),
      ...(block.kind === 'quotation' && { isBlockQuotation: true }),
      ...(block.note !== undefined && { note: block.note }),
      ...(calls.length > 0 && { calls }),
      ...(isOnlyCitation && { isOnlyCitation: true }),
    },
  ];
}

/** The words of a block quotation, without the source that is named after them. */
function findBlockQuotation(text: string): Span {
  const source =
    /\s?[(（][^()（）]*\d{4}[^()（）]*[)）][.。]?\s*$|(?<=[.!?。！？]) ?(?:—|–|--)[^.。]{0,80}\.?\s*$/.exec(text);
  return { start: 0, end: source?.index ?? text.length };
}

export function readSentences(block: Block): LooseSentence[] {
  const placed = placeRuns(block.runs);
  const text = placed.map((one) => one.text).join('');
  const masked = maskForCutting(placed, text);
  // A block that has its own quotation marks is quoting only what is inside them.
  const isBare = block.kind === 'quotation' && !/^["“「]/.test(text);
  const quoted = (isBare ? [findBlockQuotation(masked)] : findQuotedSpans(masked)).flatMap((span) =>
    readQuotation(sliceRuns(placed, span)).map((words) => ({ ...span, words })),
  );
  const cuts = (block.kind === 'paragraph' ? cutSentences(masked).slice(1) : [])
    .map(({ start }) => start)
    .filter((cut) => !quoted.some(({ start, end }) => start < cut && cut <= end))
    // "(Lin, 2020)" after a full stop belongs to the sentence before it.
    .filter((cut) => !TYPED_SOURCE.test(text.slice(cut, cut + 200)));
  return [0, ...cuts].flatMap((start, index) => {
    const end = cuts[index] ?? text.length;
    const quotations = quoted.filter((one) => start <= one.start && one.start < end).map(({ words }) => words);
    return readSentence(block, sliceRuns(placed, { start, end }), quotations);
  });
}
