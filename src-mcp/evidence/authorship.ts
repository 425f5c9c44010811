// Which text in a project came from a model, so that a claim resting on it is labelled so.
import fs from 'node:fs';
import { relative, sep } from 'node:path';
import { readBackup } from '../../src-core/changes/backups.ts';
import { backupFolder, findReceipt, type Receipt } from '../../src-core/changes/receipts.ts';
import type { Store } from '../../src-core/store/store.ts';
import { resolveReadable } from '../projects/paths.ts';
import type { Project } from '../projects/projects.ts';
import { createQuoteFinder } from '../text/quotes.ts';

export function recordWritten(store: Store, receipt: Receipt): void {
  for (const { path, after } of receipt.changes) {
    if (after?.kind === 'file')
      store.db.run(
        'INSERT OR IGNORE INTO written_files (project_id, path, receipt_id) VALUES (?, ?, ?)',
        receipt.subject.id,
        path,
        receipt.id,
      );
  }
}

/** The path with symlinks followed, or as given if it now leads out of the project. */
function resolveName(project: Project, named: string): string {
  try {
    return relative(project.root, resolveReadable(project, named)).replaceAll(sep, '/');
  } catch {
    return named;
  }
}

/** The first receipt that wrote this file, following symlinks. */
export function findFirstWrite(
  store: Store,
  project: Project,
  named: string,
): { receiptId: string; path: string } | undefined {
  return store.db.get(
    'SELECT receipt_id AS receiptId, path FROM written_files WHERE project_id = ? AND path = ?',
    project.id,
    resolveName(project, named),
  );
}

/** In a file that Qiongli has written, only what was there before its first write counts as the researcher's. */
export function readTextBeforeQiongli(store: Store, project: Project, named: string): string | undefined {
  const first = findFirstWrite(store, project, named);
  if (!first) return undefined;
  if (!fs.existsSync(backupFolder(store, first.receiptId))) return '';
  const receipt = findReceipt(store, first.receiptId);
  const change = receipt.changes.find(({ path }) => path === first.path);
  const original = change && readBackup(store, receipt, change, 'before');
  return original?.toString() ?? '';
}

function createOwnWordsTest(store: Store, project: Project, named: string): (quote: string) => unknown {
  const original = readTextBeforeQiongli(store, project, named);
  return original === undefined ? () => true : createQuoteFinder(original);
}

export type Authorship = (path: string, quote: string) => 'source' | 'generated';

/** For the claims of one submission, which may quote one long manuscript hundreds of times. */
export function createAuthorshipTest(store: Store, project: Project): Authorship {
  const finders = new Map<string, ReturnType<typeof createOwnWordsTest>>();
  return (path, quote) => {
    if (!finders.has(path)) finders.set(path, createOwnWordsTest(store, project, path));
    return finders.get(path)!(quote) ? 'source' : 'generated';
  };
}
