import path from 'node:path';
import { changeFault } from '../../../src-core/changes/faults.ts';
import { previewReceipt } from '../../../src-core/changes/preview.ts';
import { findReceipt, listReceipts, projectRoot, type Receipt } from '../../../src-core/changes/receipts.ts';
import type { Store } from '../../../src-core/store/store.ts';
import { catalogue } from '../../../src-mcp/catalogue/catalogue.ts';
import { hosts } from '../../hosts/registry.ts';
import type { Handlers, ReceiptEntry } from '../contract.ts';
import type { Desk } from '../desk.ts';
import { diffsOf, propose, type Pending } from '../proposals.ts';

const RECEIPTS_PER_PAGE = 20;

function entryOf(store: Store, receipt: Receipt): ReceiptEntry {
  const root = projectRoot(store, receipt);
  return {
    ...receipt,
    name: root ? path.basename(root) : hosts.find(({ id }) => id === receipt.subject.id)?.name,
    task: catalogue.find(({ id }) => id === receipt.facts.taskId)?.title,
  };
}

export function changeHandlers(desk: Desk): Handlers<'change' | 'receipts' | 'receipt'> {
  const { store } = desk;
  // The plan stays here. The window can only say yes to what it was shown, once.
  const pending = new Map<string, Pending>();
  return {
    'change.preview': async (intent) => {
      const change = await propose(desk, intent);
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
      const receipts = found.slice(0, RECEIPTS_PER_PAGE).map((receipt) => entryOf(store.get(), receipt));
      return { receipts, hasMore: found.length > RECEIPTS_PER_PAGE };
    },
    'receipt.files': ({ receiptId }) => diffsOf(previewReceipt(store.get(), findReceipt(store.get(), receiptId))),
  };
}
