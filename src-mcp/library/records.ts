import type { Store } from '../../src-core/store/store.ts';
import { findFile } from '../projects/files.ts';
import type { Project } from '../projects/projects.ts';
import type { Reference } from '../references/reference.ts';
import { findFormat } from '../text/formats.ts';
import { loadReferences, mayHoldReferences } from './bibliography.ts';
import { withLibrary } from './indexing.ts';
import { loadDocument } from './reading.ts';

/** The records of a reference export, in order. Any other file has none. */
export async function loadRecords(store: Store, project: Project, path: string): Promise<Reference[]> {
  const file = findFile(project, path);
  if (!mayHoldReferences(file) || findFormat(path) === 'latex') return [];
  return withLibrary(
    store,
    project,
    async (library) => loadReferences(library, await loadDocument(library, file)).references,
  );
}
