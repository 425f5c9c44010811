// What a candidate adds that nothing in the project or the run's reading supports.
import type { Store } from '../../src-core/store/store.ts';
import { loadBibliography, mayHoldReferences } from '../library/bibliography.ts';
import { parseReferences } from '../library/extraction.ts';
import { indexFiles, withLibrary } from '../library/indexing.ts';
import { contentFault } from '../library/parser/faults.ts';
import { findFile, listProjectFiles, type ProjectFile } from '../projects/files.ts';
import type { Project } from '../projects/projects.ts';
import { collectKeys, findDois, type Reference } from '../references/reference.ts';
import { findFormat } from '../text/formats.ts';
import { citationsIn, quotationsIn } from '../text/manuscript.ts';
import { isAuthor, mentionsIn, type Mention } from '../text/mentions.ts';
import { normaliseText } from '../text/plain.ts';
import { filterByDoi, filterByName, prepareShown, wasQuoted, wasRead } from './shown.ts';

export interface ChangedFile {
  path: string;
  before: string;
  after: string;
}

export interface Audit {
  unknownKeys: { path: string; key: string }[];
  unverified: { kind: 'reference' | 'quotation'; path: string; text: string }[];
}

const LONGEST_SHOWN = 300;

function isProse(path: string): boolean {
  return ['markdown', 'latex'].includes(findFormat(path) ?? '') || /\.(txt|rst|org)$/i.test(path);
}

function listAdded<Item>(
  { path, before, after }: ChangedFile,
  itemsIn: (path: string, text: string) => Item[],
  identity: (item: Item) => string = String,
): Item[] {
  const seen = new Set(itemsIn(path, before).map(identity));
  return itemsIn(path, after).filter((item) => !seen.has(identity(item)) && seen.add(identity(item)));
}

function describeReference({ key, author, year, title, doi }: Reference): string {
  return [key && `${key}:`, author, year && `(${year})`, title, doi && `doi:${doi}`].filter(Boolean).join(' ');
}

async function readReferences(store: Store, path: string, text: string): Promise<Reference[]> {
  const { references = [], problem } = text ? await parseReferences(store.machine, path, text) : {};
  if (problem) throw contentFault(problem, path);
  return references;
}

/** Where each project's references were last found, so that checking a key need not list thousands of sources. */
const referenceFiles = new Map<string, string[]>();

function findIfPresent(project: Project, path: string): ProjectFile[] {
  try {
    return [findFile(project, path)];
  } catch {
    return [];
  }
}

/** What is `lacking` from the project's bibliographies, leaving out those that the candidate replaces. */
async function findUnlisted<Wanted>(
  store: Store,
  project: Project,
  changed: ChangedFile[],
  lacking: (references: Reference[]) => Wanted[],
): Promise<Wanted[]> {
  if (lacking([]).length === 0) return [];
  async function missingFrom(files: ProjectFile[]): Promise<Wanted[]> {
    const untouched = files.filter((file) => !changed.some(({ path }) => path === file.path));
    const bibliography = await withLibrary(store, project, async (library) =>
      loadBibliography(library, await indexFiles(library, untouched)),
    );
    return lacking(bibliography.flatMap(({ references }) => references));
  }
  const usual = referenceFiles.get(project.id)?.flatMap((path) => findIfPresent(project, path));
  if (usual && (await missingFrom(usual)).length === 0) return [];
  const files = listProjectFiles(project, { only: mayHoldReferences });
  referenceFiles.set(
    project.id,
    files.map(({ path }) => path),
  );
  return missingFrom(files);
}

/**
 * `readTexts` is what the run has read from sources. `drafts` bear out no reference, but may be quoted, as a review does.
 * A key that the candidate itself adds to a bibliography is known.
 */
export async function auditCandidate(
  store: Store,
  project: Project,
  files: ChangedFile[],
  readTexts: string[],
  drafts: { texts: string[]; notIn: string[] } = { texts: [], notIn: [] },
): Promise<Audit> {
  const changed = files.map(({ path, before, after }) => ({
    path,
    before: normaliseText(before),
    after: normaliseText(after),
  }));
  const shown = prepareShown(readTexts);
  let withDrafts: typeof shown | undefined;
  const quotableIn = (path: string): typeof shown =>
    drafts.notIn.includes(path) ? shown : (withDrafts ??= [...shown, ...prepareShown(drafts.texts)]);
  const cited: Audit['unknownKeys'] = [];
  const mentioned: (Mention & { path: string })[] = [];
  const unverified: Audit['unverified'] = [];
  let own: Reference[] = [];
  function mark(kind: 'reference' | 'quotation', path: string, text: string): void {
    const isLong = text.length > LONGEST_SHOWN;
    unverified.push({ kind, path, text: isLong ? `${text.slice(0, LONGEST_SHOWN).toWellFormed()}…` : text });
  }

  for (const file of changed) {
    const { path } = file;
    const old = new Set((await readReferences(store, path, file.before)).map(describeReference));
    const references = await readReferences(store, path, file.after);
    own = own.concat(references);
    for (const reference of references) {
      if (!old.has(describeReference(reference)) && !wasRead(shown, reference))
        mark('reference', path, describeReference(reference));
    }
    const isTable = /\.[ct]sv$/i.test(path);
    if (!isProse(path) && !isTable) continue;
    for (const { key } of listAdded(file, citationsIn, ({ key }) => key)) cited.push({ path, key });
    // References typed as prose have no keys, but their DOIs, authors and years can still be checked.
    for (const doi of listAdded(file, (_, text) => findDois(text))) {
      const isKnown = references.some((one) => one.doi === doi) || filterByDoi(shown, doi).length > 0;
      if (!isKnown) mark('reference', path, `doi:${doi}`);
    }
    for (const { name, year, text } of listAdded(file, mentionsIn, ({ name, year }) => name + year)) {
      if (!filterByName(shown, name).some((one) => one.text.includes(year))) mentioned.push({ path, name, year, text });
    }
    for (const quotation of isTable ? [] : listAdded(file, quotationsIn)) {
      if (!wasQuoted(quotableIn(path), quotation)) mark('quotation', path, quotation);
    }
  }

  const unlisted = await findUnlisted(store, project, changed, (references) => {
    const byYear = Map.groupBy(own.concat(references), ({ year }) => year);
    return mentioned.filter(({ name, year }) => !byYear.get(year)?.some(({ author = '' }) => isAuthor(name, author)));
  });
  for (const { path, text } of unlisted) mark('reference', path, text);
  const unknownKeys = await findUnlisted(store, project, changed, (references) => {
    const known = collectKeys(own.concat(references));
    return cited.filter(({ key }) => !known.has(key));
  });
  return { unknownKeys, unverified };
}
