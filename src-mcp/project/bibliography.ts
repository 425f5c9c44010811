// A project's references, and which of them a file is the text of.
import { unescape } from 'node:querystring';
import { QiongliError } from '../../src-core/errors.ts';
import type { Database } from '../../src-core/store/store.ts';
import { documentText, type Document } from './extraction.ts';
import type { ProjectFile } from './files.ts';
import { formatOf, isBinary } from './formats.ts';
import { indexFiles, type Library, type Outcome } from './indexing.ts';
import type { Project } from './projects.ts';
import { bare, doisIn, isDistinctive, type Reference, type ReferenceList } from './references.ts';

export type Bibliography = (ReferenceList & { path: string })[];

/** Citation keys by `file:` name, `doi:` and `title:`. */
type Clues = Map<string, Set<string>>;

const TITLE_WITHIN_LINES = 30;
const TITLE_LINES = 5;
const remembered = new WeakMap<Database, { version: string; clues: Clues }>();

export function mayHoldReferences({ path }: { path: string }): boolean {
  const format = formatOf(path);
  return format === 'bibtex' || format === 'export' || format === 'latex';
}

function documentsIn(outcomes: Map<string, Outcome>): [string, Document][] {
  return [...outcomes].filter((entry): entry is [string, Document] => !(entry[1] instanceof QiongliError));
}

export function referencesOf({ db }: Library, { id }: Document): ReferenceList {
  const row = db.get<{ list: string }>('SELECT reference_list AS list FROM documents WHERE id = ?', id);
  return row ? JSON.parse(row.list) : { references: [], brokenLines: [] };
}

export function bibliographyOf(library: Library, outcomes: Map<string, Outcome>): Bibliography {
  return documentsIn(outcomes).map(([path, document]) => ({ path, ...referencesOf(library, document) }));
}

/**
 * An export names the folders of the machine that made it, so only the end of a path can be compared: the file
 * with its folder, which in Zotero's storage is unique, or its name alone unless that is like "Full Text.pdf".
 */
function fileClues(project: Project, path: string): string[] {
  const steps = [project.name, ...path.replace(/^@/, '').split('/')].map((step) => step.normalize().toLowerCase());
  const name = steps.at(-1)!;
  const isTelling = /(?<!\d)(19|20)\d\d(?!\d)/.test(name) || Buffer.byteLength(name) > 30;
  return [`file:${steps.slice(-2).join('/')}`, ...(isTelling ? [`file:${name}`] : [])];
}

/** Zotero writes `Title:C\:\\folder\\a.pdf:application/pdf;…`, Better BibTeX bare paths, and RIS a URL. */
function attachments({ files = '' }: Reference, bibliographyPath: string): string[] {
  return files.split(/(?<!\\);/).flatMap((entry) => {
    const written = entry.startsWith('file://') ? unescape(entry) : entry;
    const path = written
      .replace(/\\([;_&%#])/g, '$1')
      .split(':')
      .findLast((field) => /\.(pdf|docx)\s*$/i.test(field))
      ?.replace(/\\+/g, '/')
      .trim();
    return path ? [path.includes('/') ? path : bibliographyPath.replace(/[^/]*$/, () => path)] : [];
  });
}

function cluesOf(project: Project, bibliography: Bibliography): Clues {
  const clues: Clues = new Map();
  for (const { path, references } of bibliography) {
    for (const reference of references) {
      const title = bare(reference.title);
      const own = attachments(reference, path).flatMap((attachment) => fileClues(project, attachment));
      if (reference.doi) own.push(`doi:${reference.doi}`);
      if (isDistinctive(title)) own.push(`title:${title}`);
      if (reference.key) for (const clue of own) clues.set(clue, (clues.get(clue) ?? new Set()).add(reference.key));
    }
  }
  return clues;
}

/** Only the first DOI, and only a title on lines of its own: a first page also mentions other works. */
function* pageClues(page: string): Generator<string> {
  yield `doi:${doisIn(page)[0]}`;
  const lines = page.split('\n').filter(Boolean).slice(0, TITLE_WITHIN_LINES).map(bare);
  for (let first = 0; first < lines.length; first++) {
    for (let count = TITLE_LINES; count > 0; count--) yield `title:${lines.slice(first, first + count).join('')}`;
  }
}

/**
 * Returns a function that gives a PDF's or Word file's citation key: by the bibliography's `file` field, then DOI,
 * then title. A clue that points to two keys decides nothing. `files` are all of the project's.
 */
export async function keyFinder(
  library: Library,
  files: ProjectFile[],
  waitMs: number,
): Promise<(path: string, document?: Document) => string | undefined> {
  const { db, project } = library;
  const outcomes = await indexFiles(library, files.filter(mayHoldReferences), { waitMs });
  const version = documentsIn(outcomes)
    .map(([path, { id }]) => `${path}\n${id}`)
    .sort()
    .join('\n');
  if (remembered.get(db)?.version !== version) {
    // Search exports in RIS carry database numbers as keys, which must not compete with real ones.
    const bibliography = bibliographyOf(library, outcomes).map((list) => ({
      ...list,
      references: list.references.filter(({ key }) => !/^\d+$/.test(key ?? '')),
    }));
    remembered.set(db, { version, clues: cluesOf(project, bibliography) });
  }
  const { clues } = remembered.get(db)!;
  function decide(candidates: Iterable<string>): string | undefined {
    for (const clue of candidates) if (clues.get(clue)?.size === 1) return [...clues.get(clue)!][0];
    return undefined;
  }
  return (path, document) => {
    const format = formatOf(path);
    if (clues.size === 0 || !isBinary(format)) return undefined;
    // A Word file is often the researcher's own draft, which a DOI in it would tie to the wrong work.
    const isPaper = format === 'pdf' && document !== undefined;
    return decide(fileClues(project, path)) ?? (isPaper ? decide(pageClues(documentText(db, document, 1))) : undefined);
  };
}
