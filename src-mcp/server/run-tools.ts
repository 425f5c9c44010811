import { z } from 'zod';
import { QiongliError } from '../../src-core/errors.ts';
import { sendTaskBack } from '../approval/decisions.ts';
import { summariseAudit } from '../audit/summary.ts';
import type { DraftAudit } from '../contract/audit.ts';
import { Submission, text } from '../contract/candidate.ts';
import { limits } from '../contract/limits.ts';
import { countJsonBytes, takeWithinBytes } from '../contract/result-size.ts';
import { ControlAction } from '../contract/run.ts';
import { MANUSCRIPT } from '../contract/task.ts';
import { withRecordedTargets } from '../evidence/targets.ts';
import { describeGaps } from '../runs/graph.ts';
import { findHandoff } from '../runs/handoffs.ts';
import { controlRun, findNextWork } from '../runs/next.ts';
import { loadRun } from '../runs/runs.ts';
import { RunRequest, startRun } from '../runs/start.ts';
import { suggestManuscripts } from '../runs/suggestions.ts';
import { findProgress, requireAwaitingApproval } from '../runs/transitions.ts';
import { keepFilesOfInvalid, submit, type Accepted } from '../submission/submit.ts';
import { defineTool, Id, ProjectId } from './tool.ts';

const SUGGESTED_MANUSCRIPTS = 3;
const MARK_BYTES = 5000;
const NOTE_BYTES = 300;
const MARK_CHARACTERS = 300;

/** Revising and auditing need a manuscript that exists, so these tasks take the project's only one unasked. */
function adoptManuscript(request: RunRequest, found: string[]): RunRequest['targets'] {
  const needsOne = request.tasks.every((taskId) => ['F4', 'F7'].includes(taskId));
  return needsOne && found.length === 1
    ? [...(request.targets ?? []), { output: MANUSCRIPT, path: found[0]! }]
    : undefined;
}

export const startTool = defineTool({
  name: 'start',
  description:
    'Starts a run and returns its first handoffs. Unmet prerequisites do not stop it. Writes no project file.',
  effect: 'records',
  input: RunRequest.extend({ projectId: ProjectId }),
  run({ projectId, ...request }, session) {
    const { store } = session;
    const project = withRecordedTargets(session.project(projectId));
    const found = request.targets?.some(({ output }) => output === MANUSCRIPT) ? [] : suggestManuscripts(project);
    const adopted = adoptManuscript(request, found);
    const run = startRun(store, project, { ...request, targets: adopted ?? request.targets }, session.runtime.host);
    const gaps = run.tasks
      .map(({ taskId, gaps: unmet }) => ({ taskId, unmet: describeGaps(unmet) }))
      .filter(({ unmet }) => unmet);
    const started = {
      runId: run.id,
      projectId: run.projectId,
      tasks: run.tasks.map(({ taskId, state }) => ({ taskId, state })),
      gaps,
      ...(found.length > 0 && {
        suggestedTargets: found.slice(0, SUGGESTED_MANUSCRIPTS).map((path) => ({ output: MANUSCRIPT, path })),
        note: adopted
          ? `${found[0]} is taken as the manuscript.`
          : 'The project seems to have a manuscript that is not a target. If this work belongs in it, cancel the run and start again with that target.',
      }),
    };
    const { status: _status, ...work } = findNextWork(store, session.projectOfRun(run.id), run.id, {
      usedBytes: countJsonBytes(started),
    });
    return { ...started, ...work };
  },
});

export const nextTool = defineTool({
  name: 'next',
  description: "The run's open handoffs, and what it waits for. Safe to call again.",
  effect: 'records',
  input: z.strictObject({
    runId: Id,
    taskId: Id.optional(),
    offset: z.int().min(0).max(1e6).optional().describe('nextOffset, for more handoffs'),
  }),
  run: ({ runId, ...only }, session) => findNextWork(session.store, session.projectOfRun(runId), runId, only),
});

