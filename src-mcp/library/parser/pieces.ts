import { readSentences } from '../../text/blocks.ts';
import { readLatex, type Reading } from '../../text/latex/reader.ts';
import type { ParsedPiece, Piece } from '../../text/pieces.ts';

async function readPiece(piece: Piece): Promise<ParsedPiece> {
  const toSentences = ({ blocks, citations, problems }: Reading): ParsedPiece => ({
    sentences: blocks.flatMap(readSentences),
    citations,
    problems,
  });
  if (piece.format === 'latex') return toSentences(readLatex(piece.text, piece.open, piece.macros));
  if (piece.format === 'front-matter')
    return (await import('../../text/markdown/front-matter.ts')).readFrontMatter(piece.text);
  const { readMarkdown } = await import('../../text/markdown/reader.ts');
  return toSentences(readMarkdown(piece.text, piece.format, piece.examples));
}

/** A piece that a parser gives up on, as when it is nested too deeply, costs only itself. */
export async function parsePieces(pieces: Piece[]): Promise<ParsedPiece[]> {
  const parsed: ParsedPiece[] = [];
  for (const piece of pieces) {
    try {
      parsed.push(await readPiece(piece));
    } catch {
      parsed.push({ sentences: [], citations: [], problems: [{ cause: 'syntax', start: 0 }] });
    }
  }
  return parsed;
}
