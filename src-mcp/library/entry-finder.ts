// Which entry of the bibliography a file is the text of.
import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import type { Database } from '../../src-core/store/database.ts';
import { listProjectFiles, type ProjectFile } from '../projects/files.ts';
import type { Project } from '../projects/projects.ts';
import { isDistinctive, type Reference } from '../references/reference.ts';
import { findFormat } from '../text/formats.ts';
import { lettersAndDigits } from '../text/plain.ts';
import { listDocuments, loadBibliography, type Bibliography } from './bibliography.ts';
import { loadDocumentText, type Document } from './extraction.ts';
import { readFirstPage } from './first-page.ts';
import { indexFiles, type Library } from './indexing.ts';
import type { FiledReference } from './manuscript-references.ts';
import { dropRepeatedWorks, mayListWorks } from './word-references.ts';

/** A reference that can be cited. */
export type KeyedReference = Reference & { key: string };

/** Entries by `file:` path, `name:`, `key:`, `doi:` and `title:`, one for each key. */
type Clues = Map<string, KeyedReference[]>;

export interface EntryFinder {
  /** Null means that no entry matches a PDF, and undefined that it cannot be told. */
  find(path: string, document?: Document): KeyedReference | null | undefined;
  /** False when time ran out before every bibliography was read. */
  isComplete: boolean;
}

const remembered = new WeakMap<
  Database,
  { version: string; clues: Clues; byFirstPage: Map<string, KeyedReference | undefined> }
>();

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
export function listAttachments({ files = '' }: Reference, bibliographyPath: string): string[] {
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
    // Database exports carry record numbers as keys, which must not compete with real ones.
    for (const entry of references.filter((one): one is KeyedReference => /\D/.test(one.key ?? ''))) {
      const title = lettersAndDigits(entry.title);
      const own = listAttachments(entry, path).flatMap((attachment) => listFileClues(project, attachment));
      for (const key of [entry.key, ...(entry.aliases ?? [])]) own.push(`key:${key.normalize().toLowerCase()}`);
      if (entry.doi) own.push(`doi:${entry.doi}`);
      if (isDistinctive(title)) own.push(`title:${title}`);
      for (const clue of own) {
        const known = clues.get(clue) ?? [];
        if (!known.some(({ key }) => key === entry.key)) known.push(entry);
        clues.set(clue, known);
      }
    }
  }
  return clues;
}

/** Zotero's own CSL export has an item's address for a key, which gives way to one that a person would type. */
function listEntries(clues: Clues, clue: string): KeyedReference[] {
  const entries = clues.get(clue) ?? [];
  const typed = entries.filter(({ key }) => !/^https?:/.test(key));
  return typed.length > 0 ? typed : entries;
}

/** A clue that points to two keys decides nothing. */
function chooseEntry(clues: Clues, clue: string): KeyedReference | undefined {
  const [entry, rival] = listEntries(clues, clue);
  return rival ? undefined : entry;
}

function findNamesake(clues: Clues, path: string): KeyedReference | undefined {
  // Notes on a paper are often named after its key too.
  if (/(^|\/)notes\/[^/]+\.(md|txt|docx)$/i.test(path)) return undefined;
  const stem = /([^/]+)\.(?:pdf|txt|md|docx)$/i.exec(path)?.[1];
  return stem ? chooseEntry(clues, `key:${stem.normalize().toLowerCase()}`) : undefined;
}

function chooseByFirstPage(clues: Clues, page: string, namesake?: KeyedReference): KeyedReference | undefined {
  const { entries, rulesOut } = readFirstPage(page, {
    byTitle: (title) => listEntries(clues, `title:${title}`),
    byDoi: (doi) => listEntries(clues, `doi:${doi}`),
  });
  if (namesake && !rulesOut(namesake)) return namesake;
  return entries.length === 1 ? entries[0] : undefined;
}

/**
 * By the bibliography's `file` field, then a file name that is a key, then a PDF's first page.
 * `cited` may hold entries that no bibliography on disk has, such as those that a draft adds.
 */
export async function createEntryFinder(
  library: Library,
  waitMs?: number,
  allFiles?: ProjectFile[],
  cited: FiledReference[] = [],
): Promise<EntryFinder> {
  const { db, project } = library;
  const lists = allFiles?.filter(mayListWorks) ?? listProjectFiles(project, { only: mayListWorks });
  const outcomes = await indexFiles(library, lists, { waitMs });
  const isComplete = outcomes.size === lists.length;
  const version = [
    project.id,
    ...listDocuments(outcomes)
      .map(([path, { id }]) => `${path} ${id}`)
      .sort(),
  ].join('\n');
  if (remembered.get(db)?.version !== version) {
    const clues = collectClues(project, dropRepeatedWorks(loadBibliography(library, outcomes)));
    remembered.set(db, { version, clues, byFirstPage: new Map() });
  }
  const saved = remembered.get(db)!;
  const unsaved = cited.filter(({ key = '' }) => !saved.clues.has(`key:${key.normalize().toLowerCase()}`));
  const added = unsaved.map((one) => ({ path: one.path, references: [one], brokenLines: [] }));
  const clues =
    added.length > 0
      ? collectClues(project, dropRepeatedWorks([...loadBibliography(library, outcomes), ...added]))
      : saved.clues;
  const byFirstPage = added.length > 0 ? new Map<string, KeyedReference | undefined>() : saved.byFirstPage;
  let pathsByName: Map<string, ProjectFile[]> | undefined;

  function findAttached(path: string): KeyedReference | undefined {
    const [place, name] = listFileClues(project, path);
    const entry = chooseEntry(clues, place!);
    if (entry || !name || !clues.has(name)) return entry;
    pathsByName ??= Map.groupBy(allFiles ?? listProjectFiles(project), (file) => posix.basename(file.path));
    // Two companies can each have an "Annual Report 2020.pdf".
    return (pathsByName.get(posix.basename(path))?.length ?? 0) <= 1 ? chooseEntry(clues, name) : undefined;
  }

  function find(path: string, document?: Document): KeyedReference | null | undefined {
    const attached = findAttached(path);
    if (attached) return attached;
    const namesake = findNamesake(clues, path);
    // Any other file is often the researcher's own draft, which a DOI in it would tie to the wrong work.
    if (!document || findFormat(path) !== 'pdf') return namesake;
    const question = `${document.id} ${namesake?.key ?? ''}`;
    if (!byFirstPage.has(question))
      byFirstPage.set(question, chooseByFirstPage(clues, loadDocumentText(db, document, 1), namesake));
    return byFirstPage.get(question) ?? (isComplete ? null : undefined);
  }

  return { find, isComplete };
}
