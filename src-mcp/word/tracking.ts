// From a Word file and the text that it should have, to the tracked changes that give it that text.
import type { Span } from '../text/manuscript.ts';
import {
  isEquation,
  isNoteMark,
  isParagraphMark,
  listPiecesIn,
  readWordDocument,
  type WordDocument,
} from './document.ts';
import { createLookFinder } from './new-text.ts';
import { isDivisible, placeChange, quoteAround, UnsafeEdit, type PlacedChange } from './placement.ts';
import { createSigner, writeRevisions } from './revision-xml.ts';
import {
  applyChanges,
  compareWords,
  findChangedPassages,
  HEADING_MARK,
  pairParagraphs,
  PARAGRAPH_END,
  type TextChange,
} from './text-changes.ts';

/** Comparing across paragraphs finds chance likenesses, such as a full stop, so it must save more than this to win. */
const CHANCE_LIKENESS = 12;

/** A stretch of the wanted text whose changes are signed with another name. */
export interface SignedSpan extends Span {
  author: string;
}

/** The first way that is safe. Throws the first way's obstacle if none is. */
function takeFirstSafe<Way, Result>(ways: Way[], attempt: (way: Way) => Result): Result {
  const obstacles: UnsafeEdit[] = [];
  for (const way of ways) {
    try {
      return attempt(way);
    } catch (error) {
      if (!(error instanceof UnsafeEdit)) throw error;
      obstacles.push(error);
    }
  }
  throw obstacles[0];
}

/** The texts in a passage that can only be kept or deleted whole. */
function listUnits(document: WordDocument, { start, end }: TextChange): string[] {
  const pieces = listPiecesIn(document, start, end).filter((piece) => !isParagraphMark(piece));
  const whole = pieces.filter(
    (one) => one.field ?? (isEquation(one) || isNoteMark(one) || (one.level && !isDivisible(one))),
  );
  const units = Map.groupBy(whole, (piece) => piece.field ?? piece).values();
  return [...units].map((unit) => unit.map(({ text }) => text).join(''));
}

/** Word by word, with neighbours that only a typed space keeps apart as one change. */
function compare(document: WordDocument, passage: TextChange): TextChange[] {
  const changes: TextChange[] = [];
  for (const change of compareWords(document.text, passage, listUnits(document, passage))) {
    const last = changes.at(-1);
    const gap =
      last && document.text.slice(last.end, change.start) === ' ' && listPiecesIn(document, last.end, change.start)[0];
    if (gap && isDivisible(gap) && !gap.field)
      Object.assign(last, { end: change.end, text: `${last.text} ${change.text}` });
    else changes.push(change);
  }
  return changes;
}

/** Whole paragraphs can take the mark before them in place of their own, as they must at the end of a text. */
function listEquivalents(text: string, change: TextChange, earliest: number): TextChange[] {
  const start = change.start - PARAGRAPH_END.length;
  const moved = change.start === change.end ? change.text : change.text ? '' : text.slice(change.start, change.end);
  if (start < earliest || !text.startsWith(PARAGRAPH_END, start) || !moved.endsWith(PARAGRAPH_END)) return [change];
  const shifted = change.text && PARAGRAPH_END + change.text.slice(0, -PARAGRAPH_END.length);
  return [change, { start, end: change.end - PARAGRAPH_END.length, text: shifted }];
}

function measure(changes: TextChange[]): number {
  return changes.reduce((sum, { start, end, text }) => sum + end - start + text.length, 0);
}

/** A field that is deleted here and typed there would look moved, but be dead. */
function refuseMovedFields(changes: PlacedChange[]): void {
  const fields = changes.flatMap(({ deletedFields }) => deletedFields).filter((text) => !/^\d*$/.test(text));
  const moved = fields.find((field) => changes.some(({ text }) => text.includes(field)));
  if (moved) throw new UnsafeEdit('field', moved);
}

