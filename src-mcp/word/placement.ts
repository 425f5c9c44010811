// Where in a Word file's XML a change of its text goes, or why it cannot be made safely.
import {
  findPieceIndex,
  isEquation,
  isNoteMark,
  isParagraphMark,
  listPiecesIn,
  type PlacedWordPiece,
  type WordDocument,
} from './document.ts';
import { isDeletable, type Field } from './fields.ts';
import { HEADING_MARK, listWords, PARAGRAPH_END, type TextChange } from './text-changes.ts';
import { findAncestor, listDescendants, type XmlElement } from './xml.ts';

export type Obstacle = 'field' | 'equation' | 'note' | 'table' | 'markup' | 'layout';

export class UnsafeEdit extends Error {
  readonly obstacle: Obstacle;
  /** The text at which it was found. */
  readonly words: string;

  constructor(obstacle: Obstacle, words: string) {
    super(`${obstacle}: ${words}`);
    this.obstacle = obstacle;
    this.words = words;
  }
}

/** A child of a run, or a paragraph's mark. Of a `w:t`, perhaps only a range. */
export interface Deletion {
  part: string;
  element: XmlElement;
  range?: [from: number, to: number];
}

/** One paragraph's share of the inserted text. */
export interface Line {
  text: string;
  /** It is a paragraph of its own, with none of the old text. */
  isWhole: boolean;
  headingLevel?: number;
}

export interface Insertion {
  part: string;
  paragraph: XmlElement;
  element: XmlElement;
  /** Beside the element, at either end of a paragraph, or at an offset in a `w:t`. */
  where: 'before' | 'after' | 'start' | 'end' | number;
  lines: Line[];
}

export interface PlacedChange extends TextChange {
  deletions: Deletion[];
  insertion?: Insertion;
  /** The text of each field that it deletes. */
  deletedFields: string[];
}

/** These hold runs without changing what they are, and can be cut in two. */
export const DIVISIBLE = /^w:(r|ins|moveTo)$/;
/** The end of a section, a picture, or an object such as a MathType equation. */
const UNSHOWN = /^w:(sectPr|drawing|pict|object)$/;
const CONTEXT_LENGTH = 30;
const KEYED_CITATION = /\[-?@[^\]]*\]|\\[a-z]*cite[a-z]*[[{][^}]*\}?/i;
const NOT_IN_XML = /(?![\t\n])\p{Cc}|[\ufffe\uffff]/u;

export function quoteAround({ text }: WordDocument, { start, end }: TextChange): string {
  return text.slice(Math.max(0, start - CONTEXT_LENGTH), end + CONTEXT_LENGTH);
}

function readFieldText({ pieces }: WordDocument, field: Field): string {
  return pieces.flatMap((piece) => (piece.field === field ? piece.text : [])).join('');
}

/** Each character of its text is one character of its `w:t`. */
export function isDivisible({ child, text }: PlacedWordPiece): boolean {
  return child?.name === 'w:t' && child.text.length === text.length;
}

/** A text box has a second copy, and a phonetic guide belongs to its word. */
function isOutOfReach({ source }: PlacedWordPiece): boolean {
  return ['w:txbxContent', 'w:ruby', 'mc:AlternateContent'].some((name) => findAncestor(source, name));
}

function isInside(element: XmlElement | undefined, container: XmlElement): boolean {
  return element !== undefined && (element === container || isInside(element.parent, container));
}

/** Deleting a field with the words around it is safe. Putting other words in its place would only look like an update. */
function placeFieldDeletion(document: WordDocument, change: TextChange, field: Field, part: string): Deletion[] {
  const deleted = listPiecesIn(document, change.start, change.end);
  const own = document.pieces.filter((piece) => piece.field === field);
  const text = readFieldText(document, field);
  const inserted = new Set(listWords(change.text));
  const isRetyped = listWords(text).some((word) => inserted.has(word) && !/^\p{Ll}+$/u.test(word));
  const isReplaced = inserted.size > 0 && deleted.every((piece) => piece.field);
  const isWhole = change.start <= own[0]!.start && own.at(-1)!.end <= change.end;
  if (!isWhole || isRetyped || isReplaced || !isDeletable(field)) throw new UnsafeEdit('field', text);
  return field.elements.map((element) => ({ part, element }));
}

/** A paragraph can be joined only to one beside it, and not if it holds what the text does not show. */
function mayDeleteMark(document: WordDocument, change: TextChange, mark: PlacedWordPiece): boolean {
  const index = findPieceIndex(document, mark.start);
  const next = document.pieces[index + 1];
  const previous = document.pieces[findPieceIndex(document, change.start) - 1];
  const isWhole =
    previous?.paragraph !== mark.source &&
    document.pieces[findPieceIndex(document, change.start)]!.start === change.start;
  const follower = next && (next.paragraph ?? next.source);
  const isBesideNext =
    follower?.parent === mark.source.parent ||
    (isWhole && findAncestor(follower, 'w:tbl')?.parent === mark.source.parent);
  const joined = isParagraphMark(next) && !isWhole ? [mark.source, next!.source] : [mark.source];
  return isBesideNext && !joined.flatMap(listDescendants).some(({ name }) => UNSHOWN.test(name));
}

function placeDeletion(document: WordDocument, change: TextChange, piece: PlacedWordPiece): Deletion {
  const { part, child, source, text } = piece;
  const from = Math.max(0, change.start - piece.start);
  const to = Math.min(text.length, change.end - piece.start);
  if (isEquation(piece)) throw new UnsafeEdit('equation', text);
  if (isNoteMark(piece)) throw new UnsafeEdit('note', text);
  if (!piece.paragraph) throw new UnsafeEdit('table', quoteAround(document, change));
  if (isDivisible(piece) && !isOutOfReach(piece)) return { part, element: child!, range: [from, to] };
  const isSafe = isParagraphMark(piece) ? mayDeleteMark(document, change, piece) : child !== undefined;
  if (!isSafe || isOutOfReach(piece) || to - from < text.length)
    throw new UnsafeEdit('layout', quoteAround(document, change));
  return { part, element: child ?? source };
}

