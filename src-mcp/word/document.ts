// A Word file held whole, for checking its sentences and for changing it.
import { createFieldTracker, type Field } from './fields.ts';
import { readParagraphStyles, type ParagraphStyles } from './paragraph-kinds.ts';
import type { WordPiece } from './pieces.ts';
import { readWordText, STYLES_PART, type WordBlock } from './text.ts';
import { findAncestor, type XmlElement } from './xml.ts';

export interface PlacedWordPiece extends WordPiece {
  part: string;
  start: number;
  end: number;
  /** Absent for what separates cells and rows, and for the label of a note. */
  paragraph?: XmlElement;
  field?: Field;
}

export interface WordDocument {
  parts: Record<string, string>;
  /** With the mark of its last paragraph, which `read` leaves out. */
  text: string;
  /** They cover the text, in order. */
  pieces: PlacedWordPiece[];
  styles: ParagraphStyles;
}

export function readWordDocument(parts: Record<string, string>, onBlock?: (block: WordBlock) => void): WordDocument {
  const fields = createFieldTracker();
  const pieces: PlacedWordPiece[] = [];
  const { text } = readWordText(parts, (block) => {
    onBlock?.(block);
    fields.track(block.element);
    for (const piece of block.pieces.filter((one) => one.text)) {
      const start = pieces.at(-1)?.end ?? 0;
      const paragraph = /^w:t[cr]$/.test(piece.source.name) ? undefined : findAncestor(piece.source, 'w:p');
      const end = start + piece.text.length;
      pieces.push({ ...piece, part: block.part, start, end, paragraph, field: fields.find(piece) });
    }
  });
  return { parts, text, pieces, styles: readParagraphStyles(parts[STYLES_PART]) };
}

/** The index of the piece that holds this offset, or the number of pieces if the text ends there. */
export function findPieceIndex({ pieces }: WordDocument, offset: number): number {
  let low = 0;
  for (let high = pieces.length; low < high;) {
    const middle = (low + high) >> 1;
    if (pieces[middle]!.end <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function listPiecesIn(document: WordDocument, start: number, end: number): PlacedWordPiece[] {
  return start < end
    ? document.pieces.slice(findPieceIndex(document, start), findPieceIndex(document, end - 1) + 1)
    : [];
}

export function isParagraphMark(piece: PlacedWordPiece | undefined): boolean {
  return piece?.source.name === 'w:p';
}

export function isEquation({ source }: PlacedWordPiece): boolean {
  return source.name === 'm:oMath';
}

/** The mark in the text that calls a note, or the label of the note itself. */
export function isNoteMark({ child, source }: PlacedWordPiece): boolean {
  return /^w:(foot|end)note(Reference)?$/.test((child ?? source).name);
}
