// Undo for the app and the CLI: the engine's reversal, and what else has to move with it.
import fs from 'node:fs';
import path from 'node:path';
import { applyPlan, recoverChanges, withChangeLock } from '../../src-core/changes/apply.ts';
import { changeFault } from '../../src-core/changes/faults.ts';
import type { Plan, Planner } from '../../src-core/changes/plan.ts';
import { previewPlan, type FilePreview } from '../../src-core/changes/preview.ts';
import { runtimeOf } from '../../src-core/changes/purpose.ts';
import { findOrigin, findReceipt, listReceipts, type Receipt } from '../../src-core/changes/receipts.ts';
import { planUndo } from '../../src-core/changes/undo.ts';
import type { Store } from '../../src-core/store/store.ts';
import { noteUndo } from '../../src-mcp/approval/decisions.ts';
import { hosts } from '../hosts/registry.ts';
import { MARKER } from '../install/footprint.ts';
import { refuseWrongUser } from '../install/installer.ts';
import { runtimeCommand } from '../install/runtime.ts';
import { supportFault } from './faults.ts';

export interface UndoPreview {
  receipt: Receipt;
  files: FilePreview[];
  digest: string;
}

/** An undo that takes Qiongli out of a host also deletes the host's copies of it, as a removal does. */
function removeOrphanedCopies(store: Store, receiptId: string, planner: Planner): void {
  const { origin } = findOrigin(store, findReceipt(store, receiptId));
  if (origin.kind !== 'host-install' && origin.kind !== 'host-removal') return;
  const host = hosts.find(({ id }) => id === origin.subject.id);
  if (!host?.root || !host.copies) return;
  const place = { machine: store.machine, folder: origin.facts.folder };
  const marker = path.join(host.root(place), MARKER);
  if (fs.existsSync(marker) && !planner.observe(marker).entry) planner.remove(host.copies(place).folder);
}

/** Refuses an undo that would point a host at a deleted runtime. */
function planSafeUndo(store: Store, receiptId: string): Plan {
  const plan = planUndo(store, receiptId, (planner) => removeOrphanedCopies(store, receiptId, planner));
  const gone = listReceipts(store, { subject: plan.subject })
    .flatMap((receipt) => runtimeOf(receipt) ?? [])
    .filter((runtime) => !fs.existsSync(runtimeCommand(store.machine, runtime)));
  const returns = ({ before, after }: FilePreview): boolean =>
    gone.some((id) => after.includes(id) && !before.includes(id));
  if (gone.length > 0 && previewPlan(plan).some(returns)) throw supportFault('undo-runtime-gone', receiptId);
  return plan;
}

/** Writes nothing, except that a change cut short by a crash is rolled back first, unless this is a dry run. */
export function previewUndo(store: Store, receiptId: string, { dryRun = false } = {}): UndoPreview {
  refuseWrongUser(store.machine);
  if (!dryRun) recoverChanges(store);
  const plan = planSafeUndo(store, receiptId);
  return { receipt: findReceipt(store, receiptId), files: previewPlan(plan), digest: plan.digest };
}

/** `digest` is that of the preview that the person confirmed. */
export function undoReceipt(store: Store, receiptId: string, digest: string): Receipt {
  return withChangeLock(store, () => {
    const plan = planSafeUndo(store, receiptId);
    if (plan.digest !== digest) throw changeFault('plan-stale', plan.changes[0]?.path ?? receiptId);
    return applyPlan(store, plan, (undo) => noteUndo(store, undo));
  });
}
