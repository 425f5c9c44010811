import type { Key } from '../../src-core/changes/formats/format.ts';
import type { QiongliError } from '../../src-core/errors.ts';
import type { Machine } from '../../src-core/machine.ts';
import type { HostCapabilities } from '../../src-mcp/server/capabilities.ts';

/** One host's configuration on one machine. */
export interface Place {
  machine: Machine;
  folder: string;
}

/** How a host starts the sidecar. */
export interface ServerEntry {
  command: string;
  args: string[];
  env: Record<string, string>;
}

export interface KeyInFile {
  file: string;
  format: 'toml' | 'json';
  key: Key;
}

/** A table of Qiongli's in a file of the host's. Fields that the host or the user adds to it are kept. */
export interface SharedKey extends KeyInFile {
  value: Record<string, unknown>;
  /** Recognises our table when there is no receipt. Anything else in its place is a conflict. */
  isOurs(found: unknown): boolean;
  /** Written only when the table is absent, because what it says afterwards is the user's choice. */
  initial?: boolean;
}

export interface Projection {
  /** Texts by path, relative to the host's `root`. */
  files: Record<string, string>;
  keys: SharedKey[];
}

export type StateName = 'detected' | 'installed' | 'registered' | 'enabled' | 'trusted' | 'mcpReady' | 'active';

/** Something observed about an install that bears on its status. */
export interface Condition {
  cause: QiongliError;
  /**
   * Problems: repair mends `damage`, the host's finishing step settles a `step`, and only the user can clear an
   * `obstacle`. Not problems: the user's own `choice`, and a `note`.
   */
  kind: 'damage' | 'step' | 'obstacle' | 'choice' | 'note';
  /** The states that this makes `no`. */
  setsNo?: StateName[];
  /** The states that this makes `unknown`. */
  setsUnknown?: StateName[];
  /** Set when it holds in one project only. */
  project?: string;
  /** Projects whose own settings overrule it. */
  except?: string[];
}

export interface Inquiry extends Place {
  server: ServerEntry;
  /** Project folders whose own settings are read too. */
  projects: string[];
}

export interface HostReport {
  conditions: Condition[];
  /** The projects that the host trusts. Absent for a host with no such notion. */
  trusted?: string[];
}

export type Generation = '1.x' | '2.x';

/** Something that an earlier Qiongli left behind. */
export interface Leftover {
  kind: 'skill' | 'command' | 'plugin' | 'server' | 'marketplace' | 'listing' | 'launcher';
  generation: Generation;
  path: string;
  /** Set when the leftover is only this key of the file. */
  key?: Key;
  /** Set when it gets in the way of this version. */
  conflict?: { host: string; problem: QiongliError };
  /** The host's own command, when it is in a record that only the host may edit. Clean-up leaves it. */
  byHand?: string;
}

/** A step that only the host can take after an install. */
export interface FinishingStep {
  program: string;
  /** Where the program may be when it is not on the PATH, the likeliest first. */
  folders: string[];
  args: string[];
  env: Record<string, string>;
  /** Opens the same step in the host's desktop app. */
  link: string;
  /** What the user types in the host to take the step there. */
  menu: string;
  /** A file of the user's that the host saves in its own layout when it takes the step. */
  rewrites: string;
}

export interface Host {
  id: string;
  name: string;
  /** The host version that the tests run. Null: not yet qualified. */
  qualifiedWith: string | null;
  capabilities: HostCapabilities;
  /** What a support bundle may name: the variables that move the host's folder, and the host's standard files. */
  publicNames: { variables: string[]; files: string[] };
  /** Where the host keeps its configuration, unless the user picked a folder. */
  folder(machine: Machine): string;
  /** Names of files that the host writes there. One of them shows that a picked folder is the host's. */
  ownFiles: string[];
  /** A folder that is wholly Qiongli's, for the projection's files. */
  root?(place: Place): string;
  /** Where the projection puts the server entry. */
  entry(place: Place): KeyInFile;
  /** `version` differs for every install, upgrade and repair. */
  project(place: Place, server: ServerEntry, version: string): Projection;
  /** What the host's own files say about an installed Qiongli. */
  read?(inquiry: Inquiry): HostReport;
  /** Copies that the host makes of the projection: their folder, which removal deletes, and their server entries. */
  copies?(place: Place): { folder: string; entries: KeyInFile[] };
  /** For a host that Qiongli 1.x or 2.x supported. */
  findLeftovers?(place: Place): Leftover[];
  /** What the user should do before the host's settings are changed. */
  changeWarning?(): QiongliError;
  finish?(place: Place): FinishingStep;
}
