import { timeOf } from '../../src-core/store/store.ts';
import { listRuns, loadRunDetail } from '../../src-mcp/approval/views.ts';
import { bringTasksBack, letTaskGoAhead } from '../../src-mcp/approval/ways-forward.ts';
import { catalogue } from '../../src-mcp/catalogue/catalogue.ts';
import { changeRun, countRuns } from '../../src-mcp/runs/runs.ts';
import { control } from '../../src-mcp/runs/transitions.ts';
import type { Handlers } from './contract.ts';
import type { AppContext } from './context.ts';

const RUNS_PER_PAGE = 10;

export function runHandlers({ store }: AppContext): Handlers<'runs' | 'run'> {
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
  };
}
