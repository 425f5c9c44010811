// Every kind of stored document, with its earlier versions and their upgrades.
// An upgrade happens in memory only, because digests and handoff tokens bind the stored bytes.
import { Candidate } from './candidate.ts';
import { Evidence } from './evidence.ts';
import { Handoff } from './handoff.ts';
import { Run } from './run.ts';
import { defineDocument } from './stored.ts';

export const storedRun = defineDocument(Run);
export const storedHandoff = defineDocument(Handoff);
export const storedEvidence = defineDocument(Evidence);
export const storedCandidate = defineDocument(Candidate);

/** All that a run of version 1 stores stays version 1, so that a sidecar of that release can go on with it. */
export function chooseVersion(kind: { latest: number }, run: Pick<Run, 'version'>): number {
  return run.version === 1 ? 1 : kind.latest;
}
