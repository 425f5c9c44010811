import { catalogue } from '../../../src-mcp/workflow/catalogue.ts';
import { approveTask, rejectTask, sendTaskBack } from '../../../src-mcp/workflow/decisions.ts';
import { controlRun } from '../../../src-mcp/workflow/next.ts';
import { reviewOf } from '../../../src-mcp/workflow/review.ts';
import { countRuns } from '../../../src-mcp/workflow/runs.ts';
import { listRuns, runDetail } from '../../../src-mcp/workflow/views.ts';
import type { Handlers } from '../contract.ts';
import type { Desk } from '../desk.ts';

const RUNS_PER_PAGE = 10;

export function runHandlers({ store }: Desk): Handlers<'runs' | 'run' | 'review'> {
  return {
    'runs.list': ({ page, ...filter }) => ({
      ...listRuns(store.get(), { ...filter, limit: RUNS_PER_PAGE, offset: page * RUNS_PER_PAGE }),
      hasMore: countRuns(store.get(), filter) > (page + 1) * RUNS_PER_PAGE,
    }),
    'run.read': ({ runId }) => ({
      ...runDetail(store.get(), runId),
      titles: Object.fromEntries(catalogue.map(({ id, title }) => [id, title])),
    }),
    'run.control': ({ runId, action }) => void controlRun(store.get(), runId, action),
    'review.read': ({ runId, taskId }) => reviewOf(store.get(), runId, taskId),
    'review.approve': ({ runId, taskId, digest }) => void approveTask(store.get(), runId, taskId, digest, 'app'),
    'review.sendBack': ({ runId, taskId, note }) => void sendTaskBack(store.get(), runId, taskId, note),
    'review.reject': ({ runId, taskId }) => void rejectTask(store.get(), runId, taskId),
  };
}
