// What Qiongli last put into a host. The marker inside the projection says so first, since it moves with the
// files through an undo and outlives the database; receipts and the server entry stand in for it.
import fs from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { version } from '../../src-core/assets.ts';
import { followLinks, observe } from '../../src-core/changes/disk.ts';
import { isTable } from '../../src-core/changes/formats/document.ts';
import type { Key } from '../../src-core/changes/formats/format.ts';
import { folderOf } from '../../src-core/changes/purpose.ts';
import { listReceipts, type Receipt } from '../../src-core/changes/receipts.ts';
import type { QiongliError } from '../../src-core/errors.ts';
import type { Store } from '../../src-core/store/store.ts';
import { compareVersions, listFilesUnder, readHint, readKey } from '../hosts/host-files.ts';
import type { Host, KeyInFile, Place, Projection, ServerEntry, SharedKey } from '../hosts/host.ts';
import { installFault } from './faults.ts';
import { runtimeCommand } from './runtime.ts';

export const MARKER = '.qiongli-install.json';

const Install = z.object({ installId: z.string(), version: z.string(), command: z.string(), data: z.string() });
export type Install = z.infer<typeof Install>;

export const Marker = Install.extend({
  managedBy: z.literal('qiongli-desktop'),
  /** Digests by relative path. */
  files: z.record(z.string(), z.string()),
});

const Entry = z.object({ command: z.string(), args: z.array(z.string()), env: z.record(z.string(), z.string()) });

export interface Footprint {
  host: Host;
  place: Place;
  /** The real path of the folder that is wholly ours, for a host that has one. */
  root?: string;
  install?: Install;
  marker?: z.infer<typeof Marker>;
  /** The receipts in effect since the last removal, newest first. */
  receiptsSinceRemoval: Receipt[];
  /** The root holds something that is not ours. */
  conflict?: QiongliError;
}

export function serverOf(host: Host, { command, data, installId }: Install): ServerEntry {
  return { command, args: ['mcp'], env: { QIONGLI_HOME: data, QIONGLI_HOST: host.id, QIONGLI_INSTALL_ID: installId } };
}

/** By release number alone, so that a pre-release does not outrank its release. */
export function isNewer(install: Install): boolean {
  return compareVersions(install.version.split('-')[0]!, version.split('-')[0]!) > 0;
}

export function buildProjection({ host, place }: Pick<Footprint, 'host' | 'place'>, install: Install): Projection {
  return host.project(place, serverOf(host, install), `${install.version}+${install.installId}`);
}

/** The files' names and the keys' places, which are the same for every install. */
export function outlineOf(footprint: Pick<Footprint, 'host' | 'place'>): Projection {
  return buildProjection(footprint, { installId: '', version: '', command: '', data: '' });
}

export function readEntry(entry: KeyInFile): ServerEntry | undefined {
  try {
    return Entry.parse(readKey(entry));
  } catch {
    return undefined;
  }
}

/** Newest first. An undo marks the receipt that it reverses, so it is not counted itself. */
export function listReceiptsInEffect(store: Store, subject?: Receipt['subject']): Receipt[] {
  return listReceipts(store, { subject }).filter(
    ({ kind, undoneBy }) => !undoneBy && kind !== 'undo' && kind !== 'interruption',
  );
}

/** A host's receipts in effect, by where their folder is now: the user may have moved it and left a link. */
function groupReceiptsByFolder(store: Store, host: Host): Map<string, Receipt[]> {
  const receipts = listReceiptsInEffect(store, { kind: 'host', id: host.id });
  const recorded = new Set(receipts.map((receipt) => folderOf(receipt) ?? ''));
  const now = new Map([...recorded].map((folder) => [folder, fs.existsSync(folder) ? followLinks(folder) : folder]));
  return Map.groupBy(receipts, (receipt) => now.get(folderOf(receipt) ?? '')!);
}

/** The folders, still there, in which the receipts say that Qiongli is installed. */
export function listInstalledFolders(store: Store, host: Host): string[] {
  return [...groupReceiptsByFolder(store, host)]
    .filter(([folder, [latest]]) => latest!.kind !== 'host-removal' && fs.existsSync(folder))
    .map(([folder]) => folder);
}

/** Our fields one by one in a table that exists, so that what others added to it stays; otherwise the whole value. */
export function splitIntoFields(key: Key, value: unknown, found: unknown): [Key, unknown][] {
  if (!isTable(value) || !isTable(found)) return [[key, value]];
  return Object.entries(value).flatMap(([name, inner]) => splitIntoFields([...key, name], inner, found[name]));
}

export function findKeyConflict({ install }: Footprint, shared: SharedKey): QiongliError | undefined {
  const found = readKey(shared);
  if (install || found === undefined || shared.isOurs(found)) return undefined;
  return installFault('config-entry-conflict', shared.file, shared.key.join('.'));
}

function installInReceipt(store: Store, receipt: Receipt | undefined): Install | undefined {
  if (receipt?.kind !== 'host-install') return undefined;
  const { installId, version, runtime } = receipt.facts;
  return { installId, version, command: runtimeCommand(store.machine, runtime), data: store.folder };
}

function installInEntry(entry: ServerEntry | undefined): Install | undefined {
  const { QIONGLI_INSTALL_ID: installId, QIONGLI_HOME: data } = entry?.env ?? {};
  return entry && installId && data ? { installId, version: '', command: entry.command, data } : undefined;
}

/** With no marker, a root is still ours if a file in it is as we wrote it, or if it holds only what a removal left. */
function isForeign(root: string, outline: Projection, receiptsSinceRemoval: Receipt[], wasRemoved: boolean): boolean {
  // Names that begin with `.qiongli-` are always ours: the marker and staged files.
  const files = listFilesUnder(root).filter((name) => !name.startsWith('.qiongli-'));
  if (files.length === 0) return false;
  if (wasRemoved) return files.some((name) => name in outline.files);
  return !receiptsSinceRemoval
    .flatMap(({ changes }) => changes)
    .filter((change) => change.path.startsWith(root + path.sep))
    .some(({ path: file, after }) => {
      const { entry } = observe(file);
      return after?.kind === 'file' && entry?.kind === 'file' && entry.digest === after.digest;
    });
}

export function readFootprint(store: Store, host: Host, place: Place): Footprint {
  const history = groupReceiptsByFolder(store, host).get(followLinks(place.folder)) ?? [];
  const removal = history.findIndex(({ kind }) => kind === 'host-removal');
  const receiptsSinceRemoval = removal < 0 ? history : history.slice(0, removal);
  const root = host.root && followLinks(host.root(place));
  const marker = root ? readHint(path.join(root, MARKER), Marker) : undefined;
  const known = { host, place, root, marker, receiptsSinceRemoval };
  if (marker) return { ...known, install: Install.parse(marker) };
  const projected = installInEntry(readEntry(host.entry(place)));
  if (root && !projected && isForeign(root, outlineOf(known), receiptsSinceRemoval, removal === 0)) {
    return { ...known, conflict: installFault('plugin-conflict', root) };
  }
  return { ...known, install: installInReceipt(store, receiptsSinceRemoval[0]) ?? projected };
}
