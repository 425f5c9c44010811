// Examines one host. Writes nothing and starts nothing.
import fs from 'node:fs';
import { followLinks } from '../../src-core/changes/disk.ts';
import { listUnfinishedChanges } from '../../src-core/changes/receipts.ts';
import { explain, type QiongliError } from '../../src-core/errors.ts';
import { fileFault } from '../../src-core/file-faults.ts';
import { readLastActivation } from '../../src-core/store/activations.ts';
import type { Store } from '../../src-core/store/store.ts';
import { listProjects } from '../../src-mcp/projects/projects.ts';
import type { Condition, Host, Place, StateName } from '../hosts/host.ts';
import { guardEditsInCopies } from './copies.ts';
import { checkDataFolder, checkFiles, checkKeys } from './damage.ts';
import { installFault } from './faults.ts';
import { listInstalledFolders, readFootprint, isNewer, serverOf, type Install } from './footprint.ts';
import { isRootInAnothersHome, needsRebuild, placeOf, type Installer } from './installer.ts';
import { doubtHost, foreseeConditions } from './presence.ts';
import { findCurrentRuntime, runtimeIdOf } from './runtime.ts';

export interface Examination {
  host: Host;
  place: Place;
  isDetected: boolean;
  /** Why the folder, though it exists, does not show that the host is here. */
  doubt?: QiongliError;
  /** Qiongli is installed, or was until the host's folder went. */
  canRemove?: boolean;
  install?: Install;
  conditions: Condition[];
  /** The project that was asked about. */
  project?: string;
  /** The projects that the host trusts, if it has such a notion. */
  trusted?: string[];
  lastActive?: string;
  updateAvailable: boolean;
  /** Set once the sidecar has been started and has listed its tools. */
  hasAnswered?: boolean;
}

/** Reports a failed check as an obstacle, so that the other checks still run. A damaged store is rethrown. */
function catchAsObstacle(setsUnknown: StateName[], look: () => Condition[]): Condition[] {
  try {
    return look();
  } catch (error) {
    const cause = explain(error);
    if (cause.code === 'store-corrupt') throw cause;
    return [{ kind: 'obstacle', cause, setsUnknown }];
  }
}

function checkStore(store: Store, host: Host, failure: QiongliError | undefined): Condition[] {
  if (failure) {
    return [{ kind: needsRebuild(failure) ? 'damage' : 'obstacle', cause: failure, setsUnknown: ['active'] }];
  }
  return listUnfinishedChanges(store)
    .filter(({ subject }) => subject.kind !== 'host' || subject.id === host.id)
    .map(({ id }) => ({ kind: 'damage', cause: installFault('change-interrupted', id, host.id) }));
}

/** An app often lacks the variable that moves a host's folder in the user's shell, or the other way round. */
function checkOtherFolders(store: Store, host: Host, place: Place): Condition[] {
  return listInstalledFolders(store, host)
    .filter((folder) => folder !== followLinks(place.folder))
    .map((folder) => ({ kind: 'note', cause: installFault('installed-elsewhere', folder, place.folder, host.id) }));
}

/** Where Qiongli is not installed, only a broken file of the host's is a problem. The rest is worth knowing. */
function softenBeforeInstall({ cause, project }: Condition): Condition {
  const isBrokenFile = cause.code === 'host-config-invalid' || fileFault.codes.includes(cause.code);
  return { kind: isBrokenFile ? 'obstacle' : 'note', cause, project };
}

function isOutdated(installer: Installer, install: Install): boolean {
  if (!fs.existsSync(installer.executable) || isNewer(install)) return false;
  return runtimeIdOf(install.command) !== runtimeIdOf(findCurrentRuntime(installer));
}

export function examineHost(installer: Installer, store: Store, host: Host, failure?: QiongliError): Examination {
  const { machine, project } = installer;
  const examination: Examination = {
    host,
    place: { machine, folder: '' },
    isDetected: false,
    conditions: [],
    project,
    updateAvailable: false,
  };
  const everything: StateName[] = ['installed', 'registered', 'enabled', 'trusted', 'mcpReady', 'active'];
  const found = catchAsObstacle(everything, () => {
    const place = (examination.place = placeOf(store, host, installer.folder));
    examination.isDetected = fs.existsSync(place.folder);
    const footprint = readFootprint(store, host, place);
    examination.canRemove = !!footprint.install;
    if (footprint.install && !examination.isDetected) {
      const cause = installFault('host-gone', host.name, place.folder, host.id);
      return [{ kind: 'note', cause }, ...checkOtherFolders(store, host, place)];
    }
    examination.doubt = doubtHost(footprint);
    const install = (examination.install = footprint.install);
    const ours = [
      ...(footprint.conflict ? [{ kind: 'obstacle', cause: footprint.conflict } as const] : []),
      ...catchAsObstacle(['installed', 'registered'], () => checkFiles(footprint)),
      ...catchAsObstacle(['registered'], () => checkKeys(footprint)),
      ...checkDataFolder(footprint),
    ];
    if (!install) {
      const foreseen = examination.isDetected ? foreseeConditions(footprint, project).map(softenBeforeInstall) : [];
      return [...ours, ...foreseen, ...checkOtherFolders(store, host, place)];
    }
    examination.lastActive = readLastActivation(store, host.id, install.installId);
    examination.updateAvailable = isOutdated(installer, install);
    const projects = [...new Set([project ?? [], listProjects(store).map(({ root }) => root)].flat())];
    const theirs = catchAsObstacle(['registered', 'enabled', 'trusted'], () => {
      const report = host.read?.({ ...place, server: serverOf(host, install), projects });
      examination.trusted = report?.trusted;
      return guardEditsInCopies(store, footprint, report?.conditions ?? []);
    });
    const leftovers = (host.findLeftovers?.(placeOf(store, host)) ?? []).flatMap(({ conflict }): Condition[] =>
      conflict ? [{ kind: 'obstacle', cause: conflict.problem }] : [],
    );
    return [...ours, ...theirs, ...leftovers];
  });
  // Database problems are not reported for a host that is both absent and untested.
  if (examination.isDetected || host.qualifiedWith) examination.conditions.push(...checkStore(store, host, failure));
  if (examination.isDetected && isRootInAnothersHome(machine)) {
    examination.conditions.push({
      kind: 'note',
      cause: installFault('wrong-user', machine.home),
      setsUnknown: ['mcpReady'],
    });
  }
  examination.conditions.push(...found);
  return examination;
}
