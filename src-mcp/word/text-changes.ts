// The difference between two texts, in whole words, as a person would mark it.
import { diffArrays, type ChangeObject } from 'diff';
import type { Span } from '../text/manuscript.ts';

/** Replaces a span of the earlier text. */
export interface TextChange extends Span {
  text: string;
}

type Difference = Omit<ChangeObject<string[]>, 'count'>;

const CELL_END = ' | ';
export const PARAGRAPH_END = '\n\n';
/** How a new paragraph says that it is a heading. */
export const HEADING_MARK = /^#{1,6}(?: |$)/;
/** Beyond this many changed words, a passage is replaced whole. */
const MOST_EDITS = 4000;
/** Scripts without spaces go by the character. */
const LETTER = String.raw`(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}\p{Nd}]`;
const WORD = String.raw`(?:${LETTER}|(?<=\d)[.,](?=\d))+`;

function splitIntoParagraphs(text: string): string[] {
  return text.match(/[^\n]*\n\n?|[^\n]+/g) ?? [];
}

export function listWords(text: string): string[] {
  return text.match(new RegExp(String.raw`${WORD}|\p{L}|\p{N}`, 'gu')) ?? [];
}

/** Each of `units` is kept in one token wherever it stands. */
function splitIntoTokens(text: string, units: string[]): string[] {
  const whole = [...new Set([...units, CELL_END, PARAGRAPH_END])].sort((one, other) => other.length - one.length);
  const escaped = whole.map(
    (unit) => unit.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&') + (/\d$/.test(unit) ? '(?!\\d)' : ''),
  );
  return text.match(new RegExp(`${escaped.join('|')}|${WORD}|[^]`, 'gu')) ?? [];
}

function collectChanges(differences: Difference[], offset: number): TextChange[] {
  const changes: TextChange[] = [];
  for (const { value, added, removed } of differences) {
    const text = value.join('');
    if ((added || removed) && changes.at(-1)?.end !== offset) changes.push({ start: offset, end: offset, text: '' });
    if (added) changes.at(-1)!.text += text;
    else offset += text.length;
    if (removed) changes.at(-1)!.end = offset;
  }
  return changes;
}

/** The runs of whole paragraphs that differ. */
export function findChangedPassages(before: string, after: string): TextChange[] {
  return collectChanges(diffArrays(splitIntoParagraphs(before), splitIntoParagraphs(after)), 0);
}

function compareTokens(old: string[], fresh: string[]): Difference[] {
  return (
    diffArrays(old, fresh, { maxEditLength: MOST_EDITS }) ?? [
      { value: old, removed: true, added: false },
      { value: fresh, removed: false, added: true },
    ]
  );
}

/** Matches the units first, and then what lies between them. */
function compareAroundUnits(old: string[], fresh: string[], isUnit: (token: string) => boolean): Difference[] {
  const listPlaces = (tokens: string[]): number[] => tokens.flatMap((token, at) => (isUnit(token) ? at : []));
  const oldPlaces = listPlaces(old);
  const freshPlaces = listPlaces(fresh);
  const differences: Difference[] = [];
  let oldFrom = 0;
  let freshFrom = 0;
  for (const { value, added, removed } of diffArrays(old.filter(isUnit), fresh.filter(isUnit))) {
    for (const unit of value) {
      const oldAt = added ? undefined : oldPlaces.shift();
      const freshAt = removed ? undefined : freshPlaces.shift();
      if (oldAt === undefined || freshAt === undefined) continue;
      differences.push(...compareTokens(old.slice(oldFrom, oldAt), fresh.slice(freshFrom, freshAt)));
      differences.push({ value: [unit], added: false, removed: false });
      oldFrom = oldAt + 1;
      freshFrom = freshAt + 1;
    }
  }
  return [...differences, ...compareTokens(old.slice(oldFrom), fresh.slice(freshFrom))];
}

/** `units` are texts that cannot be changed in part. They stay in place even where moving them would change less. */
export function compareWords(before: string, passage: TextChange, units: string[]): TextChange[] {
  const old = splitIntoTokens(before.slice(passage.start, passage.end), units);
  const fresh = splitIntoTokens(passage.text, units);
  const isUnit = (token: string): boolean => token === CELL_END || units.includes(token);
  const shortest = compareTokens(old, fresh);
  const listUnits = (side: 'added' | 'removed'): Set<string> =>
    new Set(shortest.flatMap((difference) => (difference[side] ? difference.value.filter(isUnit) : [])));
  const movesUnit = !listUnits('added').isDisjointFrom(listUnits('removed'));
  return collectChanges(movesUnit ? compareAroundUnits(old, fresh, isUnit) : shortest, passage.start);
}

function isRewording(one: string, other: string): boolean {
  const first = new Set(listWords(one));
  const second = new Set(listWords(other));
  return !HEADING_MARK.test(other) && 4 * first.intersection(second).size > first.size + second.size;
}

/** Cuts a passage into paragraphs that are rewritten one for one, and whole paragraphs that come or go. */
export function pairParagraphs(before: string, passage: TextChange): TextChange[] {
  const old = splitIntoParagraphs(before.slice(passage.start, passage.end));
  const fresh = splitIntoParagraphs(passage.text);
  const pairs: TextChange[] = [];
  let start = passage.start;
  function pair(removed = '', text = ''): void {
    const last = pairs.at(-1);
    const end = start + removed.length;
    if (last && !removed && last.start === last.end) last.text += text;
    else if (last && !text && !last.text) last.end = end;
    else pairs.push({ start, end, text });
    start = end;
  }
  let removed: string[] = [];
  let added: string[] = [];
  function pairInOrder(): void {
    for (const text of added) pair(HEADING_MARK.test(text) ? '' : removed.shift(), text);
    for (const text of removed) pair(text);
    removed = [];
    added = [];
  }
  for (const difference of diffArrays([...old], [...fresh], { comparator: isRewording })) {
    if (difference.removed) removed.push(...old.splice(0, difference.count));
    else if (difference.added) added.push(...fresh.splice(0, difference.count));
    else {
      pairInOrder();
      for (const text of fresh.splice(0, difference.count)) pair(old.shift(), text);
    }
  }
  pairInOrder();
  return pairs;
}

/** `changes` are in order and apart. */
export function applyChanges(before: string, changes: TextChange[]): string {
  const parts = changes.map(({ start, text }, at) => before.slice(changes[at - 1]?.end ?? 0, start) + text);
  return parts.join('') + before.slice(changes.at(-1)?.end ?? 0);
}
