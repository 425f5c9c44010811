// What a candidate adds that nothing in the project or the run's reading supports.
import type { Store } from '../../src-core/store/store.ts';
import { bibliographyOf, mayHoldReferences } from './bibliography.ts';
import { parseReferences } from './extraction.ts';
import { contentFault } from './faults.ts';
import { fileAt, projectFiles, type ProjectFile } from './files.ts';
import { formatOf } from './formats.ts';
import { indexFiles, withLibrary } from './indexing.ts';
import { citationsIn, quotationsIn } from './manuscript.ts';
import type { Project } from './projects.ts';
import { quoteFinder } from './quotes.ts';
import { bare, doisIn, type Reference } from './references.ts';
import { plainText } from './text.ts';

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
/** Where a quotation may depart from its source: an ellipsis, or the writer's words in brackets. */
const OMISSION = /\[[^[\]]*\]\p{Ll}*|(?:\. ?){3,}|…+|\\l?dots\b/u;

function isProse(path: string): boolean {
  return ['markdown', 'latex'].includes(formatOf(path) ?? '') || /\.txt$/i.test(path);
}

function added({ path, before, after }: ChangedFile, itemsIn: (path: string, text: string) => string[]): string[] {
  return [...new Set(itemsIn(path, after)).difference(new Set(itemsIn(path, before)))];
}

function describe({ key, author, year, title, doi }: Reference): string {
  return [key && `${key}:`, author, year && `(${year})`, title, doi && `doi:${doi}`].filter(Boolean).join(' ');
}

async function referencesIn(store: Store, path: string, text: string): Promise<Reference[]> {
  const { references = [], problem } = text ? await parseReferences(store.machine, path, text) : {};
  if (problem) throw contentFault(problem, path);
  return references;
}

/** A real title under an invented author or DOI is the commonest false reference, so one text must show all three. */
function wasRead({ title, author = '', doi = '' }: Reference, bareTexts: string[]): boolean {
  const facts = [title, author, doi].map(bare);
  return facts[0] !== '' && bareTexts.some((text) => facts.every((fact) => text.includes(fact)));
}

/** Makes the exact comparison, which is slow, only in texts that hold the quote's letters. */
function quoteTest(texts: string[], bareTexts: string[]): (quote: string) => boolean {
  const finders: ReturnType<typeof quoteFinder>[] = [];
  return (quote) => {
    const letters = bare(quote);
    return texts.some((text, at) => bareTexts[at]!.includes(letters) && (finders[at] ??= quoteFinder(text))(quote));
  };
}

/** A writer may change the first letter's case and the closing punctuation to fit a sentence. */
function wasQuoted(quotation: string, isInSources: (quote: string) => boolean): boolean {
  return quotation
    .split(OMISSION)
    .map((piece) => piece.replace(/^[\s.,;:，。]+|[\s.,;:!?，。；：！？]+$/g, ''))
    .filter(Boolean)
    .every((piece) => {
      const forms = [piece[0]!.toLowerCase(), piece[0]!.toUpperCase()].map((first) => first + piece.slice(1));
      return forms.some(isInSources);
    });
}

/** Where each project's references were last found, so that checking a key need not list thousands of sources. */
const referenceFiles = new Map<string, string[]>();

function stillThere(project: Project, path: string): ProjectFile[] {
  try {
    return [fileAt(project, path)];
  } catch {
    return [];
  }
}

/** Those of `cited` that no bibliography holds, other than one that the candidate replaces. */
async function unknownAmong(
  store: Store,
  project: Project,
  cited: Audit['unknownKeys'],
  changed: ChangedFile[],
): Promise<Audit['unknownKeys']> {
  async function missingFrom(files: ProjectFile[]): Promise<Audit['unknownKeys']> {
    const untouched = files.filter((file) => !changed.some(({ path }) => path === file.path));
    const bibliography = await withLibrary(store, project, async (library) =>
      bibliographyOf(library, await indexFiles(library, untouched)),
    );
    const known = new Set(bibliography.flatMap(({ references }) => references.map(({ key }) => key)));
    return cited.filter(({ key }) => !known.has(key));
  }
  const usual = referenceFiles.get(project.id)?.flatMap((path) => stillThere(project, path));
  if (cited.length === 0 || (usual && (await missingFrom(usual)).length === 0)) return [];
  const files = projectFiles(project).filter(mayHoldReferences);
  referenceFiles.set(
    project.id,
    files.map(({ path }) => path),
  );
  return missingFrom(files);
}

/** `readTexts` is what the run has read from sources. A key that the candidate itself adds to a bibliography is known. */
export async function auditCandidate(
  store: Store,
  project: Project,
  files: ChangedFile[],
  readTexts: string[],
): Promise<Audit> {
  const changed = files.map(({ path, before, after }) => ({
    path,
    before: plainText(before),
    after: plainText(after),
  }));
  const bareTexts = readTexts.map(bare);
  const [cited, unverified, ownKeys] = [
    [] as Audit['unknownKeys'],
    [] as Audit['unverified'],
    new Set<string | undefined>(),
  ];
  const isInSources = quoteTest(readTexts, bareTexts);

  for (const file of changed) {
    const { path } = file;
    const mark = (kind: 'reference' | 'quotation', text: string): unknown =>
      unverified.push({
        kind,
        path,
        text: text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN).toWellFormed()}…` : text,
      });
    const old = new Set((await referencesIn(store, path, file.before)).map(describe));
    const references = await referencesIn(store, path, file.after);
    for (const reference of references) {
      ownKeys.add(reference.key);
      if (!old.has(describe(reference)) && !wasRead(reference, bareTexts)) mark('reference', describe(reference));
    }
    if (!isProse(path) && !/\.[ct]sv$/i.test(path)) continue;
    for (const key of added(file, (...text) => citationsIn(...text).map(({ key }) => key))) cited.push({ path, key });
    // A reference list typed as prose has no keys, but its DOIs can still be checked.
    for (const doi of added(file, (_, text) => doisIn(text))) {
      const isKnown =
        references.some((reference) => reference.doi === doi) || bareTexts.some((text) => text.includes(bare(doi)));
      if (!isKnown) mark('reference', `doi:${doi}`);
    }
    for (const quotation of isProse(path) ? added(file, quotationsIn) : []) {
      if (!wasQuoted(quotation, isInSources)) mark('quotation', quotation);
    }
  }

  const foreign = cited.filter(({ key }) => !ownKeys.has(key));
  return { unknownKeys: await unknownAmong(store, project, foreign, changed), unverified };
}
