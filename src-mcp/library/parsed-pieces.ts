// Parses a file piece by piece in the parser child, and keeps each piece's result in the index by its digest.
import { sha256 } from '../../src-core/digest.ts';
import type { OutlinedFile } from '../projects/includes.ts';
import { selectMacros, TABLE } from '../text/latex/outline.ts';
import type { ParsedDocument } from '../text/manuscript.ts';
import { joinPieces, type Macro, type ParsedPiece, type Piece } from '../text/pieces.ts';
import type { Library } from './indexing.ts';
import { parseInChild } from './parser/children.ts';
import { contentFault } from './parser/faults.ts';

/** Enough to make a request worth its cost, and far from the child's limit of time. */
const BATCH_LENGTH = 50_000;
/** Pieces that the file no longer has are kept up to this many, since drafts and the saved text are parsed in turn. */
const SPARE_PIECES = 500;

function* splitIntoBatches(pieces: Map<string, Piece>): Generator<Map<string, Piece>> {
  let batch = new Map<string, Piece>();
  let length = 0;
  for (const [digest, piece] of pieces) {
    batch.set(digest, piece);
    length += piece.text.length;
    if (length < BATCH_LENGTH) continue;
    yield batch;
    batch = new Map();
    length = 0;
  }
  if (batch.size > 0) yield batch;
}

export async function loadPieces(
  { store, project, db, requireRemembered }: Library,
  path: string,
  pieces: Piece[],
): Promise<ParsedPiece[]> {
  const digests = pieces.map((piece) => sha256(JSON.stringify(piece)));
  const rows = db.all<{ digest: string; parsed: string }>(
    'SELECT digest, parsed FROM pieces WHERE project = ? AND path = ?',
    project.id,
    path,
  );
  const stored = new Map(rows.map(({ digest, parsed }) => [digest, parsed]));
  const missing = new Map(
    digests.map((digest, index) => [digest, pieces[index]!] as const).filter(([digest]) => !stored.has(digest)),
  );
  for (const batch of splitIntoBatches(missing)) {
    const { pieces: parsed = [], problem } = await parseInChild(store.machine, path, {
      format: 'pieces',
      pieces: [...batch.values()],
    });
    if (problem) throw contentFault(problem, path);
    db.transaction(() => {
      requireRemembered();
      for (const [index, digest] of [...batch.keys()].entries()) {
        stored.set(digest, JSON.stringify(parsed[index]));
        db.run('INSERT OR REPLACE INTO pieces VALUES (?, ?, ?, ?)', project.id, path, digest, stored.get(digest)!);
      }
    });
  }
  if (missing.size > 0 && stored.size > digests.length + SPARE_PIECES) {
    db.run(
      'DELETE FROM pieces WHERE project = ? AND path = ? AND digest NOT IN (SELECT value FROM json_each(?))',
      project.id,
      path,
      JSON.stringify(digests),
    );
  }
  return digests.map((digest) => JSON.parse(stored.get(digest)!));
}

/** Drops what was parsed of files that are gone, and of drafts. */
export function forgetOtherPieces({ db, project }: Library, paths: string[]): void {
  db.run(
    'DELETE FROM pieces WHERE project = ? AND path NOT IN (SELECT value FROM json_each(?))',
    project.id,
    JSON.stringify(paths),
  );
}

interface PlacedPiece {
  start: number;
  piece: Piece;
  continuesTable: boolean;
}

/** `macros` are those of the file's whole manuscript. */
export function listPieces(file: OutlinedFile, macros: Map<string, Macro>): PlacedPiece[] {
  const body = file.outline.pieces.flatMap(({ start, end, open }): PlacedPiece[] => {
    const text = file.outline.masked.slice(start, end).trimEnd();
    const piece: Piece =
      file.format === 'latex'
        ? { format: file.format, text, open, macros: selectMacros(text, macros) }
        : { format: file.format, text, examples: file.outline.examples.filter((label) => text.includes(label)) };
    return text ? [{ start, piece, continuesTable: open.some((name) => TABLE.test(name)) }] : [];
  });
  const text = file.format === 'latex' ? '' : file.text.slice(0, file.outline.frontMatter?.end ?? 0);
  return text ? [{ start: 0, piece: { format: 'front-matter', text }, continuesTable: false }, ...body] : body;
}

export async function parseFile(
  library: Library,
  file: OutlinedFile,
  macros: Map<string, Macro>,
): Promise<{ document: ParsedDocument; frontMatter?: ParsedPiece }> {
  const placed = listPieces(file, macros);
  const parsed = await loadPieces(
    library,
    file.path,
    placed.map(({ piece }) => piece),
  );
  const pieces = placed.map((one, index) => ({ ...one, parsed: parsed[index]! }));
  return {
    document: joinPieces(file.text, pieces, file.outline.problems),
    frontMatter: pieces.find(({ piece }) => piece.format === 'front-matter')?.parsed,
  };
}
