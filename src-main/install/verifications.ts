import fs from 'node:fs';
import { databaseFile } from '../../src-core/store/store.ts';
import type { Condition } from '../hosts/host.ts';
import type { Examination } from './examine.ts';

interface Verification {
  /** What was verified. */
  identity: string;
  /** The conditions that only verifying can find. */
  conditions: Condition[];
  hasAnswered?: boolean;
  lastActive?: string;
}

/** Changes when the install, its program or the database is replaced. */
function identify({ place, install }: Examination): string {
  const runtime = install && fs.existsSync(install.command) ? fs.statSync(install.command) : undefined;
  const database = databaseFile(place.machine);
  const inode = fs.existsSync(database) && fs.statSync(database).ino;
  return JSON.stringify([place.folder, install?.installId, runtime?.ino, runtime?.ctimeMs, inode]);
}

/** The latest verification of each host, so that a later status, which checks less, does not contradict it. */
export class Verifications {
  readonly #byHost = new Map<string, Verification>();

  remember(quick: Examination, thorough: Examination): void {
    const seenQuickly = new Set(quick.conditions.map(({ cause }) => cause.message));
    this.#byHost.set(quick.host.id, {
      identity: identify(quick),
      conditions: thorough.conditions.filter(({ cause }) => !seenQuickly.has(cause.message)),
      hasAnswered: thorough.hasAnswered,
      lastActive: quick.lastActive,
    });
  }

  addTo(quick: Examination): Examination {
    const known = this.#byHost.get(quick.host.id);
    if (known?.identity !== identify(quick)) return quick;
    // A failure to start is over once the host has started the sidecar itself.
    const hasStartedSince = quick.lastActive !== known.lastActive;
    const standing = known.conditions.filter(
      ({ kind, setsNo }) => !(hasStartedSince && kind === 'obstacle' && setsNo?.includes('mcpReady')),
    );
    return { ...quick, hasAnswered: known.hasAnswered, conditions: [...quick.conditions, ...standing] };
  }
}
