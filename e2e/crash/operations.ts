// The changes under test, through the same functions that the app and the CLI call.
import { recoverChanges } from '../../src-core/changes/apply.ts';
import { listReceipts } from '../../src-core/changes/receipts.ts';
import type { Machine } from '../../src-core/machine.ts';
import { openStore, type Store } from '../../src-core/store/store.ts';
import { applyHostChange, planHostChange, type HostAction } from '../../src-main/install/change.ts';
import { withStore } from '../../src-main/install/installer.ts';
import { previewUndo, undoReceipt } from '../../src-main/support/undo.ts';
import { prepareBookkeeping, type Bookkeeping } from '../../src-mcp/approval/bookkeeping.ts';
import { digestPreview, writeApproved } from '../../src-mcp/approval/decisions.ts';
import { findProject } from '../../src-mcp/projects/projects.ts';
import { listRunIds, loadRun } from '../../src-mcp/runs/runs.ts';

export type Operation =
  | { action: HostAction; host: string; executable: string }
  | { action: 'undo' | 'recover' }
  | { action: 'apply'; bookkeeping: Bookkeeping };

const storeOperations: Record<'undo' | 'recover', (store: Store) => void> = {
  undo(store) {
    const { id } = listReceipts(store)[0]!;
    undoReceipt(store, id, previewUndo(store, id).digest);
  },
  recover: recoverChanges,
};

function apply(store: Store, bookkeeping: Bookkeeping): void {
  const run = loadRun(store, listRunIds(store)[0]!);
  const task = run.tasks[0]!;
  writeApproved(
    store,
    { runId: run.id, taskId: task.taskId, digest: digestPreview(run, task), channel: 'app' },
    bookkeeping,
  );
}

/** What an approval works out before its first write. */
export async function prepareApply(machine: Machine): Promise<Operation> {
  const store = openStore(machine);
  const run = loadRun(store, listRunIds(store)[0]!);
  const project = findProject(store, run.projectId);
  const prepared = prepareBookkeeping(store, project, run, run.tasks[0]!.steps[0]!);
  return { action: 'apply', bookkeeping: await prepared.finally(() => store.db.close()) };
}

export function perform(machine: Machine, operation: Operation): void {
  if (operation.action === 'apply')
    return withStore(openStore(machine), (store) => apply(store, operation.bookkeeping));
  if (!('host' in operation)) return withStore(openStore(machine), storeOperations[operation.action]);
  const installer = { machine, executable: operation.executable };
  applyHostChange(installer, planHostChange(installer, operation.action, operation.host));
}
