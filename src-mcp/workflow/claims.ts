// A claim stands only on words that Qiongli itself showed to the model, from a source that still says them.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { explain, QiongliError } from '../../src-core/errors.ts';
import type { Store } from '../../src-core/store/store.ts';
import type { Claim, SubmittedClaim } from '../contract/candidate.ts';
import type { Evidence } from '../contract/evidence.ts';
import type { Handoff } from '../contract/handoff.ts';
import { limits } from '../contract/limits.ts';
import { breakBefore } from '../project/passage.ts';
import { readablePath } from '../project/paths.ts';
import type { Project } from '../project/projects.ts';
import { findQuote, nearestPassage } from '../project/quotes.ts';
import { readDraft } from './drafts.ts';
import { evidenceOf, findEvidence } from './evidence.ts';
import { authorshipIn, type Authorship } from './generated.ts';

const CONTEXT_CHARACTERS = 300;
const MAX_REFUSED = 5;

async function digestNow(project: Project, path: string): Promise<string | undefined> {
  try {
    const hash = createHash('sha256');
    await pipeline(fs.createReadStream(readablePath(project, path)), hash);
    return hash.digest('hex');
  } catch {
    return undefined;
  }
}

/** The claims whose file has changed, gone or ceased to be readable since it was quoted. */
export async function claimsOnChangedSources(project: Project, claims: Claim[]): Promise<Claim[]> {
  const fromFiles = claims.filter(({ basis }) => basis === 'source' || basis === 'generated');
  const digests = new Map<string, string | undefined>();
  for (const { path } of fromFiles) if (!digests.has(path)) digests.set(path, await digestNow(project, path));
  return fromFiles.filter(({ path, fileDigest }) => digests.get(path) !== fileDigest);
}

function citedEvidence(store: Store, handoff: Handoff, evidenceId: string, field: string): Evidence {
  const evidence = findEvidence(store, evidenceId);
  const refuse = (code: string, cause: string): never => {
    throw new QiongliError(
      code,
      `${field}.evidenceId ${cause}.`,
      'Call read or search on the source with this handoffSha256, and cite the evidenceId it returns.',
    );
  };
  if (!evidence) return refuse('evidence-unknown', 'is not one that read or search returned');
  if (evidence.runId !== handoff.runId) refuse('evidence-other-run', 'comes from another run');
  if (evidence.origin === 'draft' && (handoff.candidateKind !== 'verdict' || evidence.taskId !== handoff.taskId)) {
    refuse('evidence-is-draft', "is a draft, which only that task's reviewer and verifier may cite");
  }
  return evidence;
}

/** Models often copy a quote rightly and take the id of another passage. */
function quoteNotFound(store: Store, runId: string, claim: SubmittedClaim, text: string, cause: string): QiongliError {
  const spaced = (words: string): string => words.replace(/\s+/g, ' ').trim();
  const holder = evidenceOf(store, runId).findLast(
    ({ id, origin, text: digest }) =>
      id !== claim.evidenceId &&
      origin !== 'draft' &&
      spaced(readDraft(store, runId, digest)).includes(spaced(claim.quote)),
  );
  const hint =
    holder && findQuote(readDraft(store, runId, holder.text), claim.quote)
      ? `It is in ${holder.id} (${holder.path}).`
      : `The nearest passage there is: ${nearestPassage(text, claim.quote)}`;
  return new QiongliError(
    'quote-not-found',
    `${cause} ${hint}`,
    'Copy whole words and numbers exactly from the evidence, with no ellipsis, or cite the evidence that holds them.',
  );
}

function checkedClaim(
  store: Store,
  authorship: Authorship,
  handoff: Handoff,
  claim: SubmittedClaim,
  field: string,
): Claim {
  const {
    origin,
    path,
    page,
    citationKey,
    fileDigest,
    whole,
    text: digest,
  } = citedEvidence(store, handoff, claim.evidenceId, field);
  const text = readDraft(store, handoff.runId, digest);
  const found = findQuote(text, claim.quote);
  if (!found)
    throw quoteNotFound(store, handoff.runId, claim, text, `${field}.quote is not in ${claim.evidenceId} (${path}).`);
  const passage = {
    before: text.slice(breakBefore(text, found.start - CONTEXT_CHARACTERS), found.start),
    quote: text.slice(found.start, found.end),
    after: text.slice(found.end, breakBefore(text, found.end + CONTEXT_CHARACTERS)),
  };
  const isWholeSource = whole && passage.quote === text.trim();
  if (passage.quote.replace(/\s+/g, ' ').length < limits.minQuoteCharacters && !isWholeSource) {
    throw new QiongliError(
      'quote-too-short',
      `${field}.quote has fewer than ${limits.minQuoteCharacters} characters.`,
      'Quote the whole sentence.',
    );
  }
  const basis = origin !== 'file' ? origin : authorship(path, claim.quote);
  return { ...claim, basis, path, page, citationKey, fileDigest, passage };
}

export async function checkedClaims(
  store: Store,
  project: Project,
  handoff: Handoff,
  submitted: SubmittedClaim[],
): Promise<Claim[]> {
  const authorship = authorshipIn(store, project);
  const [claims, refusals]: [Claim[], QiongliError[]] = [[], []];
  // Each retry sends the whole draft again, so one refusal names several bad claims.
  for (const [at, claim] of submitted.entries()) {
    try {
      claims.push(checkedClaim(store, authorship, handoff, claim, `claims[${at}]`));
    } catch (error) {
      if (refusals.push(explain(error)) === MAX_REFUSED) break;
    }
  }
  if (refusals[0]) {
    const fixes = new Set(refusals.map(({ fix }) => fix));
    throw new QiongliError(refusals[0].code, refusals.map(({ message }) => message).join('\n'), [...fixes].join(' '));
  }
  const [stale] = await claimsOnChangedSources(project, claims);
  if (stale) {
    throw new QiongliError(
      'evidence-stale',
      `claims[${claims.indexOf(stale)}].evidenceId comes from ${stale.path}, which has changed since it was read.`,
      'Read that file again and cite the new evidenceId.',
    );
  }
  return claims;
}
