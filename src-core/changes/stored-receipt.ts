// The stored form of a receipt, and its upgrades. An upgrade happens on reading and is never written back.
// Older programs read the same rows, so a new version only adds fields.
import { z } from 'zod';
import { Change } from './plan.ts';
import { Purpose, Subject, UnknownPurpose, type RecordedPurpose } from './purpose.ts';

export const RECEIPT_VERSION = 2;

/** What every version holds. A project's paths are relative to its folder, so they survive a move. */
const Stored = z.object({
  version: z.int().default(1),
  kind: z.string().optional(),
  id: z.string(),
  at: z.string(),
  action: z.string(),
  subject: Subject,
  facts: z.record(z.string(), z.string()),
  planDigest: z.string(),
  changes: z.array(Change),
});
type Stored = z.infer<typeof Stored>;

export type StoredReceipt = RecordedPurpose & Omit<Stored, keyof Purpose>;

const KINDS_BY_ACTION: Record<string, Purpose['kind']> = {
  apply: 'approval',
  export: 'export',
  sample: 'sample',
  'clean-up': 'clean-up',
  'remove-credential': 'credential-removal',
  undo: 'undo',
  interrupted: 'interruption',
};

/** Version 1 had no `kind`, and used the same actions for hosts and for the command on the PATH. */
function addKind(receipt: Stored): Stored {
  const { action, subject } = receipt;
  const target = subject.kind === 'host' ? 'host' : 'path';
  const kind = KINDS_BY_ACTION[action] ?? (action === 'remove' ? `${target}-removal` : `${target}-install`);
  return { ...receipt, version: 2, kind };
}

/** The first takes version 1 to 2, and so on. */
const UPGRADES = [addKind];

/** Undefined for a shape that only a later version knows, which is left to that version. */
export function parseReceipt(text: string): StoredReceipt | undefined {
  const { data } = Stored.safeParse(JSON.parse(text));
  if (!data) return undefined;
  const receipt = UPGRADES.slice(data.version - 1).reduce((older, upgrade) => upgrade(older), data);
  return { ...receipt, ...(Purpose.safeParse(receipt).data ?? UnknownPurpose.parse(receipt)) };
}
