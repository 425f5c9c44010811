// Which sentences a draft adds, rewords and removes.
import type { Library } from '../library/indexing.ts';
import { loadDocuments, loadManuscript, type Manuscript } from '../library/manuscripts.ts';
import { listExistingFiles } from '../projects/existing.ts';
import type { FileProblem } from '../projects/includes.ts';
import { isProse } from '../text/formats.ts';
import type { ChangedFile } from './citations.ts';
import { findRewordings } from './rewording.ts';
import { placeSentences, type PlacedSentence } from './sentences.ts';

export interface DraftChanges {
  /** Every sentence of the draft's files, as they would be. */
  sentences: PlacedSentence[];
  /** Those that are new or changed. */
  added: PlacedSentence[];
  removed: PlacedSentence[];
  /** The old sentences that an added one only rewords. */
  rewordings: Map<PlacedSentence, PlacedSentence[]>;
  /** The manuscript and the files that it includes. */
  manuscriptFiles: Set<string>;
  manuscriptBefore: PlacedSentence[];
  manuscriptAfter: PlacedSentence[];
  /** What does not parse in the draft's files. `isNew` if it did before. */
  problems: (FileProblem & { isNew: boolean })[];
}

interface Versions {
  manuscript: Manuscript;
  before: PlacedSentence[];
  after: PlacedSentence[];
  oldProblems: number;
}

async function loadVersions(library: Library, path: string, files: ChangedFile[]): Promise<Versions> {
  const manuscript = await loadManuscript(library, path, new Map(files.map((file) => [file.path, file.after])));
  const old = await loadDocuments(library, manuscript.main, new Map(files.map((file) => [file.path, file.before])));
  return {
    manuscript,
    before: placeSentences({ documents: old, references: manuscript.references }),
    after: placeSentences(manuscript),
    oldProblems: old.flatMap(({ problems }) => problems).length,
  };
}

function listMissingFrom(sentences: PlacedSentence[], others: PlacedSentence[]): PlacedSentence[] {
  const ids = new Set(others.map(({ id }) => id));
  return sentences.filter(({ id }) => !ids.has(id));
}

/** `manuscriptPaths` are the files, or with a trailing slash the folders, in which uncited numbers need evidence. */
export async function findDraftChanges(
  library: Library,
  files: ChangedFile[],
  manuscriptPaths: string[],
): Promise<DraftChanges> {
  const written = new Set(files.map(({ path }) => path));
  const isNamed = (path: string): boolean =>
    manuscriptPaths.some((named) => (named.endsWith('/') ? path.startsWith(named) : path === named));
  const existing = listExistingFiles(library.project, manuscriptPaths).filter(isProse);
  const prose = [...written].filter(isProse);
  const loaded: Versions[] = [];
  for (const path of prose.length > 0 ? [...prose, ...existing] : []) {
    const isLoaded = loaded.some(({ manuscript }) => manuscript.documents.some((document) => document.path === path));
    if (!isLoaded) loaded.push(await loadVersions(library, path, files));
  }
  const main = loaded.filter(({ manuscript }) => manuscript.documents.some(({ path }) => isNamed(path)));
  const manuscriptBefore = main.flatMap(({ before }) => before);
  const manuscriptAfter = main.flatMap(({ after }) => after);
  const inDraft = (sentences: PlacedSentence[]): PlacedSentence[] => sentences.filter(({ path }) => written.has(path));

  // Moving a sentence between the manuscript's files changes nothing. Other documents each stand alone.
  const groups = [
    { before: manuscriptBefore, after: manuscriptAfter, elsewhere: [] },
    ...loaded.filter((one) => !main.includes(one)).map((one) => ({ ...one, elsewhere: manuscriptAfter })),
  ].map(({ before, after, elsewhere }) => {
    const added = listMissingFrom(inDraft(after), before);
    const removed = listMissingFrom(inDraft(before), after);
    return { added, removed, rewordings: findRewordings(added, removed, elsewhere) };
  });
  return {
    sentences: inDraft(loaded.flatMap(({ after }) => after)),
    added: groups.flatMap(({ added }) => added),
    removed: groups.flatMap(({ removed }) => removed),
    rewordings: new Map(groups.flatMap(({ rewordings }) => [...rewordings])),
    manuscriptFiles: new Set([
      ...existing,
      ...main.flatMap(({ manuscript }) => manuscript.documents.map(({ path }) => path)),
    ]),
    manuscriptBefore,
    manuscriptAfter,
    problems: loaded.flatMap(({ manuscript, oldProblems }) => {
      const isNew = manuscript.documents.flatMap(({ problems }) => problems).length > oldProblems;
      return manuscript.problems.filter(({ path }) => written.has(path)).map((problem) => ({ ...problem, isNew }));
    }),
  };
}
