// The files of a manuscript: its main file, and what that includes.
import { posix } from 'node:path';
import type { QiongliError } from '../../src-core/errors.ts';
import { findFormat } from '../text/formats.ts';
import { outlineLatex, PREAMBLE, type LatexOutline } from '../text/latex/outline.ts';
import { outlineMarkdown, type MarkdownOutline } from '../text/markdown/outline.ts';
import { createLineFinder, normaliseText } from '../text/plain.ts';
import { findFile } from './files.ts';
import { explainAt, mayWrite } from './paths.ts';
import type { Project } from './projects.ts';
import { readText } from './read-text.ts';

/** Texts that stand in for files on disk, by path. */
export type Proposed = Map<string, string>;

export type OutlinedFile = { path: string; text: string } & (
  { format: 'latex'; outline: LatexOutline } | { format: 'markdown' | 'plain'; outline: MarkdownOutline }
);

export interface FileProblem {
  path: string;
  line: number;
  error: QiongliError;
}

export interface ManuscriptFiles {
  main: string;
  /** In reading order. */
  files: OutlinedFile[];
  /** Every file that is included, whether or not it can be read. */
  included: string[];
  problems: FileProblem[];
}

/** Every tool call lists a manuscript's files, and few of them have changed since the last. */
const outlined = new Map<string, OutlinedFile>();

export function isSavedOrProposed(project: Project, path: string, proposed: Proposed): boolean {
  try {
    return proposed.has(path) || !!findFile(project, path);
  } catch {
    return false;
  }
}

export function readProposed(project: Project, path: string, proposed: Proposed): string {
  return proposed.has(path) ? normaliseText(proposed.get(path)!) : readText(findFile(project, path)).text;
}

/** LaTeX looks where it is run: beside the main file, or at the project's top as on Overleaf. \import looks beside `from`. */
export function listPlaces(main: string, from: string, name: string): string[] {
  const folders = [posix.dirname(main), '.', posix.dirname(from)];
  return [...new Set(folders.map((folder) => posix.join(folder, name)))];
}

/** An included file has the format of its main file, whatever its name. `open` is as for `outlineLatex`. */
export function outlineFile(path: string, text: string, format = findFormat(path), open: string[] = []): OutlinedFile {
  if (format === 'latex') return { path, text, format, outline: outlineLatex(text, open) };
  return { path, text, format: format === 'markdown' ? format : 'plain', outline: outlineMarkdown(text) };
}

function outlineIfChanged(project: Project, main: string, path: string, text: string, open: string[]): OutlinedFile {
  const key = [project.root, path, findFormat(main), ...open].join('\n');
  if (outlined.get(key)?.text !== text) outlined.set(key, outlineFile(path, text, findFormat(main), open));
  return outlined.get(key)!;
}

export function walkManuscript(project: Project, main: string, proposed: Proposed = new Map()): ManuscriptFiles {
  const found: ManuscriptFiles = { main, files: [], included: [], problems: [] };
  const seen = new Set([main]);

  function locate(from: OutlinedFile, name: string): string {
    const endings = from.format === 'latex' && findFormat(name) !== 'latex' ? ['.tex', ''] : [''];
    const places = endings.flatMap((ending) => listPlaces(main, from.path, name + ending));
    return places.find((place) => isSavedOrProposed(project, place, proposed)) ?? places[0]!;
  }

  function visit(path: string, open: string[], report: (error: QiongliError) => void): void {
    let file: OutlinedFile;
    try {
      file = outlineIfChanged(project, main, path, readProposed(project, path, proposed), open);
    } catch (error) {
      return report(explainAt(path, error));
    }
    found.files.push(file);
    const lineAt = createLineFinder(file.text);
    for (const include of file.outline.includes) {
      const place = locate(file, include.name.replace('\\jobname', posix.parse(main).name));
      if (seen.has(place)) continue;
      seen.add(place);
      found.included.push(place);
      visit(place, include.open, (error) => {
        if (error.code === 'link-outside' || isSavedOrProposed(project, place, proposed))
          found.problems.push({ path: place, line: 1, error });
        // A preamble also loads files of the TeX installation.
        else if (!include.open.includes(PREAMBLE)) found.problems.push({ path, line: lineAt(include.start), error });
      });
    }
  }

  visit(main, [], (error) => found.problems.push({ path: main, line: 1, error }));
  return found;
}

/** The .tex files that a LaTeX document pulls in and that a candidate may write, whether or not they exist. */
export function listIncludes(project: Project, main: string, proposed?: Proposed): string[] {
  if (!/\.tex$/i.test(main)) return [];
  const { included } = walkManuscript(project, main, proposed);
  return included.filter((path) => /^[^\\#]+\.tex$/i.test(path) && mayWrite(project, path));
}

export function withIncludes(project: Project, outputs: string[]): string[] {
  return [...new Set(outputs.flatMap((output) => [output, ...listIncludes(project, output)]))];
}
