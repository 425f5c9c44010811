import fs from 'node:fs';
import path from 'node:path';
import { errnoOf, type QiongliError } from '../../src-core/errors.ts';
import { sourceFault } from './faults.ts';
import { MB } from './formats.ts';
import { explainAt, isSecret, normalPath, readablePath } from './paths.ts';
import type { Project } from './projects.ts';

export interface ProjectFile {
  path: string;
  /** The real absolute path, which no result may show. */
  place: string;
  stat: fs.Stats;
}

/** Installed packages, and the lock file that Word keeps beside an open document. */
const CLUTTER = /^(node_modules|__pycache__|site-packages|renv|__MACOSX)$|^~\$/;

function entryAt(project: Project, given: string): ProjectFile {
  const [name, place] = [normalPath(given), readablePath(project, given)];
  try {
    return { path: name, place, stat: fs.statSync(place) };
  } catch (error) {
    throw explainAt(name, error);
  }
}

export function fileAt(project: Project, given: string): ProjectFile {
  const file = entryAt(project, given);
  if (!file.stat.isFile()) throw sourceFault('file-expected', file.path);
  return file;
}

export function requireWithin(file: ProjectFile, limitMb: number): void {
  if (file.stat.size > limitMb * MB) throw sourceFault('file-too-large', file.path, limitMb);
}

/**
 * Every file that may be read at or under `folder`; without one, those of the project and then of its source
 * folders. What cannot be reached, such as a folder on an unplugged drive, goes to `onProblem`.
 */
export function projectFiles(
  project: Project,
  folder?: string,
  onProblem?: (problem: QiongliError) => void,
): ProjectFile[] {
  const files: ProjectFile[] = [];
  function add(entry: ProjectFile): void {
    if (entry.stat.isFile()) files.push(entry);
    if (!entry.stat.isDirectory()) return;
    const prefix = entry.path === '.' ? '' : `${entry.path}/`;
    for (const name of fs.readdirSync(entry.place).sort()) {
      if (!isSecret(name) && !CLUTTER.test(name)) visit(prefix + name, entry.place + path.sep + name);
    }
  }
  function visit(name: string, place: string): void {
    try {
      const stat = fs.lstatSync(place);
      if (!stat.isSymbolicLink()) return add({ path: name, place, stat });
      // A linked folder that may be read is also listed under its own name, so it is not entered twice.
      const target = entryAt(project, name);
      if (target.stat.isFile()) files.push(target);
    } catch (error) {
      const isTop = project.sourceFolders.some(({ root }) => root === place);
      if (isTop || errnoOf(error) !== 'ENOENT') onProblem?.(explainAt(name, error));
    }
  }
  try {
    add(entryAt(project, folder || '.'));
  } catch (error) {
    throw explainAt(folder || '.', error);
  }
  if (!folder) for (const { name, root } of project.sourceFolders) visit(`@${name}`, root);
  return files;
}
