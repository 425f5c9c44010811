// The text of cited works, for comparing a manuscript with what it cites.
import { QiongliError } from '../../src-core/errors.ts';
import { listProjectFiles, type ProjectFile } from '../projects/files.ts';
import { readText } from '../projects/read-text.ts';
import { findFormat, isBinary } from '../text/formats.ts';
import { createEntryFinder, type EntryFinder } from './entry-finder.ts';
import { loadDocumentText, loadPicturePages, loadPrintedPages } from './extraction.ts';
import { indexFiles, WAIT_MS, type Library, type WaitOptions } from './indexing.ts';
import { loadDocument } from './reading.ts';

export interface WorkText {
  path: string;
  digest: string;
  /** A PDF's pages; one item for any other file. */
  pages: string[];
  /** For each of `pages`; absent where unknown or not to be trusted. */
  printedPages?: (string | undefined)[];
  /** Pages, from 1, that are pictures with little or no text, so that a quote may be there unseen. */
  picturePages?: number[];
}

/** A `Library` lasts for one request, in which the bibliography is looked for once. */
const finders = new WeakMap<Library, EntryFinder>();

/**
 * The files that are the text of each cited work, by citation key (aliases too). A file that cannot be read, such
 * as a scan, is left out. Indexes what it needs. `isComplete` is false when time ran out first.
 */
export async function findWorkFiles(
  library: Library,
  keys: string[],
  wait: WaitOptions = {},
): Promise<{ files: Map<string, ProjectFile[]>; isComplete: boolean }> {
  const files = new Map<string, ProjectFile[]>();
  if (keys.length === 0) return { files, isComplete: true };
  const began = Date.now();
  const all = listProjectFiles(library.project, { only: ({ path }) => findFormat(path) !== undefined });
  const entries = await createEntryFinder(library, wait.waitMs, all);
  finders.set(library, entries);
  const cited = new Set(keys);
  function listCitedKeys(...file: Parameters<EntryFinder['find']>): string[] {
    const entry = entries.find(...file);
    return entry ? [...new Set([entry.key, ...(entry.aliases ?? [])])].filter((key) => cited.has(key)) : [];
  }

  // Any PDF may turn out to be a cited work once its first page is read.
  const candidates = all.filter(({ path }) => findFormat(path) === 'pdf' || listCitedKeys(path).length > 0);
  const waitMs = wait.waitMs && Math.max(0, wait.waitMs - (Date.now() - began));
  const downloads = ({ path }: ProjectFile): boolean => listCitedKeys(path).length > 0;
  const outcomes = await indexFiles(library, candidates, { ...wait, waitMs, downloads });
  for (const file of candidates) {
    const document = outcomes.get(file.path);
    if (!document || document instanceof QiongliError) continue;
    for (const key of listCitedKeys(file.path, document)) files.set(key, [...(files.get(key) ?? []), file]);
  }
  return { files, isComplete: entries.isComplete && outcomes.size === candidates.length };
}

/** Throws the reason if the file cannot be read. */
export async function loadWorkText(library: Library, file: ProjectFile): Promise<WorkText> {
  const { db } = library;
  const { path } = file;
  const format = findFormat(path);
  if (!isBinary(format)) {
    const { digest, text } = readText(file);
    return { path, digest, pages: [text] };
  }
  const document = await loadDocument(library, file);
  const { digest } = document;
  if (format === 'docx') return { path, digest, pages: [loadDocumentText(db, document)] };
  if (!finders.has(library)) finders.set(library, await createEntryFinder(library, WAIT_MS));
  const printedPages = loadPrintedPages(db, document, finders.get(library)!.find(path, document));
  const pages = Array.from({ length: document.pages }, (_, index) => loadDocumentText(db, document, index + 1));
  return { path, digest, pages, picturePages: loadPicturePages(db, document), ...(printedPages && { printedPages }) };
}
