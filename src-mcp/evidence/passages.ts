import { canonical, sha256 } from '../../src-core/digest.ts';
import { timeOf, type Store } from '../../src-core/store/store.ts';
import type { Evidence } from '../contract/evidence.ts';
import type { Handoff } from '../contract/handoff.ts';
import { storedEvidence } from '../contract/versions.ts';
import type { Passage } from '../text/passage.ts';
import { keepDraft } from './drafts.ts';

type Circumstances = Pick<Evidence, 'tool' | 'origin' | 'whole' | 'host'>;

/** Records a passage that a read tool is about to return. Reading it again gives the same id and makes it the latest. */
export function mintEvidence(
  store: Store,
  { runId, taskId, role }: Handoff,
  passage: Passage,
  how: Circumstances,
): string {
  const { path, digest: fileDigest, page, start, end, citationKey } = passage;
  const text = keepDraft(store, runId, passage.text);
  const facts = { runId, taskId, role, ...how, path, fileDigest, page, start, end, citationKey, text };
  const id = `ev-${sha256(canonical(facts)).slice(0, 12)}`;
  const document = storedEvidence.serialise({ version: storedEvidence.latest, id, at: timeOf(store), ...facts });
  store.db.run('INSERT OR REPLACE INTO evidence (id, run_id, document) VALUES (?, ?, ?)', id, runId, document);
  return id;
}

function selectEvidence(store: Store, clause: string, value: string): Evidence[] {
  return store.db
    .all<{ document: string }>(`SELECT document FROM evidence ${clause}`, value)
    .map(({ document }) => storedEvidence.parse(document, 'evidence'));
}

export function findEvidence(store: Store, id: string): Evidence | undefined {
  return selectEvidence(store, 'WHERE id = ?', id)[0];
}

/** Oldest first. */
export function listEvidence(store: Store, runId: string): Evidence[] {
  return selectEvidence(store, 'WHERE run_id = ? ORDER BY rowid', runId);
}

export function findLatestEvidence(store: Store, runId: string): Evidence | undefined {
  return selectEvidence(store, 'WHERE run_id = ? ORDER BY rowid DESC LIMIT 1', runId)[0];
}

/** How far these passages of one text reach from `offset` without a gap. */
export function readUpTo(passages: Evidence[], offset: number): number {
  return passages
    .toSorted((one, other) => one.start - other.start)
    .reduce((reached, { start, end }) => (start <= reached ? Math.max(reached, end) : reached), offset);
}
