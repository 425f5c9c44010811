import type { Store } from '../../src-core/store/store.ts';
import { mayHoldReferences, referencesOf } from './bibliography.ts';
import { fileAt } from './files.ts';
import { formatOf } from './formats.ts';
import { withLibrary } from './indexing.ts';
import type { Project } from './projects.ts';
import { documentOf } from './reading.ts';
import type { Reference } from './references.ts';

/** The records of a reference export, in order. Any other file has none. */
export async function recordsOf(store: Store, project: Project, path: string): Promise<Reference[]> {
  const file = fileAt(project, path);
  if (!mayHoldReferences(file) || formatOf(path) === 'latex') return [];
  return withLibrary(
    store,
    project,
    async (library) => referencesOf(library, await documentOf(library, file)).references,
  );
}
