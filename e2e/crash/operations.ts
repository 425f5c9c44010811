// The changes under test, through the same functions that the app and the CLI call.
import { recoverChanges } from '../../src-core/changes/apply.ts';
import { listReceipts } from '../../src-core/changes/receipts.ts';
import type { Machine } from '../../src-core/machine.ts';
import { openStore, type Store } from '../../src-core/store/store.ts';
import { applyHostChange, planHostChange, type HostAction } from '../../src-main/install/change.ts';
import { withStore } from '../../src-main/install/installer.ts';
import { previewUndo, undoReceipt } from '../../src-main/support/undo.ts';
import { approveTask, digestPreview } from '../../src-mcp/approval/decisions.ts';
import { listRunIds, loadRun } from '../../src-mcp/runs/runs.ts';

export type Operation =
  { action: HostAction; host: string; executable: string } | { action: 'undo' | 'apply' | 'recover' };

const storeOperations: Record<'undo' | 'apply' | 'recover', (store: Store) => void> = {
  undo(store) {
    const { id } = listReceipts(store)[0]!;
    undoReceipt(store, id, previewUndo(store, id).digest);
  },
  apply(store) {
    const run = loadRun(store, listRunIds(store)[0]!);
    const task = run.tasks[0]!;
    approveTask(store, run.id, task.taskId, digestPreview(run, task), 'app');
  },
  recover: recoverChanges,
};

export function perform(machine: Machine, operation: Operation): void {
  if (!('host' in operation)) return withStore(openStore(machine), storeOperations[operation.action]);
  const installer = { machine, executable: operation.executable };
  applyHostChange(installer, planHostChange(installer, operation.action, operation.host));
}
