// The owner-only store of briefs, candidates, passages and notes: one file per text, named by its digest.
import fs from 'node:fs';
import path from 'node:path';
import { newId, sha256 } from '../../src-core/digest.ts';
import { faults } from '../../src-core/errors.ts';
import { retryWhileInUse } from '../../src-core/open-files.ts';
import { confirmOverdue, daysAgo } from '../../src-core/store/overdue.ts';
import type { Store } from '../../src-core/store/store.ts';
import { syncFolder } from '../../src-core/sync-folder.ts';
import type { Candidate } from '../contract/candidate.ts';
import { limits } from '../contract/limits.ts';
import { documentFault } from '../contract/stored.ts';
import { storedCandidate } from '../contract/versions.ts';

export const draftFault = faults({
  'draft-missing': () => ({
    en: [
      'The text of this draft is no longer stored.',
      'Drafts are kept for at least 30 days after a run ends. Start the task again.',
    ],
    zh: ['此草稿的内容已不再保存。', '草稿在运行结束后至少保留 30 天。请重新开始该任务。'],
  }),
});

export function locateDrafts(store: Store, runId: string): string {
  return path.join(store.folder, 'drafts', runId);
}

export function hasDraft(store: Store, runId: string, digest: string): boolean {
  return fs.existsSync(path.join(locateDrafts(store, runId), digest));
}

/** Durable on return, so a checkpoint never names a draft that is not there. */
export function writeDurably(file: string, text: string): void {
  const folder = path.dirname(file);
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  const staged = path.join(folder, newId('.staged'));
  fs.writeFileSync(staged, text, { mode: 0o600, flush: true });
  retryWhileInUse(() => fs.renameSync(staged, file));
  syncFolder(folder);
}

export function keepDraft(store: Store, runId: string, text: string): string {
  const digest = sha256(text);
  if (!hasDraft(store, runId, digest)) writeDurably(path.join(locateDrafts(store, runId), digest), text);
  return digest;
}

export function readDraft(store: Store, runId: string, digest: string): string {
  if (!hasDraft(store, runId, digest)) throw draftFault('draft-missing');
  const text = fs.readFileSync(path.join(locateDrafts(store, runId), digest), 'utf8');
  if (sha256(text) !== digest) throw documentFault('non-canonical-document', 'draft');
  return text;
}

export function keepCandidate(store: Store, runId: string, candidate: Candidate): string {
  return keepDraft(store, runId, storedCandidate.serialise(candidate));
}

export function readCandidate(store: Store, runId: string, digest: string): Candidate {
  return storedCandidate.parse(readDraft(store, runId, digest), 'draft');
}

/** A review's findings, conflicts and gaps as one list, since reviewers use the three loosely. */
export function listReviewPoints({ findings, conflicts, gaps }: Candidate): string[] {
  return [...findings, ...conflicts, ...gaps];
}

export function deleteDrafts(store: Store, runId: string): void {
  fs.rmSync(locateDrafts(store, runId), { recursive: true, force: true });
}

/** Deletes the drafts, handoffs and evidence of runs that ended long ago. Their timelines stay. */
export function pruneDrafts(store: Store): void {
  store.db.transaction(() => {
    // A run that was revived and ended again has a new time, and so is counted afresh.
    const old = store.db.all<{ id: string; ending: string }>(
      `SELECT id, id || ' ' || updated_at AS ending FROM runs
       WHERE has_drafts AND status IN ('done', 'cancelled') AND updated_at < ?`,
      daysAgo(store, limits.draftDays),
    );
    const due = confirmOverdue(
      store,
      'drafts',
      old.map(({ ending }) => ending),
      limits.draftDays,
    );
    for (const { id } of old.filter(({ ending }) => due.has(ending))) {
      store.db.run('UPDATE runs SET has_drafts = 0 WHERE id = ?', id);
      deleteDrafts(store, id);
      store.db.run('DELETE FROM handoffs WHERE run_id = ?', id);
      store.db.run('DELETE FROM evidence WHERE run_id = ?', id);
    }
  });
}
