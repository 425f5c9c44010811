import type { QiongliError } from '../../src-core/errors.ts';
import type { Store } from '../../src-core/store/store.ts';
import { projectFiles } from './files.ts';
import { breakBefore, fitting, RESULT_BYTES, type Passage } from './passage.ts';
import { explainAt } from './paths.ts';
import type { Project } from './projects.ts';
import { readSource } from './reading.ts';

export interface SearchResult {
  hits: Passage[];
  /** Files that were not searched because the index has not reached them yet. */
  notIndexed?: { count: number; paths: string[]; fix: string };
  /** Files that cannot be searched. */
  problems?: { count: number; errors: QiongliError[] };
}

export async function searchSources(
  store: Store,
  project: Project,
  { query, folder, limit = 8 }: { query: string; folder?: string; limit?: number },
  onProgress?: (done: number, total: number) => void,
): Promise<SearchResult> {
  const [hits, errors, files] = [[] as Passage[], [] as QiongliError[], projectFiles(project, folder)];
  for (const [done, { path }] of files.entries()) {
    onProgress?.(done, files.length);
    try {
      const { passage } = await readSource(store, project, { path });
      const at = passage.text.toLowerCase().indexOf(query.toLowerCase());
      const [start, end] = [breakBefore(passage.text, at - 200), breakBefore(passage.text, at + 400)];
      if (at >= 0) hits.push({ ...passage, start, end, text: passage.text.slice(start, end) });
    } catch (error) {
      errors.push(explainAt(path, error));
    }
  }
  return {
    hits: fitting(hits.slice(0, limit), RESULT_BYTES),
    ...(errors.length > 0 && { problems: { count: errors.length, errors: fitting(errors, 1000) } }),
  };
}
