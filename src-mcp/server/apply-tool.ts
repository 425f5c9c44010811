import { z } from 'zod';
import { recoverChanges } from '../../src-core/changes/apply.ts';
import { dataFolder, type Machine } from '../../src-core/machine.ts';
import { readSettings } from '../../src-core/store/settings.ts';
import { approveTask, requireApprovable } from '../approval/decisions.ts';
import { loadReview, type Review } from '../approval/review.ts';
import { runFault } from '../runs/faults.ts';
import { formatReviewLink } from '../runs/review-link.ts';
import { loadRun } from '../runs/runs.ts';
import { findProgress } from '../runs/transitions.ts';
import { buildApprovalForm } from './approval-form.ts';
import { defineTool, Id } from './tool.ts';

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

export const applyTool = defineTool({
  name: 'apply',
  description:
    'Asks the researcher to approve a task that is awaiting approval, and writes its files only if they do. If it is still awaiting-approval, give them the link and command from the result, and stop.',
  effect: 'records',
  input: z.strictObject({ runId: Id, taskId: Id }),
  async run({ runId, taskId }, session, host) {
    const { store } = session;
    session.projectOfRun(runId);
    recoverChanges(store);
    const run = loadRun(store, runId);
    if (findProgress(run, taskId).state === 'applied') return { state: 'applied' };
    if (run.status === 'paused') throw runFault('run-paused');
    requireApprovable(store, runId, taskId);
    const review = await loadReview(store, runId, taskId);
    const { approveOnlyInApp, language } = readSettings(store);
    const answer = approveOnlyInApp ? undefined : await host.ask(buildApprovalForm(review, language, run.language));

    // The researcher may have decided in the app while the form was open.
    const decided = await loadReview(store, runId, taskId);
    if (decided.state !== 'awaiting-approval')
      return { state: decided.state, note: 'The researcher decided elsewhere. Call next.' };
    if (answer?.action === 'accept' && answer.content?.approve === true) {
      const receipt = approveTask(store, runId, taskId, review.digest, 'elicitation');
      return { state: 'applied', receiptId: receipt.id, note: 'Written. Call next: the run may have more steps.' };
    }
    return {
      state: 'awaiting-approval',
      link: formatReviewLink(runId, taskId),
      ...(!approveOnlyInApp && { command: formatApproveCommand(session.machine, review) }),
      note: `Nothing was written, and the draft is kept. The researcher can approve it in the Qiongli app (link)${approveOnlyInApp ? '' : ' or in their own terminal (command)'}. Never approve it or write the files yourself. If they ask for changes, call control with send-back.`,
    };
  },
});
