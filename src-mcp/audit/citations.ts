// The references that a candidate adds and that nothing in the project or the run's reading supports.
import type { Store } from '../../src-core/store/store.ts';
import { parseReferences } from '../library/extraction.ts';
import { withLibrary, type Library } from '../library/indexing.ts';
import { loadProjectReferences } from '../library/manuscript-references.ts';
import { loadDocuments, loadManuscript, type Manuscript, type ManuscriptDocument } from '../library/manuscripts.ts';
import { contentFault } from '../library/parser/faults.ts';
import type { Proposed } from '../projects/includes.ts';
import type { Project } from '../projects/projects.ts';
import { collectKeys, findDois, type Reference } from '../references/reference.ts';
import { isProse } from '../text/formats.ts';
import type { Mention } from '../text/manuscript.ts';
import { isAuthor } from '../text/mentions.ts';
import { normaliseText } from '../text/plain.ts';
import { isTableFile } from '../text/table-rows.ts';
import { filterByDoi, filterByName, prepareShown, wasRead } from './shown.ts';

export interface ChangedFile {
  path: string;
  before: string;
  after: string;
}

export interface ReferenceAudit {
  /** `loaded` holds the bibliographies of the file's manuscript, if it names any. */
  unknownKeys: { path: string; key: string; loaded?: string[] }[];
  unverified: { kind: 'reference'; path: string; text: string }[];
}

interface ParsedChange {
  manuscript: Manuscript;
  before?: ManuscriptDocument;
  after: ManuscriptDocument;
}

const LONGEST_SHOWN = 300;

function listAdded<Version, Item>(
  { before, after }: { before?: Version; after?: Version },
  listItems: (version: Version) => Item[],
  identity: (item: Item) => string = String,
): Item[] {
  const seen = new Set(before ? listItems(before).map(identity) : []);
  return (after ? listItems(after) : []).filter((item) => !seen.has(identity(item)) && seen.add(identity(item)));
}

function describeReference({ key, author, year, title, doi }: Reference): string {
  return [key && `${key}:`, author, year && `(${year})`, title, doi && `doi:${doi}`].filter(Boolean).join(' ');
}

async function readReferences(store: Store, path: string, text: string): Promise<Reference[]> {
  const { references = [], problem } = text ? await parseReferences(store.machine, path, text) : {};
  if (problem) throw contentFault(problem, path);
  return references;
}

/** Each changed file of prose as parsed before and after, with its manuscript. A manuscript is loaded only once. */
async function parseChanges(library: Library, changed: ChangedFile[]): Promise<Map<string, ParsedChange>> {
  const before: Proposed = new Map(changed.map((file) => [file.path, file.before]));
  const after: Proposed = new Map(changed.map((file) => [file.path, file.after]));
  const parsed = new Map<string, ParsedChange>();
  for (const { path } of changed) {
    if (parsed.has(path) || !(isProse(path) || isTableFile(path))) continue;
    const manuscript = await loadManuscript(library, path, after);
    const failure = manuscript.problems.find(({ path, error }) => after.has(path) && error.code.startsWith('parser-'));
    if (failure) throw failure.error;
    const earlier = await loadDocuments(library, manuscript.main, before);
    for (const document of manuscript.documents) {
      if (!after.has(document.path)) continue;
      parsed.set(document.path, {
        manuscript,
        after: document,
        before: earlier.find((one) => one.path === document.path),
      });
    }
  }
  return parsed;
}

/** `readTexts` is what the run has read from sources. A key that the candidate itself adds to a bibliography is known. */
export async function auditReferences(
  store: Store,
  project: Project,
  files: ChangedFile[],
  readTexts: string[],
): Promise<ReferenceAudit> {
  const changed = files.map(({ path, before, after }) => ({
    path,
    before: normaliseText(before),
    after: normaliseText(after),
  }));
  const shown = prepareShown(readTexts);
  const parsed = await withLibrary(store, project, (library) => parseChanges(library, changed));
  const unknownKeys: ReferenceAudit['unknownKeys'] = [];
  const mentioned: (Mention & { path: string })[] = [];
  const unread: { path: string; doi: string }[] = [];
  const unverified: ReferenceAudit['unverified'] = [];
  function mark(path: string, text: string): void {
    const isLong = text.length > LONGEST_SHOWN;
    unverified.push({
      kind: 'reference',
      path,
      text: isLong ? `${text.slice(0, LONGEST_SHOWN).toWellFormed()}…` : text,
    });
  }

  for (const file of changed) {
    const { path } = file;
    const old = new Set((await readReferences(store, path, file.before)).map(describeReference));
    const references = await readReferences(store, path, file.after);
    for (const reference of references) {
      if (!old.has(describeReference(reference)) && !wasRead(shown, reference))
        mark(path, describeReference(reference));
    }
    const change = parsed.get(path);
    if (!change) continue;
    const known = collectKeys(change.manuscript.references);
    for (const key of listAdded(change, ({ citations }) => citations.map((citation) => citation.key))) {
      // In a table of data, an @ before a bare name is more often a user name than a citation.
      const isUserName = isTableFile(path) && !/\d{4}/.test(key);
      if (!known.has(key) && !isUserName) unknownKeys.push({ path, key, loaded: change.manuscript.bibliographies });
    }
    // References typed as prose have no keys, but their DOIs, authors and years can still be checked.
    for (const doi of listAdded(file, findDois)) {
      if (!references.some((one) => one.doi === doi) && filterByDoi(shown, doi).length === 0)
        unread.push({ path, doi });
    }
    for (const mention of listAdded(
      change,
      ({ mentions }) => mentions,
      ({ name, year }) => name + year,
    )) {
      if (!filterByName(shown, mention.name).some(({ text }) => text.includes(mention.year)))
        mentioned.push({ ...mention, path });
    }
  }

  const proposed = new Map(changed.map(({ path, after }) => [path, after]));
  const listed =
    unread.length + mentioned.length > 0
      ? await withLibrary(store, project, (library) => loadProjectReferences(library, proposed))
      : [];
  for (const { path, doi } of unread) if (!listed.some((one) => one.doi === doi)) mark(path, `doi:${doi}`);
  const byYear = Map.groupBy(listed, ({ year }) => year);
  for (const { path, text, name, year } of mentioned) {
    if (!byYear.get(year)?.some(({ author = '' }) => isAuthor(name, author))) mark(path, text);
  }
  return { unknownKeys, unverified };
}
