import path from 'node:path';
import fs from 'node:fs';
import { statProjectPath } from './existing.ts';
import { mayWrite } from './paths.ts';
import type { Project } from './projects.ts';

const MAX_INCLUDES = 40;

/**
 * The files that a LaTeX document pulls in with \input, \include or \subfile, whether or not they exist.
 * `proposed` stands in for files that a candidate rewrites.
 */
export function listIncludes(project: Project, main: string, proposed = new Map<string, string>()): string[] {
  if (!/\.tex$/i.test(main)) return [];
  const found = new Set([main]);
  for (const file of found) {
    const onDisk = mayWrite(project, file) && statProjectPath(project, file)?.isFile();
    const source = proposed.get(file) ?? (onDisk ? fs.readFileSync(path.join(project.root, file), 'utf8') : '');
    for (const [, name] of source
      .replace(/(?<!\\)%.*/g, '')
      .matchAll(/\\(?:input|include|subfile)\s*\{\s*([^{}\\#]+?)\s*\}/g)) {
      const relative = /\.tex$/i.test(name!) ? name! : `${name}.tex`;
      // LaTeX resolves from where it is run: beside the main file, or the project's top as on Overleaf.
      const places = [path.posix.join(path.posix.dirname(main), relative), path.posix.normalize(relative)];
      const place = places.find((one) => statProjectPath(project, one)) ?? places[0]!;
      if (found.size <= MAX_INCLUDES && mayWrite(project, place)) found.add(place);
    }
  }
  return [...found].slice(1);
}

export function withIncludes(project: Project, outputs: string[]): string[] {
  return [...new Set(outputs.flatMap((output) => [output, ...listIncludes(project, output)]))];
}
