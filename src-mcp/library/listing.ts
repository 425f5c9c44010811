import { QiongliError } from '../../src-core/errors.ts';
import type { Store } from '../../src-core/store/store.ts';
import { RESULT_BYTES, summariseProblems, takeWithinBytes, type Problems } from '../contract/result-size.ts';
import { describePages } from '../pdf/scans.ts';
import { sourceFault } from '../projects/faults.ts';
import { listProjectFiles } from '../projects/files.ts';
import type { Project } from '../projects/projects.ts';
import { isNamedAsReferences, listReferenceFaults } from '../references/faults.ts';
import { findFormat, isBinary } from '../text/formats.ts';
import { loadReferences, mayHoldReferences } from './bibliography.ts';
import { createEntryFinder } from './entry-finder.ts';
import { loadPicturePages } from './extraction.ts';
import { indexFiles, withLibrary } from './indexing.ts';

interface ListedFile {
  path: string;
  bytes: number;
  pages?: number;
  /** Those that are pictures with little or no text, as "2-4, 7". */
  picturePages?: string;
  /** Null for a PDF that matches no bibliography entry. */
  citationKey?: string | null;
  /** How many entries a bibliography or an export holds. */
  references?: number;
  problems?: QiongliError[];
  notIndexed?: true;
}

export interface Listing {
  files: ListedFile[];
  total: number;
  /** The `cursor` that continues the list. */
  next?: string;
  /** Folders and links that could not be entered. */
  problems?: Problems;
}

const MOST_FILES = 150;
const MOST_BROKEN_LINES = 5;
/** A list is wanted at once, so it waits less for the index than a search does. */
const WAIT_MS = 10_000;

export function listFiles(
  store: Store,
  project: Project,
  { folder, cursor }: { folder?: string; cursor?: string },
): Promise<Listing> {
  return withLibrary(store, project, async (library) => {
    const unreachable: QiongliError[] = [];
    const all = listProjectFiles(project, { folder, onProblem: (problem) => unreachable.push(problem) });
    const from = cursor ? all.findIndex(({ path }) => path === cursor) : 0;
    if (from < 0) throw sourceFault('cursor-stale');
    const shown = all.slice(from, from + MOST_FILES);
    const described = shown.filter((file) => isBinary(findFormat(file.path)) || mayHoldReferences(file));
    const [entries, outcomes] = await Promise.all([
      createEntryFinder(library, WAIT_MS, folder ? undefined : all),
      indexFiles(library, described, { waitMs: WAIT_MS }),
    ]);

    function details(path: string): Partial<ListedFile> {
      const outcome = outcomes.get(path);
      const document = outcome instanceof QiongliError ? undefined : outcome;
      const entry = entries.find(path, document);
      const citationKey = entry && entry.key;
      if (outcome instanceof QiongliError) return { citationKey, problems: [outcome] };
      if (!document) return { citationKey, notIndexed: true };
      if (findFormat(path) === 'pdf') {
        const picturePages = describePages(loadPicturePages(library.db, document)) || undefined;
        return { pages: document.pages, picturePages, citationKey };
      }
      const list = loadReferences(library, document);
      const problems = listReferenceFaults(path, list)
        .slice(0, MOST_BROKEN_LINES)
        .map(({ error }) => error);
      return {
        citationKey,
        references: list.references.length || (isNamedAsReferences(path) ? 0 : undefined),
        ...(problems.length > 0 && { problems }),
      };
    }

    const files = takeWithinBytes(
      shown.map((file) => ({
        path: file.path,
        bytes: file.stat.size,
        ...(described.includes(file) ? details(file.path) : { citationKey: entries.find(file.path)?.key }),
      })),
      RESULT_BYTES - 1000,
    );
    return { files, total: all.length, next: all[from + files.length]?.path, problems: summariseProblems(unreachable) };
  });
}
