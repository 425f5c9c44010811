// The user's own words in the backups of a host's changes. No clean-up deletes them.
import fs from 'node:fs';
import path from 'node:path';
import { canonical, sha256 } from '../digest.ts';
import type { Store } from '../store/store.ts';
import type { Entry } from './disk.ts';
import { formats } from './formats/index.ts';
import type { Change } from './plan.ts';
import { locateBackup, listReceipts, type Receipt } from './receipts.ts';

/** A file that someone had edited or added, as it was when Qiongli replaced or deleted it. */
export interface KeptEdit {
  receiptId: string;
  at: string;
  path: string;
  /** Where its text is now. */
  copy: string;
}

/** The digests of every file that these receipts wrote. Undos are left out: the bytes that they write may be the user's. */
export function collectWrittenDigests(receipts: Receipt[]): Set<string> {
  const changes = receipts.filter(({ kind }) => kind !== 'undo').flatMap((receipt) => receipt.changes);
  return new Set(changes.flatMap(({ after }) => (after?.kind === 'file' ? after.digest : [])));
}

/** An empty file and the Finder's own are nobody's words. */
export function holdsWords(file: string, digest: string): boolean {
  return digest !== sha256('') && path.basename(file) !== '.DS_Store';
}

function findCopy(store: Store, { id }: Receipt, entry: Entry): string | undefined {
  const copy = entry?.kind === 'file' ? path.join(locateBackup(store, id), entry.digest) : undefined;
  return copy && fs.existsSync(copy) ? copy : undefined;
}

/** In a host's own file, only Qiongli's entries were replaced. They count unless they were as Qiongli last left them. */
function wereKeysEdited(store: Store, { path: file, owned }: Change, copy: string, earlier: Receipt[]): boolean {
  const readValues = (backup: string): unknown[] =>
    owned!.keys.map((key) => formats[owned!.format]!.read(fs.readFileSync(backup, 'utf8'), key, file));
  const isOfFile = (change: Change): boolean => change.path === file;
  const last = earlier.find(({ changes }) => changes.some(isOfFile));
  const lastCopy = last && findCopy(store, last, last.changes.findLast(isOfFile)!.after);
  const left = lastCopy ? readValues(lastCopy) : [];
  return readValues(copy).some((value, at) => value !== undefined && canonical(value) !== canonical(left[at]));
}

/** Of the receipts of one host, newest first. */
export function listEditsIn(store: Store, receipts: Receipt[]): KeptEdit[] {
  const written = collectWrittenDigests(receipts);
  return receipts.flatMap((receipt, index) =>
    receipt.changes.flatMap((change) => {
      const { path: file, before, owned } = change;
      if (before?.kind !== 'file' || written.has(before.digest) || !holdsWords(file, before.digest)) return [];
      const copy = findCopy(store, receipt, before);
      if (!copy || (owned && !wereKeysEdited(store, change, copy, receipts.slice(index + 1)))) return [];
      return { receiptId: receipt.id, at: receipt.at, path: file, copy };
    }),
  );
}

export function listKeptEdits(store: Store): KeptEdit[] {
  const ofHosts = listReceipts(store).filter(({ subject }) => subject.kind === 'host');
  return [...Map.groupBy(ofHosts, ({ subject }) => subject.id).values()].flatMap((one) => listEditsIn(store, one));
}
