// Tells a project's folder by its files' content. Their names would not do, since every project has the same ones.
import fs from 'node:fs';
import path from 'node:path';
import { listReceipts } from '../../src-core/changes/receipts.ts';
import { sha256 } from '../../src-core/digest.ts';
import type { Store } from '../../src-core/store/store.ts';
import { limits } from '../contract/limits.ts';
import type { Project } from '../projects/projects.ts';

interface KnownFile {
  path: string;
  digest: string;
}

/** The app waits for the comparison, so it reads only this many files, and no large one. */
const MOST_FILES_COMPARED = 40;

function holdsFile(root: string, file: KnownFile): boolean {
  const place = path.join(root, file.path);
  try {
    const status = fs.statSync(place);
    return status.isFile() && status.size <= limits.submissionBytes && sha256(fs.readFileSync(place)) === file.digest;
  } catch {
    return false;
  }
}

/** The files of the latest change that wrote any. */
function listLastWritten(store: Store, { id }: Project): KnownFile[] {
  const written = listReceipts(store, { subject: { kind: 'project', id }, limit: 10 }).map(({ changes }) =>
    changes.flatMap(({ path: file, after }) => (after?.kind === 'file' ? { path: file, digest: after.digest } : [])),
  );
  return written.find((files) => files.length > 0) ?? [];
}

/** The project's own files, as its runs last watched or read them. */
function listLastSeen(store: Store, { id }: Project): KnownFile[] {
  return store.db.all<KnownFile>(
    `SELECT file.key AS path, file.value ->> 'content' AS digest FROM revisions, json_each(files) AS file
     WHERE project_id = ?1 AND file.value ->> 'content' IS NOT NULL
     UNION SELECT evidence.document ->> 'path', evidence.document ->> 'fileDigest' FROM evidence JOIN runs ON runs.id = run_id
     WHERE project_id = ?1 AND evidence.document ->> 'origin' = 'file' AND evidence.document ->> 'path' NOT LIKE '@%'`,
    id,
  );
}

/** True if Qiongli knows files of the project, and the folder has none of them as they were. */
export function isUnlikeProject(store: Store, project: Project, root: string): boolean {
  const known = [...listLastWritten(store, project), ...listLastSeen(store, project)];
  const there = known.filter((file) => fs.existsSync(path.join(root, file.path)));
  return known.length > 0 && !there.slice(0, MOST_FILES_COMPARED).some((file) => holdsFile(root, file));
}

/** Sure enough to act on unasked: the folder has every file of the project's latest change, byte for byte. */
export function holdsLastChange(store: Store, project: Project, root: string): boolean {
  const written = listLastWritten(store, project);
  return written.length > 0 && written.every((file) => holdsFile(root, file));
}
