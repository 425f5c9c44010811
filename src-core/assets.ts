// The build replaces this module with its values, so neither shipped program reads assets/ from disk.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import { sha256 } from './digest.ts';

const repository = path.join(import.meta.dirname, '..');

function readTextsUnder(folder: string): Record<string, string> {
  const root = path.join(repository, 'assets', folder);
  return Object.fromEntries(
    readdirSync(root, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => path.join(entry.parentPath, entry.name))
      .sort()
      .map((file) => [path.relative(root, file).replaceAll(path.sep, '/'), readFileSync(file, 'utf8')]),
  );
}

/** Everything that decides what the executable does, so that a build can be named without being hashed. */
export const sourceDigest: string = sha256(
  JSON.stringify([
    [process.version, process.platform, process.arch],
    ['package.json', 'package-lock.json'].map((file) => readFileSync(path.join(repository, file), 'utf8')),
    ['.', '../src-core', '../src-mcp', '../src-main'].map(readTextsUnder),
  ]),
);
export const version: string = JSON.parse(readFileSync(path.join(repository, 'package.json'), 'utf8')).version;
export const taskDocuments: unknown[] = Object.values(readTextsUnder('tasks')).map((text) => parse(text));
export const skillTexts: Record<string, string> = readTextsUnder('skills');
export const agentTexts: Record<string, string> = readTextsUnder('agents');
export const cloudNotes: string = readTextsUnder('exports')['cloud-notes.md']!;
export const paperTypeDocuments: unknown = parse(
  readFileSync(path.join(repository, 'assets/paper-types.yaml'), 'utf8'),
);
export const sampleProject: Record<string, string> = readTextsUnder('sample-project');
