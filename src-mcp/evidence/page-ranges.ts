// A read of several pages has one evidenceId. It is stored as one record a page, so that each claim has its own page.
import type { Store } from '../../src-core/store/store.ts';
import type { Evidence } from '../contract/evidence.ts';
import { lettersAndDigits } from '../text/plain.ts';
import { findQuote } from '../text/quotes.ts';
import { readDraft } from './drafts.ts';
import { findEvidence, listEvidence } from './passages.ts';

const RANGE_ID = /^(ev-\w+)-to-(\d+)$/;
/** Stretches of a quote, long enough to point to one page. */
const FRAGMENTS = /.{1,12}/gu;

/** `firstId` is the evidence of the range's first page. */
export function formatRangeId(firstId: string, lastPage: number): string {
  return `${firstId}-to-${lastPage}`;
}

/** The page that holds the quote, or else the one with the most of it, whose refusal can show the nearest passage. */
function choosePage(store: Store, pages: Evidence[], quote: string): Evidence {
  const texts = pages.map(({ runId, text }) => readDraft(store, runId, text));
  const holder = pages.find((_, at) => findQuote(texts[at]!, quote));
  if (holder) return holder;
  const fragments = lettersAndDigits(quote).match(FRAGMENTS) ?? [];
  const scores = texts.map(lettersAndDigits).map((text) => fragments.filter((one) => text.includes(one)).length);
  return pages[scores.indexOf(Math.max(...scores))]!;
}

/** Gives each claim that cites a range the evidenceId of its page. Any other claim stays as it is. */
export function resolveRangeIds<Claim extends { evidenceId: string; quote: string }>(
  store: Store,
  runId: string,
  claims: Claim[],
): Claim[] {
  let evidence: Evidence[] | undefined;
  return claims.map((claim) => {
    const [, firstId, lastPage] = RANGE_ID.exec(claim.evidenceId) ?? [];
    const first = firstId && findEvidence(store, firstId);
    if (!first) return claim;
    if (first.runId !== runId) return { ...claim, evidenceId: first.id };
    const later = (evidence ??= listEvidence(store, runId))
      .filter(({ tool, path, fileDigest }) => tool === 'read' && path === first.path && fileDigest === first.fileDigest)
      .filter(({ taskId, role }) => taskId === first.taskId && role === first.role)
      .filter(({ page = 0 }) => page > first.page! && page <= Number(lastPage))
      .sort((one, other) => one.page! - other.page!);
    return { ...claim, evidenceId: choosePage(store, [first, ...later], claim.quote).id };
  });
}
