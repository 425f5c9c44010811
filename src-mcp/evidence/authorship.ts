// Which text came from a model. It is recognised by its content, so no rename or copy makes it a source.
import fs from 'node:fs';
import { relative, sep } from 'node:path';
import { readBackup } from '../../src-core/changes/backups.ts';
import { locateBackup, findReceipt, formatSubject, type Receipt } from '../../src-core/changes/receipts.ts';
import { sha256 } from '../../src-core/digest.ts';
import type { Store } from '../../src-core/store/store.ts';
import type { CandidateFile } from '../contract/candidate.ts';
import type { Library } from '../library/indexing.ts';
import { findSharedPassages } from '../library/phrases.ts';
import { readOutputBytes } from '../projects/existing.ts';
import { findFile } from '../projects/files.ts';
import { mayWrite, resolveReadable } from '../projects/paths.ts';
import type { Project } from '../projects/projects.ts';
import { readHead } from '../projects/read-text.ts';
import { findFormat, isBinary } from '../text/formats.ts';
import type { Span } from '../text/manuscript.ts';
import { normaliseText } from '../text/plain.ts';
import { decodeShingles, encodeShingles, findRecognised, listSegmentsWithNew, listShingles } from '../text/shingles.ts';
import { isQiongliTable } from '../text/table-rows.ts';
import { hasDraft, readDraft } from './drafts.ts';
import { listEvidence } from './passages.ts';
import { readRecord, type RecordEntry } from './record.ts';

export function recordWritten(store: Store, receipt: Receipt): void {
  for (const { path, after } of receipt.changes) {
    if (after?.kind === 'file')
      store.db.run(
        'INSERT OR IGNORE INTO written_files (project_id, path, receipt_id) VALUES (?, ?, ?)',
        receipt.subject.id,
        path,
        receipt.id,
      );
  }
}

/** The path with symlinks followed, or as given if it now leads out of the project. */
function resolveName(project: Project, named: string): string {
  try {
    return relative(project.root, resolveReadable(project, named)).replaceAll(sep, '/');
  } catch {
    return named;
  }
}

/** The first receipt that wrote this file, following symlinks. */
export function findFirstWrite(
  store: Store,
  project: Project,
  named: string,
): { receiptId: string; path: string } | undefined {
  return store.db.get(
    'SELECT receipt_id AS receiptId, path FROM written_files WHERE project_id = ? AND path = ?',
    project.id,
    resolveName(project, named),
  );
}

/** The shingles of all that a model has written in one project. */
export type ModelText = Set<number>;

type Rewrite = Pick<CandidateFile, 'path' | 'before' | 'after'>;

/** An entry that the researcher approved into a bibliography is theirs. */
function listNewShingles(files: Rewrite[], notByModel: string[]): number[] {
  const written = files.filter(({ path }) => findFormat(path) !== 'bibtex');
  const listAll = (texts: string[]): Set<number> => new Set(texts.map(normaliseText).flatMap(listShingles));
  const old = listAll([...files.map(({ before }) => before ?? ''), ...notByModel]);
  return [...listAll(written.map(({ after }) => after)).difference(old)];
}

export function keepModelText(store: Store, receipt: Receipt, shingles: number[]): void {
  store.db.run(
    'INSERT OR IGNORE INTO model_text (receipt_id, project_id, shingles) VALUES (?, ?, ?)',
    receipt.id,
    receipt.subject.id,
    encodeShingles(shingles),
  );
}

/** Once a receipt's backups are gone, all that its files hold now has to count as the model's. */
function readRewrites(store: Store, project: Project, receipt: Receipt): Rewrite[] {
  const hasBackups = fs.existsSync(locateBackup(store, receipt.id));
  return receipt.changes
    .filter(({ path, after, owned }) => after?.kind === 'file' && !owned && mayWrite(project, path))
    .map((change) => {
      const read = (side: 'before' | 'after'): string | undefined =>
        readBackup(store, receipt, change, side)?.toString();
      const { path } = change;
      return hasBackups
        ? { path, before: read('before') ?? null, after: read('after') ?? '' }
        : { path, before: null, after: readOutputBytes(project, path)?.toString() ?? '' };
    });
}

