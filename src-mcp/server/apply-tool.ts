import type { ElicitRequestFormParams } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { recoverChanges } from '../../src-core/changes/apply.ts';
import { log } from '../../src-core/log.ts';
import { dataFolder, type Machine } from '../../src-core/machine.ts';
import { readSettings } from '../../src-core/store/settings.ts';
import { approveTask, requireApprovable } from '../approval/decisions.ts';
import { loadReview, type Review } from '../approval/review.ts';
import { runFault } from '../runs/faults.ts';
import { formatReviewLink } from '../runs/review-link.ts';
import { loadRun } from '../runs/runs.ts';
import { findProgress } from '../runs/transitions.ts';
import { buildApprovalForm } from './approval-form.ts';
import type { Session } from './session.ts';
import { defineTool, Id, type Caller } from './tool.ts';

/** The command as the researcher's own shell needs it, which lacks the projection's environment. */
function formatApproveCommand(machine: Machine, { runId, taskId }: Review): string {
  const isWindows = machine.platform === 'win32';
  const quoted = (word: string): string =>
    /^[\w/.+-]+$/.test(word) ? word : `'${word.replaceAll("'", isWindows ? "''" : "'\\''")}'`;
  const folder = dataFolder(machine);
  const isDefault = folder === dataFolder({ ...machine, env: { ...machine.env, QIONGLI_HOME: undefined } });
  const home = isDefault
    ? ''
    : isWindows
      ? `$env:QIONGLI_HOME = ${quoted(folder)}; `
      : `QIONGLI_HOME=${quoted(folder)} `;
  return `${home}${isWindows ? '& ' : ''}${quoted(process.execPath)} approve ${runId} ${taskId}`;
}

/** Desktop apps cancel a call after 60 seconds, and some never show the form. */
const ANSWER_WITHIN_MS = 50_000;
const UNANSWERED = Symbol('unanswered');

/** By run and task. Asking again withdraws the earlier form, so that the researcher never has two. */
const openForms = new Map<string, AbortController>();

async function askForApproval(
  host: Caller,
  { runId, taskId }: Review,
  form: ElicitRequestFormParams,
): Promise<boolean> {
  const key = `${runId} ${taskId}`;
  const withdrawal = new AbortController();
  openForms.get(key)?.abort();
  openForms.set(key, withdrawal);
  const answer = await host.ask(form, withdrawal.signal);
  if (openForms.get(key) === withdrawal) openForms.delete(key);
  return answer?.action === 'accept' && answer.content?.approve === true;
}

async function waitUntil<Answer>(deadline: number, answer: Promise<Answer>): Promise<Answer | typeof UNANSWERED> {
  let timer: NodeJS.Timeout | undefined;
  const timeUp = new Promise<typeof UNANSWERED>((resolve) => {
    timer = setTimeout(resolve, deadline - Date.now(), UNANSWERED);
  });
  return Promise.race([answer, timeUp]).finally(() => clearTimeout(timer));
}

/** A refusal has no call to go back in. The draft stays, and the next `apply` meets the same cause. */
async function approveLate(session: Session, { runId, taskId, digest }: Review): Promise<void> {
  try {
    await session.during(() => approveTask(session.store, runId, taskId, digest, 'elicitation'));
  } catch (error) {
    log(session.machine, 'late-approval-refused', { run: runId, task: taskId, error });
  }
}

function describeWaiting(approveOnlyInApp: boolean, isFormOpen: boolean): string {
  return [
    'Nothing was written, and the draft is kept.',
    'Links may not open here, so tell the researcher in words, in their language: "Open Qiongli, the draft is waiting."',
    `Give them the link too${approveOnlyInApp ? '' : ', and the command for their own terminal'}.`,
    ...(isFormOpen ? ['If they can see the form, a yes there still counts.'] : []),
    'Never approve it or write the files yourself. If they ask for changes, call control with send-back.',
  ].join(' ');
}

export const applyTool = defineTool({
  name: 'apply',
  description:
    'Asks the researcher to approve a task that is awaiting approval, and writes its files only if they do. If it is still awaiting-approval, tell them what the result says, and stop.',
  effect: 'writes',
  input: z.strictObject({ runId: Id, taskId: Id }),
  async run({ runId, taskId }, session, host) {
    const deadline = Date.now() + ANSWER_WITHIN_MS;
    const { store } = session;
    const worktree = session.describeWorktree(session.projectOfRun(runId));
    recoverChanges(store);
    const run = loadRun(store, runId);
    if (findProgress(run, taskId).state === 'applied') return { state: 'applied' };
    if (run.status === 'paused') throw runFault('run-paused');
    requireApprovable(store, runId, taskId);
    const review = await loadReview(store, runId, taskId);
    const { approveOnlyInApp, language } = readSettings(store);
    const asking = approveOnlyInApp
      ? Promise.resolve(false)
      : askForApproval(host, review, buildApprovalForm(review, language, run.language, worktree !== undefined));
    const answer = await waitUntil(deadline, asking);
    const isFormOpen = answer === UNANSWERED;
    if (isFormOpen) void asking.then((isApproved) => (isApproved ? approveLate(session, review) : undefined));

    // The researcher may have decided in the app while the form was open.
    const { state } = await loadReview(store, runId, taskId);
    if (state !== 'awaiting-approval') return { state, note: 'The researcher decided elsewhere. Call next.' };
    if (answer === true) {
      const receipt = await approveTask(store, runId, taskId, review.digest, 'elicitation');
      const note =
        loadRun(store, runId).status === 'done'
          ? 'Written. The run is done.'
          : 'Written. Call next: the run has more to do.';
      return { state: 'applied', receiptId: receipt.id, note, worktree };
    }
    return {
      state,
      link: formatReviewLink(runId, taskId),
      ...(!approveOnlyInApp && { command: formatApproveCommand(session.machine, review) }),
      ...(isFormOpen && { formOpen: true }),
      note: describeWaiting(approveOnlyInApp, isFormOpen),
      worktree,
    };
  },
});
