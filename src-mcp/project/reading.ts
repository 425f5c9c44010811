import fs from 'node:fs';
import { textOf } from '../../src-core/changes/disk.ts';
import { sha256 } from '../../src-core/digest.ts';
import type { Store } from '../../src-core/store/store.ts';
import { fileAt } from './files.ts';
import { pageOf, type Passage } from './passage.ts';
import type { Project } from './projects.ts';

export interface Reading {
  passage: Passage;
  pages?: number;
  next?: { page?: number; offset: number };
}

export async function readSource(
  _store: Store,
  project: Project,
  request: { path: string; page?: number; offset?: number },
): Promise<Reading> {
  const { path, place } = fileAt(project, request.path);
  const bytes = fs.readFileSync(place);
  const text = textOf(bytes, path)
    .replace(/^\ufeff/, '')
    .replaceAll('\r\n', '\n');
  const { next, ...range } = pageOf(text, request.offset);
  return { passage: { path, digest: sha256(bytes), ...range }, ...(next && { next: { offset: next } }) };
}
