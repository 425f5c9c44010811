// How what Qiongli wrote differs from what is there now.
import fs from 'node:fs';
import path from 'node:path';
import { followLinks, observe } from '../../src-core/changes/disk.ts';
import { changeFault } from '../../src-core/changes/faults.ts';
import { valueAt } from '../../src-core/changes/formats/document.ts';
import { canonical } from '../../src-core/digest.ts';
import type { QiongliError } from '../../src-core/errors.ts';
import { dataFolder } from '../../src-core/machine.ts';
import { readKey } from '../hosts/host-files.ts';
import type { Finding, SharedKey } from '../hosts/host.ts';
import { installFault } from './faults.ts';
import { fieldsOf, keyConflict, MARKER, outlineOf, projectionOf, readEntry, type Footprint } from './footprint.ts';

const BOM = Buffer.from('\uFEFF');

export function fileDamage(file: string, digest: string, host: string): QiongliError | undefined {
  const { entry, bytes } = observe(file);
  if (!entry) return installFault('file-missing', file, host);
  if (entry.kind === 'link') return installFault('file-linked', file, host);
  if (entry.kind === 'folder') return changeFault('not-a-file', file);
  if (entry.digest === digest) return undefined;
  return installFault(bytes?.subarray(0, BOM.length).equals(BOM) ? 'file-has-bom' : 'file-edited', file, host);
}

export function fileFindings({ host, place, root, install, marker }: Footprint): Finding[] {
  if (!root || !install) return [];
  if (!fs.existsSync(root)) {
    const cause = installFault('plugin-missing', root, host.id);
    return [{ kind: 'damage', cause, denies: ['installed', 'registered', 'mcpReady'] }];
  }
  if (!marker) {
    const cause = installFault('marker-missing', path.join(root, MARKER), host.id);
    return [{ kind: 'damage', cause, denies: ['installed'], clouds: ['registered'] }];
  }
  return Object.entries(marker.files).flatMap(([name, digest]): Finding[] => {
    const file = path.join(root, name);
    const cause = fileDamage(file, digest, host.id);
    if (!cause) return [];
    const isEntry = file === followLinks(host.entry(place).file);
    const needed: Finding['denies'] = isEntry ? ['mcpReady'] : name.endsWith('.json') ? ['registered'] : [];
    if (cause.code === 'not-a-file') return [{ kind: 'obstacle', cause, denies: ['installed', ...needed] }];
    return cause.code === 'file-missing'
      ? [{ kind: 'damage', cause, denies: ['installed', ...needed] }]
      : [{ kind: 'damage', cause, denies: ['installed'], clouds: needed }];
  });
}

export function keyDamage(shared: SharedKey, host: string): QiongliError | undefined {
  const found = readKey(shared);
  const where = [shared.file, shared.key.join('.'), host] as const;
  if (found === undefined) return installFault('config-entry-missing', ...where);
  const holds = fieldsOf([], shared.value, found).every(
    ([field, value]) => canonical(valueAt(found, field)) === canonical(value),
  );
  return holds || shared.initial ? undefined : installFault('config-entry-edited', ...where);
}

export function keyFindings(footprint: Footprint): Finding[] {
  const { host, place, root, install } = footprint;
  if (install) {
    return projectionOf(footprint, install).keys.flatMap((shared): Finding[] => {
      const cause = keyDamage(shared, host.id);
      const also: Finding['denies'] = root ? (shared.initial ? ['enabled'] : []) : ['installed', 'mcpReady'];
      return cause ? [{ kind: 'damage', cause, denies: ['registered', ...also] }] : [];
    });
  }
  const { keys } = outlineOf(footprint);
  const conflict = keys.map((shared) => keyConflict(footprint, shared)).find(Boolean);
  if (conflict) return [{ kind: 'obstacle', cause: conflict }];
  if (!root || keys.every((shared) => readKey(shared) === undefined)) return [];
  // Our keys without our folder: the host was installed from another data folder, or this one was deleted.
  const copy = host.copies?.(place).entries.at(-1);
  const theirs = copy && readEntry(copy)?.env.QIONGLI_HOME;
  const elsewhere = theirs && otherData(footprint, theirs);
  if (elsewhere)
    return [{ ...elsewhere, clouds: ['installed', 'registered', 'enabled', 'trusted', 'mcpReady', 'active'] }];
  return [{ kind: 'damage', cause: installFault('plugin-missing', root, host.id) }];
}

/** The host's sidecar would then keep its runs and drafts where this program does not look. */
function otherData({ host, place }: Footprint, theirs: string): Finding | undefined {
  const ours = dataFolder(place.machine);
  if (!fs.existsSync(theirs) || followLinks(theirs) === followLinks(ours)) return undefined;
  return { kind: 'damage', cause: installFault('data-folder-differs', theirs, ours, host.id), clouds: ['active'] };
}

export function dataFindings(footprint: Footprint): Finding[] {
  const finding = footprint.install && otherData(footprint, footprint.install.data);
  return finding ? [finding] : [];
}
