import { app, Notification } from 'electron';
import { log } from '../../src-core/log.ts';
import type { Store } from '../../src-core/store/store.ts';
import { listRuns, type RunView, type TaskView } from '../../src-mcp/approval/views.ts';
import type { Bilingual } from '../../src-mcp/contract/task.ts';
import { countRuns } from '../../src-mcp/runs/runs.ts';
import type { AppContext } from './context.ts';
import { formatReviewRoute } from './links.ts';
import { openWindow, showWindow } from './window.ts';

const NEWEST_RUNS = 20;

/** The tasks that wait for the researcher, by a key that a new draft changes. An older run counts as one. */
export function listWaitingTasks(store: Store): { count: number; newest: Map<string, [RunView, TaskView]> } {
  const { runs } = listRuns(store, { only: 'needs-person', limit: NEWEST_RUNS });
  const newest = new Map<string, [RunView, TaskView]>();
  for (const run of runs) {
    for (const task of run.tasks.filter(({ needsPerson }) => needsPerson)) {
      newest.set([run.runId, task.taskId, task.step?.number, task.attempt, task.state].join(), [run, task]);
    }
  }
  return { count: newest.size + countRuns(store, { only: 'needs-person' }) - runs.length, newest };
}

function writeHeadline({ state, wait }: TaskView): Bilingual {
  if (wait?.for === 'researcher') return { en: 'It is your turn', zh: '轮到你了' };
  if (state !== 'awaiting-approval')
    return { en: 'A task has stopped for your decision', zh: '有一项任务受阻，等你决定' };
  return { en: 'A draft is ready for your review', zh: '有一份草稿等你审阅' };
}

/** In place of a notification that failed, as all do on macOS when the app is not signed. */
function callForAttention({ installer }: AppContext): void {
  log(installer.machine, 'notification-failed');
  if (app.dock) app.dock.bounce();
  else openWindow()?.flashFrame(true);
}

/** Returns what to call after a change. It announces each wait once, and none that was there at the start. */
export function createApprovalNotifier(context: AppContext): () => void {
  const atStart = context.store.attempt(listWaitingTasks);
  const known = new Set(atStart?.newest.keys());
  // A notification that is collected as garbage no longer answers a click.
  const shown = new Map<string, Notification>();
  if (atStart?.count) app.setBadgeCount(atStart.count);
  return () => {
    const waits = context.store.attempt(listWaitingTasks);
    if (!waits) return;
    app.setBadgeCount(waits.count);
    for (const [key, notification] of shown) {
      if (waits.newest.has(key)) continue;
      notification.close();
      shown.delete(key);
    }
    for (const [key, [{ runId, project }, task]] of waits.newest) {
      if (known.has(key)) continue;
      known.add(key);
      const notification = new Notification({
        title: writeHeadline(task)[context.language],
        body: `${task.title[context.language]} · ${project.name}`,
      });
      const route = task.state === 'waiting' ? `/runs/${runId}` : formatReviewRoute(runId, task.taskId);
      notification.on('failed', () => callForAttention(context));
      notification.on('click', () => showWindow(route)).show();
      shown.set(key, notification);
    }
  };
}
