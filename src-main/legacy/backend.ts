// The direct model backend of Qiongli 2.x. Its keychain reference is as secret as the key, and never leaves this file.
import fs from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { applyPlan, recoverChanges } from '../../src-core/changes/apply.ts';
import { changeFault } from '../../src-core/changes/faults.ts';
import type { Key } from '../../src-core/changes/formats/format.ts';
import { Planner, type Plan } from '../../src-core/changes/plan.ts';
import { previewPlan, type FilePreview } from '../../src-core/changes/preview.ts';
import { dropBackups, type Receipt } from '../../src-core/changes/receipts.ts';
import type { Machine } from '../../src-core/machine.ts';
import type { Store } from '../../src-core/store/store.ts';
import { readKey } from '../hosts/host-files.ts';
import { refuseWrongUser } from '../install/installer.ts';
import { legacyFault } from './faults.ts';
import { deleteKeychainItem } from './keychain.ts';

const SERVICE = 'io.github.jxpeng98.qiongli.providers.v2';
const BACKEND = ['agent_backends', 'openai'];

const Backend = z.object({ api_key_ref: z.string().min(1).optional().catch(undefined) });

export interface BackendStatus {
  /** Whatever the old settings say, this version calls no model. */
  state: 'disabled';
  /** What the settings say. The keychain itself is not asked. */
  credential: 'referenced' | 'none' | 'unknown';
}

function settingsFile({ home, env }: Machine): string {
  return path.join(env.QIONGLI_CONFIG_HOME || path.join(home, '.config', 'qiongli'), 'v2', 'settings.json');
}

function readSetting(machine: Machine, key: Key): unknown {
  return readKey({ file: settingsFile(machine), format: 'json', key });
}

function readBackend(machine: Machine): z.infer<typeof Backend> | undefined {
  return Backend.safeParse(readSetting(machine, BACKEND)).data;
}

/** Undefined when there are no such settings. */
export function readBackendStatus(machine: Machine): BackendStatus | undefined {
  try {
    const backend = readBackend(machine);
    return backend && { state: 'disabled', credential: backend.api_key_ref ? 'referenced' : 'none' };
  } catch {
    return fs.existsSync(settingsFile(machine)) ? { state: 'disabled', credential: 'unknown' } : undefined;
  }
}

function planRemoval(machine: Machine): { plan: Plan; reference: string } {
  refuseWrongUser(machine);
  const reference = readBackend(machine)?.api_key_ref;
  if (!reference) throw legacyFault('credential-none');
  const revision = readSetting(machine, ['revision']);
  const planner = new Planner();
  planner.keys(settingsFile(machine), 'json', [
    [[...BACKEND, 'enabled'], false],
    [[...BACKEND, 'api_key_ref'], null],
    [['revision'], typeof revision === 'number' ? revision + 1 : revision],
  ]);
  const facts = { contents: 'hidden', undoable: 'no' } as const;
  return {
    plan: planner.plan({
      kind: 'credential-removal',
      action: 'remove-credential',
      subject: { kind: 'chore', id: 'legacy' },
      facts,
    }),
    reference,
  };
}

/** The change to the old settings. The keychain item goes too, for good. */
export function previewCredentialRemoval(machine: Machine): { files: FilePreview[]; digest: string } {
  const { plan } = planRemoval(machine);
  return { files: previewPlan(plan), digest: plan.digest };
}

/** `deleted` is false when the keychain showed no such item; the reference is cleared either way. */
export async function removeCredential(store: Store, digest: string): Promise<{ receipt: Receipt; deleted: boolean }> {
  recoverChanges(store);
  const file = settingsFile(store.machine);
  const { plan, reference } = planRemoval(store.machine);
  if (plan.digest !== digest) throw changeFault('plan-stale', file);
  fs.accessSync(file, fs.constants.W_OK);
  // The item goes first: the other way round, a crash would leave a secret that nothing names any more.
  const deleted = await deleteKeychainItem(store.folder, SERVICE, reference);
  const receipt = applyPlan(store, plan);
  dropBackups(store, receipt.id);
  return { receipt, deleted };
}