/** The person and the reviewer get every mark. A result has room for the first, and counts the rest. */
function presentAudit({ sentences, notChecked }: DraftAudit): object {
  const { marks, ...totals } = summariseAudit(sentences);
  const clip = (words: string): string => words.slice(0, MARK_CHARACTERS).toWellFormed();
  const shown = takeWithinBytes(
    marks.map((mark) => ({ ...mark, text: clip(mark.text), detail: clip(mark.detail), reason: undefined })),
    MARK_BYTES,
  );
  return {
    ...totals,
    marks: shown,
    ...(shown.length < marks.length && { moreMarks: marks.length - shown.length }),
    ...(notChecked.length > 0 && {
      notChecked: takeWithinBytes(
        notChecked.map(({ cause }) => cause.en),
        1000,
      ),
    }),
  };
}

function explainAccepted({ state, remaining, unopened }: Accepted, hasHandoffs: boolean): string {
  return [
    remaining && `${remaining} sentences have no answer yet.`,
    unopened && `${unopened} of the draft's passages were not opened in this review, and will not count as reviewed.`,
    state === 'awaiting-approval'
      ? 'Call apply to ask the researcher. Nothing is written until they approve.'
      : hasHandoffs
        ? 'Accepted. Take only a handoff of your own role.'
        : 'Accepted. Call next to see what the run needs now.',
  ]
    .filter(Boolean)
    .join(' ');
}

const SentFiles = Submission.pick({ handoffSha256: true, files: true, keptFiles: true }).strip();

export const submitTool = defineTool({
  name: 'submit',
  description:
    "Hands in a handoff's work, and returns the task's next handoffs. Each sentence is checked against its claims. A refusal costs no attempt. Writes no project file.",
  effect: 'records',
  input: Submission,
  async amendRefusal(given, session, refusal) {
    const { handoffSha256, ...sent } = SentFiles.parse(given);
    const handoff = findHandoff(session.store, handoffSha256);
    return keepFilesOfInvalid(session.store, session.projectOfRun(handoff.runId), handoff, sent, refusal);
  },
  async run(submission, session) {
    const { store } = session;
    const handoff = findHandoff(store, submission.handoffSha256);
    const { runId, taskId } = handoff;
    const project = session.projectOfRun(runId);
    const accepted = await submit(store, project, handoff, submission, session.runtime.host);
    const { state, remaining } = accepted;
    const result = { state, audit: accepted.audit && presentAudit(accepted.audit), remaining };
    const hasMore = state === 'drafting' || state === 'in-review';
    const usedBytes = countJsonBytes(result) + NOTE_BYTES;
    const handoffs = hasMore ? findNextWork(store, project, runId, { taskId, usedBytes }).handoffs : [];
    return {
      ...result,
      ...(handoffs.length > 0 && { handoffs }),
      note: explainAccepted(accepted, handoffs.length > 0),
    };
  },
});

export const controlTool = defineTool({
  name: 'control',
  description:
    'pause, resume or cancel a run when the researcher asks. resume also says that they have done what a step waits for. recover reissues the open handoffs. send-back returns a draft that awaits approval to its primary.',
  effect: 'records',
  input: z.strictObject({
    runId: Id,
    action: z.enum([...ControlAction.options, 'send-back']),
    taskId: Id.optional().describe('For send-back'),
    note: text(limits.summaryCharacters)
      .optional()
      .describe('For send-back: what the researcher wants changed, in their words'),
  }),
  run({ runId, action, taskId, note }, session) {
    const { store } = session;
    session.projectOfRun(runId);
    if (action !== 'send-back') return { status: controlRun(store, runId, action).status };
    if (!taskId || !note)
      throw new QiongliError('invalid-argument', 'send-back needs taskId and note.', 'Give both and call again.');
    return store.db.transaction(() => {
      // Reviving a blocked or ended task is the person's own act, or attempts would limit nothing.
      requireAwaitingApproval(findProgress(loadRun(store, runId), taskId));
      return { status: sendTaskBack(store, runId, taskId, note).status };
    });
  },
});
