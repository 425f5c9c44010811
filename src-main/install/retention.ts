// Which runtimes and host backups are kept.
import fs from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { withChangeLock } from '../../src-core/changes/apply.ts';
import { deleteBackups, previewBackupDeletion } from '../../src-core/changes/backups.ts';
import { folderOf, runtimeOf, Subject } from '../../src-core/changes/purpose.ts';
import { listKeptEdits, type KeptEdit } from '../../src-core/changes/edits.ts';
import { listReceipts, type Receipt } from '../../src-core/changes/receipts.ts';
import { canonical } from '../../src-core/digest.ts';
import { log } from '../../src-core/log.ts';
import { openStore, peekStore, type Store } from '../../src-core/store/store.ts';
import { listEntries, listFilesUnder, readHint } from '../hosts/host-files.ts';
import type { Host } from '../hosts/host.ts';
import { hosts } from '../hosts/registry.ts';
import { installFault } from './faults.ts';
import { listInstalledFolders, readEntry, listReceiptsInEffect } from './footprint.ts';
import { placeOf, withStore, type Installer } from './installer.ts';
import { runtimeIdOf, runtimesFolder } from './runtime.ts';

/** The receipts of each thing that uses a runtime, newest first. */
function groupReceiptsByInstall(store: Store): Receipt[][] {
  const users = Map.groupBy(listReceiptsInEffect(store), (receipt) => canonical([receipt.subject, folderOf(receipt)]));
  return [...users.values()];
}

/** The runtimes that a projection, a host's copy of one, or the latest receipt of anything else names. */
function listRuntimesInUse(store: Store, users: Receipt[][]): string[] {
  const entries = hosts.flatMap((host) => {
    const place = placeOf(store, host);
    return [host.entry(place), ...(host.copies?.(place).entries ?? [])];
  });
  return [
    ...entries.map(readEntry).flatMap((entry) => (entry?.env.QIONGLI_INSTALL_ID ? runtimeIdOf(entry.command) : [])),
    ...users.flatMap(([latest]) => runtimeOf(latest!) ?? []),
  ];
}

/** Windows cannot delete a running executable. */
function deleteRuntime(folder: string): void {
  try {
    fs.rmSync(folder, { recursive: true, force: true });
  } catch {
    throw installFault('runtime-in-use', folder);
  }
}

/**
 * Each host also keeps its previous runtime, for a session that is still open and for undo. A runtime that no receipt
 * knows stays as well: after a lost database, nothing says who uses it.
 */
export function pruneRuntimes(store: Store): void {
  try {
    const users = groupReceiptsByInstall(store);
    const recent = users.flatMap((receipts) =>
      [...new Set(receipts.flatMap((receipt) => runtimeOf(receipt) ?? []))].slice(0, 2),
    );
    const kept = new Set([...listRuntimesInUse(store, users), ...recent]);
    const known = new Set(listReceipts(store).map(runtimeOf));
    for (const { parentPath, name } of listEntries(runtimesFolder(store.machine))) {
      if (known.has(name) && !kept.has(name)) deleteRuntime(path.join(parentPath, name));
    }
  } catch (error) {
    // The change itself is made, and the next one tries again.
    log(store.machine, 'pruning-failed', { error });
  }
}

/** Drafts, or backups of research files, that a lost database listed. Nothing ever deletes them. */
export function hasUnlistedWork(store: Store): boolean {
  function unlisted(folder: string, table: 'runs' | 'receipts'): string[] {
    const found = listEntries(path.join(store.folder, folder)).filter((entry) => entry.isDirectory());
    const listed = new Set(store.db.all<{ id: string }>(`SELECT id FROM ${table}`).map(({ id }) => id));
    return found.filter(({ name }) => !listed.has(name)).map(({ parentPath, name }) => path.join(parentPath, name));
  }
  const isOfProject = (backup: string): boolean =>
    readHint(path.join(backup, 'receipt.json'), z.object({ subject: Subject }))?.subject.kind === 'project';
  return unlisted('drafts', 'runs').length > 0 || unlisted('backups', 'receipts').some(isOfProject);
}

export interface Remains {
  runtimes: string[];
  /** Receipts whose backups would go, after which they cannot be undone. */
  receipts: string[];
  bytes: number;
}

export function isInAnyHost(store: Store): boolean {
  const hasQiongli = (host: Host): boolean =>
    !!readEntry(host.entry(placeOf(store, host)))?.env.QIONGLI_INSTALL_ID ||
    listInstalledFolders(store, host).length > 0;
  return hosts.some(hasQiongli);
}

function listRemains(store: Store): Remains | undefined {
  if (isInAnyHost(store)) return undefined;
  const others = groupReceiptsByInstall(store).filter(([latest]) => latest!.subject.kind !== 'host');
  const inUse = listRuntimesInUse(store, others);
  const runtimes = listEntries(runtimesFolder(store.machine))
    .filter((entry) => entry.isDirectory() && !inUse.includes(entry.name))
    .map(({ parentPath, name }) => path.join(parentPath, name));
  const sizes = runtimes.flatMap((folder) =>
    listFilesUnder(folder).map((name) => fs.lstatSync(path.join(folder, name)).size),
  );
  const { receipts, bytes } = previewBackupDeletion(store, 'hosts');
  if (runtimes.length + receipts.length === 0) return undefined;
  return { runtimes, receipts, bytes: sizes.reduce((sum, size) => sum + size, bytes) };
}

/** What could be cleared now that no host has Qiongli; nothing while one still does. Never the user's own words. */
export function findRemains({ machine }: Installer): Remains | undefined {
  return withStore(peekStore(machine), listRemains);
}

/** Clears what was shown, less anything that has come into use since. */
export function clearRemains({ machine }: Installer, shown: Remains): void {
  withStore(openStore(machine), (store) =>
    withChangeLock(store, () => {
      const now = listRemains(store);
      if (!now) return;
      for (const folder of now.runtimes.filter((runtime) => shown.runtimes.includes(runtime))) deleteRuntime(folder);
      deleteBackups(store, { ...now, receipts: now.receipts.filter((id) => shown.receipts.includes(id)) });
    }),
  );
}

export function findKeptEdits({ machine }: Pick<Installer, 'machine'>): KeptEdit[] {
  return withStore(peekStore(machine), listKeptEdits);
}

/** Deletes the backups that hold the edits that were shown, and no later one. */
export function deleteKeptEdits({ machine }: Pick<Installer, 'machine'>, shown: KeptEdit[]): void {
  const receipts = [...new Set(shown.map(({ receiptId }) => receiptId))];
  if (receipts.length === 0) return;
  withStore(openStore(machine), (store) => withChangeLock(store, () => deleteBackups(store, { receipts })));
}
