// A source folder has moved. It keeps its @name, because the ledger and waiting drafts name their sources by it.
import fs from 'node:fs';
import path from 'node:path';
import { QiongliError } from '../../src-core/errors.ts';
import type { Store } from '../../src-core/store/store.ts';
import { readLedger } from '../evidence/ledger.ts';
import {
  findProject,
  grantSourceFolder,
  isFolder,
  listSourceNames,
  projectFault,
  type Project,
} from '../projects/projects.ts';

export function relocateSourceFolder(store: Store, id: string, name: string, folder: string): Project {
  const { sourceFolders } = findProject(store, id);
  if (!sourceFolders.flatMap(listSourceNames).includes(name)) throw projectFault('source-folder-unknown', name);
  return grantSourceFolder(store, id, folder, name);
}

/** A ledger that cannot be read is for the check to report, and must not stop a grant. */
function listLedgerPaths(project: Project): string[] {
  try {
    return readLedger(project).flatMap(({ location }) => location?.path ?? []);
  } catch (error) {
    if (error instanceof QiongliError) return [];
    throw error;
  }
}

function listReadPaths(store: Store, { id }: Project): string[] {
  const sql = `SELECT DISTINCT evidence.document ->> 'path' AS file FROM evidence JOIN runs ON runs.id = run_id WHERE project_id = ?`;
  return store.db.all<{ file: string }>(sql, id).map(({ file }) => file);
}

/** The @name that leads nowhere now, if this folder has most of the files that were quoted or read under it. */
function findFormerName(store: Store, project: Project, folder: string): string | undefined {
  const reachable = project.sourceFolders.filter(({ root }) => isFolder(root)).flatMap(listSourceNames);
  const orphans = [...new Set([...listLedgerPaths(project), ...listReadPaths(store, project)])].flatMap((file) => {
    const [, name, inside] = /^@([^/]+)\/(.+)$/.exec(file) ?? [];
    return name && inside && !reachable.includes(name)
      ? { name, isThere: fs.existsSync(path.join(folder, inside)) }
      : [];
  });
  const byName = [...Map.groupBy(orphans, ({ name }) => name)];
  return byName.find(([, files]) => files.filter(({ isThere }) => isThere).length > files.length / 2)?.[0];
}

/** Grants a folder, under its former name if it is a source folder that moved. */
export function grantOrRecogniseSourceFolder(store: Store, id: string, folder: string): Project {
  return grantSourceFolder(store, id, folder, findFormerName(store, findProject(store, id), folder));
}
