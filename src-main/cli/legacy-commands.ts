import type { Command } from 'commander';
import { applyPlan, recoverChanges } from '../../src-core/changes/apply.ts';
import { previewPlan } from '../../src-core/changes/preview.ts';
import type { Machine } from '../../src-core/machine.ts';
import { openStore, peekStore } from '../../src-core/store/store.ts';
import type { Leftover } from '../hosts/host.ts';
import { withStoreOrEmpty } from '../install/installer.ts';
import {
  readBackendStatus,
  previewCredentialRemoval,
  removeCredential,
  type BackendStatus,
} from '../legacy/backend.ts';
import { planCleanup } from '../legacy/cleanup.ts';
import { findLeftovers } from '../legacy/leftovers.ts';
import { askConsent, withConsentOptions, type ConsentOptions } from './consent.ts';
import { previewLines, report, type OutputOptions } from './terminal.ts';

const credentialLines: Record<BackendStatus['credential'], string> = {
  referenced: 'Its settings name a key in the system keychain; "qiongli legacy remove-credential" deletes it.',
  none: 'Its settings name no key.',
  unknown: 'Its settings cannot be read; "qiongli legacy remove-credential --dry-run" says why.',
};

function describeLeftover({ generation, kind, path, key, conflict }: Leftover): string {
  return `  ${generation} ${kind}: ${key ? `${key.join('.')} in ` : ''}${path}${conflict ? ' (in the way)' : ''}`;
}

function describeManualSteps(leftovers: Leftover[]): string[] {
  return leftovers.flatMap(({ byHand }) => (byHand ? `Only the host may edit its own records, so run: ${byHand}` : []));
}

function list(machine: Machine, options: OutputOptions): void {
  const leftovers = withStoreOrEmpty(machine, findLeftovers);
  const backend = readBackendStatus(machine);
  report(options, { leftovers, backend }, [
    leftovers.length > 0
      ? 'Left by earlier versions of Qiongli:'
      : 'Found no leftovers of earlier versions of Qiongli.',
    ...leftovers.map(describeLeftover),
    ...(leftovers.some(({ byHand }) => !byHand) ? ['"qiongli legacy clean" removes them, and can be undone.'] : []),
    ...describeManualSteps(leftovers),
    ...(backend ? [`The old model backend is disabled. ${credentialLines[backend.credential]}`] : []),
  ]);
}

async function clean(machine: Machine, options: ConsentOptions): Promise<void> {
  const store = peekStore(machine);
  if (!options.dryRun) recoverChanges(store);
  const leftovers = findLeftovers(store);
  const plan = planCleanup(store);
  const files = previewPlan(plan);
  const isEmpty = plan.changes.length === 0;
  const nothing = 'There is nothing for Qiongli to clean up.';
  const agreed = await askConsent(options, {
    document: { leftovers, files },
    lines: [
      isEmpty ? nothing : 'Remove these, keeping a backup:',
      ...leftovers.filter(({ byHand }) => !byHand).map(describeLeftover),
      ...previewLines(files.filter(({ shared }) => shared)),
    ],
    details: files.filter(({ shared }) => !shared).map((file) => `${file.effect} ${file.path}`),
    isEmpty,
  });
  if (!agreed) return;
  const receipts = isEmpty ? [] : [applyPlan(openStore(machine), plan)];
  report(options, { receipts, leftovers: leftovers.filter(({ byHand }) => byHand) }, [
    receipts[0] ? `Cleaned up. To bring it all back, run "qiongli undo ${receipts[0].id}".` : nothing,
    ...describeManualSteps(leftovers),
  ]);
}

async function removeOldCredential(machine: Machine, options: ConsentOptions): Promise<void> {
  const { files, digest } = previewCredentialRemoval(machine);
  const agreed = await askConsent(options, {
    document: { files },
    lines: [
      "Delete the old model backend's key from the system keychain. This cannot be undone. Literature keys stay.",
      ...previewLines(files),
    ],
  });
  if (!agreed) return;
  const { receipt, deleted } = await removeCredential(openStore(machine), digest);
  const outcome = deleted ? 'Deleted the key from the keychain.' : 'The keychain showed no such key.';
  report(options, { receipts: [receipt], deleted }, [`${outcome} The old settings no longer name it.`]);
}

export function addLegacyCommands(program: Command, machine: Machine): void {
  const group = program.command('legacy').description('find and clean up what Qiongli 1.x and 2.x left behind');
  group
    .command('list', { isDefault: true })
    .description('list the leftovers and the old model backend')
    .action(() => list(machine, program.opts()));
  withConsentOptions(group.command('clean'))
    .description('remove the leftovers; this can be undone')
    .action((_, command: Command) => clean(machine, command.optsWithGlobals()));
  withConsentOptions(group.command('remove-credential'))
    .description("delete the old model backend's key from the system keychain")
    .action((_, command: Command) => removeOldCredential(machine, command.optsWithGlobals()));
}
