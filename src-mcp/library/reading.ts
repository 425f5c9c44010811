import { QiongliError } from '../../src-core/errors.ts';
import type { Store } from '../../src-core/store/store.ts';
import { describePages } from '../pdf/scans.ts';
import { sourceFault } from '../projects/faults.ts';
import { findFile, type ProjectFile } from '../projects/files.ts';
import type { Project } from '../projects/projects.ts';
import { readText } from '../projects/read-text.ts';
import { findFormat, isBinary } from '../text/formats.ts';
import { cutPage, type Passage } from '../text/passage.ts';
import { createEntryFinder } from './entry-finder.ts';
import { loadDocumentText, loadPicturePages, loadPrintedPages, type Document } from './extraction.ts';
import { indexFiles, WAIT_MS, withLibrary, type Library } from './indexing.ts';

export interface Excerpt {
  passage: Passage;
  /** How many pages a PDF has. */
  pages?: number;
  next?: { page?: number; offset: number };
  note?: string;
}

const UNMATCHED =
  'No bibliography entry matches this file, or several do, so it has no citation key. Do not guess one.';
/** A text file seldom has a citation key, so reading one waits only briefly for the bibliography to be indexed. */
const TEXT_WAIT_MS = 5000;
const BLANK = 'This page has no text. It is blank, or a picture.';
const PICTURE = 'This page is a picture, such as a scan, with little or no text. Words in the picture cannot be read.';

function describeUnreadText(text: string, page: number, pictures: number[]): string | undefined {
  if (pictures.includes(page)) return PICTURE;
  if (!text.trim()) return BLANK;
  if (pictures.length === 0) return undefined;
  return `Some pages are pictures, such as scans, whose words cannot be read: ${describePages(pictures)}.`;
}

export async function loadDocument(library: Library, file: ProjectFile, waitMs?: number): Promise<Document> {
  const outcome = (await indexFiles(library, [file], { waitMs, downloads: () => true })).get(file.path);
  if (!outcome) throw sourceFault('file-still-loading', file.path);
  if (outcome instanceof QiongliError) throw outcome;
  return outcome;
}

function cutExcerpt(
  source: Omit<Passage, 'start' | 'end' | 'text'>,
  text: string,
  offset?: number,
  pages?: number,
): Excerpt {
  const { next, ...range } = cutPage(text, offset);
  const { page } = source;
  const result: Excerpt = { passage: { ...source, ...range }, ...(pages && { pages }) };
  if (next) result.next = { ...(page && { page }), offset: next };
  else if (page && page < pages!) result.next = { page: page + 1, offset: 0 };
  return result;
}

/** A PDF is read by page. Text comes straight from the disk, as it is written, so that an edit can quote it. */
export async function readSource(
  store: Store,
  project: Project,
  { path: given, page = 1, offset }: { path: string; page?: number; offset?: number },
): Promise<Excerpt> {
  const file = findFile(project, given);
  const { path } = file;
  const format = findFormat(path);
  if (format !== 'pdf' && page !== 1) throw sourceFault('page-unexpected', path);
  return withLibrary(store, project, async (library) => {
    if (!isBinary(format)) {
      const { digest, text } = readText(file);
      const citationKey = (await createEntryFinder(library, TEXT_WAIT_MS)).find(path)?.key;
      return cutExcerpt({ path, digest, ...(citationKey && { citationKey }) }, text, offset);
    }
    const [document, entries] = await Promise.all([
      loadDocument(library, file, WAIT_MS),
      createEntryFinder(library, WAIT_MS),
    ]);
    const entry = entries.find(path, document);
    const source = { path, digest: document.digest, ...(entry && { citationKey: entry.key }) };
    if (format === 'docx') return cutExcerpt(source, loadDocumentText(library.db, document), offset);
    if (page < 1 || page > document.pages) throw sourceFault('page-missing', path, document.pages);
    const printedPage = loadPrintedPages(library.db, document, entry)?.[page - 1];
    const text = loadDocumentText(library.db, document, page);
    const result = cutExcerpt({ ...source, page, ...(printedPage && { printedPage }) }, text, offset, document.pages);
    const notes = [describeUnreadText(text, page, loadPicturePages(library.db, document)), entry === null && UNMATCHED];
    return { ...result, note: notes.filter(Boolean).join(' ') || undefined };
  });
}
