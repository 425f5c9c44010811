// The references that a manuscript can cite.
import { posix } from 'node:path';
import { QiongliError } from '../../src-core/errors.ts';
import { findFile, listProjectFiles } from '../projects/files.ts';
import { isSavedOrProposed, listPlaces, type FileProblem, type Proposed } from '../projects/includes.ts';
import { collectKeys, type Reference } from '../references/reference.ts';
import { isWordFile } from '../text/formats.ts';
import { normaliseText } from '../text/plain.ts';
import { loadReferences, mayHoldReferences } from './bibliography.ts';
import { parseReferences } from './extraction.ts';
import { indexFiles, type Library } from './indexing.ts';
import { manuscriptFault } from './manuscript-faults.ts';
import { contentFault } from './parser/faults.ts';
import { dropRepeatedWorks, mayListWorks } from './word-references.ts';

/** `path` is the file that holds the entry. */
export type FiledReference = Reference & { path: string };

/** A bibliography's name, and where the manuscript gives it. */
export interface NamedBibliography {
  name: string;
  path: string;
  line: number;
}

export interface LoadedReferences {
  references: FiledReference[];
  problems: FileProblem[];
}

/** Where each project's references were last found, so that checking a key need not list thousands of sources. */
const referenceFiles = new Map<string, string[]>();

async function readProposedReferences(
  { store }: Library,
  path: string,
  text: string,
): Promise<Reference[] | QiongliError> {
  const { references = [], problem } = text ? await parseReferences(store.machine, path, normaliseText(text)) : {};
  return problem ? contentFault(problem, path) : references;
}

export async function readBibliographies(
  library: Library,
  paths: string[],
  proposed: Proposed,
): Promise<LoadedReferences> {
  const saved = paths.filter((path) => !proposed.has(path) && isSavedOrProposed(library.project, path, proposed));
  const outcomes = await indexFiles(
    library,
    saved.map((path) => findFile(library.project, path)),
  );
  const lists: FiledReference[][] = [];
  const problems: FileProblem[] = [];
  for (const path of paths) {
    const outcome = proposed.has(path)
      ? await readProposedReferences(library, path, proposed.get(path)!)
      : (outcomes.get(path) ?? []);
    if (outcome instanceof QiongliError) problems.push({ path, line: 1, error: outcome });
    else
      lists.push(
        (Array.isArray(outcome) ? outcome : loadReferences(library, outcome).references).map((one) => ({
          ...one,
          path,
        })),
      );
  }
  return { references: lists.flat(), problems };
}

function listReferenceFiles({ project }: Library): string[] {
  const paths = listProjectFiles(project, { only: mayListWorks }).map(({ path }) => path);
  referenceFiles.set(project.id, paths);
  return paths;
}

/** Those of every bibliography in the project and its source folders. Given `keys`, it may stop once it has them all. */
export async function loadProjectReferences(
  library: Library,
  proposed: Proposed,
  keys?: string[],
): Promise<FiledReference[]> {
  async function readWithProposed(paths: string[]): Promise<FiledReference[]> {
    const all = new Set([...paths, ...[...proposed.keys()].filter((path) => mayHoldReferences({ path }))]);
    // A draft adds no citation field, so a Word file's works are those of the saved file.
    const texts = new Map([...proposed].filter(([path]) => !isWordFile(path)));
    const byFile = Map.groupBy((await readBibliographies(library, [...all], texts)).references, ({ path }) => path);
    const lists = [...byFile].map(([path, references]) => ({ path, references }));
    // A Word file's aliases only name PDFs. They must not pass for keys that a bibliography lacks.
    return dropRepeatedWorks(lists)
      .flatMap(({ references }) => references)
      .map((one) => (isWordFile(one.path) ? { ...one, aliases: undefined } : one));
  }
  const usual = keys && referenceFiles.get(library.project.id);
  if (usual) {
    const references = await readWithProposed(usual);
    const known = collectKeys(references);
    if (keys.every((key) => known.has(key))) return references;
  }
  return readWithProposed(listReferenceFiles(library));
}

/** A name that leads out of the project, as to Zotero's own export, is looked for in the source folders. */
export function locateBibliographies(
  library: Library,
  main: string,
  named: NamedBibliography[],
  proposed: Proposed,
): { paths: string[]; missing: FileProblem[] } {
  const paths = new Set<string>();
  const missing: FileProblem[] = [];
  let all: string[] | undefined;
  for (const { name, path, line } of named) {
    const place = listPlaces(main, path, name).find((one) => isSavedOrProposed(library.project, one, proposed));
    const fileName = posix.basename(name.replaceAll('\\', '/')).toLowerCase();
    const places = place
      ? [place]
      : (all ??= listReferenceFiles(library)).filter((one) => posix.basename(one).toLowerCase() === fileName);
    for (const one of places) paths.add(one);
    if (places.length === 0) missing.push({ path, line, error: manuscriptFault('bibliography-missing', name) });
  }
  return { paths: [...paths], missing };
}
