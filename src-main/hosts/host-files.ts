// Reading the files that hosts keep. Nothing here writes.
import fs from 'node:fs';
import path from 'node:path';
import type { z } from 'zod';
import { decodeUtf8 } from '../../src-core/changes/disk.ts';
import { fileFault } from '../../src-core/file-faults.ts';
import { formats } from '../../src-core/changes/formats/index.ts';
import { errnoOf, explain } from '../../src-core/errors.ts';
import { hostFault } from './faults.ts';
import type { Condition, Host, KeyInFile } from './host.ts';

function unlessAbsent<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (errnoOf(error) === 'ENOENT' || errnoOf(error) === 'ENOTDIR') return undefined;
    throw explain(error);
  }
}

export function listEntries(folder: string, { recursive } = { recursive: false }): fs.Dirent[] {
  return unlessAbsent(() => fs.readdirSync(folder, { withFileTypes: true, recursive })) ?? [];
}

/** The files and links under a folder, by relative path with forward slashes. */
export function listFilesUnder(folder: string): string[] {
  return listEntries(folder, { recursive: true })
    .filter((entry) => !entry.isDirectory() && entry.name !== '.DS_Store')
    .map((entry) => path.relative(folder, path.join(entry.parentPath, entry.name)).replaceAll(path.sep, '/'))
    .sort();
}

/** An absent file reads as an empty one. */
export function readText(file: string): string {
  const status = unlessAbsent(() => fs.statSync(file));
  if (status && !status.isFile()) throw fileFault('not-a-file', file);
  return status ? decodeUtf8(fs.readFileSync(file), file) : '';
}

export function readKey({ file, format, key }: KeyInFile): unknown {
  return formats[format]!.read(readText(file), key, file);
}

/** The part of a TOML or JSON file that `shape` describes. Throws when it does not parse or has a wrong type. */
export function readConfig<Shape extends z.ZodType>(file: string, shape: Shape): z.infer<Shape> {
  const parsed = shape.safeParse(readKey({ file, format: file.endsWith('.toml') ? 'toml' : 'json', key: [] }));
  if (!parsed.success) throw hostFault('host-config-invalid', file, parsed.error.issues[0]!.path.join('.') || '{ }');
  return parsed.data;
}

/** Like `readConfig`, but undefined for a file that cannot be read. */
export function readHint<Shape extends z.ZodType>(file: string, shape: Shape): z.infer<Shape> | undefined {
  try {
    return readConfig(file, shape);
  } catch {
    return undefined;
  }
}

export function formatJson(document: object): string {
  return `${JSON.stringify(document, null, 2)}\n`;
}

/** A folder and those above it, up to its Git root if it has one. */
export function foldersUpToGitRoot(folder: string): { folders: string[]; gitRoot?: string } {
  if (fs.existsSync(path.join(folder, '.git'))) return { folders: [folder], gitRoot: folder };
  if (path.dirname(folder) === folder) return { folders: [folder] };
  const above = foldersUpToGitRoot(path.dirname(folder));
  return { ...above, folders: [folder, ...above.folders] };
}

export function compareVersions(one: string, other: string): number {
  // Not localeCompare: loading its tables takes a tenth of a whole status.
  const [left, right] = [one, other].map((version) => version.replace(/\d+/g, (digits) => digits.padStart(20, '0')));
  return left === right ? 0 : left! < right! ? -1 : 1;
}

/** Files record the version that last wrote them, which may have been updated since, so this is only a note. */
export function noteOlderVersion({ name, qualifiedWith }: Host, seen: string | undefined): Condition[] {
  if (!seen || !qualifiedWith || compareVersions(seen, qualifiedWith) >= 0) return [];
  return [{ kind: 'note', cause: hostFault('host-older-than-tested', name, seen, qualifiedWith) }];
}
