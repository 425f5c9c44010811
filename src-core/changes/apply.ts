import fs from 'node:fs';
import path from 'node:path';
import { newId } from '../digest.ts';
import { explain } from '../errors.ts';
import { Database, timeOf, type Store } from '../store/store.ts';
import { observe, replace, sameContent, stagingPath, statusOf } from './disk.ts';
import { changeFault } from './faults.ts';
import type { Plan } from './plan.ts';
import {
  changesOf,
  dropJournal,
  finishJournal,
  unfinishedChanges,
  writeBackups,
  writeJournal,
  type Receipt,
} from './receipts.ts';
import { planReversal } from './undo.ts';

const lockedFolders = new Set<string>();

/** One changer at a time. The lock is SQLite's, so the system frees it when its holder dies. An inner call joins the outer one. */
export function withChangeLock<Result>(store: Store, work: () => Result): Result {
  if (lockedFolders.has(store.folder)) return work();
  const lock = new Database(path.join(store.folder, 'changes.lock'));
  try {
    lock.exec('PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE');
    lockedFolders.add(store.folder);
    for (const journal of unfinishedChanges(store)) rollBack(store, journal);
    return work();
  } finally {
    lockedFolders.delete(store.folder);
    lock.close();
  }
}

/** Undoes whatever a crash cut short. Every change does this first. */
export function recoverChanges(store: Store): void {
  if (unfinishedChanges(store).length > 0) withChangeLock(store, () => {});
}

function carryOut(plan: Plan): void {
  for (const { path: place, before, after } of plan.changes) {
    try {
      replace(place, before, after, after?.kind === 'file' ? plan.contents.get(after.digest) : undefined);
    } catch (error) {
      throw explain(error, place);
    }
  }
}

/** A file that someone has edited since stays as they left it, and then the backups stay too. */
function rollBack(store: Store, journal: Receipt): void {
  for (const change of changesOf(store, journal)) {
    if (statusOf(stagingPath(change.path))) fs.rmSync(stagingPath(change.path));
  }
  const { plan, conflicts } = planReversal(store, journal);
  carryOut(plan);
  dropJournal(store, journal, { keepBackups: conflicts.length > 0 });
}

function refuseIfStale(plan: Plan): void {
  const seen = new Set<string>();
  for (const { path: place, before, owned } of plan.changes) {
    // A later step at or under a path expects what the earlier one leaves.
    const follows = seen.has(place) || seen.has(path.dirname(place));
    seen.add(place);
    if (follows) continue;
    if (!sameContent(observe(place).entry, before)) throw changeFault('plan-stale', place);
    // Renaming over a read-only file would succeed, against its owner's wish.
    if (before?.kind === 'file' && (owned || plan.subject.kind === 'project')) fs.accessSync(place, fs.constants.W_OK);
  }
}

/**
 * Makes all of a plan's changes or none. `commit` runs in the transaction that finishes the receipt,
 * so other state moves with the files; if it throws, the files go back.
 */
export function applyPlan(store: Store, plan: Plan, commit?: (receipt: Receipt) => void): Receipt {
  return withChangeLock(store, () => {
    refuseIfStale(plan);
    const id = newId('rc');
    writeBackups(store, plan, id);
    const receipt = writeJournal(store, plan, id, timeOf(store));
    try {
      carryOut(plan);
      store.db.transaction(() => {
        finishJournal(store, receipt);
        commit?.(receipt);
      });
    } catch (error) {
      rollBack(store, receipt);
      throw error;
    }
    return receipt;
  });
}
