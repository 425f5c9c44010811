import fs from 'node:fs';
import path from 'node:path';
import { errnoOf, type QiongliError } from '../../src-core/errors.ts';
import type { Machine } from '../../src-core/machine.ts';
import { MB } from '../text/formats.ts';
import { sourceFault } from './faults.ts';
import { explainAt, isSecret, normalisePath, resolveReadable } from './paths.ts';
import type { Project, SourceFolder } from './projects.ts';
import { findLinkProblem, readZoteroLink } from './zotero-links.ts';

export interface ProjectFile {
  path: string;
  /** The real absolute path, which no result may show. */
  place: string;
  stat: fs.Stats;
}

/** Installed packages, and the lock file that Word keeps beside an open document. */
const CLUTTER = /^(node_modules|__pycache__|site-packages|renv|__MACOSX)$|^~\$/;

/** Some file systems round times to two seconds, so a file younger than this can change without its times changing. */
const SETTLING_MS = 2000;

type FolderEntry = [path: string, place: string, isFile: boolean];

/** Listing a Zotero library's thousand folders takes longer than searching it, so unchanged ones are not listed again. */
const listings = new Map<string, { path: string; stat: fs.Stats; children: FolderEntry[] }>();

export type Stamp = Pick<fs.Stats, 'size' | 'mtimeMs' | 'ctimeMs' | 'ino'>;

export function isUnchanged(one: Stamp, other: Stamp): boolean {
  return (
    one.ctimeMs === other.ctimeMs && one.mtimeMs === other.mtimeMs && one.size === other.size && one.ino === other.ino
  );
}

/** A smaller file may be kept inside the disk's own records, and so have no blocks either. */
const MOST_BYTES_WITHOUT_BLOCKS = 4096;

/** iCloud Drive and OneDrive leave a file's name and size on the disk, and download it when it is read. */
export function isOnlyInCloud({ platform }: Machine, { size, blocks }: fs.Stats): boolean {
  return blocks === 0 && size > MOST_BYTES_WITHOUT_BLOCKS && (platform === 'darwin' || platform === 'win32');
}

/** For a file in the cloud, whose other marks change when it is downloaded or evicted. */
export function hasSameSizeAndTime(one: Stamp, other: Stamp): boolean {
  return one.mtimeMs === other.mtimeMs && one.size === other.size;
}

export function isSettled({ ctimeMs }: Stamp): boolean {
  return Math.abs(Date.now() - ctimeMs) > SETTLING_MS;
}

function listChildren(folder: ProjectFile): FolderEntry[] {
  const known = listings.get(folder.place);
  if (known?.path === folder.path && isUnchanged(known.stat, folder.stat)) return known.children;
  const prefix = folder.path === '.' ? '' : `${folder.path}/`;
  const children = fs
    .readdirSync(folder.place, { withFileTypes: true })
    .filter(({ name }) => !isSecret(name) && !CLUTTER.test(name))
    .sort((one, other) => (one.name < other.name ? -1 : 1))
    .map((entry): FolderEntry => [prefix + entry.name, path.join(folder.place, entry.name), entry.isFile()]);
  // On Windows, FAT drives do not give a folder a new time when its content changes.
  if (isSettled(folder.stat) && process.platform !== 'win32') listings.set(folder.place, { ...folder, children });
  return children;
}

function findEntry(project: Project, given: string): ProjectFile {
  const name = normalisePath(given);
  const place = resolveReadable(project, given);
  try {
    return { path: name, place, stat: fs.statSync(place) };
  } catch (error) {
    throw explainAt(name, error);
  }
}

export function findFile(project: Project, given: string): ProjectFile {
  const file = findEntry(project, given);
  if (!file.stat.isFile()) throw sourceFault('file-expected', file.path);
  return file;
}

export function requireWithin(file: ProjectFile, limitMb: number): void {
  if (file.stat.size > limitMb * MB) throw sourceFault('file-too-large', file.path, limitMb);
}

interface Scope {
  /** By default, the project and then its source folders. */
  folder?: string;
  /** Filters by name before calling stat. */
  only?: (file: { path: string }) => boolean;
  /** Called for each path that cannot be reached, such as a folder on an unplugged drive. */
  onProblem?: (problem: QiongliError, path: string) => void;
}

/** Every file in the scope that may be read. */
export function listProjectFiles(
  project: Project,
  { folder, only = () => true, onProblem }: Scope = {},
): ProjectFile[] {
  const files: ProjectFile[] = [];
  function add(entry: ProjectFile): void {
    if (entry.stat.isFile()) files.push(entry);
    if (!entry.stat.isDirectory()) return;
    const library = project.sourceFolders.find(({ root, isZotero }) => isZotero && root === entry.place);
    if (library) addAttachments(library, entry.path);
    for (const [name, place, isFile] of listChildren(entry)) if (!isFile || only({ path: name })) visit(name, place);
  }
  function addAttachments(library: SourceFolder, folderName: string): void {
    const problem = findLinkProblem(library);
    if (problem) onProblem?.(problem, folderName);
    for (const name of Object.keys(readZoteroLink(library)?.attachments ?? {}).map((one) => `${folderName}/${one}`)) {
      try {
        if (only({ path: name })) files.push(findFile(project, name));
      } catch (error) {
        // Zotero may list a PDF that it has not downloaded.
        if (explainAt(name, error).code !== 'file-missing') onProblem?.(explainAt(name, error), name);
      }
    }
  }
  function visit(name: string, place: string): void {
    try {
      const stat = fs.lstatSync(place);
      if (!stat.isSymbolicLink()) return add({ path: name, place, stat });
      // A linked folder that may be read is also listed under its own name, so it is not entered twice.
      const target = findEntry(project, name);
      if (target.stat.isFile()) files.push(target);
    } catch (error) {
      const isTop = project.sourceFolders.some(({ root }) => root === place);
      if (isTop || errnoOf(error) !== 'ENOENT') onProblem?.(explainAt(name, error), name);
    }
  }
  try {
    add(findEntry(project, folder || '.'));
  } catch (error) {
    throw explainAt(folder || '.', error);
  }
  if (!folder) for (const { name, root } of project.sourceFolders) visit(`@${name}`, root);
  return files.filter(only);
}
