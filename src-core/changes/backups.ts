import fs from 'node:fs';
import path from 'node:path';
import { sha256 } from '../digest.ts';
import { log } from '../log.ts';
import type { Store } from '../store/store.ts';
import { syncFolder, type Entry } from './disk.ts';
import { changeFault } from './faults.ts';
import type { Plan } from './plan.ts';
import type { Subject } from './purpose.ts';
import { backupFolder, dropBackups, findReceipt, listReceipts, type Receipt } from './receipts.ts';

export const HOST_BACKUPS_KEPT = 5;
export const USER_CONTENT_KEPT_DAYS = 90;

function digestOf(entry: Entry): string[] {
  return entry?.kind === 'file' ? [entry.digest] : [];
}

/** Keeps both sides of every file: the old for undo, the new to tell our keys from later edits. */
export function writeBackups(store: Store, plan: Plan, receipt: Receipt): void {
  const folder = backupFolder(store, receipt.id);
  const keep = (name: string, content: string | Buffer): void =>
    fs.writeFileSync(path.join(folder, name), content, { mode: 0o600, flush: true });
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  // Maps the digests to paths, for recovery by hand if the database is lost.
  keep('receipt.json', JSON.stringify(receipt, null, 2));
  for (const digest of new Set(plan.changes.flatMap(({ before, after }) => [before, after].flatMap(digestOf)))) {
    keep(digest, plan.contents.get(digest)!);
  }
  for (const durable of [folder, path.dirname(folder), store.folder]) syncFolder(durable);
}

export function readBackup(store: Store, receipt: Receipt, entry: Entry): Buffer | undefined {
  if (entry?.kind !== 'file') return undefined;
  const file = path.join(backupFolder(store, receipt.id), entry.digest);
  const bytes = fs.existsSync(file) ? fs.readFileSync(file) : undefined;
  if (!bytes || sha256(bytes) !== entry.digest) throw changeFault('backup-missing', receipt.id);
  return bytes;
}

/** Of one host's receipts, newest first. Bytes that no receipt wrote are the user's, and are kept much longer. */
function selectExpired(receipts: Receipt[], now: Date): Receipt[] {
  // Undos are left out: the bytes that they write may be the user's.
  const written = receipts.filter(({ kind }) => kind !== 'undo').flatMap(({ changes }) => changes);
  const ours = new Set(written.flatMap(({ after }) => digestOf(after)));
  return receipts.slice(HOST_BACKUPS_KEPT).filter(({ at, changes }) => {
    const isOld = now.getTime() - Date.parse(at) > USER_CONTENT_KEPT_DAYS * 86_400_000;
    return isOld || changes.flatMap(({ before }) => digestOf(before)).every((digest) => ours.has(digest));
  });
}

/** Logs a failure instead of throwing, because the change before it has succeeded. */
export function pruneHostBackups(store: Store, subject: Subject): void {
  try {
    for (const { id } of selectExpired(listReceipts(store, { subject }), store.machine.now())) dropBackups(store, id);
  } catch (error) {
    log(store.machine, 'pruning-failed', { host: subject.id, error });
  }
}

export interface BackupDeletion {
  /** These stay listed, but can no longer be undone or shown. */
  receipts: string[];
  bytes: number;
}

/** The backups of every host's changes, or of one project's. Writes nothing. */
export function previewBackupDeletion(store: Store, scope: 'hosts' | { project: string }): BackupDeletion {
  const receipts = listReceipts(store)
    .filter(({ subject }) =>
      scope === 'hosts' ? subject.kind === 'host' : subject.kind === 'project' && subject.id === scope.project,
    )
    .map(({ id }) => id)
    .filter((id) => fs.existsSync(backupFolder(store, id)));
  const files = receipts
    .map((id) => backupFolder(store, id))
    .flatMap((folder) => fs.readdirSync(folder).map((name) => path.join(folder, name)));
  return { receipts, bytes: files.reduce((sum, file) => sum + fs.statSync(file).size, 0) };
}

/** Deletes exactly what was previewed and confirmed; a backup made since then stays. */
export function deleteBackups(store: Store, { receipts }: Pick<BackupDeletion, 'receipts'>): void {
  for (const id of receipts) dropBackups(store, findReceipt(store, id).id);
  log(store.machine, 'backups-deleted', { count: receipts.length });
}
