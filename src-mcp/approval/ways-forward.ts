// How a person gets a stopped run moving again. Only they can, or a rejection would stop no model.
import { timeOf, type Store } from '../../src-core/store/store.ts';
import type { Run } from '../contract/run.ts';
import { draftFault, hasDraft } from '../evidence/drafts.ts';
import { changeRun } from '../runs/runs.ts';
import { bringBack, goAhead } from '../runs/transitions.ts';

/** With no task named, brings back every cancelled one. */
export function bringTasksBack(store: Store, runId: string, taskId?: string): Run {
  return changeRun(store, runId, (run) => {
    if (!hasDraft(store, runId, run.brief)) throw draftFault('draft-missing');
    return bringBack(run, taskId, timeOf(store));
  });
}

export function letTaskGoAhead(store: Store, runId: string, taskId: string): Run {
  return changeRun(store, runId, (run) => goAhead(run, taskId, timeOf(store)));
}
