import os from 'node:os';
import { isDeepStrictEqual } from 'node:util';
import { version } from '../../src-core/assets.ts';
import { explain, type Explanation, type Language } from '../../src-core/errors.ts';
import { dataFolder, type Machine } from '../../src-core/machine.ts';
import type { Finding, StateName } from '../hosts/host.ts';
import { hostNamed, hosts } from '../hosts/registry.ts';
import { examine, type Evidence } from './examine.ts';
import { installFault } from './faults.ts';
import { finishOffer, runFinishingStep, type FinishOffer } from './finish.ts';
import { readEntry, serverOf } from './footprint.ts';
import { despiteStore, isRootInAnothersHome, requireSound, type Installer } from './installer.ts';
import { probe } from './probe.ts';
import { hasUnlistedWork } from './retention.ts';
import { runtimeDamage } from './runtime.ts';
import { statesOf, summaryOf, type State, type Summary } from './states.ts';

export interface Problem extends Explanation {
  code: string;
  kind: Finding['kind'];
}

export interface HostStatus {
  id: string;
  name: string;
  folder: string;
  /** The host version that the tests run. Null: not yet qualified. */
  qualifiedWith: string | null;
  summary: Summary;
  states: Record<StateName, State>;
  problems: Problem[];
  /** The user's own choices, and things worth knowing. They do not make a host unhealthy. */
  notices: Problem[];
  /** Present when Qiongli is installed. Empty if nothing records which version. */
  installedVersion?: string;
  /** Installing again would bring this program's build. */
  updateAvailable: boolean;
  /** Present while the host has a step to take. */
  finish?: FinishOffer;
}

/** Plain data, worded in one language. */
export interface StatusReport {
  version: string;
  checked: { user: string; home: string; data: string; project?: string };
  hosts: HostStatus[];
}

export interface Question {
  language?: Language;
  /** One host's id; otherwise every host. */
  host?: string;
}

/** Hosts mostly share one runtime, which is read once. */
function examineRuntime(command: string, users: Evidence[], thorough: boolean): void {
  const damage = { kind: 'damage', denies: ['installed', 'mcpReady'] } satisfies Partial<Finding>;
  try {
    const code = runtimeDamage(command, { thorough });
    if (code)
      for (const { host, findings } of users) findings.push({ ...damage, cause: installFault(code, command, host.id) });
  } catch (error) {
    const cause = explain(error, command);
    for (const { findings } of users)
      findings.push({ kind: 'obstacle', cause, denies: ['mcpReady'], clouds: ['installed'] });
  }
}

function examineAll(installer: Installer, only: string | undefined, thorough: boolean): Evidence[] {
  const asked = only ? [hostNamed(only)] : hosts;
  const all = despiteStore(installer.machine, (store, failure) => {
    if (thorough) requireSound(store);
    const examined = asked.map((host) => examine(installer, store, host, failure));
    if (thorough && !failure && hasUnlistedWork(store)) {
      const note: Finding = { kind: 'note', cause: installFault('work-unlisted', store.folder) };
      for (const { findings } of examined.filter(({ isDetected }) => isDetected)) findings.push(note);
    }
    return examined;
  });
  for (const [command, users] of Map.groupBy(all, ({ install }) => install?.command)) {
    if (command) examineRuntime(command, users, thorough);
  }
  return all;
}

function statusOf(evidence: Evidence, language: Language): HostStatus {
  const { host, place, install, findings, updateAvailable } = evidence;
  // What is in the way in some other project does not make the host unhealthy.
  const kindOf = ({ kind, project = evidence.project }: Finding): Finding['kind'] =>
    kind === 'obstacle' && project !== evidence.project ? 'note' : kind;
  const distinct = new Map(
    findings
      .toSorted((one, other) => Number(kindOf(other) === 'note') - Number(kindOf(one) === 'note'))
      .map((finding) => [finding.cause.message, { ...finding.cause.in(language), kind: kindOf(finding) }]),
  );
  const ofKinds = (...kinds: Finding['kind'][]): Problem[] =>
    kinds.flatMap((kind) => [...distinct.values()].filter((problem) => problem.kind === kind));
  return {
    id: host.id,
    name: host.name,
    folder: place.folder,
    qualifiedWith: host.qualifiedWith,
    summary: summaryOf(evidence),
    states: statesOf(evidence, language),
    problems: ofKinds('damage', 'obstacle', 'step'),
    notices: ofKinds('choice', 'note'),
    installedVersion: install?.version,
    updateAvailable,
    finish: ofKinds('step').length > 0 ? finishOffer(host, place) : undefined,
  };
}

/** A container may run under a user id that has no name. */
function userName({ env }: Machine): string {
  try {
    return os.userInfo().username;
  } catch {
    return env.USER ?? String(process.getuid?.());
  }
}

function reportOf({ machine, project }: Installer, all: Evidence[], language: Language = 'en'): StatusReport {
  const checked = { user: userName(machine), home: machine.home, data: dataFolder(machine), project };
  return { version, checked, hosts: all.map((evidence) => statusOf(evidence, language)) };
}

/** Reads small files only: it starts nothing and does not hash the runtime. */
export function hostStatuses(installer: Installer, { host, language }: Question = {}): StatusReport {
  return reportOf(installer, examineAll(installer, host, false), language);
}

/** Only our own, intact program is ever started, and never with more rights than the person who can replace it. */
async function probed(evidence: Evidence): Promise<Evidence> {
  const { host, place, install, findings } = evidence;
  if (isRootInAnothersHome(place.machine)) return evidence;
  if (!install || findings.some(({ denies }) => denies?.includes('mcpReady'))) return evidence;
  const server = serverOf(host, install);
  const projected = readEntry(host.entry(place));
  if (projected?.command !== server.command || !isDeepStrictEqual(projected.args, server.args)) return evidence;
  const cause = await probe(place.machine, server);
  if (!cause) return { ...evidence, hasAnswered: true };
  return { ...evidence, findings: [...findings, { kind: 'obstacle', cause, denies: ['mcpReady'] }] };
}

/** The status, after also checking the database, hashing the runtime and starting it. */
export async function verifyHosts(installer: Installer, { host, language }: Question = {}): Promise<StatusReport> {
  return reportOf(installer, await Promise.all(examineAll(installer, host, true).map(probed)), language);
}

/** Takes the host's finishing step if one is left. It would switch a disabled plugin back on, so then it is left. */
export async function finishInHost(installer: Installer, hostId: string): Promise<void> {
  const { host, place, install, findings } = examineAll(installer, hostId, false)[0]!;
  if (!install) throw installFault('not-installed', host.name, place.folder, host.id);
  const isDisabled = findings.some(({ cause }) => cause.code === 'plugin-disabled');
  if (!isDisabled && findings.some(({ kind }) => kind === 'step')) await runFinishingStep(host, place);
}
