// Gathers the evidence about one host. Writes nothing and starts nothing.
import fs from 'node:fs';
import { followLinks } from '../../src-core/changes/disk.ts';
import { unfinishedChanges } from '../../src-core/changes/receipts.ts';
import { explain, type QiongliError } from '../../src-core/errors.ts';
import { lastActivation } from '../../src-core/store/activations.ts';
import type { Store } from '../../src-core/store/store.ts';
import { listProjects } from '../../src-mcp/projects/projects.ts';
import type { Finding, Host, Place, StateName } from '../hosts/host.ts';
import { leftoverProblems } from '../legacy/leftovers.ts';
import { dataFindings, fileFindings, keyFindings } from './damage.ts';
import { installFault } from './faults.ts';
import { foldersInstalledIn, footprintOf, isNewer, serverOf, type Install } from './footprint.ts';
import { isRootInAnothersHome, placeOf, type Installer } from './installer.ts';
import { currentRuntime, runtimeIdOf } from './runtime.ts';

export interface Evidence {
  host: Host;
  place: Place;
  isDetected: boolean;
  install?: Install;
  findings: Finding[];
  /** The project that was asked about. */
  project?: string;
  /** The projects that the host trusts, if it has such a notion. */
  trusted?: string[];
  lastActive?: string;
  updateAvailable: boolean;
  /** Set once the sidecar has been started and has listed its tools. */
  hasAnswered?: boolean;
}

/** One file that cannot be read is a finding, and hides nothing else. A damaged store is the caller's to handle. */
function guarded(clouds: StateName[], look: () => Finding[]): Finding[] {
  try {
    return look();
  } catch (error) {
    const cause = explain(error);
    if (cause.code === 'store-corrupt') throw cause;
    return [{ kind: 'obstacle', cause, clouds }];
  }
}

function storeFindings(store: Store, host: Host, failure: QiongliError | undefined): Finding[] {
  if (failure) {
    return [{ kind: failure.code === 'store-corrupt' ? 'damage' : 'obstacle', cause: failure, clouds: ['active'] }];
  }
  return unfinishedChanges(store)
    .filter(({ subject }) => subject.kind !== 'host' || subject.id === host.id)
    .map(({ id }) => ({ kind: 'damage', cause: installFault('change-interrupted', id, host.id) }));
}

/** An app often lacks the variable that moves a host's folder in the user's shell, or the other way round. */
function otherFolderFindings(store: Store, host: Host, place: Place): Finding[] {
  return foldersInstalledIn(store, host)
    .filter((folder) => folder !== followLinks(place.folder))
    .map((folder) => ({ kind: 'note', cause: installFault('installed-elsewhere', folder, place.folder, host.id) }));
}

function isOutdated(installer: Installer, install: Install): boolean {
  if (!fs.existsSync(installer.executable) || isNewer(install)) return false;
  return runtimeIdOf(install.command) !== runtimeIdOf(currentRuntime(installer));
}

export function examine(installer: Installer, store: Store, host: Host, failure?: QiongliError): Evidence {
  const { machine, project } = installer;
  const evidence: Evidence = {
    host,
    place: { machine, folder: '' },
    isDetected: false,
    findings: [],
    project,
    updateAvailable: false,
  };
  const everything: StateName[] = ['installed', 'registered', 'enabled', 'trusted', 'mcpReady', 'active'];
  const found = guarded(everything, () => {
    const place = (evidence.place = placeOf(store, host, installer.folder));
    evidence.isDetected = fs.existsSync(place.folder);
    const footprint = footprintOf(store, host, place);
    const install = (evidence.install = footprint.install);
    const ours = [
      ...(footprint.conflict ? [{ kind: 'obstacle', cause: footprint.conflict } as const] : []),
      ...guarded(['installed', 'registered'], () => fileFindings(footprint)),
      ...guarded(['registered'], () => keyFindings(footprint)),
      ...dataFindings(footprint),
    ];
    if (!install) return [...ours, ...otherFolderFindings(store, host, place)];
    evidence.lastActive = lastActivation(store, host.id, install.installId);
    evidence.updateAvailable = isOutdated(installer, install);
    const projects = [...new Set([project ?? [], listProjects(store).map(({ root }) => root)].flat())];
    const theirs = guarded(['registered', 'enabled', 'trusted'], () => {
      const reading = host.read?.({ ...place, server: serverOf(host, install), projects });
      evidence.trusted = reading?.trusted;
      return reading?.findings ?? [];
    });
    const leftovers = leftoverProblems(store, host.id).map((cause): Finding => ({ kind: 'obstacle', cause }));
    return [...ours, ...theirs, ...leftovers];
  });
  // A host that is neither here nor qualified is listed, and nothing is said against it.
  if (evidence.isDetected || host.qualifiedWith) evidence.findings.push(...storeFindings(store, host, failure));
  if (evidence.isDetected && isRootInAnothersHome(machine)) {
    evidence.findings.push({ kind: 'note', cause: installFault('wrong-user', machine.home), clouds: ['mcpReady'] });
  }
  evidence.findings.push(...found);
  return evidence;
}
