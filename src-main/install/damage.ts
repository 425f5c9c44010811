// How what Qiongli wrote differs from what is there now.
import fs from 'node:fs';
import path from 'node:path';
import { followLinks, observe } from '../../src-core/changes/disk.ts';
import { fileFault } from '../../src-core/file-faults.ts';
import { readValueAt } from '../../src-core/changes/formats/document.ts';
import { canonical } from '../../src-core/digest.ts';
import type { QiongliError } from '../../src-core/errors.ts';
import { dataFolder } from '../../src-core/machine.ts';
import { hasMovedAway } from '../../src-core/store/move.ts';
import { readKey } from '../hosts/host-files.ts';
import type { Condition, SharedKey } from '../hosts/host.ts';
import { installFault } from './faults.ts';
import {
  splitIntoFields,
  findKeyConflict,
  MARKER,
  outlineOf,
  buildProjection,
  readEntry,
  type Footprint,
} from './footprint.ts';

const BOM = Buffer.from('\uFEFF');

export function findFileDamage(file: string, digest: string, host: string): QiongliError | undefined {
  const { entry, bytes } = observe(file);
  if (!entry) return installFault('file-missing', file, host);
  if (entry.kind === 'link') return installFault('file-linked', file, host);
  if (entry.kind === 'folder') return fileFault('not-a-file', file);
  if (entry.digest === digest) return undefined;
  return installFault(bytes?.subarray(0, BOM.length).equals(BOM) ? 'file-has-bom' : 'file-edited', file, host);
}

export function checkFiles({ host, place, root, install, marker }: Footprint): Condition[] {
  if (!root || !install) return [];
  if (!fs.existsSync(root)) {
    const cause = installFault('plugin-missing', root, host.id);
    return [{ kind: 'damage', cause, setsNo: ['installed', 'registered', 'mcpReady'] }];
  }
  if (!marker) {
    const cause = installFault('marker-missing', path.join(root, MARKER), host.id);
    return [{ kind: 'damage', cause, setsNo: ['installed'], setsUnknown: ['registered'] }];
  }
  return Object.entries(marker.files).flatMap(([name, digest]): Condition[] => {
    const file = path.join(root, name);
    const cause = findFileDamage(file, digest, host.id);
    if (!cause) return [];
    const isEntry = file === followLinks(host.entry(place).file);
    const needed: Condition['setsNo'] = isEntry ? ['mcpReady'] : name.endsWith('.json') ? ['registered'] : [];
    if (cause.code === 'not-a-file') return [{ kind: 'obstacle', cause, setsNo: ['installed', ...needed] }];
    return cause.code === 'file-missing'
      ? [{ kind: 'damage', cause, setsNo: ['installed', ...needed] }]
      : [{ kind: 'damage', cause, setsNo: ['installed'], setsUnknown: needed }];
  });
}

export function findKeyDamage(shared: SharedKey, host: string): QiongliError | undefined {
  const found = readKey(shared);
  const where = [shared.file, shared.key.join('.'), host] as const;
  if (found === undefined) return installFault('config-entry-missing', ...where);
  const holds = splitIntoFields([], shared.value, found).every(
    ([field, value]) => canonical(readValueAt(found, field)) === canonical(value),
  );
  return holds || shared.initial ? undefined : installFault('config-entry-edited', ...where);
}

export function checkKeys(footprint: Footprint): Condition[] {
  const { host, place, root, install } = footprint;
  if (install) {
    return buildProjection(footprint, install).keys.flatMap((shared): Condition[] => {
      const cause = findKeyDamage(shared, host.id);
      const also: Condition['setsNo'] = root ? (shared.initial ? ['enabled'] : []) : ['installed', 'mcpReady'];
      return cause ? [{ kind: 'damage', cause, setsNo: ['registered', ...also] }] : [];
    });
  }
  const { keys } = outlineOf(footprint);
  const conflict = keys.map((shared) => findKeyConflict(footprint, shared)).find(Boolean);
  if (conflict) return [{ kind: 'obstacle', cause: conflict }];
  if (!root || keys.every((shared) => readKey(shared) === undefined)) return [];
  // The host's settings name Qiongli but our folder is absent: the host was installed from another data folder, or this one was deleted.
  const copy = host.copies?.(place).entries.at(-1);
  const theirs = copy && readEntry(copy)?.env.QIONGLI_HOME;
  const elsewhere = theirs && compareDataFolders(footprint, theirs);
  if (elsewhere)
    return [{ ...elsewhere, setsUnknown: ['installed', 'registered', 'enabled', 'trusted', 'mcpReady', 'active'] }];
  return [{ kind: 'damage', cause: installFault('plugin-missing', root, host.id) }];
}

/** The host's sidecar would then keep its runs and drafts where this program does not look. */
function compareDataFolders({ host, place }: Footprint, theirs: string): Condition | undefined {
  const ours = dataFolder(place.machine);
  if (!fs.existsSync(theirs) || followLinks(theirs) === followLinks(ours)) return undefined;
  if (hasMovedAway(theirs)) {
    return { kind: 'damage', cause: installFault('data-folder-moved', ours, host.id), setsNo: ['mcpReady', 'active'] };
  }
  return { kind: 'damage', cause: installFault('data-folder-differs', theirs, ours, host.id), setsUnknown: ['active'] };
}

export function checkDataFolder(footprint: Footprint): Condition[] {
  const condition = footprint.install && compareDataFolders(footprint, footprint.install.data);
  return condition ? [condition] : [];
}
