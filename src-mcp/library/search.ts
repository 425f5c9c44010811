import { QiongliError } from '../../src-core/errors.ts';
import type { Database } from '../../src-core/store/database.ts';
import type { Store } from '../../src-core/store/store.ts';
import { RESULT_BYTES, summariseProblems, takeWithinBytes, type Problems } from '../contract/result-size.ts';
import { describePages } from '../pdf/scans.ts';
import { sourceFault } from '../projects/faults.ts';
import { listProjectFiles } from '../projects/files.ts';
import type { Project } from '../projects/projects.ts';
import { findFormat, LIMITS } from '../text/formats.ts';
import type { Passage } from '../text/passage.ts';
import { buildMatchExpression, findBestRange, parseQuery } from '../text/query.ts';
import { createEntryFinder } from './entry-finder.ts';
import { loadPrintedPages, type Document, type IndexedPart } from './extraction.ts';
import { PART_BITS } from './index-db.ts';
import { dropMissing, indexFiles, WAIT_MS, withLibrary, type WaitOptions } from './indexing.ts';

export interface SearchRequest {
  query: string;
  /** A folder, or one file. */
  folder?: string;
  limit?: number;
  /** How long to wait for files that are not indexed yet. */
  waitSeconds?: number;
}

export interface SearchResult {
  hits: Passage[];
  /** How many files were searched. */
  searched: number;
  note?: string;
  notIndexed?: { count: number; first: string[]; fix: string };
  /** PDFs that were searched, but for some pages. */
  partlySearched?: { count: number; first: { path: string; picturePages: string }[]; note: string };
  /** Files that cannot be searched. */
  problems?: Problems;
}

const MOST_FROM_ONE_FILE = 3;
const CANDIDATES = 100;
const PARTIAL = 'No passage holds every term. These hold some of them.';
const PICTURES =
  'These pages are pictures, such as scans. Words in them were not searched, and need text recognition (OCR).';
const STILL_INDEXING = 'These files were not searched. Indexing goes on: search again to include them.';

const documentIdOf = (partId: number): number => Math.floor(partId / 2 ** PART_BITS);

/** The best parts, by BM25. One long file takes more than its share only when others leave room. */
export function rankParts(db: Database, expression: string, documentIds: number[], limit: number): number[] {
  const rows = db.all<{ id: number }>(
    `SELECT rowid AS id FROM words WHERE words MATCH ? AND rowid >> ${PART_BITS} IN (SELECT value FROM json_each(?))
     ORDER BY bm25(words) LIMIT ${CANDIDATES}`,
    expression,
    JSON.stringify(documentIds),
  );
  const taken = new Map<number, number>();
  const { fair = [], extra = [] } = Object.groupBy(rows, ({ id }) => {
    const count = (taken.get(documentIdOf(id)) ?? 0) + 1;
    taken.set(documentIdOf(id), count);
    return count <= MOST_FROM_ONE_FILE ? 'fair' : 'extra';
  });
  return [...fair, ...extra].slice(0, limit).map(({ id }) => id);
}

/** Those with the most pages of pictures come first. */
function listPartlySearched(db: Database, sources: Map<number, { path: string }>): SearchResult['partlySearched'] {
  const files = db
    .all<{ id: number; pictures: string }>(
      `SELECT id, picture_pages AS pictures FROM documents WHERE picture_pages <> '[]' ORDER BY length(pictures) DESC`,
    )
    .filter(({ id }) => sources.has(id))
    .map(({ id, pictures }) => ({ path: sources.get(id)!.path, picturePages: describePages(JSON.parse(pictures)) }));
  return files.length > 0 ? { count: files.length, first: takeWithinBytes(files, 500), note: PICTURES } : undefined;
}

export async function searchSources(
  store: Store,
  project: Project,
  { query, folder, limit = 8, waitSeconds = WAIT_MS / 1000 }: SearchRequest,
  onProgress?: WaitOptions['onProgress'],
): Promise<SearchResult> {
  const { all, some } = parseQuery(query);
  return withLibrary(store, project, async (library) => {
    const { db } = library;
    const problems: QiongliError[] = [];
    const found = listProjectFiles(project, { folder, onProblem: (problem) => problems.push(problem) });
    const files = found.filter(({ path }) => findFormat(path));
    if (found.length === 1 && files.length === 0 && folder) throw sourceFault('format-unsupported', found[0]!.path);
    const waitMs = waitSeconds * 1000;
    const [entries, outcomes] = await Promise.all([
      createEntryFinder(library, waitMs, folder ? undefined : files),
      indexFiles(library, files, { waitMs, onProgress, ...(files.length === 1 && { downloads: () => true }) }),
    ]);
    const pending = files.filter(({ path }) => !outcomes.has(path)).map(({ path }) => path);
    // Nothing is dropped while a folder is missing, since its drive may only be unplugged.
    if (!folder && pending.length === 0 && !problems.some(({ code }) => code === 'file-missing'))
      dropMissing(library, outcomes);

    // Identical files share a document, and hits name the first of them.
    const sources = new Map<number, { path: string; document: Document }>();
    let searched = 0;
    for (const { path } of files) {
      const document = outcomes.get(path);
      if (document instanceof QiongliError) problems.push(document);
      else if (document?.pages === 0) problems.push(sourceFault('data-not-searched', path, LIMITS.dataMb));
      else if (document && ++searched && !sources.has(document.id)) sources.set(document.id, { path, document });
    }

    const whole = rankParts(db, buildMatchExpression(all, 'AND'), [...sources.keys()], limit);
    const isPartial = whole.length === 0 && some.length > 1;
    const partIds = isPartial ? rankParts(db, buildMatchExpression(some, 'OR'), [...sources.keys()], limit) : whole;
    const hits = partIds.flatMap((id): Passage[] => {
      const { path, document } = sources.get(documentIdOf(id))!;
      const part = db.get<IndexedPart>('SELECT start, key, text FROM parts WHERE id = ?', id);
      if (!part) return [];
      const { start, end } = findBestRange(part.text, isPartial ? some : all);
      const page = findFormat(path) === 'pdf' ? (id % 2 ** PART_BITS) + 1 : undefined;
      const entry = entries.find(path, document);
      const citationKey = part.key ?? entry?.key;
      const printedPage = page && loadPrintedPages(db, document, entry)?.[page - 1];
      const place = { ...(page && { page }), ...(printedPage && { printedPage }) };
      const range = { start: part.start + start, end: part.start + end, text: part.text.slice(start, end) };
      return [{ path, digest: document.digest, ...place, ...range, ...(citationKey && { citationKey }) }];
    });
    return {
      hits: takeWithinBytes(hits, RESULT_BYTES - 1000),
      searched,
      note: isPartial && hits.length > 0 ? PARTIAL : undefined,
      notIndexed:
        pending.length > 0
          ? { count: pending.length, first: takeWithinBytes(pending, 500), fix: STILL_INDEXING }
          : undefined,
      partlySearched: listPartlySearched(db, sources),
      problems: summariseProblems(problems),
    };
  });
}