/** The first release kept no shingles, so those of its approvals are worked out from their backups, once. */
function catchUpWithReceipts(store: Store, project: Project): void {
  const behind = store.db.all<{ id: string }>(
    `SELECT id FROM receipts WHERE done AND subject = ? AND document ->> 'action' = 'apply'
     AND id NOT IN (SELECT receipt_id FROM model_text)`,
    formatSubject({ kind: 'project', id: project.id }),
  );
  for (const receipt of behind.map(({ id }) => findReceipt(store, id))) {
    if (receipt.kind !== 'approval') continue;
    const { runId } = receipt.facts;
    const read = listEvidence(store, runId)
      .filter(
        ({ origin, path, text }) =>
          origin === 'file' && !findFirstWrite(store, project, path) && hasDraft(store, runId, text),
      )
      .map(({ text }) => readDraft(store, runId, text));
    keepModelText(store, receipt, listNewShingles(readRewrites(store, project, receipt), read));
  }
}

export function readRecordedModelText(project: Project): ModelText {
  return new Set(
    readRecord(project).flatMap(({ kind, value }) => (kind === 'model-text' ? decodeShingles(value.shingles) : [])),
  );
}

/** From the project's record, and from this computer's own in case that file was deleted. */
export function loadModelText(store: Store, project: Project): ModelText {
  catchUpWithReceipts(store, project);
  const kept = store.db.all<{ shingles: string }>('SELECT shingles FROM model_text WHERE project_id = ?', project.id);
  return readRecordedModelText(project).union(new Set(kept.flatMap(({ shingles }) => decodeShingles(shingles))));
}

/** The text with the sentences and rows that a model wrote left out. */
export function removeModelText(text: string, modelText: ModelText): string {
  const spans = findRecognised(text, modelText);
  return [...spans, { start: text.length }]
    .map(({ start }, at) => text.slice(spans[at - 1]?.end ?? 0, start))
    .join('\n\n');
}

const SENTENCE_REACH = 1000;

export function isModelText(text: string, { start, end }: Span, modelText: ModelText): boolean {
  const from = Math.max(0, start - SENTENCE_REACH);
  return findRecognised(text.slice(from, end + SENTENCE_REACH), modelText).some(
    // A quote may take in the full stop of the sentence before it.
    (span) => /[\p{L}\p{N}]/u.test(text.slice(Math.max(start, from + span.start), Math.min(end, from + span.end))),
  );
}

/** What a draft adds that was in no file of the researcher's. `read` is what its run read. */
export async function findModelShingles(library: Library, files: Rewrite[], read: string[]): Promise<number[]> {
  const modelText = loadModelText(library.store, library.project);
  const old = new Set(files.flatMap(({ before }) => listShingles(normaliseText(before ?? ''))));
  const added = files.flatMap(({ after }) => listSegmentsWithNew(normaliseText(after), old));
  const shared = await findSharedPassages(
    library,
    added,
    files.map(({ path }) => path),
  );
  return listNewShingles(
    files,
    [...read, ...shared].map((text) => removeModelText(text, modelText)),
  );
}

/** A spreadsheet keeps no more than 32,767 characters of a cell. */
const SHINGLES_PER_ROW = 5000;

/** The record's rows for these shingles, and for any of an approval that stands which the record lacks. */
export function buildModelTextEntries(store: Store, project: Project, added: number[]): RecordEntry[] {
  const standing = store.db.all<{ shingles: string }>(
    'SELECT shingles FROM model_text JOIN receipts ON id = receipt_id WHERE project_id = ? AND undone_by IS NULL',
    project.id,
  );
  return [
    ...standing.map(({ shingles }) => decodeShingles(shingles)),
    added.toSorted((one, other) => one - other),
  ].flatMap((all) =>
    Array.from({ length: Math.ceil(all.length / SHINGLES_PER_ROW) }, (_, row): RecordEntry => {
      const shingles = encodeShingles(all.slice(row * SHINGLES_PER_ROW, (row + 1) * SHINGLES_PER_ROW));
      return { kind: 'model-text', id: `text-${sha256(shingles).slice(0, 12)}`, value: { shingles } };
    }),
  );
}

/** A PDF that is the text of a bibliography entry is its authors' work, whatever a model has copied from it. */
export function isPublished(path: string, hasKey: boolean): boolean {
  return hasKey && findFormat(path) === 'pdf';
}

/** The ledger and the record repeat what a model said, so no copy of them is a source. */
export function isQiongliTableFile(project: Project, path: string): boolean {
  try {
    return !isBinary(findFormat(path)) && isQiongliTable(readHead(findFile(project, path)));
  } catch {
    return false;
  }
}
