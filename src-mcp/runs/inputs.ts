// What an assignment may read from the draft store, under paths that start with "qiongli:".
import { diffLines } from '../../src-core/changes/preview.ts';
import type { Store } from '../../src-core/store/store.ts';
import type { Candidate } from '../contract/candidate.ts';
import type { Contribution, Role, Run, TaskProgress } from '../contract/run.ts';
import { listReviewPoints, readCandidate, readDraft } from '../evidence/drafts.ts';
import { describeTask, formatBullets } from './instructions.ts';
import { currentStep } from './transitions.ts';

export const INPUT_PREFIX = 'qiongli:';
const DRAFT_FILE_PREFIX = 'qiongli:draft/';

export interface StoredInput {
  path: string;
  /** What evidence from it counts as. Absent when this role cannot cite it. */
  origin?: 'brief' | 'draft';
  text(): string;
}

function describeCandidate(candidate: Candidate): string[] {
  const claims = candidate.claims.map(
    ({ text, quote, evidenceId, path, page, basis }) =>
      `${text}\n  Quote: "${quote}"\n  From ${path}${page ? `, page ${page}` : ''} (${basis}), evidenceId ${evidenceId}`,
  );
  return [
    candidate.summary,
    ...formatBullets('Claims', claims),
    ...formatBullets('Conflicts', candidate.conflicts),
    ...formatBullets('Gaps', candidate.gaps),
    ...formatBullets(
      'Unverified: these match nothing the run has read',
      candidate.unverified.map(({ kind, path, text }) => `${kind} in ${path}: ${text}`),
    ),
  ];
}

function listDraftInputs(candidate: Candidate, origin: StoredInput['origin']): StoredInput[] {
  const changes = (): string[] =>
    candidate.files.map(({ path, before, after }) =>
      before === null
        ? `New file ${path}: read ${DRAFT_FILE_PREFIX}${path}`
        : `Changes to ${path} (whole at ${DRAFT_FILE_PREFIX}${path}):\n${diffLines({ before, after }).join('\n')}`,
    );
  return [
    { path: 'qiongli:draft', origin, text: () => [...describeCandidate(candidate), ...changes()].join('\n\n') },
    ...candidate.files.map(({ path, after }) => ({ path: DRAFT_FILE_PREFIX + path, origin, text: () => after })),
  ];
}

export function listInputs(store: Store, run: Run, task: TaskProgress, role: Role): StoredInput[] {
  const step = currentStep(task);
  const candidateOf = ({ draft }: Contribution): Candidate => readCandidate(store, run.id, draft);
  const brief: StoredInput = {
    path: 'qiongli:brief',
    origin: 'brief',
    text: () => readDraft(store, run.id, run.brief),
  };
  if (role === 'worker') return [brief, { path: 'qiongli:task', text: () => describeTask(task.taskId, step.id) }];
  if (role !== 'primary') return [brief, ...listDraftInputs(candidateOf(step.candidate!), 'draft')];

  const findings = (): string =>
    [
      ...step.reviews.flatMap((review) => {
        const judged = candidateOf(review);
        return [
          `The ${review.role}'s verdict: ${review.verdict}. ${judged.summary}`,
          ...formatBullets('Findings', listReviewPoints(judged)),
        ];
      }),
      ...(step.note ? [`The researcher's note: ${readDraft(store, run.id, step.note)}`] : []),
    ].join('\n\n');
  const workerText = (result: Contribution): string => {
    const candidate = candidateOf(result);
    return [
      ...describeCandidate(candidate),
      ...candidate.files.map(({ path, after }) => `Proposed ${path}:\n${after}`),
    ].join('\n\n');
  };
  return [
    brief,
    ...(step.note || step.reviews.length > 0 ? [{ path: 'qiongli:findings', text: findings }] : []),
    ...step.workerResults.map((result) => ({
      path: `qiongli:worker/${result.worker}`,
      text: () => workerText(result),
    })),
    ...(step.candidate ? listDraftInputs(candidateOf(step.candidate), undefined) : []),
  ];
}
