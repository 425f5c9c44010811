import fs from 'node:fs';
import { explain, type QiongliError } from '../../src-core/errors.ts';
import type { Machine } from '../../src-core/machine.ts';
import { isDamage } from '../../src-core/store/database.ts';
import { storeFault } from '../../src-core/store/faults.ts';
import { isIntact } from '../../src-core/store/integrity.ts';
import { readSettings } from '../../src-core/store/settings.ts';
import { databaseFile, emptyStore, peekStore, type Store } from '../../src-core/store/store.ts';
import type { Host, Place } from '../hosts/host.ts';
import { installFault } from './faults.ts';

/** Who is installing, and from where. Each call opens the store itself, because it must also work with a damaged one. */
export interface Installer {
  machine: Machine;
  /** The `qiongli` executable that becomes the runtime: the CLI's own, or the one that the app bundles. */
  executable: string;
  /** The project folder that `trusted` and `enabled` are about. */
  project?: string;
  /** Overrides the host's configuration folder. A change remembers it. */
  folder?: string;
}

export function placeOf(store: Store, host: Host, picked?: string): Place {
  const { machine } = store;
  return { machine, folder: picked ?? readSettings(store).hostFolders[host.id] ?? host.folder(machine) };
}

export function withStore<Result>(store: Store, work: (store: Store) => Result): Result {
  try {
    return work(store);
  } finally {
    store.db.close();
  }
}

/** Opening a database reads only its first pages. This reads all of it. */
export function requireIntactStore(store: Store): void {
  if (!isIntact(store.db)) throw storeFault('store-corrupt', databaseFile(store.machine));
}

/** A rebuild of the database mends this failure. */
export function needsRebuild(failure: { code: string } | undefined): boolean {
  return failure?.code === 'store-corrupt' || failure?.code === 'store-missing';
}

/** Runs `work` on the store, or again on an empty one, with the reason, if the database turns out to be unusable. */
export function withStoreOrEmpty<Result>(
  machine: Machine,
  work: (store: Store, failure?: QiongliError) => Result,
): Result {
  try {
    return withStore(peekStore(machine), work);
  } catch (error) {
    const failure = isDamage(error) ? storeFault('store-corrupt', databaseFile(machine)) : explain(error);
    const isUnusable = ['store-too-new', 'permission-denied', 'disk-full'].includes(failure.code);
    if (!isUnusable && !needsRebuild(failure)) throw failure;
    return withStore(emptyStore(machine), (store) => work(store, failure));
  }
}

/** Files that root makes in someone else's home would be closed to that person's hosts. */
export function isRootInAnothersHome({ home }: Machine): boolean {
  return process.getuid?.() === 0 && Boolean(fs.statSync(home, { throwIfNoEntry: false })?.uid);
}

export function refuseWrongUser(machine: Machine): void {
  if (isRootInAnothersHome(machine)) throw installFault('wrong-user', machine.home);
}
