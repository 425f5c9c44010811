import { z } from 'zod';
import { recoverChanges } from '../../src-core/changes/apply.ts';
import { dataFolder, type Machine } from '../../src-core/machine.ts';
import { readSettings } from '../../src-core/store/settings.ts';
import { approveTask, requireApprovable } from '../workflow/decisions.ts';
import { workflowFault } from '../workflow/faults.ts';
import { reviewLink, reviewOf, type Review } from '../workflow/review.ts';
import { loadRun } from '../workflow/runs.ts';
import { taskIn } from '../workflow/transitions.ts';
import { approvalForm } from './approval-form.ts';
import { Id, tool } from './tool.ts';

/** The command as the researcher's own shell needs it, which lacks the projection's environment. */
function commandFor(machine: Machine, { runId, taskId }: Review): string {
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

export const applyTool = tool({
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
    if (taskIn(run, taskId).state === 'applied') return { state: 'applied' };
    if (run.status === 'paused') throw workflowFault('run-paused');
    requireApprovable(store, runId, taskId);
    const review = await reviewOf(store, runId, taskId);
    const { approveOnlyInApp, language } = readSettings(store);
    const answer = approveOnlyInApp ? undefined : await host.ask(approvalForm(review, language, run.language));

    // The researcher may have decided in the app while the form was open.
    const decided = await reviewOf(store, runId, taskId);
    if (decided.state !== 'awaiting-approval')
      return { state: decided.state, note: 'The researcher decided elsewhere. Call next.' };
    if (answer?.action === 'accept' && answer.content?.approve === true) {
      const receipt = approveTask(store, runId, taskId, review.digest, 'elicitation');
      return { state: 'applied', receiptId: receipt.id, note: 'Written. Call next: the run may have more steps.' };
    }
    return {
      state: 'awaiting-approval',
      link: reviewLink(runId, taskId),
      ...(!approveOnlyInApp && { command: commandFor(session.machine, review) }),
      note: `Nothing was written, and the draft is kept. The researcher can approve it in the Qiongli app (link)${approveOnlyInApp ? '' : ' or in their own terminal (command)'}. Never approve it or write the files yourself. If they ask for changes, call control with send-back.`,
    };
  },
});
