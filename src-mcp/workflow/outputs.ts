// Where a task may write, and what is there now.
import fs from 'node:fs';
import path from 'node:path';
import type { Store } from '../../src-core/store/store.ts';
import { writablePath } from '../project/paths.ts';
import type { Project } from '../project/projects.ts';
import { findTask } from './catalogue.ts';
import { targetOf } from './graph.ts';
import { wasApplied } from './runs.ts';

export const MANUSCRIPT = 'manuscript/manuscript.md';
export const BIBLIOGRAPHY = 'bibliography.bib';
export const LEDGER = 'evidence/claim-evidence-ledger.csv';

/** An output folder may also hold data sets and installed packages, which are not ours to watch. */
const MAX_FILES_PER_FOLDER = 2000;
const MAX_INCLUDES = 40;

export function statusIn(project: Project, file: string): fs.Stats | undefined {
  const place = path.join(project.root, file);
  return fs.existsSync(place) ? fs.statSync(place) : undefined;
}

function filesUnder(project: Project, folder: string): string[] {
  const [files, folders]: [string[], string[]] = [[], statusIn(project, folder)?.isDirectory() ? [folder] : []];
  for (const current of folders) {
    for (const entry of fs.readdirSync(path.join(project.root, current), { withFileTypes: true })) {
      if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
      if (entry.isDirectory()) folders.push(`${current}${entry.name}/`);
      else if (entry.isFile() && files.push(current + entry.name) === MAX_FILES_PER_FOLDER) return files;
    }
  }
  return files;
}

export function mayWrite(project: Project, file: string): boolean {
  try {
    return !!writablePath(project, file);
  } catch {
    return false;
  }
}

/**
 * The files that a LaTeX document pulls in with \input, \include or \subfile, whether or not they exist.
 * `proposed` stands in for files that a candidate rewrites.
 */
export function includesOf(project: Project, main: string, proposed = new Map<string, string>()): string[] {
  if (!/\.tex$/i.test(main)) return [];
  const found = new Set([main]);
  for (const file of found) {
    const onDisk = mayWrite(project, file) && statusIn(project, file)?.isFile();
    const source = proposed.get(file) ?? (onDisk ? fs.readFileSync(path.join(project.root, file), 'utf8') : '');
    for (const [, name] of source
      .replace(/(?<!\\)%.*/g, '')
      .matchAll(/\\(?:input|include|subfile)\s*\{\s*([^{}\\#]+?)\s*\}/g)) {
      const relative = /\.tex$/i.test(name!) ? name! : `${name}.tex`;
      // LaTeX resolves from where it is run: beside the main file, or the project's top as on Overleaf.
      const places = [path.posix.join(path.posix.dirname(main), relative), path.posix.normalize(relative)];
      const place = places.find((one) => statusIn(project, one)) ?? places[0]!;
      if (found.size <= MAX_INCLUDES && mayWrite(project, place)) found.add(place);
    }
  }
  return [...found].slice(1);
}

export function withIncludes(project: Project, outputs: string[]): string[] {
  return [...new Set(outputs.flatMap((output) => [output, ...includesOf(project, output)]))];
}

/** The files that exist at these outputs. */
export function existingFiles(project: Project, outputs: string[]): string[] {
  return outputs.flatMap((output) =>
    output.endsWith('/') ? filesUnder(project, output) : statusIn(project, output)?.isFile() ? [output] : [],
  );
}

/** How we know that a task has been done in this project, if it has. */
export function doneBasis(store: Store, project: Project, taskId: string): 'applied' | 'files' | undefined {
  if (wasApplied(store, project.id, taskId)) return 'applied';
  const { creates } = findTask(taskId);
  const exists = (output: string): boolean => existingFiles(project, [targetOf(project.targets, output)]).length > 0;
  return creates.length > 0 && creates.every(exists) ? 'files' : undefined;
}
