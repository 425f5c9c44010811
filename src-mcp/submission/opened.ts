import { sha256 } from '../../src-core/digest.ts';
import type { Evidence } from '../contract/evidence.ts';
import { readCandidate, readDraft } from '../evidence/drafts.ts';
import { readUpTo } from '../evidence/passages.ts';
import { DRAFT, loadDraftText } from '../runs/inputs.ts';
import { currentStep } from '../runs/transitions.ts';
import type { Submitting } from './submitting.ts';

/** The draft's claims, by index, whose passage this reviewer was shown: in qiongli:draft, or in the source itself. */
export function listOpenedClaims({ store, run, task, handoff, evidence }: Submitting): number[] {
  const { draft, at } = currentStep(task).candidate!;
  const candidate = readCandidate(store, run.id, draft);
  const { text, passages } = loadDraftText(store, run, candidate);
  const own = evidence.filter((one) => one.taskId === handoff.taskId && one.role === handoff.role && one.at >= at);
  const digest = sha256(text);
  const pages = own.filter(({ path, fileDigest }) => path === DRAFT && fileDigest === digest);
  return candidate.claims.flatMap((claim, index) => {
    const { start, end } = passages[index]!;
    const isInSource = (one: Evidence): boolean =>
      one.path === claim.path &&
      one.fileDigest === claim.fileDigest &&
      readDraft(store, run.id, one.text).includes(claim.passage.quote);
    return readUpTo(pages, start) >= end || own.some(isInSource) ? [index] : [];
  });
}
