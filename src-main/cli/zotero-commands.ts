import path from 'node:path';
import type { Command } from 'commander';
import type { Machine } from '../../src-core/machine.ts';
import { openStore } from '../../src-core/store/store.ts';
import { findUsualZoteroFolder, linkZotero, listZoteroScopes } from '../../src-mcp/library/zotero/linking.ts';
import { findProjectAt, saveProject } from '../../src-mcp/projects/projects.ts';
import { report } from './terminal.ts';

export function addZoteroCommands(program: Command, machine: Machine): void {
  const findFolder = (given?: string): string => path.resolve(given ?? findUsualZoteroFolder(machine));
  const group = program.command('zotero').description('read a Zotero library; [folder] is Zotero’s data folder');
  group
    .command('list [folder]')
    .description('list its libraries and collections')
    .action((folder?: string) => {
      const collections = listZoteroScopes(openStore(machine), findFolder(folder));
      report(
        program.opts(),
        { collections },
        collections.map(({ id, name }) => `${id}  ${name}`),
      );
    });
  group
    .command('link [folder]')
    .description('make it a source of the project in the current folder; "project revoke" unlinks it')
    .option('--collection <name>', 'only this collection or group library, by name or id')
    .option('--yes', 'accepted for scripts; this command does not ask')
    .action((folder: string | undefined, { collection }: { collection?: string }) => {
      const store = openStore(machine);
      const project = findProjectAt(store, process.cwd());
      saveProject(store, project);
      const linked = linkZotero(store, project.id, findFolder(folder), collection);
      report(program.opts(), linked, [
        `Linked as ${linked.source}. Items: ${linked.items}. PDFs: ${linked.pdfs}.`,
        ...(linked.withoutKey > 0 ? [`Items with no citation key in Zotero: ${linked.withoutKey}.`] : []),
        ...(linked.missingPdfs > 0 ? [`PDFs that are not on this computer: ${linked.missingPdfs}.`] : []),
      ]);
    });
}
