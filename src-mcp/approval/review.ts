// A draft as the researcher is shown it, in the app, the terminal or a host's form.
import { join } from 'node:path';
import { cautionOnRewrite } from '../../src-core/changes/cautions.ts';
import { followLinks, isWritable } from '../../src-core/changes/disk.ts';
import { diffLines } from '../../src-core/changes/preview.ts';
import type { QiongliError } from '../../src-core/errors.ts';
import type { Store } from '../../src-core/store/store.ts';
import { findTitles } from '../catalogue/catalogue.ts';
import type { Candidate, CandidateFile, Claim } from '../contract/candidate.ts';
import type { Contribution, Mode, TaskState } from '../contract/run.ts';
import type { Bilingual } from '../contract/task.ts';
import { findClaimsOnChangedSources } from '../evidence/changed-sources.ts';
import { listReviewPoints, readCandidate, readDraft } from '../evidence/drafts.ts';
import { buildLedgerRows, LEDGER } from '../evidence/ledger.ts';
import { findProject, isPresent } from '../projects/projects.ts';
import { runFault } from '../runs/faults.ts';
import { listChangesUnderDraft } from '../runs/outdated.ts';
import { loadRun } from '../runs/runs.ts';
import { canSendBack, currentStep, findProgress } from '../runs/transitions.ts';
import { digestPreview } from './decisions.ts';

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
  files: (CandidateFile & { linesAdded: number; linesRemoved: number; caution?: QiongliError })[];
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
export function compareHosts(primary: string | undefined, reviewer: string | undefined): Reviewer {
  return !primary || !reviewer ? 'unknown' : primary === reviewer ? 'same-host' : 'another-host';
}

function countChangedLines(file: CandidateFile): Review['files'][number] {
  const lines = diffLines({ before: file.before ?? '', after: file.after });
  const count = (mark: string): number => lines.filter((line) => line.startsWith(mark)).length;
  return { ...file, linesAdded: count('+'), linesRemoved: count('-') };
}

/** A read-only output is refused, not replaced, so that caution does not apply. */
function cautionOnOutput(root: string, { path }: CandidateFile): QiongliError | undefined {
  const place = followLinks(join(root, path));
  return isWritable(place) ? cautionOnRewrite(place, path) : undefined;
}

/** The task's latest draft, whatever has become of it. Changes nothing. */
export async function loadReview(store: Store, runId: string, taskId: string): Promise<Review> {
  const run = loadRun(store, runId);
  const project = findProject(store, run.projectId);
  const task = findProgress(run, taskId);
  const step = [currentStep(task), ...task.steps.toReversed()].find(({ candidate }) => candidate);
  if (!step?.candidate) throw runFault('nothing-to-decide', taskId, task.state);
  const { host, at, draft } = step.candidate;
  const candidate = readCandidate(store, runId, draft);
  const { summary, conflicts, gaps, unverified, files, claims } = candidate;
  const { title, stepTitle } = findTitles(taskId, step.id);
  const present = isPresent(project);
  const isPending = present && !step.receiptId;
  const unsure = isPending ? await findClaimsOnChangedSources(project, claims) : [];
  return {
    runId,
    taskId,
    project: { id: project.id, name: project.name, present },
    title,
    ...(task.steps.length > 1 && { stepTitle }),
    state: step.receiptId ? 'applied' : task.state,
    mode: run.mode,
    attempt: step.attempt,
    digest: digestPreview(run, task),
    drafted: { host, at },
    summary,
    conflicts,
    gaps,
    unverified,
    files: files.map((file) => ({
      ...countChangedLines(file),
      caution: isPending ? cautionOnOutput(project.root, file) : undefined,
    })),
    claims: claims.map((claim) => ({ ...claim, sourceChanged: unsure.includes(claim) })),
    ledger: { path: LEDGER, rows: buildLedgerRows(candidate, run.mode).map(([, row]) => row) },
    reviews: step.reviews.map(({ draft: digest, ...review }) => {
      const judged = readCandidate(store, runId, digest);
      return {
        ...review,
        summary: judged.summary,
        findings: listReviewPoints(judged),
        by: compareHosts(host, review.host),
      };
    }),
    note: step.note && readDraft(store, runId, step.note),
    changedOutputs: isPending ? listChangesUnderDraft(store, project, run, task) : [],
    canSendBack: canSendBack(task),
    receiptId: step.receiptId,
  };
}
