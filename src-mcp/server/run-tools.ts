import { z } from 'zod';
import { QiongliError } from '../../src-core/errors.ts';
import { sendTaskBack } from '../approval/decisions.ts';
import { Submission, text } from '../contract/candidate.ts';
import { limits } from '../contract/limits.ts';
import { ControlAction, type TaskState } from '../contract/run.ts';
import { describeGaps } from '../runs/graph.ts';
import { findHandoff } from '../runs/handoffs.ts';
import { controlRun, findNextWork } from '../runs/next.ts';
import { loadRun } from '../runs/runs.ts';
import { RunRequest, startRun } from '../runs/start.ts';
import { findProgress, requireAwaitingApproval } from '../runs/transitions.ts';
import { submit } from '../submission/submit.ts';
import { defineTool, Id, ProjectId } from './tool.ts';

export const startTool = defineTool({
  name: 'start',
  description:
    'Starts a run of the chosen tasks; then call next. Unmet prerequisites are reported as gaps and do not stop it. Writes no project file.',
  effect: 'records',
  input: RunRequest.extend({ projectId: ProjectId }),
  run({ projectId, ...request }, session) {
    const run = startRun(session.store, session.project(projectId), request, session.runtime.host);
    const gaps = run.tasks
      .map(({ taskId, gaps: unmet }) => ({ taskId, unmet: describeGaps(unmet) }))
      .filter(({ unmet }) => unmet);
    return {
      runId: run.id,
      projectId: run.projectId,
      tasks: run.tasks.map(({ taskId, state }) => ({ taskId, state })),
      gaps,
    };
  },
});

export const nextTool = defineTool({
  name: 'next',
  description:
    "The run's open handoffs, each with its own instructions, and what the run waits for. It claims nothing, and is safe to call again.",
  effect: 'records',
  input: z.strictObject({
    runId: Id,
    taskId: Id.optional(),
    offset: z.int().min(0).max(1e6).optional().describe('nextOffset, for more handoffs'),
  }),
  run: ({ runId, ...only }, session) => findNextWork(session.store, session.projectOfRun(runId), runId, only),
});

const AFTER_SUBMIT: Partial<Record<TaskState, string>> = {
  'awaiting-approval': 'Call apply to ask the researcher. Nothing is written until they approve.',
};

export const submitTool = defineTool({
  name: 'submit',
  description:
    "Hands in a handoff's work. Qiongli checks each quote against its evidence and each file against the outputs. A refusal costs no attempt: follow its fix. Writes no project file.",
  effect: 'records',
  input: Submission,
  async run(submission, session) {
    const handoff = findHandoff(session.store, submission.handoffSha256);
    const state = await submit(
      session.store,
      session.projectOfRun(handoff.runId),
      handoff,
      submission,
      session.runtime.host,
    );
    return { state, note: AFTER_SUBMIT[state] ?? 'Accepted. Call next to see what the run needs now.' };
  },
});

export const controlTool = defineTool({
  name: 'control',
  description:
    'pause, resume or cancel a run when the researcher asks. resume also says that they have done what a step waits for. recover voids the open handoffs, after which next issues new ones. send-back returns a draft that awaits approval to its primary. Drafts are kept.',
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
