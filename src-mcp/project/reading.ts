import { QiongliError } from '../../src-core/errors.ts';
import type { Store } from '../../src-core/store/store.ts';
import { keyFinder } from './bibliography.ts';
import { documentText, type Document } from './extraction.ts';
import { sourceFault } from './faults.ts';
import { fileAt, type ProjectFile } from './files.ts';
import { formatOf, isBinary } from './formats.ts';
import { indexFiles, WAIT_MS, withLibrary, type Library } from './indexing.ts';
import { pageOf, type Passage } from './passage.ts';
import type { Project } from './projects.ts';
import { readText } from './text.ts';

export interface Reading {
  passage: Passage;
  /** How many pages a PDF has. */
  pages?: number;
  next?: { page?: number; offset: number };
  note?: string;
}

const UNMATCHED =
  'No bibliography entry matches this file, or several do, so it has no citation key. Do not guess one.';
/** Text is seldom an attachment, so reading it hardly waits for the bibliography. */
const TEXT_WAIT_MS = 5000;
const BLANK = 'This page has no text. It is blank, or a picture.';

export async function documentOf(library: Library, file: ProjectFile, waitMs?: number): Promise<Document> {
  const outcome = (await indexFiles(library, [file], { waitMs })).get(file.path);
  if (!outcome) throw sourceFault('file-still-loading', file.path);
  if (outcome instanceof QiongliError) throw outcome;
  return outcome;
}

function reading(
  source: Omit<Passage, 'start' | 'end' | 'text'>,
  text: string,
  offset?: number,
  pages?: number,
): Reading {
  const { next, ...range } = pageOf(text, offset);
  const { page } = source;
  const result: Reading = { passage: { ...source, ...range }, ...(pages && { pages }) };
  if (next) result.next = { ...(page && { page }), offset: next };
  else if (page && page < pages!) result.next = { page: page + 1, offset: 0 };
  if (page && !text.trim()) result.note = BLANK;
  return result;
}

/** A PDF is read by page. Text comes straight from the disk, as it is written, so that an edit can quote it. */
export async function readSource(
  store: Store,
  project: Project,
  { path: given, page = 1, offset }: { path: string; page?: number; offset?: number },
): Promise<Reading> {
  const file = fileAt(project, given);
  const { path } = file;
  const format = formatOf(path);
  if (format !== 'pdf' && page !== 1) throw sourceFault('page-unexpected', path);
  return withLibrary(store, project, async (library) => {
    if (!isBinary(format)) {
      const { digest, text } = readText(file);
      const citationKey = (await keyFinder(library, TEXT_WAIT_MS))(path);
      return reading({ path, digest, ...(citationKey && { citationKey }) }, text, offset);
    }
    const [document, keyOf] = await Promise.all([documentOf(library, file, WAIT_MS), keyFinder(library, WAIT_MS)]);
    const citationKey = keyOf(path, document);
    const source = { path, digest: document.digest, ...(citationKey && { citationKey }) };
    if (format === 'docx') return reading(source, documentText(library.db, document), offset);
    if (page < 1 || page > document.pages) throw sourceFault('page-missing', path, document.pages);
    const result = reading({ ...source, page }, documentText(library.db, document, page), offset, document.pages);
    return citationKey === null ? { note: UNMATCHED, ...result } : result;
  });
}
