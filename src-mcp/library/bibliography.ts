// A project's references, and which of them a file is the text of.
import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import { QiongliError } from '../../src-core/errors.ts';
import type { Database } from '../../src-core/store/store.ts';
import { listProjectFiles, type ProjectFile } from '../projects/files.ts';
import type { Project } from '../projects/projects.ts';
import { findDois, isDistinctive, type Reference, type ReferenceList } from '../references/reference.ts';
import { findFormat } from '../text/formats.ts';
import { lettersAndDigits } from '../text/plain.ts';
import { loadDocumentText, type Document } from './extraction.ts';
import { indexFiles, type IndexResult, type Library } from './indexing.ts';

export type Bibliography = (ReferenceList & { path: string })[];

/** Citation keys by `file:` path, `name:`, `doi:` and `title:`. */
type Clues = Map<string, Set<string>>;

const TITLE_WITHIN_LINES = 30;
const TITLE_LINES = 5;
const remembered = new WeakMap<Database, { version: string; clues: Clues }>();

export function mayHoldReferences({ path }: { path: string }): boolean {
  const format = findFormat(path);
  return format === 'bibtex' || format === 'export' || format === 'latex';
}

function listDocuments(outcomes: Map<string, IndexResult>): [string, Document][] {
  return [...outcomes].filter((entry): entry is [string, Document] => !(entry[1] instanceof QiongliError));
}

export function loadReferences({ db }: Library, { id }: Document): ReferenceList {
  const row = db.get<{ list: string }>('SELECT reference_list AS list FROM documents WHERE id = ?', id);
  return row ? JSON.parse(row.list) : { references: [], brokenLines: [] };
}

export function loadBibliography(library: Library, outcomes: Map<string, IndexResult>): Bibliography {
  return listDocuments(outcomes).map(([path, document]) => ({ path, ...loadReferences(library, document) }));
}

/**
 * An export names the folders of the machine that made it, so only the end of a path can be compared: the file
 * with its folder, which in Zotero's storage is unique, or its name alone unless that is like "Full Text.pdf".
 */
function listFileClues(project: Project, path: string): string[] {
  const steps = [project.name, ...path.replace(/^@/, '').split('/')].map((step) => step.normalize().toLowerCase());
  const name = steps.at(-1)!;
  const isTelling = /(?<!\d)(19|20)\d\d(?!\d)/.test(name) || Buffer.byteLength(name) > 30;
  return [`file:${steps.slice(-2).join('/')}`, ...(isTelling ? [`name:${name}`] : [])];
}

/**
 * Zotero and JabRef write `Title:C\:\\folder\\a.pdf:application/pdf;…`, Mendeley the same with LaTeX's escapes,
 * Better BibTeX bare paths, and RIS a URL. A relative path starts from the bibliography's folder.
 */
function listAttachments({ files = '' }: Reference, bibliographyPath: string): string[] {
  return files.split(/(?<!\\);/).flatMap((entry) => {
    const fields = entry.startsWith('file://') ? [unescape(entry)] : entry.split(/(?<!\\):/);
    const path = fields
      .map((field) => field.trim())
      .findLast(findFormat)
      ?.replace(/\{\\([_&%#])\}|(?<!\\)\\([:;_&%#])/g, '$1$2')
      .replace(/\\+/g, '/');
    return path ? [posix.join(posix.dirname(bibliographyPath), path)] : [];
  });
}

function collectClues(project: Project, bibliography: Bibliography): Clues {
  const clues: Clues = new Map();
  for (const { path, references } of bibliography) {
    for (const reference of references) {
      // Database exports carry record numbers as keys, which must not compete with real ones.
      if (!reference.key || /^\d+$/.test(reference.key)) continue;
      const title = lettersAndDigits(reference.title);
      const own = listAttachments(reference, path).flatMap((attachment) => listFileClues(project, attachment));
      if (reference.doi) own.push(`doi:${reference.doi}`);
      if (isDistinctive(title)) own.push(`title:${title}`);
      for (const clue of own) clues.set(clue, (clues.get(clue) ?? new Set()).add(reference.key));
    }
  }
  return clues;
}

/** Only the first DOI, and only a title on lines of its own: a first page also mentions other works. */
function* listPageClues(page: string): Generator<string> {
  yield `doi:${findDois(page)[0]}`;
  const lines = page.split('\n').filter(Boolean).slice(0, TITLE_WITHIN_LINES).map(lettersAndDigits);
  for (let first = 0; first < lines.length; first++) {
    for (let count = TITLE_LINES; count > 0; count--) yield `title:${lines.slice(first, first + count).join('')}`;
  }
}

function chooseKey(clues: Clues, candidates: Iterable<string>): string | undefined {
  for (const clue of candidates) {
    const keys = [...(clues.get(clue) ?? [])];
    // Zotero's own CSL export has an item's address for a key, which gives way to one that a person would type.
    const typed = keys.filter((key) => !/^https?:/.test(key));
    const [key, rival] = typed.length > 0 ? typed : keys;
    if (key && !rival) return key;
  }
  return undefined;
}

/** A file's citation key. Null means that no entry matches a PDF, and undefined that it cannot be told. */
export type KeyFinder = (path: string, document?: Document) => string | null | undefined;

/** By the bibliography's `file` field, then DOI, then title. A clue that points to two keys decides nothing. */
export async function createKeyFinder(library: Library, waitMs: number, allFiles?: ProjectFile[]): Promise<KeyFinder> {
  const { db, project } = library;
  const lists = allFiles?.filter(mayHoldReferences) ?? listProjectFiles(project, { only: mayHoldReferences });
  const outcomes = await indexFiles(library, lists, { waitMs });
  const version = [
    project.id,
    ...listDocuments(outcomes)
      .map(([path, { id }]) => `${path} ${id}`)
      .sort(),
  ].join('\n');
  if (remembered.get(db)?.version !== version) {
    remembered.set(db, { version, clues: collectClues(project, loadBibliography(library, outcomes)) });
  }
  const { clues } = remembered.get(db)!;
  return (path, document) => {
    const [place, name] = listFileClues(project, path);
    // Two companies can each have an "Annual Report 2020.pdf".
    const isOnlyOne = (): boolean =>
      (allFiles ??= listProjectFiles(project)).filter((file) => file.path.endsWith(posix.basename(path))).length <= 1;
    const named =
      chooseKey(clues, [place!]) ?? (name && clues.has(name) && isOnlyOne() ? chooseKey(clues, [name]) : undefined);
    // Any other file is often the researcher's own draft, which a DOI in it would tie to the wrong work.
    if (named || !document || findFormat(path) !== 'pdf') return named;
    return (
      chooseKey(clues, listPageClues(loadDocumentText(db, document, 1))) ??
      (outcomes.size === lists.length ? null : undefined)
    );
  };
}
