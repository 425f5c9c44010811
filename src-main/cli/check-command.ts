import path from 'node:path';
import type { Command } from 'commander';
import type { Machine } from '../../src-core/machine.ts';
import { peekStore } from '../../src-core/store/store.ts';
import { checkProject, type CheckReport } from '../../src-mcp/audit/check.ts';
import { endIdleParsers } from '../../src-mcp/library/parser/children.ts';
import { findProjectAt } from '../../src-mcp/projects/projects.ts';
import { report } from './terminal.ts';

function formatCount(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

function linesOf({ findings, checked, notChecked }: CheckReport): string[] {
  const fixes = new Map(findings.map(({ code, error }) => [code, error.fix]));
  const scope = `${formatCount(checked.citations, 'citation')} in ${formatCount(checked.documents, 'document')}, ${formatCount(checked.references, 'reference')} and ${formatCount(checked.quotes, 'ledger quote')}`;
  return [
    ...findings.map(({ path, line, code, error }) => `${path}:${line}: ${error.message} [${code}]`),
    ...(fixes.size > 0 ? ['', ...[...fixes].map(([code, fix]) => `${code}: ${fix}`), ''] : []),
    ...(notChecked.length > 0 ? [`Citations in Word files are not checked: ${notChecked.join(', ')}`] : []),
    `Checked ${scope}: ${findings.length > 0 ? formatCount(findings.length, 'finding') : 'no findings'}.`,
  ];
}

export function addCheckCommand(program: Command, machine: Machine): void {
  program
    .command('check [folder]')
    .description('find unknown citation keys, duplicate references and ledger quotes whose source has changed')
    .action(async (folder: string | undefined) => {
      const store = peekStore(machine);
      const result = await checkProject(store, findProjectAt(store, path.resolve(folder ?? '.'))).finally(
        endIdleParsers,
      );
      const findings = result.findings.map(({ error, ...place }) => ({ ...place, ...error.toJSON() }));
      report(program.opts(), { ...result, findings }, linesOf(result));
      if (findings.length > 0) process.exitCode = 1;
    });
}
