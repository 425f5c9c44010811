import fs from 'node:fs';
import path from 'node:path';
import { sha256 } from '../digest.ts';
import { log } from '../log.ts';
import { confirmOverdue, daysAgo } from '../store/overdue.ts';
import type { Store } from '../store/store.ts';
import { syncFolder } from '../sync-folder.ts';
import { type Entry } from './disk.ts';
import { collectWrittenDigests, listEditsIn, listKeptEdits } from './edits.ts';
import { changeFault } from './faults.ts';
import type { Change, Plan } from './plan.ts';
import type { Subject } from './purpose.ts';
import { locateBackup, dropBackups, findReceipt, listReceipts, formatSubject, type Receipt } from './receipts.ts';
import { applySplices, formatRowBackup, nameRowBackup, parseRowBackup, type RowBackup } from './row-backups.ts';

export const HOST_BACKUPS_KEPT = 5;
/** For a backup that holds a copy of the host's own settings. */
export const HOST_SETTINGS_KEPT_DAYS = 90;

function digestOf(entry: Entry): string[] {
  return entry?.kind === 'file' ? [entry.digest] : [];
}

function listDigests({ before, after }: Change): string[] {
  return [before, after].flatMap(digestOf);
}

/** Keeps both sides of every file: the old for undo, the new to tell our keys from later edits. */
export function writeBackups(store: Store, plan: Plan, receipt: Receipt): void {
  const folder = locateBackup(store, receipt.id);
  const keep = (name: string, content: string | Buffer): void =>
    fs.writeFileSync(path.join(folder, name), content, { mode: 0o600, flush: true });
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  // Maps the digests to paths, for recovery by hand if the database is lost.
  keep('receipt.json', JSON.stringify(receipt, null, 2));
  for (const digest of new Set(plan.changes.flatMap(listDigests))) {
    keep(digest, plan.contents.get(digest)!);
  }
  for (const durable of [folder, path.dirname(folder), store.folder]) syncFolder(durable);
}

export function holdsCopyOf(store: Store, { id }: Receipt, digest: string): boolean {
  return fs.existsSync(path.join(locateBackup(store, id), digest));
}

/**
 * Replaces a shared table's two copies with its changed rows. This comes after the commit, so that recovery from
 * a crash always has whole files, in this version or an earlier one. A failure is logged, and the copies stay.
 */
export function shrinkBackups(store: Store, plan: Plan, receipt: Receipt): void {
  const folder = locateBackup(store, receipt.id);
  const readPlanned = (entry: Entry): Buffer => plan.contents.get(digestOf(entry)[0]!)!;
  const spare = new Set<string>();
  const needed = new Set<string>();
  try {
    for (const change of plan.changes) {
      const name = nameRowBackup(change);
      const text = name && formatRowBackup(change, readPlanned(change.before), readPlanned(change.after));
      if (text) fs.writeFileSync(path.join(folder, name), text, { mode: 0o600, flush: true });
      for (const digest of listDigests(change)) (text ? spare : needed).add(digest);
    }
    if (spare.size > 0) syncFolder(folder);
    for (const digest of spare.difference(needed)) fs.unlinkSync(path.join(folder, digest));
  } catch (error) {
    log(store.machine, 'pruning-failed', { receipt: receipt.id, error });
  }
}

function hasWholeCopies(store: Store, { id }: Receipt, change: Change): boolean {
  return listDigests(change).every((digest) => fs.existsSync(path.join(locateBackup(store, id), digest)));
}

/** The file of a change's rows, if only they are kept. */
export function findRowBackup(store: Store, receipt: Receipt, change: Change): string | undefined {
  const name = nameRowBackup(change);
  const file = name && path.join(locateBackup(store, receipt.id), name);
  return file && fs.existsSync(file) && !hasWholeCopies(store, receipt, change) ? file : undefined;
}

function readRowBackup(store: Store, receipt: Receipt, change: Change): RowBackup | undefined {
  const file = findRowBackup(store, receipt, change);
  if (!file) return undefined;
  const rows = parseRowBackup(fs.readFileSync(file, 'utf8'));
  if (!rows) throw changeFault('backup-missing', receipt.id);
  return rows;
}

export function hasBackup(store: Store, receipt: Receipt): boolean {
  return (
    fs.existsSync(locateBackup(store, receipt.id)) &&
    receipt.changes.every((change) => hasWholeCopies(store, receipt, change) || findRowBackup(store, receipt, change))
  );
}

