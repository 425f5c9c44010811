// Checks that each claim quotes a passage that Qiongli showed to the model, from a source that has not changed since.
import { explain, QiongliError } from '../../src-core/errors.ts';
import type { Store } from '../../src-core/store/store.ts';
import type { Claim, SubmittedClaim } from '../contract/candidate.ts';
import type { Evidence } from '../contract/evidence.ts';
import type { Handoff } from '../contract/handoff.ts';
import { limits } from '../contract/limits.ts';
import { isModelText, isPublished, isQiongliTableFile } from '../evidence/authorship.ts';
import { findClaimsOnChangedSources } from '../evidence/changed-sources.ts';
import { readDraft } from '../evidence/drafts.ts';
import { resolveRangeIds } from '../evidence/page-ranges.ts';
import { findEvidence, listEvidence } from '../evidence/passages.ts';
import type { Span } from '../text/manuscript.ts';
import { findBreakBefore } from '../text/passage.ts';
import { lettersAndDigits } from '../text/plain.ts';
import { findNearestPassage, findQuote } from '../text/quotes.ts';
import { findQuotedRows, isTableFile } from '../text/table-rows.ts';
import type { Submitting } from './submitting.ts';

const CONTEXT_CHARACTERS = 300;
const MAX_EXPLAINED = 5;

function mayCite(handoff: Handoff, { origin, taskId }: Evidence): boolean {
  return origin !== 'draft' || (handoff.candidateKind === 'verdict' && taskId === handoff.taskId);
}

type HolderOf = (quote: string) => Evidence | undefined;

/** Models often copy a quote rightly and give it the wrong id. The run's passages are loaded only once that happens. */
function createHolderFinder(store: Store, handoff: Handoff): HolderOf {
  let passages: { evidence: Evidence; text: string; letters: string }[] | undefined;
  return (quote) => {
    passages ??= listEvidence(store, handoff.runId)
      .filter((evidence) => mayCite(handoff, evidence))
      .map((evidence) => {
        const text = readDraft(store, handoff.runId, evidence.text);
        return { evidence, text, letters: lettersAndDigits(text) };
      });
    const wanted = lettersAndDigits(quote);
    return passages.findLast(({ text, letters }) => letters.includes(wanted) && findQuote(text, quote))?.evidence;
  };
}

/** The evidence that a claim cites, its text, and where the quote stands in it. */
function locateQuote(
  store: Store,
  holderOf: HolderOf,
  handoff: Handoff,
  { evidenceId, quote }: SubmittedClaim,
  field: string,
): { evidence: Evidence; text: string; found: Span; isCell: boolean } {
  const refusal = (code: string, cause: string, fix: string, nearest = ''): QiongliError => {
    const holder = holderOf(quote);
    return holder
      ? new QiongliError(
          code,
          `${field}.${cause}. The quote is in ${holder.id} (${holder.path}).`,
          'Cite the evidenceId named, if that is the source you mean.',
        )
      : new QiongliError(code, `${field}.${cause}.${nearest}`, fix);
  };
  const readAgain = 'Read the source with this handoffSha256, without which there is no evidenceId, and cite that id.';
  const evidence = findEvidence(store, evidenceId);
  if (!evidence) throw refusal('evidence-unknown', 'evidenceId is not one that read or search returned', readAgain);
  if (evidence.runId !== handoff.runId)
    throw refusal('evidence-other-run', 'evidenceId comes from another run', readAgain);
  if (!mayCite(handoff, evidence))
    throw refusal('evidence-is-draft', 'evidenceId is a draft, which only its reviewers may cite', readAgain);
  const text = readDraft(store, handoff.runId, evidence.text);
  const [row] = isTableFile(evidence.path) ? findQuotedRows(text, quote) : [];
  const found = row ?? findQuote(text, quote);
  if (found) return { evidence, text, found, isCell: !!row };
  throw refusal(
    'quote-not-found',
    `quote is not in ${evidenceId} (${evidence.path})`,
    'Copy one unbroken stretch exactly: whole words and numbers, the same capitals, no ellipsis or translation.',
    ` The nearest passage there is: ${findNearestPassage(text, quote)}`,
  );
}

function checkClaim(
  { evidence, text, found, isCell }: ReturnType<typeof locateQuote>,
  { project, modelText }: Submitting,
  claim: SubmittedClaim,
  field: string,
): Claim {
  const { origin, path, page, citationKey, fileDigest, whole } = evidence;
  const passage = {
    before: text.slice(findBreakBefore(text, found.start - CONTEXT_CHARACTERS), found.start),
    quote: text.slice(found.start, found.end),
    after: text.slice(found.end, findBreakBefore(text, found.end + CONTEXT_CHARACTERS)),
  };
  const isWholeSource = whole && passage.quote === text.trim();
  if (passage.quote.replace(/\s+/g, ' ').length < limits.minQuoteCharacters && !isWholeSource && !isCell) {
    throw new QiongliError(
      'quote-too-short',
      `${field}.quote has fewer than ${limits.minQuoteCharacters} characters.`,
      'Take in the words before or after it, even from the next sentence, or all of a source that is shorter.',
    );
  }
  const isGenerated = (): boolean =>
    isQiongliTableFile(project, path) || (!isPublished(path, !!citationKey) && isModelText(text, found, modelText));
  const basis = origin !== 'file' ? origin : isGenerated() ? 'generated' : 'source';
  return { ...claim, basis, path, page, citationKey, fileDigest, passage };
}

/** Names every bad claim, so that one more try can mend them all. */
function joinRefusals(refusals: { at: number; error: QiongliError }[]): QiongliError {
  const first = refusals[0]!.error;
  const explained = refusals.slice(0, MAX_EXPLAINED);
  if (refusals.length === 1) return first;
  const heading = `${refusals.length} claims are refused, at the indexes ${refusals.map(({ at }) => at).join(', ')}.`;
  const fixes = [...Map.groupBy(explained, ({ error }) => error.forModel.fix)].map(
    ([fix, group]) => `${group.map(({ at }) => `claims[${at}]`).join(', ')}: ${fix}`,
  );
  return new QiongliError(
    first.code,
    [heading, ...explained.map(({ error }) => error.forModel.message)].join('\n'),
    fixes.join('\n'),
  );
}

export async function checkClaims(submitting: Submitting, submitted: SubmittedClaim[]): Promise<Claim[]> {
  const { store, project, handoff } = submitting;
  const holderOf = createHolderFinder(store, handoff);
  const claims: Claim[] = [];
  const refusals: Parameters<typeof joinRefusals>[0] = [];
  for (const [at, claim] of resolveRangeIds(store, handoff.runId, submitted).entries()) {
    const field = `claims[${at}]`;
    try {
      claims.push(checkClaim(locateQuote(store, holderOf, handoff, claim, field), submitting, claim, field));
    } catch (error) {
      refusals.push({ at, error: explain(error) });
    }
  }
  if (refusals.length > 0) throw joinRefusals(refusals);
  const [stale] = await findClaimsOnChangedSources(project, claims);
  if (stale) {
    throw new QiongliError(
      'evidence-stale',
      `claims[${claims.indexOf(stale)}].evidenceId comes from ${stale.path}, which has changed since it was read.`,
      'Read that file again and cite the new evidenceId.',
    );
  }
  return claims;
}
