// The researcher goes on working while a draft waits, and the draft must not pass over what they did.
import { unfinishedChanges } from '../../src-core/changes/receipts.ts';
import { timeOf, type Store } from '../../src-core/store/store.ts';
import type { Run, TaskProgress } from '../contract/run.ts';
import type { Project } from '../project/projects.ts';
import { arrivals } from './arrivals.ts';
import { changedOutputs } from './candidate-files.ts';
import { readCandidate } from './drafts.ts';
import { currentStep, outdate } from './transitions.ts';

/** The outputs that were edited, and the awaited files that came, after the task's draft was made. */
export function changedUnderDraft(store: Store, project: Project, run: Run, task: TaskProgress): string[] {
  const { candidate } = currentStep(task);
  if (!candidate) return [];
  const { files } = readCandidate(store, run.id, candidate.draft);
  return [...changedOutputs(project, files), ...arrivals(store, project, run, task, candidate.at)];
}

/** Returns such a draft to its primary. Call it inside `changeRun`, where no write can begin or end unseen. */
export function outdateIfChanged(store: Store, project: Project, run: Run, task: TaskProgress): Run {
  if (task.state !== 'in-review' && task.state !== 'awaiting-approval') return run;
  // Files that Qiongli is writing, or was writing when it crashed, are not the researcher's edits.
  if (unfinishedChanges(store).some(({ subject }) => subject.id === project.id)) return run;
  return changedUnderDraft(store, project, run, task).length > 0 ? outdate(run, task.taskId, timeOf(store)) : run;
}
