import type { Command } from 'commander';
import type { KeptEdit } from '../../src-core/changes/edits.ts';
import type { Machine } from '../../src-core/machine.ts';
import { deleteKeptEdits, findKeptEdits } from '../install/retention.ts';
import { askConsent, withConsentOptions, type ConsentOptions } from './consent.ts';
import { report } from './terminal.ts';

export function describeKeptEdits(edits: KeptEdit[]): string[] {
  return edits.flatMap(({ path, at, copy }) => [
    `  ${path}, as it was on ${new Date(at).toLocaleString('sv')}`,
    `    ${copy}`,
  ]);
}

async function deleteEdits(machine: Machine, options: ConsentOptions): Promise<void> {
  const edits = findKeptEdits({ machine });
  const nothing = ['No backup holds a file that you edited in a host.'];
  const agreed = await askConsent(options, {
    document: { edits },
    lines:
      edits.length === 0
        ? nothing
        : [
            'Delete, for good, the backups of these files that you edited or added:',
            ...describeKeptEdits(edits),
            'They may be the only copies. The changes that made them can then no longer be undone.',
          ],
    isEmpty: edits.length === 0,
  });
  if (!agreed) return;
  deleteKeptEdits({ machine }, edits);
  const deleted = edits.map(({ path }) => `Deleted the backup of ${path}.`);
  report(options, { receipts: [], edits }, edits.length === 0 ? nothing : deleted);
}

export function addEditCommands(program: Command, machine: Machine): void {
  withConsentOptions(program.command('delete-edits'))
    .description("list, then delete, the backups of what you wrote in Qiongli's files in a host")
    .action((_options, command: Command) => deleteEdits(machine, command.optsWithGlobals()));
}
