// The text of cited works, for comparing a manuscript with what it cites.
import { QiongliError } from '../../src-core/errors.ts';
import { listProjectFiles, type ProjectFile } from '../projects/files.ts';
import { readText } from '../projects/read-text.ts';
import { collectKeys } from '../references/reference.ts';
import { findFormat, isBinary } from '../text/formats.ts';
import { dropChangeList } from '../word/sections.ts';
import { createEntryFinder, listAttachments, type EntryFinder } from './entry-finder.ts';
import { loadDocumentText, loadPicturePages, loadPrintedPages } from './extraction.ts';
import { indexFiles, WAIT_MS, type Library, type WaitOptions } from './indexing.ts';
import type { FiledReference } from './manuscript-references.ts';
import { loadDocument } from './reading.ts';
import { mayListWorks } from './word-references.ts';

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

/** Passes what may be a bibliography or a cited work, so that thousands of other text files are not examined. */
function createNameFilter(
  keys: string[],
  references: FiledReference[] | undefined,
): (file: { path: string }) => boolean {
  if (!references) return ({ path }) => findFormat(path) !== undefined;
  const toStem = (path: string): string => path.slice(path.lastIndexOf('/') + 1, path.lastIndexOf('.')).toLowerCase();
  const stems = new Set(
    [
      ...[...keys, ...collectKeys(references)].map((key) => key?.toLowerCase()),
      ...references.flatMap((one) => listAttachments(one, one.path)).map(toStem),
    ].flatMap((stem) => [stem?.normalize('NFC'), stem?.normalize('NFD')]),
  );
  return (file) => /\.pdf$/i.test(file.path) || stems.has(toStem(file.path)) || mayListWorks(file);
}

/**
 * The files that are the text of each cited work, by citation key (aliases too). A file that cannot be read, such
 * as a scan, is left out. Indexes what it needs. `isComplete` is false when time ran out first.
 * `references` are the entries of those keys, where the caller has them.
 */
export async function findWorkFiles(
  library: Library,
  keys: string[],
  wait: WaitOptions = {},
  references?: FiledReference[],
): Promise<{ files: Map<string, ProjectFile[]>; isComplete: boolean }> {
  const files = new Map<string, ProjectFile[]>();
  if (keys.length === 0) return { files, isComplete: true };
  const began = Date.now();
  const all = listProjectFiles(library.project, { only: createNameFilter(keys, references) });
  const entries = await createEntryFinder(library, wait.waitMs, all, references);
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
  if (format === 'docx') return { path, digest, pages: [dropChangeList(loadDocumentText(db, document))] };
  if (!finders.has(library)) finders.set(library, await createEntryFinder(library, WAIT_MS));
  const printedPages = loadPrintedPages(db, document, finders.get(library)!.find(path, document));
  const pages = Array.from({ length: document.pages }, (_, index) => loadDocumentText(db, document, index + 1));
  return { path, digest, pages, picturePages: loadPicturePages(db, document), ...(printedPages && { printedPages }) };
}
