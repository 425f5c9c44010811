import fs from 'node:fs';
import path from 'node:path';
import { newId } from '../digest.ts';
import { explain, type QiongliError } from '../errors.ts';
import { log } from '../log.ts';
import { withFileLock } from '../store/database.ts';
import { timeOf, type Store } from '../store/store.ts';
import { pruneHostBackups, shrinkBackups, writeBackups } from './backups.ts';
import { observe, replace, hasSameContent, settleStep, statusOf } from './disk.ts';
import { changeFault, markUnfinished } from './faults.ts';
import { findLockFile } from './open-documents.ts';
import type { Change, Plan } from './plan.ts';
import {
  resolveChanges,
  closeJournal,
  finishJournal,
  formatSubject,
  listUnfinishedChanges,
  writeJournal,
  type Receipt,
} from './receipts.ts';
import { planReversal } from './undo.ts';

function withLock<Result>(store: Store, work: () => Result): Result {
  return withFileLock(path.join(store.folder, 'changes.lock'), work);
}

/** Runs `work` under the cross-process lock, after rolling back unfinished changes. A nested call reuses the lock. */
export function withChangeLock<Result>(store: Store, work: () => Result): Result {
  return withLock(store, () => {
    for (const journal of listUnfinishedChanges(store)) rollBack(store, journal);
    return work();
  });
}

/** Call before planning a change. What cannot be undone yet stays among `listUnfinishedChanges`. */
export function recoverChanges(store: Store): void {
  if (listUnfinishedChanges(store).length > 0) withChangeLock(store, () => {});
}

function carryOut(plan: Plan, { path: place, before, after }: Change): void {
  try {
    replace(place, before, after, after?.kind === 'file' ? plan.contents.get(after.digest) : undefined);
  } catch (error) {
    throw explain(error, place);
  }
}

/**
 * Reverses the first `steps` of a journal. It checks each file's current state, so an interrupted rollback can be rerun.
 * On failure it returns the error and keeps the journal.
 */
function rollBack(store: Store, journal: Receipt, steps = journal.changes.length): QiongliError | undefined {
  try {
    for (const { path: place, before, after } of resolveChanges(store, journal)) settleStep(place, before, after);
    const { plan, conflicts } = planReversal(store, { ...journal, changes: journal.changes.slice(0, steps) });
    for (const change of plan.changes) carryOut(plan, change);
    closeJournal(store, journal, [...conflicts.keys()]);
    log(store.machine, 'change-rolled-back', { receipt: journal.id, action: journal.action, count: conflicts.size });
    return undefined;
  } catch (error) {
    log(store.machine, 'recovery-failed', { receipt: journal.id, error });
    return explain(error);
  }
}

/** A journal that cannot be rolled back blocks only plans for the same subject or files. */
function recoverBefore(store: Store, plan: Plan): void {
  const places = new Set(plan.changes.map((change) => change.path));
  for (const journal of listUnfinishedChanges(store)) {
    const obstacle = rollBack(store, journal);
    const sameSubject = formatSubject(journal.subject) === formatSubject(plan.subject);
    if (!sameSubject && !journal.changes.some((change) => places.has(change.path))) continue;
    if (obstacle) throw changeFault('recovery-failed', obstacle);
    // The plan was made over a half-done change, so it may leave out files that have just gone back.
    if (plan.changes[0]) throw changeFault('plan-stale', plan.changes[0].path);
  }
}

/** Since the preview, opening the store or another change may have made a folder that the plan also makes. */
function withoutFoldersMade(plan: Plan): Plan {
  // A folder is still needed at or under a path that the plan replaces, even if one exists there now.
  const replaced = plan.changes.filter(({ before }) => before).map((change) => change.path + path.sep);
  const changes = plan.changes.filter(
    ({ path: place, before, after }) =>
      before ||
      after?.kind !== 'folder' ||
      !statusOf(place)?.isDirectory() ||
      replaced.some((old) => (place + path.sep).startsWith(old)),
  );
  return { ...plan, changes };
}

function refuseIfStale(plan: Plan): void {
  const seen: string[] = [];
  for (const { path: place, before, owned } of plan.changes) {
    // A later step at or under a path expects what the earlier one leaves.
    const follows = seen.some((earlier) => earlier === place || place.startsWith(earlier + path.sep));
    seen.push(place);
    if (follows) continue;
    if (!hasSameContent(observe(place).entry, before)) throw changeFault('plan-stale', place);
    const lock = before && findLockFile(place);
    if (lock) throw changeFault('document-open', path.basename(place), lock);
    // Renaming over a read-only file would succeed, against its owner's wish.
    if (before?.kind === 'file' && (owned || plan.subject.kind === 'project')) fs.accessSync(place, fs.constants.W_OK);
  }
}

function applyJournaled(store: Store, plan: Plan, commit?: (receipt: Receipt) => void): Receipt {
  // The journal comes first, so that no crash leaves backups that nothing accounts for.
  const receipt = writeJournal(store, plan, newId('rc'), timeOf(store));
  let made = 0;
  try {
    writeBackups(store, plan, receipt);
    for (const change of plan.changes) {
      carryOut(plan, change);
      made++;
    }
    store.db.transaction(() => {
      finishJournal(store, receipt);
      commit?.(receipt);
    });
    return receipt;
  } catch (thrown) {
    const error = explain(thrown, (thrown as NodeJS.ErrnoException).path ?? store.folder);
    // A step that failed as stale wrote nothing. Any other failed step may have renamed its file, so it is reversed too.
    const obstacle = rollBack(store, receipt, error.code === 'plan-stale' ? made : made + 1);
    throw obstacle ? markUnfinished(error) : error;
  }
}

/**
 * Makes all of a plan's changes or none. `commit` runs in the transaction that finishes the receipt,
 * so other state moves with the files; if it throws, the files go back. Never call this inside a transaction.
 */
export function applyPlan(store: Store, plan: Plan, commit?: (receipt: Receipt) => void): Receipt {
  const { action, subject } = plan;
  const facts = { action, ...(subject.kind !== 'chore' && { [subject.kind]: subject.id }) };
  try {
    return withLock(store, () => {
      recoverBefore(store, plan);
      const remaining = withoutFoldersMade(plan);
      refuseIfStale(remaining);
      const receipt = applyJournaled(store, remaining, commit);
      log(store.machine, 'change-applied', { ...facts, receipt: receipt.id, count: receipt.changes.length });
      shrinkBackups(store, remaining, receipt);
      if (subject.kind === 'host') pruneHostBackups(store, subject);
      return receipt;
    });
  } catch (error) {
    log(store.machine, 'change-refused', { ...facts, error });
    throw explain(error);
  }
}
