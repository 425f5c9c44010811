import type { Command } from 'commander';
import { previewPlan } from '../../src-core/changes/preview.ts';
import type { QiongliError } from '../../src-core/errors.ts';
import type { Machine } from '../../src-core/machine.ts';
import { applyPathChange, readPathStatus, planPathChange, type PathStatus } from '../install/on-path.ts';
import { askConsent, withConsentOptions, type ConsentOptions } from './consent.ts';
import { previewLines, report } from './terminal.ts';

function describePathProblems(problems: QiongliError[]): string[] {
  return problems.flatMap(({ message, code, fix }) => ['', `${message} [${code}]`, fix]);
}

function describePathStatus({ state, file }: PathStatus): string {
  return {
    absent: 'Qiongli has put no command on your PATH. "qiongli path add" does that.',
    current: `${file} starts this version of Qiongli.`,
    outdated: `${file} does not start this version of Qiongli. "qiongli path add" updates it.`,
    taken: 'Qiongli has put no command on your PATH.',
  }[state];
}

export function addPathCommands(program: Command, machine: Machine): void {
  const installer = { machine, executable: process.execPath };
  const group = program.command('path').description('make qiongli a command in your terminal');
  group
    .command('status', { isDefault: true })
    .description('say whether the command is there, and whether another qiongli hides it')
    .action(() => {
      const status = readPathStatus(installer);
      report(program.opts(), status, [describePathStatus(status), ...describePathProblems(status.problems)]);
      if (status.problems.length > 0) process.exitCode = 1;
    });

  async function change(action: 'add' | 'remove', options: ConsentOptions): Promise<void> {
    const { plan, problems } = planPathChange(installer, action, options);
    const files = previewPlan(plan);
    const lines = [...previewLines(files), ...describePathProblems(problems)];
    if (!(await askConsent(options, { document: { files, problems }, lines, isEmpty: files.length === 0 }))) return;
    const receipt = applyPathChange(installer, plan);
    const added = problems.length > 0 ? 'Added.' : 'Added. Open a new terminal and type "qiongli".';
    const done = action === 'add' ? added : 'Removed.';
    const outcome = receipt ? `${done} Receipt ${receipt.id}.` : 'Nothing to change.';
    report(options, { receipts: receipt ? [receipt] : [], problems }, [outcome, ...describePathProblems(problems)]);
  }
  for (const [action, description] of [
    ['add', 'put qiongli on your PATH, or update it there'],
    ['remove', 'take qiongli off your PATH'],
  ] as const) {
    withConsentOptions(group.command(action).description(description)).action((_options, command: Command) =>
      change(action, command.optsWithGlobals()),
    );
  }
}
