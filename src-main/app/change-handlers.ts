import path from 'node:path';
import { hasBackup } from '../../src-core/changes/backups.ts';
import { changeFault } from '../../src-core/changes/faults.ts';
import { previewReceipt } from '../../src-core/changes/preview.ts';
import { folderOf, isIrreversible } from '../../src-core/changes/purpose.ts';
import {
  findOrigin,
  findReceipt,
  listReceipts,
  findProjectRoot,
  type Receipt,
} from '../../src-core/changes/receipts.ts';
import type { Store } from '../../src-core/store/store.ts';
import { catalogue } from '../../src-mcp/catalogue/catalogue.ts';
import { isFolder } from '../../src-mcp/projects/projects.ts';
import { hosts } from '../hosts/registry.ts';
import { saveEarlierFiles } from '../support/earlier-files.ts';
import type { Handlers, ReceiptEntry } from './contract.ts';
import type { AppContext } from './context.ts';
import { pickDestination } from './pickers.ts';
import { diffFiles, proposeChange, type Pending } from './proposals.ts';

const RECEIPTS_PER_PAGE = 20;

function describeReceipt(store: Store, receipt: Receipt): ReceiptEntry {
  const root = findProjectRoot(store, receipt);
  const { origin, restores } = findOrigin(store, receipt);
  return {
    ...receipt,
    name: root ? path.basename(root) : hosts.find(({ id }) => id === receipt.subject.id)?.name,
    task: receipt.kind === 'approval' ? catalogue.find(({ id }) => id === receipt.facts.taskId)?.title : undefined,
    folder: folderOf(origin),
    hasBackup: hasBackup(store, receipt),
    isFolderMissing: !!root && !isFolder(root),
    undid: receipt.kind === 'undo' ? { origin: describeReceipt(store, origin), restores } : undefined,
    isReversible: receipt.kind !== 'interruption' && !isIrreversible(receipt),
  };
}

export function changeHandlers(context: AppContext): Handlers<'change' | 'receipts' | 'receipt'> {
  const { store } = context;
  // Plans stay in the main process. The window confirms one by its digest, at most once.
  const pending = new Map<string, Pending>();
  return {
    'change.preview': async (intent) => {
      const change = await proposeChange(context, intent);
      pending.clear();
      if (change) pending.set(change.proposal.digest, change);
      return change?.proposal ?? null;
    },
    'change.apply': ({ digest, finish }) => {
      const change = pending.get(digest);
      if (!change) throw changeFault('plan-stale', digest);
      pending.clear();
      return change.apply(finish);
    },
    'receipts.list': ({ page }) => {
      const found = listReceipts(store.get(), { limit: RECEIPTS_PER_PAGE + 1, offset: page * RECEIPTS_PER_PAGE });
      const receipts = found.slice(0, RECEIPTS_PER_PAGE).map((receipt) => describeReceipt(store.get(), receipt));
      return { receipts, hasMore: found.length > RECEIPTS_PER_PAGE };
    },
    'receipt.saveBefore': async ({ receiptId }) => {
      const folder = await pickDestination(`before-${findReceipt(store.get(), receiptId).at.slice(0, 10)}`);
      if (folder) saveEarlierFiles(store.get(), receiptId, folder);
      return folder ?? null;
    },
    'receipt.files': ({ receiptId }) => diffFiles(previewReceipt(store.get(), findReceipt(store.get(), receiptId))),
  };
}
