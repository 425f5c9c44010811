// A Word file as the blocks that its sentences are read from.
import { DISPLAY, type Block, type TextRun } from '../text/blocks.ts';
import { createCitation } from '../text/locators.ts';
import { isEquation, isNoteMark, isParagraphMark, type PlacedWordPiece, type WordDocument } from './document.ts';
import type { Field } from './fields.ts';
import { writeNoteMark } from './runs.ts';
import { findAncestor, type XmlElement } from './xml.ts';

/** The works that a field cites. None if it is another kind of field. */
export type CitationReader = (field: Field) => { key: string; locator?: string }[];

const GENERATED_LIST = /^\s*(TOC|INDEX|BIBLIOGRAPHY)\b|ZOTERO_BIBL|CSL_BIBLIOGRAPHY|EN\.REFLIST|MENDELEY_BIBLIOGRAPHY/;
const CROSS_REFERENCE = /^\s*(REF|PAGEREF|NOTEREF|SEQ|STYLEREF)\b/;
const TYPED_CAPTION = /^(?:(?:Table|Figure|Fig\.) ?[A-Z]?\d+(?:\.\d+)?[.:]\s|[表图] ?\d[\d.-]*[\s：:])/;

function readRuns(pieces: PlacedWordPiece[], readCitations: CitationReader): TextRun[] {
  return [...Map.groupBy(pieces, (piece) => piece.field ?? piece).values()].map((group): TextRun => {
    const first = group[0]!;
    const run = { start: first.start, end: group.at(-1)!.end, text: group.map(({ text }) => text).join('') };
    const cited = first.field ? readCitations(first.field) : [];
    if (cited.length > 0) {
      const citations = cited.map(({ key, locator }) => createCitation(key, run, locator));
      return { ...run, role: 'citation', citations, isNarrative: /^\p{L}/u.test(run.text) };
    }
    if (isNoteMark(first)) return { ...run, role: 'note', text: '', label: first.text };
    if (findAncestor(first.source, 'm:oMathPara')) return { ...run, role: 'display', text: DISPLAY };
    if (isEquation(first)) return { ...run, role: 'maths' };
    return { ...run, role: CROSS_REFERENCE.test(first.field?.instruction ?? '') ? 'literal' : 'words' };
  });
}

/** A row, even of a table inside a table, or else a paragraph. */
function findOuterRow(element: XmlElement | undefined): XmlElement | undefined {
  const row = findAncestor(element, 'w:tr');
  return row && (findOuterRow(row.parent) ?? row);
}

/** The pieces of each row and each paragraph, without the mark that ends it. A deleted mark ends nothing. */
function splitIntoLines(pieces: PlacedWordPiece[]): { pieces: PlacedWordPiece[]; element: XmlElement }[] {
  const lines: ReturnType<typeof splitIntoLines> = [];
  let own: PlacedWordPiece[] = [];
  for (const piece of pieces) {
    const row = findOuterRow(piece.source);
    const isEnd = row ? piece.source === row && piece.text === '\n' : isParagraphMark(piece);
    if (isEnd) {
      lines.push({ pieces: row ? own.slice(0, -1) : own, element: piece.source });
      own = [];
    } else if (piece.paragraph ?? row) own.push(piece);
  }
  return lines.filter((line) => line.pieces.length > 0);
}

export function readWordBlocks({ pieces, styles, text }: WordDocument, readCitations: CitationReader): Block[] {
  const blocks: Block[] = [];
  let lastTable: XmlElement | undefined;
  for (const { pieces: own, element } of splitIntoLines(pieces)) {
    const table = findAncestor(element, 'w:tbl');
    const styled = table ? (table === lastTable ? 'row' : 'header') : styles.findKind(element);
    lastTable = table;
    if (styled === 'apparatus' || own.some(({ field }) => GENERATED_LIST.test(field?.instruction ?? ''))) continue;
    const isCaption = styled === 'paragraph' && TYPED_CAPTION.test(text.slice(own[0]!.start, own.at(-1)!.end));
    const kind = isCaption ? 'caption' : styled;
    const last = blocks.at(-1);
    // A caption belongs to the table after it, or else to one before it that has none.
    const hasCaption = (): boolean => blocks.findLast((one) => one.kind === 'caption')?.group === last!.group;
    const isJoined =
      kind === 'row' ||
      (kind === 'header' && last?.kind === 'caption' && blocks.at(-2)?.group !== last.group) ||
      (kind === 'caption' && last?.kind === 'row' && !hasCaption());
    const note = findAncestor(element, 'w:footnote') ?? findAncestor(element, 'w:endnote');
    blocks.push({
      kind,
      runs: readRuns(own, readCitations),
      group: isJoined && last ? last.group : blocks.length,
      note: note && writeNoteMark(note),
    });
  }
  return blocks;
}
