// The researcher's own manuscript and bibliography, in a project that has not named them.
import { posix } from 'node:path';
import { catalogueOutputs } from '../catalogue/catalogue.ts';
import { MANUSCRIPT } from '../contract/task.ts';
import { isManuscript } from '../library/manuscripts.ts';
import { statProjectPath } from '../projects/existing.ts';
import { listProjectFiles, type ProjectFile } from '../projects/files.ts';
import { walkManuscript } from '../projects/includes.ts';
import type { Project } from '../projects/projects.ts';
import { readText } from '../projects/read-text.ts';
import { findFormat, isWordFile } from '../text/formats.ts';
import { resolveTarget } from './graph.ts';
import { BIBLIOGRAPHY } from './outputs.ts';
import { covers } from './transitions.ts';

const USUAL_NAME = /^(main|paper|manuscript|thesis|dissertation|article|draft|论文|稿件)/i;
/** Word files are often named like "Lin_thesis_v3.docx". */
const WORD_NAME = /(?<![a-z])(main|paper|manuscript|thesis|dissertation|article|draft|chapter)(?![a-z])|论文|稿/i;
const NOT_OWN_WRITING = /^(sources|notes)\//;
const MOST_LOOKED_AT = 200;
const LARGEST_BYTES = 5_000_000;

/**
 * A whole LaTeX document, Markdown that names a bibliography or cites by key, or Markdown or Word with a manuscript's
 * name. Any Word file will do that is the project's only document.
 */
function looksLikeManuscript(file: ProjectFile, _at: number, all: ProjectFile[]): boolean {
  if (isWordFile(file.path)) return WORD_NAME.test(posix.basename(file.path)) || all.length === 1;
  try {
    const { text } = readText(file);
    if (findFormat(file.path) === 'latex')
      return /^[^%\n]*\\documentclass(?!.*\{(beamer|standalone|subfiles|letter)\})/m.test(text);
    return USUAL_NAME.test(posix.basename(file.path)) || /^bibliography:|\[-?@\w/m.test(text);
  } catch {
    return false;
  }
}

function isUnnamed(project: Project, output: string): boolean {
  return !project.targets[output] && !statProjectPath(project, output);
}

/** The likeliest first: by name, then by size. */
export function suggestManuscripts(project: Project): string[] {
  if (!isUnnamed(project, MANUSCRIPT)) return [];
  const isOwn = ({ path }: { path: string }): boolean =>
    isManuscript({ path }) && !NOT_OWN_WRITING.test(path) && !catalogueOutputs.some((output) => covers(output, path));
  const hasUsualName = ({ path }: ProjectFile): number => Number(USUAL_NAME.test(posix.basename(path)));
  const found = listProjectFiles(project, { folder: '.', only: isOwn })
    .filter(({ path, stat }) => isWordFile(path) || stat.size < LARGEST_BYTES)
    .sort((one, other) => hasUsualName(other) - hasUsualName(one) || other.stat.size - one.stat.size)
    .slice(0, MOST_LOOKED_AT)
    .filter(looksLikeManuscript)
    .map(({ path }) => path);
  // A Word file that is named after another manuscript was most likely made from it.
  const stems = new Set(found.filter((path) => !isWordFile(path)).map((path) => posix.parse(path).name));
  return found.filter((path) => !isWordFile(path) || !stems.has(posix.parse(path).name));
}

/** Where a writing task adds a reference: the target, or else the one BibTeX file that the manuscript names or the project has. */
export function findBibliography(project: Project): string {
  if (!isUnnamed(project, BIBLIOGRAPHY)) return resolveTarget(project.targets, BIBLIOGRAPHY);
  const paths = listProjectFiles(project, { folder: '.', only: ({ path }) => /\.bib$/i.test(path) }).map(
    ({ path }) => path,
  );
  const { files } = walkManuscript(project, resolveTarget(project.targets, MANUSCRIPT));
  const naming = files.flatMap(({ text }) => text.match(/(?:bibliography|addbibresource)\b[^]{0,200}/g) ?? []).join();
  const named = paths.filter((path) => naming.includes(posix.parse(path).name));
  return named[0] ?? (paths.length === 1 ? paths[0] : undefined) ?? BIBLIOGRAPHY;
}
