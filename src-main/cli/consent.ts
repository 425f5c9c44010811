import type { Command } from 'commander';
import { confirm, report, say, type OutputOptions } from './terminal.ts';

export interface ConsentOptions extends OutputOptions {
  dryRun?: boolean;
  yes?: boolean;
}

export interface TerminalProposal {
  /** The preview for `--dry-run --json`. */
  document: object;
  /** The preview for a person. */
  lines: string[];
  /** More that only a dry run prints, such as the diffs of files that are wholly Qiongli's. */
  details?: string[];
  /** There is nothing to ask about. */
  isEmpty?: boolean;
}

export function withConsentOptions(command: Command): Command {
  return command.option('--dry-run', 'show what would change, and change nothing').option('-y, --yes', 'do not ask');
}

/** Shows the preview and asks, unless told not to. False after a dry run, which it has reported; a "no" throws. */
export async function askConsent(options: ConsentOptions, proposal: TerminalProposal): Promise<boolean> {
  const { document, lines, details = [], isEmpty } = proposal;
  if (options.dryRun) {
    const ending = ['', 'This was a dry run: nothing was changed.'];
    report(options, { dryRun: true, receipts: [], ...document }, [...lines, ...details, ...ending]);
    return false;
  }
  if (!options.yes && !isEmpty) {
    say(options, [...lines, '']);
    await confirm('Go ahead?', 'Add --yes to go ahead, or --dry-run to see every line that would change.');
  }
  return true;
}
