// A project's references.
import { QiongliError } from '../../src-core/errors.ts';
import type { ReferenceList } from '../references/reference.ts';
import { findFormat } from '../text/formats.ts';
import type { Document } from './extraction.ts';
import type { IndexResult, Library } from './indexing.ts';

export type Bibliography = (ReferenceList & { path: string })[];

export function mayHoldReferences({ path }: { path: string }): boolean {
  const format = findFormat(path);
  return format === 'bibtex' || format === 'export' || format === 'latex';
}

export function listDocuments(outcomes: Map<string, IndexResult>): [string, Document][] {
  return [...outcomes].filter((entry): entry is [string, Document] => !(entry[1] instanceof QiongliError));
}

export function loadReferences({ db }: Library, { id }: Document): ReferenceList {
  const row = db.get<{ list: string }>('SELECT reference_list AS list FROM documents WHERE id = ?', id);
  return row ? JSON.parse(row.list) : { references: [], brokenLines: [] };
}

export function loadBibliography(library: Library, outcomes: Map<string, IndexResult>): Bibliography {
  return listDocuments(outcomes).map(([path, document]) => ({ path, ...loadReferences(library, document) }));
}
