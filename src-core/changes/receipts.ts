import fs from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { canonical, sha256 } from '../digest.ts';
import type { Store } from '../store/store.ts';
import { syncFolder, type Entry } from './disk.ts';
import { changeFault } from './faults.ts';
import { Change, Purpose, type Plan } from './plan.ts';

/** A project's paths are relative to its folder, so they survive a move and say nothing about where it is. */
const Document = Purpose.extend({ id: z.string(), at: z.string(), planDigest: z.string(), changes: z.array(Change) });
export type Receipt = z.infer<typeof Document> & { undoneBy?: string };

function subjectKey({ kind, id }: Purpose['subject']): string {
  return `${kind}:${id}`;
}

function select(store: Store, clause: string, ...values: (string | number)[]): Receipt[] {
  return store.db
    .all<{ document: string; undone_by: string | null }>(
      `SELECT document, undone_by FROM receipts ${clause}`,
      ...values,
    )
    .map((row) => ({ ...Document.parse(JSON.parse(row.document)), ...(row.undone_by && { undoneBy: row.undone_by }) }));
}

/** Newest first. */
export function listReceipts(
  store: Store,
  page: { subject?: Purpose['subject']; limit?: number; offset?: number } = {},
): Receipt[] {
  const order = 'ORDER BY rowid DESC LIMIT ? OFFSET ?';
  const range = [page.limit ?? -1, page.offset ?? 0];
  return page.subject
    ? select(store, `WHERE done AND subject = ? ${order}`, subjectKey(page.subject), ...range)
    : select(store, `WHERE done ${order}`, ...range);
}

export function findReceipt(store: Store, id: string): Receipt {
  const [receipt] = select(store, 'WHERE done AND id = ?', id);
  if (!receipt) throw changeFault('receipt-unknown', id);
  return receipt;
}

/** Changes that began and have not ended: under way in another process, or cut short by a crash. */
export function unfinishedChanges(store: Store): Receipt[] {
  return select(store, 'WHERE NOT done ORDER BY rowid DESC');
}

function projectRoot(store: Store, { subject }: Purpose): string | undefined {
  if (subject.kind !== 'project') return undefined;
  return store.db.get<{ root: string }>('SELECT root FROM projects WHERE id = ?', subject.id)!.root;
}

/** A receipt's changes with absolute paths. */
export function changesOf(store: Store, receipt: Receipt): Change[] {
  const root = projectRoot(store, receipt);
  return root ? receipt.changes.map((change) => ({ ...change, path: path.join(root, change.path) })) : receipt.changes;
}

export function backupFolder(store: Store, receiptId: string): string {
  return path.join(store.folder, 'backups', receiptId);
}

export function readBackup(store: Store, receipt: Receipt, entry: Entry): Buffer | undefined {
  if (entry?.kind !== 'file') return undefined;
  const file = path.join(backupFolder(store, receipt.id), entry.digest);
  const bytes = fs.existsSync(file) ? fs.readFileSync(file) : undefined;
  if (!bytes || sha256(bytes) !== entry.digest) throw changeFault('backup-missing', receipt.id);
  return bytes;
}

export function writeJournal(store: Store, plan: Plan, id: string, at: string): Receipt {
  const { action, subject, facts } = plan;
  const root = projectRoot(store, plan);
  const changes = plan.changes.map((change) =>
    root ? { ...change, path: path.relative(root, change.path).replaceAll(path.sep, '/') } : change,
  );
  const receipt = { id, at, action, subject, facts, planDigest: plan.digest, changes };
  store.db.run('INSERT INTO receipts VALUES (?, 0, ?, NULL, ?)', id, subjectKey(subject), canonical(receipt));
  return receipt;
}

/** Keeps both sides of every file: the old for undo, the new to tell our keys from later edits. */
export function writeBackups(store: Store, plan: Plan, receiptId: string): void {
  const folder = backupFolder(store, receiptId);
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const entry of plan.changes.flatMap(({ before, after }) => [before, after])) {
    if (entry?.kind !== 'file') continue;
    fs.writeFileSync(path.join(folder, entry.digest), plan.contents.get(entry.digest)!, { mode: 0o600, flush: true });
  }
  for (const durable of [folder, path.dirname(folder), store.folder]) syncFolder(durable);
}

export function finishJournal(store: Store, receipt: Receipt): void {
  store.db.run('UPDATE receipts SET done = 1 WHERE id = ?', receipt.id);
  const { undoes } = receipt.facts;
  if (undoes) store.db.run('UPDATE receipts SET undone_by = ? WHERE id = ?', receipt.id, undoes);
}

export function dropJournal(store: Store, receipt: Receipt, { keepBackups }: { keepBackups: boolean }): void {
  store.db.run('DELETE FROM receipts WHERE id = ? AND NOT done', receipt.id);
  if (!keepBackups) fs.rmSync(backupFolder(store, receipt.id), { recursive: true, force: true });
}
