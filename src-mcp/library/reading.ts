import { QiongliError } from '../../src-core/errors.ts';
import type { Store } from '../../src-core/store/store.ts';
import { describePages } from '../pdf/scans.ts';
import { sourceFault } from '../projects/faults.ts';
import { findFile, type ProjectFile } from '../projects/files.ts';
import type { Project } from '../projects/projects.ts';
import { readText } from '../projects/read-text.ts';
import { findFormat, isBinary } from '../text/formats.ts';
import { cutPageRange, type PageText } from '../text/page-range.ts';
import { cutPage, findBreakBefore, type Passage } from '../text/passage.ts';
import { isTableFile } from '../text/table-rows.ts';
import { describeSections } from '../word/sections.ts';
import { createEntryFinder } from './entry-finder.ts';
import { loadDocumentText, loadPicturePages, loadPrintedPages, type Document } from './extraction.ts';
import { indexFiles, WAIT_MS, withLibrary, type Library } from './indexing.ts';
import { outlineTable, type TableOutline } from './tables.ts';

export interface Excerpt {
  passage: Passage;
  /** For a range of pages, the passage of each. The first is `passage`. */
  range?: Passage[];
  table?: TableOutline;
  /** How many pages a PDF has. */
  pages?: number;
  next?: { page?: number; lastPage?: number; offset: number };
  note?: string;
}

const UNMATCHED =
  'No bibliography entry matches this file, or several do, so it has no citation key. Do not guess one: to cite it, add its entry.';
/** A text file seldom has a citation key, so reading one waits only briefly for the bibliography to be indexed. */
const TEXT_WAIT_MS = 5000;
const BLANK = 'This page has no text. It is blank, or a picture.';
const PICTURE = 'This page is a picture, such as a scan, with little or no text. Read it with picture: true.';
const FIRST_ROWS = 'These are the first rows. Pass next for the rest, but leave counts and statistics to a script.';
const LEAD_BYTES = 6000;

function describePicturePages(pictures: number[]): string | undefined {
  if (pictures.length === 0) return undefined;
  return `Some pages are pictures, such as scans, whose words cannot be read: ${describePages(pictures)}.`;
}

function describeUnreadText(text: string, page: number, pictures: number[]): string | undefined {
  if (pictures.includes(page)) return PICTURE;
  return text.trim() ? describePicturePages(pictures) : BLANK;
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

/** A table too long for one result leads with its outline and first rows. Its text goes on from there. */
async function leadTable(excerpt: Excerpt, text: string): Promise<Excerpt> {
  const { passage } = excerpt;
  const outline = await outlineTable(text);
  if (!outline) return excerpt;
  const end = Math.min(findBreakBefore(text, outline.leadEnd), cutPage(text, 0, LEAD_BYTES).end);
  const lead = { ...passage, end, text: text.slice(0, end) };
  return { table: outline.table, passage: lead, next: { offset: end }, note: FIRST_ROWS };
}

async function readTextFile(library: Library, file: ProjectFile, offset?: number): Promise<Excerpt> {
  const { path } = file;
  const { digest, text } = readText(file);
  const citationKey = (await createEntryFinder(library, TEXT_WAIT_MS)).find(path)?.key;
  const excerpt = cutExcerpt({ path, digest, ...(citationKey && { citationKey }) }, text, offset);
  return isTableFile(path) && !offset && excerpt.next ? leadTable(excerpt, text) : excerpt;
}

export interface ReadRequest {
  path: string;
  page?: number;
  /** Reads from `page` to this one, or to the end of a PDF that has fewer. Other files have no pages to count. */
  lastPage?: number;
  offset?: number;
}

/** A PDF is read by page. Text comes straight from the disk, as it is written, so that an edit can quote it. */
export async function readSource(
  store: Store,
  project: Project,
  { path: given, page = 1, lastPage, offset }: ReadRequest,
): Promise<Excerpt> {
  const file = findFile(project, given);
  const { path } = file;
  const format = findFormat(path);
  if (format !== 'pdf' && page !== 1) throw sourceFault('page-unexpected', path);
  return withLibrary(store, project, async (library) => {
    if (!isBinary(format)) return readTextFile(library, file, offset);
    const { db } = library;
    const [document, entries] = await Promise.all([
      loadDocument(library, file, WAIT_MS),
      createEntryFinder(library, WAIT_MS),
    ]);
    const { digest, pages } = document;
    const entry = entries.find(path, document);
    const source = { path, digest, ...(entry && { citationKey: entry.key }) };
    if (format === 'docx') {
      const text = loadDocumentText(db, document);
      return { ...cutExcerpt(source, text, offset), note: offset ? undefined : describeSections(text) };
    }
    if (page < 1 || page > pages) throw sourceFault('page-missing', path, pages);
    const printedPages = loadPrintedPages(db, document, entry);
    const pictures = loadPicturePages(db, document);
    function* loadPages(last: number): Generator<PageText> {
      for (let number = page; number <= last; number++) {
        const text = loadDocumentText(db, document, number);
        yield { ...source, page: number, printedPage: printedPages?.[number - 1], text };
      }
    }
    const joinNotes = (unread?: string): string | undefined =>
      [unread, entry === null && UNMATCHED].filter(Boolean).join(' ') || undefined;
    if (lastPage === undefined) {
      const { text, ...place } = loadPages(page).next().value as PageText;
      return { ...cutExcerpt(place, text, offset, pages), note: joinNotes(describeUnreadText(text, page, pictures)) };
    }
    const { passages, next } = cutPageRange(loadPages(Math.min(lastPage, pages)), offset);
    const note = joinNotes(describePicturePages(pictures));
    return { passage: passages[0]!, range: passages, pages, next: next && { ...next, lastPage }, note };
  });
}