/** One side of a change: the whole file, or of a shared table perhaps only the header and the changed rows. */
export function readBackup(
  store: Store,
  receipt: Receipt,
  change: Change,
  side: 'before' | 'after',
): Buffer | undefined {
  const rows = readRowBackup(store, receipt, change);
  return rows ? Buffer.from(rows[side]) : readWholeCopy(store, receipt, change[side]);
}

/** The whole file as it was before a change. `after` is the file as the change left it. */
export function restoreBackup(store: Store, receipt: Receipt, change: Change, after: Buffer | undefined): Buffer {
  const rows = readRowBackup(store, receipt, change);
  if (!rows) return readWholeCopy(store, receipt, change.before)!;
  const bytes = applySplices(after!, rows.splices);
  if (!digestOf(change.before).includes(sha256(bytes))) throw changeFault('backup-missing', receipt.id);
  return bytes;
}

function readWholeCopy(store: Store, receipt: Receipt, entry: Entry): Buffer | undefined {
  if (entry?.kind !== 'file') return undefined;
  const file = path.join(locateBackup(store, receipt.id), entry.digest);
  const bytes = fs.existsSync(file) ? fs.readFileSync(file) : undefined;
  if (!bytes || sha256(bytes) !== entry.digest) throw changeFault('backup-missing', receipt.id);
  return bytes;
}

/** Beyond the latest few, a backup goes at once if Qiongli wrote all of it, and never if it holds an edit. */
function listExpired(store: Store, subject: Subject): Receipt[] {
  const receipts = listReceipts(store, { subject });
  const older = receipts.slice(HOST_BACKUPS_KEPT).filter(({ id }) => fs.existsSync(locateBackup(store, id)));
  if (older.length === 0) return [];
  const written = collectWrittenDigests(receipts);
  const withEdits = new Set(listEditsIn(store, receipts).map(({ receiptId }) => receiptId));
  const old = older.filter(({ at }) => at < daysAgo(store, HOST_SETTINGS_KEPT_DAYS)).map(({ id }) => id);
  const due = confirmOverdue(store, formatSubject(subject), old, HOST_SETTINGS_KEPT_DAYS);
  const isAllOurs = ({ changes }: Receipt): boolean =>
    changes.flatMap(({ before }) => digestOf(before)).every((digest) => written.has(digest));
  return older.filter((receipt) => !withEdits.has(receipt.id) && (due.has(receipt.id) || isAllOurs(receipt)));
}

/** Logs a failure instead of throwing, because the change before it has succeeded. */
export function pruneHostBackups(store: Store, subject: Subject): void {
  try {
    for (const { id } of listExpired(store, subject)) dropBackups(store, id);
  } catch (error) {
    log(store.machine, 'pruning-failed', { host: subject.id, error });
  }
}

export interface BackupDeletion {
  /** These stay listed, but can no longer be undone or shown. */
  receipts: string[];
  bytes: number;
}

/** The backups of one project's changes, or those of every host's that hold no edit. Writes nothing. */
export function previewBackupDeletion(store: Store, scope: 'hosts' | { project: string }): BackupDeletion {
  const withEdits = new Set(scope === 'hosts' ? listKeptEdits(store).map(({ receiptId }) => receiptId) : []);
  const receipts = listReceipts(store)
    .filter(({ id, subject }) =>
      scope === 'hosts'
        ? subject.kind === 'host' && !withEdits.has(id)
        : subject.kind === 'project' && subject.id === scope.project,
    )
    .map(({ id }) => id)
    .filter((id) => fs.existsSync(locateBackup(store, id)));
  const files = receipts
    .map((id) => locateBackup(store, id))
    .flatMap((folder) => fs.readdirSync(folder).map((name) => path.join(folder, name)));
  return { receipts, bytes: files.reduce((sum, file) => sum + fs.statSync(file).size, 0) };
}

/** Deletes exactly what was previewed and confirmed; a backup made since then stays. */
export function deleteBackups(store: Store, { receipts }: Pick<BackupDeletion, 'receipts'>): void {
  for (const id of receipts) dropBackups(store, findReceipt(store, id).id);
  log(store.machine, 'backups-deleted', { count: receipts.length });
}
