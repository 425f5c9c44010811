// Where the researcher's revision of a draft is kept. It lies beside the run and not in it, so any release can read the run.
import fs from 'node:fs';
import path from 'node:path';
import { findOrigin, findReceipt } from '../../src-core/changes/receipts.ts';
import type { Store } from '../../src-core/store/store.ts';
import type { Candidate } from '../contract/candidate.ts';
import type { Revision } from '../contract/revision.ts';
import type { StepProgress } from '../contract/run.ts';
import { storedRevision } from '../contract/versions.ts';
import { hasDraft, keepDraft, locateDrafts, readCandidate, readDraft, writeDurably } from '../evidence/drafts.ts';

/** The file that names the current revision of a step's draft. */
function locatePointer(store: Store, runId: string, step: StepProgress): string {
  return path.join(locateDrafts(store, runId), `revision-${step.candidate!.draft}`);
}

/** Once the step is applied, that of the revision which its receipt wrote. */
export function findRevisionDigest(store: Store, runId: string, step: StepProgress): string | undefined {
  if (!step.candidate) return undefined;
  if (step.receiptId) {
    const { origin } = findOrigin(store, findReceipt(store, step.receiptId));
    return origin.kind === 'approval' && hasDraft(store, runId, origin.facts.preview)
      ? origin.facts.preview
      : undefined;
  }
  const pointer = locatePointer(store, runId, step);
  return fs.existsSync(pointer) ? fs.readFileSync(pointer, 'utf8') : undefined;
}

export function findRevision(store: Store, runId: string, step: StepProgress): Revision | undefined {
  const digest = findRevisionDigest(store, runId, step);
  return digest ? storedRevision.parse(readDraft(store, runId, digest), 'revision') : undefined;
}

/** What an approval writes: the model's draft, or the researcher's revision of it. */
export function readShownCandidate(store: Store, runId: string, step: StepProgress): Candidate {
  return readCandidate(store, runId, findRevision(store, runId, step)?.candidate ?? step.candidate!.draft);
}

/** Without a revision, the draft is the model's again. */
export function keepRevision(store: Store, runId: string, step: StepProgress, revision?: Revision): void {
  const pointer = locatePointer(store, runId, step);
  if (revision) writeDurably(pointer, keepDraft(store, runId, storedRevision.serialise(revision)));
  else fs.rmSync(pointer, { force: true });
}
