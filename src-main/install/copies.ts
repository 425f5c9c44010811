// What the user wrote in a host's own copy of the plugin. The host deletes that copy whenever it takes a new one.
import path from 'node:path';
import { holdsCopyOf } from '../../src-core/changes/backups.ts';
import { observe, hasSameContent } from '../../src-core/changes/disk.ts';
import { collectWrittenDigests, holdsWords } from '../../src-core/changes/edits.ts';
import { listReceipts, type Receipt } from '../../src-core/changes/receipts.ts';
import { sha256 } from '../../src-core/digest.ts';
import type { Store } from '../../src-core/store/store.ts';
import { listFilesUnder } from '../hosts/host-files.ts';
import type { Condition } from '../hosts/host.ts';
import { installFault } from './faults.ts';
import { outlineOf, type Footprint } from './footprint.ts';

/** A file, or a link, which has no digest. */
interface CopiedFile {
  file: string;
  digest?: string;
}

function listHostReceipts(store: Store, { host }: Footprint): Receipt[] {
  return listReceipts(store, { subject: { kind: 'host', id: host.id } });
}

/** Leaves out what the host copied from Qiongli's folder as it stands, since an edit there is dealt with there. */
function listDifferences({ host, place }: Footprint): CopiedFile[] {
  const source = path.dirname(host.entry(place).file);
  const copies = (host.copies?.(place).entries ?? []).map(({ file }) => path.dirname(file));
  return copies.flatMap((copy) =>
    listFilesUnder(copy).flatMap((name) => {
      const file = path.join(copy, name);
      const { entry } = observe(file);
      if (hasSameContent(entry, observe(path.join(source, name)).entry)) return [];
      if (entry?.kind !== 'file') return { file };
      return holdsWords(file, entry.digest) ? { file, digest: entry.digest } : [];
    }),
  );
}

/** What someone edited or added in the host's copies. */
export function listEditsInCopies(store: Store, footprint: Footprint): CopiedFile[] {
  const differences = listDifferences(footprint);
  if (differences.length === 0) return [];
  const ours = new Set([
    ...collectWrittenDigests(listHostReceipts(store, footprint)),
    ...Object.values(footprint.marker?.files ?? {}),
    ...Object.values(outlineOf(footprint).files).map(sha256),
  ]);
  return differences.filter(({ digest }) => !digest || !ours.has(digest));
}

/** The host's finishing step would delete an edit that has no backup, so a repair, which makes one, comes first. */
export function guardEditsInCopies(store: Store, footprint: Footprint, conditions: Condition[]): Condition[] {
  const hasBackup = (digest: string): boolean =>
    listHostReceipts(store, footprint).some((receipt) => holdsCopyOf(store, receipt, digest));
  const unkept = listEditsInCopies(store, footprint).filter(({ digest }) => !digest || !hasBackup(digest));
  if (unkept.length === 0) return conditions;
  const files = unkept.map(({ file }) => file);
  const cause = installFault('copy-edited', footprint.host.name, files, footprint.host.id);
  const others = conditions.filter(({ kind }) => kind !== 'step');
  return others.length < conditions.length
    ? [...others, { kind: 'damage', cause, setsNo: ['active'] }]
    : [...conditions, { kind: 'note', cause }];
}
