import path from 'node:path';
import type { Command } from 'commander';
import { applyPlan, recoverChanges } from '../../src-core/changes/apply.ts';
import { previewPlan } from '../../src-core/changes/preview.ts';
import type { Machine } from '../../src-core/machine.ts';
import { openStore, peekStore } from '../../src-core/store/store.ts';
import { exportMcpb } from '../exports/mcpb.ts';
import { CLOUD_NOTES, planRepositoryExport } from '../exports/repository.ts';
import { withStore } from '../install/installer.ts';
import { askConsent, withConsentOptions, type ConsentOptions } from './consent.ts';
import { previewLines, report } from './terminal.ts';

/** New files are what the command was asked for. A change to a file that is already there needs a yes. */
async function exportRepository(machine: Machine, options: ConsentOptions & { out: string }): Promise<void> {
  const out = path.resolve(options.out);
  if (!options.dryRun) withStore(peekStore(machine), recoverChanges);
  const plan = planRepositoryExport(machine, out);
  const files = previewPlan(plan);
  const changed = files.filter(({ effect }) => effect !== 'create');
  const created = files.filter(({ effect }) => effect === 'create').map((file) => `create ${file.path}`);
  const lines = [...created, ...previewLines(changed)];
  if (!(await askConsent(options, { document: { out, files }, lines, isEmpty: changed.length === 0 }))) return;
  const receipts = files.length > 0 ? [withStore(openStore(machine), (store) => applyPlan(store, plan))] : [];
  report(options, { out, receipts }, [
    receipts[0] ? `Wrote ${files.length} files in ${out}. Receipt ${receipts[0].id}.` : `${out} is up to date.`,
    `This sets up nothing in the cloud. ${CLOUD_NOTES} says what is left to do.`,
  ]);
}

export function addExportCommands(program: Command, machine: Machine): void {
  const group = program.command('export').description('make files for hosts that Qiongli cannot install into');
  group
    .command('mcpb')
    .description('save an extension for Claude Desktop on this kind of computer')
    .requiredOption('--out <file.mcpb>', 'the file to write')
    .option('--replace', 'replace the file if it exists')
    .action(async (options: { out: string; replace?: boolean }) => {
      const out = path.resolve(options.out);
      await exportMcpb(process.execPath, out, options);
      report(program.opts(), { out }, [`Saved ${out}. To install it, open it with Claude Desktop.`]);
    });
  withConsentOptions(
    group
      .command('repository')
      .description('add skills, agents and server entries to a repository, for Codex Cloud and Claude Code on the web')
      .requiredOption('--out <folder>', 'the repository, or a new folder'),
  ).action((_options, command: Command) => exportRepository(machine, command.optsWithGlobals()));
}
