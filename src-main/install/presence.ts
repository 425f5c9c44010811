// Whether a host is on this machine, and what its own files hold against an install.
import fs from 'node:fs';
import path from 'node:path';
import { followLinks } from '../../src-core/changes/disk.ts';
import { explain, type QiongliError } from '../../src-core/errors.ts';
import { listEntries } from '../hosts/host-files.ts';
import type { Condition } from '../hosts/host.ts';
import { installFault } from './faults.ts';
import { serverOf, type Footprint } from './footprint.ts';

/**
 * Undefined when the host has been seen in its folder. What Qiongli created does not count, and a folder that the
 * user picked must hold one of the host's own files.
 */
export function doubtHost({ host, place, receiptsSinceRemoval }: Footprint): QiongliError | undefined {
  const notFound = installFault('host-not-found', host.name, place.folder);
  if (!fs.existsSync(place.folder)) return notFound;
  const folder = followLinks(place.folder);
  const changes = receiptsSinceRemoval.flatMap((receipt) => receipt.changes);
  const created = new Set(changes.filter(({ before }) => !before).map((change) => followLinks(change.path)));
  const names = listEntries(folder)
    .map(({ name }) => name)
    .filter((name) => !created.has(path.join(folder, name)));
  if (folder === followLinks(host.folder(place.machine))) {
    return created.has(folder) && names.length === 0 ? notFound : undefined;
  }
  const hasOwnFile = names.some((name) => host.ownFiles.includes(name));
  return hasOwnFile ? undefined : installFault('host-folder-doubtful', host.name, place.folder);
}

/** What would block or switch off an install that is not made yet. */
export function foreseeConditions({ host, place }: Footprint, project: string | undefined): Condition[] {
  const server = serverOf(host, { installId: '', version: '', command: '', data: '' });
  try {
    const { conditions = [] } = host.read?.({ ...place, server, projects: project ? [project] : [] }) ?? {};
    return conditions.filter(({ kind }) => kind === 'obstacle' || kind === 'choice');
  } catch (error) {
    return [{ kind: 'obstacle', cause: explain(error) }];
  }
}
