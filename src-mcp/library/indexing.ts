// Keeps the index in step with a project's files.
import { QiongliError, systemFault } from '../../src-core/errors.ts';
import type { Database } from '../../src-core/store/database.ts';
import type { Store } from '../../src-core/store/store.ts';
import {
  hasSameSizeAndTime,
  isOnlyInCloud,
  isSettled,
  isUnchanged,
  type ProjectFile,
  type Stamp,
} from '../projects/files.ts';
import { isListed, projectFault, type Project } from '../projects/projects.ts';
import { mayHoldReferences } from './bibliography.ts';
import { extractDocument, type Document } from './extraction.ts';
import { sweepDocuments, withIndex } from './index-db.ts';
import { countParserLanes } from './parser/children.ts';
import { contentFault } from './parser/faults.ts';
import { followZotero } from './zotero/linking.ts';

/** One project's view of the index. */
export interface Library {
  store: Store;
  project: Project;
  db: Database;
  /** Throws once the project has been forgotten, so that work under way does not put its text back. */
  requireRemembered: () => void;
}

/** A file's text, or why it has none. */
export type IndexResult = Document | QiongliError;

export interface WaitOptions {
  /** After this the work goes on, but the answer does not wait for it. */
  waitMs?: number;
  onProgress?: (done: number, total: number) => void;
}

interface IndexOptions extends WaitOptions {
  /** Which files are worth downloading from a cloud drive. By default only bibliographies, never a whole library. */
  downloads?: (file: ProjectFile) => boolean;
}

/** Well inside the 60 seconds that hosts allow a tool. */
export const WAIT_MS = 25_000;
const PROGRESS_MS = 250;

type Known = Document & { stamp: Stamp | null };
const underWay = new Map<string, Promise<IndexResult>>();
/** Text in another encoding has no document, and a large data file should not be read again by every search. */
const undecoded = new Map<string, { file: ProjectFile; error: QiongliError }>();
const remembered = new WeakMap<Database, { version: string; files: Map<string, Known> }>();

export function withLibrary<Result>(
  store: Store,
  project: Project,
  work: (library: Library) => Promise<Result>,
): Promise<Result> {
  followZotero(store, project);
  const wasListed = isListed(store, project.id);
  function requireRemembered(): void {
    if (wasListed && !isListed(store, project.id)) throw projectFault('project-unknown', project.id);
  }
  return withIndex(store, (db) => work({ store, project, db, requireRemembered }));
}

/** Read again only when this process or another has written to the index. */
function loadKnownFiles({ db, project }: Library): Map<string, Known> {
  const version = project.id + db.version();
  if (remembered.get(db)?.version !== version) {
    const rows = db.all<Document & { path: string; stamp: string }>(
      'SELECT path, stamp, id, digest, pages, problem FROM files JOIN documents ON id = document WHERE project = ?',
      project.id,
    );
    remembered.set(db, {
      version,
      files: new Map(rows.map((row) => [row.path, { ...row, stamp: JSON.parse(row.stamp) }])),
    });
  }
  return remembered.get(db)!.files;
}

function toIndexResult(file: ProjectFile, document: Document): IndexResult {
  return document.problem ? contentFault(document.problem, file.path) : document;
}

async function indexFile(library: Library, file: ProjectFile): Promise<IndexResult> {
  const { store, project, db, requireRemembered } = library;
  const { size, mtimeMs, ctimeMs, ino } = file.stat;
  // Without a stamp the file is hashed again next time.
  const stamp = JSON.stringify(isSettled(file.stat) ? { size, mtimeMs, ctimeMs, ino } : null);
  try {
    const document = await extractDocument({ machine: store.machine, db, requireRemembered }, file, ({ id }) => {
      const old = db.get<{ document: number }>(
        'SELECT document FROM files WHERE project = ? AND path = ?',
        project.id,
        file.path,
      );
      db.run('INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?)', project.id, file.path, stamp, id);
      if (old && old.document !== id) sweepDocuments(db, [old.document]);
    });
    return toIndexResult(file, document);
  } catch (error) {
    if (!(error instanceof QiongliError) || error.code === 'store-corrupt') throw error;
    if (error.code === 'not-utf8' && stamp !== 'null') undecoded.set(file.place, { file, error });
    return error;
  }
}

/** A call that comes while an earlier one is still indexing shares its work. */
function indexOnce(library: Library, file: ProjectFile): Promise<IndexResult> {
  const key = [library.store.folder, library.project.id, file.path, file.stat.ctimeMs].join('\n');
  if (!underWay.has(key))
    underWay.set(
      key,
      indexFile(library, file).finally(() => underWay.delete(key)),
    );
  return underWay.get(key)!;
}

/** The outcome for each of `files` that is ready in time, by path. */
export async function indexFiles(
  library: Library,
  files: ProjectFile[],
  { waitMs, onProgress, downloads = mayHoldReferences }: IndexOptions = {},
): Promise<Map<string, IndexResult>> {
  const known = loadKnownFiles(library);
  const outcomes = new Map<string, IndexResult>();
  const queue: ProjectFile[] = [];
  for (const file of files) {
    const row = known.get(file.path);
    const failed = undecoded.get(file.place);
    const isInCloud = isOnlyInCloud(library.store.machine, file.stat);
    const isSame = isInCloud ? hasSameSizeAndTime : isUnchanged;
    if (row?.stamp && isSame(row.stamp, file.stat)) outcomes.set(file.path, toIndexResult(file, row));
    else if (isInCloud && !downloads(file)) outcomes.set(file.path, systemFault('file-in-cloud', file.path));
    else if (failed?.file.path === file.path && isUnchanged(failed.file.stat, file.stat))
      outcomes.set(file.path, failed.error);
    else queue.push(file);
  }
  if (queue.length === 0) return outcomes;

  let isAwaited = true;
  let timer: NodeJS.Timeout | undefined;
  let reportedAt = 0;
  let turn: Promise<unknown> = Promise.resolve();
  // Small files first, so that a few large data files do not hold up every paper.
  const remaining = queue.sort((one, other) => one.stat.size - other.stat.size).values();
  // One lane more than there are parsers, so that none waits while a file is hashed or stored.
  const lanes = Array.from({ length: countParserLanes() + 1 }, async () => {
    for (const file of remaining) {
      outcomes.set(file.path, await indexOnce(library, file));
      if (isAwaited && Date.now() - reportedAt > PROGRESS_MS) {
        reportedAt = Date.now();
        onProgress?.(outcomes.size, files.length);
      }
      // One lane to each turn of the event loop, so that a request waits for one large text file and not three.
      await (turn = turn.then(() => new Promise(setImmediate)));
    }
  });
  const timeUp = new Promise((resolve) => waitMs !== undefined && (timer = setTimeout(resolve, waitMs)));
  try {
    await Promise.race([Promise.all(lanes), timeUp]);
  } finally {
    isAwaited = false;
    clearTimeout(timer);
  }
  return new Map(outcomes);
}

/** Forgets every file but `present`. Call it after indexing, so that a moved file's text is found, not parsed again. */
export function dropMissing(library: Library, present: Map<string, IndexResult>): void {
  const { db, project } = library;
  const gone = [...loadKnownFiles(library)].filter(([path]) => !present.has(path));
  if (gone.length === 0) return;
  db.transaction(() => {
    for (const [path] of gone) db.run('DELETE FROM files WHERE project = ? AND path = ?', project.id, path);
    sweepDocuments(
      db,
      gone.map(([, { id }]) => id),
    );
  });
}
