// Which text in a project came from a model, so that a claim resting on it is labelled so.
import fs from 'node:fs';
import { readBackup } from '../../src-core/changes/backups.ts';
import { backupFolder, findReceipt, type Receipt } from '../../src-core/changes/receipts.ts';
import type { Store } from '../../src-core/store/store.ts';
import type { Project } from '../project/projects.ts';
import { findQuote } from '../project/quotes.ts';

export function recordWritten(store: Store, receipt: Receipt): void {
  for (const { path, after } of receipt.changes) {
    if (after?.kind === 'file')
      store.db.run('INSERT OR IGNORE INTO written_files VALUES (?, ?, ?)', receipt.subject.id, path, receipt.id);
  }
}

export function firstWrite(store: Store, project: Project, path: string): string | undefined {
  return store.db.get<{ receipt_id: string }>(
    'SELECT receipt_id FROM written_files WHERE project_id = ? AND path = ?',
    project.id,
    path,
  )?.receipt_id;
}

/** In a file that Qiongli has written, only words that were there before its first write count as the researcher's. */
export function isGenerated(store: Store, project: Project, path: string, quote: string): boolean {
  const receiptId = firstWrite(store, project, path);
  if (!receiptId) return false;
  if (!fs.existsSync(backupFolder(store, receiptId))) return true;
  const receipt = findReceipt(store, receiptId);
  const original = readBackup(store, receipt, receipt.changes.find((change) => change.path === path)?.before ?? null);
  return !original || !findQuote(original.toString(), quote);
}
