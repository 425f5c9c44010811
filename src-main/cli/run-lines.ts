// A run as the terminal shows it: how it stands, and the command that takes each task further.
import type { RunView, TaskView } from '../../src-mcp/approval/views.ts';

const STANDINGS: Record<RunView['standing'], string> = {
  'under-way': 'under way',
  'waiting-for-you': 'waiting for you',
  stopped: 'stopped',
  paused: 'paused',
  cancelled: 'cancelled',
  'all-approved': 'done',
  'partly-approved': 'ended, partly approved',
  'none-approved': 'ended, nothing approved',
};

function describeTask({ taskId, title, state, step, wait }: TaskView): string {
  const where = step ? `, step ${step.number} of ${step.of}` : '';
  const why = !wait
    ? ''
    : wait.for === 'researcher'
      ? ` for you: ${wait.request?.en}`
      : ` for ${wait.taskIds.join(', ')}`;
  return `  ${taskId} ${title.en}${where}: ${state}${why}`;
}

function listTaskWays(
  { runId }: RunView,
  { taskId, state, wait, lostPrerequisites, canBringBack }: TaskView,
): string[] {
  const command = (name: string): string => `qiongli ${name} ${runId} ${taskId}`;
  if (state === 'awaiting-approval') return [`To read it and decide: ${command('approve')}`];
  if (state === 'blocked')
    return [`To read why: ${command('draft')}`, `To ask for another draft: ${command('send-back')} --note <text>`];
  if (wait?.for === 'researcher') return [`When you have: ${command('go-ahead')}`];
  if (lostPrerequisites.length > 0)
    return [
      `To start it without ${lostPrerequisites.join(', ')}: ${command('go-ahead')}`,
      `To drop it: ${command('reject')}`,
    ];
  return canBringBack && state === 'rejected' ? [`To bring it back: ${command('bring-back')}`] : [];
}

function listRunWays({ runId, standing, tasks }: RunView): string[] {
  const hasCancelled = tasks.some(({ state, canBringBack }) => canBringBack && state === 'cancelled');
  return [
    ...(standing === 'under-way' ? [`Any host can carry on: ask it to continue Qiongli run ${runId}.`] : []),
    ...(standing === 'paused' ? [`To go on, ask your host to resume Qiongli run ${runId}.`] : []),
    ...(hasCancelled ? [`To bring back what was cancelled: qiongli bring-back ${runId}`] : []),
  ];
}

export function listRunLines(run: RunView): string[] {
  const { runId, project, standing, mode, lastActivityAt, tasks } = run;
  return [
    `${runId}  ${project.name}  ${STANDINGS[standing]}, ${mode}, last active ${new Date(lastActivityAt).toLocaleString()}`,
    ...tasks.flatMap((task) => [describeTask(task), ...listTaskWays(run, task).map((way) => `    ${way}`)]),
    ...listRunWays(run).map((way) => `  ${way}`),
  ];
}
