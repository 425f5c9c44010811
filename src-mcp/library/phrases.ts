import { listProjectFiles } from '../projects/files.ts';
import { findFormat } from '../text/formats.ts';
import { buildMatchExpression, toSearchable } from '../text/query.ts';
import type { IndexedPart } from './extraction.ts';
import { indexFiles, type Library } from './indexing.ts';
import { rankParts } from './search.ts';

const INDEX_WAIT_MS = 10_000;
const PARTS_PER_PHRASE = 5;
const PHRASE_WORDS = 5;

/** A few stretches of a sentence, any of which shows that a file may hold it. */
function buildExpression(sentence: string): string | undefined {
  const words = toSearchable(sentence).match(/[\p{L}\p{N}]+/gu) ?? [];
  const starts = new Set([0, words.length >> 1, words.length].map((at) => Math.min(at, words.length - PHRASE_WORDS)));
  const phrases = [...starts].map((start) => words.slice(Math.max(0, start)).slice(0, PHRASE_WORDS));
  return words.length > 0 ? buildMatchExpression(phrases, 'OR') : undefined;
}

/**
 * The passages of the project's files that share a run of words with one of the sentences.
 * PDFs count only if they are indexed already, since indexing a library would keep the person waiting.
 */
export async function findSharedPassages(library: Library, sentences: string[], except: string[]): Promise<string[]> {
  if (sentences.length === 0) return [];
  const { db, project } = library;
  const only = ({ path }: { path: string }): boolean => !['pdf', undefined].includes(findFormat(path));
  const others = listProjectFiles(project, { only }).filter(({ path }) => !except.includes(path));
  await indexFiles(library, others, { waitMs: INDEX_WAIT_MS });
  const documents = db
    .all<{ path: string; document: number }>('SELECT path, document FROM files WHERE project = ?', project.id)
    .filter(({ path }) => !except.includes(path))
    .map(({ document }) => document);
  const partIds = sentences.flatMap((sentence) => {
    const expression = buildExpression(sentence);
    return expression ? rankParts(db, expression, documents, PARTS_PER_PHRASE) : [];
  });
  return [...new Set(partIds)].flatMap(
    (id) => db.get<IndexedPart>('SELECT text FROM parts WHERE id = ?', id)?.text ?? [],
  );
}
