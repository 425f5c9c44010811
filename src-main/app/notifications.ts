import { app, Notification } from 'electron';
import type { Store } from '../../src-core/store/store.ts';
import type { Bilingual } from '../../src-mcp/contract/task.ts';
import { listRuns } from '../../src-mcp/workflow/views.ts';
import type { Desk } from './desk.ts';
import { reviewRoute } from './links.ts';
import { showWindow } from './window.ts';

const NEWEST_RUNS = 20;

function awaitingApproval(store: Store): { key: string; route: string; project: string; title: Bilingual }[] {
  return listRuns(store, { only: 'needs-person', limit: NEWEST_RUNS }).runs.flatMap(({ runId, project, tasks }) =>
    tasks
      .filter(({ state }) => state === 'awaiting-approval')
      .map(({ taskId, title, step, attempt }) => ({
        key: [runId, taskId, step?.number, attempt].join(),
        route: reviewRoute(runId, taskId),
        project: project.name,
        title,
      })),
  );
}

/** Returns what to call after a change. It announces each new draft once, and none that was there at the start. */
export function approvalNotifier(desk: Desk): () => void {
  const known = new Set(desk.store.attempt(awaitingApproval)?.map(({ key }) => key));
  // A notification that is collected as garbage no longer answers a click.
  const shown = new Map<string, Notification>();
  return () => {
    const drafts = desk.store.attempt(awaitingApproval) ?? [];
    app.setBadgeCount(drafts.length);
    for (const { key, route, project, title } of drafts.filter((draft) => !known.has(draft.key))) {
      known.add(key);
      const notification = new Notification({
        title: { en: 'A draft is ready for your review', zh: '有一份草稿等你审阅' }[desk.language],
        body: `${title[desk.language]} · ${project}`,
      });
      shown.set(
        route,
        notification.on('click', () => showWindow(route)),
      );
      notification.show();
    }
  };
}
