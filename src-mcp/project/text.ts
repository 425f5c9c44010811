import fs from 'node:fs';
import { textOf } from '../../src-core/changes/disk.ts';
import { changeFault } from '../../src-core/changes/faults.ts';
import { sha256 } from '../../src-core/digest.ts';
import { sourceFault } from './faults.ts';
import { requireWithin, type ProjectFile } from './files.ts';
import { formatOf, LIMITS } from './formats.ts';
import { explainAt } from './paths.ts';

export function plainText(saved: string): string {
  return saved.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
}

/** A text file as `read` shows it: no BOM, and LF line ends. */
export function readText(file: ProjectFile): { digest: string; text: string } {
  requireWithin(file, LIMITS.textMb);
  try {
    const bytes = fs.readFileSync(file.place);
    // NUL is valid UTF-8, but it means a binary file or UTF-16.
    if (bytes.includes(0)) {
      throw formatOf(file.path) ? changeFault('not-utf8', file.path) : sourceFault('format-unsupported', file.path);
    }
    return { digest: sha256(bytes), text: plainText(textOf(bytes, file.path)) };
  } catch (error) {
    throw explainAt(file.path, error);
  }
}

/** Returns a function from an offset in `text` to its line, counted from 1. */
export function lineFinder(text: string): (offset: number) => number {
  let [at, line] = [0, 1];
  return (offset) => {
    if (offset < at) [at, line] = [0, 1];
    for (; at < offset; at++) if (text[at] === '\n') line++;
    return line;
  };
}
