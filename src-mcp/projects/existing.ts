// What stands at a project path now.
import path from 'node:path';
import fs from 'node:fs';
import { observe } from '../../src-core/changes/disk.ts';
import { resolveWritable } from './paths.ts';
import type { Project } from './projects.ts';

/** An output folder may also hold data sets and installed packages, which are not ours to watch. */
const MAX_FILES_PER_FOLDER = 2000;

export function statProjectPath(project: Project, file: string): fs.Stats | undefined {
  const place = path.join(project.root, file);
  return fs.existsSync(place) ? fs.statSync(place) : undefined;
}

/** One closed folder must not stop work on the rest of the project. */
function listIfReadable(folder: string): fs.Dirent[] {
  try {
    return fs.readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

function listFilesUnder(project: Project, folder: string): string[] {
  const files: string[] = [];
  const folders: string[] = statProjectPath(project, folder)?.isDirectory() ? [folder] : [];
  for (const current of folders) {
    for (const entry of listIfReadable(path.join(project.root, current))) {
      if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
      if (entry.isDirectory()) folders.push(`${current}${entry.name}/`);
      else if (entry.isFile() && files.push(current + entry.name) === MAX_FILES_PER_FOLDER) return files;
    }
  }
  return files;
}

/** The files that exist at these outputs. */
export function listExistingFiles(project: Project, outputs: string[]): string[] {
  return outputs.flatMap((output) =>
    output.endsWith('/') ? listFilesUnder(project, output) : statProjectPath(project, output)?.isFile() ? [output] : [],
  );
}

export function readOutputBytes(project: Project, file: string): Buffer | undefined {
  return observe(resolveWritable(project, file)).bytes;
}
