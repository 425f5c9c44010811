import { parsePieces } from '../../src-mcp/library/parser/pieces.ts';
import { listPieces } from '../../src-mcp/library/parsed-pieces.ts';
import { outlineFile } from '../../src-mcp/projects/includes.ts';
import { joinPieces } from '../../src-mcp/text/pieces.ts';

/** One file's parse, in this process and with no project. */
export async function parseText(path: string, text: string) {
  const file = outlineFile(path, text);
  const placed = listPieces(file, new Map(file.format === 'latex' ? file.outline.macros : []));
  const parsed = await parsePieces(placed.map(({ piece }) => piece));
  return joinPieces(
    text,
    placed.map((one, index) => ({ ...one, parsed: parsed[index]! })),
    file.outline.problems,
  );
}
