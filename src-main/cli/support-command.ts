import path from 'node:path';
import type { Command } from 'commander';
import type { Machine } from '../../src-core/machine.ts';
import { gatherBundle, saveBundle } from '../support/bundle.ts';
import { withConsentOptions, type ConsentOptions } from './consent.ts';
import { installerFor } from './status.ts';
import { confirm, report, say } from './terminal.ts';

interface BundleOptions extends ConsentOptions {
  out: string;
  replace?: boolean;
}

export function addSupportCommand(program: Command, machine: Machine): void {
  withConsentOptions(program.command('support-bundle'))
    .description('show, then save, a zip for support staff; it holds no names, paths, secrets or research text')
    .requiredOption('--out <file.zip>', 'where to save it')
    .option('--replace', 'replace the file if it exists')
    .action(async (_, command: Command) => {
      const options = command.optsWithGlobals<BundleOptions>();
      const file = path.resolve(options.out);
      const files = await gatherBundle(installerFor(machine, command, []));
      // It changes nothing of the user's, so a script needs no --yes.
      const asks = process.stdin.isTTY && !options.yes && !options.dryRun;
      if (asks || !options.json)
        say(
          options,
          files.flatMap(({ name, text }) => [`--- ${name}`, text]),
        );
      if (options.dryRun) return report(options, { dryRun: true, files }, ['This was a dry run: nothing was saved.']);
      if (asks) await confirm(`Save this as ${file}?`, '');
      saveBundle(files, file, options);
      report(options, { file, files }, [`Saved ${file}. It holds exactly what is shown above, and was sent nowhere.`]);
    });
}
