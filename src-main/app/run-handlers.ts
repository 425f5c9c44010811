import { timeOf } from '../../src-core/store/store.ts';
import { approveTask, rejectTask, sendTaskBack } from '../../src-mcp/approval/decisions.ts';
import { loadReview } from '../../src-mcp/approval/review.ts';
import { listRuns, loadRunDetail } from '../../src-mcp/approval/views.ts';
import { bringTasksBack, letTaskGoAhead } from '../../src-mcp/approval/ways-forward.ts';
import { catalogue } from '../../src-mcp/catalogue/catalogue.ts';
import { changeRun, countRuns } from '../../src-mcp/runs/runs.ts';
import { control } from '../../src-mcp/runs/transitions.ts';
import type { Handlers } from './contract.ts';
import type { AppContext } from './context.ts';

const RUNS_PER_PAGE = 10;

export function runHandlers({ store }: AppContext): Handlers<'runs' | 'run' | 'review'> {
  return {
    'runs.list': ({ page, ...filter }) => ({
      ...listRuns(store.get(), { ...filter, limit: RUNS_PER_PAGE, offset: page * RUNS_PER_PAGE }),
      hasMore: countRuns(store.get(), filter) > (page + 1) * RUNS_PER_PAGE,
    }),
    'run.read': ({ runId }) => ({
      ...loadRunDetail(store.get(), runId),
      titles: Object.fromEntries(catalogue.map(({ id, title }) => [id, title])),
    }),
    // Unlike the tool's, this resume never ends a wait for the researcher, however often it is asked for.
    'run.control': ({ runId, action }) =>
      void changeRun(store.get(), runId, (run) => control(run, action, timeOf(store.get()))),
    'run.bringBack': ({ runId, taskId }) => void bringTasksBack(store.get(), runId, taskId),
    'run.goAhead': ({ runId, taskId }) => void letTaskGoAhead(store.get(), runId, taskId),
    'review.read': ({ runId, taskId }) => loadReview(store.get(), runId, taskId),
    async 'review.approve'({ runId, taskId, digest }) {
      await approveTask(store.get(), runId, taskId, digest, 'app');
    },
    'review.sendBack': ({ runId, taskId, note }) => void sendTaskBack(store.get(), runId, taskId, note),
    'review.reject': ({ runId, taskId }) => void rejectTask(store.get(), runId, taskId),
  };
}