/** Steps out of a link or a content control that ends here, unless `staysIn` is in it too. */
function findOuterEdge(element: XmlElement, staysIn: PlacedWordPiece | undefined): XmlElement {
  let edge = element;
  for (let outer = element.parent; outer && outer.name !== 'w:p'; outer = outer.parent) {
    if (!DIVISIBLE.test(outer.name) && !isInside(staysIn?.source, outer)) edge = outer;
  }
  return edge;
}

type Anchor = Pick<Insertion, 'element' | 'where'>;

function findAnchor(
  document: WordDocument,
  change: TextChange,
  left?: PlacedWordPiece,
  right?: PlacedWordPiece,
): Anchor {
  const isInline = (piece: PlacedWordPiece): boolean => !!piece.paragraph && !isParagraphMark(piece);
  const breaks = change.text.includes(PARAGRAPH_END);
  if (left?.field && left.field === right?.field) throw new UnsafeEdit('field', readFieldText(document, left.field));
  if (left && left === right) {
    if (isDivisible(left)) return { element: left.child!, where: change.end - left.start };
    if (isEquation(left)) throw new UnsafeEdit('equation', left.text);
  } else if (breaks && isParagraphMark(right) && !right!.field) return { element: right!.source, where: 'end' };
  else if (left && isInline(left)) {
    const replaced = change.start < change.end && !breaks ? listPiecesIn(document, change.start, change.end)[0] : right;
    return {
      element: findOuterEdge(left.field?.elements.at(-1) ?? left.child ?? left.source, replaced),
      where: 'after',
    };
  } else if (right && isInline(right)) {
    const isAtStart = breaks && !left?.field && !(left && isNoteMark(left));
    if (isAtStart) return { element: right.paragraph!, where: 'start' };
    return { element: findOuterEdge(right.field?.elements[0] ?? right.child ?? right.source, left), where: 'before' };
  } else if (right) {
    const empty = right.paragraph ?? right.source.children.findLast(({ name }) => name === 'w:p');
    if (empty && !isNoteMark(right)) return { element: empty, where: 'end' };
  }
  const isInTable = findAncestor((right ?? left)?.source, 'w:tr');
  throw new UnsafeEdit(isInTable ? 'table' : 'layout', quoteAround(document, change));
}

function readLines(document: WordDocument, change: TextChange, { where }: Anchor): Line[] {
  const texts = change.text.split(PARAGRAPH_END);
  const beginsLine = change.start === 0 || document.text[change.start - 1] === '\n';
  return texts.map((text, at) => {
    const isFirst = at === 0;
    const startsAlone =
      !isFirst || (beginsLine && change.start === change.end && (where === 'start' || where === 'end'));
    const isWhole = texts.length > 1 && startsAlone && (at < texts.length - 1 || where === 'end');
    const mark = !isFirst || beginsLine ? HEADING_MARK.exec(text)?.[0] : undefined;
    if (mark && !isWhole) throw new UnsafeEdit('markup', text);
    return { text: text.slice(mark?.length), isWhole, headingLevel: mark?.trim().length };
  });
}

function placeInsertion(document: WordDocument, change: TextChange): Insertion {
  const { text, end } = change;
  const markup = KEYED_CITATION.exec(text) ?? NOT_IN_XML.exec(text);
  if (markup) throw new UnsafeEdit('markup', markup[0].length > 1 ? markup[0] : JSON.stringify(text));
  const note = /\[\^e?\d+\]/.exec(text);
  if (note) throw new UnsafeEdit('note', note[0]);
  const left = end > 0 ? document.pieces[findPieceIndex(document, end - 1)] : undefined;
  const right = document.pieces[findPieceIndex(document, end)];
  const anchor = findAnchor(document, change, left, right);
  const paragraph = findAncestor(anchor.element, 'w:p')!;
  if (text.includes('\n') && findAncestor(paragraph, 'w:tc'))
    throw new UnsafeEdit('table', quoteAround(document, change));
  const isInLink = anchor.element !== paragraph && findOuterEdge(anchor.element, undefined) !== anchor.element;
  const isOutOfText = ['w:txbxContent', 'w:ruby'].some((name) => findAncestor(anchor.element, name));
  if (isOutOfText || (isInLink && text.includes(PARAGRAPH_END)))
    throw new UnsafeEdit('layout', quoteAround(document, change));
  const { part } = left && isInside(left.source, paragraph) ? left : right!;
  return { ...anchor, part, paragraph, lines: readLines(document, change, anchor) };
}

/** Throws `UnsafeEdit`. */
export function placeChange(document: WordDocument, change: TextChange): PlacedChange {
  const deleted = listPiecesIn(document, change.start, change.end);
  const fields = new Map(deleted.flatMap(({ field, part }) => (field ? [[field, part] as const] : [])));
  const deletions = [
    ...deleted.filter(({ field }) => !field).map((piece) => placeDeletion(document, change, piece)),
    ...[...fields].flatMap(([field, part]) => placeFieldDeletion(document, change, field, part)),
  ];
  return {
    ...change,
    deletions,
    insertion: change.text ? placeInsertion(document, change) : undefined,
    deletedFields: [...fields.keys()].map((field) => readFieldText(document, field)),
  };
}
