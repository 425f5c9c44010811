import { canonical } from '../digest.ts';
import type { Store } from '../store/store.ts';
import { sameContent, textOf, type Entry } from './disk.ts';
import { changeFault } from './faults.ts';
import type { Key } from './formats/format.ts';
import { formats } from './formats/index.ts';
import { Planner, type Change, type Plan } from './plan.ts';
import { changesOf, findReceipt, readBackup, type Receipt } from './receipts.ts';

type Backups = (entry: Entry) => Buffer | undefined;

/** The file has changed since we wrote it, so only our keys go back, and only if they are still as we left them. */
function reverseKeys(planner: Planner, change: Change, current: Buffer | undefined, backups: Backups): boolean {
  const { format, keys } = change.owned!;
  const valuesIn = (bytes: Buffer | undefined): unknown[] =>
    keys.map((key) => formats[format]!.read(bytes ? textOf(bytes, change.path) : '', key, change.path));
  const [before, after, now] = [valuesIn(backups(change.before)), valuesIn(backups(change.after)), valuesIn(current)];
  if (now.some((value, at) => ![canonical(before[at]), canonical(after[at])].includes(canonical(value)))) return false;
  const values = keys.map((key, at): [Key, unknown] => [key, before[at]]);
  planner.keys(change.path, format, values, { dropIfEmpty: !change.before });
  return true;
}

/** Plans one change backwards. False means that someone has changed the same thing since. */
function reverse(planner: Planner, change: Change, backups: Backups): boolean {
  const { path, before, after, owned } = change;
  const { entry, bytes } = planner.observe(path);
  if (!sameContent(entry, after)) {
    if (sameContent(entry, before)) return true;
    return owned !== undefined && reverseKeys(planner, change, bytes, backups);
  }
  if (before?.kind === 'file') planner.file(path, backups(before)!, before.mode);
  else if (before?.kind === 'link') planner.link(path, before.target);
  else if (before?.kind === 'folder') planner.folder(path);
  else if (after?.kind === 'folder') planner.removeIfEmpty(path);
  else planner.remove(path);
  if (owned) planner.markOwned(path, owned);
  return true;
}

/** The way back from a receipt, and the paths that someone else has changed since. */
export function planReversal(store: Store, receipt: Receipt): { plan: Plan; conflicts: string[] } {
  const planner = new Planner();
  const conflicts = changesOf(store, receipt)
    .toReversed()
    .filter((change) => !reverse(planner, change, (entry) => readBackup(store, receipt, entry)))
    .map((change) => change.path);
  return { plan: planner.plan({ action: 'undo', subject: receipt.subject, facts: { undoes: receipt.id } }), conflicts };
}

export function planUndo(store: Store, receiptId: string): Plan {
  const receipt = findReceipt(store, receiptId);
  if (receipt.undoneBy) throw changeFault('already-undone', receipt.id, receipt.undoneBy);
  const { plan, conflicts } = planReversal(store, receipt);
  if (conflicts[0]) throw changeFault('undo-conflict', conflicts[0]);
  return plan;
}
