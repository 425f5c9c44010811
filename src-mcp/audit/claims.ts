// Between a submission's claims and the audit: what is asked of the sources, and what came of each claim.
import { faults } from '../../src-core/errors.ts';
import type { AuditedSentence, DraftAudit } from '../contract/audit.ts';
import type { Claim } from '../contract/candidate.ts';
import type { FileProblem } from '../projects/includes.ts';
import { findFormat } from '../text/formats.ts';
import { joinSentence } from '../text/source-sentence.ts';
import type { Comparisons, Quote } from './comparison.ts';
import { isFromOtherWork } from './marks.ts';
import { listCoveredRows, type PlacedSentence } from './sentences.ts';

/** One for each place where the claim's sentence stands, or one unbound. */
export function toQuotes(claim: Claim, all: PlacedSentence[], manuscriptFiles: Set<string>): Quote[] {
  const { path, page, quote: words, citationKey, basis, contradicts } = claim;
  const isVoid = manuscriptFiles.has(path) || !['source', 'brief'].includes(basis) || !!contradicts;
  const quote: Quote = { path, page, words, citationKey, isVoid };
  const places = all.filter(({ id }) => id === claim.sentence);
  return places.length === 0
    ? [quote]
    : places.map((sentence) => ({ ...quote, sentence, rows: listCoveredRows(sentence, all) }));
}

export function listQuoted(quotes: Quote[]): PlacedSentence[] {
  return quotes.flatMap(({ sentence, rows = [] }) => (sentence ? [sentence, ...rows] : []));
}

function findStanding(
  { path, citationKey, sentence, rows = [] }: Quote,
  comparisons: Comparisons,
  audited: Map<PlacedSentence, AuditedSentence>,
): Claim['standing'] {
  if (!sentence) return 'unbound';
  if ([sentence, ...rows].some((one) => audited.get(one)!.state !== 'traced')) return 'marked';
  const isPaper = !!citationKey || findFormat(path) === 'pdf';
  return isPaper && isFromOtherWork(comparisons.sentences.get(sentence)!, path) ? 'other-work' : 'traced';
}

function listRowsFrom({ sources }: AuditedSentence, { path, page }: Claim): string[] {
  return sources.filter((source) => source.path === path && source.page === page).map(joinSentence);
}

/** The claim with its source's whole sentence, and with what the audit made of it. */
export function settleClaim(
  claim: Claim,
  quote: Quote,
  comparisons: Comparisons,
  audited: Map<PlacedSentence, AuditedSentence>,
  manuscriptFiles: Set<string>,
): Claim {
  const { support, nearest } = comparisons.quotes.get(quote)!;
  const standing = support && nearest === undefined ? findStanding(quote, comparisons, audited) : 'marked';
  // The work's entry may be one that this same draft adds.
  const files = quote.sentence && comparisons.sentences.get(quote.sentence)!.files;
  const [cited] = [...(files ?? [])].find(([, texts]) => texts.some(({ path }) => path === claim.path)) ?? [];
  return {
    ...claim,
    rows: quote.rows?.length ? quote.rows.flatMap((row) => listRowsFrom(audited.get(row)!, claim)) : undefined,
    citationKey: claim.citationKey ?? cited?.keys[0],
    basis: support?.isModelText ? 'generated' : claim.basis,
    source: nearest === undefined ? (support?.sentence ?? claim.source) : claim.source,
    standing: manuscriptFiles.has(claim.path) ? 'manuscript' : standing,
  };
}

export function listWorks({ sentences }: Comparisons): DraftAudit['works'] {
  const works = [...sentences.values()].flatMap(({ files }) =>
    [...files].flatMap(([{ keys }, texts]) => texts.map(({ path, pages }) => ({ key: keys[0]!, path, pages }))),
  );
  return [...new Map(works.map((work) => [work.path, work])).values()];
}

/** A reason leaves the marks as they are. */
export function withReason(sentence: AuditedSentence, reason: string | undefined): AuditedSentence {
  if (!reason || !['marked', 'unchecked'].includes(sentence.state)) return sentence;
  return { ...sentence, reason, state: sentence.state === 'marked' ? 'excused' : sentence.state };
}

export function describeProblems(problems: FileProblem[], isComplete: boolean): DraftAudit['notChecked'] {
  const late = isComplete ? [] : [{ path: '.', line: 1, error: auditFault('sources-still-loading') }];
  return [...problems, ...late].map(({ path, line, error }) => ({
    path,
    line,
    cause: { en: error.message, zh: error.in('zh').message },
  }));
}

export const auditFault = faults({
  'sources-still-loading': () => ({
    en: [
      'Some sources were still being read, so a work may be marked as having no text although it has one.',
      'Try again in a minute: the reading goes on in the meantime.',
    ],
    zh: ['部分资料仍在读取中，因此有的文献虽有全文，却可能被标为没有。', '请稍后重试，读取会继续进行。'],
  }),
});
