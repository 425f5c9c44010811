import fs from 'node:fs';
import path from 'node:path';
import { canonical } from '../digest.ts';
import type { Store } from '../store/store.ts';
import { changeFault } from './faults.ts';
import type { Change, Plan } from './plan.ts';
import { inheritPrivacy, type Subject } from './purpose.ts';
import { parseReceipt, RECEIPT_VERSION, type StoredReceipt } from './stored-receipt.ts';

export type Receipt = StoredReceipt & { undoneBy?: string };

export function formatSubject({ kind, id }: Subject): string {
  return `${kind}:${id}`;
}

function selectReceipts(store: Store, clause: string, ...values: (string | number)[]): Receipt[] {
  return store.db
    .all<{ document: string; undone_by: string | null }>(
      `SELECT document, undone_by FROM receipts ${clause}`,
      ...values,
    )
    .flatMap((row) => {
      const stored = parseReceipt(row.document);
      return stored ? { ...stored, ...(row.undone_by && { undoneBy: row.undone_by }) } : [];
    });
}

/** Newest first. */
export function listReceipts(
  store: Store,
  page: { subject?: Subject; limit?: number; offset?: number } = {},
): Receipt[] {
  const order = 'ORDER BY rowid DESC LIMIT ? OFFSET ?';
  const range = [page.limit ?? -1, page.offset ?? 0];
  return page.subject
    ? selectReceipts(store, `WHERE done AND subject = ? ${order}`, formatSubject(page.subject), ...range)
    : selectReceipts(store, `WHERE done ${order}`, ...range);
}

export function findReceipt(store: Store, id: string): Receipt {
  const [receipt] = selectReceipts(store, 'WHERE done AND id = ?', id);
  if (!receipt) throw changeFault('receipt-unknown', id);
  return receipt;
}

/** Follows a chain of undos back to the change that it began from. `restores` says whether that change then stands. */
export function findOrigin(store: Store, receipt: Receipt): { origin: Receipt; restores: boolean } {
  if (receipt.kind !== 'undo') return { origin: receipt, restores: true };
  const { origin, restores } = findOrigin(store, findReceipt(store, receipt.facts.undoes));
  return { origin, restores: !restores };
}

/** Changes that began and have not ended: under way in another process, or cut short by a crash. */
export function listUnfinishedChanges(store: Store): Receipt[] {
  return selectReceipts(store, 'WHERE NOT done ORDER BY rowid DESC');
}

export function findProjectRoot(store: Store, { subject }: { subject: Subject }): string | undefined {
  if (subject.kind !== 'project') return undefined;
  return store.db.get<{ root: string }>('SELECT root FROM projects WHERE id = ?', subject.id)!.root;
}

/** A receipt's changes with absolute paths. */
export function resolveChanges(store: Store, receipt: Receipt): Change[] {
  const root = findProjectRoot(store, receipt);
  if (!root) return receipt.changes;
  // On a drive that is not connected, every file would look as if the user had deleted it.
  if (!fs.existsSync(root)) throw changeFault('receipt-folder-missing', root);
  return receipt.changes.map((change) => ({ ...change, path: path.join(root, change.path) }));
}

export function locateBackup(store: Store, receiptId: string): string {
  return path.join(store.folder, 'backups', receiptId);
}

export function dropBackups(store: Store, receiptId: string): void {
  fs.rmSync(locateBackup(store, receiptId), { recursive: true, force: true });
}

export function writeJournal(store: Store, plan: Plan, id: string, at: string): Receipt {
  const { changes: planned, digest: planDigest, contents: _contents, ...purpose } = plan;
  const root = findProjectRoot(store, plan);
  const changes = planned.map((change) =>
    root ? { ...change, path: path.relative(root, change.path).replaceAll(path.sep, '/') } : change,
  );
  const receipt = { version: RECEIPT_VERSION, id, at, ...purpose, planDigest, changes };
  store.db.run(
    'INSERT INTO receipts (id, done, subject, document) VALUES (?, 0, ?, ?)',
    id,
    formatSubject(plan.subject),
    canonical(receipt),
  );
  return receipt;
}

/** Undoing an undo puts its change back in effect, so the mark alternates down the chain of undos. */
function markUndone(store: Store, id: string, by: string | null): void {
  store.db.run('UPDATE receipts SET undone_by = ? WHERE id = ?', by, id);
  const { kind, facts } = findReceipt(store, id);
  if (kind === 'undo') markUndone(store, facts.undoes, by ? null : id);
}

export function finishJournal(store: Store, receipt: Receipt): void {
  store.db.run('UPDATE receipts SET done = 1 WHERE id = ?', receipt.id);
  if (receipt.kind !== 'undo') return;
  const { undoes } = receipt.facts;
  const { undoneBy } = findReceipt(store, undoes);
  if (undoneBy) throw changeFault('already-undone', undoes, undoneBy);
  markUndone(store, undoes, receipt.id);
}

/**
 * Ends a journal that was rolled back. Files that someone had edited since were left as they are, and what
 * they held before is then only in the backups, so the journal stays as an `interrupted` receipt for them.
 */
export function closeJournal(store: Store, journal: Receipt, leftAlone: string[]): void {
  if (leftAlone.length === 0) {
    dropBackups(store, journal.id);
    store.db.run('DELETE FROM receipts WHERE id = ?', journal.id);
    return;
  }
  const places = resolveChanges(store, journal).map((change) => change.path);
  const changes = journal.changes.filter((_, at) => leftAlone.includes(places[at]!));
  const receipt: Receipt = {
    ...journal,
    kind: 'interruption',
    action: 'interrupted',
    facts: { ...inheritPrivacy(journal), interrupted: journal.action },
    changes,
  };
  store.db.run('UPDATE receipts SET done = 1, document = ? WHERE id = ?', canonical(receipt), journal.id);
}