function placePassage(document: WordDocument, passage: TextChange, earliest: number): PlacedChange[] {
  const paired = pairParagraphs(document.text, passage).flatMap((pair) => compare(document, pair));
  const across = compare(document, passage);
  const ways = measure(across) + CHANCE_LIKENESS < measure(paired) ? [across, paired] : [paired, across];
  return takeFirstSafe(ways, (changes) => {
    const placed: PlacedChange[] = [];
    for (const change of changes) {
      const equivalents = listEquivalents(document.text, change, placed.at(-1)?.end ?? earliest);
      placed.push(takeFirstSafe(equivalents, (one) => placeChange(document, one)));
    }
    refuseMovedFields(placed);
    return placed;
  });
}

/** Reads the result back, so that whatever the rules above overlook is refused and not written. */
function requireIntended(document: WordDocument, changes: PlacedChange[], { text }: WordDocument): void {
  const written = changes.map((change) => ({
    ...change,
    text: change.insertion?.lines.map((line) => line.text).join(PARAGRAPH_END) ?? '',
  }));
  const intended = applyChanges(document.text, written);
  if (text === intended) return;
  let start = 0;
  while (text[start] === intended[start]) start++;
  throw new UnsafeEdit('layout', quoteAround({ ...document, text: intended }, { start, end: start, text: '' }));
}

/** The # signs of a new heading are not written, but offsets must be into the text that was asked for. */
function alignWith(document: WordDocument, text: string): WordDocument {
  const readMark = (whole: string, start: number): string =>
    HEADING_MARK.exec(whole.slice(start, start + 8))?.[0] ?? '';
  let shift = 0;
  const pieces = document.pieces.map((piece) => {
    if (!readMark(document.text, piece.start)) shift += readMark(text, piece.start + shift).length;
    return { ...piece, start: piece.start + shift, end: piece.end + shift };
  });
  return { ...document, text, pieces };
}

/** A deletion belongs to a span that it touches, and new text to one that it overlaps. */
function nameAuthors(changes: PlacedChange[], author: string, spans: SignedSpan[]): (PlacedChange & SignedSpan)[] {
  let shift = 0;
  return changes.map((change) => {
    const from = change.start + shift;
    const to = from + change.text.length;
    shift = to - change.end;
    const span = spans.find(({ start, end }) => (change.text ? start < to && from < end : start <= to && from <= end));
    return { ...change, author: span?.author ?? author };
  });
}

/**
 * The document with the text `wanted` once its changes are accepted. A new paragraph that starts with # signs is a
 * heading. Throws `UnsafeEdit`.
 */
export function trackChanges(
  document: WordDocument,
  wanted: string,
  author: string,
  date: string,
  spans: SignedSpan[] = [],
): WordDocument {
  const text = wanted.trimEnd() + document.text.slice(document.text.trimEnd().length);
  const changes: PlacedChange[] = [];
  for (const passage of findChangedPassages(document.text, text))
    changes.push(...placePassage(document, passage, changes.at(-1)?.end ?? 0));
  if (changes.length === 0) return document;
  refuseMovedFields(changes);

  const findLook = createLookFinder(document);
  const signer = createSigner(document.parts, date);
  const signed = nameAuthors(changes, author, spans);
  const parts = { ...document.parts };
  for (const [part, xml] of Object.entries(document.parts)) {
    const deletions = signed
      .flatMap((change) => change.deletions.map((one) => ({ ...one, author: change.author })))
      .filter((one) => one.part === part);
    const insertions = signed.flatMap((change) => {
      const { insertion } = change;
      return insertion?.part === part
        ? { ...insertion, author: change.author, looks: insertion.lines.map((line) => findLook(change, line)) }
        : [];
    });
    if (deletions.length + insertions.length === 0) continue;
    // Some libraries give Word's elements another prefix, beside which ours would be undeclared.
    if (!/\sxmlns:w=/.test(xml)) throw new UnsafeEdit('layout', quoteAround(document, changes[0]!));
    parts[part] = writeRevisions(xml, deletions, insertions, signer);
  }
  const changed = readWordDocument(parts);
  requireIntended(document, changes, changed);
  return alignWith(changed, text);
}
