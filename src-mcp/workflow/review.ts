// A draft as the researcher is shown it, in the app, the terminal or a host's form.
import { diffLines } from '../../src-core/changes/preview.ts';
import type { Store } from '../../src-core/store/store.ts';
import type { Candidate, CandidateFile, Claim } from '../contract/candidate.ts';
import type { Contribution, Mode, TaskState } from '../contract/run.ts';
import type { Bilingual } from '../contract/task.ts';
import { findProject, isPresent } from '../project/projects.ts';
import { titlesOf } from './catalogue.ts';
import { claimsOnChangedSources } from './claims.ts';
import { previewDigest } from './decisions.ts';
import { findingsOf, readCandidate, readDraft } from './drafts.ts';
import { workflowFault } from './faults.ts';
import { ledgerRows } from './ledger.ts';
import { changedUnderDraft } from './outdated.ts';
import { LEDGER } from './outputs.ts';
import { loadRun } from './runs.ts';
import { canSendBack, currentStep, taskIn } from './transitions.ts';

export type Reviewer = 'same-host' | 'another-host' | 'unknown';

export interface Review extends Pick<Candidate, 'summary' | 'conflicts' | 'gaps' | 'unverified'> {
  runId: string;
  taskId: string;
  project: { id: string; name: string; present: boolean };
  title: Bilingual;
  /** Present in a task with several steps. */
  stepTitle?: Bilingual;
  state: TaskState;
  mode: Mode;
  attempt: number;
  /** Pass this to `approveTask`. */
  digest: string;
  drafted: Pick<Contribution, 'host' | 'at'>;
  files: (CandidateFile & { linesAdded: number; linesRemoved: number })[];
  claims: (Claim & { sourceChanged: boolean })[];
  ledger: { path: string; rows: Record<string, string>[] };
  reviews: (Pick<Contribution, 'role' | 'verdict' | 'host' | 'at'> &
    Pick<Candidate, 'summary' | 'findings'> & { by: Reviewer })[];
  /** What the researcher wrote when sending this draft back. */
  note?: string;
  /** Files edited since the draft was made. While there are any, it cannot be approved. */
  changedOutputs: string[];
  canSendBack: boolean;
  /** Present while the change stands. */
  receiptId?: string;
}

/** Only what was observed: a second model on the same host may well be the same conversation. */
export function reviewerOf(primary: string | undefined, reviewer: string | undefined): Reviewer {
  return !primary || !reviewer ? 'unknown' : primary === reviewer ? 'same-host' : 'another-host';
}

/** Opens the review in the app. */
export function reviewLink(runId: string, taskId: string): string {
  return `qiongli://review/${runId}/${taskId}`;
}

function withSize(file: CandidateFile): Review['files'][number] {
  const lines = diffLines({ before: file.before ?? '', after: file.after });
  const count = (mark: string): number => lines.filter((line) => line.startsWith(mark)).length;
  return { ...file, linesAdded: count('+'), linesRemoved: count('-') };
}

/** The task's latest draft, whatever has become of it. Changes nothing. */
export async function reviewOf(store: Store, runId: string, taskId: string): Promise<Review> {
  const run = loadRun(store, runId);
  const [project, task] = [findProject(store, run.projectId), taskIn(run, taskId)];
  const step = [currentStep(task), ...task.steps.toReversed()].find(({ candidate }) => candidate);
  if (!step?.candidate) throw workflowFault('nothing-to-decide', taskId, task.state);
  const { host, at, draft } = step.candidate;
  const candidate = readCandidate(store, runId, draft);
  const { summary, conflicts, gaps, unverified, files, claims } = candidate;
  const { title, stepTitle } = titlesOf(taskId, step.id);
  const present = isPresent(project);
  const isPending = present && !step.receiptId;
  const unsure = isPending ? await claimsOnChangedSources(project, claims) : [];
  return {
    runId,
    taskId,
    project: { id: project.id, name: project.name, present },
    title,
    ...(task.steps.length > 1 && { stepTitle }),
    state: step.receiptId ? 'applied' : task.state,
    mode: run.mode,
    attempt: step.attempt,
    digest: previewDigest(run, task),
    drafted: { host, at },
    summary,
    conflicts,
    gaps,
    unverified,
    files: files.map(withSize),
    claims: claims.map((claim) => ({ ...claim, sourceChanged: unsure.includes(claim) })),
    ledger: { path: LEDGER, rows: ledgerRows(candidate, run.mode).map(([, row]) => row) },
    reviews: step.reviews.map(({ draft: digest, ...review }) => {
      const judged = readCandidate(store, runId, digest);
      return { ...review, summary: judged.summary, findings: findingsOf(judged), by: reviewerOf(host, review.host) };
    }),
    note: step.note && readDraft(store, runId, step.note),
    changedOutputs: isPending ? changedUnderDraft(store, project, run, task) : [],
    canSendBack: canSendBack(task),
    receiptId: step.receiptId,
  };
}
