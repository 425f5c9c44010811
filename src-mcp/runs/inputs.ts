// What an assignment may read from the draft store, under paths that start with "qiongli:".
import type { Store } from '../../src-core/store/store.ts';
import { BRIEF } from '../audit/comparison.ts';
import type { Candidate } from '../contract/candidate.ts';
import type { Contribution, Role, Run, TaskProgress } from '../contract/run.ts';
import { listReviewPoints, readCandidate, readDraft } from '../evidence/drafts.ts';
import { readRefusals } from '../evidence/refusals.ts';
import { describeDraft, describeWorkerResult, type DraftText } from './draft-text.ts';
import { describeTask, formatBullets } from './instructions.ts';
import { currentStep } from './transitions.ts';

export const INPUT_PREFIX = 'qiongli:';
export const DRAFT = 'qiongli:draft';
export const DRAFT_FILE_PREFIX = 'qiongli:draft/';
/** The next sentences of a manuscript that is audited in batches. */
export const BATCH = 'qiongli:sentences';
/** All of a refusal that was too long for one result. */
export const REFUSAL = 'qiongli:refusal';

export interface StoredInput {
  path: string;
  /** What evidence from it counts as. Absent when this role cannot cite it. */
  origin?: 'brief' | 'draft';
  /** It can be read, but a handoff does not list it. */
  isUnlisted?: boolean;
  text(): string;
}

const NO_BRIEF = /^The researcher asked for .* and gave no further brief\.$/;

/** Stands in for a brief that was not given, since programs written for the first release read and quote it. */
export function describeMissingBrief(titles: string[]): string {
  return `The researcher asked for ${titles.join(', ')} and gave no further brief.`;
}

export function readGivenBrief(store: Store, run: Run): string | undefined {
  const brief = readDraft(store, run.id, run.brief);
  return NO_BRIEF.test(brief) ? undefined : brief;
}

/** The text of qiongli:draft. */
export function loadDraftText(store: Store, run: Run, candidate: Candidate): DraftText {
  return describeDraft(candidate, readGivenBrief(store, run));
}

export function listInputs(store: Store, run: Run, task: TaskProgress, role: Role): StoredInput[] {
  const step = currentStep(task);
  const load = ({ draft }: Contribution): Candidate => readCandidate(store, run.id, draft);
  const brief: StoredInput = {
    path: BRIEF,
    origin: 'brief',
    isUnlisted: readGivenBrief(store, run) === undefined,
    text: () => readDraft(store, run.id, run.brief),
  };
  function listDraftInputs(candidate: Candidate, origin?: 'draft'): StoredInput[] {
    return [
      { path: DRAFT, origin, text: () => loadDraftText(store, run, candidate).text },
      ...candidate.files.map(({ path, after }) => ({ path: DRAFT_FILE_PREFIX + path, origin, text: () => after })),
    ];
  }
  function describeFindings(): string {
    return [
      ...step.reviews.flatMap((review) => {
        const judged = load(review);
        return [
          `The ${review.role}'s verdict: ${review.verdict}. ${judged.summary}`,
          ...formatBullets('Findings', listReviewPoints(judged)),
        ];
      }),
      ...(step.note ? [`The researcher's note: ${readDraft(store, run.id, step.note)}`] : []),
    ].join('\n\n');
  }

  const wholeTask = { path: 'qiongli:task', text: () => describeTask(task.taskId, step.id) };
  if (role === 'worker') return [brief, wholeTask];
  if (role !== 'primary')
    return [brief, { ...wholeTask, isUnlisted: true }, ...listDraftInputs(load(step.candidate!), 'draft')];
  return [
    brief,
    ...(step.note || step.reviews.length > 0 ? [{ path: 'qiongli:findings', text: describeFindings }] : []),
    ...step.workerResults.map((result) => ({
      path: `qiongli:worker/${result.worker}`,
      text: () => describeWorkerResult(load(result)),
    })),
    ...(step.candidate ? listDraftInputs(load(step.candidate)) : []),
    { path: REFUSAL, isUnlisted: true, text: () => readRefusals(store, run.id, task.taskId, step.id).latest },
  ];
}
