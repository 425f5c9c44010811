import type { Store } from '../../src-core/store/store.ts';
import { projectFiles } from './files.ts';
import { fitting, RESULT_BYTES } from './passage.ts';
import type { Project } from './projects.ts';

export interface Listing {
  files: { path: string; bytes: number }[];
  total: number;
  /** The `cursor` that continues the list. */
  next?: string;
}

export async function listFiles(
  _store: Store,
  project: Project,
  { folder, cursor }: { folder?: string; cursor?: string },
): Promise<Listing> {
  const all = projectFiles(project, folder).map(({ path, stat }) => ({ path, bytes: stat.size }));
  const from = Number(cursor ?? 0);
  const files = fitting(all.slice(from), RESULT_BYTES);
  return { files, total: all.length, ...(from + files.length < all.length && { next: String(from + files.length) }) };
}
