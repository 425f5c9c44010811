import path from 'node:path';
import { canonical } from '../digest.ts';
import { explain, type QiongliError } from '../errors.ts';
import type { Store } from '../store/store.ts';
import { readBackup, restoreBackup } from './backups.ts';
import { followLinks, chooseMode, hasSameContent, statusOf, decodeUtf8 } from './disk.ts';
import { changeFault } from './faults.ts';
import type { Key } from './formats/format.ts';
import { formats } from './formats/index.ts';
import { Planner, type Change, type Plan } from './plan.ts';
import { inheritPrivacy, isIrreversible } from './purpose.ts';
import { resolveChanges, findReceipt, listReceipts, type Receipt } from './receipts.ts';

interface History {
  store: Store;
  receipt: Receipt;
  /** Files and folders made by changes since undone, which had to stay because they held a later change too. */
  strays: Set<string>;
}

/** The file has changed since we wrote it, so only our keys go back, and only if they are still as we left them. */
function reverseKeys(planner: Planner, change: Change, { store, receipt, strays }: History): boolean {
  const current = planner.observe(followLinks(change.path)).bytes;
  const { format, keys } = change.owned!;
  const valuesIn = (bytes: Buffer | undefined): unknown[] =>
    keys.map((key) => formats[format]!.read(bytes ? decodeUtf8(bytes, change.path) : '', key, change.path));
  const before = valuesIn(readBackup(store, receipt, change, 'before'));
  const after = valuesIn(readBackup(store, receipt, change, 'after'));
  const now = valuesIn(current);
  if (now.some((value, at) => ![canonical(before[at]), canonical(after[at])].includes(canonical(value)))) return false;
  const values = keys.map((key, at): [Key, unknown] => [key, before[at]]);
  planner.keys(change.path, format, values, { dropIfEmpty: !change.before || strays.has(change.path) });
  return true;
}

/** Plans one change backwards. False means that someone has changed the same thing since. */
function reverseChange(planner: Planner, change: Change, history: History): boolean {
  const { path: place, before, after, owned } = change;
  const { entry, bytes } = planner.observe(place);
  if (!hasSameContent(entry, after)) {
    return hasSameContent(entry, before) || (owned !== undefined && reverseKeys(planner, change, history));
  }
  if (before?.kind === 'file') {
    const now = entry?.kind === 'file' ? entry : undefined;
    const mode = chooseMode(after, before.mode, now?.mode);
    if (hasSameContent(entry, before) && mode === now?.mode) return true;
    planner.file(place, restoreBackup(history.store, history.receipt, change, bytes), mode);
  } else if (before?.kind === 'link') planner.link(place, before.target);
  else if (before?.kind === 'folder') planner.folder(place, before.mode);
  else if (after?.kind === 'folder') planner.removeIfEmpty(place);
  else planner.remove(place);
  if (owned) planner.markOwned(place, owned);
  return true;
}

/** Where a link now stands in place of a folder that the change made, the files behind it are someone else's. */
function dropChangesBehindLinks(changes: Change[]): Change[] {
  const links = changes.filter(
    ({ path: place, after }) => after?.kind === 'folder' && statusOf(place)?.isSymbolicLink(),
  );
  return changes.filter((change) => !links.some((link) => change.path.startsWith(link.path + path.sep)));
}

/** The plan that reverses a receipt, and the reason for each path that cannot be reversed. */
export function planReversal(
  store: Store,
  receipt: Receipt,
  strays = new Set<string>(),
  planMore?: (planner: Planner) => void,
): { plan: Plan; conflicts: Map<string, QiongliError> } {
  const planner = new Planner();
  const history: History = { store, receipt, strays };
  const conflicts = new Map<string, QiongliError>();
  for (const change of dropChangesBehindLinks(resolveChanges(store, receipt)).toReversed()) {
    try {
      if (!reverseChange(planner, change, history)) {
        conflicts.set(change.path, changeFault('undo-conflict', change.path));
      } else if (!change.owned) {
        // Reversing the earliest step at a path clears the conflicts of later steps, which may never have been made.
        conflicts.delete(change.path);
      }
    } catch (error) {
      if (!['backup-missing', 'not-a-file', 'not-a-folder'].includes(explain(error).code)) throw error;
      conflicts.set(change.path, explain(error));
    }
  }
  const touched = resolveChanges(store, receipt).map((change) => change.path);
  for (const stray of [...strays].sort().reverse()) {
    if (touched.some((place) => place.startsWith(stray + path.sep))) planner.removeIfEmpty(stray);
  }
  planMore?.(planner);
  return {
    plan: planner.plan({
      kind: 'undo',
      action: 'undo',
      subject: receipt.subject,
      facts: { ...inheritPrivacy(receipt), undoes: receipt.id },
    }),
    conflicts,
  };
}

function findStrays(store: Store, { subject }: Receipt): Set<string> {
  const strays = new Set<string>();
  for (const receipt of listReceipts(store, { subject }).toReversed()) {
    for (const { path: place, before, after } of resolveChanges(store, receipt)) {
      if (!after) strays.delete(place);
      else if (!before && receipt.undoneBy) strays.add(place);
    }
  }
  return strays;
}

/** `planMore` adds what must go along with the reversal. */
export function planUndo(store: Store, receiptId: string, planMore?: (planner: Planner) => void): Plan {
  const receipt = findReceipt(store, receiptId);
  if (receipt.undoneBy) throw changeFault('already-undone', receipt.id, receipt.undoneBy);
  if (isIrreversible(receipt)) throw changeFault('undo-impossible', receipt.id);
  const { plan, conflicts } = planReversal(store, receipt, findStrays(store, receipt), planMore);
  for (const conflict of conflicts.values()) throw conflict;
  return plan;
}
