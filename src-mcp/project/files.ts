import fs from 'node:fs';
import path from 'node:path';
import { sourceFault } from './faults.ts';
import { explainAt, isSecret, normalPath, readablePath } from './paths.ts';
import type { Project } from './projects.ts';

export interface ProjectFile {
  path: string;
  /** The real absolute path, which no result may show. */
  place: string;
  stat: fs.Stats;
}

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

function* walk(folder: ProjectFile): Generator<ProjectFile> {
  for (const name of fs.readdirSync(folder.place).sort()) {
    if (isSecret(name) || name === 'node_modules') continue;
    const place = path.join(folder.place, name);
    const entry = { path: folder.path === '.' ? name : `${folder.path}/${name}`, place, stat: fs.lstatSync(place) };
    if (entry.stat.isDirectory()) yield* walk(entry);
    else if (entry.stat.isFile()) yield entry;
  }
}

/** Every file that may be read under `folder`; without one, those of the project and then of its source folders. */
export function projectFiles(project: Project, folder?: string): ProjectFile[] {
  const tops = folder ? [folder] : ['.', ...project.sourceFolders.map(({ name }) => `@${name}`)];
  return tops.flatMap((top) => {
    const entry = entryAt(project, top);
    if (!entry.stat.isDirectory()) throw sourceFault('folder-expected', entry.path);
    return [...walk(entry)];
  });
}
